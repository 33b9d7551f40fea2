//! The camera, the sun's view and the lights, as the shaders of meshes read them.

use glam::{DAffine3, DVec3, DVec4};
use gullin_frame::{DrawList, Lens, MeshLighting, SunShadows, Viewport};

use super::fixed::SAMPLE;
use super::records::{Entry, as_floats, point};

/// The steps of the depth buffer.
const DEPTH_STEPS: f64 = 16_777_216.0;

/// A mesh is drawn nearer by this share, which is more than its depth can be off by. So it hides a
/// sprite that is at the very same distance.
const NEARER: f64 = 1.0 / 2_097_152.0;

/// The shader's `View`.
pub(crate) type ViewEntries = [Entry; 9];

/// The shader's `Lighting`.
pub(crate) type LightingEntries = [Entry; 10 + 3 * MeshLighting::MOST_LAMPS];

pub(super) fn view(lens: &Lens, to_world: &DAffine3, size: Viewport) -> ViewEntries {
    let Lens { scale, perspective, near, far } = *lens;
    let (axes, eye) = (to_world.matrix3, to_world.translation);
    let anchor = eye.round().as_vec3().as_dvec3();
    let to_corner = |axis: DVec3| point(axis, axis.dot(anchor - eye));
    let first_sample = SAMPLE - size.size() / 2.0;
    let steps = DEPTH_STEPS / (far - near);
    let depth = if perspective {
        [-near * far * steps * (1.0 + NEARER), near * steps, DEPTH_STEPS, 0.0]
    } else {
        [steps * (1.0 - NEARER), -(near + near.abs() * NEARER) * steps, 0.0, 0.0]
    };
    [
        point(axes.x_axis, near),
        point(axes.y_axis, 1.0 / scale),
        point(axes.z_axis, 0.0),
        point(anchor, far),
        to_corner(axes.x_axis * scale),
        to_corner(axes.y_axis * -scale),
        to_corner(-axes.z_axis),
        as_floats([first_sample.x, first_sample.y, size.size().x, size.size().y]),
        as_floats(depth),
    ]
}

pub(super) fn lighting(list: &DrawList) -> LightingEntries {
    let MeshLighting { ambient, sun, lamps, fog, corner_darkening } = &list.meshes.lighting;
    let (from_world, mut entries) = (list.to_world.inverse(), [Entry::default(); _]);
    // An infinite radiance would turn a pixel that it does not reach into a NaN.
    let colour = |channels: [f32; 3]| {
        DVec3::from(channels.map(f64::from)).clamp(DVec3::splat(-1e20), DVec3::splat(1e20))
    };
    let lamps = &lamps[..lamps.len().min(MeshLighting::MOST_LAMPS)];
    entries[0] = point(colour(*ambient), 0.0);
    entries[0][3] = lamps.len() as u32;
    if let Some(sun) = sun {
        entries[1] = point(from_world.transform_vector3(-sun.direction), 0.0);
        entries[2] = point(colour(sun.radiance), 0.0);
        if let Some(shadows) = &sun.shadows {
            entries[1][3] = shadows.size.width();
            entries[3..7].copy_from_slice(&to_shadow_map(shadows, &list.to_world));
        }
    }
    entries[2][3] = corner_darkening.to_bits();
    if let Some(fog) = fog {
        let [start, distance, density, height, falloff] =
            [fog.start, fog.distance, fog.density, fog.height, fog.height_falloff].map(f64::from);
        entries[7] = point(colour(fog.colour), 0.0);
        entries[8] = as_floats([start, 1.0 / distance, density, 0.0]);
        entries[9] = as_floats(((DVec4::W * height - row(&list.to_world, 1)) * falloff).into());
    }
    for (lamp, entries) in lamps.iter().zip(entries[10..].as_chunks_mut().0) {
        // A point light's cone starts beyond every direction.
        let (axis, [outer, inner]) = lamp.beam.map_or((DVec3::ZERO, [-2.0, -1.0]), |beam| {
            (beam.direction, [beam.outer_cosine, beam.inner_cosine])
        });
        let range = f64::from(lamp.range);
        *entries = [
            point(from_world.transform_point3(lamp.position), (1.0 / (range * range)).min(1e20)),
            point(colour(lamp.radiance), 1.0 / (inner - outer).max(1e-9)),
            point(from_world.transform_vector3(axis), outer),
        ];
    }
    entries
}

/// The rows that lead from the camera's view space to the shadow map, and the range of its depths.
fn to_shadow_map(shadows: &SunShadows, camera_to_world: &DAffine3) -> [Entry; 4] {
    let (to_sun, lens) = (shadows.to_world.inverse() * *camera_to_world, shadows.lens);
    let middle = shadows.size.size() / 2.0 - SAMPLE;
    let (steps, bias) =
        (DEPTH_STEPS / (lens.far - lens.near), f64::from(shadows.bias) * DEPTH_STEPS);
    [
        row(&to_sun, 0) * lens.scale + DVec4::W * middle.x,
        row(&to_sun, 1) * -lens.scale + DVec4::W * middle.y,
        row(&to_sun, 2) * -steps - DVec4::W * (lens.near * steps + bias),
        DVec4::new(-bias, DEPTH_STEPS - bias, 0.0, 0.0),
    ]
    .map(|numbers| as_floats(numbers.into()))
}

pub(super) fn row(transform: &DAffine3, index: usize) -> DVec4 {
    transform.matrix3.row(index).extend(transform.translation[index])
}
