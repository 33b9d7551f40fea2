use std::sync::Arc;

use gullin_frame::TextureId;

use super::{Components, Ruled, unsupported_field};
use crate::assets::Picture;
use crate::json::Path;
use crate::{Assets, Borders, EntityId, Problem, Region};

/// What a component checks its values with and resolves its references through.
pub struct Binder<'a> {
    pub(super) key: &'static str,
    /// The name after its `#`, if it has one.
    pub(super) part: &'a str,
    pub(super) entity: EntityId,
    /// The entity's components that come earlier in the registry.
    pub(super) siblings: &'a Components,
    pub(super) assets: &'a mut Assets,
    /// Each with the field it is about.
    pub(super) problems: &'a mut Vec<(Path, Problem)>,
    /// Cleared by a bad value, which leaves the component saved but never drawn or run.
    pub(super) usable: bool,
    /// Set once it has looked anything up.
    pub(super) names_assets: bool,
}

impl<'a> Binder<'a> {
    pub(super) fn new(
        key: &'static str,
        (entity, part): (EntityId, &'a str),
        siblings: &'a Components,
        assets: &'a mut Assets,
        problems: &'a mut Vec<(Path, Problem)>,
    ) -> Self {
        Self { key, part, entity, siblings, assets, problems, usable: true, names_assets: false }
    }

    /// Reports `field` unless `holds`. `rule` completes "`field` must ...".
    pub(super) fn require(&mut self, holds: bool, field: &[&str], rule: impl std::fmt::Display) {
        if !holds {
            let message = format!("`{}` of `{}` must {rule}", field.join("."), self.key);
            self.refuse(field, Problem::invalid(message));
        }
    }

    pub(super) fn keep_rules(&mut self, component: &impl Ruled) {
        if let Some((field, rule)) = component.broken_rule() {
            self.require(false, &field.split('.').collect::<Vec<_>>(), rule);
        }
    }

    pub(super) fn warn_if(&mut self, is_idle: bool, field: &str, message: &str) {
        if is_idle {
            self.report(&[field], Problem::warning(message));
        }
    }

    /// Resolves the `normal_map` field, which may be empty, for this texture.
    pub(super) fn normal_map(&mut self, id: &str, of: TextureId) -> Option<TextureId> {
        self.asset(&["normal_map"], |assets, problems| {
            (!id.is_empty()).then(|| assets.normal_map(id, of, problems))?
        })
    }

    /// The borders of the `texture` field's image, if it is drawn sliced.
    pub(super) fn borders(
        &mut self,
        reference: &str,
        is_sliced: bool,
        scale: f32,
    ) -> Option<Arc<Borders>> {
        self.require(!is_sliced || scale > 0.0, &["border_scale"], "be above 0");
        is_sliced.then(|| Arc::new(self.picture(reference).borders()))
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
            let path: Vec<_> = field.split('.').collect();
            self.report(&path, unsupported_field(self.key, field, feature));
        }
    }

    /// Resolves the `texture` field.
    pub(super) fn region(&mut self, reference: &str) -> Region {
        if reference.is_empty() {
            let problem = Problem::invalid(format!("`{}` has no `texture`", self.key));
            self.report(&["texture"], problem.help("name an image, or `procedural:checkerboard`"));
            return Region::default();
        }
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
        self.names_assets = true;
        let found = find(self.assets, &mut problems);
        problems.into_iter().for_each(|problem| self.report(field, problem));
        found
    }

    pub(super) fn report(&mut self, field: &[&str], problem: Problem) {
        self.problems.push((field.iter().map(|&key| key.to_owned()).collect(), problem));
    }
}
