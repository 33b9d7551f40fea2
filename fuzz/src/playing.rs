//! Putting what has been read to use in a game, and showing what is wrong with it.

use std::fmt::Display;
use std::hint::black_box;
use std::sync::Arc;

use gullin_draw::{DrawOptions, Drawer};
use gullin_session::{Codebase, Session, SessionOptions};
use gullin_world::{AssetSource, Problem, SceneDocument, SourceFile};

const CAMERA: &str = r#"{ "id": "camera", "name": "Hero", "transform_3d": { "position": [0, 0, 5] }, "components": {
    "sindri.camera": { "projection": "orthographic", "vertical_size": 9, "near": 0.1, "far": 100 } } }"#;

/// What came of playing a scene.
pub(crate) struct Played {
    /// Its text, as it would then be saved.
    pub(crate) saved: String,
    /// Whether it had no error.
    pub(crate) is_sound: bool,
}

/// A scene of a camera and more entities, each of which follows a comma.
pub(crate) fn with_camera(more: &str) -> SceneDocument {
    let text = format!(r#"{{ "format_version": 10, "entities": [{CAMERA}{more}] }}"#);
    SceneDocument::parse(SourceFile::new("a.scene", text)).expect("the scene is valid")
}

/// Plays a few steps of a scene and draws it, unless it cannot be loaded.
pub(crate) fn play(
    scene: &SceneDocument,
    assets: Arc<dyn AssetSource>,
    code: Codebase,
) -> Option<Played> {
    let mut options = SessionOptions::default();
    options.code = Some(code);
    let mut session = Session::load(scene, assets, options).map_err(show).ok()?;
    for _ in 0..2 {
        session.step();
    }
    let is_sound = has_no_error(&session.take_problems());
    let mut drawer = Drawer::default();
    _ = drawer
        .draw(session.world(), session.sim(), DrawOptions::default())
        .map_err(|error| show(error.explain(session.world())));
    black_box(session.trail_hash());
    Some(Played { saved: session.world().to_document().to_canonical(), is_sound })
}

/// Shows the first few problems, and says whether all are only warnings.
pub(crate) fn has_no_error(problems: &[Problem]) -> bool {
    problems.iter().take(3).for_each(show);
    problems.iter().all(Problem::is_warning)
}

/// Showing a refusal can panic too.
pub(crate) fn show(refusal: impl Display) {
    black_box(refusal.to_string());
}
