use glam::{DVec2, DVec3, Quat, Vec2, Vec4};
use gullin_frame::{Blend, Finish, FinishId, Mask, Part, Quad, Source, SpriteDetail};
use gullin_sim::Sim;
use gullin_world::components::{MaskMode, Shadow2d, Sprite, SpriteMask};
use gullin_world::{EntityId, Transform, World};

use crate::DrawError;
use crate::images::{blend_of, slices};
use crate::order::Order;
use crate::queue::Queue;
use crate::sway::{self, Wind};
use crate::view::{Placement, View};
use crate::volumes::Walkers;

/// Queues the sprites that are not kept from frame to frame.
pub(crate) fn draw(
    (world, sim): (&World, &Sim),
    loose: &[EntityId],
    view: &View,
    walkers: &mut Walkers,
    queue: &mut Queue,
) -> Result<(), DrawError> {
    queue.begin_sprites();
    let (masks, mut poses) = (queue_masks(world, view, queue), Poses::default());
    let wind = Wind::new(world, view, queue.list.seconds);
    // The settings of the last plain sprite, and the finish that they gave.
    let mut last = None;
    for &entity in loose {
        let Some(sprite) = world.get::<Sprite>(entity) else { continue };
        let (blend, is_plain) =
            (blend_of(world, entity), is_plain(world, entity, sprite, queue.is_lit));
        let look = (blend, sprite.unlit, sprite.normal_map());
        let finish = match last {
            Some((same, finish)) if is_plain && same == look => finish,
            _ => {
                let lit_from_base = is_lit_from_base(world, entity, sprite, queue.is_lit);
                let Some(finish) = finish(sprite, blend, lit_from_base, &masks, queue) else {
                    continue;
                };
                last = is_plain.then_some((look, finish));
                finish
            }
        };
        let mut sides = Layout::of(sprite).sides(view, poses.of(world, entity));
        sides[0] += view.steadying(world, entity);
        let rect = sim.animations.rect(world, entity, sprite.region());
        let quad = Quad { rect, ..quad(entity, sprite, sides, finish) };
        let order = Order::new(sprite.layer, -quad.centre().z, world.arrival(entity));
        if is_plain && sprite.borders().is_none() && sprite.sway == 0.0 && !walkers.has_covered() {
            queue.quad(entity, view, order, quad)?;
        } else {
            queue_pieces((world, entity), sprite, view, &wind, (order, quad), walkers, queue)?;
        }
    }
    walkers.end_sprites(world, view, queue)
}

/// A sprite's quad, showing the part of its texture that it names.
#[inline(always)]
pub(crate) fn quad(entity: EntityId, sprite: &Sprite, sides: [DVec3; 3], finish: FinishId) -> Quad {
    let (source, region) =
        (Source { entity: entity.to_bits(), part: Part::Sprite }, sprite.region());
    Quad {
        multiply: (Vec4::from(sprite.tint) * Vec4::from(sprite.color_transform.multiply)).into(),
        offset: sprite.color_transform.offset,
        finish,
        ..Quad::new(source, sides, region.texture, region.rect)
    }
}

/// Whether a sprite has no mask and no shader, and is not lit from its base.
#[inline(always)]
pub(crate) fn is_plain(world: &World, entity: EntityId, sprite: &Sprite, is_lit: bool) -> bool {
    sprite.mask == MaskMode::None
        && sprite.shader().is_none()
        && !is_lit_from_base(world, entity, sprite, is_lit)
}

#[inline(always)]
fn is_lit_from_base(world: &World, entity: EntityId, sprite: &Sprite, is_lit: bool) -> bool {
    is_lit
        && !sprite.unlit
        && world.get::<Shadow2d>(entity).is_some_and(|shadow| shadow.lit_from_base)
}

/// Where a sprite's image lies in its entity's own space.
#[derive(Debug)]
pub(crate) struct Layout {
    corner: DVec2,
    size: DVec2,
    billboard: bool,
}

impl Layout {
    #[inline(always)]
    pub(crate) fn of(sprite: &Sprite) -> Self {
        let (corner, size) = corner_and_size([sprite.size, sprite.offset, sprite.region().anchor]);
        Self { corner, size, billboard: sprite.billboard }
    }

    /// Returns the image's top-left corner and its two sides, in view space.
    #[inline(always)]
    pub(crate) fn sides(&self, view: &View, pose: &Transform) -> [DVec3; 3] {
        let Self { corner, size, billboard } = *self;
        let Some(origin) = view.upright_origin(pose) else {
            return turned_sides(&view.place_at(pose, billboard), corner, size);
        };
        // When nothing is rotated, two thirds of the terms are zero.
        let scale = pose.scale_2d().as_dvec2();
        [
            (origin.truncate() + scale * corner).extend(origin.z),
            DVec3::new(scale.x * size.x, 0.0, 0.0),
            DVec3::new(0.0, scale.y * -size.y, 0.0),
        ]
    }
}

