//! Reading a file as TOML, and explaining what is wrong with it.

use std::ops::Range;

use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue, Deserializer, Error};

use crate::json::in_plain_words;
use crate::{Place, Problem, SourceFile, did_you_mean};

impl SourceFile {
    /// Reads it as TOML. `3.0` is read as `3`, so it is accepted wherever `3` is.
    pub fn parse_toml<T: DeserializeOwned>(&self) -> Result<T, Problem> {
        let mut table =
            DeTable::parse(self.text()).map_err(|error| syntax_problem(self, &error))?;
        for (_, value) in table.get_mut().iter_mut() {
            make_whole(value, self.text());
        }
        T::deserialize(Deserializer::from(table)).map_err(|error| content_problem(self, &error))
    }
}

/// Turns each number that is written like `3.0` into an integer.
fn make_whole<'a>(value: &mut Spanned<DeValue<'a>>, text: &'a str) {
    let span = value.span();
    match value.get_mut() {
        DeValue::Array(items) => {
            for item in items.iter_mut() {
                make_whole(item, text);
            }
        }
        DeValue::Table(fields) => {
            for (_, field) in fields.iter_mut() {
                make_whole(field, text);
            }
        }
        float @ DeValue::Float(_) => {
            if let Some(whole) = whole_part(&text[span])
                && let Ok(integer) = DeValue::parse(whole)
            {
                *float = integer.into_inner();
            }
        }
        _ => {}
    }
}

/// The part of a number before its point, if an integer can hold its value exactly. No integer
/// holds the sign of `-0.0`.
fn whole_part(number: &str) -> Option<&str> {
    let (whole, fraction) = number.split_once('.')?;
    let fits = whole != "-0" && whole.replace('_', "").parse::<i64>().is_ok();
    (fits && fraction.bytes().all(|digit| digit == b'0')).then_some(whole)
}

/// The problem with a file that is not TOML.
fn syntax_problem(file: &SourceFile, error: &Error) -> Problem {
    let problem = Problem::invalid(error.message().trim_end()).at(place_of(file, error));
    let Some(Range { start, .. }) = error.span() else { return problem };
    if let Some(unseen) = lone_carriage_return(file).or_else(|| look_alike_on_line(file, start)) {
        return unseen;
    }
    if file.text().get(..start).is_some_and(|before| before.ends_with('\\')) {
        return problem.help(
            "a backslash in double quotes starts an escape: write `/`, or use single quotes",
        );
    }
    problem
}

/// The problem with TOML whose keys or values are not the ones wanted.
fn content_problem(file: &SourceFile, error: &Error) -> Problem {
    let message = error.message().trim_end().replacen("unknown field", "unknown key", 1);
    // Only the message lists the known names. It puts the unknown one, and then those, in backticks.
    let mut names = message.split('`').skip(1).step_by(2);
    let unknown = names.next().filter(|_| message.starts_with("unknown "));
    let help = unknown.and_then(|unknown| did_you_mean(unknown, names));
    Problem::invalid(in_plain_words(&message)).at(place_of(file, error)).maybe_help(help)
}

fn place_of(file: &SourceFile, error: &Error) -> Place {
    error.span().map_or_else(|| file.whole(), |span| file.place(span))
}

fn lone_carriage_return(file: &SourceFile) -> Option<Problem> {
    let text = file.text();
    let (at, _) = text.match_indices('\r').find(|(at, _)| !text[at + 1..].starts_with('\n'))?;
    Some(
        Problem::invalid(
            "this line ends with a carriage return (CR) alone, which TOML does not allow",
        )
        .at(file.place(at..at))
        .help("save the file with LF or CRLF line endings"),
    )
}

