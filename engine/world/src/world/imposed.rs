//! Changes that should make no difference to a game, which a test makes in order to see that they
//! do not. Each reaches the scene being played, every prefab, and whatever is loaded afterwards.

use std::borrow::Cow;
use std::sync::Arc;

use serde_json::Value;

use super::World;
use crate::components::ComponentType;
use crate::prefab::Flat;
use crate::{EntityId, Problem, Problems, SceneDocument, SourceFile};

#[derive(Clone, Copy, Debug, Default, serde::Serialize)]
pub(super) struct Imposed {
    no_layers: bool,
    reversed: bool,
    reloaded: bool,
}

impl World {
    /// Removes `layer` from every component, sparing the UI.
    pub fn delete_layers(&mut self) {
        self.imposed.no_layers = true;
        self.change_prefabs(Self::delete_layers);
        self.delete_own_layers();
    }

    /// Whether anything but the UI has a layer other than zero, in any scene or prefab that is loaded.
    pub fn has_layers(&self) -> bool {
        let has_one = |entity| {
            self.flat(entity).is_some_and(|flat| layers(flat).any(|it| it.as_f64() != Some(0.0)))
        };
        self.entities().any(has_one) || self.prefabs.values().any(|prefab| prefab.has_layers())
    }

    /// Whether the layer of a component of this type has been deleted, and must stay so.
    pub(super) fn ignores_layer_of(&self, ty: &ComponentType) -> bool {
        self.imposed.no_layers && ty.world_layer().is_some()
    }

    /// A payload as it is loaded. Once layers are deleted, not even an edit can bring one back.
    pub(super) fn without_deleted_layer<'a>(
        &self,
        key: &str,
        payload: &'a Value,
    ) -> Cow<'a, Value> {
        let mut payload = Cow::Borrowed(payload);
        if self.imposed.no_layers
            && let Some(layer) = layer_field(key)
            && payload.get(layer).is_some()
            && let Some(fields) = payload.to_mut().as_object_mut()
        {
            fields.remove(layer);
        }
        payload
    }

    /// Turns the list round, and with it each entity's children.
    pub fn reverse_order(&mut self) {
        self.imposed.reversed ^= true;
        self.change_prefabs(Self::reverse_order);
        self.reverse_own_order();
    }

    /// Saves the world as text and loads that in its place. An entity keeps its handle, so whatever
    /// is running can go on, and anything that saving loses or reorders shows.
    pub fn save_and_reload(&mut self) -> Result<(), Problems> {
        self.imposed.reloaded = true;
        self.change_prefabs(Self::save_and_reload).into_iter().collect::<Result<(), _>>()?;
        self.reload_scene()
    }

    /// Does to a scene or a prefab that has just been loaded what was done to the rest.
    pub(super) fn impose(&mut self, imposed: Imposed) -> Result<(), Problems> {
        if imposed.no_layers {
            self.delete_own_layers();
        }
        if imposed.reversed {
            self.reverse_own_order();
        }
        if imposed.reloaded { self.reload_scene() } else { Ok(()) }
    }

    fn delete_own_layers(&mut self) {
        for entity in self.in_scene().collect::<Vec<_>>() {
            if self.flat(entity).is_some_and(|flat| layers(flat).next().is_some()) {
                let mut flat = self.current(entity);
                let payloads =
                    Arc::make_mut(&mut Arc::make_mut(&mut flat.document).components).iter_mut();
                for (key, payload) in payloads {
                    if let (Some(layer), Some(fields)) = (layer_field(key), payload.as_object_mut())
                    {
                        fields.remove(layer);
                    }
                }
                self.adopt(entity, flat);
                self.load_components(entity);
            }
        }
        self.link();
    }

    fn reverse_own_order(&mut self) {
        let mut own: Vec<_> = self.in_scene().collect();
        own.iter().for_each(|entity| self.children[entity.index()].reverse());
        own.reverse();
        self.set_scene_order(&own);
    }

    fn reload_scene(&mut self) -> Result<(), Problems> {
        let header = &self.scene().header;
        let name = header.origin.file.name().trim_end_matches(" (saved again)");
        let file =
            SourceFile::new(format!("{name} (saved again)"), self.to_document().to_canonical());
        let scene = if header.is_prefab {
            SceneDocument::parse_prefab(file)?
        } else {
            SceneDocument::parse(file)?
        };
        let handles = self.in_scene().map(|entity| (self.saved_id(entity), entity)).collect();
        let mut reloaded = self.clone();
        let problems = reloaded.populate(&scene, handles)?;
        let is_lost = |it: &EntityId| {
            self.scene_id(*it).and(self.flat(*it)).is_some_and(|it| it.member.is_some())
                && reloaded.flat(*it).is_none_or(|it| it.document.prefab.is_some())
        };
        if let Some(lost) = self.in_scene().find(is_lost) {
            let lost = Problem::invalid(format!(
                "entity `{}` is lost when the scene is saved and reopened",
                self.label(lost)
            ));
            return Err(Problems(std::iter::once(lost).chain(problems).collect()));
        }
        *self = reloaded;
        Ok(())
    }
}

/// The field that holds the layer in the world of the component with this key, if it has one.
fn layer_field(key: &str) -> Option<&'static str> {
    ComponentType::of(key)?.0.world_layer()
}

fn layers(flat: &Flat) -> impl Iterator<Item = &Value> {
    flat.document.components.iter().filter_map(|(key, payload)| payload.get(layer_field(key)?))
}
