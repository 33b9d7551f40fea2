use std::collections::BTreeMap;
use std::sync::Arc;

use gullin_frame::{TexelRect, TextureId};

use super::prelude::*;
use super::{Sprite, UiImage};
use crate::assets::Picture;
use crate::document::SheetClip;
use crate::{Problem, did_you_mean};

/// Clips of a sheet's frames, which play on the entity's sprite or UI image.
#[component(key = "sindri.animation.sprite", shows = [Appearance::Sprite, Appearance::UiImage, Appearance::Shadow])]
pub struct SpriteAnimation {
    /// The clips, by name. The tags of an Aseprite file are clips too, unless one here has the same name.
    clips: Arc<BTreeMap<String, Clip>>,
    /// The name of the clip that plays. How far it has got is not saved.
    playing: Option<Arc<str>>,
    /// How fast the clip plays. 1 is normal, and 0 holds the frame.
    #[field(default = 1.0, min = 0, live)]
    pub speed: f32,
    /// Its clips, with their frames found in the sheet.
    #[field(derived)]
    bound: Arc<[BoundClip]>,
    /// The position in `bound` of the clip that plays.
    #[field(derived)]
    playing_index: Option<usize>,
}

/// One animation.
#[fields]
struct Clip {
    /// The names of its sprites in the sheet, in order.
    #[field(required)]
    frames: Vec<String>,
    /// How long each frame shows.
    #[field(required, above = 0)]
    seconds_per_frame: f32,
    /// Whether it starts again at its end, in place of holding its last frame.
    #[field(default = true)]
    looping: bool,
}

/// A clip with its frames found in the sheet.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BoundClip {
    /// Its name.
    pub name: Arc<str>,
    /// The image that its frames are parts of.
    pub texture: TextureId,
    /// Its frames. There is at least one.
    pub frames: Arc<[TexelRect]>,
    /// How long each frame shows. If all show for the same time, that is given only once.
    seconds: Arc<[f32]>,
    /// Whether it starts again, rather than holding its last frame.
    pub looping: bool,
}

impl BoundClip {
    /// How long every frame shows, if that is the same for all of them.
    #[inline]
    pub fn even_seconds(&self) -> Option<f32> {
        (self.seconds.len() == 1).then(|| self.seconds[0])
    }

    /// How long the frame at this position in the clip shows. It is above 0.
    pub fn seconds(&self, frame: usize) -> f32 {
        self.even_seconds().unwrap_or_else(|| self.seconds[frame])
    }

    /// A clip that an image's own file holds. `sprite` is what the entity's texture names after a `#`.
    pub(crate) fn of_picture(
        picture: &Picture,
        sprite: Option<&str>,
        name: &str,
        clip: &SheetClip,
    ) -> Self {
        let (frames, mut seconds): (Vec<_>, Vec<_>) = clip
            .frames
            .iter()
            .map(|&(number, seconds)| (picture.frame(number, sprite), seconds))
            .unzip();
        if seconds.iter().all(|&time| time == seconds[0]) {
            seconds.truncate(1);
        }
        let (frames, seconds) = (frames.into(), seconds.into());
        Self { name: name.into(), texture: picture.texture, frames, seconds, looping: clip.looping }
    }
}

impl SpriteAnimation {
    /// The name of the clip that was asked for, whether or not such a clip exists.
    pub fn playing_name(&self) -> Option<&Arc<str>> {
        self.playing.as_ref()
    }

    /// Its clips, with their frames found in the sheet.
    pub fn clips(&self) -> &[BoundClip] {
        &self.bound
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

    /// Returns a problem if the clip that was asked for does not exist.
    pub fn unknown_clip(&self) -> Option<Problem> {
        let name = self.playing.as_ref().filter(|_| self.playing_index.is_none())?;
        let names: Vec<&str> = self.bound.iter().map(|clip| &*clip.name).collect();
        let all = || match names[..] {
            [] => "give it `clips`, or use an Aseprite file that has tags".to_owned(),
            _ => format!("its clips are: {}", names.join(", ")),
        };
        let help = did_you_mean(name, &names).unwrap_or_else(all);
        Some(Problem::invalid(format!("its animation has no clip `{name}`")).help(help))
    }
}

impl Checked for SpriteAnimation {
    fn bind(&mut self, binder: &mut Binder<'_>) {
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

            let frames = binder.asset(&["clips", name, "frames"], |_, problems| {
                let find = |frame: &String| {
                    picture.as_ref().map(|picture| picture.sprite(frame, problems))
                };
                clip.frames
                    .iter()
                    .map(find)
                    .map(|region| region.unwrap_or(crate::Region::default().rect))
                    .collect()
            });
            let texture = picture.as_ref().map(|picture| picture.texture).unwrap_or_default();
            let seconds = [seconds_per_frame].into();
            BoundClip { name: name.as_str().into(), texture, frames, seconds, looping }
        };
        let mut bound: Vec<_> = self.clips.iter().map(bind_clip).collect();
        if let Some(picture) = &picture {
            let sprite = reference.and_then(|reference| Some(reference.split_once('#')?.1));
            let is_kept = |clip: &&BoundClip| !self.clips.contains_key(&*clip.name);
            bound.extend(picture.clips(sprite).iter().filter(is_kept).cloned());
        }
        self.bound = bound.into();
        self.set_playing(self.playing.clone());
        if let Some(problem) = self.unknown_clip() {
            binder.report(&["playing"], problem);
        }
    }
}
