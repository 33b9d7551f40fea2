//! Play, written down and played again.

use std::path::Path;

use glam::Vec2;
use gullin_recording::{Journal, Opening};
use gullin_runner::{Beginning, Control, InputEvent, LoadedScenario, Playtest, Recording};
use gullin_session::{Inbox, RecordedPlay, TrailHash};
use gullin_sim::{PadAxis, Rng, SaveStore, Touch};

use crate::fixture::{Fixture, samples};

crate::tests![
    any_input_at_all_is_written_so_that_a_game_sees_the_same,
    a_recording_names_its_buttons_and_leaves_out_what_made_no_difference,
    a_bug_report_replays_any_input_with_or_without_the_typed_text,
    a_report_of_a_run_that_is_too_long_stays_small_and_replays_its_start
];

/// It folds all that it can read into one number.
const LISTENER: &str = r#"script Walk { var sum = 0;
    fn hear(it: number) { sum = (sum * 31 + round(it * 1000) + 7) % 1000000007; }
    fn note(it: bool) { if it { hear(1); } else { hear(0); } }
    fn update(dt: number) {
        for key in ["A", "D", "Space", "ShiftLeft"] { note(Input.is_down(key)); note(Input.just_pressed(key)); note(Input.just_released(key)); }
        for it in ["Left", "Right"] { note(Pointer.is_down(it)); note(Pointer.just_pressed(it)); note(Pointer.just_released(it)); }
        for it in [Pointer.x, Pointer.y, Pointer.delta.x, Touch.count, Stick.x, Gesture.tap_x, Gesture.drag_y, Gesture.pinch, Viewport.aspect] { hear(it); }
        for slot in 0..3 { note(Gamepad.is_down(slot, "south")); note(Gamepad.is_down(slot, "left_trigger")); hear(Gamepad.axis(slot, "left_x")); }
        hear(Gamepad.joined() + 10 * Gamepad.left());
        note(Pointer.locked); note(Pointer.inside); note(Ui.is_pressed(World.find("b"))); hear(Ui.caret(World.find("f")));
    } }"#;

/// Plays what hardware does in each step, and writes it down.
fn record(
    scene: &Path,
    size: [u32; 2],
    steps: Vec<Vec<InputEvent>>,
    path: &Path,
) -> (String, RecordedPlay) {
    let mut game = Playtest::open_sized(scene, 0, size).unwrap();
    let (session, mut inbox, mut events, count) =
        (game.session(), Inbox::default(), Vec::new(), steps.len() as u64);
    let (start, mut moments) = (session.clone(), Vec::new());
    for (step, happened) in (0..).zip(steps) {
        for event in happened {
            inbox.push(event);
        }
        for event in inbox.take(session) {
            session.feed(&event).unwrap();
            events.push((step, event));
        }
        session.step();
        if step == 77 || step + 1 == count {
            moments.push((step + 1, session.clone()));
        }
    }
    let played = RecordedPlay::new(start, events, moments);
    let text =
        Recording::of(&played).write(Beginning::Scene { path: scene, seed: 0 }, path).unwrap();
    std::fs::write(path, &text).unwrap();
    (text, played)
}

fn control(name: &str, is_down: bool) -> InputEvent {
    InputEvent::Control(Control::from_name(name, Vec::new).unwrap(), is_down)
}

