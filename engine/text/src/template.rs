/// Fills a template's slots with numbers, in order. A slot with no value shows 0.
///
/// `{}` shows as few decimals as it needs, up to three. `{.2}` shows exactly two, and so on up to
/// `{.6}`. A doubled brace shows one brace. Anything else is left as it is, so that a typo can be
/// seen.
pub fn fill_template(template: &str, values: &[f64]) -> String {
    let (mut text, mut rest, mut values) = (String::new(), template, values.iter().copied());
    let mut number = |decimals: u8| spell(values.next().unwrap_or(0.0), decimals);
    while let Some(first) = rest.chars().next() {
        let (piece, length) = match *rest.as_bytes() {
            [b'{', b'{', ..] | [b'}', b'}', ..] => (first.to_string(), 2),
            [b'{', b'}', ..] => {
                (number(3).trim_end_matches('0').trim_end_matches('.').to_owned(), 2)
            }
            [b'{', b'.', digit @ b'0'..=b'6', b'}', ..] => (number(digit - b'0'), 4),
            _ => (first.to_string(), first.len_utf8()),
        };
        text += &piece;
        rest = &rest[length..];
    }
    text
}

/// Formats a number with this many decimals. Halves round away from zero, and a zero never has a
/// minus sign.
fn spell(number: f64, decimals: u8) -> String {
    let scale = f64::from(10_u32.pow(decimals.into()));
    format!("{:.*}", usize::from(decimals), (number * scale).round() / scale + 0.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slots_are_filled_in_order_and_anything_else_is_left() {
        for (template, values, text) in [
            ("{}/{} {}", &[1200.0, 1.5][..], "1200/1.5 0"),
            ("{} {} {}", &[0.123_56, -0.000_1, f64::NAN], "0.124 0 NaN"),
            ("{}", &[123_456_789.0], "123456789"),
            ("{.2} {.0} {.0}", &[1.5, 2.5, 100.0], "1.50 3 100"),
            ("{{}} } {.x} {9} {.7} é{}", &[4.0], "{} } {.x} {9} {.7} é4"),
        ] {
            assert_eq!(fill_template(template, values), text);
        }
    }
}
