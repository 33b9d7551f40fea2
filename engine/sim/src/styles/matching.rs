//! Working out styles again, for only the entities that a change can have affected.

use std::collections::{BTreeMap, BTreeSet};

use gullin_weave::{Cascade, Change, Reach, State, Style, Stylesheet};
use gullin_world::{EntityId, TreeChange, World};

use super::states::{States, is_passing};
use super::tree::WorldTree;
use super::{SheetResult, Styled};

/// All that has changed since styles were last applied.
pub(super) struct Changes {
    pub(super) is_resized: bool,
    pub(super) tree: Vec<TreeChange>,
    pub(super) states: Vec<(EntityId, State)>,
}

/// What must be done to an entity. Each includes those before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Task {
    #[default]
    Nothing,
    Match,
    SettleIfChanged,
    Settle,
}

/// The entities that have work waiting.
struct Queue<'a> {
    sheet: &'a Stylesheet,
    tree: &'a WorldTree<'a>,
    /// By depth, so that a parent comes before its children. Each has its own task, and the one for
    /// its descendants.
    waiting: BTreeMap<(usize, EntityId), [Task; 2]>,
    /// The parents whose children have changed. `None` is the top level.
    families: BTreeSet<Option<EntityId>>,
}

impl SheetResult {
    /// Updates the styles, and returns the entities to settle, parents first.
    pub(super) fn update(
        &mut self,
        sheet: &Stylesheet,
        world: &World,
        states: &States,
        changes: &Changes,
        screen: [f32; 2],
        now: u64,
    ) -> Vec<(EntityId, Style)> {
        let [still, live] = [false, true].map(|passing| WorldTree::new(world, states, passing));
        let mut queue =
            Queue { sheet, tree: &live, waiting: BTreeMap::new(), families: BTreeSet::new() };
        queue.fill(changes);
        let mut to_settle = Vec::new();
        if queue.waiting.is_empty() {
            return to_settle;
        }
        let [mut settling, mut matching] = [(); 2].map(|()| Cascade::new(sheet, screen));
        while let Some(((depth, entity), [task, below])) = queue.waiting.pop_first() {
            let styled = |entity| self.styled.get(entity).cloned();
            let above = world.parent(entity).and_then(styled).unwrap_or_default();
            let old = styled(entity).unwrap_or_default();
            let current = matching.style(&live, entity, &above.current);
            let mut settled = old.settled.clone();
            if task > Task::Match {
                settled = settling.style(&still, entity, &above.settled);
                if task == Task::Settle || settled != old.settled {
                    to_settle.push((entity, settled.clone()));
                }
            }

            let is_changed = current != old.current;
            let inherited = if is_changed { Task::Match } else { Task::Nothing };
            for &child in world.children(entity) {
                queue.add_at(depth + 1, child, [below.max(inherited), below]);
            }
            if is_changed || settled != current || self.unsettled.contains_key(&entity) {
                let unsettled = self.unsettled.entry(entity).or_default();
                unsettled.depth = depth;
                unsettled.motion.change(&old.current, &current, now);
            }
            if settled.is_empty() && current.is_empty() {
                self.styled.remove(entity);
            } else {
                self.styled.insert(entity, Styled { settled, current });
            }
        }
        to_settle
    }
}

impl Queue<'_> {
    fn fill(&mut self, changes: &Changes) {
        let world = self.tree.world;
        if changes.is_resized {
            return self.add_everything(Task::Settle);
        }
        for &change in &changes.tree {
            match change {
                TreeChange::Edited => self.add_everything(Task::SettleIfChanged),
                TreeChange::Added(entity) => {
                    self.add_with_family(entity, [Task::Settle, Task::Match])
                }
                TreeChange::Altered(entity) => self.add_with_family(entity, [Task::Settle; 2]),
                TreeChange::Moved(entity, old_parent) => {
                    self.families.insert(old_parent);
                    self.add_with_family(entity, [Task::Match; 2]);
                }
            }
        }
        for &(entity, state) in &changes.states {
            if !is_passing(state) {
                self.add(entity, [Task::Settle; 2]);
            }
            if self.add_reached(entity, Change::State(state)) == Some(Reach::Siblings) {
                self.families.insert(world.parent(entity));
            }
        }
        if self.sheet.looks_at_siblings() {
            for parent in std::mem::take(&mut self.families) {
                for child in
                    parent.map_or_else(|| roots(world), |parent| world.children(parent).to_vec())
                {
                    self.add_reached(child, Change::Siblings);
                }
            }
        }
    }

    /// Adds an entity if some selector could notice a change to it, and says how far that reaches.
    fn add_reached(&mut self, entity: EntityId, change: Change) -> Option<Reach> {
        let reach = self.sheet.reach(self.tree, entity, change)?;
        let below = if reach == Reach::Itself { Task::Nothing } else { Task::Match };
        self.add(entity, [Task::Match, below]);
        Some(reach)
    }

    fn add_everything(&mut self, task: Task) {
        for root in roots(self.tree.world) {
            self.add_at(0, root, [task; 2]);
        }
    }

    fn add_with_family(&mut self, entity: EntityId, tasks: [Task; 2]) {
        if self.tree.world.exists(entity) {
            self.families.insert(self.tree.world.parent(entity));
            self.add(entity, tasks);
        }
    }

    fn add(&mut self, entity: EntityId, tasks: [Task; 2]) {
        if self.tree.world.exists(entity) {
            self.add_at(self.tree.world.with_ancestors(entity).count() - 1, entity, tasks);
        }
    }

    fn add_at(&mut self, depth: usize, entity: EntityId, [own, below]: [Task; 2]) {
        if own != Task::Nothing {
            let tasks = self.waiting.entry((depth, entity)).or_default();
            *tasks = [tasks[0].max(own), tasks[1].max(below)];
        }
    }
}

fn roots(world: &World) -> Vec<EntityId> {
    world.entities().filter(|&entity| world.parent(entity).is_none()).collect()
}
