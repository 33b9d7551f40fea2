//! Values that are probably mistakes, which only shows in the light of other entities.

use std::collections::{BTreeMap, BTreeSet};

use super::World;
use crate::components::{
    Light, LightKind, MaskMode, Sprite, SpriteMask, UiDropdown, UiOption, UiToggle,
};
use crate::{Problem, one_of};

impl World {
    /// A warning for each value that is probably a mistake, given the other entities. It covers the
    /// scene being played, and the prefabs that are loaded.
    pub fn likely_mistakes(&self) -> Vec<Problem> {
        let worlds = || [self].into_iter().chain(self.prefabs.values().map(|prefab| &**prefab));
        let masks =
            worlds().flat_map(World::all::<SpriteMask>).map(|(_, mask)| &*mask.name).collect();
        let mut problems = self.stray_selections();
        // A prefab is meant to name things that only a scene has.
        if !self.scene().header.is_prefab {
            problems.extend(self.unknown_masks(&masks));
        }
        problems.extend(self.extra_suns());
        problems.extend(self.land_mistakes());
        problems.extend(worlds().flat_map(World::crowded_radio_groups));
        problems
    }

    /// A warning for each name that a sprite gives its mask, and that is not one of `masks`.
    fn unknown_masks(&self, masks: &BTreeSet<&str>) -> Vec<Problem> {
        let (mut problems, mut said) = (Vec::new(), BTreeSet::new());
        for (entity, sprite) in self.all::<Sprite>().filter(|(entity, _)| self.is_in_scene(*entity))
        {
            let name = &*sprite.mask_name;
            let result = match sprite.mask {
                MaskMode::None if name.is_empty() => continue,
                MaskMode::Inside => ", so the sprite is not drawn",
                _ => "",
            };
            if !masks.contains(name) && said.insert(name) {
                let problem = Problem::warning(format!(
                    "no `sindri.sprite_mask` has the name `{name}`{result}"
                ));
                let help = one_of(name, masks.iter().filter(|name| !name.is_empty()))
                    .unwrap_or_else(|| "add one, or remove `mask` and `mask_name`".to_owned());
                let path = ["components", "sindri.sprite", "mask_name"];
                problems.push(self.blame(entity, &path, problem.help(help)));
            }
        }
        problems
    }

    /// A warning for each directional light that is on, and is not the sun.
    fn extra_suns(&self) -> Vec<Problem> {
        let is_sun = |light: &Light| light.enabled && light.kind == LightKind::Directional;
        let mut suns = self.active::<Light>().filter(|(_, light)| is_sun(light));
        let Some((first, _)) = suns.next() else { return Vec::new() };
        let warning = |(entity, _)| {
            let message = format!(
                "this light does nothing: it is directional, and `{}` is already the sun",
                self.label(first)
            );
            let help = "set its `kind` to `point` or `spot`, or switch one of the two off";
            self.blame(
                entity,
                &["components", "sindri.light"],
                Problem::warning(message).help(help),
            )
        };
        suns.map(warning).collect()
    }

    /// A warning for each checked radio button that is not the first in its group to be checked.
    fn crowded_radio_groups(&self) -> Vec<Problem> {
        let (mut problems, mut firsts) = (Vec::new(), BTreeMap::new());
        for (entity, UiToggle { checked, group, .. }) in self.all::<UiToggle>() {
            if !checked || group.is_empty() || !self.is_in_scene(entity) {
                continue;
            }
            let first = *firsts.entry(group).or_insert(entity);
            if first != entity {
                let problem = Problem::warning(format!(
                    "it is checked, and so is `{}` in the same group, `{group}`",
                    self.label(first)
                ));
                let help = "check only one radio button of a group";
                problems.push(self.blame(
                    entity,
                    &["components", "sindri.ui.toggle", "checked"],
                    problem.help(help),
                ));
            }
        }
        problems
    }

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
