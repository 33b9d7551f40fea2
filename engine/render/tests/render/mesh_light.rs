//! Light, shadows and fog on meshes, against their formulas worked out here in 64 bits.

use std::f64::consts::PI;

use glam::{DAffine3, DMat3, DVec3, Vec3};
use gullin_frame::{
    Beam, DrawList, Fog, Geometry, Lamp, Material, Shading, Sides, Stage, Sun, SunShadows, Viewport,
};
use gullin_render::Precision;

use crate::mesh_frames::{add_batch, assert_colour, floor, frame, instance, rays};
use crate::with_renderer;

fn wide(colour: [f32; 3]) -> DVec3 {
    Vec3::from(colour).as_dvec3()
}

/// A floor at Y = 0 that fills the view of a camera above it.
fn from_above(material: Material) -> DrawList {
    let mut list = frame(160, 120, vec![instance(floor(0.0, 50.0), material)]);
    let axes = DMat3::from_rotation_y(0.3) * DMat3::from_rotation_x(-0.8);
    list.to_world = DAffine3::from_mat3_translation(axes, DVec3::new(1.0, 3.0, 3.5));
    list.meshes.lighting.ambient = [0.05, 0.06, 0.1];
    list
}

/// The point of the floor that each pixel shows.
fn points(list: &DrawList) -> impl Iterator<Item = DVec3> {
    let eye = list.to_world.translation;
    rays(list)
        .map(move |ray| list.to_world.transform_vector3(ray))
        .map(move |ray| eye - ray * eye.y / ray.y)
}

fn sun(direction: DVec3) -> Sun {
    Sun { entity: 2, direction: direction.normalize(), radiance: [1.0, 0.9, 0.7], shadows: None }
}

/// The colour of a point of the floor, which `sunlight` of the sun's light reaches.
fn colour_at(list: &DrawList, point: DVec3, sunlight: f64) -> DVec3 {
    let (lighting, material) = (&list.meshes.lighting, &list.meshes.instances[0].material);
    let [r, g, b, _] = material.base_colour;
    let (base, n, v) = (wide([r, g, b]), DVec3::Y, (list.to_world.translation - point).normalize());
    let reflected = |l: DVec3| {
        let (n_l, n_v, h) = (n.dot(l).max(0.0), n.dot(v).max(1e-4), (l + v).normalize());
        if material.shading == Shading::Plain {
            return base * n_l;
        }
        let (r, metallic) =
            (f64::from(material.roughness).max(0.045), f64::from(material.metallic));
        let (a, k, n_h) = (libm::pow(r, 4.0), (r + 1.0) * (r + 1.0) / 8.0, n.dot(h).max(0.0));
        let d = a / (PI * libm::pow(n_h * n_h * (a - 1.0) + 1.0, 2.0)).max(1e-6);
        let g = |x: f64| x / (x * (1.0 - k) + k);
        let f0 = DVec3::splat(0.04).lerp(base, metallic);
        let f = f0 + (1.0 - f0) * libm::pow(1.0 - v.dot(h).max(0.0), 5.0);
        ((1.0 - f) * (1.0 - metallic) * base / PI
            + d * g(n_v) * g(n_l) * f / (4.0 * n_v * n_l).max(1e-4))
            * n_l
    };
    let mut colour = base * wide(lighting.ambient) + wide(material.emissive);
    if let Some(sun) = &lighting.sun {
        colour += reflected(-sun.direction) * wide(sun.radiance) * sunlight;
    }
    for lamp in &lighting.lamps {
        let (l, d) = (lamp.position - point).normalize_and_length();
        let window = (1.0 - libm::pow(d / f64::from(lamp.range), 2.0)).max(0.0);
        let cone = lamp.beam.map_or(1.0, |Beam { direction, inner_cosine, outer_cosine }| {
            let t = ((direction.dot(-l) - outer_cosine) / (inner_cosine - outer_cosine))
                .clamp(0.0, 1.0);
            t * t * (3.0 - 2.0 * t)
        });
        colour += reflected(l) * wide(lamp.radiance) * window * window / (d * d).max(1.0) * cone;
    }
    let Some(fog) = lighting.fog else { return colour };
    let [start, distance, density, height, falloff] =
        [fog.start, fog.distance, fog.density, fog.height, fog.height_falloff].map(f64::from);
    let s = (point.distance(list.to_world.translation) - start).max(0.0);
    let by_distance = (s / distance).min(1.0).max(1.0 - libm::exp(-density * s));
    let amount = by_distance + ((height - point.y) * falloff).clamp(0.0, 1.0);
    colour.lerp(wide(fog.colour), amount.min(1.0))
}

