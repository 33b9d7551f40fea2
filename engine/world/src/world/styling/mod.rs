//! What stylesheets have written to a world, and how to take it out again.
//!
//! A styled value is put in its component, so layout, drawing and scripts need to know nothing of
//! styles. The value that it covers is kept here, and that is the one which is saved.

mod elements;
mod setting;

use std::sync::Arc;

use gullin_weave::Declaration;
use serde::{Serialize, Serializer};
pub use setting::{Setting, StyledField};

use super::World;
use crate::{EntityId, Store};

/// Which of the two layers of style a value belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StyleLayer {
    /// Scripts read it, and it stays until something else is written.
    Settled,
    /// It is laid over the settled values for the time being, and is hidden while scripts run.
    Passing,
}

/// One value that a stylesheet has written.
#[derive(Clone, Debug)]
pub struct StyleWrite {
    /// The field, with the value that it was given.
    pub value: Setting,
    /// The same field, with the value that it had.
    pub covered: Setting,
    /// The declaration that gave the value.
    pub declaration: Arc<Declaration>,
}

/// Something that may change which rules match.
#[derive(Clone, Copy, Debug, Serialize)]
pub enum TreeChange {
    /// The entity is new.
    Added(EntityId),
    /// The entity has left this parent, or the top level. It may be gone.
    Moved(EntityId, Option<EntityId>),
    /// The entity's classes, or its own size, are different.
    Altered(EntityId),
    /// Anything may be different.
    Edited,
}

#[derive(Clone, Debug, Default, Serialize)]
pub(super) struct Styling {
    /// The changes since they were last taken. None are kept until that is first done.
    changes: Option<Vec<TreeChange>>,
    /// Each entity's settled values, in the order that they were first written.
    #[serde(skip)]
    settled: Store<Arc<Vec<StyleWrite>>>,
    #[serde(serialize_with = "covered_values")]
    passing: Vec<(EntityId, StyleWrite)>,
    is_passing_hidden: bool,
}

/// The settled values that have been taken out of a world, with each entity's size beneath them.
#[derive(Debug)]
pub struct RemovedStyles(Vec<(EntityId, Option<glam::Vec3>, Vec<StyleWrite>)>);

impl World {
    /// Writes a value for a stylesheet. It does nothing if the entity lacks the component, and
    /// returns false if the component refuses the value.
    pub fn write_style(
        &mut self,
        entity: EntityId,
        layer: StyleLayer,
        value: Setting,
        declaration: &Arc<Declaration>,
    ) -> bool {
        if layer == StyleLayer::Settled && value.is_removal() {
            self.undo_settled_inside(entity, &value);
        }
        let Some(covered) = value.read(self, entity) else { return true };
        if !value.write(self, entity) {
            return false;
        }
        // A field may round what it is given, so the value is read back.
        let value = value.read(self, entity).unwrap_or(value);
        let write = StyleWrite { value, covered, declaration: declaration.clone() };
        if layer == StyleLayer::Passing {
            self.styling.passing.push((entity, write));
            return true;
        }
        let writes = Arc::make_mut(self.styling.settled.get_or_default(entity));
        match writes.iter_mut().find(|earlier| earlier.value.is_same_field(&write.value)) {
            Some(earlier) if earlier.value.is_like(&write.covered) => {
                (earlier.value, earlier.declaration) = (write.value, write.declaration);
            }
            Some(earlier) => *earlier = write,
            None => writes.push(write),
        }
        true
    }

    /// Takes the passing values out of the components, so that the settled ones show. It returns
    /// whether they were showing.
    pub fn hide_passing_styles(&mut self) -> bool {
        let was_showing = !std::mem::replace(&mut self.styling.is_passing_hidden, true);
        if was_showing {
            let passing = std::mem::take(&mut self.styling.passing);
            for (entity, write) in passing.iter().rev() {
                self.undo(*entity, write);
            }
            self.styling.passing = passing;
        }
        was_showing
    }

