//! `margin`, `padding` and `flex`, which each stand for several properties.

use crate::Property::{self, *};
use crate::source::words;
use crate::value::{number, sides};

/// The properties that a shorthand stands for. It is `None` for any other name, and for a shorthand
/// that is malformed or holds a variable.
pub(crate) fn expand<'a>(name: &str, text: &'a str) -> Option<Vec<(Property, &'a str)>> {
    if text.contains("var(") {
        return None;
    }
    let around = |four: [Property; 4]| Some(four.into_iter().zip(sides(&words(text))?).collect());
    match name {
        "margin" => around([MarginTop, MarginRight, MarginBottom, MarginLeft]),
        "padding" => around([PaddingTop, PaddingRight, PaddingBottom, PaddingLeft]),
        "flex" => Some([FlexGrow, FlexShrink, FlexBasis].into_iter().zip(flex(text)?).collect()),
        _ => None,
    }
}

/// The grow, shrink and basis that a `flex` gives.
fn flex(text: &str) -> Option<[&str; 3]> {
    let is_number = |word| number(word).is_some();
    Some(match words(text)[..] {
        ["none"] => ["0", "0", "auto"],
        ["initial"] => ["0", "1", "auto"],
        [keyword @ ("inherit" | "unset")] => [keyword; 3],
        [grow] if is_number(grow) => [grow, "1", "0"],
        [basis] => ["1", "1", basis],
        [grow, shrink] if is_number(grow) && is_number(shrink) => [grow, shrink, "0"],
        [grow, basis] if is_number(grow) => [grow, "1", basis],
        [grow, shrink, basis] if is_number(grow) && is_number(shrink) => [grow, shrink, basis],
        _ => return None,
    })
}
