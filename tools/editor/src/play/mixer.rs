//! The editor's own volume for each bus, which the game never sees.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use gullin_host::Speaker;
use gullin_player::Sound;
use gullin_sim::AudioIntent;
use gullin_world::{AssetSource, Problem};

const MASTER: &str = "master";

/// Each bus that the game has used.
#[derive(Debug, Default)]
pub(crate) struct Mixer {
    pub(crate) buses: BTreeMap<Arc<str>, Bus>,
}

#[derive(Debug)]
pub(crate) struct Bus {
    /// The volume that the game has set.
    pub(crate) volume: f32,
    /// What the editor multiplies that by.
    pub(crate) fader: f32,
    pub(crate) is_muted: bool,
    pub(crate) is_solo: bool,
    /// The volume that the sound card has now.
    sent: f32,
}

impl Default for Bus {
    fn default() -> Self {
        Self { volume: 1.0, fader: 1.0, is_muted: false, is_solo: false, sent: 1.0 }
    }
}

impl Mixer {
    /// What to tell the sound card, given what the game asked for.
    fn mix(&mut self, intents: &[AudioIntent]) -> Vec<AudioIntent> {
        let mut others = Vec::new();
        for intent in intents {
            match intent {
                AudioIntent::SetVolume { bus, volume } => {
                    self.buses.entry(bus.clone()).or_default().volume = *volume
                }
                AudioIntent::Play { bus, .. } => {
                    self.buses.entry(MASTER.into()).or_default();
                    self.buses.entry(bus.clone()).or_default();
                    others.push(intent.clone());
                }
                _ => others.push(intent.clone()),
            }
        }
        // Every bus is heard through the master, so a solo never silences that.
        let has_solo = self.buses.iter().any(|(name, bus)| bus.is_solo && **name != *MASTER);
        let mut mixed = Vec::new();
        for (name, bus) in &mut self.buses {
            let is_silent = bus.is_muted || has_solo && !bus.is_solo && **name != *MASTER;
            let volume = if is_silent { 0.0 } else { bus.volume * bus.fader };
            if std::mem::replace(&mut bus.sent, volume) != volume {
                mixed.push(AudioIntent::SetVolume { bus: name.clone(), volume });
            }
        }
        [mixed, others].concat()
    }
}

/// A sound card behind a mixer. The card is opened for the game's first sound.
pub(super) struct MixedSpeaker {
    mixer: Rc<RefCell<Mixer>>,
    sound: Option<Sound>,
}

impl MixedSpeaker {
    pub(super) fn new(mixer: &Rc<RefCell<Mixer>>) -> Self {
        Self { mixer: mixer.clone(), sound: None }
    }
}

impl Speaker for MixedSpeaker {
    fn carry_out(
        &mut self,
        intents: &[AudioIntent],
        assets: &Arc<dyn AssetSource>,
    ) -> Vec<Problem> {
        let mixed = self.mixer.borrow_mut().mix(intents);
        if mixed.is_empty() && self.sound.is_none() {
            return Vec::new();
        }
        self.sound.get_or_insert_with(Sound::open).carry_out(&mixed, assets)
    }

    fn set_paused(&mut self, is_paused: bool) {
        if let Some(sound) = &mut self.sound {
            sound.set_paused(is_paused);
        }
    }

    fn reset(&mut self) {
        for bus in self.mixer.borrow_mut().buses.values_mut() {
            (bus.volume, bus.sent) = (1.0, 1.0);
        }
        if let Some(sound) = &mut self.sound {
            sound.reset();
        }
    }

    fn forget_clips(&mut self) {
        if let Some(sound) = &mut self.sound {
            sound.forget_clips();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_solo_silences_the_other_buses_and_ending_it_restores_the_games_volumes() {
        let set = |bus: &str, volume| AudioIntent::SetVolume { bus: bus.into(), volume };
        let mut mixer = Mixer::default();
        let asked = [set("effects", 0.5), set("master", 0.8), set("music", 0.25)];
        assert_eq!(mixer.mix(&asked), asked);

        mixer.buses.get_mut("music").unwrap().is_solo = true;
        assert_eq!(mixer.mix(&[]), [set("effects", 0.0)]);
        assert_eq!(mixer.mix(&[set("effects", 0.75)]), []);

        mixer.buses.get_mut("music").unwrap().is_solo = false;
        mixer.buses.get_mut("music").unwrap().fader = 0.5;
        assert_eq!(mixer.mix(&[]), [set("effects", 0.75), set("music", 0.125)]);
    }
}
