use std::collections::BTreeMap;
use std::io::Cursor;
use std::sync::Arc;

use gullin_world::sound_file::{self, Prepared};
use gullin_world::{AssetId, AssetSource, Problem};
use kira::sound::static_sound::StaticSoundData;

/// Clips, each decoded when it is first played.
#[derive(Default)]
pub(super) struct Clips(BTreeMap<Arc<str>, Option<StaticSoundData>>);

impl Clips {
    /// The decoded clip, or `None` if it cannot be played. The game has already reported a clip
    /// that is missing or is no sound.
    pub(super) fn get(
        &mut self,
        id: &Arc<str>,
        assets: &Arc<dyn AssetSource>,
        problems: &mut Vec<Problem>,
    ) -> Option<StaticSoundData> {
        let load = || {
            let id = AssetId::new(id).ok()?;
            let (name, bytes) = (assets.describe(&id), assets.read(&id).ok()?);
            sound_file::check_format(&name, &bytes).ok()?;
            decode(&name, bytes).map_err(|problem| problems.push(problem)).ok()
        };
        self.0.entry(id.clone()).or_insert_with(load).clone()
    }
}

/// Decodes all of a WAV, Ogg Vorbis or MP3 file, to see that it can be played.
pub fn check_clip(name: &str, bytes: Vec<u8>) -> Result<(), Problem> {
    decode(name, bytes).map(drop)
}

/// A clip in a form that every browser's own decoder reads as Gullin's does. Tags are taken off, a
/// WAV gets its true length, and ADPCM, which browsers lack, becomes 16-bit stereo.
pub fn clip_for_browsers(name: &str, file: Vec<u8>) -> Result<Vec<u8>, Problem> {
    let prepared = sound_file::prepare(&file);
    if prepared.last_block.is_none() {
        return Ok(prepared.bytes);
    }
    let clip = decode(name, file)?;
    let channels = clip.frames.iter().flat_map(|frame| [frame.left, frame.right]);
    let samples: Vec<u8> =
        channels.flat_map(|sample| ((sample * 32_768.0) as i16).to_le_bytes()).collect();
    let (length, rate) = (samples.len() as u32, clip.sample_rate);
    // The second word is format 1 with two channels, and the last is 4 bytes a frame at 16 bits.
    let format = [16, 0x0002_0001, rate, rate.saturating_mul(4), 0x0010_0004].map(u32::to_le_bytes);
    let (whole, length) = ((36 + length).to_le_bytes(), length.to_le_bytes());
    Ok([b"RIFF", &whole[..], b"WAVEfmt ", format.as_flattened(), b"data", &length, &samples]
        .concat())
}

