//! What a timeline shows: the steps, the input, and what the game said and did.

use std::collections::BTreeMap;

use gullin_session::Output;
use gullin_sim::AudioIntent;
use serde::Serialize;

use super::cursor::Cursor;
use crate::Play;
use crate::action::Action;
use crate::play::Event;
use crate::write::InputStep;

/// Past this many marks of one kind, the rest are left out.
const MOST_OF_A_KIND: usize = 20_000;
const LONGEST_TEXT: usize = 300;

/// One thing that happened.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Mark {
    /// The frame during which the game did it, or after which the scenario did.
    pub frame: u64,
    /// How many of the scenario's actions had begun, for a step or a check. Otherwise it is 0.
    pub actions_begun: usize,
    /// What sort of thing it is.
    pub kind: MarkKind,
    /// What happened, in one line.
    pub text: String,
}

/// A sort of [`Mark`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum MarkKind {
    /// A step that does something began.
    Step,
    /// Input was given, for the next frame to see.
    Input,
    /// A line was printed, or a problem was reported.
    Print,
    /// A script emitted an event.
    Event,
    /// A sound began.
    Sound,
    /// A check was made.
    Check,
}

pub(super) struct Collector {
    marks: Vec<Mark>,
    counts: BTreeMap<MarkKind, usize>,
    events_emitted: BTreeMap<String, u64>,
}

impl Collector {
    /// Starts with the steps and the checks of a run.
    pub(super) fn new(play: &Play<'_>) -> Self {
        let mut collector =
            Self { marks: Vec::new(), counts: BTreeMap::new(), events_emitted: BTreeMap::new() };
        for (position, (&(frame, place), placed)) in
            play.begun.iter().zip(play.scenario().actions.iter()).enumerate()
        {
            let kind = if matches!(placed.action, Action::Check(_)) {
                MarkKind::Check
            } else {
                MarkKind::Step
            };
            let text = format!(
                "line {}: {}",
                place.line_and_column().map_or(1, |(line, _)| line),
                place.line_text()
            );
            // One line, such as a `click`, may be several actions.
            let is_repeat =
                kind == MarkKind::Step && position > 0 && play.begun[position - 1].1 == place;
            if !is_repeat {
                collector.push(Mark { frame, actions_begun: position + 1, kind, text });
            }
        }
        collector
    }

    /// Adds what came of one event, given the replay just after it.
    pub(super) fn add(&mut self, event: &Event<'_>, cursor: &Cursor<'_>, output: Vec<Output>) {
        let mut found = Vec::new();
        if let Event::Feed(input) = event {
            found.push((MarkKind::Input, InputStep::new(vec![input.clone()]).lines().join(", ")));
        }
        for said in output {
            found.extend(match said {
                Output::Printed { entity, text } => Some((
                    MarkKind::Print,
                    format!("[{}] {text}", entity.as_deref().unwrap_or("scenario")),
                )),
                Output::Problem(problem) => Some((MarkKind::Print, problem.summary())),
                Output::Audio(AudioIntent::Play { clip, .. }) => {
                    Some((MarkKind::Sound, clip.to_string()))
                }
                _ => None,
            });
        }
        if matches!(event, Event::Restart) {
            self.events_emitted.clear();
        }
        for (name, count) in cursor.playback.session.events_emitted() {
            match count.saturating_sub(self.events_emitted.get(name).copied().unwrap_or(0)) {
                0 => continue,
                1 => found.push((MarkKind::Event, name.to_owned())),
                times => found.push((MarkKind::Event, format!("{name}, {times} times"))),
            }
            self.events_emitted.insert(name.to_owned(), count);
        }
        for (kind, text) in found {
            self.push(Mark { frame: cursor.frame, actions_begun: 0, kind, text });
        }
    }

    pub(super) fn finish(mut self) -> Vec<Mark> {
        // What the game did during a frame comes before what the scenario did after it.
        self.marks
            .sort_by_key(|mark| (mark.frame, mark.kind == MarkKind::Input, mark.actions_begun));
        self.marks
    }

    fn push(&mut self, mark: Mark) {
        let count = self.counts.entry(mark.kind).or_default();
        *count += 1;
        if *count < MOST_OF_A_KIND {
            self.marks.push(Mark { text: format!("{:.LONGEST_TEXT$}", mark.text), ..mark });
        } else if *count == MOST_OF_A_KIND {
            self.marks.push(Mark {
                text: "there are more of these, which are not shown".to_owned(),
                ..mark
            });
        }
    }
}
