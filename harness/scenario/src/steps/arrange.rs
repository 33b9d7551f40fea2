//! `do`: running Decay statements that arrange the game's state.

use gullin_decay::{Snippet, SnippetKind};
use gullin_world::{Place, Problems};

use super::StepTable;
use crate::KeyContent;
use crate::action::Effect;
use crate::descriptor::{Descriptor, Role, keys};
use crate::play::{Event, Observer, Play};
use crate::read::{Code, Reader};

keys! {
    /// Decay statements that arrange state.
    r#do: String,
}

pub(super) const STEPS: &[Descriptor] =
    &[Descriptor::new("do", Role::Setup, read).holding(KeyContent::Code(SnippetKind::Statements))];

#[derive(Debug)]
struct Do(Code);

fn read(reader: &mut Reader<'_>, table: &mut StepTable) {
    reader.one(table.arrange.r#do.take(), |reader, text| {
        if let Some(statements) = reader.compile(SnippetKind::Statements, text) {
            reader.add_effect(Do(statements));
        }
        Ok(())
    });
}

impl Effect for Do {
    fn perform<'a>(
        &'a self,
        play: &mut Play<'a>,
        place: &Place,
        observer: Observer<'_>,
    ) -> Result<(), Problems> {
        play.apply(Event::Do(&self.0), place, observer)
    }

    fn statements(&self) -> Option<&Snippet> {
        Some(&self.0.snippet)
    }
}
