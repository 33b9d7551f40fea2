//! Which pixels a mesh covers, and what hides what.

use std::sync::Arc;

use glam::{DAffine3, DMat3, DVec2, DVec3};
use gullin_frame::{AlphaMode, Geometry, Material, MeshInstance, Sides, Stage};
use gullin_render::{Precision, WorkloadMeter};

use crate::mesh_frames::{add_batch, floor, frame, instance, panel, rays, triangles, unlit};
use crate::with_renderer;

const WHITE: [f32; 4] = [1.0; 4];

/// Numbers from −1 to 1 that are the same on every run.
fn numbers(mut state: u64) -> impl FnMut() -> f64 {
    move || {
        state =
            state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        f64::from((state >> 40) as u32) / 8_388_608.0 - 1.0
    }
}

fn wall(distance: f64, reach: f64, material: Material) -> MeshInstance {
    let corner = DVec3::new(-reach, reach, -distance);
    instance(panel(corner, DVec3::X * 2.0 * reach, DVec3::NEG_Y * 2.0 * reach, 1.0), material)
}

#[test]
fn a_fan_of_thin_triangles_has_no_cracks() {
    let rim = |index: u32| {
        (DVec2::from_angle(f64::from(index % 360).to_radians()) * 40.0)
            .extend(-5.0 - f64::from(index % 3))
    };
    // The hub is exactly where a pixel is sampled, so all 360 triangles contend for it.
    let hub = DVec3::new(0.5 + 1.0 / 1024.0, -0.5 - 0.618 / 1024.0, -100.0) / 20.0;
    let fan = triangles((0..360).map(|index| [hub, rim(index), rim(index + 1)]));
    let list = frame(200, 200, vec![instance(fan, unlit(WHITE))]);
    with_renderer(Precision::Full, |capture| {
        assert_eq!(capture(&list).iter().position(|pixel| pixel[0] != 255), None);
    });
}

#[test]
fn a_closed_mesh_seen_from_inside_covers_every_pixel_once() {
    // Its triangles are smaller than a pixel at the poles, and some cross the near plane.
    let point = |ring: u32, step: u32| {
        let [down, around] =
            [ring, step % 300].map(|count| f64::from(count) * std::f64::consts::PI / 150.0);
        let width = if ring.is_multiple_of(150) { 0.0 } else { libm::sin(down) };
        DVec3::new(width * libm::cos(around), libm::cos(down), width * libm::sin(around))
    };
    let cells = (0..150).flat_map(|ring| (0..300).map(move |step| (ring, step)));
    let ball = triangles(cells.flat_map(|(ring, step)| {
        let [a, b, c, d] = [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(i, j)| point(ring + i, step + j));
        [[a, b, c], [a, c, d]]
    }));
    let glass =
        Material { alpha: AlphaMode::Blend, sides: Sides::Both, ..unlit([1.0, 1.0, 1.0, 0.5]) };
    let (mut list, mut next) = (frame(120, 90, vec![instance(ball, glass)]), numbers(1));
    list.lens.near = 0.001;
    with_renderer(Precision::Full, |capture| {
        for turn in 0..6 {
            let axes = DMat3::from_rotation_y(next() * 3.0) * DMat3::from_rotation_x(next() * 1.5);
            let eye = DVec3::new(next(), next(), next()).normalize() * 0.19 * f64::from(turn);
            list.to_world = DAffine3::from_mat3_translation(axes, eye);
            // A gap is black, and an overlap is 225.
            assert_eq!(capture(&list).iter().find(|pixel| pixel[0] != 188), None, "turn {turn}");
        }
    });
}

