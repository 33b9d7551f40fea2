//! A voice is heard at its own volume, times its bus's, times the master's.

use std::collections::BTreeMap;
use std::sync::Arc;

use gullin_sim::AudioIntent;
use gullin_world::EntityId;
use kira::sound::PlaybackState;
use kira::sound::static_sound::{StaticSoundData, StaticSoundHandle};
use kira::track::{TrackBuilder, TrackHandle};
use kira::{Decibels, Tween};

const MASTER: &str = "master";

pub(super) struct Mixer {
    master: TrackHandle,
    buses: BTreeMap<Arc<str>, TrackHandle>,
    voices: Vec<Voice>,
}

struct Voice {
    handle: StaticSoundHandle,
    source: Option<EntityId>,
    is_paused: bool,
    /// Whether kira was last told to pause it. kira handles a pause before a resume, whichever was
    /// sent first.
    told_paused: bool,
}

impl Mixer {
    pub(super) fn new<B: kira::backend::Backend>(
        manager: &mut kira::AudioManager<B>,
    ) -> Result<Self, String> {
        let master =
            manager.add_sub_track(TrackBuilder::new()).map_err(|error| error.to_string())?;
        Ok(Self { master, buses: BTreeMap::new(), voices: Vec::new() })
    }

    /// Carries out one step's intents. A bus has room for 128 voices, and the master for 128
    /// buses. Any more are not heard.
    pub(super) fn carry_out(
        &mut self,
        intents: &[AudioIntent],
        mut find: impl FnMut(&Arc<str>) -> Option<StaticSoundData>,
    ) {
        self.voices.retain(|voice| voice.handle.state() != PlaybackState::Stopped);
        for intent in intents {
            match *intent {
                AudioIntent::Play { ref clip, ref bus, volume, looped, source } => {
                    let data = find(clip).map(|data| data.volume(decibels(volume)));
                    let data = data.map(|data| if looped { data.loop_region(..) } else { data });
                    let handle = data.and_then(|data| self.bus(bus, 1.0)?.play(data).ok());
                    self.voices.extend(handle.map(|handle| Voice {
                        handle,
                        source,
                        is_paused: false,
                        told_paused: false,
                    }));
                }
                AudioIntent::SetVolume { ref bus, volume } => {
                    if let Some(track) = self.bus(bus, volume) {
                        track.set_volume(decibels(volume), Tween::default());
                    }
                }
                AudioIntent::Stop(entity) => self.stop(|voice| voice.source == Some(entity)),
                AudioIntent::StopAll => self.stop(|_| true),
                AudioIntent::PauseAll | AudioIntent::ResumeAll => {
                    for voice in &mut self.voices {
                        voice.is_paused = matches!(intent, AudioIntent::PauseAll);
                    }
                }
                _ => {}
            }
        }
        for voice in self.voices.iter_mut().filter(|voice| voice.is_paused != voice.told_paused) {
            voice.told_paused = voice.is_paused;
            if voice.is_paused {
                voice.handle.pause(Tween::default())
            } else {
                voice.handle.resume(Tween::default())
            }
        }
    }

    /// Pauses or resumes all sound, apart from whatever the game itself has paused.
    pub(super) fn set_held(&mut self, is_held: bool) {
        if is_held {
            self.master.pause(Tween::default())
        } else {
            self.master.resume(Tween::default())
        }
    }

    pub(super) fn reset(&mut self) {
        self.stop(|_| true);
        for track in self.buses.values_mut().chain([&mut self.master]) {
            track.set_volume(Decibels::IDENTITY, Tween::default());
        }
    }

    /// The bus with this name. A new one starts at `volume`.
    fn bus(&mut self, name: &Arc<str>, volume: f32) -> Option<&mut TrackHandle> {
        if **name == *MASTER {
            return Some(&mut self.master);
        }
        if !self.buses.contains_key(name) {
            let track =
                self.master.add_sub_track(TrackBuilder::new().volume(decibels(volume))).ok()?;
            self.buses.insert(name.clone(), track);
        }
        self.buses.get_mut(name)
    }

    fn stop(&mut self, is_meant: impl Fn(&Voice) -> bool) {
        for mut voice in self.voices.extract_if(.., |voice| is_meant(voice)) {
            voice.handle.stop(Tween::default());
        }
    }
}

/// Converts a volume to decibels. kira treats anything below a thousandth as silence.
fn decibels(volume: f32) -> Decibels {
    Decibels((20.0 * volume.log10()).max(Decibels::SILENCE.0))
}

#[cfg(test)]
mod tests {
    use kira::backend::{Backend, Renderer};
    use kira::{AudioManager, AudioManagerSettings};

    use super::*;
    use crate::sound::clips::decode;
    use AudioIntent::{PauseAll, ResumeAll, StopAll};

    const RATE: u32 = 8000;

    /// A sound card that is only memory.
    struct Tape(Option<Renderer>);

    impl Backend for Tape {
        type Settings = ();
        type Error = ();

        fn setup((): (), _: usize) -> Result<(Self, u32), ()> {
            Ok((Self(None), RATE))
        }

