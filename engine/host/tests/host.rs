//! A game played through a host, with its files in memory and no window.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use gullin_host::{
    Autoplay, Host, Keeping, Launcher, Notice, Outcome, Shipped, Speaker, start_shipped,
};
use gullin_project::{Bundle, Game};
use gullin_session::{Session, SessionOptions};
use gullin_sim::{AudioIntent, Control, InputEvent, Key, MemorySaves, SaveKeeper};
use gullin_world::{
    AssetId, AssetSource, MemorySource, OpenScene, Problem, Problems, SceneDocument, SourceFile,
};

const WALKER: &str = r#"script Walker { var x = 0; var taps = 0; fn update(dt: number) {
    if Input.is_down("D") { x += 1; }
    if Input.just_pressed("Space") { taps += 1; print("pressed " + taps + " at " + x); Audio.play("tap.wav", 1); }
    if Input.just_released("Space") { print("released"); }
} }"#;

struct MemoryLauncher {
    script: Arc<Mutex<String>>,
    heard: Vec<String>,
}

impl Launcher for MemoryLauncher {
    fn autoplay(&mut self, _: &mut Session) -> Autoplay {
        Autoplay::HandOver
    }

    fn reopen_scene(&mut self) -> Result<OpenScene, Problem> {
        let scene = r#"{ "format_version": 10, "entities": [{ "id": "a", "components": { "sindri.script": { "source": "game.decay", "script": "Walker" } } }] }"#;
        let assets = MemorySource::default()
            .with("tap.wav", gullin_world::sound_file::SILENCE)
            .with("game.decay", self.script.lock().unwrap().clone());
        Ok(OpenScene {
            document: SceneDocument::parse(SourceFile::new("a.scene", scene))?,
            assets: Arc::new(assets),
        })
    }

    fn restart(&mut self) -> Result<Session, Problems> {
        let OpenScene { document, assets } = self.reopen_scene()?;
        Session::load(&document, assets, SessionOptions::default())
    }

    fn notify(&mut self, notice: Notice) {
        self.heard.push(match notice {
            Notice::Printed(line) | Notice::Status(line) | Notice::Report(line) => line,
            Notice::Problem(problem) => format!("! {}", problem.message()),
        });
    }
}

/// It warns about every sound that it is asked to play.
struct BrokenSpeaker;

impl Speaker for BrokenSpeaker {
    fn carry_out(&mut self, intents: &[AudioIntent], _: &Arc<dyn AssetSource>) -> Vec<Problem> {
        let plays = intents.iter().filter(|intent| matches!(intent, AudioIntent::Play { .. }));
        plays.map(|_| Problem::warning("there is no sound")).collect()
    }

    fn set_paused(&mut self, _: bool) {}

    fn reset(&mut self) {}

    fn forget_clips(&mut self) {}
}

