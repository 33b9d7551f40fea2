use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;

/// The numbers that scripts share. The fields of a `state` reach theirs by position, and `Game.get`
/// reaches the same ones by name.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Board {
    positions: BTreeMap<Arc<str>, usize>,
    pub(crate) numbers: Vec<f64>,
}

impl Board {
    pub(crate) fn new(declared: &[(Arc<str>, f64)]) -> Self {
        Self {
            positions: declared.iter().map(|(name, _)| name.clone()).zip(0..).collect(),
            numbers: declared.iter().map(|(_, start)| *start).collect(),
        }
    }

    /// The board after a reload that declares other `state` fields. A field that still had its old
    /// starting value takes the new one.
    pub(crate) fn redeclared(&self, before: &[(Arc<str>, f64)], now: &[(Arc<str>, f64)]) -> Self {
        let mut board = Self::new(now);
        for (name, number) in self.changed(before) {
            board.set(name.into(), number);
        }
        board
    }

    #[inline]
    pub(crate) fn get(&self, name: &str) -> Option<f64> {
        self.positions.get(name).map(|&position| self.numbers[position])
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.positions.keys().map(|name| &**name)
    }

    pub(crate) fn set(&mut self, name: Arc<str>, number: f64) {
        let position = *self.positions.entry(name).or_insert(self.numbers.len());
        match self.numbers.get_mut(position) {
            Some(old) => *old = number,
            None => self.numbers.push(number),
        }
    }

    /// Each name with its number, leaving out the declared fields that still have their starting
    /// value.
    pub(crate) fn changed(
        &self,
        declared: &[(Arc<str>, f64)],
    ) -> impl Iterator<Item = (&str, f64)> {
        let differs = |position: usize| {
            declared.get(position).is_none_or(|(_, start)| *start != self.numbers[position])
        };
        self.positions
            .iter()
            .filter(move |(_, position)| differs(**position))
            .map(|(name, &position)| (&**name, self.numbers[position]))
    }
}
