//! A field of sprites, each 16 pixels wide in a frame of 1280×720.

use std::sync::Arc;

use glam::Vec3;
use gullin_session::{Session, SessionOptions};
use gullin_sim::Rng;
use gullin_world::{MemorySource, SceneDocument, SourceFile};
use serde_json::json;

pub(crate) const PIXELS_PER_UNIT: f32 = 16.0;
const DRIFT: &str = "script Drift { fn update(dt: number) { this.transform.position.x += sin(Time.elapsed * TAU) * dt * 0.1; } }
    script Sway { fn update(dt: number) { this.transform.position += Vec3(1, 1, 1) * sin(Time.elapsed * TAU) * dt * 0.1; } }
    script Pan { fn update(dt: number) { this.transform.position += Vec3(2, 1, 0) * cos(Time.elapsed * TAU) * dt * TAU; } }";

/// What moves in every frame.
#[derive(Clone, Copy, Default)]
pub(crate) struct Motion {
    /// The camera swings from side to side, so that sprites at the edges go out of view and come back.
    pub(crate) camera: bool,
    /// The sprites have one parent, which changes their depth too, so that they are sorted again.
    pub(crate) together: bool,
    /// One sprite in this many is moved by a script of its own.
    pub(crate) one_in: Option<usize>,
}

/// Positions and layers, all in view and in no order, so that nothing is culled or sorted for free.
pub(crate) fn scattered(count: usize) -> Vec<(Vec3, u32)> {
    let mut rng = Rng::gameplay(1);
    let sprite = |_| {
        let share = Vec3::new(rng.fraction(), rng.fraction(), rng.fraction());
        (share * Vec3::new(78.0, 43.0, 5.0) - Vec3::new(39.0, 21.5, 0.0), rng.below(4))
    };
    (0..count).map(sprite).collect()
}

pub(crate) fn scene(sprites: &[(Vec3, u32)], motion: Motion) -> String {
    let drift = json!({ "source": "drift.decay", "script": "Drift" });
    let mut camera = json!({
        "id": "camera", "transform_3d": { "position": [0, 0, 10] },
        "components": { "sindri.camera": { "projection": "orthographic", "vertical_size": 720.0 / PIXELS_PER_UNIT, "near": 0.1, "far": 100 } },
    });
    if motion.camera {
        camera["components"]["sindri.script"] = json!({ "source": "drift.decay", "script": "Pan" });
    }
    let parent = motion.together.then(
        || json!({ "id": "parent", "transform_3d": {}, "components": { "sindri.script": { "source": "drift.decay", "script": "Sway" } } }),
    );
    let sprite = |(index, (position, layer)): (usize, &(Vec3, u32))| {
        let components =
            json!({ "sindri.sprite": { "texture": "procedural:checkerboard", "layer": layer } });
        let mut entity = json!({ "id": format!("sprite-{index}"), "transform_3d": { "position": position }, "components": components });
        if motion.one_in.is_some_and(|period| index.is_multiple_of(period)) {
            entity["components"]["sindri.script"] = drift.clone();
        }
        if motion.together {
            entity["parent"] = "parent".into();
        }
        entity.to_string()
    };
    let entities: Vec<_> = sprites
        .iter()
        .enumerate()
        .map(sprite)
        .chain([camera].into_iter().chain(parent).map(|entity| entity.to_string()))
        .collect();
    format!(r#"{{ "format_version": 10, "entities": [{}] }}"#, entities.join(","))
}

pub(crate) fn load(scene: &str) -> Session {
    let scene =
        SceneDocument::parse(SourceFile::new("field.scene", scene)).expect("the scene is valid");
    let (assets, mut options) =
        (Arc::new(MemorySource::default().with("drift.decay", DRIFT)), SessionOptions::default());
    options.viewport = "1280x720".parse().expect("that is a size");
    Session::load(&scene, assets, options).expect("the scene opens")
}
