use glam::{DMat3, DVec2, DVec3};
use gullin_frame::{Finish, Part, Quad, Source};
use gullin_sim::Sim;
use gullin_sim::ui::Layout;
use gullin_world::components::{Edge, Fill, UiImage};
use gullin_world::{EntityId, World};

use crate::DrawError;
use crate::images::{blend_of, slices};
use crate::order::Order;
use crate::queue::Queue;
use crate::view::{Placement, View};

pub(crate) fn draw_images(
    world: &World,
    sim: &Sim,
    layout: &mut Layout<'_>,
    view: &View,
    queue: &mut Queue,
) -> Result<(), DrawError> {
    for (entity, image) in world.active::<UiImage>() {
        let (frame, size) = place(layout, entity, queue);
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
        let order = Order::new(image.layer, distance(world, entity), world.arrival(entity));
        let cropped = crop(quad, image.fill);
        match image.borders().filter(|(borders, _)| borders.of(quad.rect).is_some()) {
            // A sliced bar is shrunk instead of cropped, so that it keeps both of its ends.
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

/// Returns a UI element's own space, without its scale, and the element's size. It also sets the
/// queue to clip the next quads as that element is clipped.
pub(crate) fn place(
    layout: &mut Layout<'_>,
    entity: EntityId,
    queue: &mut Queue,
) -> (Placement, DVec2) {
    let placed = layout.place(entity);
    let [x, y] = placed.axes().map(|axis| axis.extend(0.0));
    queue.clip_to(placed.clip);
    (
        Placement { origin: placed.centre.extend(0.0), axes: DMat3::from_cols(x, y, DVec3::Z) },
        placed.size,
    )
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

/// The distance that an element is sorted by. Z does not move anything on the overlay. It only
/// affects the order, and is not inherited.
pub(crate) fn distance(world: &World, entity: EntityId) -> f64 {
    world.transform(entity).map_or(0.0, |transform| (-transform.position.z).into())
}
