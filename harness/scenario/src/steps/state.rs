//! `state` and `state_without_texts`: the hash of the whole game, which ends a bug report.

use gullin_session::{Session, TrailHash};
use gullin_world::Problem;

use super::StepTable;
use crate::action::{Check, Judging};
use crate::descriptor::{Descriptor, Role, keys};
use crate::judge::Judge;
use crate::read::Reader;

keys! {
    /// The hash that the game's state has now.
    state: String,
    /// The same, with every text and the save left out.
    state_without_texts: String,
}

pub(super) const STEPS: &[Descriptor] = &[
    Descriptor::new("state", Role::Check, |reader, table| {
        reader.one(table.state.state.take(), |reader, hash| add(reader, hash, Session::trail_hash));
    }),
    Descriptor::new("state_without_texts", Role::Check, read_without_texts),
];

#[derive(Debug)]
struct HasHash {
    expected: String,
    hash_of: fn(&Session) -> TrailHash,
}

fn read_without_texts(reader: &mut Reader<'_>, table: &mut StepTable) {
    reader.one(table.state.state_without_texts.take(), |reader, hash| {
        add(reader, hash, Session::trail_hash_without_texts)
    });
}

fn add(
    reader: &mut Reader<'_>,
    expected: String,
    hash_of: fn(&Session) -> TrailHash,
) -> Result<(), Problem> {
    let digits = expected.strip_prefix(&format!("{}:", TrailHash::VERSION)).unwrap_or_default();
    if digits.len() != 16 || !digits.chars().all(|digit| matches!(digit, '0'..='9' | 'a'..='f')) {
        return Err(Problem::invalid("this is not a hash of a game's state")
            .help("a bug report writes one, such as \"1:0123456789abcdef\""));
    }
    reader.add_check(HasHash { expected, hash_of });
    Ok(())
}

impl Check for HasHash {
    fn judge<'f>(&'f self, judge: &'f mut Judge<'_, '_>) -> Judging<'f> {
        Box::pin(async move {
            let (found, frame) = ((self.hash_of)(judge.session()), judge.session().frame_of_run());
            if found.to_string() != self.expected {
                judge.fail(
                    Problem::invalid(format!("the state after frame {frame} is {found} instead"))
                        .note("the game plays differently from the export that wrote this")
                        .help("go back to the files that were exported or, if the change is meant, replace this step with an `expect`"),
                );
            }
            Ok(())
        })
    }
}
