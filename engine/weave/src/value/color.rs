//! Colours.

/// Reads a colour as sRGB bytes, with alpha.
pub(crate) fn parse(text: &str) -> Option<[u8; 4]> {
    let hex = match text {
        "black" => "000",
        "white" => "fff",
        "transparent" => "0000",
        _ => text.strip_prefix('#')?,
    };
    let digits: Vec<u8> =
        hex.chars().map(|digit| Some(digit.to_digit(16)? as u8)).collect::<Option<_>>()?;
    let mut color = [255; 4];
    for (at, channel) in color.iter_mut().enumerate() {
        match digits.len() {
            3 | 6 if at == 3 => {}
            3 | 4 => *channel = digits[at] * 17,
            6 | 8 => *channel = digits[2 * at] * 16 + digits[2 * at + 1],
            _ => return None,
        }
    }
    Some(color)
}

/// Converts an sRGB colour to linear light, as components store it.
pub fn to_linear([red, green, blue, alpha]: [u8; 4]) -> [f32; 4] {
    let decode = |byte: u8| match f64::from(byte) / 255.0 {
        level if level <= 0.04045 => (level / 12.92) as f32,
        level => libm::pow((level + 0.055) / 1.055, 2.4) as f32,
    };
    [decode(red), decode(green), decode(blue), f32::from(alpha) / 255.0]
}
