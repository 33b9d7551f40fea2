//! A world, as selectors see it.

use std::cell::RefCell;

use gullin_weave::{Siblings, State, Tree};
use gullin_world::{EntityId, Store, World};

use super::states::{States, is_passing};

pub(super) struct WorldTree<'a> {
    pub(super) world: &'a World,
    states: &'a States,
    /// Whether the pointer and the focus count.
    has_passing_states: bool,
    /// Filled in for all the children of a parent when one of them is first asked about.
    siblings: RefCell<Store<Siblings<EntityId>>>,
}

impl<'a> WorldTree<'a> {
    pub(super) fn new(world: &'a World, states: &'a States, has_passing_states: bool) -> Self {
        Self { world, states, has_passing_states, siblings: RefCell::default() }
    }
}

impl Tree for WorldTree<'_> {
    type Element = EntityId;

    fn parent(&self, entity: EntityId) -> Option<EntityId> {
        self.world.parent(entity)
    }

    fn siblings(&self, entity: EntityId) -> Siblings<EntityId> {
        let mut known = self.siblings.borrow_mut();
        if known.get(entity).is_none() {
            let mut all = match self.world.parent(entity) {
                Some(parent) => self.world.children(parent).to_vec(),
                None => self.world.roots_beside(entity).collect(),
            };
            all.sort_by_key(|&sibling| self.world.arrival(sibling));
            for (before, &sibling) in all.iter().enumerate() {
                let previous = all[..before].last().copied();
                known.insert(sibling, Siblings { before, after: all.len() - 1 - before, previous });
            }
        }
        known.get(entity).copied().unwrap_or(Siblings { before: 0, after: 0, previous: None })
    }

    fn has_name(&self, entity: EntityId, name: &str) -> bool {
        self.world.has_component_named(entity, name)
    }

    fn has_id(&self, entity: EntityId, id: &str) -> bool {
        self.world.scene_id(entity) == Some(id)
    }

    fn has_class(&self, entity: EntityId, class: &str) -> bool {
        self.world.classes(entity).iter().any(|own| **own == *class)
    }

    fn has_state(&self, entity: EntityId, state: State) -> bool {
        let field = match state {
            _ if is_passing(state) => {
                return self.has_passing_states && self.states.has(entity, state);
            }
            State::Checked => "checked",
            State::Open => "open",
            _ => "disabled",
        };
        self.states.has(entity, state) || self.world.has_own_flag(entity, field)
    }
}
