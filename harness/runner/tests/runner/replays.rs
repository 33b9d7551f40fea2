//! A run is the same whatever looks at it, whatever ran before it, and whichever process plays it.

use std::path::Path;
use std::process::Command;

use gullin_runner::{Gpu, Key, Mode, Playtest, Runner, Suite, Verdict};

use crate::SECOND_PROCESS_VARIABLE;
use crate::fixture::{Fixture, samples};

crate::tests![
    drawing_every_step_and_never_give_the_same_hashes,
    a_run_is_the_same_after_another_game_in_one_process,
    a_run_is_the_same_in_a_second_process,
    a_second_process_that_differs_is_named_by_frame_entity_and_field,
    a_scenario_is_played_for_each_of_its_seeds_and_viewports,
];

fn hashes(game: &str, mut after_each: impl FnMut(&Playtest)) -> Vec<u128> {
    let mut game =
        Playtest::open(samples().join(format!("{game}/assets/{game}.scene")), 4).unwrap();
    let step = |frame: usize| {
        game.hold(&[[Key::Space, Key::ArrowUp, Key::ArrowRight][frame / 7 % 3]], 1).unwrap();
        after_each(&game);
        game.session().exact_hash()
    };
    let hashes: Vec<_> = (0..90).map(step).collect();
    assert!(hashes.windows(2).all(|pair| pair[0] != pair[1]));
    hashes
}

fn drawing_every_step_and_never_give_the_same_hashes() {
    let gpu = Gpu::default();
    for game in ["island", "swarm"] {
        assert_eq!(
            hashes(game, |playtest| drop(playtest.picture(&gpu).unwrap())),
            hashes(game, |_| {})
        );
    }
}

fn a_run_is_the_same_after_another_game_in_one_process() {
    let [first, other, again] = ["swarm", "island", "swarm"].map(|game| hashes(game, |_| {}));
    assert!(first == again && first != other);
}

fn twice(fixture: &Fixture, second_suite: &Path) -> Runner {
    let suite = second_suite.to_owned();
    fixture.runner(Gpu::default(), Mode::Test).twice(move || {
        let mut command = Command::new(std::env::current_exe().unwrap());
        command.env(SECOND_PROCESS_VARIABLE, &suite);
        command
    })
}

fn a_run_is_the_same_in_a_second_process() {
    let fixture = Fixture::new();
    let play =
        "[[step]]\nhold = ['Space', 'ArrowLeft']\nframes = 300\n[[step]]\nexpect = 'Game.wave > 0'";
    fixture.write(
        "a.scenario.toml",
        &format!(
            "scene = '{}'\nseeds = [1, 2]\n{play}",
            samples().join("swarm/assets/swarm.scene").display()
        ),
    );
    let outcome =
        twice(&fixture, fixture.root()).run(&Suite::at(fixture.root()).scenarios().unwrap()[0]);
    assert_eq!(outcome.verdict(), Verdict::Passed, "{}", outcome.details());
}

/// The engine has no way to differ, so the second process is given another script.
fn a_second_process_that_differs_is_named_by_frame_entity_and_field() {
    let (here, there) = (Fixture::new(), Fixture::new());
    let body = " | frames = 5 | hold = 'D'\nframes = 3 | printed = 'at 0.25'";
    there.scenario("case", body);
    for (from, to, phrase) in [
        (
            "0.25",
            "0.2500001",
            "entity `red`, transform.position: [0.25, 0, 0] here, and [0.2500000",
        ),
        ("+= 0.25;", "+= 0.25; Random.int(1, 9);", "no field differs yet"),
    ] {
        there.edit_script(from, to);
        let details = here.run(&twice(&here, there.root()), body).details();
        assert!(
            details.contains("a second process first differs on frame 6")
                && details.contains(phrase),
            "{details}"
        );
    }
    there.write("case.scenario.toml", "broken");
    assert_eq!(here.run(&twice(&here, there.root()), body).verdict(), Verdict::Failed);
}

fn a_scenario_is_played_for_each_of_its_seeds_and_viewports() {
    let fixture = Fixture::new();
    let runner = fixture.runner(Gpu::default(), Mode::Accept);
    let run = |header: &str, step: &str| {
        fixture.write(
            "case.scenario.toml",
            &format!("scene = 'game.scene'\n{header}\n[[step]]\n{step}"),
        );
        runner.run(&runner.suite().scenarios().unwrap()[0])
    };
    let outcome =
        run("seeds = [1, 2]\nviewports = [[8, 8], [4, 2]]", "golden = 'a'\nallow_blank = true");
    let names: Vec<_> = outcome.accepted.iter().map(|path| path.file_name().unwrap()).collect();
    assert_eq!(
        names,
        ["a.seed-1.8x8.png", "a.seed-1.4x2.png", "a.seed-2.8x8.png", "a.seed-2.4x2.png"]
    );
    assert_eq!(gullin_golden::read_png(&outcome.accepted[3]).unwrap().dimensions(), (4, 2));
    assert_eq!(runner.suite().orphans().unwrap().files, []);

    // Seed 7 draws 0x50a0129b first, which is 8 by the remainder of 15.
    let outcome = run(
        "seeds = [7, 8]",
        "do = 'Game.set(\"roll\", Random.int(0, 14));'\n[[step]]\nexpect = 'Game.get(\"roll\", 0) != 8'",
    );
    assert_eq!(
        outcome.failures.iter().map(|problem| problem.message()).collect::<Vec<_>>(),
        ["seed 7: this is false after frame 0"]
    );
    for (header, phrase) in [
        ("seed = 1\nseeds = [2]", "both `seed` and `seeds`"),
        ("seeds = []", "nothing would run"),
        ("viewports = [[8, 8], [8, 8]]", "listed twice"),
        ("viewports = [[8, 8], [2, 2]]", "outside the 2x2 frame"),
    ] {
        let details = run(header, "pixel = { at = [4, 4], is = '#ff0000' }").details();
        assert!(details.contains(phrase), "{details}");
    }
}