/// Names the first character outside quotes, on the line of a byte, that an editor hides or shows
/// as another.
fn look_alike_on_line(file: &SourceFile, byte: usize) -> Option<Problem> {
    let line = file.line(file.line_at(byte))?;
    let mut open_quote = None;
    for (offset, character) in file.text()[line.clone()].char_indices() {
        match (character, open_quote) {
            ('"' | '\'', None) => open_quote = Some(character),
            (_, Some(quote)) if quote == character => open_quote = None,
            (_, Some(_)) => {}
            ('#', None) => break,
            (_, None) => {
                if let Some((name, help)) = look_alike(character) {
                    let (at, code) = (line.start + offset, u32::from(character));
                    let message = format!(
                        "this is {name} (U+{code:04X}), which TOML allows only inside quotes"
                    );
                    return Some(Problem::invalid(message).at(file.place(at..at + 1)).help(help));
                }
            }
        }
    }
    None
}

/// What to call a character that word processors and web pages put in, and what to do about it.
fn look_alike(character: char) -> Option<(&'static str, &'static str)> {
    Some(match character {
        '\u{a0}' | '\u{202f}' => ("a no-break space", "replace it with an ordinary space"),
        '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => {
            ("an invisible character", "delete it")
        }
        '\u{2018}'..='\u{201f}' => ("a curly quote", "write a straight `\"` or `'`"),
        '\u{2010}'..='\u{2015}' | '\u{2212}' => ("a typographic dash", "write a plain `-`"),
        _ if character.is_whitespace() && !character.is_ascii() => {
            ("an unusual space", "replace it with an ordinary space")
        }
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use serde::Deserialize;

    use super::*;

    #[derive(Debug, Default, Deserialize)]
    #[serde(default, deny_unknown_fields)]
    struct Sample {
        counts: Vec<u32>,
        sizes: Vec<f64>,
    }

    fn parse(text: &str) -> Result<Sample, Problem> {
        SourceFile::new("a.toml", text).parse_toml()
    }

    #[test]
    fn a_whole_number_may_have_a_point_and_no_number_changes_its_value() {
        let text =
            "counts = [3, 3.0, 1_000.00]\nsizes = [3.0, -0.0, 1.0e3, 100000000000000000000.0]";
        let Sample { counts, sizes } = parse(text).unwrap();
        assert_eq!(counts, [3, 3, 1000]);
        assert_eq!(format!("{sizes:?}"), "[3.0, -0.0, 1000.0, 1e20]");
        assert!(
            parse("counts = [3.5]").unwrap_err().message().starts_with("expected a whole number")
        );
    }

    #[test]
    fn a_misspelt_key_and_a_stray_backslash_each_get_a_hint() {
        let summary = |text| parse(text).unwrap_err().summary();
        assert!(summary("count = []").ends_with("did you mean `counts`?"));
        assert!(summary(r#"a = "art\hero.png""#).ends_with("or use single quotes"));
    }

    #[test]
    fn a_character_that_cannot_be_seen_is_named_when_it_breaks_toml() {
        let refusal = |text: &str| {
            let problem = SourceFile::new("a.toml", text).parse_toml::<toml::Table>().unwrap_err();
            format!("{}: {}", problem.place().unwrap(), problem.message())
        };
        for (text, expected) in [
            ("a = 1\nb\u{a0}= 2", "a.toml:2:2: this is a no-break space (U+00A0)"),
            ("a =\u{a0}'x'", "a.toml:1:4: this is a no-break space"),
            ("\u{a0}\u{a0}a = 1", "a.toml:1:1: this is a no-break space"),
            ("a = \u{201c}x\u{201d}", "a.toml:1:5: this is a curly quote"),
            ("a = \u{2212}1", "a.toml:1:5: this is a typographic dash"),
            ("a = 1\rb = 2\r", "a.toml:1:6: this line ends with a carriage return (CR) alone"),
            ("# note\ra = 1\r", "a.toml:1:7: this line ends with a carriage return (CR) alone"),
        ] {
            assert!(refusal(text).starts_with(expected), "{}", refusal(text));
        }
        assert!(!refusal("a = '\u{a0}' b").contains("no-break"));
    }
}
