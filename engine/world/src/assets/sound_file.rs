//! Telling a sound file from one that cannot be played, without decoding it.

use crate::Problem;

/// Refuses a file that is plainly not a WAV, Ogg Vorbis or MP3 sound. One that passes may still be
/// damaged further in.
pub fn check_format(name: &str, file: &[u8]) -> Result<(), Problem> {
    if file.starts_with(b"version https://git-lfs") {
        return Err(unreadable(name, "it is a Git LFS pointer").help("run `git lfs pull`"));
    }
    let file = without_leading_tags(file);
    // An MP3 has no mark of its own. Each of its frames starts with eleven set bits.
    let has_sound = |bytes: &[u8]| matches!(bytes, b"RIFF" | b"OggS" | [0xff, 0xe0..=0xff, ..]);
    match unsupported_format(file) {
        Some(format) => Err(unreadable(name, format_args!("it is in {format} format"))),
        None if file.is_empty() => Err(unreadable(name, "it is empty")),
        None if file.windows(4).any(has_sound) => Ok(()),
        None => Err(unreadable(name, "it is not in any format of sound")),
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

/// Skips any ID3v2 tags. The decoder searches only the first MiB for sound, and can take a picture
/// in a tag for it.
pub fn without_leading_tags(mut file: &[u8]) -> &[u8] {
    while let [b'I', b'D', b'3', version, _, flags, a, b, c, d, rest @ ..] = file {
        // The length has seven bits in each byte.
        let length =
            [a, b, c, d].into_iter().fold(0, |sum, byte| sum << 7 | usize::from(byte & 0x7f));
        let has_footer = *version >= 4 && flags & 0x10 != 0;
        match rest.get(length + if has_footer { 10 } else { 0 }..) {
            Some(after) => file = after,
            None => break,
        }
    }
    file
}
