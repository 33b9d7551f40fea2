use gullin_session::SessionOptions;
use gullin_sim::{Control, InputEvent, Key};
use gullin_world::{MemorySource, OpenScene, SceneDocument, SourceFile};

use super::*;

const WALKER: &str = r#"script Walker { var x = 0; var taps = 0; fn update(dt: number) {
    if Input.is_down("D") { x += 1; }
    if Input.just_pressed("Space") { taps += 1; print("pressed " + taps + " at " + x); Audio.play("game.decay", 1); }
    if Input.just_released("Space") { print("released"); }
} }"#;

struct Desk {
    script: Arc<std::sync::Mutex<String>>,
    heard: Vec<String>,
}

impl Director for Desk {
    fn lead(&mut self, _: &mut Session) -> Lead {
        Lead::HandOver
    }

    fn reopen(&mut self) -> Result<OpenScene, Problem> {
        let scene = r#"{ "format_version": 10, "entities": [{ "id": "a", "components": { "sindri.script": { "source": "game.decay", "script": "Walker" } } }] }"#;
        let assets =
            MemorySource::default().with("game.decay", self.script.lock().unwrap().clone());
        Ok(OpenScene {
            document: SceneDocument::parse(SourceFile::new("a.scene", scene))?,
            assets: Arc::new(assets),
        })
    }

    fn begin_again(&mut self) -> Result<Session, Problems> {
        let OpenScene { document, assets } = self.reopen()?;
        Session::load(&document, assets, SessionOptions::default())
    }

    fn hear(&mut self, notice: Notice) {
        self.heard.push(match notice {
            Notice::Printed(line) | Notice::Status(line) => line,
            Notice::Problem(problem) => format!("! {}", problem.message()),
        });
    }
}

/// Returns all that was said. `play` can change the script's text.
fn heard(
    records: bool,
    play: impl FnOnce(&mut Run<'_>, &dyn Fn(&str, &str)),
) -> (Vec<String>, Ending) {
    let script = Arc::new(std::sync::Mutex::new(WALKER.to_owned()));
    let mut desk = Desk { script: script.clone(), heard: Vec::new() };
    let mut run = Run::new(
        desk.begin_again().unwrap(),
        &mut desk,
        Sound::silent("there is no speaker".to_owned()),
        None,
        records,
    );
    run.step();
    play(&mut run, &|from, to| *script.lock().unwrap() = WALKER.replace(from, to));
    let ending = run.finish();
    (desk.heard, ending)
}

fn key(run: &mut Run<'_>, key: Key, is_down: bool) {
    run.inbox.push(InputEvent::Control(Control::Key(key), is_down));
}

fn hold(run: &mut Run<'_>, held: Key, steps: u32) {
    key(run, held, true);
    (0..steps).for_each(|_| run.step());
    key(run, held, false);
}

#[test]
fn a_tap_shorter_than_a_step_is_exactly_one_press_at_any_frame_rate() {
    for rate in [30, 60, 144] {
        // Each tap lasts 4 ms, and they come at every phase of a frame and of a step.
        let mut events =
            (0..50_u64).flat_map(|tap| [(tap * 101, true), (tap * 101 + 4, false)]).peekable();
        let (lines, _) = heard(false, |run, _| {
            let at = |frame: u32| Duration::from_secs(frame.into()) / rate;
            for frame in 1..6 * rate {
                while let Some((_, is_down)) =
                    events.next_if(|(time, _)| Duration::from_millis(*time) <= at(frame))
                {
                    key(run, Key::Space, is_down);
                }
                run.advance(at(frame) - at(frame - 1));
            }
        });
        let lines: Vec<_> = lines.into_iter().filter(|it| !it.starts_with('!')).collect();
        let expected: Vec<_> = (1..=50)
            .flat_map(|tap| [format!("pressed {tap} at 0"), "released".to_owned()])
            .collect();
        assert_eq!(lines, expected, "{rate} frames a second");
    }
}

#[test]
fn with_no_speaker_it_says_so_once_and_is_no_error() {
    let (lines, ending) = heard(false, |run, _| (0..3).for_each(|_| hold(run, Key::Space, 2)));
    let problems: Vec<_> = lines.iter().filter(|it| it.starts_with('!')).collect();
    assert_eq!(problems, ["! the game runs silent, because there is no speaker"]);
    assert!(ending.is_sound && lines.contains(&"pressed 3 at 0".to_owned()));
}

#[test]
fn rewinding_gives_the_very_state_that_there_was_and_takes_back_what_was_recorded() {
    let (lines, ending) = heard(true, |run, _| {
        key(run, Key::D, true);
        let hashes: Vec<_> = (0..200).map(|_| (run.step(), run.session().exact_hash()).1).collect();
        run.mark();
        key(run, Key::D, false);
        for (back, frame) in [(1, 199), (60, 139), (79, 60)] {
            run.rewind(back);
            assert_eq!(
                (run.session().frame(), run.session().exact_hash()),
                (frame, hashes[frame as usize - 1])
            );
        }
        assert_eq!(run.advance(Duration::from_secs(1)), 0, "it is paused");
        // D was down then, and is not now.
        hold(run, Key::Space, 5);
    });
    assert!(lines.contains(&"pressed 1 at 60".to_owned()), "{lines:?}");
    let take = ending.take.unwrap();
    assert_eq!(Vec::from_iter(take.events.iter().map(|it| it.0)), [0, 60, 60]);
    assert_eq!(Vec::from_iter(take.moments.iter().map(|it| it.0)), [65]);
}

#[test]
fn rewinding_stops_at_half_a_minute() {
    heard(false, |run, _| {
        hold(run, Key::D, 3000);
        run.rewind(u64::MAX);
        assert_eq!(run.session().frame(), 1200);
    });
}

#[test]
fn a_reload_goes_on_from_where_it_was_and_a_recording_is_played_again() {
    for (records, x) in [(false, 10 + 200), (true, 1000 + 200)] {
        let (lines, _) = heard(records, |run, edit| {
            hold(run, Key::D, 10);
            edit("x += 1;", "x += ;");
            run.reload();
            assert!(run.is_stale);
            edit("x += 1;", "x += 100;");
            run.reload();
            run.step();
            hold(run, Key::D, 2);
            hold(run, Key::Space, 1);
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