fn random_event(rng: &mut Rng, kinds: u32) -> InputEvent {
    let names = [
        "mouse.Left",
        "mouse.Left",
        "mouse.Right",
        "A",
        "D",
        "Space",
        "ShiftLeft",
        "ControlLeft",
        "V",
        "Backspace",
        "Tab",
        "Escape",
        "gamepad.south",
        "gamepad2.south",
    ];
    let (at, flag, id) = (
        Vec2::from([(); 2].map(|()| rng.below(70) as f32 - 3.0)),
        rng.below(2) == 0,
        1 + rng.below(2),
    );
    match rng.below(kinds) {
        0..=1 => InputEvent::Pointer(Some(at)),
        2..=3 => control("mouse.Left", flag),
        4..=5 => InputEvent::Touch(id, Touch::At(at)),
        6 => InputEvent::Touch(id, if rng.below(4) > 0 { Touch::Lifted } else { Touch::Cancelled }),
        7..=13 => control(names[rng.below(names.len() as u32) as usize], flag),
        14..=15 => InputEvent::Text(["a", "\"'\\", "é "][rng.below(3) as usize].into()),
        16 => InputEvent::Clipboard("one\ntwo".into()),
        17 => InputEvent::PadAxis(
            id as u8,
            if flag { PadAxis::LeftX } else { PadAxis::LeftTrigger },
            rng.below(51) as f32 / 50.0,
        ),
        18 => InputEvent::PadConnected(id as u8, flag),
        19 => InputEvent::Wheel(at),
        20 => InputEvent::PointerMotion(at),
        21 => InputEvent::PointerLocked(rng.below(4) == 0),
        22 => InputEvent::Pointer(None),
        _ => InputEvent::Viewport(gullin_frame::Viewport::new(64, 48 + rng.below(17)).unwrap()),
    }
}

/// A game with a button `b` and a field `f`.
fn with_widgets() -> Fixture {
    let fixture = Fixture::new();
    let widget = |id, x, kind| {
        format!(
            r#"{{ "id": "{id}", "name": "{id}", "transform_3d": {{ "position": [{x}, 0, 0] }}, "components": {{ "sindri.ui.{kind}": {{}} }} }},"#
        )
    };
    fixture.edit_scene(
        "\"entities\": [",
        &format!(
            "\"entities\": [{}{}",
            widget("b", -0.5, "button"),
            widget("f", 0.5, "text_input")
        ),
    );
    fixture
}

/// The bug report of so many steps of random input, which is checked to replay to the state that it names.
fn passing_report(
    fixture: &Fixture,
    seed: u64,
    steps: u32,
    keeps_typed_text: bool,
    room: usize,
) -> String {
    let scene = fixture.root().join("scenarios/game.scene");
    let mut game = Playtest::open_sized(&scene, 0, [64, 64]).unwrap();
    let (session, mut inbox, rng) = (game.session(), Inbox::default(), &mut Rng::gameplay(seed));
    let opening = Opening {
        scene: "game.scene".to_owned(),
        build: String::new(),
        save: SaveStore::default(),
        is_save_masked: false,
        bound_keys: (!keeps_typed_text).then(Default::default),
    };
    let mut journal = Journal::new(opening, session).holding_at_most(room);
    for _ in 0..steps {
        for _ in 0..rng.below(4) {
            inbox.push(match rng.below(30) {
                0 => InputEvent::SafeArea([rng.below(9), 0, 3, rng.below(9)]),
                1 => InputEvent::PixelRatio([1.0, 2.625][rng.below(2) as usize]),
                2..=4 => InputEvent::Text("Qe\u{301}Z".into()),
                5 => control(
                    ["Q", "ShiftRight", "ArrowLeft"][rng.below(3) as usize],
                    rng.below(2) == 0,
                ),
                _ => random_event(rng, 24),
            });
        }
        let input = inbox.take(session);
        journal.note_step(session, &input);
        for event in &input {
            session.feed(event).unwrap();
        }
        session.step();
    }
    let text = journal.report(session);
    let scenario = LoadedScenario::load(&fixture.write("a.scenario.toml", &text), "a").unwrap();
    let again = scenario.play_out().unwrap_or_else(|problem| panic!("seed {seed}: {problem}"));
    let ends_with = |key: &str, hash: TrailHash| text.ends_with(&format!("\n{key} = \"{hash}\"\n"));
    assert!(
        ends_with("state", again.trail_hash())
            || !keeps_typed_text
                && ends_with("state_without_texts", again.trail_hash_without_texts()),
        "seed {seed}\n{text}"
    );
    assert!(again.frame() == u64::from(steps) || text.contains("too long"));
    text
}

