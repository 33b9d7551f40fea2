//! Telling which entity a pixel shows.

use glam::DVec2;
use gullin_frame::{DrawList, Stage};
use gullin_golden::Image;
use gullin_world::{EntityId, Problem};

/// Each candidate takes a render.
const MOST_CANDIDATES: usize = 16;

/// The frontmost entity without which the pixel would be another colour. So it looks through the
/// clear parts of a sprite or a mesh, and a shadow counts as the thing that it falls on.
pub async fn entity_at(
    list: &DrawList,
    [x, y]: [u32; 2],
    mut render: impl AsyncFnMut(&DrawList) -> Result<Image, Problem>,
) -> Result<Option<EntityId>, Problem> {
    let candidates = candidates_at(list, DVec2::new(x.into(), y.into()) + 0.5);
    if candidates.is_empty() {
        return Ok(None);
    }
    // A blur or a glow would let an entity change the pixels around it too.
    let list = &DrawList { blur: Default::default(), bloom: Default::default(), ..list.clone() };
    let mut colour_without = async |entities: &[u64]| {
        let rest = list.keeping(|source, batch| {
            batch.stage == Stage::Shadows || !entities.contains(&source.entity)
        });
        Ok::<_, Problem>(render(&rest).await?.get_pixel_checked(x, y).copied())
    };
    let shown = colour_without(&[]).await?;
    for &entity in candidates.iter().take(MOST_CANDIDATES) {
        if colour_without(&[entity]).await? != shown {
            return Ok(EntityId::from_bits(entity));
        }
    }
    // Two things of one colour each hide the loss of the other.
    let shows_any = colour_without(&candidates).await? != shown;
    Ok(EntityId::from_bits(candidates[0]).filter(|_| shows_any))
}

/// The entities that may show at a position, roughly from the front.
fn candidates_at(list: &DrawList, position: DVec2) -> Vec<u64> {
    let (mut opaque, mut others) = (Vec::new(), Vec::new());
    for batch in list.batches.iter().filter(|batch| batch.is_seen()) {
        for mesh in list.meshes_of(batch) {
            match list.distance_to(mesh, position) {
                Some(distance) if batch.stage == Stage::Opaque => {
                    opaque.push((distance, mesh.source.entity));
                }
                Some(_) => others.push(mesh.source.entity),
                None => {}
            }
        }
        for quad in list.quads_of(batch) {
            let [low, high] =
                list.lens_of(batch.stage).screen_bounds(&quad.corners(), list.viewport);
            if low.cmple(position).all() && position.cmple(high).all() {
                others.push(quad.source.entity);
            }
        }
    }
    opaque.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut candidates: Vec<_> =
        others.into_iter().rev().chain(opaque.into_iter().map(|(_, entity)| entity)).collect();
    candidates.dedup();
    candidates
}
