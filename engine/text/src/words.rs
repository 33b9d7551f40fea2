use std::fmt;

/// Text as a list of runs, each with its own style. `Display` writes the text without any tags.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Words {
    pub(crate) runs: Vec<(String, Look)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Look {
    pub(crate) bold: bool,
    pub(crate) italic: bool,
    pub(crate) colour: Option<[u8; 4]>,
}

/// Which letters text is shown in.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize, schemars::JsonSchema,
)]
#[serde(rename_all = "snake_case")]
pub enum Case {
    /// Its own.
    AsWritten,
    /// Capitals.
    Upper,
    /// Small letters.
    Lower,
}

impl Words {
    /// Text with no tags in it.
    pub fn plain(text: &str) -> Self {
        Self { runs: vec![(text.to_owned(), Look::default())] }
    }

    /// Reads `[b]`, `[i]`, `[color=#rrggbb]`, their closers, and `[[`. Any other tag, or a closer
    /// with nothing open, is left as it is.
    pub fn rich(text: &str) -> Self {
        let (mut words, mut rest) = (Self::default(), text);
        let (mut bold, mut italic, mut colours) = (0, 0, Vec::new());
        while let Some(first) = rest.chars().next() {
            let tag = rest.strip_prefix('[').and_then(|inside| {
                Some(&inside[..inside.bytes().take(16).position(|byte| byte == b']')?])
            });
            match tag {
                Some("b") => bold += 1,
                Some("i") => italic += 1,
                Some("/b") if bold > 0 => bold -= 1,
                Some("/i") if italic > 0 => italic -= 1,
                Some("/color") if !colours.is_empty() => _ = colours.pop(),
                Some(tag) if let Some(colour) = colour_in(tag) => colours.push(colour),
                _ => {
                    let look = Look {
                        bold: bold > 0,
                        italic: italic > 0,
                        colour: colours.last().copied(),
                    };
                    match words.runs.last_mut() {
                        Some((run, same)) if *same == look => run.push(first),
                        _ => words.runs.push((first.into(), look)),
                    }
                    rest = rest.strip_prefix("[[").unwrap_or(&rest[first.len_utf8()..]);
                    continue;
                }
            }
            rest = &rest[tag.map_or(0, str::len) + 2..];
        }
        words
    }

    /// Returns this text converted to a letter case.
    #[must_use]
    pub fn in_case(mut self, case: Case) -> Self {
        for (run, _) in &mut self.runs {
            match case {
                Case::AsWritten => {}
                Case::Upper => *run = run.to_uppercase(),
                Case::Lower => *run = run.to_lowercase(),
            }
        }
        self
    }
}

impl fmt::Display for Words {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.runs.iter().try_for_each(|(run, _)| f.write_str(run))
    }
}

fn colour_in(tag: &str) -> Option<[u8; 4]> {
    let digits = tag
        .strip_prefix("color=#")
        .filter(|digits| digits.bytes().all(|digit| digit.is_ascii_hexdigit()))?;
    match (digits.len(), u32::from_str_radix(digits, 16).ok()?) {
        (6, rgb) => Some((rgb << 8 | 0xff).to_be_bytes()),
        (8, rgba) => Some(rgba.to_be_bytes()),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tags_nest_and_a_closer_goes_back_to_what_was_outside() {
        let words =
            Words::rich("a[b][color=#ff0000]b[i][color=#00ff0080]c[/color][/b]d[/color][/i]e");
        let (red, green) = (Some([255, 0, 0, 255]), Some([0, 255, 0, 128]));
        let looks: Vec<_> = words
            .runs
            .iter()
            .map(|(run, look)| (run.as_str(), look.bold, look.italic, look.colour))
            .collect();
        assert_eq!(
            looks,
            [
                ("a", false, false, None),
                ("b", true, false, red),
                ("c", true, true, green),
                ("d", false, true, red),
                ("e", false, false, None)
            ]
        );
    }

    #[test]
    fn what_is_not_a_tag_is_shown_and_case_spares_the_tags() {
        assert_eq!(
            Words::rich("[[b] [u]é[/b] [color=red] [").to_string(),
            "[b] [u]é[/b] [color=red] ["
        );
        assert_eq!(Words::rich("[b]straße[/b]").in_case(Case::Upper).to_string(), "STRASSE");
    }
}
