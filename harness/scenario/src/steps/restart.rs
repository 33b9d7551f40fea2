//! `restart`: quitting the game, and opening it again on what it saved.

use gullin_world::{Place, Problem, Problems};

use super::StepTable;
use crate::action::Effect;
use crate::descriptor::{Descriptor, Role, keys};
use crate::play::{Event, Observer, Play};
use crate::read::Reader;

keys! {
    /// Quits the game, and opens it again on what it saved.
    restart: bool,
}

pub(super) const STEPS: &[Descriptor] = &[Descriptor::new("restart", Role::Setup, read)];

#[derive(Debug)]
struct Restart;

fn read(reader: &mut Reader<'_>, table: &mut StepTable) {
    reader.one(table.restart.restart.take(), |reader, restarts| {
        if !restarts {
            return Err(Problem::invalid("`restart = false` does nothing").help("remove this step"));
        }
        reader.add_effect(Restart);
        Ok(())
    });
}

impl Effect for Restart {
    fn perform(
        &self,
        play: &mut Play<'_>,
        place: &Place,
        observer: Observer<'_>,
    ) -> Result<(), Problems> {
        play.apply(Event::Restart, place, observer)
    }
}
