//! Values and frames that are too large to take as they come.

use gullin_frame::{DrawList, Viewport};
use gullin_runner::{Gpu, Mode};
use gullin_world::Limits;

use crate::fixture::Fixture;

crate::tests![
    a_snapshot_fails_when_one_of_160_000_numbers_changes,
    a_value_that_doubles_sixty_times_goes_through_every_step_that_walks_one,
    a_viewport_is_refused_by_name_unless_its_limit_is_raised,
    a_frame_that_passes_a_limit_names_the_key_that_raises_it,
];

fn a_snapshot_fails_when_one_of_160_000_numbers_changes() {
    let fixture = Fixture::new();
    let failures = |last: u32, mode: Mode| {
        let script = format!(
            "script Walk {{ var grid: List<List<number>> = []; fn start() {{
                 for y in 0..400 {{ var row = [0]; for x in 1..400 {{ row.push(0); }}
                     if y == 399 {{ row[399] = {last}; }} grid.push(row); }} }} }}"
        );
        fixture.write("walk.decay", &script);
        let runner = fixture.runner(Gpu::default(), mode);
        fixture.run(&runner, " | frames = 1 | snapshot = \"grid\"").failures.len()
    };
    assert_eq!(failures(1, Mode::Accept), 0);
    assert_eq!(failures(1, Mode::Test), 0);
    assert_eq!(failures(2, Mode::Test), 1);
}

fn a_value_that_doubles_sixty_times_goes_through_every_step_that_walks_one() {
    let fixture = Fixture::new();
    let script = "struct Node { parts: List<Node>, owner: Entity }
        script Walk { var nodes: List<Node> = []; fn start() {
            for i in 0..60 { let node = Node(parts: nodes, owner: this.entity); nodes = [node, node]; } } }";
    fixture.write("walk.decay", script);
    let steps = r#" | frames = 2 | unchanged = "restore-checkpoint" | snapshot = "doubled"
 | let = { old = 'Walk.on(Test.entity("red")).nodes' } | frames = 1
 | expect = 'old == Walk.on(Test.entity("red")).nodes'"#;
    let runner = fixture.runner(Gpu::default(), Mode::Accept);
    assert_eq!(fixture.run(&runner, steps).failures.len(), 0);
    let again =
        r#"restart = true | frames = 1 | expect = 'old == Walk.on(Test.entity("red")).nodes'"#;
    let outcome = fixture.run(&runner, &format!("{steps} | {again}"));
    // Only the last step fails, because the remembered entities went with the first game.
    let [failure] = &outcome.failures[..] else { panic!("{:.2000}", outcome.details()) };
    assert_eq!(failure.message(), "this is false after frame 4");
}

fn a_viewport_is_refused_by_name_unless_its_limit_is_raised() {
    let mut limits = Limits::default();
    for [width, height] in [[3840, 2160], [7680, 4320], [16_384, 64]] {
        assert_eq!(Gpu::check_viewport(Viewport::new(width, height).unwrap(), &limits), Ok(()));
    }
    let (gpu, viewport) = (Gpu::default(), Viewport::new(16_384, 16_384).unwrap());
    let problem = gpu.capture(&DrawList { viewport, ..DrawList::default() }).unwrap_err();
    assert_eq!(problem.code(), Some(Limits::EXCEEDED));
    for part in ["16384x16384 needs 4480 MiB", "limit of 1280 MiB", "limits = { frames = 5056 }"] {
        assert!(problem.summary().contains(part), "{problem}");
    }
    assert!(gpu.opened().is_none());
    limits.frames = 5056;
    assert_eq!(Gpu::check_viewport(viewport, &limits), Ok(()));
}

fn a_frame_that_passes_a_limit_names_the_key_that_raises_it() {
    let (gpu, viewport) = (Gpu::default(), Viewport::new(512, 512).unwrap());
    let mut frame = DrawList { viewport, ..DrawList::default() };
    let (mut small, mut hurried) = (Limits::default(), Limits::default());
    (small.frames, hurried.frame_seconds) = (12, 0.0);
    gpu.capture_within(&frame, &small).unwrap();
    frame.bloom.enabled = true;
    for (limits, advice) in [(small, "{ frames = 64 }"), (hurried, "{ frame_seconds = 1 }")] {
        let problem = gpu.capture_within(&frame, &limits).unwrap_err();
        assert_eq!(problem.code(), Some(Limits::EXCEEDED));
        assert!(problem.summary().contains(advice), "{problem}");
        assert_eq!(gpu.capture(&frame).unwrap().dimensions(), (512, 512));
    }
}
