//! Opening any frame of a long scenario in the trace viewer: replaying to it, listing its fields,
//! rendering it and encoding it. Under `cargo test`, the scenario is short.

use std::path::Path;
use std::time::{Duration, Instant};
use std::{env, fs};

use gullin_runner::{Gpu, Inspector, Mode, Projects, Runner, Suite};
use gullin_scenario::trace::Moment;

const FRAMES_OPENED: u64 = 200;

fn main() {
    let frames: u64 = if env::args().any(|argument| argument == "--bench") { 20_000 } else { 200 };
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    let runner =
        Runner::new(Suite::at(folder.path()), Gpu::default(), Mode::Test, |_| String::new());
    for (game, keys) in
        [("cavern", ["run.positive", "run.negative"]), ("island", ["ArrowRight", "ArrowLeft"])]
    {
        let scene = Path::new(env!("CARGO_MANIFEST_DIR")).join("../scenarios").join(game);
        let steps: String = (0..frames / 100)
            .map(|turn| format!("{{ hold = '{}', frames = 100 }}, ", keys[turn as usize % 2]))
            .collect();
        let path = folder.path().join("long.scenario.toml");
        let text = format!(
            "scene = '{}'\nstep = [{steps}{{ expect = 'Test.non_finite() == \"\"' }}]",
            scene.display()
        );
        fs::write(&path, text).expect("the folder is writable");
        let scenario =
            Projects::counting().scenario(&path, "long").expect("it is valid").swap_remove(0);

        let started = Instant::now();
        let mut inspector = Inspector::new(&runner, &scenario).expect("it plays");
        let mut open = |frame| {
            let started = Instant::now();
            assert!(inspector.view(Moment::after(frame), Some("Game"), false).png.is_ok());
            started.elapsed()
        };
        open(0);
        let opening = started.elapsed();
        // A stride that is prime lands at every distance from a checkpoint.
        let mut times: Vec<Duration> =
            (0..FRAMES_OPENED.min(frames / 100)).map(|turn| open(turn * 7919 % frames)).collect();
        times.sort();
        let started = Instant::now();
        scenario.play_out().expect("it plays");
        println!(
            "{game}, {frames} frames: the trace opens in {opening:.2?}; a frame in {:.1?} at the median and {:.1?} at most; baseline, replaying from the start: {:.2?}",
            times[times.len() / 2],
            times[times.len() - 1],
            started.elapsed()
        );
    }
}
