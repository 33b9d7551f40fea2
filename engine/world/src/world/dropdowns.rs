//! What can be wrong with a dropdown only in the light of the entities under it.

use std::collections::BTreeMap;

use super::World;
use crate::Problem;
use crate::components::{UiDropdown, UiOption};

impl World {
    /// A warning for each dropdown whose choice is past its last option. One with no options at
    /// all is left alone, since a script may spawn them.
    pub(super) fn stray_selections(&self) -> Vec<Problem> {
        let mut counts = BTreeMap::<_, u32>::new();
        for (option, _) in self.all::<UiOption>().filter(|(option, _)| self.is_in_scene(*option)) {
            let mut above = self.with_ancestors(option).skip(1);
            if let Some(dropdown) =
                above.find(|&ancestor| self.get::<UiDropdown>(ancestor).is_some())
            {
                *counts.entry(dropdown).or_default() += 1;
            }
        }
        let mut problems = Vec::new();
        for (entity, &UiDropdown { selected, .. }) in self.all::<UiDropdown>() {
            if let Some(&count) = counts.get(&entity).filter(|&&count| selected >= count) {
                let problem = Problem::warning(format!(
                    "`selected` is {selected}, but its last option is {}, so none is chosen",
                    count - 1
                ));
                problems.push(self.blame(
                    entity,
                    &["components", "sindri.ui.dropdown", "selected"],
                    problem.help("options are counted from 0"),
                ));
            }
        }
        problems
    }
}
