use glam::{DQuat, DVec2, DVec3};
use gullin_frame::{Part, Quad, Source};
use gullin_sim::Sim;
use gullin_world::components::{Anchor, Edge, Fill, UiImage};
use gullin_world::{EntityId, World};

use crate::DrawError;
use crate::order::Order;
use crate::queue::Queue;
use crate::view::View;

pub(crate) fn draw(
    world: &World,
    sim: &Sim,
    view: &View,
    queue: &mut Queue,
) -> Result<(), DrawError> {
    let half_frame = DVec2::new(queue.list.viewport.aspect(), 1.0);
    for (entity, image) in world.active::<UiImage>() {
        let own = world.transform(entity).copied().unwrap_or_default();
        let Chain { anchor, offset, rotation } = Chain::down_to(world, entity);
        let centre = anchor.unwrap_or(image.anchor).direction() * half_frame + offset;
        let flat = |axis: DVec3, length: f32| (rotation * axis * f64::from(length)).with_z(0.0);
        let (across, down) = (flat(DVec3::X, own.scale.x), flat(DVec3::NEG_Y, own.scale.y));
        let quad = Quad {
            source: Source { entity: entity.to_bits(), part: Part::UiImage },
            corner: centre.extend(0.0) - (across + down) * 0.5,
            across,
            down,
            texture: image.region().texture,
            rect: sim.animations.rect(world, entity, image.region()),
            multiply: image.tint,
            offset: [0.0; 4],
        };
        // Z moves nothing on the overlay. It only orders, and it is not inherited.
        let order = Order {
            layer: image.layer,
            distance: (-own.position.z).into(),
            index: world.rank(entity),
        };
        queue.quad(entity, view, order, crop(quad, image.fill))?;
    }
    Ok(())
}

/// What an element inherits on the overlay, where scale is a size and is never passed down.
#[derive(Default)]
struct Chain {
    /// That of the outermost element.
    anchor: Option<Anchor>,
    offset: DVec2,
    rotation: DQuat,
}

impl Chain {
    fn down_to(world: &World, entity: EntityId) -> Self {
        let above =
            world.parent(entity).map(|parent| Self::down_to(world, parent)).unwrap_or_default();
        let own = world.transform(entity).copied().unwrap_or_default();
        Self {
            anchor: above.anchor.or(world.get::<UiImage>(entity).map(|image| image.anchor)),
            offset: above.offset
                + (above.rotation * own.position.as_dvec3().with_z(0.0)).truncate(),
            rotation: above.rotation * own.unit_rotation().as_dquat(),
        }
    }
}

fn crop(mut quad: Quad, Fill { amount, from }: Fill) -> Quad {
    let kept = amount.clamp(0.0, 1.0);
    let skipped = if matches!(from, Edge::Right | Edge::Bottom) { 1.0 - kept } else { 0.0 };
    let (side, start, length) = match from {
        Edge::Left | Edge::Right => (&mut quad.across, &mut quad.rect.x, &mut quad.rect.width),
        Edge::Top | Edge::Bottom => (&mut quad.down, &mut quad.rect.y, &mut quad.rect.height),
    };
    quad.corner += *side * f64::from(skipped);
    *side *= f64::from(kept);
    let end = *start + *length * (skipped + kept).min(1.0);
    *start += *length * skipped;
    *length = end - *start;
    quad
}
