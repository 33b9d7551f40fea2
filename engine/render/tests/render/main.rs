//! Pixels from hand-made draw lists. Every test needs an adapter, and fails without one.

mod callers_device;
mod colour;
mod coverage;
mod kept;
mod limits;
mod mesh_coverage;
mod mesh_frames;
mod mesh_light;
mod mesh_maps;
mod readback;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use glam::DVec3;
use gullin_frame::{
    Batch, DrawList, Geometry, Lens, Part, Quad, Source, Stage, Texture, TextureId, Viewport,
};
use gullin_render::{Precision, Renderer};

const SOURCE: Source = Source { entity: 1, part: Part::Sprite };

/// Tests take turns, so that the process never has two devices.
fn take_turn() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    TURN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs a test on a device of its own.
fn with_device(precision: Precision, test: impl FnOnce(&Renderer)) {
    let _turn = take_turn();
    let renderer = Renderer::open_at_most(precision).unwrap_or_else(|error| panic!("{error}"));
    test(&renderer);
}

/// The same, for a test that needs only each frame's pixels.
fn with_renderer(precision: Precision, test: impl FnOnce(&dyn Fn(&DrawList) -> Vec<[u8; 4]>)) {
    with_device(precision, |renderer| {
        test(&|list| renderer.capture(list).unwrap().as_chunks().0.to_vec());
    });
}

fn white() -> Texture {
    Texture::from_fn("white", 1, 1, |_, _| [255; 4])
}

/// The whole of a texture, centred in the frame, at one unit to a pixel.
fn centred(texture: &Texture, width: f64, height: f64) -> Quad {
    let sides =
        [DVec3::new(-width / 2.0, height / 2.0, -1.0), DVec3::X * width, DVec3::NEG_Y * height];
    Quad::new(SOURCE, sides, TextureId(0), texture.whole())
}

/// Quads over black, in the order given.
fn list(width: u32, height: u32, texture: Texture, quads: Vec<Quad>) -> DrawList {
    let geometry = if quads.iter().all(Quad::faces_camera) {
        Geometry::FlatQuads
    } else {
        Geometry::TiltedQuads
    };
    DrawList {
        viewport: Viewport::new(width, height).unwrap(),
        lens: Lens { scale: 1.0, perspective: false, near: 0.1, far: 100.0 },
        textures: vec![Arc::new(texture)],
        batches: vec![Batch {
            stage: Stage::Transparent,
            geometry,
            texture: TextureId(0),
            finish: Default::default(),
            items: 0..quads.len(),
        }],
        order: (0..quads.len() as u32).collect(),
        quads,
        ..DrawList::default()
    }
}
