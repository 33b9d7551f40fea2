use gullin_frame::{Quad, Texture};
use gullin_render::Precision;

use crate::{centred, list, white, with_renderer};

#[test]
fn a_256_step_grey_ramp_comes_back_byte_for_byte() {
    for precision in [Precision::Full, Precision::Half] {
        with_renderer(precision, |capture| {
            let ramp = Texture::from_fn("ramp", 256, 1, |x, _| [x as u8, x as u8, x as u8, 255]);
            let (quad, expected) = (centred(&ramp, 256.0, 1.0), ramp.texels().to_vec());
            assert_eq!(capture(&list(256, 1, ramp, vec![quad])), expected, "{precision:?}");
        });
    }
}

#[test]
fn half_transparent_white_over_black_is_188() {
    with_renderer(Precision::Full, |capture| {
        let tinted = Quad { multiply: [1.0, 1.0, 1.0, 0.5], ..centred(&white(), 1.0, 1.0) };
        assert_eq!(capture(&list(1, 1, white(), vec![tinted])), [[188, 188, 188, 255]]);
        let painted = Texture::from_fn("veil", 1, 1, |_, _| [255, 255, 255, 128]);
        assert_eq!(
            capture(&list(1, 1, painted, vec![centred(&white(), 1.0, 1.0)])),
            [[188, 188, 188, 255]]
        );
    });
}

#[test]
fn a_stack_of_200_faint_veils_is_within_one_level_of_the_arithmetic() {
    with_renderer(Precision::Full, |capture| {
        let colour = [1.0, 0.2, 0.02];
        // Veil `n` covers the pixels from `n` on, so pixel `x` is under `x + 1` of them.
        let veil = |n: u32| {
            let whole = centred(&white(), 200.0, 1.0);
            Quad {
                corner: whole.corner + glam::DVec3::X * f64::from(n),
                multiply: [colour[0], colour[1], colour[2], 0.02],
                ..whole
            }
        };
        for (depth, pixel) in
            (1..).zip(capture(&list(200, 1, white(), (0..200).map(veil).collect())))
        {
            for (found, full) in pixel.into_iter().zip(colour) {
                let linear = f64::from(full) * (1.0 - libm::pow(0.98, depth.into()));
                let srgb = if linear <= 0.003_130_8 {
                    linear * 12.92
                } else {
                    1.055 * libm::pow(linear, 1.0 / 2.4) - 0.055
                };
                assert!(
                    found.abs_diff((srgb * 255.0).round() as u8) <= 1,
                    "{depth} deep: {found}, not {}",
                    srgb * 255.0
                );
            }
        }
    });
}