#[test]
fn each_pixel_shows_the_nearest_triangle_that_its_ray_hits() {
    let mut next = numbers(2);
    let mut point = || DVec3::new(next(), next(), next());
    // Large ones cross each other and the near plane, and every other one is a sliver.
    let corners: Vec<_> = (0..60)
        .map(|index| {
            let (start, size) = (point() * 3.0 - DVec3::Z * 4.0, if index < 6 { 5.0 } else { 1.5 });
            let (end, thin) = (start + point() * size, if index % 2 == 0 { 1.0 } else { 0.01 });
            [start, end, start.lerp(end, 0.3) + point() * size * thin]
                .map(|p| p.as_vec3().as_dvec3())
        })
        .collect();
    let red = |index: usize| (index + 1) as f32 / 64.0;
    let instances = corners.iter().enumerate().map(|(index, &triangle)| {
        let material = Material { sides: Sides::Both, ..unlit([red(index), 0.0, 0.0, 1.0]) };
        instance(triangles([triangle]), material)
    });
    let list = frame(240, 180, instances.collect());
    with_renderer(Precision::Full, |capture| {
        let (mut seen, mut unsure) = (std::collections::BTreeSet::new(), 0);
        for (ray, pixel) in rays(&list).zip(capture(&list)) {
            let nearest = |ray: DVec3| {
                let hits = corners.iter().enumerate().filter_map(|(index, &[a, b, c])| {
                    let [u, v, distance] =
                        (DMat3::from_cols(b - a, c - a, -ray).inverse() * -a).into();
                    (u >= 0.0 && v >= 0.0 && u + v <= 1.0 && distance >= 0.1)
                        .then_some((distance, index))
                });
                hits.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, index)| index)
            };
            let found = nearest(ray);
            let nudges = [DVec3::X, DVec3::Y, DVec3::NEG_X, DVec3::NEG_Y];
            if nudges.iter().any(|nudge| nearest(ray + nudge * 2e-5) != found) {
                unsure += 1;
                continue;
            }
            seen.insert(found);
            let colour = DVec3::X * found.map_or(0.0, |index| f64::from(red(index)));
            crate::mesh_frames::assert_colour(pixel, colour, ray);
        }
        assert!(seen.len() > 20 && unsure < 50, "{} and {unsure}", seen.len());
    });
}

#[test]
fn a_back_is_drawn_only_if_it_is_two_sided_and_a_mirror_keeps_the_outside() {
    with_renderer(Precision::Full, |capture| {
        let shows = |scale: DVec3, sides: Sides| {
            let mut wall = wall(0.0, 1.0, Material { sides, ..unlit(WHITE) });
            wall.to_world = DAffine3::from_translation(DVec3::NEG_Z) * DAffine3::from_scale(scale);
            capture(&frame(1, 1, vec![wall]))[0][0] == 255
        };
        let (turned, mirrored) = (DVec3::new(-1.0, 1.0, -1.0), DVec3::new(-1.0, 1.0, 1.0));
        assert!(shows(DVec3::ONE, Sides::Front) && shows(mirrored, Sides::Front));
        assert!(!shows(turned, Sides::Front) && shows(turned, Sides::Both));
        assert!(!shows(DVec3::splat(1e30), Sides::Both) && !shows(DVec3::ZERO, Sides::Both));
    });
}

#[test]
fn a_silhouette_shows_only_where_its_mesh_is_hidden() {
    let mut hero = wall(4.0, 0.1, unlit([0.0, 1.0, 0.0, 1.0]));
    hero.silhouette = Some([0.0, 0.0, 1.0, 0.5]);
    let mut screen = wall(2.0, 1.0, unlit([1.0, 0.0, 0.0, 1.0]));
    screen.to_world = DAffine3::from_translation(DVec3::X);
    let mut list = frame(8, 1, vec![screen]);
    list.meshes.instances.push(hero);
    add_batch(&mut list, Stage::Opaque, Geometry::Silhouettes, 1);
    add_batch(&mut list, Stage::Opaque, Geometry::Meshes, 1);
    with_renderer(Precision::Full, |capture| {
        let row = capture(&list);
        let wanted = [[0, 0, 0, 255], [0, 255, 0, 255], [188, 0, 188, 255], [255, 0, 0, 255]];
        assert_eq!([row[0], row[2], row[5], row[7]], wanted);
    });
}

#[test]
fn a_frame_shows_the_instances_that_changed_since_the_last_and_uploads_only_those() {
    let shared = instance(floor(-1.0, 0.5), unlit(WHITE));
    let tile = |index: i32| {
        let place = DVec3::new((index % 40 - 20).into(), 0.0, (-index / 40).into());
        MeshInstance { to_world: DAffine3::from_translation(place), ..shared.clone() }
    };
    let mut list = frame(64, 64, (0..1000).map(tile).collect());
    let mut meter = WorkloadMeter::default();
    assert!(meter.count(&list).bytes_uploaded > 128_000);
    list.to_world.translation.x += 0.25;
    let camera_alone = meter.count(&list).bytes_uploaded;
    assert!(camera_alone < 4000, "{camera_alone}");
    with_renderer(Precision::Full, |capture| {
        let is_red = |pixel: &[u8; 4]| *pixel == [255, 0, 0, 255];
        assert!(!capture(&list).iter().any(is_red));
        list.meshes.instances[220].material.base_colour = [1.0, 0.0, 0.0, 1.0];
        assert!(capture(&list).iter().any(is_red));
        assert_eq!(meter.count(&list).bytes_uploaded, camera_alone + 128);
        list.meshes.instances[220].mesh = Arc::new(floor(-1.0, 0.0));
        assert!(!capture(&list).iter().any(is_red));
    });
}
