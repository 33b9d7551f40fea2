//! Images, models, sounds and shaders.

use std::sync::{Arc, LazyLock};

use gullin_model::Playhead;
use gullin_world::components::Model;
use gullin_world::{ImageFile, MemorySource, SourceFile, World, check_shader};

use crate::playing::{play, show, with_camera};
use crate::samples::{LAB, lab_files_in};

/// A larger image is allowed, but would take all of the fuzzer's time.
const MOST_PIXELS_DECODED: u32 = 1 << 18;

/// Reads a PNG, a JPEG or a WebP, which must then have as many texels as it said.
pub(crate) fn image(bytes: &[u8]) -> bool {
    decodes("a.png", bytes)
}

/// Reads an Aseprite file, and plays one of its clips.
pub(crate) fn aseprite(bytes: &[u8]) -> bool {
    let sprite = r#", { "id": "a", "components": { "sindri.sprite": { "texture": "a.aseprite", "draw": "sliced" },
        "sindri.animation.sprite": { "playing": "all" } } }"#;
    let assets = Arc::new(MemorySource::default().with("a.aseprite", bytes));
    decodes("a.aseprite", bytes) && play(&with_camera(sprite), assets, LAB.1.clone()).is_some()
}

fn decodes(name: &str, bytes: &[u8]) -> bool {
    let Ok(file) = ImageFile::open(name, bytes).map_err(show) else { return false };
    let [width, height] = file.size();
    if width * height > MOST_PIXELS_DECODED {
        return false;
    }
    let Ok(texels) = file.texels().map_err(show) else { return false };
    assert_eq!(texels.len(), (width * height) as usize);
    true
}

/// Reads a model beside the sample models' buffers and images. Its poses must have finite numbers.
pub(crate) fn model(bytes: &[u8]) -> bool {
    static NEIGHBOURS: LazyLock<MemorySource> = LazyLock::new(|| lab_files_in("models/"));
    let assets = Arc::new(NEIGHBOURS.clone().with("models/a.gltf", bytes));
    let scene = with_camera(
        r#", { "id": "a", "components": { "sindri.model": { "asset": "models/a.gltf" } } }"#,
    );
    let (world, problems) = World::load(&scene, assets).expect("a bad model leaves its scene open");
    problems.iter().take(3).for_each(show);
    let Some(model) = world.all::<Model>().find_map(|(_, model)| model.model()) else {
        assert!(problems.iter().any(|problem| !problem.is_warning()));
        return false;
    };
    let clips = model.clips().iter().enumerate().take(3);
    let poses = clips.map(|(clip, whole)| Some(Playhead { clip, seconds: 0.4 * whole.seconds() }));
    for piece in poses.chain([None]).flat_map(|pose| model.pieces(pose)) {
        assert!(piece.transform.is_finite());
        assert!(piece.mesh.bounds().iter().all(|corner| corner.is_finite()));
    }
    true
}

/// Prepares a sound for a browser, and decodes it.
pub(crate) fn sound(bytes: &[u8]) -> bool {
    _ = gullin_player::clip_for_browsers("a.wav", bytes.to_vec()).map_err(show);
    gullin_player::check_clip("a.wav", bytes.to_vec()).map_err(show).is_ok()
}

/// Compiles a sprite shader, and works out what it costs.
pub(crate) fn shader(bytes: &[u8]) -> bool {
    SourceFile::decode("a.wgsl", bytes).and_then(|file| check_shader(&file)).map_err(show).is_ok()
}
