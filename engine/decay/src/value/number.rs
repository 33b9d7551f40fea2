//! Numbers as text. None of these ever uses an exponent or writes a negative zero.

/// Writes the shortest digits that read back as the same number. A number that came from an `f32`
/// is written as that `f32`, so 0.3 and not 0.30000001192092896.
pub(crate) fn spell(number: f64) -> String {
    if number == 0.0 {
        "0".to_owned()
    } else if (number.fract() != 0.0 || number.abs() >= 1e15) && f64::from(number as f32) == number
    {
        (number as f32).to_string()
    } else {
        number.to_string()
    }
}

/// Exactly `digits` decimals, with halves rounded away from zero.
pub(crate) fn fixed(number: f64, digits: u32) -> String {
    let scale = f64::from(10_u32.pow(digits));
    let rounded = Some((number * scale).round() / scale)
        .filter(|rounded| rounded.is_finite())
        .unwrap_or(number);
    format!("{:.*}", digits as usize, rounded + 0.0)
}

/// Rounds a number, and pads it with zeros to at least `width` digits. The sign does not count as a
/// digit.
pub(crate) fn padded(number: f64, width: u32) -> String {
    match number.round() {
        whole if whole.is_finite() => {
            format!("{}{:02$.0}", if whole < 0.0 { "-" } else { "" }, whole.abs(), width as usize)
        }
        other => spell(other),
    }
}
