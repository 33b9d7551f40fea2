//! Noting the things that a run reaches, and listing those that a world has.

use gullin_sim::ui::is_enabled_widget;
use gullin_world::components::{
    Appearance, BoundClip, InputActions, Model, ModelAnimation, Sequences, SpriteAnimation,
    UiScroll,
};
use gullin_world::{EntityId, World};

use super::Game;
use crate::state::{Reached, ThingKind};

impl Game {
    /// Notes the scene that has just been entered, and the prefabs that it has instances of.
    pub(crate) fn note_scene(&mut self) {
        let Some(reached) = &mut self.reached else { return };
        reached.note(ThingKind::Scene, self.world.scene_file().name(), &[]);
        for entity in self.world.in_scene() {
            note_prefabs(reached, &self.world, entity, 1);
        }
    }

    pub(super) fn note_spawned(&mut self, copies: &[EntityId]) {
        let Some(reached) = &mut self.reached else { return };
        for &entity in copies {
            note_prefabs(reached, &self.world, entity, 0);
        }
    }

    /// Notes the widgets and the actions that this step's input has worked.
    pub(crate) fn note_input(&mut self) {
        let (Some(reached), world, sim) = (&mut self.reached, &self.world, &self.sim) else {
            return;
        };
        let scrolled = world.active::<UiScroll>().filter(|(_, scroll)| scroll.offset > 0.0);
        let used = sim.ui.pressed.iter().chain(&sim.ui.changed).chain(&sim.ui.submitted).copied();
        for entity in used.chain(scrolled.map(|(entity, _)| entity)) {
            for (file, id) in world.origins(entity) {
                reached.note(ThingKind::Widget, file.name(), &[id]);
            }
        }
        for name in sim.actions.in_use() {
            reached.note(ThingKind::Action, "", &[name]);
        }
    }

    /// Notes the clips and the sequences that are about to be advanced.
    pub(crate) fn note_clips(&mut self) {
        let (Some(reached), world) = (&mut self.reached, &self.world) else { return };
        for (_, animation) in world.active::<SpriteAnimation>() {
            if let Some((_, clip)) = animation.playing() {
                note_clip(reached, world, clip);
            }
        }
        for (entity, animation) in world.active::<ModelAnimation>() {
            let model = world.get::<Model>(entity).and_then(Model::model);
            if let Some((model, clip)) = model.zip(animation.playing()) {
                note_model_clip(reached, model, &model.clips()[clip.index]);
            }
        }
        for (entity, sequences) in world.active::<Sequences>() {
            if let Some(name) = &sequences.playing {
                note_sequence(reached, world, entity, name);
            }
        }
    }
}

/// Notes each widget, action, clip and entity that draws, among those that a world declares.
pub(crate) fn note_all_in(world: &World, all: &mut Reached) {
    for entity in world.entities() {
        let Some(&(file, id)) = world.origins(entity).first() else { continue };
        if is_enabled_widget(world, entity) {
            all.note(ThingKind::Widget, file.name(), &[id]);
        }
        if world.appearances(entity).any(Appearance::is_ordered) {
            all.note(ThingKind::Entity, file.name(), &[id]);
        }
    }
    for action in world.all::<InputActions>().flat_map(|(_, declared)| declared.actions.iter()) {
        all.note(ThingKind::Action, "", &[&action.name]);
    }
    for clip in world.all::<SpriteAnimation>().flat_map(|(_, animation)| animation.clips()) {
        note_clip(all, world, clip);
    }
    for model in world.all::<Model>().filter_map(|(_, model)| model.model()) {
        for clip in model.clips() {
            note_model_clip(all, model, clip);
        }
    }
    for (entity, sequences) in world.all::<Sequences>() {
        for name in sequences.sequences.keys() {
            note_sequence(all, world, entity, name);
        }
    }
}

/// `skipped` is how many of the entity's first origins are not prefabs.
fn note_prefabs(reached: &mut Reached, world: &World, entity: EntityId, skipped: usize) {
    for (file, _) in world.origins(entity).into_iter().skip(skipped) {
        reached.note(ThingKind::Prefab, file.name(), &[]);
    }
}

/// A clip is known by its texture, so that the copies of one prefab count once.
fn note_clip(reached: &mut Reached, world: &World, clip: &BoundClip) {
    let texture = world.assets().textures()[clip.texture.0 as usize].name();
    reached.note(ThingKind::Clip, "", &[&clip.name, " of ", texture]);
}

fn note_model_clip(reached: &mut Reached, model: &gullin_model::Model, clip: &gullin_model::Clip) {
    reached.note(ThingKind::Clip, "", &[clip.name(), " of ", model.path()]);
}

fn note_sequence(reached: &mut Reached, world: &World, entity: EntityId, name: &str) {
    if let Some((file, id)) = world.origins(entity).last() {
        reached.note(ThingKind::Clip, file.name(), &[name, " of ", id]);
    }
}
