//! The lines that a run has printed.

use std::collections::VecDeque;

use gullin_world::{Limits, Problem};

const MOST_LAST_LINES: usize = 12;

#[derive(Clone, Default)]
pub(crate) struct PrintedLines {
    /// The last few, to show after a failure.
    last: VecDeque<String>,
    /// Whether anything wants `unread`.
    is_keeping: bool,
    /// The lines of the game's scripts that no `printed` step has passed yet.
    unread: VecDeque<String>,
    /// The memory that those take.
    unread_bytes: usize,
}

impl PrintedLines {
    pub(super) fn new(is_keeping: bool) -> Self {
        Self { is_keeping, ..Self::default() }
    }

    /// Starts or stops keeping lines. Stopping drops those that were kept.
    pub(super) fn set_keeping(&mut self, is_keeping: bool) {
        self.is_keeping = is_keeping;
        if !is_keeping {
            (self.unread, self.unread_bytes) = (VecDeque::new(), 0);
        }
    }

    /// Adds a line. One with no entity was printed by the scenario's own `do` step.
    pub(super) fn push(&mut self, frame: u64, entity: Option<&str>, text: String) {
        if self.last.len() == MOST_LAST_LINES {
            self.last.pop_front();
        }
        self.last.push_back(format!("frame {frame}: [{}] {text}", entity.unwrap_or("scenario")));
        if self.is_keeping && entity.is_some() {
            self.unread_bytes += size_of_line(&text);
            self.unread.push_back(text);
        }
    }

    pub(super) fn last(&self) -> &VecDeque<String> {
        &self.last
    }

    pub(crate) fn unread(&self) -> &VecDeque<String> {
        &self.unread
    }

    /// Drops the unread lines up to and including `wanted`. Returns false if it is not among them.
    pub(crate) fn read_past(&mut self, wanted: &str) -> bool {
        let Some(position) = self.unread.iter().position(|line| line == wanted) else {
            return false;
        };
        for line in self.unread.drain(..=position) {
            self.unread_bytes -= size_of_line(&line);
        }
        true
    }

    pub(super) fn check_size(&self, limits: &Limits) -> Result<(), Problem> {
        let limit = limits.output;
        if self.unread_bytes as u64 <= u64::from(limit) << 20 {
            return Ok(());
        }
        let message = format!(
            "scripts have printed more than the limit of {limit} MiB, which is kept for `printed` steps"
        );
        Err(Problem::invalid(message)
            .with_code(Limits::EXCEEDED)
            .help("print less, or raise it with `limits = { output = N }`"))
    }
}

fn size_of_line(line: &str) -> usize {
    size_of::<String>() + line.len()
}
