use std::sync::Arc;

use gullin_frame::TextureId;

use super::traits::Checked;
use super::{ComponentType, Components};
use crate::assets::Picture;
use crate::fields::{AssetKind, BrokenRule, Described, Meaning, Step};
use crate::json::Path;
use crate::{AssetId, Assets, Borders, EntityId, Problem, Region};

/// The context in which a loaded component checks its values and resolves its references.
pub struct Binder<'a> {
    pub(super) key: &'static str,
    /// The name after the `#` in the component's key. It is empty for an unnamed component.
    pub(super) part: &'a str,
    pub(super) entity: EntityId,
    /// The entity's components that come earlier in the registry.
    pub(super) siblings: &'a Components,
    pub(super) assets: &'a mut Assets,
    /// The problems found so far, each with the path of its field.
    pub(super) problems: &'a mut Vec<(Path, Problem)>,
    /// A bad value sets this to false. The component is then still saved, but is never drawn or
    /// run.
    pub(super) usable: bool,
    /// Whether the component has looked up any asset.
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

    /// Reports each field that is outside its range, and the first rule between fields that is broken.
    pub(super) fn require_rules_of(&mut self, component: &impl Checked) {
        let mut broken = Vec::new();
        component.check_ranges(&mut broken);
        if broken.is_empty() {
            broken.extend(component.broken_rule());
        }
        for rule in broken {
            self.refuse_for(&[], &rule);
        }
    }

    /// Reports a rule that is broken by the part of the component at `prefix`.
    pub(super) fn refuse_for(&mut self, prefix: &[&str], rule: &BrokenRule) {
        let path: Vec<_> =
            prefix.iter().copied().chain(rule.path.iter().map(String::as_str)).collect();
        self.require(false, &path, rule.must);
    }

    /// Loads the asset that each of a component's own asset fields names, and reports any that is missing.
    pub(super) fn require_assets_of(&mut self, component: &dyn Described) {
        let fields = ComponentType::of(self.key).map_or(&[][..], |(ty, _)| ty.fields());
        for (position, field) in fields.iter().enumerate() {
            let value = component.child(&Step::Position(position));
            let id = value.and_then(|value| value.downcast::<Arc<str>>());
            if let (Meaning::Asset(kind), Some(id)) = (field.meaning, id)
                && (field.is_required || !id.is_empty())
            {
                self.asset(&[field.name], |assets, problems| load(kind, id, assets, problems));
            }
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

    /// Looks an asset up, and reports any problems with it against `field`.
    pub(super) fn asset<T>(
        &mut self,
        field: &[&str],
        find: impl FnOnce(&mut Assets, &mut Vec<Problem>) -> T,
    ) -> T {
        let mut problems = Vec::new();
        self.names_assets = true;
        let found = find(self.assets, &mut problems);
        for problem in problems {
            self.report(field, problem);
        }
        found
    }

    pub(super) fn report(&mut self, field: &[&str], problem: Problem) {
        self.problems.push((field.iter().map(|&key| key.to_owned()).collect(), problem));
    }
}

fn load(kind: AssetKind, id: &str, assets: &mut Assets, problems: &mut Vec<Problem>) {
    match kind {
        AssetKind::Texture => _ = assets.region(id, problems),
        AssetKind::Shader => _ = assets.shader(id, problems),
        AssetKind::Font => _ = assets.font(id, problems),
        AssetKind::Model => _ = assets.model(id, problems),
        AssetKind::Sound => assets.note_clip(id, problems),
        AssetKind::TileSet => _ = assets.tile_set(id, problems),
        AssetKind::Script | AssetKind::Profile | AssetKind::Prefab => {
            let id = AssetId::parse(id);
            problems.extend(id.and_then(|id| assets.source().require(&id)).err());
        }
    }
}
