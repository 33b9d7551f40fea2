//! A value's history in words.

use std::collections::BTreeSet;

use gullin_decay::{possible_writers, sources_of};
use gullin_session::{Codebase, Observed, ScriptLine, Writer};
use gullin_world::SourceFile;

use super::{Change, Changer, History};
use crate::snapshot::{spell, spell_with};

const LONGEST_VALUE: usize = 120;
const MOST_SOURCES: usize = 10;
const MOST_POSSIBLE_WRITERS: usize = 5;

/// Writes the lines, and remembers which statements it has shown, so that none is explained twice.
struct HistoryText<'c> {
    code: &'c Codebase,
    lines: Vec<String>,
    shown: BTreeSet<String>,
    shows_sources: bool,
}

/// A value as a history shows it.
pub fn spell_value(value: &Option<Observed>) -> String {
    value
        .as_ref()
        .map_or("no value".to_owned(), |value| format!("{:.LONGEST_VALUE$}", spell(value)))
}

impl History {
    /// Its last few changes, for a failure's note.
    pub fn in_brief(&self, code: &Codebase) -> Vec<String> {
        self.in_words(code, 3, false)
    }

    /// Its last so many changes, with the lines that each writer depends on. A stretch of frames with
    /// the same writers counts as one.
    pub fn in_full(&self, code: &Codebase, most: usize) -> Vec<String> {
        self.in_words(code, most, true)
    }

    fn in_words(&self, code: &Codebase, most: usize, shows_sources: bool) -> Vec<String> {
        let mut history =
            HistoryText { code, lines: Vec::new(), shown: BTreeSet::new(), shows_sources };
        let (text, value) =
            (self.text.split_whitespace().collect::<Vec<_>>().join(" "), spell_value(&self.value));
        if self.changes.is_empty() {
            history.lines.push(format!("`{text}` has been {value} from the start"));
            history.add_possible_writers(&self.text, "these lines set it, or could have:");
            return history.lines;
        }
        history
            .lines
            .push(format!("`{text}` is {value} after frame {}; it changed on", self.frame));
        let frames: Vec<_> = self.changes.chunk_by(|one, next| one.frame == next.frame).collect();
        let stretches: Vec<_> = frames.chunk_by(|one, next| continues(one, next)).collect();
        let (older, latest) = stretches.split_at(stretches.len().saturating_sub(most));
        match self.earlier + older.iter().map(|stretch| stretch.len()).sum::<usize>() {
            0 => {}
            1 => history.lines.push("  1 earlier frame, and then on".to_owned()),
            count => history.lines.push(format!("  {count} earlier frames, and then on")),
        }
        for stretch in latest {
            history.add_stretch(stretch);
        }
        // Only of a shared value is it likely that another line with the same name means the same thing.
        if shows_sources && !self.text.contains("transform") && !self.text.contains(".on(") {
            history.add_possible_writers(&self.text, "these lines set it too, or could have:");
        }
        history.lines
    }
}

/// Whether the changes of one frame follow straight on from those of another, by the same writers.
fn continues(one: &[Change], next: &[Change]) -> bool {
    let has_same_writers =
        one.len() == next.len() && one.iter().zip(next).all(|(a, b)| a.by == b.by);
    one[0].frame + 1 == next[0].frame && has_same_writers
}

/// "1 -> 2", with every digit if the two would otherwise look alike.
fn from_to(before: &Option<Observed>, after: &Option<Observed>) -> String {
    match ([before, after].map(spell_value), before, after) {
        ([from, to], Some(before), Some(after)) if from == to => {
            let [from, to] =
                [before, after].map(|value| spell_with(value, |number| number.to_string()));
            format!("{from:.LONGEST_VALUE$} -> {to:.LONGEST_VALUE$}")
        }
        ([from, to], ..) => format!("{from} -> {to}"),
    }
}

