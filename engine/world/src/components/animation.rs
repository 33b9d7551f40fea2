use std::collections::BTreeMap;
use std::sync::Arc;

use gullin_frame::{TexelRect, TextureId};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::binder::Binder;
use super::registry::Declared;
use super::rules::{Rule, Ruled, not_negative};
use super::{Sprite, UiImage};
use crate::{Problem, did_you_mean};

/// `sindri.animation.sprite`: clips of sheet frames for the entity's sprite or UI image.
///
/// Which clip plays is authored, and is saved. How far it has got is not here.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct SpriteAnimation {
    clips: Arc<BTreeMap<String, Clip>>,
    playing: Option<Arc<str>>,
    /// 1 is normal, and 0 holds the frame.
    pub speed: f32,
    #[serde(skip)]
    bound: Arc<[BoundClip]>,
    #[serde(skip)]
    playing_index: Option<usize>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
struct Clip {
    frames: Vec<String>,
    seconds_per_frame: f32,
    #[serde(default = "loops_by_default")]
    looping: bool,
}

fn loops_by_default() -> bool {
    true
}

/// A clip with its frames found in the sheet.
#[derive(Debug)]
#[non_exhaustive]
pub struct BoundClip {
    /// Its name.
    pub name: Arc<str>,
    /// The image that its frames are parts of.
    pub texture: TextureId,
    /// Its frames. There is at least one.
    pub frames: Vec<TexelRect>,
    /// How long each frame shows.
    pub seconds_per_frame: f32,
    /// Whether it starts again, rather than holding its last frame.
    pub looping: bool,
}

impl SpriteAnimation {
    /// The name asked for, whether or not a clip has it.
    pub fn playing_name(&self) -> Option<&Arc<str>> {
        self.playing.as_ref()
    }

    /// The clip that is playing, and its position among the clips.
    #[inline]
    pub fn playing(&self) -> Option<(usize, &BoundClip)> {
        self.playing_index.map(|index| (index, &self.bound[index]))
    }

    /// Chooses the clip to play, or none.
    pub fn set_playing(&mut self, name: Option<Arc<str>>) {
        self.playing_index = self.bound.iter().position(|clip| Some(&clip.name) == name.as_ref());
        self.playing = name;
    }

    /// The problem with asking for a clip that is not there, if that is what has been done.
    pub fn unknown_clip(&self) -> Option<Problem> {
        let name = self.playing.as_ref().filter(|_| self.playing_index.is_none())?;
        let all = || {
            format!("its clips are: {}", self.clips.keys().cloned().collect::<Vec<_>>().join(", "))
        };
        let help = did_you_mean(name, self.clips.keys()).unwrap_or_else(all);
        Some(Problem::invalid(format!("its animation has no clip `{name}`")).help(help))
    }
}

impl Default for SpriteAnimation {
    fn default() -> Self {
        Self {
            clips: Arc::default(),
            playing: None,
            speed: 1.0,
            bound: Arc::default(),
            playing_index: None,
        }
    }
}

impl Ruled for SpriteAnimation {
    fn broken_rule(&self) -> Option<Rule> {
        not_negative("speed", self.speed)
    }
}

impl Declared for SpriteAnimation {
    const KEY: &str = "sindri.animation.sprite";
    const REQUIRED: &[&str] = &["clips"];

    fn bind(&mut self, binder: &mut Binder<'_>) {
        binder.keep_rules(self);
        let (siblings, entity) = (binder.siblings, binder.entity);
        let sprite = siblings.sprites.get(entity).map(Sprite::texture);
        let reference = sprite.or(siblings.ui_images.get(entity).map(UiImage::texture));
        let picture = reference.map(|reference| binder.picture(reference));
        if picture.is_none() {
            binder.report(
                &[],
                Problem::warning("its animation has no sprite or UI image to show on"),
            );
        }
        let bind_clip = |(name, clip): (&String, &Clip)| {
            let Clip { seconds_per_frame, looping, .. } = *clip;
            binder.require(!clip.frames.is_empty(), &["clips", name, "frames"], "not be empty");
            binder.require(
                seconds_per_frame > 0.0,
                &["clips", name, "seconds_per_frame"],
                "be above 0",
            );
            let frames = binder.asset(&["clips", name, "frames"], |_, problems| {
                let find = |frame: &String| picture.as_ref().map(|it| it.sprite(frame, problems));
                clip.frames
                    .iter()
                    .map(find)
                    .map(|it| it.unwrap_or(crate::Region::default().rect))
                    .collect()
            });
            let texture = picture.as_ref().map(|picture| picture.texture).unwrap_or_default();
            BoundClip { name: name.as_str().into(), texture, frames, seconds_per_frame, looping }
        };
        self.bound = self.clips.iter().map(bind_clip).collect();
        self.set_playing(self.playing.clone());
        if let Some(problem) = self.unknown_clip() {
            binder.report(&["playing"], problem);
        }
    }
}
