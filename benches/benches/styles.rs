//! What a stylesheet adds to a frame of many widgets. The baseline is the same scene with the same
//! looks written into it, and no sheet.
//!
//! The difference is far smaller than a busy machine's noise. So the two take turns, and the quickest
//! turn of each counts.

use std::hint::black_box;
use std::sync::Arc;
use std::time::{Duration, Instant};

use glam::Vec2;
use gullin_draw::{DrawOptions, Drawer};
use gullin_session::{Session, SessionOptions};
use gullin_sim::InputEvent;
use gullin_world::{MemorySource, SceneDocument, SourceFile};
use serde_json::{Value, json};

const SHEET: &str = "
    :root { --paper: #223; color: #eee; font-size: 4px }
    .list:hover { border-color: white }
    .list > button { background: var(--paper); border-radius: 2px; transition: background 120ms }
    .list > button:nth-child(even) { --paper: #334 }
    .list > button:hover { background: #88f }
    .list > button:hover text { color: white }
    button:focus { border-color: #fc0; border-width: 1px }
    button:disabled text { color: #888 }";

/// The frames in one turn, in which a moving pointer crosses the list twice.
const FRAMES: u32 = 32;

/// Rows of buttons that fill the frame, each with a label.
fn scene(buttons: usize) -> SceneDocument {
    let side = (buttons as f64).sqrt().ceil();
    let list = json!({ "id": "list", "components": { "weave.style": { "classes": ["list"] } } });
    let button = |at: usize| {
        let [x, y] = [at as f64 % side, (at as f64 / side).floor()]
            .map(|cell| (cell + 0.5) / side * 2.0 - 1.0);
        [
            json!({ "id": format!("b{at}"), "parent": "list",
                "transform_3d": { "position": [x, y, 0], "scale": [2.0 / side, 2.0 / side, 1] },
                "components": { "sindri.ui.button": {}, "sindri.ui.shape": { "fill": [0.02, 0.02, 0.03, 1] } } }),
            json!({ "id": format!("t{at}"), "parent": format!("b{at}"),
                "components": { "sindri.ui.text": { "text": "A", "font_size": 0.022 } } }),
        ]
    };
    let entities: Value = [list].into_iter().chain((0..buttons).flat_map(button)).collect();
    let text = json!({ "format_version": 10, "entities": entities }).to_string();
    SceneDocument::parse(SourceFile::new("list.scene", text)).expect("the scene is valid")
}

/// The mean time of a step and a draw list, with the pointer moving so many pixels in each frame.
fn take_turn(game: &mut Session, drawer: &mut Drawer, speed: u64) -> Duration {
    let started = Instant::now();
    for _ in 0..FRAMES {
        // At 23 pixels, the pointer is on a new button in each frame, and leaves the list in one of 16.
        let x = 130.0 + ((100 + game.frame() * speed) % 368) as f32;
        game.feed(&InputEvent::Pointer(Some(Vec2::new(x, 200.0)))).expect("it is no action");
        game.step();
        black_box(drawer.draw(game.world(), game.sim(), DrawOptions::default()).expect("it draws"));
    }
    started.elapsed() / FRAMES
}

fn main() {
    // `cargo test` runs each benchmark only to see that it works.
    let is_timed = std::env::args().any(|argument| argument == "--bench");
    let sizes: &[_] = if is_timed { &[(1000, 100), (10_000, 20)] } else { &[(100, 1)] };
    for &(buttons, turns) in sizes {
        let styled = MemorySource::default().with_stylesheet("list.weave", SHEET);
        let mut games = [styled, MemorySource::default()].map(|assets| {
            let mut game =
                Session::load(&scene(buttons), Arc::new(assets), SessionOptions::default())
                    .expect("it opens");
            assert_eq!(game.take_problems(), []);
            (game, Drawer::default())
        });
        for (motion, speed) in [("nothing changes", 0), ("the hover moves", 23)] {
            let mut quickest = [Duration::MAX; 2];
            for _ in 0..turns {
                for ((game, drawer), time) in games.iter_mut().zip(&mut quickest) {
                    *time = take_turn(game, drawer, speed).min(*time);
                }
            }
            let [styled, plain] = quickest.map(|time| time.as_secs_f64() * 1e3);
            println!(
                "{buttons} widgets, {motion}: {styled:.3} ms, baseline {plain:.3} ms, added {:.3} ms",
                styled - plain
            );
        }
    }
}