pub(super) fn decode(name: &str, bytes: Vec<u8>) -> Result<StaticSoundData, Problem> {
    sound_file::check_format(name, &bytes)?;
    let Prepared { bytes, last_block } = sound_file::prepare(&bytes);
    let mut clip = StaticSoundData::from_cursor(Cursor::new(bytes))
        .map_err(|error| sound_file::unreadable(name, error))?;
    if let Some(last_block) = last_block {
        clip.frames = clip.frames[..last_block.frames_to_keep(clip.frames.len())].into();
    }
    if clip.num_frames() == 0 || clip.sample_rate == 0 {
        return Err(sound_file::unreadable(name, "it has no samples"));
    }
    Ok(clip)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each is half a second of 440 Hz, at half of full scale.
    const TONES: [&[u8]; 4] =
        [include_bytes!("../../tests/clips/tone.ogg"), MP3, IMA_ADPCM, MS_ADPCM];
    const MP3: &[u8] = include_bytes!("../../tests/clips/tone.mp3");
    const IMA_ADPCM: &[u8] = include_bytes!("../../tests/clips/tone-ima.wav");
    const MS_ADPCM: &[u8] = include_bytes!("../../tests/clips/tone-ms.wav");

    fn samples(bytes: &[u8]) -> Vec<f32> {
        decode("clip", bytes.to_vec()).unwrap().frames.iter().map(|frame| frame.left).collect()
    }

    /// A WAV of 16-bit mono samples, which claims these lengths for the whole and for the samples.
    fn wav(riff_length: u32, data_length: u32, data: &[u8]) -> Vec<u8> {
        let format = b"WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x80\x3e\0\0\x02\0\x10\0data";
        [b"RIFF", &riff_length.to_le_bytes(), &format[..], &data_length.to_le_bytes(), data]
            .concat()
    }

    #[test]
    fn an_mp3_sounds_the_same_whatever_pictures_its_tags_hold() {
        // Two MiB that look like sound, as parts of a real picture can.
        let picture: Vec<u8> = MP3.iter().copied().cycle().take(2 << 20).collect();
        let id3 = [b"ID3\x03\0\0\x01\0\0\0", &picture[..]].concat();
        let with_footer =
            [b"ID3\x04\0\x10\x01\0\0\0", &picture[..], b"3DI\x04\0\x10\x01\0\0\0"].concat();
        let ape = [&picture[..], b"APETAGEX\xd0\x07\0\0\x20\0\x20\0", &[0; 16]].concat();
        let id3v1 = [&b"TAG"[..], &[0; 125]].concat();
        for parts in
            [&[&id3, MP3][..], &[&with_footer, &id3, MP3], &[MP3, &ape], &[MP3, &ape, &id3v1]]
        {
            assert!(samples(&parts.concat()) == samples(MP3));
        }
    }

    #[test]
    fn a_wav_of_unknown_length_plays_to_its_end_and_one_that_is_cut_short_is_refused() {
        let data: Vec<u8> = (0..3000_i16).flat_map(i16::to_le_bytes).collect();
        let whole = samples(&wav(6036, 6000, &data));
        assert_eq!(whole.len(), 3000);
        for (riff_length, data_length) in [
            (u32::MAX, u32::MAX),
            (0x7fff_f024, 0x7fff_f000),
            (0, 0),
            (36, 0),
            (0, 6000),
            (u32::MAX, 0),
        ] {
            assert!(
                samples(&wav(riff_length, data_length, &data)) == whole,
                "{riff_length} {data_length}"
            );
        }
        assert!(check_clip("cut", wav(6036, 6000, &data[..4000])).is_err());
        assert!(check_clip("empty", wav(48, 0, b"LIST\x04\0\0\0INFO")).is_err());
    }

    #[test]
    fn an_adpcm_wav_has_its_exact_length_even_if_its_last_block_is_short() {
        assert_eq!([samples(IMA_ADPCM).len(), samples(MS_ADPCM).len()], [8000; 2]);
        let mut short = IMA_ADPCM[..IMA_ADPCM.len() - 100].to_vec();
        let length_at = short.windows(4).position(|name| name == b"data").unwrap() + 4;
        let length = (short.len() - length_at - 4) as u32;
        short[length_at..][..4].copy_from_slice(&length.to_le_bytes());
        // Sixteen blocks of 505 frames, less two for each byte.
        assert!(samples(&short) == samples(IMA_ADPCM)[..16 * 505 - 200]);
    }

    #[test]
    fn adpcm_becomes_plain_samples_for_browsers_and_loses_nothing() {
        for adpcm in [IMA_ADPCM, MS_ADPCM] {
            let plain = clip_for_browsers("clip", adpcm.to_vec()).unwrap();
            assert_eq!((&plain[20..22], plain.len()), (&[1, 0][..], 44 + 8000 * 4));
            assert!(samples(&plain) == samples(adpcm));
        }
    }

    #[test]
    fn a_wav_or_an_ogg_that_is_cut_short_is_refused_without_decoding_it() {
        for whole in [TONES[0], IMA_ADPCM, MS_ADPCM, sound_file::SILENCE.as_bytes()] {
            assert!(!samples(whole).is_empty());
            for length in [4, 30, whole.len() / 2, whole.len() - 2] {
                let problem = sound_file::check_format("a", &whole[..length]).unwrap_err();
                assert!(problem.message().contains("it is cut short"), "{length}: {problem}");
            }
        }
    }

    #[test]
    fn a_sound_in_another_format_is_refused_under_that_name() {
        let problem = check_clip("a.wav", b"fLaC\0\0\0\x22".to_vec()).unwrap_err();
        assert_eq!(problem.message(), "a.wav is not a readable sound: it is in FLAC format");
    }

    #[test]
    fn each_format_decodes_to_its_pitch_and_level() {
        for bytes in TONES {
            let clip = decode("tone", bytes.to_vec()).unwrap();
            let quarter: Vec<_> = clip.frames[2000..6000].iter().map(|frame| frame.left).collect();
            let rises = quarter.windows(2).filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0).count();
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
                cut.chain(damaged).filter_map(|bytes| check_clip("tone", bytes).err()).collect();
            assert!(
                !refusals.is_empty()
                    && refusals.iter().all(|problem| problem
                        .message()
                        .starts_with("tone is not a readable sound: "))
            );
        }
    }
}
