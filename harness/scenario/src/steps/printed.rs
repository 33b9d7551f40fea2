//! `printed`: a line that a script has printed.

use std::collections::VecDeque;

use gullin_world::{Problem, did_you_mean};

use super::StepTable;
use crate::action::{Check, Collected, Judging};
use crate::descriptor::{Descriptor, Role, keys};
use crate::judge::Judge;
use crate::read::{OneOrMany, Reader};

const MOST_LINES_SHOWN: usize = 5;

keys! {
    /// Whole lines that scripts have printed, in order.
    printed: OneOrMany<String> where !is_empty(),
}

pub(super) const STEPS: &[Descriptor] = &[Descriptor::new("printed", Role::Check, read)];

#[derive(Debug)]
struct Printed(String);

fn read(reader: &mut Reader<'_>, table: &mut StepTable) {
    reader.each(table.printed.printed.take(), |reader, line| {
        reader.add_check(Printed(line));
        Ok(())
    });
}

impl Check for Printed {
    fn judge<'f>(&'f self, judge: &'f mut Judge<'_, '_>) -> Judging<'f> {
        Box::pin(async move {
            if !judge.play.lines.read_past(&self.0) {
                let frame = judge.session().frame_of_run();
                judge.fail(not_printed(&self.0, judge.play.lines.unread(), frame));
            }
            Ok(())
        })
    }

    fn needs(&self) -> Option<Collected> {
        Some(Collected::PrintedLines)
    }
}

fn not_printed(wanted: &str, unread: &VecDeque<String>, frame: u64) -> Problem {
    let count = unread.len();
    let shown = count.min(MOST_LINES_SHOWN);
    let note = if count == 0 {
        "there are no lines, after any that an earlier `printed` found".to_owned()
    } else {
        let latest: String =
            unread.range(count - shown..).map(|line| format!("\n{line:?}")).collect();
        format!(
            "after any that an earlier `printed` found, the last {shown} of {count} lines:{latest}"
        )
    };
    let help = match unread.iter().find(|line| line.contains(wanted)) {
        Some(line) => Some(format!("give the whole line: {line:?}")),
        None => did_you_mean(wanted, unread),
    };
    Problem::invalid(format!("no script has printed this line by frame {frame}"))
        .note(note)
        .maybe_help(help)
}
