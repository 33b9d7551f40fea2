//! `always`: a condition that is true after every frame from here on.

use gullin_decay::SnippetKind;
use gullin_world::{Place, Problem, Problems};

use super::StepTable;
use crate::KeyContent;
use crate::action::Effect;
use crate::descriptor::{Descriptor, Role, keys};
use crate::play::{Observer, Play};
use crate::read::{Code, OneOrMany, Reader};

keys! {
    /// Conditions that hold after every frame from here on.
    always: OneOrMany<String> where !is_empty(),
}

pub(super) const STEPS: &[Descriptor] =
    &[Descriptor::new("always", Role::Setup, read)
        .holding(KeyContent::Code(SnippetKind::Condition))];

#[derive(Debug)]
struct Always(Code);

fn read(reader: &mut Reader<'_>, table: &mut StepTable) {
    reader.each(table.always.always.take(), add_condition);
}

/// The `always` at the top of a scenario is read with this too.
pub(crate) fn add_condition(reader: &mut Reader<'_>, text: String) -> Result<(), Problem> {
    if let Some(condition) = reader.compile(SnippetKind::Condition, text) {
        condition.require_fallible_over_time()?;
        reader.add_effect(Always(condition));
    }
    Ok(())
}

impl Effect for Always {
    fn perform<'a>(
        &'a self,
        play: &mut Play<'a>,
        _: &Place,
        _: Observer<'_>,
    ) -> Result<(), Problems> {
        play.add_invariant(&self.0);
        Ok(())
    }

    fn changes_game(&self) -> bool {
        false
    }

    fn tests_game(&self) -> bool {
        true
    }
}
