use std::sync::Arc;

use gullin_model::Clip;

use super::Model;
use super::prelude::*;
use crate::{Problem, did_you_mean};

/// Plays one of the clips of the entity's `sindri.model`. `Animation.play` adds it to a model that lacks it.
#[component(key = "gullin.animation.model", shows = [Appearance::Mesh])]
pub struct ModelAnimation {
    /// The name of the clip that plays, or null for the model's rest pose. How far it has got is not saved.
    playing: Option<Arc<str>>,
    /// How fast the clip plays. 1 is normal, and 0 holds the pose.
    #[field(default = 1.0, min = 0, live)]
    pub speed: f32,
    /// The names of the clips that play once and then hold their last pose. Every other clip loops.
    once: Arc<[Arc<str>]>,
    /// The model whose clips these are.
    #[field(derived)]
    model: Option<Arc<gullin_model::Model>>,
    /// The clip that `playing` names.
    #[field(derived)]
    playing_clip: Option<ModelClip>,
}

/// The clip that a model is playing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ModelClip {
    /// Its position among the model's clips.
    pub index: usize,
    /// Its length.
    pub seconds: f32,
    /// Whether it starts again, rather than holding its last pose.
    pub looping: bool,
}

impl ModelAnimation {
    /// An animation of a model, with no clip playing.
    pub(crate) fn of(model: &Model) -> Self {
        Self { model: model.model().cloned(), ..Self::default() }
    }

    /// The name of the clip that was asked for, whether or not such a clip exists.
    pub fn playing_name(&self) -> Option<&Arc<str>> {
        self.playing.as_ref()
    }

    /// The clip that is playing.
    #[inline]
    pub fn playing(&self) -> Option<ModelClip> {
        self.playing_clip
    }

    /// Chooses the clip to play, or none.
    pub fn set_playing(&mut self, name: Option<Arc<str>>) {
        self.playing_clip = name.as_ref().zip(self.model.as_ref()).and_then(|(name, model)| {
            let index = model.clip_named(name)?;
            let looping = !self.once.contains(name);
            Some(ModelClip { index, seconds: model.clips()[index].seconds(), looping })
        });
        self.playing = name;
    }

    /// Returns a problem if the clip that was asked for does not exist.
    pub fn unknown_clip(&self) -> Option<Problem> {
        self.lack_of(self.playing.as_ref()?)
    }

    /// Returns a problem if the model has no clip of this name. A model that could not be read has
    /// been reported already.
    fn lack_of(&self, name: &str) -> Option<Problem> {
        let model = self.model.as_ref().filter(|model| model.clip_named(name).is_none())?;
        let names: Vec<_> = model.clips().iter().map(Clip::name).collect();
        let help = did_you_mean(name, &names).unwrap_or_else(|| match names[..] {
            [] => "export the model with its animations".to_owned(),
            _ => format!("its clips are: {}", names.join(", ")),
        });
        Some(
            Problem::invalid(format!("the model `{}` has no clip `{name}`", model.path()))
                .help(help),
        )
    }
}

impl Checked for ModelAnimation {
    fn bind(&mut self, binder: &mut Binder<'_>) {
        let Some(model) = binder.siblings.models.get(binder.entity) else {
            return binder.needs(Model::KEY);
        };
        // Asking the assets, and not the sibling, has this bound again when files are reloaded.
        self.model = binder.asset(&[], |assets, problems| assets.model(model.asset(), problems));
        self.set_playing(self.playing.clone());
        if let Some(problem) = self.unknown_clip() {
            binder.report(&["playing"], problem);
        }
        for (position, name) in self.once.iter().enumerate() {
            if let Some(problem) = self.lack_of(name) {
                binder.report(&["once", &position.to_string()], problem);
            }
        }
    }

    /// A model that has been swapped for one without the clip stops playing it.
    fn rebind(&mut self, binder: &mut Binder<'_>) {
        let new = binder.siblings.models.get(binder.entity).and_then(Model::model);
        if let (Some(old), Some(new)) = (&self.model, new)
            && old.path() != new.path()
        {
            self.playing.take_if(|name| new.clip_named(name).is_none());
        }
        self.bind(binder);
    }

    fn scene_opens_despite_wrong_shape(_: &[String]) -> bool {
        true
    }
}
