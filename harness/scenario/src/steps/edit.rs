//! `edit`: authoring commands. With `refused`, it checks that they cannot be made.

use gullin_world::edit::Edit;
use gullin_world::{Place, Problem, Problems};

use super::StepTable;
use crate::action::{Check, Effect, Judging};
use crate::descriptor::{Descriptor, Role, keys};
use crate::judge::Judge;
use crate::play::{Event, Observer, Play};
use crate::read::{OneOrMany, Reader, check_in_frame};

keys! {
    /// Authoring commands, as one transaction.
    edit: OneOrMany<Edit> where !is_empty(),
    /// Part of the message, or the id, with which an `edit` must be refused.
    refused: String,
}

// `refused` is read first, and takes the edits for itself.
pub(super) const STEPS: &[Descriptor] = &[
    Descriptor::new("refused", Role::Check, read_refused).needing(&["edit"]),
    Descriptor::new("edit", Role::Setup, read_edit).with_companions(&["refused"]),
];

#[derive(Debug)]
struct Transaction(Vec<Edit>);

#[derive(Debug)]
struct Refused {
    edits: Vec<Edit>,
    expected: String,
}

fn read_edit(reader: &mut Reader<'_>, table: &mut StepTable) {
    reader.one(table.edit.edit.take(), |reader, edits| {
        reader.add_effect(Transaction(edits.into_vec()));
        Ok(())
    });
}

fn read_refused(reader: &mut Reader<'_>, table: &mut StepTable) {
    let Some(expected) = table.edit.refused.take() else { return };
    reader.one(table.edit.edit.take(), |reader, edits| {
        let expected = expected.into_inner();
        if expected.trim().is_empty() {
            return Err(Problem::invalid("`refused` would match every refusal")
                .help("quote part of the message"));
        }
        reader.add_check(Refused { edits: edits.into_vec(), expected });
        Ok(())
    });
}

impl Effect for Transaction {
    fn perform(
        &self,
        play: &mut Play<'_>,
        place: &Place,
        observer: Observer<'_>,
    ) -> Result<(), Problems> {
        // Pixels are resolved once, here, so that a replay with another camera edits the same blocks.
        let edits = resolve_pixels(play, &self.0)?;
        play.apply(Event::Edit(edits.into()), place, observer)
    }

    fn edits(&self) -> &[Edit] {
        &self.0
    }
}

impl Check for Refused {
    fn judge<'f>(&'f self, judge: &'f mut Judge<'_, '_>) -> Judging<'f> {
        Box::pin(async move {
            let expected = self.expected.as_str();
            let mut session = judge.session().clone();
            let mut history = judge.play.playback.history.clone();
            let edits = resolve_pixels(&judge.play, &self.edits);
            match edits.and_then(|edits| session.edit(&mut history, &edits)) {
                Ok(_) => judge.fail(Problem::invalid("this edit should be refused, and is not")),
                Err(cause)
                    if cause.message().contains(expected) || cause.code() == Some(expected) => {}
                Err(cause) => judge.fail(
                    Problem::invalid(format!("this edit is refused, but not for `{expected}`"))
                        .note(cause.summary()),
                ),
            }
            Ok(())
        })
    }

    fn edits(&self) -> &[Edit] {
        &self.edits
    }
}

/// The edits, with each pixel that they aim at replaced by the block under it.
fn resolve_pixels(play: &Play<'_>, edits: &[Edit]) -> Result<Vec<Edit>, Problem> {
    let block_under = |at @ [x, y]: [u32; 2]| {
        check_in_frame(at, play.session().sim().viewport)?;
        play.pick(at)?
            .ok_or_else(|| Problem::invalid(format!("there is no block under pixel ({x}, {y})")))
    };
    let mut edits = edits.to_vec();
    for edit in &mut edits {
        edit.aim(block_under)?;
    }
    Ok(edits)
}
