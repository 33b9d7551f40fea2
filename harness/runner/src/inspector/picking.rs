//! Telling which entity a pixel shows.

use glam::{DVec2, DVec3};
use gullin_frame::{DrawList, Lens, Source};
use gullin_session::Session;
use gullin_world::components::Appearance;
use gullin_world::{EntityId, Problem};

use crate::Gpu;

/// Each candidate takes a render.
const MOST_CANDIDATES: usize = 16;

/// The frontmost entity without which the pixel would be another colour. So a click goes through the
/// clear parts of a sprite.
pub(super) fn entity_at(
    gpu: &Gpu,
    session: &Session,
    list: &DrawList,
    [x, y]: [u32; 2],
) -> Result<Option<EntityId>, Problem> {
    let middle = DVec2::new(x.into(), y.into()) + 0.5;
    let surrounds = |lens: &Lens, corners: &[DVec3]| {
        let pixels = corners.iter().map(|corner| lens.to_screen(*corner, list.viewport));
        let (low, high) = pixels
            .fold((DVec2::MAX, DVec2::MIN), |(low, high), pixel| (low.min(pixel), high.max(pixel)));
        low.cmple(middle).all() && middle.cmple(high).all()
    };
    let triangles =
        list.triangles.iter().filter(|triangle| surrounds(&list.lens, &triangle.corners));
    let quads = list.quads_at(0..list.order.len()).filter(|quad| {
        let lens = if Appearance::of(quad.source.part).is_on_overlay() {
            Lens::overlay(list.viewport)
        } else {
            list.lens
        };
        surrounds(
            &lens,
            &[DVec3::ZERO, quad.across, quad.down, quad.across + quad.down]
                .map(|offset| quad.corner + offset),
        )
    });
    let mut candidates: Vec<_> = triangles
        .map(|triangle| triangle.source.entity)
        .chain(quads.map(|quad| quad.source.entity))
        .collect();
    candidates.dedup();
    let colour = |list: &DrawList| {
        Ok::<_, Problem>(
            gpu.capture_within(list, &session.limits())?.get_pixel_checked(x, y).copied(),
        )
    };
    // A blur or a glow would let an entity change the pixels around it too.
    let list = &DrawList { blur: Default::default(), bloom: Default::default(), ..list.clone() };
    let shown = colour(list)?;
    for &entity in candidates.iter().rev().take(MOST_CANDIDATES) {
        if colour(&list.keeping(|source: Source, _| source.entity != entity))? != shown {
            return Ok(EntityId::from_bits(entity));
        }
    }
    Ok(candidates.last().and_then(|&entity| EntityId::from_bits(entity)))
}
