use glam::{DMat3, DQuat, DVec2, DVec3};
use gullin_frame::{Finish, Part, Quad, Source, Viewport};
use gullin_sim::Sim;
use gullin_world::components::{Anchor, Edge, Fill, UiImage, UiShape, UiText};
use gullin_world::{EntityId, World};

use crate::DrawError;
use crate::images::{blend_of, slices};
use crate::order::Order;
use crate::queue::Queue;
use crate::view::{Placement, View};

pub(crate) fn draw_images(
    world: &World,
    sim: &Sim,
    view: &View,
    queue: &mut Queue,
) -> Result<(), DrawError> {
    for (entity, image) in world.active::<UiImage>() {
        let (frame, size) = place(world, entity, queue.list.viewport);
        let (across, down) = (frame.axes.x_axis * size.x, frame.axes.y_axis * -size.y);
        let (source, region) =
            (Source { entity: entity.to_bits(), part: Part::UiImage }, image.region());
        let quad = Quad {
            multiply: image.tint,
            finish: queue.finish(Finish { blend: blend_of(world, entity), ..Finish::default() }),
            ..Quad::new(
                source,
                [frame.origin - (across + down) * 0.5, across, down],
                region.texture,
                sim.animations.rect(world, entity, region),
            )
        };
        // Z moves nothing on the overlay. It only orders, and it is not inherited.
        let order = Order::new(
            image.layer,
            world.transform(entity).map_or(0.0, |it| (-it.position.z).into()),
            world.rank(entity),
        );
        let cropped = crop(quad, image.fill);
        match image.borders().filter(|(borders, _)| borders.of(quad.rect).is_some()) {
            // A sliced bar shrinks as a whole, and so keeps its ends.
            Some((borders, scale)) if image.fill.amount > 0.0 => {
                slices(Quad { rect: quad.rect, ..cropped }, borders, scale)
                    .try_for_each(|(piece, _)| queue.quad(entity, view, order, piece))?;
            }
            _ if image.fill.amount > 0.0 => queue.quad(entity, view, order, cropped)?,
            _ => {}
        }
    }
    Ok(())
}

/// An element's own space, unscaled, and its size.
pub(crate) fn place(world: &World, entity: EntityId, viewport: Viewport) -> (Placement, DVec2) {
    let Chain { anchor, offset, rotation } = Chain::down_to(world, entity);
    let origin =
        anchor.unwrap_or(Anchor::Center).direction() * DVec2::new(viewport.aspect(), 1.0) + offset;
    let flat = |axis: DVec3| (rotation * axis).with_z(0.0);
    let size = world.transform(entity).copied().unwrap_or_default().scale_2d().as_dvec2();
    (
        Placement {
            origin: origin.extend(0.0),
            axes: DMat3::from_cols(flat(DVec3::X), flat(DVec3::Y), DVec3::Z),
        },
        size,
    )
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
            anchor: above
                .anchor
                .or(world.get::<UiImage>(entity).map(|it| it.anchor))
                .or(world.get::<UiShape>(entity).map(|it| it.anchor))
                .or(world.get::<UiText>(entity).map(|it| it.anchor)),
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
