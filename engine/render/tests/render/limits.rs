//! Frames that are heavy, or that pass their memory or their time.

use std::sync::Arc;
use std::time::Duration;

use glam::DVec3;
use gullin_frame::{
    DrawList, Finish, FinishId, Geometry, Quad, Shader, SpriteDetail, Stage, Texture,
};
use gullin_render::{Precision, RenderError, least_frame_bytes};

use crate::mesh_frames::{add_batch, instance, triangles, unlit};
use crate::{centred, list, white, with_device};

/// White quads that each fill a frame of 512 by 512.
fn layers(count: usize) -> DrawList {
    list(512, 512, white(), vec![centred(&white(), 512.0, 512.0); count])
}

/// A clock that loses a second each time that it is read.
fn ticking(mut seconds: u64) -> impl FnMut() -> Duration {
    move || {
        seconds = seconds.saturating_sub(1);
        Duration::from_secs(seconds)
    }
}

#[test]
fn a_frame_that_runs_out_of_time_is_abandoned_and_the_next_is_right() {
    with_device(Precision::Full, |renderer| {
        let endless = layers(100_000);
        let late = renderer.capture_within(&endless, u64::MAX, ticking(3));
        assert!(matches!(late, Err(RenderError::OutOfTime)));
        let hopeless = renderer.capture_within(&endless, u64::MAX, ticking(300));
        assert!(matches!(hopeless, Err(RenderError::Hopeless { .. })));
        let rgba = renderer.capture_within(&layers(1), u64::MAX, ticking(300)).unwrap();
        assert!(rgba.iter().all(|&byte| byte == 255));
    });
}

#[test]
fn a_frame_that_is_submitted_in_parts_has_the_same_pixels_and_keeps_its_depths() {
    let source = "fn sprite_shader(input: SpriteShaderInput) -> vec4<f32> { return vec4<f32>(input.local_uv, 0.0, 0.25); }";
    let corners = [(-20.0, -30.0), (20.0, -30.0), (0.0, 30.0)].map(|(x, y)| DVec3::new(x, y, -0.5));
    let in_front = instance(triangles([corners]), unlit([1.0; 4]));
    // How heavy a shader is said to be decides only how the frame is cut up.
    let frame = |operations: u32| {
        let quad = Quad { finish: FinishId(1), ..centred(&white(), 64.0, 64.0) };
        let mut frame = list(64, 64, white(), vec![quad; 5]);
        frame.shaders = vec![Arc::new(Shader { source: source.to_owned(), operations })];
        frame.finishes = vec![Finish::default(), Finish { shader: Some(0), ..Finish::default() }];
        let part = [0.0, 0.0, 1.0, 1.0];
        frame.sprites = vec![SpriteDetail { params: [0.0; 4], rect: white().whole(), part }];
        frame.batches[0].finish = FinishId(1);
        frame.meshes.instances = vec![in_front.clone()];
        add_batch(&mut frame, Stage::Opaque, Geometry::Meshes, 0);
        frame
    };
    with_device(Precision::Full, |renderer| {
        let render = |operations: u32| {
            let mut waits = 0;
            let clock = || {
                waits += 1;
                Duration::MAX
            };
            (renderer.capture_within(&frame(operations), u64::MAX, clock).unwrap(), waits)
        };
        let (whole, _) = render(1);
        let pixel = |x: usize, y: usize| &whole[(y * 64 + x) * 4..][..4];
        assert!(pixel(32, 32) == [255; 4] && pixel(60, 4)[0] > pixel(4, 4)[0]);
        for (operations, least_waits) in [(100_000, 6), (1_000_000, 40)] {
            let (in_parts, waits) = render(operations);
            assert!(in_parts == whole && waits >= least_waits, "{operations}: {waits}");
        }
    });
}

#[test]
fn bloom_geometry_and_textures_count_toward_the_memory_of_a_frame() {
    with_device(Precision::Full, |renderer| {
        let plain = layers(1);
        let room = least_frame_bytes(plain.viewport) + 100_000;
        let render = |frame: &DrawList| renderer.capture_within(frame, room, || Duration::MAX);
        render(&plain).unwrap();
        let mut glowing = layers(1);
        glowing.bloom.enabled = true;
        let mut textured = layers(1);
        textured.textures = vec![Arc::new(Texture::from_fn("large", 128, 128, |_, _| [255; 4]))];
        for frame in [glowing, textured, layers(1000)] {
            assert!(matches!(render(&frame), Err(RenderError::TooMuchMemory { .. })));
        }
    });
}

#[test]
fn a_texture_that_is_sent_in_bands_arrives_whole() {
    with_device(Precision::Full, |renderer| {
        let stripes = |_, y: u32| [y as u8, (y / 256) as u8, 0, 255];
        let texture = Texture::from_fn("stripes", 2000, 2200, stripes);
        let quad = centred(&texture, 2000.0, 2200.0);
        let rgba = renderer.capture(&list(2, 2200, texture, vec![quad])).unwrap();
        for (y, row) in (0..).zip(rgba.chunks(8)) {
            assert_eq!(row[..4], stripes(0, y));
        }
    });
}
