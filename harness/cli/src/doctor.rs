//! `gullin doctor`.

use std::sync::Arc;

use gullin_draw::{DrawOptions, Drawer};
use gullin_render::{AdapterInfo, OpenError, Precision, Renderer, adapters};
use gullin_session::{Session, SessionOptions};
use gullin_world::{MemorySource, SceneDocument, SourceFile};

use crate::Status;
use crate::console::{problem, say};

/// White at half opacity, over a background of (0.018, 0.025, 0.045).
const TEST_SCENE: &str = r#"{ "format_version": 10, "entities": [
    { "id": "camera", "components": {
        "sindri.camera": { "projection": "orthographic", "vertical_size": 0.5, "near": -1, "far": 1 } } },
    { "id": "veil", "components": { "sindri.sprite": { "texture": "procedural:checkerboard",
        "color_transform": { "multiply": [0, 0, 0, 0.5], "offset": [1, 1, 1, 0] } } } } ] }"#;
const TEST_COLOUR: [u8; 4] = [189, 190, 191, 255];

pub(crate) fn run() -> Status {
    say(format_args!("gullin {}", env!("CARGO_PKG_VERSION")));
    examine().unwrap_or_else(|error| {
        say(problem(error));
        Status::NoAdapter
    })
}

fn examine() -> Result<Status, OpenError> {
    say("adapters:");
    for adapter in adapters()? {
        let AdapterInfo { driver, software, .. } = &adapter;
        say(format_args!(
            "  {adapter} ({}; {driver})",
            if *software { "software" } else { "hardware" }
        ));
    }
    let renderer = Renderer::open()?;
    say(format_args!("using {}", renderer.adapter()));
    say(match renderer.adapter().precision {
        Precision::Full => "precision: full (blends at 32 bits)",
        Precision::Half => {
            "precision: half (blends at 16 bits): very deep translucent stacks may miss their goldens, and scenarios \
             marked `precision = \"full\"` are skipped"
        }
    });
    let works = draws_test_frame(&renderer) == Some(true);
    say(if works {
        "test frame: right"
    } else {
        "test frame: WRONG; choose another adapter with WGPU_BACKEND or WGPU_ADAPTER_NAME"
    });
    Ok(Status::passing_if(works))
}

fn draws_test_frame(renderer: &Renderer) -> Option<bool> {
    let scene = SceneDocument::parse(SourceFile::new("test frame", TEST_SCENE)).ok()?;
    let session =
        Session::load(&scene, Arc::new(MemorySource::default()), SessionOptions::default()).ok()?;
    let mut drawer = Drawer::default();
    let list = drawer.draw(session.world(), session.sim(), DrawOptions::default()).ok()?;
    let rgba = renderer.capture(list).map_err(|error| say(problem(error))).ok()?;
    Some(
        rgba.iter()
            .zip(TEST_COLOUR.iter().cycle())
            .all(|(found, expected)| found.abs_diff(*expected) <= 1),
    )
}
