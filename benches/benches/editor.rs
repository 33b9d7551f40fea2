//! What a frame of the editor costs the processor in a large scene, and how many frames an idle one draws.

use std::time::{Duration, Instant};

use egui::{Context, Event, Modifiers, PointerButton, Pos2, RawInput, Rect, ViewportId, vec2};
use egui_kittest::wgpu::{create_render_state, default_wgpu_setup};
use glam::DVec3;
use gullin_editor::Editor;
use serde_json::json;

const FRAME: f64 = 1.0 / 60.0;

/// An editor of 1920×1080 with no window. Its widgets are turned into triangles, which are not drawn.
struct Window {
    context: Context,
    editor: Editor,
    seconds: f64,
    /// How long the editor has said that it can wait for its next frame.
    wait: Duration,
}

fn main() {
    // `cargo test` runs each benchmark once, to see that it works.
    let is_measuring = std::env::args().any(|argument| argument == "--bench");
    let (sizes, frames): (&[_], _) =
        if is_measuring { (&[10_000, 100_000], 120) } else { (&[100], 4) };
    println!("entities  work                       median ms  worst ms");
    for &count in sizes {
        measure(count, frames);
    }
}

fn measure(count: u32, frames: u32) {
    let folder = tempfile::tempdir().expect("there is a folder for temporary files");
    let (scene, side) = (folder.path().join("large.scene"), f64::from(count).sqrt().ceil() as u32);
    std::fs::write(&scene, scene_text(count, side)).expect("the scene is written");
    let context = Context::default();
    let graphics = create_render_state(default_wgpu_setup(), Default::default());
    let state = folder.path().join(".editor");
    let mut editor = Editor::new(&context, graphics, &state).expect("there is an adapter");
    editor.open(&scene);
    let mut window = Window { context, editor, seconds: 0.0, wait: Duration::ZERO };
    window.settle();

    let from = window.editor.scene_point(DVec3::new(-4.0, -4.0, 0.0)).expect("it is in sight");
    let along = |frame: u32| from + vec2(6.0 + frame as f32, 0.0);
    let report = |work: &str, mut times: Vec<Duration>| {
        times.sort();
        let [median, worst] =
            [times.len() / 2, times.len() - 1].map(|at| times[at].as_secs_f64() * 1000.0);
        println!("{count:>8}  {work:<25}  {median:>9.2}  {worst:>8.2}");
    };
    let sweep = |window: &mut Window| {
        (0..frames).map(|frame| window.frame([Event::PointerMoved(along(frame))])).collect()
    };
    report("baseline: only pointing", sweep(&mut window));
    window.frame([Event::PointerMoved(from)]);
    window.frame([button(from, true)]);
    report("dragging one", sweep(&mut window));
    report(
        "dropping it",
        vec![window.frame([button(along(frames - 1), false)]) + window.frame([])],
    );
    let world = window.editor.session().expect("the scene is open").world();
    let dragged = world.by_scene_id("dragged").and_then(|entity| world.world_transform(entity));
    assert!(dragged.is_some_and(|pose| pose.position.x > -4.0), "the drag must move the entity");

    window.settle();
    let mut idle_frames = 0;
    let end = window.seconds + 60.0;
    while window.seconds + window.wait.as_secs_f64() < end {
        window.seconds += window.wait.as_secs_f64();
        window.frame([]);
        idle_frames += 1;
    }
    println!("{count:>8}  frames in an idle minute: {idle_frames}");
}

impl Window {
    /// Shows a frame, and returns the time that it took apart from giving the scene to the GPU.
    fn frame<const N: usize>(&mut self, events: [Event; N]) -> Duration {
        self.seconds += FRAME;
        let input = RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, vec2(1920.0, 1080.0))),
            time: Some(self.seconds),
            events: events.into(),
            ..Default::default()
        };
        let (started, drawing) = (Instant::now(), self.editor.time_spent_rendering());
        let mut output = self.context.run_ui(input, |ui| self.editor.ui(ui));
        std::hint::black_box(self.context.tessellate(std::mem::take(&mut output.shapes), 1.0));
        let time = started.elapsed() - (self.editor.time_spent_rendering() - drawing);
        output.textures_delta.clear();
        self.wait = output.viewport_output[&ViewportId::ROOT].repaint_delay;
        time
    }

    /// Waits for the checks that follow an edit, and for every animation to end.
    fn settle(&mut self) {
        while self.editor.is_busy() {
            std::thread::sleep(Duration::from_secs_f64(FRAME));
            self.frame([]);
        }
        for _ in 0..90 {
            self.frame([]);
        }
    }
}

fn button(pos: Pos2, pressed: bool) -> Event {
    Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    }
}

/// A square of small sprites that is all in sight, and a larger one in front of them to drag.
fn scene_text(count: u32, side: u32) -> String {
    let sprite = |id: String, position: [f64; 3], size: f64| {
        json!({ "id": id, "transform_3d": { "position": position, "scale": [size, size, 1] },
            "components": { "sindri.sprite": { "texture": "procedural:checkerboard" } } })
    };
    let lens =
        json!({ "projection": "orthographic", "vertical_size": 10, "near": 0.1, "far": 100 });
    let camera = json!({ "id": "camera", "transform_3d": { "position": [0, 0, 10] }, "components": { "sindri.camera": lens } });
    let spacing = 10.0 / f64::from(side);
    let small = (1..count).map(|number| {
        let [x, y] = [number % side, number / side].map(|cell| f64::from(cell) * spacing - 5.0);
        sprite(format!("sprite-{number}"), [x, y, 0.0], spacing * 0.8)
    });
    let first = [camera, sprite("dragged".to_owned(), [-4.0, -4.0, 1.0], 1.0)];
    json!({ "format_version": 10, "entities": first.into_iter().chain(small).collect::<Vec<_>>() })
        .to_string()
}
