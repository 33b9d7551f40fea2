//! What the editor and the game have had to say, and what is wrong with the project now.

use std::collections::VecDeque;

use gullin_world::{Problem, Problems};

const MOST_ENTRIES: usize = 2000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Severity {
    Error,
    Warning,
    Message,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Entry {
    pub(crate) severity: Severity,
    pub(crate) text: String,
    pub(crate) problem: Option<Problem>,
    /// How many times in a row it was said.
    pub(crate) count: usize,
}

#[derive(Debug, Default)]
pub(crate) struct Console {
    /// What the latest check of the project found.
    pub(crate) standing: Vec<Entry>,
    pub(crate) log: VecDeque<Entry>,
    /// The latest word from the editor itself, for the status bar.
    pub(crate) status: Option<Entry>,
}

impl From<Problem> for Entry {
    fn from(problem: Problem) -> Self {
        let severity = if problem.is_warning() { Severity::Warning } else { Severity::Error };
        Self { severity, text: problem.summary(), problem: Some(problem), count: 1 }
    }
}

impl Entry {
    pub(crate) fn message(text: String) -> Self {
        Self { severity: Severity::Message, text, problem: None, count: 1 }
    }
}

impl Console {
    pub(crate) fn add(&mut self, entry: Entry) {
        match self.log.back_mut().filter(|last| last.text == entry.text) {
            Some(last) => last.count += 1,
            None => self.log.push_back(entry),
        }
        if self.log.len() > MOST_ENTRIES {
            self.log.pop_front();
        }
    }

    pub(crate) fn report(&mut self, problem: Problem) {
        self.status = Some(problem.clone().into());
        self.add(problem.into());
    }

    pub(crate) fn report_all(&mut self, Problems(problems): Problems) {
        for problem in problems {
            self.report(problem);
        }
    }

    pub(crate) fn say(&mut self, text: impl Into<String>) {
        let entry = Entry::message(text.into());
        self.status = Some(entry.clone());
        self.add(entry);
    }

    pub(crate) fn count_standing(&self, severity: Severity) -> usize {
        self.standing.iter().filter(|entry| entry.severity == severity).count()
    }
}
