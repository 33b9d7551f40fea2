//! A step of each sample game in Chromium, beside the same code run natively.
//!
//! It needs Chromium, and `gullin build-player --tests` from the same source.

use std::path::Path;

use gullin_export::BrowserBuild;
use gullin_runner::{Backend, Browser, LoadedScenario};
use gullin_scenario::Scenario;

const SCENARIOS: [&str; 5] =
    ["cavern/play", "dungeon/walk", "island/play", "meadow/harvest", "swarm/play"];

fn main() -> Result<(), gullin_runner::Problems> {
    // `cargo test` runs it without this flag, only to see that it works.
    let is_measuring = std::env::args().any(|argument| argument == "--bench");
    let (rounds, repeats) = if is_measuring { (5, 20) } else { (1, 1) };
    let browser = Browser::start(&BrowserBuild::Tests.find()?, Backend::Webgpu)?;
    println!("| Scenario | A step in the browser | Baseline: natively | Ratio |");
    for name in SCENARIOS {
        let path =
            format!("{}/../scenarios/{name}{}", env!("CARGO_MANIFEST_DIR"), Scenario::SUFFIX);
        let scenario = LoadedScenario::load(Path::new(&path), name)?;
        let (mut there, mut here) = (f64::MAX, f64::MAX);
        // They take turns, so that a busy machine slows both alike.
        for _ in 0..rounds {
            there = there.min(browser.time_steps(&scenario, repeats)?.as_secs_f64() * 1e6);
            here = here.min(gullin_browser::time_steps(&scenario, repeats)?.as_secs_f64() * 1e6);
        }
        println!("| {name} | {there:.1} µs | {here:.1} µs | {:.2} |", there / here);
    }
    Ok(())
}
