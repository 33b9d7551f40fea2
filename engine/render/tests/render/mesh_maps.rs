//! The textures and the vertex colours of meshes.

use std::sync::Arc;

use glam::{Affine2, DMat3, DVec3, Vec2, Vec4};
use gullin_frame::{
    AlphaMode, DrawList, Filter, Map, Maps, Material, Mesh, Sampler, Shading, Sun, Texture, Wrap,
};
use gullin_render::Precision;

use crate::mesh_frames::{assert_colour, frame, instance, panel, rays, unlit};
use crate::with_renderer;

fn map(texture: Texture, sampler: Sampler) -> Option<Map> {
    Some(Map { texture: Arc::new(texture), transform: Affine2::IDENTITY, sampler })
}

fn one_texel(texel: [u8; 4]) -> Option<Map> {
    map(Texture::from_fn("texel", 1, 1, |_, _| texel).into_data(), Sampler::default())
}

/// A panel that exactly fills a frame of this width and one row.
fn strip(width: u32, repeats: f32) -> Mesh {
    let half = f64::from(width) / 200.0;
    panel(DVec3::new(-half, half, -1.0), DVec3::X * 2.0 * half, DVec3::NEG_Y * 2.0 * half, repeats)
}

fn with_maps(width: u32, mesh: Mesh, material: Material, maps: Maps) -> DrawList {
    frame(width, 1, vec![instance(mesh, Material { maps: Arc::new(maps), ..material })])
}

/// Four texels across, whose reds are 0, 1/3, 2/3 and 1.
fn ramp() -> Texture {
    Texture::from_fn("ramp", 4, 1, |x, _| [85 * x as u8, 0, 0, 255]).into_data()
}

#[test]
fn a_floor_shows_the_texel_that_a_ray_through_each_pixel_hits() {
    let texture = Texture::from_fn("coordinates", 200, 200, |x, y| [x as u8, y as u8, 255, 255]);
    // It starts behind the camera.
    let (corner, across, down) =
        (DVec3::new(-4.0, -1.0, -9.0), DVec3::new(7.0, 0.25, 0.0), DVec3::new(1.0, 0.0, 12.0));
    let maps = Arc::new(Maps { base_colour: map(texture, Sampler::default()), ..Maps::default() });
    let material = Material { maps, ..unlit([1.0; 4]) };
    let list = frame(160, 120, vec![instance(panel(corner, across, down, 1.0), material)]);
    with_renderer(Precision::Full, |capture| {
        let mut hits = 0;
        for (ray, pixel) in rays(&list).zip(capture(&list)) {
            let solved = DMat3::from_cols(across, down, -ray).inverse() * -corner;
            let texel = solved.truncate() * 200.0;
            if (texel - texel.round()).abs().min_element() > 0.001 {
                let is_hit =
                    solved.z > 0.1 && texel.min_element() > 0.0 && texel.max_element() < 200.0;
                let wanted =
                    if is_hit { [texel.x as u8, texel.y as u8, 255, 255] } else { [0, 0, 0, 255] };
                assert_eq!(pixel, wanted, "{ray}");
                hits += u32::from(is_hit);
            }
        }
        assert!(hits > 5000);
    });
}

#[test]
fn an_image_is_wrapped_transformed_and_filtered_as_its_sampler_says() {
    let linear = Sampler { magnify: Filter::Linear, ..Sampler::default() };
    let wrapping = |wrap, sampler| Sampler { wrap: [wrap; 2], ..sampler };
    let backwards =
        Affine2::from_scale_angle_translation(Vec2::new(-1.0, 1.0), 0.0, Vec2::X * 0.25);
    // Each has eight pixels' reds, in thirds.
    let cases = [
        (Sampler::default(), 2.0, Affine2::IDENTITY, [0.0, 1.0, 2.0, 3.0, 0.0, 1.0, 2.0, 3.0]),
        (Sampler::default(), 2.0, backwards, [0.0, 3.0, 2.0, 1.0, 0.0, 3.0, 2.0, 1.0]),
        (
            wrapping(Wrap::Mirror, Sampler::default()),
            2.0,
            Affine2::IDENTITY,
            [0.0, 1.0, 2.0, 3.0, 3.0, 2.0, 1.0, 0.0],
        ),
        (
            wrapping(Wrap::Clamp, Sampler::default()),
            2.0,
            Affine2::IDENTITY,
            [0.0, 1.0, 2.0, 3.0, 3.0, 3.0, 3.0, 3.0],
        ),
        (linear, 1.0, Affine2::IDENTITY, [0.75, 0.25, 0.75, 1.25, 1.75, 2.25, 2.75, 2.25]),
        (
            wrapping(Wrap::Clamp, linear),
            1.0,
            Affine2::IDENTITY,
            [0.0, 0.25, 0.75, 1.25, 1.75, 2.25, 2.75, 3.0],
        ),
    ];
    with_renderer(Precision::Full, |capture| {
        for (sampler, repeats, transform, reds) in cases {
            let base_colour = map(ramp(), sampler).map(|map| Map { transform, ..map });
            let maps = Maps { base_colour, ..Maps::default() };
            let list = with_maps(8, strip(8, repeats), unlit([1.0; 4]), maps);
            for (pixel, red) in capture(&list).into_iter().zip(reds) {
                assert_colour(pixel, DVec3::X * red / 3.0, (sampler, red));
            }
        }
    });
}

