//! Finding entities in the draw list that the Scene view has shown.

use std::collections::BTreeSet;

use egui::{Pos2, Rect};
use glam::{DMat3, DVec2, DVec3};
use gullin_frame::{DrawList, Lens, Part, Quad, Stage, Surface};
use gullin_world::EntityId;

use super::Sight;

/// A texel with no more alpha than this is looked through.
const CLEAR_ENOUGH: u8 = 12;

/// The frontmost entity at a position in the frame. It looks through the clear parts of images.
pub(super) fn entity_at(list: &DrawList, pixel: DVec2) -> Option<EntityId> {
    let (mut solid, mut latest): (Option<(f64, u64)>, _) = (None, None);
    for batch in list.batches.iter().filter(|batch| batch.is_seen()) {
        let meshes = list
            .meshes_of(batch)
            .filter_map(|mesh| Some((list.distance_to(mesh, pixel)?, mesh.source.entity)));
        let quads = list.quads_of(batch).filter(is_pickable);
        let quads = quads.filter_map(|quad| {
            Some((distance_to(list, list.lens_of(batch.stage), &quad, pixel)?, quad.source.entity))
        });
        for (distance, entity) in meshes.chain(quads) {
            if batch.stage == Stage::Overlay || solid.is_none_or(|(nearest, _)| distance <= nearest)
            {
                latest = Some(entity);
                if batch.stage == Stage::Opaque {
                    solid = Some((distance, entity));
                }
            }
        }
    }
    EntityId::from_bits(latest?)
}

fn is_pickable(quad: &Quad) -> bool {
    !matches!(quad.source.part, Part::Mark | Part::Shadow)
}

/// How far away a quad is at a position in the frame, if it shows there.
fn distance_to(list: &DrawList, lens: Lens, quad: &Quad, pixel: DVec2) -> Option<f64> {
    let from_centre = (pixel - list.viewport.size() / 2.0) * DVec2::new(1.0, -1.0);
    let (from, along) = lens.sight_line(from_centre);
    let DVec3 { x: across, y: down, z: distance } =
        DMat3::from_cols(quad.across, quad.down, -along).try_inverse()? * (from - quad.corner);
    if !(0.0..1.0).contains(&across)
        || !(0.0..1.0).contains(&down)
        || lens.perspective && distance < lens.near
    {
        return None;
    }
    if list
        .finishes
        .get(quad.finish.0 as usize)
        .is_some_and(|finish| finish.surface != Surface::Image)
    {
        return Some(distance);
    }
    let (texture, rect) = (list.textures.get(quad.texture.0 as usize)?, quad.rect);
    let [x, y] = [rect.x + rect.width * across as f32, rect.y + rect.height * down as f32]
        .map(|texel| texel as usize);
    let texel = texture.texels().get(y * texture.width() as usize + x)?;
    (texel[3] > CLEAR_ENOUGH).then_some(distance)
}

/// Calls `visit` with each thing that is drawn, as its entity's handle and its bounds in the window.
pub(super) fn visit_bounds(
    list: &DrawList,
    sight: &Sight,
    is_wanted: impl Fn(u64) -> bool,
    mut visit: impl FnMut(u64, Rect),
) {
    let rect =
        |[low, high]: [DVec2; 2]| Rect::from_two_pos(sight.point_at(low), sight.point_at(high));
    let from_world = list.to_world.inverse();
    for batch in list.batches.iter().filter(|batch| batch.is_seen()) {
        let lens = list.lens_of(batch.stage);
        for mesh in list.meshes_of(batch).filter(|mesh| is_wanted(mesh.source.entity)) {
            visit(
                mesh.source.entity,
                rect(lens.screen_bounds(&mesh.box_corners(&from_world), list.viewport)),
            );
        }
        for quad in list.quads_of(batch).filter(|quad| {
            is_wanted(quad.source.entity) && is_pickable(quad) && quad.source.part != Part::Fleck
        }) {
            visit(quad.source.entity, rect(lens.screen_bounds(&quad.corners(), list.viewport)));
        }
    }
}

/// The bounds in the window of each of some entities that is drawn.
pub(super) fn bounds_of(
    list: &DrawList,
    sight: &Sight,
    entities: &[EntityId],
) -> Vec<(EntityId, Rect)> {
    let wanted: BTreeSet<_> = entities.iter().map(|entity| entity.to_bits()).collect();
    if wanted.is_empty() {
        return Vec::new();
    }
    all_bounds(list, sight, |entity| wanted.contains(&entity))
}

/// The entities that are wholly inside a part of the window.
pub(super) fn entities_inside(
    list: &DrawList,
    sight: &Sight,
    [from, to]: [Pos2; 2],
) -> Vec<EntityId> {
    let (area, all) = (Rect::from_two_pos(from, to), all_bounds(list, sight, |_| true));
    all.into_iter()
        .filter(|(_, bounds)| area.contains_rect(*bounds))
        .map(|(entity, _)| entity)
        .collect()
}

fn all_bounds(
    list: &DrawList,
    sight: &Sight,
    is_wanted: impl Fn(u64) -> bool,
) -> Vec<(EntityId, Rect)> {
    let mut all = std::collections::BTreeMap::new();
    visit_bounds(list, sight, is_wanted, |entity, rect| {
        let bounds = all.entry(entity).or_insert(rect);
        *bounds = bounds.union(rect);
    });
    all.into_iter()
        .filter_map(|(entity, rect)| Some((EntityId::from_bits(entity)?, rect)))
        .collect()
}

/// The box of the world around what is drawn of some entities.
pub(super) fn world_bounds(list: &DrawList, is_wanted: impl Fn(u64) -> bool) -> Option<[DVec3; 2]> {
    let mut points = Vec::new();
    for batch in
        list.batches.iter().filter(|batch| batch.is_seen() && batch.stage != Stage::Overlay)
    {
        let meshes = list.meshes_of(batch).filter(|mesh| is_wanted(mesh.source.entity));
        points.extend(meshes.flat_map(|mesh| mesh.box_corners(&glam::DAffine3::IDENTITY)));
        let quads = list.quads_of(batch).filter(|quad| is_wanted(quad.source.entity));
        points.extend(
            quads
                .flat_map(|quad| quad.corners())
                .map(|corner| list.to_world.transform_point3(corner)),
        );
    }
    Some([points.iter().copied().reduce(DVec3::min)?, points.into_iter().reduce(DVec3::max)?])
}
