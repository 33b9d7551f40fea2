use glam::{DVec2, DVec3, Vec2, Vec4};
use gullin_frame::{Finish, Mask, Part, Quad, Source, SpriteDetail};
use gullin_sim::Sim;
use gullin_world::World;
use gullin_world::components::{MaskMode, Sprite, SpriteMask};

use crate::DrawError;
use crate::images::{blend_of, slices};
use crate::order::Order;
use crate::queue::Queue;
use crate::view::{Placement, View};
use crate::volumes::Walkers;

pub(crate) fn draw(
    world: &World,
    sim: &Sim,
    view: &View,
    walkers: &mut Walkers,
    queue: &mut Queue,
) -> Result<(), DrawError> {
    let masks = queue_masks(world, view, queue);
    for (entity, sprite) in world.active::<Sprite>() {
        let mask = match sprite.mask {
            MaskMode::None => None,
            mode => match masks.iter().position(|name| **name == *sprite.mask_name) {
                Some(at) => Some(2 * at as u32 + u32::from(mode == MaskMode::Outside)),
                None if mode == MaskMode::Inside => continue,
                None => None,
            },
        };
        let shader = sprite.shader().map(|it| queue.shader(it));
        let finish = Finish {
            blend: blend_of(world, entity),
            lit: !sprite.unlit,
            normal_map: sprite.normal_map(),
            shader,
            mask,
            ..Finish::default()
        };
        let (region, source) =
            (sprite.region(), Source { entity: entity.to_bits(), part: Part::Sprite });
        let sides = sides(
            &view.place(world, entity, sprite.billboard),
            [sprite.size, sprite.offset, region.anchor],
        );
        let quad = Quad {
            multiply: (Vec4::from(sprite.tint) * Vec4::from(sprite.color_transform.multiply))
                .into(),
            offset: sprite.color_transform.offset,
            finish: queue.finish(finish),
            ..Quad::new(source, sides, region.texture, sim.animations.rect(world, entity, region))
        };
        let order = Order::new(sprite.layer, -quad.centre().z, world.rank(entity));
        if shader.is_none() && sprite.borders().is_none() {
            walkers.sprite((world, entity), view, order, quad, queue)?;
            continue;
        }
        let mut put = |mut piece: Quad, part| {
            if shader.is_some() {
                piece.detail = queue.list.sprites.len() as u32;
                queue.list.sprites.push(SpriteDetail {
                    params: sprite.shader_params,
                    rect: quad.rect,
                    part,
                });
            }
            walkers.sprite((world, entity), view, order, piece, queue)
        };
        match sprite.borders() {
            None => put(quad, [0.0, 0.0, 1.0, 1.0])?,
            Some((borders, scale)) => {
                slices(quad, borders, scale).try_for_each(|(piece, part)| put(piece, part))?
            }
        }
    }
    walkers.end_sprites(world, view, queue)
}

/// Adds each mask twice, as it is and then inverted, and returns their names.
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

/// The corner and the two sides of an image with this size, offset and anchor.
#[inline]
pub(crate) fn sides(placement: &Placement, layout: [[f32; 2]; 3]) -> [DVec3; 3] {
    let [size, offset, anchor] = layout.map(|it| Vec2::from(it).as_dvec2());
    [
        placement.point(offset + size * DVec2::new(-anchor.x, anchor.y)),
        placement.axes.x_axis * size.x,
        placement.axes.y_axis * -size.y,
    ]
}
