//! Generated scenarios that pass must fail once the thing that their check reads is broken.
//!
//! Each expected value comes from the description of the game, and not from running it.

use gullin_runner::{Freshness, Gpu, Mode, Runner, Verdict};
use gullin_sim::Rng;
use serde_json::{Value, json};

use crate::fixture::Fixture;

crate::tests![a_generated_scenario_passes_until_what_its_check_reads_is_broken];

const SEEDS: u64 = 25;

/// A hero who walks over a floor while D is held, and who takes a coin on a certain frame.
/// The frame is 16 pixels square, at 4 pixels to a unit.
#[derive(Clone, Debug)]
struct Game {
    /// In pixels from the left edge.
    start: u32,
    /// In pixels a frame.
    speed: u32,
    /// Red, green and blue, as three bits.
    colour: u32,
    alpha: f64,
    /// In front of the floor if it is above 0. A layer puts the hero on top in any case.
    depth: f64,
    coin_frame: u32,
    coin_value: u32,
    turns_of_work: u32,
    extra_sprites: u32,
    /// Statements that the script runs on its first frame.
    faults: &'static str,
}

/// One thing that can go wrong with a game, and its name.
type Breakage = (&'static str, fn(&mut Game));

const STUCK: Breakage = ("the hero does not move", |game| game.speed = 0);
const FASTER: Breakage = ("the hero is faster", |game| game.speed += 4);
const RECOLOURED: Breakage =
    ("the hero has another colour", |game| game.colour = game.colour % 6 + 1);
const INVISIBLE: Breakage = ("the hero is transparent", |game| game.alpha = 0.0);
const NO_COIN: Breakage = ("the coin is never taken", |game| game.coin_frame = 9999);
const REVALUED: Breakage = ("the coin has another value", |game| game.coin_value += 1);
const BUSIER: Breakage = ("the script does more", |game| game.turns_of_work += 5000);
const CROWDED: Breakage = ("there is another sprite", |game| game.extra_sprites += 1);
const FLIPPED: Breakage = ("the hero changes sides with the floor", |game| game.depth *= -1.0);
const MENDED: Breakage = ("the expected error is gone", |game| game.faults = "");
const FAULTIER: Breakage =
    ("there is another error", |game| game.faults = "Random.int(2, 1); }\nfn start() { [1][3];");

/// A scenario that passes on a game, and each breakage that it must notice.
struct Case {
    game: Game,
    text: String,
    breakages: &'static [Breakage],
}

impl Game {
    fn random(rng: &mut Rng) -> Self {
        let mut between = |low: u32, high: u32| low + rng.below(high - low + 1);
        Self {
            start: between(2, 5),
            speed: between(1, 2),
            colour: between(1, 6),
            alpha: 1.0,
            depth: 1.0,
            coin_frame: between(2, 20),
            coin_value: between(1, 99),
            turns_of_work: between(0, 200),
            extra_sprites: between(0, 3),
            faults: "",
        }
    }

    fn write(&self, fixture: &Fixture) {
        let flat = |[red, green, blue]: [f64; 3], alpha: f64, layer: u32| {
            let colour = json!({ "multiply": [0, 0, 0, alpha], "offset": [red, green, blue, 0] });
            json!({ "texture": "procedural:checkerboard", "layer": layer, "color_transform": colour })
        };
        let colour = [4, 2, 1].map(|bit| f64::from(self.colour & bit != 0));
        let camera =
            json!({ "projection": "orthographic", "vertical_size": 4, "near": -9, "far": 9 });
        let mut entities: Vec<Value> = vec![
            json!({ "id": "camera", "components": { "sindri.camera": camera } }),
            json!({ "id": "floor", "transform_3d": { "scale": [4, 2, 1] },
                "components": { "sindri.sprite": flat([0.2; 3], 1.0, 0) } }),
            json!({ "id": "hero", "name": "Hero",
                "transform_3d": { "position": [units(self.start), 0, self.depth] },
                "components": { "sindri.sprite": flat(colour, self.alpha, 1),
                    "sindri.script": { "source": "walk.decay", "script": "Walk" } } }),
            json!({ "id": "coin", "name": "Coin", "components": { "sindri.tags": { "tags": ["coin"] } } }),
        ];
        for number in 0..self.extra_sprites {
            entities.push(json!({ "id": format!("extra-{number}"),
                "transform_3d": { "position": [f64::from(number) - 1.5, 1.5, 0] },
                "components": { "sindri.sprite": flat([1.0; 3], 1.0, 0) } }));
        }
        fixture.write(
            "game.scene",
            &json!({ "format_version": 10, "entities": entities }).to_string(),
        );

        let Self { coin_frame, coin_value, turns_of_work, faults, .. } = self;
        let stride = f64::from(self.speed) / 4.0;
        let script = format!(
            r#"script Walk {{ var frame = 0; var purse = 0;
            fn update(dt: number) {{
                frame += 1;
                if Input.is_down("D") {{ this.transform.position.x += {stride}; }}
                if frame == {coin_frame} {{
                    World.despawn(World.find("Coin"));
                    purse += {coin_value};
                    Game.set("score", purse);
                    print("coin " + purse);
                }}
                for turn in 0..{turns_of_work} {{ }}
                if frame == 1 {{ slip(); }}
            }}
            fn slip() {{ {faults} }} }}"#
        );
        fixture.write("walk.decay", &script);
    }
}

