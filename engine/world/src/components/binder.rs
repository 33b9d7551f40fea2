use std::sync::Arc;

use super::Components;
use crate::assets::Picture;
use crate::json::Path;
use crate::{Assets, EntityId, Problem, ProblemKind, Region};

/// What a component checks its values with and resolves its references through.
pub struct Binder<'a> {
    pub(super) key: &'static str,
    pub(super) entity: EntityId,
    /// The entity's components that come earlier in the registry.
    pub(super) siblings: &'a Components,
    pub(super) assets: &'a mut Assets,
    /// Each with the field it is about.
    pub(super) problems: &'a mut Vec<(Path, Problem)>,
    /// Cleared by a bad value, which leaves the component saved but never drawn or run.
    pub(super) usable: bool,
}

impl Binder<'_> {
    /// Reports `field` unless `holds`. `rule` completes "`field` must ...".
    pub(super) fn require(&mut self, holds: bool, field: &[&str], rule: impl std::fmt::Display) {
        if !holds {
            let message = format!("`{}` of `{}` must {rule}", field.join("."), self.key);
            self.refuse(field, Problem::invalid(message));
        }
    }

    /// Reports that the entity lacks another component which this one depends on.
    pub(super) fn needs(&mut self, key: &str) {
        let message = format!("`{}` needs a working `{key}` on the same entity", self.key);
        self.refuse(&[], Problem::invalid(message));
    }

    /// Reports a problem that leaves the component unusable.
    pub(super) fn refuse(&mut self, field: &[&str], problem: Problem) {
        self.usable = false;
        self.report(field, problem);
    }

    /// Reports a field that is in use but that nothing acts on.
    pub(super) fn unsupported_if(&mut self, in_use: bool, field: &str, feature: &str) {
        if in_use {
            let name = format!("{}.{field}", self.key);
            let message = format!("`{name}` is not supported: Gullin does not draw {feature}");
            self.report(&[field], Problem::new(ProblemKind::Unsupported(name), message));
        }
    }

    /// Resolves the `texture` field.
    pub(super) fn region(&mut self, reference: &str) -> Region {
        self.asset(&["texture"], |assets, problems| assets.region(reference, problems))
    }

    /// Resolves the `texture` field as a whole image.
    pub(super) fn picture(&mut self, reference: &str) -> Arc<Picture> {
        self.asset(&["texture"], |assets, problems| assets.picture(reference, problems))
    }

    /// Runs a look-up, and puts what goes wrong down to `field`.
    pub(super) fn asset<T>(
        &mut self,
        field: &[&str],
        find: impl FnOnce(&mut Assets, &mut Vec<Problem>) -> T,
    ) -> T {
        let mut problems = Vec::new();
        let found = find(self.assets, &mut problems);
        problems.into_iter().for_each(|problem| self.report(field, problem));
        found
    }

    pub(super) fn report(&mut self, field: &[&str], problem: Problem) {
        self.problems.push((field.iter().map(|&key| key.to_owned()).collect(), problem));
    }
}
