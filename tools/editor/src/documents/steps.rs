//! The list of what has been done to a document.

/// Counts the presses of the pointer. Edits with the same label that are made during one press are
/// undone together.
pub(crate) type Gesture = Option<u64>;

#[derive(Debug, Default)]
pub(crate) struct Steps {
    /// Those that are done, and then those that have been undone.
    all: Vec<Step>,
    done: usize,
    latest_version: u64,
}

#[derive(Debug)]
struct Step {
    label: String,
    version: u64,
    gesture: Gesture,
}

impl Steps {
    /// A number for the document as it is now. Undoing goes back to an earlier one, and a document
    /// with nothing done has 0.
    pub(crate) fn version(&self) -> u64 {
        self.all[..self.done].last().map_or(0, |step| step.version)
    }

    pub(crate) fn done(&self) -> usize {
        self.done
    }

    pub(crate) fn labels(&self) -> impl Iterator<Item = &str> {
        self.all.iter().map(|step| step.label.as_str())
    }

    pub(crate) fn next_undo(&self) -> Option<&str> {
        self.labels().nth(self.done.checked_sub(1)?)
    }

    pub(crate) fn next_redo(&self) -> Option<&str> {
        self.labels().nth(self.done)
    }

    /// Notes an edit, and says whether it became a part of the one before.
    pub(crate) fn push(&mut self, label: &str, gesture: Gesture) -> bool {
        let was_latest = self.done == self.all.len();
        self.all.truncate(self.done);
        let continues = |step: &mut Step| {
            was_latest && gesture.is_some() && step.gesture == gesture && step.label == label
        };
        let is_joined = self.all.pop_if(continues).is_some();
        self.latest_version += 1;
        self.all.push(Step { label: label.to_owned(), version: self.latest_version, gesture });
        self.done = self.all.len();
        is_joined
    }

    pub(crate) fn note_undo(&mut self) {
        self.done -= 1;
    }

    pub(crate) fn note_redo(&mut self) {
        self.done += 1;
    }
}
