//! A frame's lighting, as `light.wgsl` reads it.
//!
//! Shadow maps come before any quad's record. First each map has an entry for each of its
//! [`SECTORS`]: where the sector's first span is, and where the map's spans start and end. Then come
//! the spans of every map, each as the direction in which it ends and the line of its edge.

use gullin_frame::{DrawList, Lighting, ShadowMap};

use super::records::{Entry, as_floats, point};

/// How many equal ranges of bearings a map is indexed by, so that a shader need not search it.
const SECTORS: usize = 64;

/// The size of the shader's `Scene`: two entries, then four for each light, and two each for the
/// viewer and the clouds.
pub(crate) const SCENE_BYTES: usize = (2 + 4 * Lighting::MOST_LIGHTS + 4) * size_of::<Entry>();

/// Returns the shader's `Scene`, without the viewer and the clouds at its end if they are not used.
/// The shadow maps are added to `entries`, which must be empty.
pub(super) fn scene(list: &DrawList, entries: &mut Vec<Entry>) -> Vec<Entry> {
    let Lighting { ambient, lights, clouds, sight } = &list.lighting;
    let (eye, lights) =
        (list.to_world.translation, &lights[..lights.len().min(Lighting::MOST_LIGHTS)]);
    let mut all_maps = Vec::new();
    let mut scene = vec![point(*ambient, 0.0), point(eye, list.seconds)];
    scene[0][3] = lights.len() as u32;
    for (light, maps) in lights {
        let beam = light.cone.map_or([0.0, 0.0, -2.0, -1.0], |cone| {
            [cone.direction.x, cone.direction.y, cone.outer, cone.inner]
        });
        let [reach, spread, ..] = as_floats([light.reach, light.spread(), 0.0, 0.0]);
        let place = (light.position - eye.truncate()).extend(light.height);
        scene.extend([
            point(place, light.radius),
            point(light.radiance, light.falloff),
            as_floats(beam),
            [reach, spread, all_maps.len() as u32, maps.len() as u32],
        ]);
        all_maps.extend(maps);
    }
    scene.resize(2 + 4 * Lighting::MOST_LIGHTS, Entry::default());
    let without_sight = scene.len();
    if let Some((sight, map)) = sight {
        let place = sight.eye - eye.truncate();
        scene.push(as_floats([place.x, place.y, sight.radius, sight.reach]));
        scene.push([(sight.unseen as f32).to_bits(), all_maps.len() as u32, 0, 0]);
        all_maps.push(map);
    }
    if let Some(clouds) = clouds {
        let origin = clouds.place_in_pattern(eye.truncate());
        scene.resize(without_sight + 2, Entry::default());
        scene.push(as_floats([origin.x, origin.y, clouds.size, clouds.threshold()]));
        scene.push(as_floats([clouds.darkness, 0.0, 0.0, 0.0]));
    }
    add_shadow_maps(&all_maps, entries);
    scene
}

fn add_shadow_maps(maps: &[&ShadowMap], entries: &mut Vec<Entry>) {
    let mut start = maps.len() * SECTORS;
    for map in maps {
        let end = start + map.spans().len();
        entries.extend((0..SECTORS).map(|sector| {
            let first = start + map.span_at(4.0 * sector as f64 / SECTORS as f64);
            [first as u32, start as u32, end as u32, 0]
        }));
        start = end;
    }
    entries.extend(maps.iter().flat_map(|map| map.spans()).map(|span| {
        let end = span.end_direction();
        as_floats([end.x, end.y, span.line.x, span.line.y])
    }));
}