fn a_bug_report_replays_any_input_with_or_without_the_typed_text() {
    let fixture = with_widgets();
    fixture.write("walk.decay", LISTENER);
    let (mut with_typing, mut with_unread_key) = (0, 0);
    for seed in 0..60 {
        let [open, private] =
            [true, false].map(|keeps| passing_report(&fixture, seed, 400, keeps, usize::MAX));
        with_typing += usize::from(open.contains("Qe\u{301}Z"));
        assert_eq!(open.contains("Qe\u{301}Z"), private.contains("xx\u{301}x"));
        // The game never asks about Q, so its key is left out too.
        with_unread_key += usize::from(open.contains("\"Q\""));
        assert!(!private.contains(['Q', 'Z', 'é']) && !private.contains("two"), "{private}");
    }
    assert!(with_typing >= 30 && with_unread_key >= 30, "{with_typing} {with_unread_key}");
}

fn a_report_of_a_run_that_is_too_long_stays_small_and_replays_its_start() {
    let fixture = with_widgets();
    fixture.write("walk.decay", LISTENER);
    let [long, longer] = [2000, 6000].map(|steps| passing_report(&fixture, 1, steps, true, 20_000));
    assert!(longer.contains("of its 6000 frames") && longer.len() < 40_000, "{}", longer.len());
    assert_eq!(long.replace("its 2000", "its 6000"), longer);
}

fn any_input_at_all_is_written_so_that_a_game_sees_the_same() {
    let fixture = with_widgets();
    let (scene, path) =
        (fixture.root().join("scenarios/game.scene"), fixture.write("a.scenario.toml", ""));
    for seed in 0..240 {
        // Half of the games hear only their widgets, so that their recordings are simplified.
        let only_widgets = r#"script Walk { var count = 0; fn update(dt: number) { if Ui.is_pressed(World.find("b")) { count += 1; } } }"#;
        fixture.write("walk.decay", if seed % 2 == 0 { LISTENER } else { only_widgets });
        let rng = &mut Rng::gameplay(seed);
        let (kinds, busyness) =
            ([4, 7, 17, 24, 24][rng.below(5) as usize], [2, 3, 6][rng.below(3) as usize]);
        let steps = (0..150)
            .map(|_| {
                (0..rng.below(busyness) * rng.below(2)).map(|_| random_event(rng, kinds)).collect()
            })
            .collect();
        let (text, played) = record(&scene, [64, 64], steps, &path);
        let again = LoadedScenario::load(&path, "a")
            .and_then(|scenario| scenario.play_out())
            .unwrap_or_else(|problem| panic!("seed {seed}: {problem}"));
        assert_eq!(
            (again.frame(), again.observe()),
            (150, played.moments[1].1.observe()),
            "seed {seed}\n{text}"
        );
    }
}

fn a_recording_names_its_buttons_and_leaves_out_what_made_no_difference() {
    let at = |x, y| InputEvent::Pointer(Some(Vec2::new(x, y)));
    let mut steps = vec![Vec::new(); 75];
    for (step, happened) in steps.iter_mut().enumerate().take(30) {
        happened.push(at(10.0 * step as f32, 8.0 * step as f32));
    }
    for (step, event) in [
        (31, control("mouse.Left", true)),
        (33, at(291.0, 233.0)),
        (36, control("mouse.Left", false)),
        (45, at(340.0, 250.0)),
        (46, control("mouse.Left", true)),
        (50, control("mouse.Left", false)),
        (55, InputEvent::Text("I".into())),
        (60, InputEvent::Text("o".into())),
        (65, control("Escape", true)),
        (69, control("Escape", false)),
    ] {
        steps[step].push(event);
    }
    let fixture = Fixture::new();
    let (text, _) =
        record(&samples().join("swarm"), [640, 360], steps, &fixture.write("a.scenario.toml", ""));
    let steps: Vec<_> =
        text.split("[[step]]").skip(1).map(|step| step.trim().replace('\n', ", ")).collect();
    assert_eq!(
        steps,
        [
            "frames = 35",
            "click = \"settings\", frames = 14",
            "click = \"pilot\", frames = 6",
            "type = \"Io\", frames = 10",
            "hold = \"Escape\", frames = 4",
            "frames = 6",
            "golden = \"end\"",
            "snapshot = \"end\"",
        ]
    );
}
