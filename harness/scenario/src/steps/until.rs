//! `until`: playing until a condition is true, perhaps with a bot at the keys.

use std::collections::BTreeSet;

use gullin_decay::SnippetKind;
use gullin_session::Bot;
use gullin_sim::{Control, InputEvent};
use gullin_world::{Place, Problem, Problems};

use super::StepTable;
use crate::KeyContent;
use crate::action::Effect;
use crate::descriptor::{Descriptor, Role, keys};
use crate::play::{Event, Observer, Play, in_time};
use crate::read::{Code, Reader, frame_count};

/// Ten seconds.
const DEFAULT_WITHIN: u32 = 600;

keys! {
    /// Advances while this condition is false.
    until: String,
    /// Fails an `until` after this many frames.
    within: u32,
    /// The file of a bot that plays during an `until`.
    drive: String,
}

pub(super) const STEPS: &[Descriptor] = &[Descriptor::new("until", Role::TimedInput, read)
    .holding(KeyContent::Code(SnippetKind::Condition))
    .with_companions(&["within", "drive", "hold"])
    .with_path_keys(&["drive"])];

#[derive(Debug)]
struct Until {
    condition: Code,
    within: u32,
    bot: Option<Bot>,
}

fn read(reader: &mut Reader<'_>, table: &mut StepTable) {
    let within = reader.one(table.until.within.take(), |_, frames| frame_count(frames));
    let within = within.unwrap_or(DEFAULT_WITHIN);
    let bot = reader.one(table.until.drive.take(), |reader, path| reader.bot(&path)).flatten();
    reader.one(table.until.until.take(), |reader, text| {
        let Some(condition) = reader.compile(SnippetKind::Condition, text) else { return Ok(()) };
        let can_fail = condition.require_fallible_over_time();
        reader.add_effect(Until { condition, within, bot });
        can_fail
    });
}

impl Effect for Until {
    fn perform<'a>(
        &'a self,
        play: &mut Play<'a>,
        place: &Place,
        observer: Observer<'_>,
    ) -> Result<(), Problems> {
        let Self { condition, within, bot } = self;
        let start = play.session().frame_of_run();
        let mut driver = bot.as_ref().map(Bot::driver);
        let mut held = BTreeSet::new();
        while !play.holds(condition)? {
            if play.session().frame_of_run() == start + u64::from(*within) {
                let problem =
                    play.explain(condition, format!("this is still false after {within} frames"));
                return Err(problem.help("if the game only needs longer, raise `within`").into());
            }
            if let Some(driver) = &mut driver {
                let wanted = in_time(play.session_mut(), |session| driver.decide(session))?;
                play.playback.names.note(play.playback.session.take_lookups(), || place.clone());
                let frame = play.session().frame_of_run();
                let wanted = wanted.map_err(|problem| {
                    problem.note(format!("after frame {frame}, in the step at {place}"))
                })?;
                hold_only(play, &mut held, wanted, place, observer)?;
            }
            play.advance_in_step(place, observer)?;
        }
        if play.session().frame_of_run() == start {
            if bot.is_some() || play.has_unplayed_input {
                return Err(Problem::invalid(format!(
                    "this is already true after frame {start}, so the input was never played"
                ))
                .at(condition.place())
                .help("wait for something that the input brings about")
                .into());
            }
            play.needless_waits.push(condition);
        }
        hold_only(play, &mut held, BTreeSet::new(), place, observer)
    }

    fn most_frames(&self) -> u32 {
        self.within
    }

    fn tests_game(&self) -> bool {
        true
    }
}

/// Changes the keys that a bot holds. A key that the scenario itself holds is left alone.
fn hold_only(
    play: &mut Play<'_>,
    held: &mut BTreeSet<Control>,
    mut wanted: BTreeSet<Control>,
    place: &Place,
    observer: Observer<'_>,
) -> Result<(), Problems> {
    wanted.retain(|key| {
        held.contains(key) || play.session().sim().controls_down().all(|down| down != *key)
    });
    for key in held.symmetric_difference(&wanted) {
        let input = InputEvent::Control(key.clone(), wanted.contains(key));
        play.apply(Event::Feed(input), place, observer)?;
    }
    *held = wanted;
    Ok(())
}
