//! Telling a sound file from one that cannot be played, without decoding it.

mod containers;

pub use containers::{LastBlock, Prepared, prepare};

use crate::Problem;
use containers::{after_ogg_page, read_wav, without_leading_tags};

/// A WAV file of two silent samples, for a test that needs some clip.
pub const SILENCE: &str = "RIFF\x28\0\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\0\x20\0\0\0\x40\0\0\x02\0\x10\0data\x04\0\0\0\0\0\0\0";

/// Refuses a file that is not a WAV, Ogg Vorbis or MP3 sound, or that is cut short. It does not look
/// at the samples.
pub fn check_format(name: &str, file: &[u8]) -> Result<(), Problem> {
    if file.starts_with(b"version https://git-lfs") {
        return Err(unreadable(name, "it is a Git LFS pointer").help("run `git lfs pull`"));
    }
    let file = without_leading_tags(file);
    if let Some(format) = unsupported_format(file) {
        return Err(unreadable(name, format_args!("it is in {format} format")));
    }
    fault_of(file).map_or(Ok(()), |cause| Err(unreadable(name, cause)))
}

fn fault_of(mut file: &[u8]) -> Option<&'static str> {
    const CUT_SHORT: Option<&str> = Some("it is cut short, or a header in it is damaged");
    match file {
        [] => Some("it is empty"),
        [b'R', b'I', b'F', b'F', ..] => read_wav(file)
            .map_or(CUT_SHORT, |wav| wav.samples.is_empty().then_some("it has no samples")),
        [b'O', b'g', b'g', b'S', ..] => {
            while file.starts_with(b"OggS") {
                let Some(rest) = after_ogg_page(file) else { return CUT_SHORT };
                file = rest;
            }
            None
        }
        _ => {
            // An MP3 has no mark of its own. Each of its frames starts with eleven set bits.
            let has_sound =
                |bytes: &[u8]| matches!(bytes, b"RIFF" | b"OggS" | [0xff, 0xe0..=0xff, ..]);
            (!file.windows(4).any(has_sound)).then_some("it is not in any format of sound")
        }
    }
}

/// The problem of a sound that cannot be played.
pub fn unreadable(name: &str, cause: impl std::fmt::Display) -> Problem {
    Problem::invalid(format!("{name} is not a readable sound: {cause}"))
        .help("export it again as a mono or stereo WAV, Ogg Vorbis or MP3")
}

/// The name of a sound's format, if it is a common one that is not read.
fn unsupported_format(file: &[u8]) -> Option<&'static str> {
    let has = |offset: usize, mark: &[u8]| file.get(offset..offset + mark.len()) == Some(mark);
    let signatures: [(usize, &[u8], &str); 5] = [
        (0, b"fLaC", "FLAC"),
        (28, b"OpusHead", "Opus"),
        (4, b"ftyp", "MPEG-4"),
        (8, b"AIF", "AIFF"),
        (0, b"MThd", "MIDI"),
    ];
    signatures.into_iter().find(|&(offset, mark, _)| has(offset, mark)).map(|(.., name)| name)
}
