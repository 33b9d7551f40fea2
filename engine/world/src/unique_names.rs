//! Giving things different names, by numbering those that want the same one.

use std::collections::{BTreeMap, BTreeSet};

/// The names that have been given out so far.
#[derive(Debug)]
pub struct UniqueNames {
    separator: char,
    taken: BTreeSet<String>,
    /// The number to try next for each name, so that no number is tried twice.
    next_numbers: BTreeMap<String, u64>,
}

impl UniqueNames {
    /// No name is taken yet. `separator` goes between a name and its number.
    pub fn new(separator: char) -> Self {
        Self { separator, taken: BTreeSet::new(), next_numbers: BTreeMap::new() }
    }

    /// Keeps these names from being given out.
    pub fn reserve<'a>(&mut self, names: impl Iterator<Item = &'a str>) {
        self.taken.extend(names.map(str::to_owned));
    }

    /// Takes a name as it is or, if that is taken, with the first number that makes it free.
    pub fn take(&mut self, wanted: &str) -> String {
        let mut name = wanted.to_owned();
        while !self.taken.insert(name.clone()) {
            let number = self.next_numbers.entry(wanted.to_owned()).or_insert(2);
            name = format!("{wanted}{}{number}", self.separator);
            *number += 1;
        }
        name
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_taken_name_gets_the_first_free_number() {
        let mut names = UniqueNames::new('_');
        let given = ["a", "a_3", "a", "a", "a_2"].map(|wanted| names.take(wanted));
        assert_eq!(given, ["a", "a_3", "a_2", "a_4", "a_2_2"]);
    }

    #[test]
    fn many_things_can_want_one_name() {
        let mut names = UniqueNames::new('_');
        for _ in 0..50_000 {
            names.take("a");
        }
        assert_eq!(names.take("a"), "a_50001");
    }
}
