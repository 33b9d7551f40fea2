//! All the input of a run, and the scenario that replays it.

use std::collections::BTreeSet;

use gullin_session::Session;
use gullin_sim::{InputEvent, KeySet, SaveStore};
use gullin_world::{Problem, ProblemKind};
use toml_edit::{Array, Table, value};

use crate::privacy::{Entry, masked_event, without_unread_keys};
use crate::{InputStep, compact_steps, key_lines, save_value, step_tables};

/// How many events are measured as text at a time.
const EVENTS_IN_A_BATCH: usize = 256;

/// How many of the game's errors a report quotes.
const MOST_ERRORS: usize = 10;

/// The most frames that a scenario may ask for.
const MOST_FRAMES: u32 = 10_000_000;

/// What a report says before its steps, and what it may show.
#[derive(Clone, Debug)]
pub struct Opening {
    /// The value of its `scene` key.
    pub scene: String,
    /// What tells this export from any other.
    pub build: String,
    /// The save that the run began with, as far as a report may show it.
    pub save: SaveStore,
    /// Whether `save` differs from the real one.
    pub is_save_masked: bool,
    /// With `None`, typed text is kept. Otherwise each character becomes an `x`, and a letter's key is
    /// kept only if a script has asked about it or it is one of these, which input actions may read.
    pub bound_keys: Option<KeySet>,
}

/// The input of a run from its first step, for a bug report. It is full once a scenario could hold
/// no more, and a report then replays the run up to there.
#[derive(Debug)]
pub struct Journal {
    build: String,
    header: Table,
    bound_keys: Option<KeySet>,
    /// Whether some text differs from what the game really had.
    is_masked: bool,
    unsupported: BTreeSet<String>,
    errors: Vec<String>,
    entries: Vec<Entry>,
    /// How many of the entries have been measured, and the length of those as text.
    measured: (usize, usize),
    frames: u32,
    most_bytes: usize,
    /// The check of the state in which it became full.
    last_check: Option<String>,
}

impl Journal {
    /// The most text that a report's steps may be. A scenario's file may be 8 MiB.
    pub const MOST_BYTES: usize = 7 << 20;

    /// Begins the journal of a game that has taken no step, and that was seeded with 0.
    pub fn new(opening: Opening, start: &Session) -> Self {
        let (mut header, size) = (Table::new(), start.sim().viewport);
        header["scene"] = value(opening.scene);
        header["viewport"] = value(Array::from_iter([size.width(), size.height()].map(i64::from)));
        if let Some(save) = save_value(&opening.save) {
            header["save"] = value(save);
        }
        Self {
            build: opening.build,
            header,
            bound_keys: opening.bound_keys,
            is_masked: opening.is_save_masked,
            unsupported: BTreeSet::new(),
            errors: Vec::new(),
            entries: Vec::new(),
            measured: (0, 0),
            frames: 0,
            most_bytes: Self::MOST_BYTES,
            last_check: None,
        }
    }

    /// The same journal with less room.
    #[must_use]
    pub fn holding_at_most(self, most_bytes: usize) -> Self {
        Self { most_bytes, ..self }
    }

    /// Notes a step that a game is about to take with this input.
    pub fn note_step(&mut self, game: &Session, input: &[InputEvent]) {
        if self.last_check.is_some() {
            return;
        }
        // Masking or escaping can make a text several times longer.
        let text_bytes = input.iter().map(text_length).sum::<usize>().saturating_mul(6);
        let (count, bytes) = &mut self.measured;
        if let batch @ [first, ..] = &self.entries[*count..]
            && (batch.len() >= EVENTS_IN_A_BATCH || text_bytes > 0)
        {
            *bytes += steps_text(batch, first.step..self.frames).len();
            *count = self.entries.len();
        }
        if bytes.saturating_add(text_bytes) > self.most_bytes || self.frames >= MOST_FRAMES {
            self.last_check = Some(self.check_of(game));
            return;
        }
        let hides_text = self.bound_keys.is_some();
        self.is_masked |= hides_text && text_bytes > 0;
        self.entries.extend(input.iter().map(|event| Entry {
            step: self.frames,
            event: if hides_text { masked_event(event) } else { event.clone() },
        }));
        self.frames += 1;
    }

    /// Notes a problem that the game has reported. A replay must be allowed to go without the same
    /// features, and an error may be one that only the export has.
    pub fn note_problem(&mut self, problem: &Problem, frame: u64) {
        match problem.kind() {
            ProblemKind::Unsupported(feature) if self.last_check.is_none() => {
                self.unsupported.insert(feature.clone());
            }
            ProblemKind::Error if self.errors.len() < MOST_ERRORS => {
                let place = problem.place().map(|place| format!(" at {place}")).unwrap_or_default();
                // Its message could quote what was typed.
                let message = if self.is_masked { "(left out)" } else { problem.message() };
                let line = format!("Frame {frame} had an error{place}: {message:.200}");
                self.errors.push(line.replace(char::is_control, " "));
            }
            _ => {}
        }
    }

    /// The scenario that replays the run so far, and checks that it ends in the state of `game`.
    pub fn report(&self, game: &Session) -> String {
        let mut comments = vec![format!(
            "A bug report from the export {}. To replay it, put it in the `scenarios` folder.",
            self.build.escape_debug()
        )];
        if self.is_masked {
            comments
                .push("What the player typed is left out. Each character is an `x`.".to_owned());
        }
        if self.last_check.is_some() {
            let (kept, all) = (self.frames, game.frame());
            comments.push(format!(
                "The run was too long to keep. These are the first {kept} of its {all} frames."
            ));
        }
        let comments: String =
            comments.iter().chain(&self.errors).map(|line| format!("# {line}\n")).collect();
        let mut header = self.header.clone();
        if !self.unsupported.is_empty() {
            header["allow_unsupported"] = value(Array::from_iter(&self.unsupported));
        }
        let entries = match self.bound_keys {
            Some(bound) => without_unread_keys(
                &self.entries,
                bound.iter().chain(game.keys_read().iter()).collect(),
            ),
            None => self.entries.iter().collect(),
        };
        format!(
            "{comments}{}\n{}\n# The game was in this state. Once the bug is understood, put an `expect` here instead.{}",
            key_lines(&header),
            steps_text(entries, 0..self.frames),
            step_tables(&[self.last_check.clone().unwrap_or_else(|| self.check_of(game))])
        )
    }

    fn check_of(&self, game: &Session) -> String {
        if self.is_masked {
            format!("state_without_texts = \"{}\"", game.trail_hash_without_texts())
        } else {
            format!("state = \"{}\"", game.trail_hash())
        }
    }
}

/// The tables that play a range of steps, with the events that fall in it.
fn steps_text<'a>(
    entries: impl IntoIterator<Item = &'a Entry>,
    steps: std::ops::Range<u32>,
) -> String {
    let (mut entries, mut written, mut now) =
        (entries.into_iter().peekable(), Vec::new(), steps.start);
    while now < steps.end {
        let own = std::iter::from_fn(|| entries.next_if(|entry| entry.step == now));
        let mut step = InputStep::new(own.map(|entry| entry.event.clone()).collect());
        let next = entries.peek().map_or(steps.end, |entry| entry.step);
        (step.frames, now) = ((next - now).into(), next);
        written.push(step);
    }
    step_tables(&compact_steps(written))
}

fn text_length(event: &InputEvent) -> usize {
    match event {
        InputEvent::Text(text) | InputEvent::Clipboard(text) => text.len(),
        _ => 0,
    }
}
