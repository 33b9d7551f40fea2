use gullin_frame::Texture;
use gullin_render::Precision;

use crate::{centred, list, with_renderer};

fn coordinates(x: u32, y: u32) -> [u8; 4] {
    [x as u8, y as u8, (x / 256 + y / 256) as u8, 255]
}

#[test]
fn each_pixel_is_where_it_belongs_at_any_size_in_one_process() {
    with_renderer(Precision::Full, |capture| {
        for (width, height) in [(1, 3), (63, 3), (64, 3), (65, 3), (1, 1), (63, 3), (257, 130)] {
            let texture = Texture::from_fn("coordinates", width, height, coordinates);
            let (quad, expected) =
                (centred(&texture, width.into(), height.into()), texture.texels().to_vec());
            assert_eq!(
                capture(&list(width, height, texture, vec![quad])),
                expected,
                "{width}x{height}"
            );
        }
    });
}

#[test]
fn a_frame_too_large_for_one_target_has_no_seam_between_its_sections() {
    with_renderer(Precision::Full, |capture| {
        for (width, height, texel) in [(16_384, 16, 16), (11, 4103, 11), (8195, 10, 5)] {
            let texture =
                Texture::from_fn("coordinates", width / texel, height / texel, coordinates);
            let quad = centred(&texture, width.into(), height.into());
            let pixels = capture(&list(width, height, texture, vec![quad]));
            let wrong = (0..)
                .zip(pixels)
                .find(|&(at, pixel)| pixel != coordinates(at % width / texel, at / width / texel));
            assert_eq!(wrong, None, "{width}x{height}");
        }
    });
}
