//! The arena shooter's sounds: square waves and noise, as 8-bit WAV files.

const RATE: u32 = 11_025;

pub(crate) fn clips() -> [(&'static str, Vec<u8>); 4] {
    let theme = [110, 165, 220, 165, 131, 196, 262, 196, 98, 147, 196, 147, 123, 185, 247, 165];
    let noise = |at: u32| {
        (at / 3).wrapping_mul(2_654_435_761).rotate_left(13).wrapping_mul(40_503) >> 31 == 1
    };
    [
        ("click", wav(fading(RATE / 25, |at| square(880, at)))),
        ("shot", wav(fading(RATE / 10, |at| square(1400 - at / 2, at)))),
        ("burst", wav(fading(RATE / 3, noise))),
        (
            "theme",
            wav(theme.into_iter().flat_map(|pitch| fading(RATE / 5, move |at| square(pitch, at)))),
        ),
    ]
}

fn square(pitch: u32, at: u32) -> bool {
    (2 * pitch * at / RATE).is_multiple_of(2)
}

fn fading(length: u32, is_high: impl Fn(u32) -> bool) -> impl Iterator<Item = u8> {
    (0..length).map(move |at| {
        let level = (48 * (length - at) / length) as u8;
        if is_high(at) { 128 + level } else { 128 - level }
    })
}

fn wav(samples: impl Iterator<Item = u8>) -> Vec<u8> {
    let mut samples: Vec<_> = samples.collect();
    samples.resize(samples.len().next_multiple_of(2), 128);
    let length = samples.len() as u32;
    // Plain samples in one channel, at one byte each.
    let format = [16, 0x1_0001, RATE, RATE, 0x8_0001].map(u32::to_le_bytes);
    let [whole, data] = [36 + length, length].map(u32::to_le_bytes);
    [b"RIFF", &whole[..], b"WAVEfmt ", format.as_flattened(), b"data", &data, &samples].concat()
}
