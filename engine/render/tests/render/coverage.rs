use glam::{DMat3, DVec2, DVec3};
use gullin_frame::{DrawList, Lens, Quad, Texture};
use gullin_render::Precision;

use crate::{centred, list, white, with_renderer};

const PERSPECTIVE: Lens = Lens { scale: 50.0, perspective: true, near: 0.1, far: 100.0 };

/// Half-transparent tiles that more than fill the frame: a gap is black, and an overlap is 225.
fn paving(turn: DMat3, size: f64, distance: f64) -> Vec<Quad> {
    let (across, down) = (turn.x_axis * size, -turn.y_axis * size);
    let tile = |index: i32| Quad {
        corner: across * f64::from(index % 40 - 20)
            + down * f64::from(index / 40 - 20)
            + DVec3::new(0.5, 0.5, -distance),
        across,
        down,
        multiply: [1.0, 1.0, 1.0, 0.5],
        ..centred(&white(), 1.0, 1.0)
    };
    (0..1600).map(tile).collect()
}

#[test]
fn turned_and_tilted_tiles_cover_every_pixel_exactly_once() {
    with_renderer(Precision::Full, |capture| {
        for step in 0..24 {
            let spin = DMat3::from_rotation_z(f64::from(step) * std::f64::consts::PI / 12.0);
            let flat = list(96, 64, white(), paving(spin, 4.0 + f64::from(step) / 8.0, 1.0));
            let tilted = DrawList {
                lens: PERSPECTIVE,
                ..list(96, 64, white(), paving(DMat3::from_rotation_x(-0.6) * spin, 1.0, 5.0))
            };
            for (name, list) in [("flat", flat), ("tilted", tilted)] {
                assert_eq!(
                    capture(&list).iter().find(|pixel| pixel[0] != 188),
                    None,
                    "{name}, step {step}"
                );
            }
        }
    });
}

#[test]
fn a_tilted_quad_shows_the_texel_that_a_ray_through_each_pixel_hits() {
    with_renderer(Precision::Full, |capture| {
        let texture =
            Texture::from_fn("coordinates", 200, 200, |x, y| [x as u8, y as u8, 255, 255]);
        // It is a floor that starts behind the camera.
        let (corner, across, down) =
            (DVec3::new(-4.0, -1.0, -9.0), DVec3::new(7.0, 0.3, 0.0), DVec3::new(1.0, 0.0, 12.0));
        let quad = Quad { corner, across, down, ..centred(&texture, 1.0, 1.0) };
        let pixels =
            capture(&DrawList { lens: PERSPECTIVE, ..list(160, 120, texture, vec![quad]) });
        let mut hits = 0;
        for (at, pixel) in (0..).zip(pixels) {
            let screen = DVec2::new(
                f64::from(at % 160) + 0.5 + 1.0 / 1024.0,
                f64::from(at / 160) + 0.5 + 0.618 / 1024.0,
            );
            let ray = DVec3::new((screen.x - 80.0) / 50.0, (60.0 - screen.y) / 50.0, -1.0);
            let solved = DMat3::from_cols(across, down, -ray).inverse() * -corner;
            let texel = solved.truncate() * 200.0;
            if (texel - texel.round()).abs().min_element() > 0.001 {
                let is_hit =
                    solved.z > 0.1 && texel.min_element() > 0.0 && texel.max_element() < 200.0;
                assert_eq!(
                    pixel,
                    if is_hit { [texel.x as u8, texel.y as u8, 255, 255] } else { [0, 0, 0, 255] },
                    "{screen}"
                );
                hits += u32::from(is_hit);
            }
        }
        assert!(hits > 5000);
    });
}

#[test]
fn vast_thin_and_empty_quads_cover_only_what_they_should() {
    with_renderer(Precision::Full, |capture| {
        let lit = |quad: Quad| {
            capture(&list(64, 64, white(), vec![quad])).iter().filter(|pixel| pixel[0] > 0).count()
        };
        let vast = centred(&white(), 1e7, 1e7);
        assert_eq!(lit(vast), 64 * 64);
        assert_eq!(lit(Quad { corner: vast.corner.with_x(-2.0), ..vast }), 34 * 64);
        let hair = centred(&white(), 0.002, 64.0);
        assert_eq!(lit(hair), 0);
        assert_eq!(lit(Quad { corner: hair.corner.with_x(0.5), ..hair }), 64);
        assert_eq!(lit(centred(&white(), 0.0, 64.0)), 0);
        assert_eq!(lit(centred(&white(), 1e-30, 1e30)), 0);
    });
}

/// More than one thread sets these up, and more than one pass draws them.
#[test]
fn each_of_very_many_quads_lands_once_and_in_order_among_blank_ones() {
    let texture = white();
    let quad = |at: u32| {
        let (pixel, is_second) = (at % 40_000, at >= 40_000);
        let mut quad = centred(&texture, if is_second && pixel % 7 == 0 { 0.0 } else { 1.0 }, 1.0);
        quad.corner.x = f64::from(pixel % 200) - 100.0;
        quad.corner.y = 100.0 - f64::from(pixel / 200);
        quad.multiply = if is_second { [0.0, 1.0, 0.0, 0.5] } else { [1.0, 0.0, 0.0, 1.0] };
        quad
    };
    let list = list(200, 200, white(), (0..80_000).map(quad).collect());
    with_renderer(Precision::Full, |capture| {
        for (at, pixel) in capture(&list).into_iter().enumerate() {
            let expected: [u8; 4] = if at % 7 == 0 { [255, 0, 0, 255] } else { [188, 188, 0, 255] };
            assert!(
                (0..4).all(|channel| pixel[channel].abs_diff(expected[channel]) <= 1),
                "{at}: {pixel:?}"
            );
        }
    });
}
