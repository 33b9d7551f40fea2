//! The values that a scenario's `let` steps remember, as its later expressions see them.

use std::collections::{BTreeMap, BTreeSet};

use gullin_decay::{Type, free_names};

#[derive(Debug, Default)]
pub(crate) struct Variables {
    /// In the order that they are remembered. A later one hides an earlier one of the same name.
    all: Vec<Variable>,
    by_name: BTreeMap<String, usize>,
    /// Those from this position on were remembered from the game as it still is.
    first_fresh: usize,
}

#[derive(Debug)]
pub(crate) struct Variable {
    pub(crate) name: String,
    pub(crate) ty: Type,
    /// The expression that gave it its value, unless that uses other variables.
    pub(crate) expression: Option<String>,
    /// Whether it reads nothing from the game.
    pub(crate) is_constant: bool,
}

impl Variables {
    pub(crate) fn push(&mut self, variable: Variable) {
        self.by_name.insert(variable.name.clone(), self.all.len());
        self.all.push(variable);
    }

    pub(super) fn get(&self, position: usize) -> &Variable {
        &self.all[position]
    }

    /// Notes that a step has changed the game, so that what was remembered may no longer be true of it.
    pub(super) fn note_change(&mut self) {
        self.first_fresh = self.all.len();
    }

    /// The positions of those that some code mentions. Compiling it against only these keeps the cost
    /// of a step from growing with the length of the scenario.
    pub(super) fn mentioned_in(&self, text: &str) -> Vec<usize> {
        let names = free_names(text).into_iter().map(|span| &text[span.range()]);
        let positions: BTreeSet<_> =
            names.filter_map(|name| self.by_name.get(name).copied()).collect();
        positions.into_iter().collect()
    }

    /// The positions of the latest few, which are the likeliest to have been meant by a misspelt name.
    pub(super) fn latest(&self) -> std::ops::Range<usize> {
        self.all.len().saturating_sub(64)..self.all.len()
    }

    pub(super) fn declarations(&self, positions: &[usize]) -> Vec<(String, Type)> {
        let variables = positions.iter().map(|&position| &self.all[position]);
        variables.map(|variable| (variable.name.clone(), variable.ty.clone())).collect()
    }

    /// A condition with each fresh variable replaced by its expression, if it has any. Right after
    /// `let = { x = 'E' }`, the condition `E == x` says only `E == E`.
    pub(super) fn with_fresh_expanded(&self, text: &str) -> Option<String> {
        let (mut expanded, mut done) = (String::new(), 0);
        for range in free_names(text).into_iter().map(|span| span.range()) {
            let position =
                self.by_name.get(&text[range.clone()]).filter(|&&at| at >= self.first_fresh);
            if let Some(expression) = position.and_then(|&at| self.all[at].expression.as_ref()) {
                expanded += &format!("{}({expression}\n)", &text[done..range.start]);
                done = range.end;
            }
        }
        (done > 0).then(|| expanded + &text[done..])
    }
}