#[test]
fn a_shrunken_image_is_read_from_the_level_that_fits_a_pixel() {
    // Red has stripes one texel wide, green two and blue four, so each level greys one more of them.
    let stripes = |x: u32, _| [x & 1, x >> 1 & 1, x >> 2 & 1, 1].map(|bit| 255 * bit as u8);
    let sampler = Sampler { mipmaps: Some(Filter::Linear), ..Sampler::default() };
    with_renderer(Precision::Full, |capture| {
        let first_pixel = |texels_a_pixel: f32| {
            let base_colour =
                map(Texture::from_fn("stripes", 64, 64, stripes).into_data(), sampler);
            let maps = Maps { base_colour, ..Maps::default() };
            capture(&with_maps(8, strip(8, texels_a_pixel / 8.0), unlit([1.0; 4]), maps))[0]
        };
        assert_colour(first_pixel(0.9), DVec3::ZERO, 0);
        assert_colour(first_pixel(2.0), DVec3::new(0.5, 0.0, 0.0), 1);
        assert_colour(first_pixel(8.0_f32.sqrt()), DVec3::new(0.5, 0.25, 0.0), 1.5);
        assert_colour(first_pixel(4.0), DVec3::new(0.5, 0.5, 0.0), 2);
        assert_colour(first_pixel(5000.0), DVec3::splat(0.5), "the last");
    });
}

#[test]
fn alpha_cuts_or_blends_and_vertex_colours_multiply() {
    let fading = || {
        let colours = [0.0, 0.0, 1.0, 1.0].map(|alpha| Vec4::new(1.0, 0.5, 0.0, alpha));
        strip(4, 1.0).with_colours(colours.into())
    };
    with_renderer(Precision::Full, |capture| {
        for (alpha, shares) in [
            (AlphaMode::Opaque, [1.0; 4]),
            (AlphaMode::Mask(0.6), [0.0, 0.0, 1.0, 1.0]),
            (AlphaMode::Blend, [0.125, 0.375, 0.625, 0.875]),
        ] {
            let material = Material { alpha, ..unlit([0.5, 1.0, 1.0, 1.0]) };
            let list = with_maps(4, fading(), material, Maps::default());
            for (pixel, share) in capture(&list).into_iter().zip(shares) {
                assert_colour(pixel, DVec3::new(0.5, 0.5, 0.0) * share, alpha);
            }
        }
        let maps = Maps { base_colour: one_texel([255; 4]), ..Maps::default() };
        let strictest = Material { alpha: AlphaMode::Mask(1.0), ..unlit([1.0; 4]) };
        assert_eq!(capture(&with_maps(1, strip(1, 1.0), strictest, maps)), [[255; 4]]);
    });
}

#[test]
fn each_data_map_multiplies_its_factor() {
    with_renderer(Precision::Full, |capture| {
        let lit = |mesh: Mesh, material: Material, maps: Maps, towards_sun: DVec3| {
            let mut list = with_maps(1, mesh, material, maps);
            let direction = -towards_sun.normalize();
            list.meshes.lighting.ambient = [0.1; 3];
            list.meshes.lighting.sun =
                Some(Sun { entity: 2, direction, radiance: [0.5; 3], shadows: None });
            capture(&list)[0]
        };
        let plain = Material { shading: Shading::Plain, ..Material::default() };
        // This normal is (0.6, 0.8, 0), to within a byte. +Y is up the image.
        let bent = || Maps { normal: one_texel([204, 230, 128, 255]), ..Maps::default() };
        for (towards_sun, light) in [(DVec3::X, 0.598), (DVec3::Y, 0.801), (DVec3::NEG_Y, 0.0)] {
            let given = strip(1, 1.0).with_tangents(vec![Vec4::new(1.0, 0.0, 0.0, 1.0); 4]);
            for mesh in [strip(1, 1.0), given] {
                let pixel = lit(mesh, plain.clone(), bent(), towards_sun);
                assert_colour(pixel, DVec3::splat(0.1 + 0.5 * light), towards_sun);
            }
        }
        let maps = Maps {
            occlusion: one_texel([51, 0, 0, 255]),
            emissive: one_texel([255, 102, 0, 255]),
            ..Maps::default()
        };
        let glowing = Material { emissive: [0.25; 3], occlusion_strength: 0.5, ..plain };
        assert_colour(
            lit(strip(1, 1.0), glowing, maps, DVec3::Z),
            DVec3::new(0.81, 0.66, 0.56),
            "glow",
        );

        let standard =
            |metallic, roughness| Material { metallic, roughness, ..Material::default() };
        let maps = Maps { metallic_roughness: one_texel([0, 153, 51, 255]), ..Maps::default() };
        let towards_sun = DVec3::new(0.3, 0.0, 1.0);
        let by_factors = lit(strip(1, 1.0), standard(0.2, 0.3), Maps::default(), towards_sun);
        assert_eq!(lit(strip(1, 1.0), standard(1.0, 0.5), maps, towards_sun), by_factors);
        assert_ne!(
            lit(strip(1, 1.0), standard(1.0, 0.5), Maps::default(), towards_sun),
            by_factors
        );
    });
}
