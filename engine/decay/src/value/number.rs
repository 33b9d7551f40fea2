//! Numbers as text. None of these ever uses an exponent or writes a negative zero.

/// The shortest digits that give the number back. One that came from the engine's 32 bits is
/// spelt as the scene spelt it: 0.3, not 0.30000001192092896.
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
    let rounded =
        Some((number * scale).round() / scale).filter(|it| it.is_finite()).unwrap_or(number);
    format!("{:.*}", digits as usize, rounded + 0.0)
}

/// A whole number, filled with zeros to at least `width` digits. The sign is not one of them.
pub(crate) fn padded(number: f64, width: u32) -> String {
    match number.round() {
        whole if whole.is_finite() => {
            format!("{}{:02$.0}", if whole < 0.0 { "-" } else { "" }, whole.abs(), width as usize)
        }
        other => spell(other),
    }
}
