//! Carrying out a game's audio intents, through kira.

mod clips;
mod mixer;

use std::sync::Arc;

use gullin_host::Speaker;
use gullin_sim::AudioIntent;
use gullin_world::{AssetSource, Problem};

use clips::Clips;
pub use clips::{check_clip, clip_for_browsers};
use mixer::Mixer;

/// A mixer on a sound card, or the reason that there is none.
pub struct Sound {
    mixer: Result<Mixer, String>,
    clips: Clips,
    /// It plays for as long as it is kept.
    _device: Option<kira::AudioManager>,
}

impl Sound {
    /// Opens the usual sound card. Without one, the first sound is reported as unheard.
    pub fn open() -> Self {
        let opened = kira::AudioManager::new(Default::default())
            .map_err(|error: kira::backend::cpal::Error| error.to_string());
        match opened.and_then(|mut device| Ok((Mixer::new(&mut device)?, device))) {
            Ok((mixer, device)) => {
                Self { mixer: Ok(mixer), clips: Clips::default(), _device: Some(device) }
            }
            Err(cause) => Self::silent(format!("no sound card could be opened: {cause}")),
        }
    }

    fn silent(reason: String) -> Self {
        Self { mixer: Err(reason), clips: Clips::default(), _device: None }
    }
}

impl Speaker for Sound {
    fn carry_out(
        &mut self,
        intents: &[AudioIntent],
        assets: &Arc<dyn AssetSource>,
    ) -> Vec<Problem> {
        let mut problems = Vec::new();
        match &mut self.mixer {
            Ok(mixer) => mixer.carry_out(intents, |id| self.clips.get(id, assets, &mut problems)),
            Err(reason)
                if intents.iter().any(|intent| matches!(intent, AudioIntent::Play { .. })) =>
            {
                problems.push(Problem::warning(format!("the game runs silent, because {reason}")));
            }
            Err(_) => {}
        }
        problems
    }

    fn set_paused(&mut self, is_paused: bool) {
        if let Ok(mixer) = &mut self.mixer {
            mixer.set_held(is_paused);
        }
    }

    fn reset(&mut self) {
        if let Ok(mixer) = &mut self.mixer {
            mixer.reset();
        }
    }

    fn forget_clips(&mut self) {
        self.clips = Clips::default();
    }
}

#[cfg(test)]
mod tests {
    use gullin_session::{Output, Session, SessionOptions};
    use gullin_world::{MemorySource, SceneDocument, SourceFile};

    use super::*;

    #[test]
    fn with_no_sound_card_playing_a_sound_gives_a_warning() {
        let scene = r#"{ "format_version": 10, "entities": [{ "id": "a", "components":
            { "sindri.script": { "source": "a.decay", "script": "A" } } }] }"#;
        let script = r#"script A { fn update(dt: number) { Audio.play("a.decay", 1); } }"#;
        let scene = SceneDocument::parse(SourceFile::new("a.scene", scene)).unwrap();
        let assets: Arc<dyn AssetSource> =
            Arc::new(MemorySource::default().with("a.decay", script));
        let mut session = Session::load(&scene, assets.clone(), SessionOptions::default()).unwrap();
        session.step();
        let mut intents = Vec::new();
        for output in session.take_output() {
            if let Output::Audio(intent) = output {
                intents.push(intent);
            }
        }
        let mut sound = Sound::silent("there is no speaker".to_owned());
        assert_eq!(sound.carry_out(&[], &assets), []);
        let warning = Problem::warning("the game runs silent, because there is no speaker");
        assert_eq!(sound.carry_out(&intents, &assets), [warning]);
    }
}
