//! Which elements must be styled again after a change to one. This is why moving the pointer over a
//! long list costs no more than moving it over a short one.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Combinator, Identity, PseudoClass, Selector, State, Tree};

/// Something about an element that has changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Change {
    /// It has entered or left a state.
    State(State),
    /// A sibling of it has come, gone, moved or changed.
    Siblings,
}

/// The elements that might match other rules after a change to one. Each includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    /// That element.
    Itself,
    /// Its descendants.
    Descendants,
    /// Its siblings, and their descendants.
    Siblings,
}

/// For each kind of change, the elements that some selector would notice it on, and how far that reaches.
#[derive(Debug, Default)]
pub(crate) struct Triggers(BTreeMap<Change, BTreeMap<Arc<Identity>, Reach>>);

impl Triggers {
    pub(crate) fn of<'a>(selectors: impl Iterator<Item = &'a Selector>) -> Self {
        let mut triggers = Self::default();
        for selector in selectors {
            triggers.add(selector, Reach::Itself);
        }
        triggers
    }

    /// Adds a selector. `outer` is how far a change to its last compound's element reaches.
    fn add(&mut self, selector: &Selector, outer: Reach) {
        for (position, compound) in selector.compounds.iter().enumerate() {
            let following = selector.compounds.get(position + 1).and_then(|next| next.combinator);
            let reach = match following {
                None => outer,
                Some(combinator) if combinator.is_between_siblings() => Reach::Siblings,
                Some(_) => Reach::Descendants,
            };
            let mut changes = Vec::new();
            if compound.combinator.is_some_and(Combinator::is_between_siblings) {
                changes.push(Change::Siblings);
            }
            for pseudo_class in &compound.pseudo_classes {
                match pseudo_class {
                    PseudoClass::State(state) => changes.push(Change::State(*state)),
                    PseudoClass::OnlyChild | PseudoClass::Nth { .. } => {
                        changes.push(Change::Siblings)
                    }
                    PseudoClass::Root => {}
                    PseudoClass::Not(list) | PseudoClass::Is(list) | PseudoClass::Where(list) => {
                        for inner in list {
                            self.add(inner, reach);
                        }
                    }
                }
            }
            for change in changes {
                let known = self.0.entry(change).or_default();
                let furthest = known.entry(compound.identity.clone()).or_insert(reach);
                *furthest = reach.max(*furthest);
            }
        }
    }

    pub(crate) fn reach<T: Tree>(
        &self,
        tree: &T,
        element: T::Element,
        change: Change,
    ) -> Option<Reach> {
        let noticing =
            self.0.get(&change)?.iter().filter(|(identity, _)| identity.fits(tree, element));
        noticing.map(|(_, reach)| *reach).max()
    }

    pub(crate) fn looks_at_siblings(&self) -> bool {
        self.0.contains_key(&Change::Siblings)
    }
}
