//! All the input of a run, kept as the text of the scenario that replays it.

use std::collections::BTreeSet;

use gullin_session::Session;
use gullin_sim::{Control, InputEvent, SaveStore};
use toml_edit::{Array, Table, value};

use crate::privacy::masked_event;
use crate::{InputStep, compact_steps, key_lines, save_value, step_tables};

/// How many steps are shortened and turned into text at a time.
const STEPS_IN_A_BATCH: usize = 256;

/// What a report says before its steps.
#[derive(Clone, Debug)]
pub struct Opening {
    /// The value of its `scene` key.
    pub scene: String,
    /// What tells this export from any other.
    pub build: String,
    /// The save that the run began with, as far as a report may show it.
    pub save: SaveStore,
    /// Whether typed text is kept. If not, each character becomes an `x`.
    pub keeps_typed_text: bool,
    /// Whether `save` differs from the real one.
    pub is_save_masked: bool,
}

/// The input of a run from its first step, for a bug report. It is full once a scenario could hold
/// no more, and a report then replays the run up to there.
#[derive(Debug)]
pub struct Journal {
    build: String,
    header: Table,
    keeps_typed_text: bool,
    /// Whether some text differs from what the game really had.
    is_masked: bool,
    /// The presses that were left out, whose releases must be too.
    dropped: BTreeSet<Control>,
    unsupported: BTreeSet<String>,
    /// The earlier steps, as text.
    written: String,
    pending: Vec<InputStep>,
    /// The bytes of typed and pasted text in `pending`.
    pending_text: usize,
    frames: u64,
    most_bytes: usize,
    /// The check of the state in which it became full.
    last_check: Option<String>,
}

impl Journal {
    /// The most text that is kept. A scenario's file may be 8 MiB.
    pub const MOST_BYTES: usize = 7 << 20;

    /// The most frames that a scenario may ask for.
    const MOST_FRAMES: u64 = 10_000_000;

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
            keeps_typed_text: opening.keeps_typed_text,
            is_masked: opening.is_save_masked,
            dropped: BTreeSet::new(),
            unsupported: BTreeSet::new(),
            written: String::new(),
            pending: Vec::new(),
            pending_text: 0,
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
        if !input.is_empty() && self.pending.len() >= STEPS_IN_A_BATCH {
            self.written += &step_tables(&compact_steps(std::mem::take(&mut self.pending)));
            self.pending_text = 0;
        }
        let text = input.iter().map(text_length).sum::<usize>();
        // Masking or escaping can make a text several times longer.
        let bytes = self.written.len() + (self.pending_text + text).saturating_mul(6);
        if bytes > self.most_bytes || self.frames >= Self::MOST_FRAMES {
            self.last_check = Some(self.check_of(game));
            return;
        }
        self.pending_text += text;
        let events = self.without_secrets(game, input);
        if !events.is_empty() || self.pending.is_empty() {
            self.pending.push(InputStep::new(events));
        }
        if let Some(step) = self.pending.last_mut() {
            step.frames += 1;
        }
        self.frames += 1;
    }

    /// Notes that the game has gone without a feature, which its replay must be allowed to as well.
    pub fn note_unsupported(&mut self, feature: &str) {
        if self.last_check.is_none() {
            self.unsupported.insert(feature.to_owned());
        }
    }

    /// The scenario that replays the run so far, and checks that it ends in the state of `game`.
    pub fn report(&self, game: &Session) -> String {
        let mut text = format!(
            "# A bug report from the export {}. To replay it, put it in the `scenarios` folder.\n",
            self.build.escape_debug()
        );
        if self.is_masked {
            text += "# What the player typed is left out. Each character is an `x`.\n";
        }
        if self.last_check.is_some() {
            text += &format!(
                "# The run was too long to keep. These are the first {} of its {} frames.\n",
                self.frames,
                game.frame()
            );
        }
        let mut header = self.header.clone();
        if !self.unsupported.is_empty() {
            header["allow_unsupported"] = value(Array::from_iter(&self.unsupported));
        }
        let check = self.last_check.clone().unwrap_or_else(|| self.check_of(game));
        format!(
            "{text}{}\n{}{}\n# The game was in this state. Once the bug is understood, put an `expect` here instead.{}",
            key_lines(&header),
            self.written,
            step_tables(&compact_steps(self.pending.clone())),
            step_tables(&[check])
        )
    }

    fn without_secrets(&mut self, game: &Session, input: &[InputEvent]) -> Vec<InputEvent> {
        if self.keeps_typed_text {
            return input.to_vec();
        }
        let is_typing = game.sim().ui.is_typing(game.world());
        let mut events = Vec::new();
        for event in input {
            if matches!(event, InputEvent::Control(control, false) if self.dropped.remove(control))
            {
                continue;
            }
            let masked = masked_event(event, game.sim(), is_typing);
            // An `x` that was really typed must look like any other.
            self.is_masked |= text_length(event) > 0;
            if let (None, InputEvent::Control(control, _)) = (&masked, event) {
                self.dropped.insert(control.clone());
            }
            events.extend(masked);
        }
        events
    }

    fn check_of(&self, game: &Session) -> String {
        if self.is_masked {
            format!("state_without_texts = \"{}\"", game.trail_hash_without_texts())
        } else {
            format!("state = \"{}\"", game.trail_hash())
        }
    }
}

fn text_length(event: &InputEvent) -> usize {
    match event {
        InputEvent::Text(text) | InputEvent::Clipboard(text) => text.len(),
        _ => 0,
    }
}
