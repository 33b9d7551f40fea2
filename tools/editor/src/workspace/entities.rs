//! What can be done to whole entities: copying, removing, renaming and moving them in the hierarchy.

use gullin_project::{Unsaved, check_project};
use gullin_world::edit::{Edit, Rename, Reorder, Set, Unset};
use gullin_world::{AssetId, EntityId, Problem, Transform, World};
use serde_json::{Value, json};

use super::Workspace;
use crate::documents::Document;
use crate::form::{floats, scripts};

impl Workspace {
    /// Adds an entity with a free id that is like `stem`, and selects it. In a prefab, it goes under
    /// the root.
    pub(crate) fn create(&mut self, label: &str, stem: &str, mut fields: Value) {
        let Some(world) = self.world() else { return };
        let id = world.free_id(stem);
        fields["id"] = id.as_str().into();
        if let Some(root) = self.prefab_root().filter(|_| fields.get("parent").is_none()) {
            fields["parent"] = root.into();
        }
        if let Value::Object(fields) = fields
            && self.edit(label, &[Edit::Create(fields)])
        {
            self.select([id]);
        }
    }

    fn prefab_root(&self) -> Option<String> {
        let world = self.scene().filter(|scene| scene.is_prefab()).and(self.world())?;
        Some(world.label(world.in_scene().find(|&entity| world.parent(entity).is_none())?))
    }

    /// Adds an instance of a prefab, a sprite of an image, or a model.
    pub(crate) fn add_asset(&mut self, asset: &AssetId, position: [f32; 3]) {
        use gullin_world::FileKind::{Aseprite, Image, Model, Prefab};
        let (id, transform) = (asset.as_str(), json!({ "position": floats(&position) }));
        let fields = match asset.kind() {
            Some(Prefab) => {
                // An instance's own transform replaces its root's, so it must carry the root's scale.
                let prefab = self
                    .project
                    .assets
                    .text(asset)
                    .and_then(gullin_world::SceneDocument::parse_prefab);
                let root = prefab.ok().and_then(|prefab| {
                    prefab.entities.iter().find(|entity| entity.parent.is_none())?.transform
                });
                let placed = Transform { position: position.into(), ..root.unwrap_or_default() };
                json!({ "prefab": { "source": id }, "transform_3d": transform_json(&placed) })
            }
            Some(Image | Aseprite) => {
                let sheet = self.project.sheet_of(asset);
                let sprite = sheet.as_ref().and_then(|sheet| sheet.names().next());
                let texture = sprite.map_or(id.to_owned(), |sprite| format!("{id}#{sprite}"));
                json!({ "transform_3d": transform, "components": { "sindri.sprite": { "texture": texture } } })
            }
            Some(Model) => {
                json!({ "transform_3d": transform, "components": { "sindri.model": { "asset": id } } })
            }
            _ => {
                return self.console.report(Problem::invalid(
                    "only a prefab, an image or a model can be added to a scene",
                ));
            }
        };
        self.create(&format!("Add {}", asset.file_name()), stem_of(asset), fields);
    }

    pub(crate) fn delete_selected(&mut self) {
        let Some(world) = self.world() else { return };
        let edits: Vec<_> = self
            .selected_roots()
            .into_iter()
            .map(|entity| Edit::Remove(world.label(entity)))
            .collect();
        // The selection stays, so that undoing brings it back.
        self.edit("Delete", &edits);
    }

    /// The selection as the text of a scene.
    pub(crate) fn copied(&self) -> Option<String> {
        let roots = Some(self.selected_roots()).filter(|roots| !roots.is_empty())?;
        Some(self.unstyled_world()?.copied(&roots))
    }

