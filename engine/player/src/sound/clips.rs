use std::collections::BTreeMap;
use std::io::Cursor;
use std::sync::Arc;

use gullin_world::{AssetId, AssetSource, Problem};
use kira::sound::static_sound::StaticSoundData;

/// Clips, each decoded when it is first played.
#[derive(Default)]
pub(super) struct Clips(BTreeMap<Arc<str>, Option<StaticSoundData>>);

impl Clips {
    /// A clip that is not there has been reported by the game.
    pub(super) fn get(
        &mut self,
        id: &Arc<str>,
        assets: &Arc<dyn AssetSource>,
        problems: &mut Vec<Problem>,
    ) -> Option<StaticSoundData> {
        let load = || {
            let id = AssetId::new(id).ok()?;
            decode(&assets.describe(&id), assets.read(&id).ok()?)
                .map_err(|it| problems.push(it))
                .ok()
        };
        self.0.entry(id.clone()).or_insert_with(load).clone()
    }
}

/// Decodes all of a WAV, Ogg Vorbis or MP3 file, to see that it can be played.
pub fn check_clip(name: &str, bytes: Vec<u8>) -> Result<(), Problem> {
    decode(name, bytes).map(drop)
}

pub(super) fn decode(name: &str, bytes: Vec<u8>) -> Result<StaticSoundData, Problem> {
    let help = match bytes.starts_with(b"version https://git-lfs") {
        true => "it is a Git LFS pointer: run `git lfs pull`",
        false => "export it again as a mono or stereo WAV, Ogg Vorbis or MP3",
    };
    let decoded = StaticSoundData::from_cursor(Cursor::new(bytes)).map_err(|it| it.to_string());
    let playable = decoded.and_then(|it| match it.num_frames() > 0 && it.sample_rate > 0 {
        true => Ok(it),
        false => Err("it has no samples".to_owned()),
    });
    playable.map_err(|cause| {
        Problem::invalid(format!("{name} is not a readable sound: {cause}")).help(help)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each is half a second of 440 Hz, at half of full scale.
    const TONES: [&[u8]; 2] = [
        include_bytes!("../../tests/clips/tone.ogg"),
        include_bytes!("../../tests/clips/tone.mp3"),
    ];

    #[test]
    fn ogg_and_mp3_decode_to_their_pitch_and_level() {
        for bytes in TONES {
            let clip = decode("tone", bytes.to_vec()).unwrap();
            let quarter: Vec<_> = clip.frames[2000..6000].iter().map(|it| it.left).collect();
            let rises = quarter.windows(2).filter(|it| it[0] < 0.0 && it[1] >= 0.0).count();
            let peak = quarter.iter().copied().fold(0.0, f32::max);
            assert!(
                clip.sample_rate == 16_000 && rises.abs_diff(110) <= 1 && (peak - 0.5).abs() < 0.05,
                "{rises} {peak}"
            );
        }
    }

    #[test]
    fn a_clip_that_is_cut_or_damaged_anywhere_is_decoded_or_refused() {
        for bytes in TONES {
            let cut = (0..bytes.len()).step_by(97).map(|at| bytes[..at].to_vec());
            let damaged = (0..bytes.len())
                .step_by(41)
                .map(|at| [&bytes[..at], &[!bytes[at]], &bytes[at + 1..]].concat());
            let refusals: Vec<_> =
                cut.chain(damaged).filter_map(|it| check_clip("tone", it).err()).collect();
            assert!(
                !refusals.is_empty()
                    && refusals
                        .iter()
                        .all(|it| it.message().starts_with("tone is not a readable sound: "))
            );
        }
    }
}
