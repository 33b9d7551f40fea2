//! Playing until something is true, perhaps with a bot at the keys.

use std::collections::BTreeSet;

use gullin_session::Bot;
use gullin_sim::{Control, InputEvent};
use gullin_world::{Place, Problem, Problems};

use super::{Event, Play, Witness};
use crate::deadline::in_time;
use crate::scenario::Code;

impl<'a> Play<'a> {
    pub(super) fn advance_until(
        &mut self,
        condition: &'a Code,
        within: u32,
        bot: Option<&Bot>,
        place: &Place,
        witness: Witness<'_>,
    ) -> Result<(), Problems> {
        let (start, deadline) = (self.frame(), self.frame() + u64::from(within));
        let (mut driver, mut held) = (bot.map(Bot::driver), BTreeSet::new());
        while !self.holds(condition)? {
            if self.frame() == deadline {
                let problem =
                    self.explain(condition, format!("this is still false after {within} frames"));
                return Err(problem.help("if the game only needs longer, raise `within`").into());
            }
            if let Some(driver) = &mut driver {
                let wanted = in_time(&mut self.playback.session, |session| driver.decide(session))?;
                self.playback.names.note(self.playback.session.take_lookups(), || place.clone());
                let wanted = wanted.map_err(|it| {
                    it.note(format!("after frame {}, in the step at {place}", self.frame()))
                })?;
                self.hold_only(&mut held, wanted, place, witness)?;
            }
            self.advance(place, witness)?;
        }
        if self.frame() == start {
            if bot.is_some() || self.has_unplayed_input {
                return Err(Problem::invalid(format!(
                    "this is already true after frame {start}, so the input was never played"
                ))
                .at(condition.place())
                .help("wait for something that the input brings about")
                .into());
            }
            self.idle_waits.push(condition);
        }
        self.hold_only(&mut held, BTreeSet::new(), place, witness)
    }

    /// Changes the keys that a bot holds. One that the scenario itself holds is not the bot's to release.
    fn hold_only(
        &mut self,
        held: &mut BTreeSet<Control>,
        mut wanted: BTreeSet<Control>,
        place: &Place,
        witness: Witness<'_>,
    ) -> Result<(), Problems> {
        wanted.retain(|key| {
            held.contains(key) || self.session().sim().controls_down().all(|it| it != *key)
        });
        for key in held.symmetric_difference(&wanted) {
            self.act(
                Event::Feed(InputEvent::Control(key.clone(), wanted.contains(key))),
                place,
                witness,
            )?;
        }
        *held = wanted;
        Ok(())
    }
}
