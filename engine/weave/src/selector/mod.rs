//! Selectors, and the tree that they are matched against.

mod matching;
mod parse;
mod triggers;

use std::sync::Arc;

pub use matching::Matcher;
pub(crate) use triggers::Triggers;
pub use triggers::{Change, Reach};

/// The elements that a stylesheet styles.
pub trait Tree {
    /// A handle on one element.
    type Element: Copy + Ord;

    /// The element's parent.
    fn parent(&self, element: Self::Element) -> Option<Self::Element>;

    /// Where the element is among its siblings.
    fn siblings(&self, element: Self::Element) -> Siblings<Self::Element>;

    /// Whether it has a component that goes by this name.
    fn has_name(&self, element: Self::Element, name: &str) -> bool;

    /// Whether it has this id.
    fn has_id(&self, element: Self::Element, id: &str) -> bool;

    /// Whether it has this class.
    fn has_class(&self, element: Self::Element, class: &str) -> bool;

    /// Whether it is in this state.
    fn has_state(&self, element: Self::Element, state: State) -> bool;
}

/// Where an element is among its siblings.
#[derive(Clone, Copy, Debug)]
pub struct Siblings<E> {
    /// How many come before it.
    pub before: usize,
    /// How many come after it.
    pub after: usize,
    /// The one just before it.
    pub previous: Option<E>,
}

/// A state that a pseudo-class of the same name asks about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[expect(missing_docs, reason = "each is named after its pseudo-class")]
pub enum State {
    Hover,
    Active,
    Focus,
    Disabled,
    Checked,
    Open,
}

/// A selector such as `.menu > button:hover`.
#[derive(Debug)]
pub struct Selector {
    /// From left to right. It is never empty.
    compounds: Vec<Compound>,
}

/// What one element must be, such as `button.big:hover`.
#[derive(Debug)]
struct Compound {
    /// How this element is related to that of the compound before. The first has none.
    combinator: Option<Combinator>,
    identity: Arc<Identity>,
    pseudo_classes: Vec<PseudoClass>,
}

/// The part of a compound that is not pseudo-classes.
#[derive(Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Identity {
    name: Option<Box<str>>,
    id: Option<Box<str>>,
    classes: Vec<Box<str>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Combinator {
    Descendant,
    Child,
    NextSibling,
    LaterSibling,
}

#[derive(Debug)]
enum PseudoClass {
    State(State),
    Root,
    OnlyChild,
    /// Its position, from 1, is `step × n + first` for some whole n that is not negative.
    Nth {
        step: i64,
        first: i64,
        is_from_end: bool,
    },
    Not(Vec<Selector>),
    Is(Vec<Selector>),
    Where(Vec<Selector>),
}

impl Selector {
    /// How many ids it has, how many classes and pseudo-classes, and how many names.
    pub fn specificity(&self) -> [usize; 3] {
        let mut total = [0; 3];
        let mut add = |more: [usize; 3]| total = [0, 1, 2].map(|at| total[at] + more[at]);
        for Compound { identity, pseudo_classes, .. } in &self.compounds {
            let Identity { name, id, classes } = &**identity;
            add([id.iter().count(), classes.len(), name.iter().count()]);
            for pseudo_class in pseudo_classes {
                add(match pseudo_class {
                    PseudoClass::Where(_) => [0; 3],
                    PseudoClass::Not(list) | PseudoClass::Is(list) => {
                        list.iter().map(Self::specificity).max().unwrap_or_default()
                    }
                    _ => [0, 1, 0],
                });
            }
        }
        total
    }
}

impl Identity {
    fn fits<T: Tree>(&self, tree: &T, element: T::Element) -> bool {
        self.classes.iter().all(|class| tree.has_class(element, class))
            && self.id.as_ref().is_none_or(|id| tree.has_id(element, id))
            && self.name.as_ref().is_none_or(|name| tree.has_name(element, name))
    }
}

impl Combinator {
    fn is_between_siblings(self) -> bool {
        matches!(self, Self::NextSibling | Self::LaterSibling)
    }
}