/// Returns all that was said. `play` can change the script's text.
fn heard(
    records: bool,
    play: impl FnOnce(&mut Host<'_, MemorySaves>, &dyn Fn(&str, &str)),
) -> (Vec<String>, Outcome) {
    let script = Arc::new(Mutex::new(WALKER.to_owned()));
    let mut launcher = MemoryLauncher { script: script.clone(), heard: Vec::new() };
    let keeping = if records { Keeping::Recording } else { Keeping::RecentPast };
    let mut host =
        Host::new(launcher.restart().unwrap(), &mut launcher, BrokenSpeaker, None, keeping);
    host.step();
    play(&mut host, &|from, to| *script.lock().unwrap() = WALKER.replace(from, to));
    let outcome = host.finish();
    drop(host);
    (launcher.heard, outcome)
}

fn key(host: &mut Host<'_, MemorySaves>, key: Key, is_down: bool) {
    host.input_mut().push(InputEvent::Control(Control::Key(key), is_down));
}

fn hold(host: &mut Host<'_, MemorySaves>, held: Key, steps: u32) {
    key(host, held, true);
    for _ in 0..steps {
        host.step();
    }
    key(host, held, false);
}

#[test]
fn a_tap_shorter_than_a_step_is_exactly_one_press_at_any_frame_rate() {
    for rate in [30, 60, 144] {
        // Each tap lasts 4 ms, and they come at every phase of a frame and of a step.
        let mut events =
            (0..50_u64).flat_map(|tap| [(tap * 101, true), (tap * 101 + 4, false)]).peekable();
        let (lines, _) = heard(false, |host, _| {
            let at = |frame: u32| Duration::from_secs(frame.into()) / rate;
            for frame in 1..6 * rate {
                while let Some((_, is_down)) =
                    events.next_if(|(time, _)| Duration::from_millis(*time) <= at(frame))
                {
                    key(host, Key::Space, is_down);
                }
                host.advance(at(frame) - at(frame - 1));
            }
        });
        let lines: Vec<_> = lines.into_iter().filter(|line| !line.starts_with('!')).collect();
        let expected: Vec<_> = (1..=50)
            .flat_map(|tap| [format!("pressed {tap} at 0"), "released".to_owned()])
            .collect();
        assert_eq!(lines, expected, "{rate} frames a second");
    }
}

#[test]
fn a_warning_from_the_speaker_is_shown_once_and_is_no_error() {
    let (lines, outcome) = heard(false, |host, _| (0..3).for_each(|_| hold(host, Key::Space, 2)));
    let problems: Vec<_> = lines.iter().filter(|line| line.starts_with('!')).collect();
    assert_eq!(problems, ["! there is no sound"]);
    assert!(!outcome.has_errors && lines.contains(&"pressed 3 at 0".to_owned()));
}

#[test]
fn rewinding_gives_the_very_state_that_there_was_and_takes_back_what_was_recorded() {
    let (lines, outcome) = heard(true, |host, _| {
        key(host, Key::D, true);
        let hashes: Vec<_> =
            (0..200).map(|_| (host.step(), host.session().exact_hash()).1).collect();
        host.mark();
        key(host, Key::D, false);
        for (back, frame) in [(1, 199), (60, 139), (79, 60)] {
            host.rewind(back);
            assert_eq!(
                (host.session().frame(), host.session().exact_hash()),
                (frame, hashes[frame as usize - 1])
            );
        }
        assert_eq!(host.advance(Duration::from_secs(1)), 0, "it is paused");
        // D was down then, and is not now.
        hold(host, Key::Space, 5);
    });
    assert!(lines.contains(&"pressed 1 at 60".to_owned()), "{lines:?}");
    let recording = outcome.recording.unwrap();
    assert_eq!(Vec::from_iter(recording.events.iter().map(|(step, _)| *step)), [0, 60, 60]);
    assert_eq!(Vec::from_iter(recording.moments.iter().map(|(step, _)| *step)), [65]);
}

#[test]
fn rewinding_stops_at_half_a_minute() {
    heard(false, |host, _| {
        hold(host, Key::D, 3000);
        host.rewind(u64::MAX);
        assert_eq!(host.session().frame(), 1200);
    });
}

#[test]
fn a_reload_goes_on_from_where_it_was_and_a_recording_is_played_again() {
    for (records, x) in [(false, 10 + 200), (true, 1000 + 200)] {
        let (lines, _) = heard(records, |host, edit| {
            hold(host, Key::D, 10);
            edit("x += 1;", "x += ;");
            host.reload();
            assert!(host.is_reload_refused());
            edit("x += 1;", "x += 100;");
            host.reload();
            host.step();
            hold(host, Key::D, 2);
            hold(host, Key::Space, 1);
        });
        assert!(lines[0].starts_with("! expected"), "{lines:?}");
        assert_eq!(
            lines[1..4],
            [
                "not reloaded: the game goes on as it was",
                "reloaded at frame 10",
                &format!("pressed 1 at {x}")
            ]
        );
    }
}

#[test]
fn a_game_that_quits_closes_after_that_step() {
    heard(false, |host, edit| {
        edit("x += 1;", "Game.quit();");
        host.reload();
        host.advance(Duration::from_millis(50));
        assert!(!host.is_closed());
        key(host, Key::D, true);
        assert_eq!(host.advance(Duration::from_millis(50)), 1);
        assert!(host.is_closed());
    });
}

/// The reports that an exported game saves in so many steps, when it starts from this save.
fn reports(components: &str, save: &str, steps: u32) -> Vec<String> {
    let scene = format!(
        r#"{{ "format_version": 10, "entities": [{{ "id": "a", "components": {{ {components}
            "sindri.script": {{ "source": "a.decay", "script": "A" }} }} }}] }}"#
    );
    let script = r#"script A { fn update(dt: number) {
        if Save.text("mode", "") == "hard" && Save.number("level" + 2, 0) > 0 { Game.save_report(); } } }"#;
    let id = |id| AssetId::new(id).unwrap();
    let files = [(id("a.scene"), scene.into_bytes()), (id("a.decay"), script.into())];
    let bundle = Arc::new(Bundle::of(Game::default(), &id("a.scene"), files.into()));
    let (_, save) = SaveKeeper::open(MemorySaves::holding(save));
    let (session, journal) = start_shipped(&bundle, save, Default::default()).unwrap();
    let mut saved = Vec::new();
    let mut launcher = Shipped(|notice| {
        if let Notice::Report(text) = notice {
            saved.push(text);
        }
    });
    let keeping = Keeping::Journal(journal.into());
    let mut host = Host::<MemorySaves>::new(session, &mut launcher, BrokenSpeaker, None, keeping);
    // The first only hands the game over.
    for _ in 0..=steps {
        host.step();
    }
    drop(host);
    saved
}

const SAVE: &str =
    r#"{ "version": 1, "values": { "mode": "hard", "level2": 5, "name": "Zoe", "Quentin": 9 } }"#;

#[test]
fn a_script_that_asks_in_every_frame_saves_ten_reports_five_seconds_apart() {
    let saved = reports("", SAVE, 3700);
    let frames = saved.iter().map(|text| text.lines().find(|line| line.starts_with("frames")));
    let expected = (0..10).map(|count| format!("frames = {}", 1 + 300 * count));
    assert_eq!(frames.flatten().collect::<Vec<_>>(), expected.collect::<Vec<_>>());
}

#[test]
fn a_report_hides_the_saved_texts_that_could_have_been_typed() {
    let save_line = |components| {
        let report = reports(components, SAVE, 1).remove(0);
        report.lines().find(|line| line.starts_with("save")).unwrap().to_owned()
    };
    assert_eq!(
        save_line(""),
        r#"save = { Quentin = 9.0, level2 = 5.0, mode = "hard", name = "Zoe" }"#
    );
    assert_eq!(
        save_line(r#""sindri.ui.text_input": {},"#),
        r#"save = { level2 = 5.0, mode = "hard", xxxx = "xxx", xxxxxxx = 9.0 }"#
    );
}
