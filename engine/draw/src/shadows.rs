//! The contact shadows and the cast shadows of `sindri.shadow2d`.

use glam::{DVec2, DVec3, Vec2};
use gullin_frame::{Figure, Finish, Light, Part, Quad, Shape, Source, Surface, TextureId};
use gullin_sim::{Lights, Sim};
use gullin_world::components::{Shadow2d, Sprite};
use gullin_world::{EntityId, World};

use crate::DrawError;
use crate::order::{Group, Order};
use crate::queue::Queue;
use crate::shapes::UNIT;
use crate::sprites::sides;
use crate::view::View;

/// How far a shadow lies behind its entity, along the world's Z.
const BEHIND: DVec3 = DVec3::new(0.0, 0.0, -0.001);
/// How far the ellipse's edge is softened on each side, as a share of its size.
const FEATHER: f32 = 0.5;
/// A light weaker than this at a sprite's feet casts no shadow of it.
const WEAKEST_LIGHT: f64 = 0.02;
/// A light nearer than this to a sprite's feet is on no side of it, and casts no shadow of it.
const NEAREST_LIGHT: f64 = 0.05;
/// A lower light counts as being this high, so that its shadows have a length.
const LOWEST_LIGHT: f64 = 0.25;
const LUMA: DVec3 = DVec3::new(0.2126, 0.7152, 0.0722);

pub(crate) fn draw(
    world: &World,
    sim: &Sim,
    view: &View,
    queue: &mut Queue,
) -> Result<(), DrawError> {
    let has_layers = !world.is_pinned("sindri.sprite", "layer");
    let mut lights: Option<Vec<Light>> = None;
    for (entity, shadow) in world.active::<Shadow2d>() {
        let sprite = world.get::<Sprite>(entity);
        let layer = sprite.map_or(0, |sprite| sprite.layer).saturating_sub(1);
        let caster = Caster { world, entity, view, shadow, layer: has_layers.then_some(layer) };
        caster.draw_contact(queue)?;
        if let Some(sprite) = sprite.filter(|_| shadow.cast) {
            let lights = lights.get_or_insert_with(|| {
                let shown = |lights: Lights<'_>| lights.shown_at(queue.list.seconds).collect();
                Lights::of(world).map(shown).unwrap_or_default()
            });
            caster.draw_cast(sprite, sim, lights, queue)?;
        }
    }
    Ok(())
}

struct Caster<'a> {
    world: &'a World,
    entity: EntityId,
    view: &'a View,
    shadow: &'a Shadow2d,
    /// The layer under its sprite's. It is `None` if a rule has deleted the world's layers, and its
    /// shadows are then ordered by their distance alone.
    layer: Option<i32>,
}

impl Caster<'_> {
    fn source(&self) -> Source {
        Source { entity: self.entity.to_bits(), part: Part::Shadow }
    }

    fn by_distance(&self, quad: &Quad) -> Order {
        Order::new(self.layer.unwrap_or(0), -quad.centre().z, self.world.arrival(self.entity))
    }

    fn draw_contact(&self, queue: &mut Queue) -> Result<(), DrawError> {
        let Self { world, entity, view, shadow, layer } = *self;
        let size = Vec2::from(shadow.contact_size).as_dvec2();
        if size.min_element() == 0.0 || shadow.contact_opacity == 0.0 {
            return Ok(());
        }
        // The entity's rotation and scale do not affect the ellipse.
        let mut place = view.plane_at(DVec3::ZERO);
        let offset = Vec2::from(shadow.contact_offset).as_dvec2().extend(0.0) + BEHIND;
        place.origin = view.place(world, entity, false).origin + place.axes * offset;
        let reach = 0.5 + FEATHER;
        let whole = [[2.0 * reach; 2], [0.0; 2], [0.5; 2]];
        let sides = sides(&place.scaled(size), whole);
        let quad = Quad {
            multiply: [0.0, 0.0, 0.0, shadow.contact_opacity],
            finish: queue.finish(Finish { surface: Surface::Shape, ..Finish::default() }),
            detail: queue.list.shapes.len() as u32,
            ..Quad::new(self.source(), sides, TextureId(0), UNIT)
        };
        queue.list.shapes.push(Shape {
            figure: Figure::Ellipse,
            reach: [reach; 2],
            stroke_width: 0.0,
            feather: FEATHER,
            dashes: [0.0; 2],
            sweep: [0.0, 1.0],
        });
        let mut order = self.by_distance(&quad);
        if layer.is_some() {
            // It goes over every image of its layer, even ground that is at its entity's own Z.
            (order.group, order.distance) = (Group::Shapes, f64::NEG_INFINITY);
        }
        queue.quad(entity, view, order, quad)
    }

    fn draw_cast(
        &self,
        sprite: &Sprite,
        sim: &Sim,
        lights: &[Light],
        queue: &mut Queue,
    ) -> Result<(), DrawError> {
        let Self { world, entity, view, shadow, .. } = *self;
        let (region, to_world) = (sprite.region(), view.to_world());
        let layout = [sprite.size, sprite.offset, region.anchor];
        let drawn = sides(&view.place(world, entity, sprite.billboard), layout);
        let rect = sim.animations.rect(world, entity, region);
        let upright = Quad::new(self.source(), drawn, region.texture, rect);
        let feet = to_world.transform_point3(upright.bottom_middle());
        let is_mirrored = to_world.transform_vector3(upright.across).x < 0.0;
        let width = upright.across.length() * if is_mirrored { -1.0 } else { 1.0 };
        let height = if shadow.height > 0.0 { shadow.height.into() } else { upright.down.length() };
        let ground = view.plane_at(feet + BEHIND);
        for (strength, light) in self.strongest(lights, feet.truncate()).into_iter().flatten() {
            let (away, distance) = (feet.truncate() - light.position).normalize_and_length();
            if distance < NEAREST_LIGHT {
                continue;
            }
            let length =
                (height * distance / light.height.max(LOWEST_LIGHT)).min(shadow.max_length.into());
            let (across, up) = (away.perp() * width, away * length);
            let quad = Quad {
                corner: ground.point(up - across / 2.0),
                across: ground.vector(across),
                down: ground.vector(-up),
                multiply: [0.0, 0.0, 0.0, shadow.cast_opacity * strength as f32],
                ..upright
            };
            queue.quad(entity, view, self.by_distance(&quad), quad)?;
        }
        Ok(())
    }

    /// The two strongest lights at a point, with their strengths. Of equal ones, the earlier wins.
    /// Lights on the entity itself and on its descendants are left out.
    fn strongest<'l>(&self, lights: &'l [Light], point: DVec2) -> [Option<(f64, &'l Light)>; 2] {
        let is_carried = |light: &Light| {
            let owner = EntityId::from_bits(light.entity);
            owner.is_some_and(|owner| {
                self.world.with_ancestors(owner).any(|above| above == self.entity)
            })
        };
        let mut best: [Option<(f64, &Light)>; 2] = [None; 2];
        for light in lights.iter().filter(|light| light.position.distance(point) < light.radius) {
            let strength = light.unshadowed(point, f64::MIN_POSITIVE).dot(LUMA).min(1.0);
            let beats = |rival: Option<(f64, &Light)>| {
                strength > rival.map_or(WEAKEST_LIGHT, |(strength, _)| strength)
            };
            if beats(best[1]) && !is_carried(light) {
                let new = Some((strength, light));
                best = if beats(best[0]) { [new, best[0]] } else { [best[0], new] };
            }
        }
        best
    }
}
