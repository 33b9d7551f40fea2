//! Taking off a sound file what would trip the decoder: tags, and lengths that were never filled in.

/// A tool that writes a WAV to a pipe cannot go back to fill in its length, so it claims about 2 or 4 GiB.
const LEAST_PLACEHOLDER_LENGTH: usize = 0x7f00_0000;
/// The codes in a WAV's format chunk for Microsoft's ADPCM and for the IMA's.
const ADPCM_CODES: [usize; 2] = [0x02, 0x11];

/// A file that is ready for the decoder.
#[derive(Debug)]
pub struct Prepared {
    /// Its content.
    pub bytes: Vec<u8>,
    /// For ADPCM, whose last block is filled up with frames that are not part of the sound.
    pub last_block: Option<LastBlock>,
}

/// What is known of the end of an ADPCM sound.
#[derive(Debug)]
pub struct LastBlock {
    /// The most frames that a block can have.
    most_frames: usize,
    /// The frames that were added here, to make a short block whole.
    added_frames: usize,
    /// The length of the sound, if the file gives it.
    stated_frames: Option<usize>,
}

impl LastBlock {
    /// How many of the decoded frames are the sound's.
    pub fn frames_to_keep(&self, decoded: usize) -> usize {
        let stored = decoded.saturating_sub(self.added_frames);
        match self.stated_frames {
            Some(stated) if stated > 0 && stored.abs_diff(stated) < self.most_frames => {
                stated.min(stored)
            }
            _ => stored,
        }
    }
}

/// Mends what the decoder would misread. Anything that is not recognised is left as it is, for the
/// decoder to judge.
pub fn prepare(file: &[u8]) -> Prepared {
    let file = without_leading_tags(file);
    if file.starts_with(b"RIFF") {
        plain_wav(file).unwrap_or_else(|| Prepared { bytes: file.to_vec(), last_block: None })
    } else {
        Prepared { bytes: without_trailing_tags(file).to_vec(), last_block: None }
    }
}

/// Skips any ID3v2 tags. The decoder searches only the first MiB for sound, and can take a picture
/// in a tag for it.
pub(super) fn without_leading_tags(mut file: &[u8]) -> &[u8] {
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

/// An MP3 may end with an APE tag, which can also hold a picture, and then an ID3v1 tag.
fn without_trailing_tags(file: &[u8]) -> &[u8] {
    let before_id3 = match file.split_last_chunk::<128>() {
        Some((before, tag)) if tag.starts_with(b"TAG") => before,
        _ => file,
    };
    let ape_start = || {
        let footer = before_id3.last_chunk::<32>().filter(|end| end.starts_with(b"APETAGEX"))?;
        let has_header = footer[23] & 0x80 != 0;
        let after_header = before_id3.len().checked_sub(read_u32(footer, 12)?)?;
        after_header.checked_sub(if has_header { 32 } else { 0 })
    };
    ape_start().map_or(file, |start| &file[..start])
}

/// The chunks of a WAV that its sound is made from.
pub(super) struct Wav<'a> {
    format: &'a [u8],
    pub(super) samples: &'a [u8],
    stated_frames: Option<usize>,
}

/// Finds them, unless the file ends too soon or lacks one.
pub(super) fn read_wav(file: &[u8]) -> Option<Wav<'_>> {
    let riff_length = read_u32(file, 4)?;
    let (mut format, mut stated_frames) = (None, None);
    let mut offset = 12;
    let (length, rest) = loop {
        let length = read_u32(file, offset + 4)?;
        let rest = &file[offset + 8..];
        match &file[offset..offset + 4] {
            b"data" => break (length, rest),
            b"fmt " => format = rest.get(..length),
            b"fact" => stated_frames = read_u32(rest, 0),
            _ => {}
        }
        offset += 8 + rest.get(..length)?.len().next_multiple_of(2);
    };
    let format = format?;

    // Other tools leave a length of 0. Then nothing after the header counts as part of the file.
    let is_riff_unfinished = riff_length <= offset || riff_length >= LEAST_PLACEHOLDER_LENGTH;
    let is_unknown = length >= LEAST_PLACEHOLDER_LENGTH || length == 0 && is_riff_unfinished;
    let samples = if is_unknown { rest } else { rest.get(..length)? };
    Some(Wav { format, samples, stated_frames })
}

/// What follows the page that an Ogg file starts with, unless the file ends within that page.
pub(super) fn after_ogg_page(file: &[u8]) -> Option<&[u8]> {
    // The header's last byte counts the segments. The length of each comes next.
    let (header, rest) = file.split_first_chunk::<27>()?;
    let (lengths, body) = rest.split_at_checked(header[26].into())?;
    body.get(lengths.iter().map(|&length| usize::from(length)).sum()..)
}

/// A WAV of only its format and its samples, with true lengths.
fn plain_wav(file: &[u8]) -> Option<Prepared> {
    let Wav { format, samples, stated_frames } = read_wav(file)?;
    let mut samples = samples.to_vec();

    let mut last_block = None;
    if ADPCM_CODES.contains(&read_u16(format, 0)?) {
        let (channels, block_bytes) = (read_u16(format, 2)?, read_u16(format, 12)?);
        // The decoder would drop a last block that is short. A byte holds two samples.
        let whole = samples.len().checked_next_multiple_of(block_bytes)?;
        last_block = Some(LastBlock {
            most_frames: (2 * block_bytes).checked_div(channels)?,
            added_frames: 2 * (whole - samples.len()) / channels,
            stated_frames,
        });
        samples.resize(whole, 0);
    }
    let body = [&file[8..12], &chunk(b"fmt ", format)?, &chunk(b"data", &samples)?].concat();
    Some(Prepared { bytes: chunk(b"RIFF", &body)?, last_block })
}

fn chunk(name: &[u8; 4], body: &[u8]) -> Option<Vec<u8>> {
    let length = u32::try_from(body.len()).ok()?.to_le_bytes();
    let padding = &[0][..body.len() % 2];
    Some([name, &length, body, padding].concat())
}

fn read_u16(bytes: &[u8], offset: usize) -> Option<usize> {
    Some(u16::from_le_bytes(*bytes.get(offset..)?.first_chunk()?).into())
}

fn read_u32(bytes: &[u8], offset: usize) -> Option<usize> {
    u32::from_le_bytes(*bytes.get(offset..)?.first_chunk()?).try_into().ok()
}