    /// The world as it is written, without what its stylesheets have put in it.
    pub(crate) fn unstyled_world(&self) -> Option<std::borrow::Cow<'_, World>> {
        let mut world = std::borrow::Cow::Borrowed(self.world()?);
        if world.style_writes().next().is_some() {
            world.to_mut().remove_styles();
        }
        Some(world)
    }

    /// Adds the entities of a scene's text beside the selection.
    pub(crate) fn paste(&mut self, text: &str) {
        let Some(world) = self.world() else { return };
        let parent = self.primary().and_then(|entity| world.parent(entity));
        let parent = parent.map(|parent| world.label(parent)).or(self.prefab_root());
        match world.paste(text, parent.as_deref()) {
            Ok(paste) if self.edit("Paste", &paste.edits) => self.select(paste.roots),
            Ok(_) => {}
            Err(problem) => {
                self.console.report(problem.unplaced().about("the clipboard holds no entities"))
            }
        }
    }

    pub(crate) fn duplicate_selected(&mut self) {
        let Some(text) = self.copied() else { return };
        let Some(world) = self.world() else { return };
        let Ok(mut paste) = world.paste(&text, None) else { return };
        // The copies come in list order, and each goes under its own original's parent.
        let mut originals = self.selected_roots();
        originals.sort_by_key(|&entity| world.rank(entity));
        for (original, copy) in originals.into_iter().zip(&paste.roots) {
            if let Some(parent) = world.parent(original) {
                paste.edits.push(Edit::Set(Set::new(copy, "parent", world.label(parent))));
            }
        }
        if self.edit("Duplicate", &paste.edits) {
            self.select(paste.roots);
        }
    }

    pub(crate) fn set_name(&mut self, id: &str, name: &str) {
        let edit = match name {
            "" => Edit::Unset(Unset::new(id, "name")),
            name => Edit::Set(Set::new(id, "name", name)),
        };
        self.edit("Rename", &[edit]);
    }

    /// Changes an entity's id, and every field and script property that names it.
    pub(crate) fn set_id(&mut self, old: &str, new: &str) {
        let Some(session) = self.session() else { return };
        let mut edits = scripts::edits_for_new_id(session, old, new);
        edits.push(Edit::Rename(Rename::new(old, new)));
        let allowed = self.require_prefab_users_intact(&edits);
        if self.report(allowed) && self.edit("Change id", &edits) {
            let ids = self.selection().iter().map(|id| if id == old { new } else { id }.to_owned());
            self.select(ids.collect::<Vec<_>>());
        }
    }

    /// Other files name a prefab's parts by their ids. This fails if edits of the open prefab would
    /// give one of those files a problem that it does not have now.
    fn require_prefab_users_intact(&self, edits: &[Edit]) -> Result<(), Problem> {
        let Some(prefab) = self.scene().filter(|scene| scene.is_prefab()) else { return Ok(()) };
        let check = |unsaved: Unsaved| {
            check_project(unsaved.over(self.project.assets.clone()), |_, _| Ok(()))
        };
        let edited =
            self.documents().filter_map(Document::unsaved).chain([prefab.text_after(edits)?]);
        let (before, after) = (check(self.unsaved()), check(edited.collect()));
        let own_name = prefab.file().name();
        let broken = after.iter().filter(|problem| !before.contains(problem)).find_map(|problem| {
            let file = problem.place()?.file_name();
            (file != own_name).then_some((file, problem))
        });
        let Some((file, problem)) = broken else { return Ok(()) };
        let name = file.rsplit('/').next().unwrap_or(file);
        Err(Problem::invalid(format!("the id stays, because {name} names this part by it"))
            .note(problem.message())
            .help("revert that override first, or change the id in both files with a text editor"))
    }

    /// Puts entities under a parent, or at the top, and leaves them where they are in the world. With
    /// `place`, they also go before an entity of the list, or else last.
    pub(crate) fn move_entities(
        &mut self,
        entities: &[EntityId],
        parent: Option<EntityId>,
        place: Option<Option<EntityId>>,
    ) {
        let Some(world) = self.world() else { return };
        let mut edits = Vec::new();
        for &entity in entities {
            let id = world.label(entity);
            if world.parent(entity) != parent {
                edits.push(match parent {
                    Some(parent) => Edit::Set(Set::new(&id, "parent", world.label(parent))),
                    None => Edit::Unset(Unset::new(&id, "parent")),
                });
                edits.extend(edits_to_stay_put(world, entity, parent));
            }
            if let Some(before) = place.filter(|&before| before != Some(entity)) {
                let before = before.map(|before| world.label(before));
                edits.push(Edit::Reorder(Reorder::new(&id, before.as_deref())));
            }
        }
        self.edit("Move in hierarchy", &edits);
    }
}

/// An asset's file name, without its ending.
pub(super) fn stem_of(asset: &AssetId) -> &str {
    asset.file_name().split('.').next().filter(|stem| !stem.is_empty()).unwrap_or("entity")
}

fn transform_json(transform: &Transform) -> Value {
    let mut fields = json!({
        "position": floats(&transform.position.to_array()),
        "rotation": floats(&transform.rotation.to_array()),
        "scale": floats(&transform.scale.to_array()),
    });
    if transform.z_locked {
        fields["z_locked"] = true.into();
    }
    fields
}

/// The edit that keeps an entity's place in the world when it gets a new parent, if it needs one.
fn edits_to_stay_put(world: &World, entity: EntityId, parent: Option<EntityId>) -> Option<Edit> {
    let (own, placed) = (world.transform(entity)?, world.world_transform(entity)?);
    let space = parent.map(|parent| world.pose(parent)).unwrap_or_default();
    let local = Transform {
        position: space.to_local(placed.position),
        rotation: space.unit_rotation().conjugate() * placed.unit_rotation(),
        scale: placed.scale / space.scale,
        z_locked: own.z_locked,
    };
    let is_free = !world.is_placed_by_cell(entity) && !crate::panels::is_ui(world, entity);
    (is_free && local.is_finite() && local != *own)
        .then(|| Edit::Set(Set::new(&world.label(entity), "transform_3d", transform_json(&local))))
}
