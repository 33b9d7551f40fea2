//! A parsed stylesheet.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::block::Block;
use crate::media::Query;
use crate::selector::Triggers;
use crate::variables::names_used;
use crate::{
    Change, Declaration, Location, Property, Reach, Selector, Tree, Value, Warning, WarningKind,
};

/// The rules of one file and of all that it imports.
#[derive(Debug, Default)]
pub struct Stylesheet {
    /// From the weakest to the strongest, once it is finished.
    pub(crate) rules: Vec<Rule>,
    pub(crate) keyframes: Vec<Keyframes>,
    pub(crate) files: BTreeSet<String>,
    pub(crate) warnings: Vec<Warning>,
    /// The variables that its rules define.
    pub(crate) variable_names: BTreeSet<Arc<str>>,
    /// How far it has come towards [`MOST_DECLARATIONS`](crate::MOST_DECLARATIONS).
    pub(crate) declaration_count: usize,
    triggers: Triggers,
}

/// One selector, and what it declares. A list of selectors makes a rule for each.
#[derive(Debug)]
pub struct Rule {
    /// What it applies to.
    pub selector: Selector,
    /// Where that selector is written.
    pub location: Location,
    /// The queries of the `@media` blocks that it is in.
    pub(crate) media: Vec<Arc<Query>>,
    pub(crate) block: Arc<Block>,
}

/// An `@keyframes` block.
#[derive(Debug)]
pub(crate) struct Keyframes {
    pub(crate) name: String,
    pub(crate) media: Vec<Arc<Query>>,
    /// For each property, its values in order of time. A time is from 0 to 1.
    pub(crate) stops: BTreeMap<Property, Vec<(f64, Arc<Declaration>)>>,
}

impl Stylesheet {
    /// Its rules, from the one that loses to every other to the one that beats them all.
    pub fn rules(&self) -> &[Rule] {
        &self.rules
    }

    /// Whether the file with this asset id is part of it.
    pub fn has_file(&self, id: &str) -> bool {
        self.files.contains(id)
    }

    /// What in it does nothing, or will fail if it is used.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// Which elements might match other rules after a change to one, if any might.
    pub fn reach<T: Tree>(&self, tree: &T, element: T::Element, change: Change) -> Option<Reach> {
        self.triggers.reach(tree, element, change)
    }

    /// Whether any rule looks at an element's siblings, or at its position among them.
    pub fn looks_at_siblings(&self) -> bool {
        self.triggers.looks_at_siblings()
    }

    /// Does what needs all of the rules, once the last file has been read.
    pub(crate) fn finish(&mut self) {
        self.warn_of_missing_names();
        self.rules.sort_by_cached_key(|rule| rule.selector.specificity());
        self.triggers = Triggers::of(self.rules.iter().map(|rule| &rule.selector));
    }

    fn warn_of_missing_names(&mut self) {
        let mut blocks: Vec<_> = self.rules.iter().map(|rule| &rule.block).collect();
        blocks.dedup_by(|one, next| Arc::ptr_eq(one, next));
        let animations: BTreeSet<_> = self.keyframes.iter().map(|frames| &frames.name).collect();
        for declaration in blocks.iter().flat_map(|block| &block.declarations) {
            let undefined =
                names_used(&declaration.text).find(|name| !self.variable_names.contains(*name));
            let kind = match (undefined, declaration.value()) {
                (Some(name), _) => WarningKind::UndefinedVariable(name.to_owned()),
                (_, Ok(Value::Animation(Some(animation))))
                    if !animations.contains(&animation.name) && !declaration.has_variables() =>
                {
                    WarningKind::UnknownKeyframes(animation.name.clone())
                }
                _ => continue,
            };
            self.warnings.push(Warning { kind, location: declaration.origin.location.clone() });
        }
    }
}

impl Rule {
    /// Its declarations of known properties, with shorthands expanded.
    pub fn declarations(&self) -> impl Iterator<Item = &Declaration> {
        self.block.declarations.iter().map(|declaration| &**declaration)
    }
}
