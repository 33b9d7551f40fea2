//! A second of each sample game, from the middle of one of its scenarios.

mod heap;

use std::hint::black_box;
use std::path::Path;

use criterion::{BatchSize, Criterion};
use gullin_draw::{DrawOptions, Drawer};
use gullin_frame::{DrawList, Quad};
use gullin_runner::{Gpu, LoadedScenario, Mode, Runner, Session, Suite};
use gullin_scenario::Scenario;

const SCENARIOS: [&str; 6] =
    ["cavern/play", "dungeon/walk", "island/play", "meadow/harvest", "swarm/play", "wilds/play"];
const FRAMES: usize = 60;

fn main() {
    let mut criterion = Criterion::default().sample_size(20).configure_from_args();
    let suite = Suite::at(&Path::new(env!("CARGO_MANIFEST_DIR")).join(".."));
    let runner = Runner::new(suite, Gpu::default(), Mode::Test, |_| String::new());
    for name in SCENARIOS {
        game(&mut criterion, name, &halfway(&runner, name));
    }
    criterion.final_summary();
}

fn halfway(runner: &Runner, name: &str) -> Session {
    let path = runner.suite().root().join(format!("scenarios/{name}{}", Scenario::SUFFIX));
    let scenario = LoadedScenario::load(&path, name).expect("the scenario is valid");
    let last = scenario.play_out().expect("it plays").frame();
    let mut viewer = runner.view(std::slice::from_ref(&scenario)).expect("it starts");
    let mut session = viewer.start();
    while session.frame() < last / 2 {
        assert!(viewer.advance(&mut session), "{:?}", viewer.failure());
    }
    session
}

fn game(criterion: &mut Criterion, name: &str, start: &Session) {
    let (mut drawer, mut session) = (Drawer::default(), start.clone());
    let frames: Vec<Vec<Quad>> =
        (0..FRAMES).map(|_| frame(&mut session, &mut drawer).drawn_quads().collect()).collect();
    let mut counts: Vec<_> =
        (0..FRAMES).map(|_| heap::allocations(|| _ = frame(&mut session, &mut drawer))).collect();
    counts.sort_unstable();
    println!(
        "{name}: {} quads; {} allocations in the median frame, and at most {}",
        frames[0].len(),
        counts[FRAMES / 2],
        counts[FRAMES - 1]
    );

    let mut group = criterion.benchmark_group(format!("{FRAMES} frames of {name}"));
    group.bench_function("step and draw list", |bencher| {
        let play = |session: &mut Session| {
            (0..FRAMES).for_each(|_| _ = black_box(frame(session, &mut drawer)))
        };
        bencher.iter_batched_ref(|| start.clone(), play, BatchSize::PerIteration);
    });
    let mut copy = Vec::new();
    group.bench_function("baseline: copy and sort their finished quads", |bencher| {
        bencher.iter(|| {
            for quads in black_box(&frames) {
                copy.clone_from(quads);
                copy.sort_by(|a: &Quad, b| a.corner.z.total_cmp(&b.corner.z));
                black_box(&copy);
            }
        });
    });
}

fn frame<'d>(session: &mut Session, drawer: &'d mut Drawer) -> &'d DrawList {
    session.step();
    let options = DrawOptions::new(session.sim().viewport);
    drawer.draw(session.world(), session.sim(), options).expect("the game draws")
}
