//! Carrying out a game's audio intents, through kira.

mod clips;
mod containers;
mod mixer;

use std::sync::Arc;

use gullin_sim::AudioIntent;
use gullin_world::{AssetSource, Problem};

use clips::Clips;
pub use clips::check_clip;
use mixer::Mixer;

/// A mixer on a sound card, or the reason that there is none.
pub(crate) struct Sound {
    mixer: Result<Mixer, String>,
    clips: Clips,
    /// It plays for as long as it is kept.
    #[cfg(feature = "devices")]
    _device: Option<kira::AudioManager>,
}

impl Sound {
    #[cfg(feature = "devices")]
    pub(crate) fn open() -> Self {
        let opened = kira::AudioManager::new(Default::default())
            .map_err(|it: kira::backend::cpal::Error| it.to_string());
        match opened.and_then(|mut device| Ok((Mixer::new(&mut device)?, device))) {
            Ok((mixer, device)) => {
                Self { mixer: Ok(mixer), clips: Clips::default(), _device: Some(device) }
            }
            Err(cause) => Self::silent(format!("no sound card could be opened: {cause}")),
        }
    }

    #[cfg(not(feature = "devices"))]
    pub(crate) fn open() -> Self {
        Self::silent(
            "this Gullin was built without `--features devices`, which sound and gamepads need"
                .to_owned(),
        )
    }

    pub(crate) fn silent(reason: String) -> Self {
        Self {
            mixer: Err(reason),
            clips: Clips::default(),
            #[cfg(feature = "devices")]
            _device: None,
        }
    }

    /// Returns what could not be heard, and why.
    pub(crate) fn carry_out(
        &mut self,
        intents: &[AudioIntent],
        assets: &Arc<dyn AssetSource>,
    ) -> Vec<Problem> {
        let mut problems = Vec::new();
        match &mut self.mixer {
            Ok(mixer) => mixer.carry_out(intents, |id| self.clips.get(id, assets, &mut problems)),
            Err(reason) if intents.iter().any(|it| matches!(it, AudioIntent::Play { .. })) => {
                problems.push(Problem::warning(format!("the game runs silent, because {reason}")));
            }
            Err(_) => {}
        }
        problems
    }

    /// Holds everything, or lets it go on, unknown to the game.
    pub(crate) fn set_held(&mut self, is_held: bool) {
        self.mixer.iter_mut().for_each(|it| it.set_held(is_held));
    }

    /// Stops everything, and puts every bus back to full volume.
    pub(crate) fn reset(&mut self) {
        self.mixer.iter_mut().for_each(Mixer::reset);
    }

    pub(crate) fn forget_clips(&mut self) {
        self.clips = Clips::default();
    }
}