        fn start(&mut self, renderer: Renderer) -> Result<(), ()> {
            self.0 = Some(renderer);
            Ok(())
        }
    }

    struct Desk(AudioManager<Tape>, Mixer);

    impl Desk {
        fn new() -> Self {
            let mut manager = AudioManager::new(AudioManagerSettings::default()).unwrap();
            let mixer = Mixer::new(&mut manager).unwrap();
            Self(manager, mixer)
        }

        /// The left channel of the next tenth of a second. `level` is a steady 0.5, and `ramp` rises
        /// from 0 by a half each second. Each lasts one.
        fn hear(&mut self, intents: &[AudioIntent]) -> Vec<f32> {
            self.1.carry_out(intents, |id| {
                let sample =
                    |at: u32| if **id == *"ramp" { at * 16_384 / RATE } else { 16_384 } as u16;
                let samples: Vec<_> = (0..RATE).flat_map(|at| sample(at).to_le_bytes()).collect();
                let words = [36 + 2 * RATE, 16, 0x1_0001, RATE, 2 * RATE, 0x10_0002, 2 * RATE]
                    .map(u32::to_le_bytes);
                let wav = [
                    b"RIFF",
                    &words[0][..],
                    b"WAVEfmt ",
                    words[1..6].as_flattened(),
                    b"data",
                    &words[6],
                    &samples,
                ];
                Some(decode(id, wav.concat()).unwrap())
            });
            let (renderer, mut samples) =
                (self.0.backend_mut().0.as_mut().unwrap(), vec![0.0; 2 * RATE as usize / 10]);
            renderer.on_start_processing();
            renderer.process(&mut samples, 2);
            samples.into_iter().step_by(2).collect()
        }

        /// Where that ends, in thousandths, which is after any fade.
        fn level(&mut self, intents: &[AudioIntent]) -> i32 {
            (self.hear(intents).pop().unwrap() * 1000.0).round() as i32
        }
    }

    fn play(clip: &str, bus: &str, volume: f32, looped: bool) -> AudioIntent {
        AudioIntent::Play { clip: clip.into(), bus: bus.into(), volume, looped, source: None }
    }

    fn set(bus: &str, volume: f32) -> AudioIntent {
        AudioIntent::SetVolume { bus: bus.into(), volume }
    }

    #[test]
    fn a_voice_is_heard_at_its_volume_times_its_bus_and_the_master() {
        let mut desk = Desk::new();
        assert_eq!(desk.level(&[play("level", "music", 0.8, true)]), 400);
        assert_eq!(desk.level(&[set("music", 0.5)]), 200);
        assert_eq!(desk.level(&[set("master", 0.25), set("effects", 0.0)]), 50);
        assert_eq!(desk.level(&[play("level", "effects", 1.0, false)]), 50);
        assert_eq!(desk.level(&[play("level", "voice", 1.0, false)]), 175);
        assert_eq!(desk.level(&[play("level", "master", 0.2, false)]), 200);
        assert_eq!(desk.level(&[StopAll]), 0);
        assert_eq!(desk.level(&[play("level", "music", 0.8, true)]), 50, "volumes outlive a stop");
    }

    #[test]
    fn a_bus_that_was_turned_down_lets_nothing_through_at_the_start() {
        let samples = Desk::new().hear(&[set("music", 0.0), play("level", "music", 1.0, true)]);
        assert!(samples.iter().all(|sample| *sample == 0.0));
    }

    #[test]
    fn a_clip_ends_and_a_loop_goes_round() {
        for (looped, after) in [(false, 0), (true, 100)] {
            let mut desk = Desk::new();
            assert_eq!(desk.level(&[play("ramp", "a", 1.0, looped)]), 50);
            let levels: Vec<_> = (0..11).map(|_| desk.level(&[])).collect();
            assert_eq!((levels[7], levels[10]), (450, after));
        }
    }

    #[test]
    fn a_pause_keeps_a_voice_s_place_and_spares_later_voices() {
        let mut desk = Desk::new();
        desk.hear(&[play("ramp", "a", 1.0, false)]);
        assert_eq!([desk.level(&[PauseAll]), desk.level(&[ResumeAll, PauseAll])], [0, 0]);
        assert_eq!(desk.level(&[play("level", "a", 0.2, true)]), 100);
        // It has had 0.2 s, and at most the 10 ms of its fade.
        assert!((200..=205).contains(&desk.level(&[ResumeAll])));
        desk.1.set_held(true);
        assert_eq!(desk.level(&[]), 0);
        desk.1.set_held(false);
        assert!((250..=260).contains(&desk.level(&[])));
    }

    #[test]
    fn a_source_s_loop_stops_alone() {
        let (mut desk, entity) = (Desk::new(), EntityId::from_bits(1 << 32 | 1).unwrap());
        let own = AudioIntent::Play {
            clip: "level".into(),
            bus: "a".into(),
            volume: 1.0,
            looped: true,
            source: Some(entity),
        };
        assert_eq!(desk.level(&[own, play("level", "a", 0.2, true)]), 600);
        assert_eq!(desk.level(&[AudioIntent::Stop(entity)]), 100);
    }
}