    /// Puts back the passing values that were hidden. It returns whether they were hidden.
    pub fn show_passing_styles(&mut self) -> bool {
        let was_hidden = std::mem::take(&mut self.styling.is_passing_hidden);
        if was_hidden {
            let mut passing = std::mem::take(&mut self.styling.passing);
            for (entity, write) in &mut passing {
                if let Some(covered) = write.value.read(self, *entity) {
                    write.covered = covered;
                    write.value.write(self, *entity);
                }
            }
            self.styling.passing = passing;
        }
        was_hidden
    }

    /// Takes the passing values out for good.
    pub fn clear_passing_styles(&mut self) {
        self.hide_passing_styles();
        self.styling.passing.clear();
        self.styling.is_passing_hidden = false;
    }

    /// Takes out all that stylesheets have written. Whatever else has been written since stays.
    pub fn remove_styles(&mut self) -> RemovedStyles {
        self.clear_passing_styles();
        let (settled, mut removed) = (std::mem::take(&mut self.styling.settled), Vec::new());
        for entity in settled.owners() {
            let writes = settled.get(entity).into_iter().flat_map(|writes| writes.iter().rev());
            let mut undone: Vec<_> =
                writes.filter(|write| self.undo(entity, write)).cloned().collect();
            undone.reverse();
            removed.push((entity, self.transform(entity).map(|own| own.scale), undone));
        }
        RemovedStyles(removed)
    }

    /// Puts settled values back, over whatever the world has now.
    pub fn restore_styles(&mut self, RemovedStyles(removed): RemovedStyles) {
        self.styling.note(TreeChange::Edited);
        for (entity, scale, writes) in removed {
            if self.transform(entity).map(|own| own.scale) != scale {
                self.styling.note(TreeChange::Altered(entity));
            }
            for StyleWrite { value, declaration, .. } in writes {
                self.write_style(entity, StyleLayer::Settled, value, &declaration);
            }
        }
    }

    /// Each value of a stylesheet that shows now, with its entity.
    pub fn style_writes(&self) -> impl Iterator<Item = (EntityId, &StyleWrite)> {
        let settled = self.in_order(&self.styling.settled);
        let settled =
            settled.flat_map(|(entity, all)| all.iter().map(move |write| (entity, write)));
        let passing = self.styling.passing.iter().map(|(entity, write)| (*entity, write));
        settled.chain(passing).filter(|(entity, write)| self.is_showing(*entity, write))
    }

    /// What has changed since this was last called.
    pub fn take_tree_changes(&mut self) -> Vec<TreeChange> {
        self.styling.changes.replace(Vec::new()).unwrap_or_default()
    }

    /// Whether [`take_tree_changes`](Self::take_tree_changes) would give any.
    pub fn has_tree_changes(&self) -> bool {
        self.styling.changes.as_ref().is_some_and(|changes| !changes.is_empty())
    }

    /// Whether a stylesheet has written anything.
    pub(super) fn is_styled(&self) -> bool {
        self.styling.settled.owners().next().is_some() || !self.styling.passing.is_empty()
    }

    fn is_showing(&self, entity: EntityId, write: &StyleWrite) -> bool {
        write.value.read(self, entity).is_some_and(|now| now.is_like(&write.value))
    }

    /// Puts back the value that a write covered, unless something else has been written since.
    fn undo(&mut self, entity: EntityId, write: &StyleWrite) -> bool {
        self.is_showing(entity, write) && write.covered.write(self, entity)
    }

    /// Undoes and forgets the settled values inside a component that is about to be removed.
    fn undo_settled_inside(&mut self, entity: EntityId, removal: &Setting) {
        let Some(writes) = self.styling.settled.get_mut(entity) else { return };
        let is_inside = |write: &mut StyleWrite| {
            write.value.component() == removal.component() && !write.value.is_same_field(removal)
        };
        let inside: Vec<_> = Arc::make_mut(writes).extract_if(.., is_inside).collect();
        for write in &inside {
            self.undo(entity, write);
        }
    }
}

impl Styling {
    #[inline]
    pub(super) fn note(&mut self, change: TreeChange) {
        if let Some(changes) = &mut self.changes {
            changes.push(change);
        }
    }
}

/// A hash of the world must cover the values that are hidden, since they will come back.
fn covered_values<S: Serializer>(
    passing: &[(EntityId, StyleWrite)],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer
        .collect_seq(passing.iter().map(|(entity, write)| (entity, format!("{:?}", write.covered))))
}