impl HistoryText<'_> {
    fn add_stretch(&mut self, frames: &[&[Change]]) {
        let (first, last) = (frames[0], frames[frames.len() - 1]);
        if frames.len() == 1 {
            for change in first {
                let when =
                    if matches!(change.by, Changer::Step(..)) { "after frame" } else { "frame" };
                self.add_writer(
                    format!(
                        "{when} {}: {}, by",
                        change.frame,
                        from_to(&change.before, &change.after)
                    ),
                    &change.by,
                );
            }
            return;
        }
        let whole = from_to(&first[0].before, &last[last.len() - 1].after);
        let mut opening = format!("frames {} to {}: {whole}, by", first[0].frame, last[0].frame);
        for change in first {
            self.add_writer(std::mem::replace(&mut opening, "  and by".to_owned()), &change.by);
        }
    }

    fn add_writer(&mut self, opening: String, by: &Changer) {
        match by {
            Changer::Game(Writer::Engine(part)) | Changer::Step(part, None) => {
                self.lines.push(format!("  {opening} {part}"))
            }
            Changer::Game(Writer::Style(rule)) => self.lines.push(format!("  {opening} {rule}")),
            Changer::Step(name, Some(place)) => {
                self.lines.push(format!("  {opening} {name} at {place}"))
            }
            Changer::Game(Writer::Script { entity, stack, sender }) => {
                let ScriptLine { file, offset, function } = &stack[0];
                self.lines.push(format!("  {opening} `{function}` on `{}`", entity.escape_debug()));
                self.lines.push(format!("      {}", quote(file, *offset)));
                for ScriptLine { file, offset, function } in &stack[1..] {
                    self.lines.push(format!(
                        "      called from `{function}`, at {}",
                        locate(file, *offset)
                    ));
                }
                self.lines.extend(
                    sender
                        .iter()
                        .map(|sender| format!("      sent by `{}`", sender.escape_debug())),
                );
                if self.shown.insert(locate(file, *offset)) && self.shows_sources {
                    let sources = stack.iter().flat_map(|line| sources_in(&line.file, line.offset));
                    self.add_sources(sources.collect(), &quote(file, *offset));
                }
            }
        }
    }

    fn add_possible_writers(&mut self, expression: &str, heading: &str) {
        let in_file = |file| {
            possible_writers(SourceFile::text(file), expression)
                .into_iter()
                .map(move |offset| (file, offset))
        };
        let mut writers: Vec<_> = self.code.game_files().flat_map(in_file).collect();
        writers.retain(|(file, offset)| self.shown.insert(locate(file, *offset)));
        // So many would be those of a common name, such as `position`, on other entities.
        if writers.is_empty() || writers.len() > MOST_POSSIBLE_WRITERS {
            return;
        }
        self.lines.push(format!("  {heading}"));
        for (file, offset) in writers {
            self.lines.push(format!("      {}", quote(file, offset)));
            if self.shows_sources {
                self.add_sources(sources_in(file, offset), &quote(file, offset));
            }
        }
    }

    fn add_sources(&mut self, mut sources: Vec<String>, own_line: &str) {
        let mut seen = BTreeSet::from([own_line.to_owned()]);
        sources.retain(|line| seen.insert(line.clone()));
        if !sources.is_empty() {
            self.lines.push("      which depends on".to_owned());
            self.lines
                .extend(sources.iter().take(MOST_SOURCES).map(|line| format!("        {line}")));
        }
    }
}

fn sources_in(file: &SourceFile, offset: usize) -> Vec<String> {
    sources_of(file.text(), offset).into_iter().map(|source| quote(file, source)).collect()
}

/// `file:line`.
fn locate(file: &SourceFile, offset: usize) -> String {
    format!(
        "{}:{}",
        file.name(),
        file.place(offset..offset).line_and_column().map_or(1, |(line, _)| line)
    )
}

/// `file:line`, and the code on that line.
fn quote(file: &SourceFile, offset: usize) -> String {
    format!("{}: {:.LONGEST_VALUE$}", locate(file, offset), file.place(offset..offset).line_text())
}
