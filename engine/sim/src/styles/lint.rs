//! What is wrong with stylesheets in the light of all of a project's scenes and prefabs.

use std::collections::BTreeSet;

use gullin_weave::{Matcher, Rule, Siblings, State, Tree, WarningKind};
use gullin_world::{EntityId, Problem, World};

use super::Stylesheets;
use super::states::States;
use super::tree::WorldTree;

/// A world in which any entity may have any class that a script names.
struct WithScriptClasses<'a> {
    tree: WorldTree<'a>,
    script_texts: &'a BTreeSet<&'a str>,
}

impl Stylesheets {
    /// A warning for each selector that can match nothing, and a problem for each invalid value. That
    /// is an error if its rule can match. `script_texts` are the texts that scripts may use as classes.
    pub fn lint(
        &self,
        scenes: &[World],
        prefabs: &[World],
        script_texts: &BTreeSet<&str>,
    ) -> Vec<Problem> {
        let states = States::default();
        let can_match_in = |world: &World, rule: &Rule, is_prefab: bool| {
            let tree =
                WithScriptClasses { tree: WorldTree::new(world, &states, false), script_texts };
            let mut matcher = Matcher::hopeful();
            // A prefab can be spawned under anything.
            world.entities().any(|entity| {
                if is_prefab {
                    matcher.matches_end(&tree, &rule.selector, entity)
                } else {
                    matcher.matches(&tree, &rule.selector, entity)
                }
            })
        };
        let mut problems = Vec::new();
        for sheet in &self.entries {
            let mut in_use = BTreeSet::new();
            for rule in sheet.rules() {
                if scenes.iter().any(|world| can_match_in(world, rule, false))
                    || prefabs.iter().any(|world| can_match_in(world, rule, true))
                {
                    let locations =
                        rule.declarations().map(|declaration| &declaration.origin.location);
                    in_use.extend(locations.map(|location| (&location.file, location.span.start)));
                } else {
                    let problem = Problem::warning("this selector matches nothing in any scene or prefab")
                        .help("`name` is a component, `#name` a scene id, and `.name` one of the `classes` of `weave.style`");
                    problems.push(self.place(problem, &rule.location));
                }
            }
            for warning in sheet.warnings() {
                let WarningKind::Invalid(invalid) = &warning.kind else { continue };
                let location = &warning.location;
                problems.push(if in_use.contains(&(&location.file, location.span.start)) {
                    self.place(Problem::invalid(invalid.to_string()).help(invalid.help()), location)
                } else {
                    self.warning(warning)
                });
            }
        }
        problems.sort_by_cached_key(|problem| {
            problem.place().map(|place| (place.file_name().to_owned(), place.line_and_column()))
        });
        problems
    }
}

impl Tree for WithScriptClasses<'_> {
    type Element = EntityId;

    fn parent(&self, entity: EntityId) -> Option<EntityId> {
        self.tree.parent(entity)
    }

    fn siblings(&self, entity: EntityId) -> Siblings<EntityId> {
        self.tree.siblings(entity)
    }

    fn has_name(&self, entity: EntityId, name: &str) -> bool {
        self.tree.has_name(entity, name)
    }

    fn has_id(&self, entity: EntityId, id: &str) -> bool {
        self.tree.has_id(entity, id)
    }

    /// A script may put a class together, as in `"rank-" + rank`, so the start of one is enough.
    fn has_class(&self, entity: EntityId, class: &str) -> bool {
        let stem = class.rfind(['-', '_']).map(|last| &class[..=last]);
        let mut spellings =
            [class, class.trim_end_matches(char::is_numeric)].into_iter().chain(stem);
        self.tree.has_class(entity, class)
            || spellings.any(|text| !text.is_empty() && self.script_texts.contains(text))
    }

    fn has_state(&self, entity: EntityId, state: State) -> bool {
        self.tree.has_state(entity, state)
    }
}