#[test]
fn every_pixel_has_the_colour_that_the_formulas_give() {
    let lamp = |position, radiance, beam| Lamp { entity: 3, position, radiance, range: 5.0, beam };
    let beam = Beam { direction: DVec3::NEG_Y, inner_cosine: 0.94, outer_cosine: 0.85 };
    let looks = [
        (Shading::Plain, 0.0, 1.0),
        (Shading::Standard, 0.0, 1.0),
        (Shading::Standard, 0.0, 0.0),
        (Shading::Standard, 0.5, 0.15),
        (Shading::Standard, 1.0, 0.4),
    ];
    let fog = |start, distance, density, height_falloff| {
        Some(Fog { colour: [0.5, 0.6, 0.7], start, distance, density, height: 1.0, height_falloff })
    };
    let fogs = [None, fog(4.0, 6.0, 0.0, 0.0), fog(2.0, 60.0, 0.1, 0.2)];
    with_renderer(Precision::Full, |capture| {
        for ((shading, metallic, roughness), fog) in looks.into_iter().zip(fogs.into_iter().cycle())
        {
            let (base_colour, emissive) = ([0.8, 0.5, 0.3, 1.0], [0.0, 0.02, 0.0]);
            let material = Material {
                shading,
                metallic,
                roughness,
                base_colour,
                emissive,
                ..Material::default()
            };
            let mut list = from_above(material);
            let lighting = &mut list.meshes.lighting;
            (lighting.sun, lighting.fog) = (Some(sun(DVec3::new(0.3, -1.0, 1.0))), fog);
            lighting.lamps = vec![
                lamp(DVec3::new(-1.5, 0.6, 0.0), [0.0, 0.5, 2.0], None),
                lamp(DVec3::new(2.0, 2.0, 0.5), [9.0, 0.0, 3.0], Some(beam)),
            ];
            for (point, pixel) in points(&list).zip(capture(&list)) {
                assert_colour(pixel, colour_at(&list, point, 1.0), (point, metallic, roughness));
            }
        }
    });
}

#[test]
fn a_shadow_ends_where_its_caster_does_and_is_blended_over_one_texel() {
    let mut list = from_above(Material { shading: Shading::Plain, ..Material::default() });
    // The roof is behind the camera's back, and is not drawn.
    let roof = instance(floor(6.0, 1.1), Material { sides: Sides::Both, ..Material::default() });
    list.meshes.instances.push(roof);
    let (direction, size) = (DVec3::NEG_Y, Viewport::new(64, 64).unwrap());
    let shadows = SunShadows::around((&list.lens, &list.to_world), direction, 16.0, size, 0.002);
    list.meshes.lighting.sun = Some(Sun { shadows: Some(shadows), ..sun(direction) });
    for caster in 0..2 {
        add_batch(&mut list, Stage::Shadows, Geometry::Meshes, caster);
    }
    // A texel is half a unit wide, and the map's middle is 2 × near × far / (near + far) ahead.
    let middle = list.to_world.transform_point3(DVec3::NEG_Z * 20.0 / 100.1);
    let covered = |place: f64, middle: f64| {
        let texels = (place - middle) * 2.0 - 0.5;
        let is_under_roof = |texel: f64| f64::from(((texel + 0.5) / 2.0 + middle).abs() < 1.1);
        let (first, share) = (texels.floor(), texels - texels.floor());
        is_under_roof(first) * (1.0 - share) + is_under_roof(first + 1.0) * share
    };
    with_renderer(Precision::Full, |capture| {
        let mut counts = [0; 3];
        for (point, pixel) in points(&list).zip(capture(&list)) {
            let shade = covered(point.x, middle.x) * covered(point.z, middle.z);
            counts[usize::from(shade > 0.0) + usize::from(shade > 0.999)] += 1;
            // The map's texels are sampled a thousandth of their width off centre, as pixels are.
            if !(0.9..=0.999).contains(&shade) {
                assert_colour(pixel, colour_at(&list, point, 1.0 - shade), point);
            }
        }
        assert!(counts.iter().all(|&count| count > 500), "{counts:?}");
    });
}

#[test]
fn a_slope_does_not_shadow_itself_and_what_is_outside_the_map_is_lit() {
    let mut list = from_above(Material { shading: Shading::Plain, ..Material::default() });
    let size = Viewport::new(256, 256).unwrap();
    with_renderer(Precision::Full, |capture| {
        for (height, distance) in [(1.0, 48.0), (0.15, 48.0), (0.5, 2.0)] {
            let direction = DVec3::new(1.0, -height, 0.4).normalize();
            let camera = (&list.lens, &list.to_world);
            let shadows = Some(SunShadows::around(camera, direction, distance, size, 0.0));
            list.meshes.lighting.sun = Some(Sun { shadows, ..sun(direction) });
            add_batch(&mut list, Stage::Shadows, Geometry::Meshes, 0);
            for (point, pixel) in points(&list).zip(capture(&list)) {
                assert_colour(pixel, colour_at(&list, point, 1.0), (point, height));
            }
        }
    });
}
