//! What the player asks of the page: sound, storage, and somewhere to put what the game says.

use std::collections::BTreeSet;
use std::io;
use std::sync::Arc;

use gullin_host::{Notice, Speaker};
use gullin_sim::{AudioIntent, SaveBackend};
use gullin_world::{AssetId, AssetSource, Problem};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// The class in `sound.js`.
    pub type Sound;
    #[wasm_bindgen(method, js_name = addClip)]
    fn add_clip(this: &Sound, id: &str, bytes: Vec<u8>);
    #[wasm_bindgen(method)]
    fn play(this: &Sound, id: &str, bus: &str, volume: f32, looped: bool, source: &str);
    #[wasm_bindgen(method)]
    fn stop(this: &Sound, source: Option<&str>);
    #[wasm_bindgen(method, js_name = setVolume)]
    fn set_volume(this: &Sound, bus: &str, volume: f32);
    #[wasm_bindgen(method, js_name = setVoicesPaused)]
    fn set_voices_paused(this: &Sound, is_paused: bool);
    #[wasm_bindgen(method, js_name = setHeld)]
    fn set_held(this: &Sound, is_held: bool);

    /// The class in `storage.js`.
    pub type Saves;
    #[wasm_bindgen(method, js_name = read)]
    fn read_text(this: &Saves) -> Option<String>;
    #[wasm_bindgen(method, catch, js_name = write)]
    fn write_text(this: &Saves, text: &str) -> Result<(), js_sys::Error>;
    #[wasm_bindgen(method, catch, js_name = setAside)]
    fn move_aside(this: &Saves) -> Result<(), js_sys::Error>;

    /// The function that is given each bug report.
    pub type SaveReport;
    #[wasm_bindgen(method)]
    fn call(this: &SaveReport, receiver: JsValue, text: &str);

    #[wasm_bindgen(js_namespace = console)]
    fn log(line: &str);
    #[wasm_bindgen(js_namespace = console)]
    fn warn(line: &str);
    #[wasm_bindgen(js_namespace = console)]
    fn error(line: &str);
}

/// A clip whose file is larger than this is decoded when it is first played, and not at the start.
const LARGEST_EARLY_CLIP: usize = 512 << 10;

/// The page's sound, and the clips that it has been given.
pub(crate) struct PageSpeaker {
    sound: Sound,
    clips: BTreeSet<Arc<str>>,
}

impl PageSpeaker {
    /// The browser decodes in the background, so short clips are given to it now and never lag.
    pub(crate) fn new<'a>(
        sound: Sound,
        clips: impl Iterator<Item = (&'a AssetId, &'a [u8])>,
    ) -> Self {
        let mut speaker = Self { sound, clips: BTreeSet::new() };
        for (id, bytes) in clips.filter(|(_, bytes)| bytes.len() <= LARGEST_EARLY_CLIP) {
            speaker.sound.add_clip(id.as_str(), bytes.to_vec());
            speaker.clips.insert(id.as_str().into());
        }
        speaker
    }
}

impl Speaker for PageSpeaker {
    fn carry_out(
        &mut self,
        intents: &[AudioIntent],
        assets: &Arc<dyn AssetSource>,
    ) -> Vec<Problem> {
        let sound = &self.sound;
        for intent in intents {
            match intent {
                AudioIntent::Play { clip, bus, volume, looped, source } => {
                    // The game has already reported a clip that is missing.
                    let Ok(id) = AssetId::new(clip) else { continue };
                    if self.clips.insert(id.as_str().into())
                        && let Ok(bytes) = assets.read(&id)
                    {
                        sound.add_clip(id.as_str(), bytes);
                    }
                    let source = source.map(|entity| entity.to_bits().to_string());
                    sound.play(id.as_str(), bus, *volume, *looped, &source.unwrap_or_default());
                }
                AudioIntent::SetVolume { bus, volume } => sound.set_volume(bus, *volume),
                AudioIntent::Stop(entity) => sound.stop(Some(&entity.to_bits().to_string())),
                AudioIntent::StopAll => sound.stop(None),
                AudioIntent::PauseAll => sound.set_voices_paused(true),
                AudioIntent::ResumeAll => sound.set_voices_paused(false),
                _ => {}
            }
        }
        Vec::new()
    }

    fn set_paused(&mut self, is_paused: bool) {
        self.sound.set_held(is_paused);
    }

    fn reset(&mut self) {
        self.sound.stop(None);
    }

    fn forget_clips(&mut self) {
        self.clips.clear();
    }
}

impl SaveBackend for Saves {
    fn read(&mut self) -> io::Result<Option<Vec<u8>>> {
        Ok(self.read_text().map(String::into_bytes))
    }

    fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.write_text(&String::from_utf8_lossy(bytes)).map_err(as_io_error)
    }

    fn set_aside(&mut self) -> io::Result<()> {
        self.move_aside().map_err(as_io_error)
    }
}

fn as_io_error(error: js_sys::Error) -> io::Error {
    io::Error::other(String::from(error.message()))
}

/// Saves a report, and puts any other notice in the browser's console.
pub(crate) fn show(notice: Notice, save_report: &SaveReport) {
    match notice {
        Notice::Report(text) => save_report.call(JsValue::NULL, &text),
        Notice::Printed(line) => log(&line),
        Notice::Problem(problem) if problem.is_warning() => warn(&problem.to_string()),
        Notice::Problem(problem) => error(&problem.to_string()),
        Notice::Status(_) => {}
    }
}