/// Works out world transforms. Neighbours in the entity list often share a parent, so the last
/// parent's transform is cached.
#[derive(Default)]
pub(crate) struct Poses {
    parent: Option<EntityId>,
    space: Option<Transform>,
    child: Transform,
}

impl Poses {
    /// Returns an entity's world transform. It is a reference, because copying the transform slows
    /// the sprite loop down.
    #[inline(always)]
    pub(crate) fn of<'a>(&'a mut self, world: &'a World, entity: EntityId) -> &'a Transform {
        let Some(own) = world.transform(entity) else { return &Transform::IDENTITY };
        let Some(parent) = world.parent(entity) else { return own };
        if self.parent.replace(parent) != Some(parent) {
            self.space = world.parent_space(entity);
        }
        let Some(above) = &self.space else { return own };
        if above.rotation == Quat::IDENTITY && own.rotation == Quat::IDENTITY {
            // It is what `apply_to` gives, without the work of turning by nothing.
            let position = above.position + own.position * above.scale;
            self.child = Transform { position, scale: own.scale * above.scale, ..*own };
        } else {
            self.child = above.apply_to(own);
        }
        &self.child
    }
}

/// Returns a sprite's finish, or `None` if the sprite is invisible because it draws inside a mask
/// that does not exist.
#[inline(never)]
fn finish(
    sprite: &Sprite,
    blend: Blend,
    lit_from_base: bool,
    masks: &[&str],
    queue: &mut Queue,
) -> Option<FinishId> {
    let mask = match sprite.mask {
        MaskMode::None => None,
        mode => match masks.iter().position(|name| **name == *sprite.mask_name) {
            Some(at) => Some(2 * at as u32 + u32::from(mode == MaskMode::Outside)),
            None if mode == MaskMode::Inside => return None,
            None => None,
        },
    };
    let (shader, normal_map) =
        (sprite.shader().map(|shader| queue.shader(shader)), sprite.normal_map());
    Some(queue.finish(Finish {
        blend,
        lit: !sprite.unlit,
        lit_from_base,
        normal_map,
        shader,
        mask,
        ..Finish::default()
    }))
}

/// The slow path, for masks, shaders, nine-slicing, sway, lighting from the base and walkers under
/// decks. It is kept out of the sprite loop so that a plain sprite's quad can stay in registers.
#[inline(never)]
fn queue_pieces(
    owner: (&World, EntityId),
    sprite: &Sprite,
    view: &View,
    wind: &Wind,
    (order, quad): (Order, Quad),
    walkers: &mut Walkers,
    queue: &mut Queue,
) -> Result<(), DrawError> {
    let lean = (sprite.sway != 0.0).then(|| wind.lean(owner.1, &quad, sprite.sway));
    let finish = queue.list.finishes[quad.finish.0 as usize];
    let mut put = |mut piece: Quad, part| {
        if let Some(lean) = lean {
            sway::shear(&mut piece, part, lean);
        }
        if finish.shader.is_some() || finish.lit_from_base {
            piece.detail = queue.list.sprites.len() as u32;
            queue.list.sprites.push(SpriteDetail {
                params: sprite.shader_params,
                rect: quad.rect,
                part,
            });
        }
        walkers.sprite(owner, view, order, piece, queue)
    };
    match sprite.borders() {
        None => put(quad, [0.0, 0.0, 1.0, 1.0]),
        Some((borders, scale)) => {
            slices(quad, borders, scale).try_for_each(|(piece, part)| put(piece, part))
        }
    }
}

/// Adds each mask to the draw list twice, first as it is and then inverted. Returns the masks'
/// names, in order.
fn queue_masks<'w>(world: &'w World, view: &View, queue: &mut Queue) -> Vec<&'w str> {
    let add = |(entity, mask): (_, &'w SpriteMask)| {
        let region = mask.region();
        let [corner, across, down] =
            sides(&view.place(world, entity, false), [[1.0; 2], [0.0; 2], region.anchor]);
        queue.list.masks.extend([false, true].map(|inverted| Mask {
            corner,
            across,
            down,
            texture: region.texture,
            rect: region.rect,
            inverted,
        }));
        &*mask.name
    };
    world.active::<SpriteMask>().map(add).collect()
}

/// Returns the top-left corner and the two sides of an image. `layout` is its size, offset and
/// anchor.
#[inline(always)]
pub(crate) fn sides(placement: &Placement, layout: [[f32; 2]; 3]) -> [DVec3; 3] {
    let (corner, size) = corner_and_size(layout);
    turned_sides(placement, corner, size)
}

#[inline(always)]
fn turned_sides(placement: &Placement, corner: DVec2, size: DVec2) -> [DVec3; 3] {
    [placement.point(corner), placement.axes.x_axis * size.x, placement.axes.y_axis * -size.y]
}

#[inline(always)]
fn corner_and_size(layout: [[f32; 2]; 3]) -> (DVec2, DVec2) {
    let wide = |at: usize| Vec2::from(layout[at]).as_dvec2();
    let (size, offset, anchor) = (wide(0), wide(1), wide(2));
    (offset + size * DVec2::new(-anchor.x, anchor.y), size)
}