fn units(pixels: u32) -> f64 {
    f64::from(pixels) / 4.0 - 2.0
}

/// One case for each kind of check.
fn cases(rng: &mut Rng) -> Vec<Case> {
    let game = Game::random(rng);
    let (held, waited) = (1 + rng.below(4), game.coin_frame + rng.below(9));
    let walk = format!(" | hold = 'D'\nframes = {held} | frames = {waited} | ");
    let pixel = game.start + held * game.speed;
    let (x, end, value) =
        ("Test.entity(\"hero\").transform.position.x", units(pixel), game.coin_value);
    let colour = [4, 2, 1].map(|bit| if game.colour & bit == 0 { "00" } else { "ff" }).concat();
    let (sprites, operations) = (2 + game.extra_sprites, game.turns_of_work + 20);

    let case = |game: &Game, text: String, breakages| Case { game: game.clone(), text, breakages };
    let after_walk = |check: String, breakages| case(&game, format!("{walk}{check}"), breakages);
    let behind = Game { depth: -1.0, ..game.clone() };
    let faulty = Game { faults: "Random.int(2, 1);", ..game.clone() };
    vec![
        after_walk(format!("expect = '{x} == {end}'"), &[STUCK, FASTER]),
        after_walk("expect = '!Test.exists(\"coin\")'".to_owned(), &[NO_COIN]),
        after_walk("expect = 'World.with_tag(\"coin\").length == 0'".to_owned(), &[NO_COIN]),
        after_walk(format!("expect = 'Game.get(\"score\", 0) == {value}'"), &[NO_COIN, REVALUED]),
        after_walk("expect = 'Test.on_screen(Test.entity(\"hero\"))'".to_owned(), &[INVISIBLE]),
        after_walk(format!("printed = 'coin {value}'"), &[NO_COIN, REVALUED]),
        after_walk(
            format!("pixel = {{ at = [{pixel}, 8], is = '#{colour}' }}"),
            &[FASTER, RECOLOURED, INVISIBLE],
        ),
        after_walk("golden = 'end'".to_owned(), &[STUCK, FASTER, RECOLOURED, INVISIBLE, CROWDED]),
        after_walk("snapshot = 'end'".to_owned(), &[STUCK, NO_COIN, REVALUED, RECOLOURED, CROWDED]),
        after_walk("costs = 'run'".to_owned(), &[BUSIER, CROWDED]),
        after_walk(format!("budget = {{ instances = {sprites} }}"), &[CROWDED]),
        after_walk(format!("budget = {{ script_operations = {operations} }}"), &[BUSIER]),
        after_walk("unchanged = 'delete-layers'".to_owned(), &[FLIPPED]),
        case(&behind, format!("{walk}changed = 'delete-layers'"), &[FLIPPED, INVISIBLE]),
        case(&game, format!(" | hold = 'D'\nuntil = '{x} >= {end}'\nwithin = {held}"), &[STUCK]),
        case(&game, " | until = '!Test.exists(\"coin\")'\nwithin = 30".to_owned(), &[NO_COIN]),
        case(&game, format!("always = '{x} <= {end}'{walk}frames = 1"), &[FASTER]),
        case(
            &game,
            format!(" | let = {{ before = '{x}' }}{walk}expect = '{x} > before'"),
            &[STUCK],
        ),
        case(&faulty, format!("expect_errors = 'must'{walk}frames = 1"), &[MENDED, FAULTIER]),
    ]
}

fn a_generated_scenario_passes_until_what_its_check_reads_is_broken() {
    let fixture = Fixture::new();
    let runner = fixture.runner(Gpu::default(), Mode::Test);
    for seed in 0..SEEDS {
        for Case { game, text, breakages } in cases(&mut Rng::gameplay(seed)) {
            game.write(&fixture);
            accept(&fixture, &runner, &text);
            let sound = fixture.run(&runner, &text);
            assert_eq!(
                sound.verdict(),
                Verdict::Passed,
                "seed {seed}: {text}\n{}",
                sound.details()
            );
            for (name, spoil) in breakages {
                let mut broken = game.clone();
                spoil(&mut broken);
                broken.write(&fixture);
                let outcome = fixture.run(&runner, &text);
                assert_eq!(outcome.verdict(), Verdict::Failed, "seed {seed}, {name}: {text}");
                // A script that no longer compiled would fail every check, and prove nothing of this one.
                assert!(
                    !outcome.details().contains("error[decay"),
                    "{name}: {}",
                    outcome.details()
                );
            }
        }
    }
}

/// Runs a scenario, and accepts whatever goldens it lacks or differs from.
fn accept(fixture: &Fixture, runner: &Runner, text: &str) {
    _ = std::fs::remove_dir_all(fixture.root().join("goldens"));
    let (trial, suite) = (fixture.run(runner, text).trial, runner.suite());
    for proposal in trial.failures.iter().filter_map(|failure| failure.proposal.as_ref()) {
        Freshness::of(suite).accept(suite.store().captures(), &trial, proposal).unwrap();
    }
}
