use std::collections::BTreeSet;

use super::Edit;
use super::change::{Change, Transaction};
use crate::{Problem, World};

/// The transactions that can be undone and redone. It belongs to whoever is editing, not to the world.
#[derive(Clone, Debug, Default)]
pub struct History {
    /// The transactions that can be undone. Each is the list of changes that would take it back.
    done: Vec<Vec<Change>>,
    undone: Vec<Vec<Change>>,
    is_for_editor: bool,
}

/// The result of a transaction.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Applied {
    /// The ids of the entities that it changed.
    pub changed: BTreeSet<String>,
    /// The unsupported features, and the warnings about other files, that it brought in.
    pub notes: Vec<Problem>,
}

impl History {
    /// An empty history for someone who builds a scene one small step at a time. It does not count a
    /// transaction which changes nothing, and does not refuse one for what is only a warning.
    pub fn for_editor() -> Self {
        Self { is_for_editor: true, ..Self::default() }
    }

    /// Makes the last two transactions one, as when they are parts of one drag.
    pub fn join_last_two(&mut self) {
        let [.., earlier, later] = &mut self.done[..] else { return };
        // Taking the earlier one back is enough if it restores every field that the later one set.
        if !later.iter().all(|change| earlier.iter().any(|other| change.is_of_same_field(other))) {
            earlier.splice(..0, later.drain(..));
        }
        self.done.pop();
    }

    /// Applies edits as one transaction: all of them, to be undone together, or none.
    ///
    /// An edit is refused if it brings in a mistake that loading the scene would report.
    pub fn apply(&mut self, world: &mut World, edits: &[Edit]) -> Result<Applied, Problem> {
        self.apply_if(world, edits, |_| Ok(()))
    }

    /// Like [`apply`](Self::apply), but first passes the edited world to `accept`, which may change
    /// it further or refuse it.
    pub fn apply_if(
        &mut self,
        world: &mut World,
        edits: &[Edit],
        accept: impl FnOnce(&mut World) -> Result<(), Problem>,
    ) -> Result<Applied, Problem> {
        let mut transaction = Transaction::new(world.clone());
        transaction.allows_warnings = self.is_for_editor;
        let broken = transaction.world.link();
        let broken: BTreeSet<_> = broken.iter().map(Problem::message).collect();
        let nothing_to = |verb| Problem::invalid(format!("there is nothing to {verb}"));
        match edits {
            [Edit::Undo] => transaction.restore(self.done.last().ok_or(nothing_to("undo"))?)?,
            [Edit::Redo] => transaction.restore(self.undone.last().ok_or(nothing_to("redo"))?)?,
            _ => edits.iter().try_for_each(|edit| transaction.edit(edit))?,
        }
        let Transaction { world: mut edited, mut inverse, notes, .. } = transaction;
        let mut new =
            edited.link().into_iter().filter(|problem| !broken.contains(problem.message()));
        if let Some(refusal) = new.find(|problem| !(self.is_for_editor && problem.is_warning())) {
            return Err(refusal);
        }
        accept(&mut edited)?;
        *world = edited;

        inverse.reverse();
        let applied =
            Applied { changed: inverse.iter().flat_map(Change::entities).collect(), notes };
        if self.is_for_editor && inverse.is_empty() && !matches!(edits, [Edit::Undo | Edit::Redo]) {
            return Ok(applied);
        }
        let (from, to) = match edits {
            [Edit::Undo] => (&mut self.done, &mut self.undone),
            _ => (&mut self.undone, &mut self.done),
        };
        from.truncate(if matches!(edits, [Edit::Undo | Edit::Redo]) { from.len() - 1 } else { 0 });
        to.push(inverse);
        Ok(applied)
    }
}

impl Transaction {
    fn edit(&mut self, edit: &Edit) -> Result<(), Problem> {
        match edit {
            Edit::Create(fields) => self.create(fields.clone().into()),
            Edit::CreateGrid(grid) => self.create_grid(grid),
            Edit::Place(place) => self.place(place),
            Edit::Remove(id) => self.change(&Change::Remove(id.clone())),
            Edit::Rename(rename) => self.rename(rename),
            Edit::Reorder(reorder) => self.reorder(reorder),
            Edit::Set(set) => self.set(&set.entity, &set.field, Some(set.to.clone())),
            Edit::Unset(unset) => self.set(&unset.entity, &unset.field, None),
            Edit::Paint(paint) => self.paint(paint),
            Edit::Raise(lift) => self.lift(lift, 1),
            Edit::Lower(lift) => self.lift(lift, -1),
            Edit::Block(set) => self.set_block(set),
            Edit::Look(pin) => self.pin(pin),
            Edit::Convert(convert) => self.convert(convert),
            Edit::Undo | Edit::Redo => {
                Err(Problem::invalid("`undo` and `redo` cannot be part of a transaction")
                    .help("give each its own"))
            }
        }
    }
}
