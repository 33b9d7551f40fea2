//! `state` and `state_without_texts`: the hash of the whole game, which ends a bug report.

use gullin_session::TrailHash;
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
        reader.one(table.state.state.take(), |reader, hash| add(reader, hash, true));
    }),
    Descriptor::new("state_without_texts", Role::Check, read_without_texts),
];

#[derive(Debug)]
struct HasHash {
    expected: String,
    has_texts: bool,
}

fn read_without_texts(reader: &mut Reader<'_>, table: &mut StepTable) {
    reader.one(table.state.state_without_texts.take(), |reader, hash| add(reader, hash, false));
}

fn add(reader: &mut Reader<'_>, expected: String, has_texts: bool) -> Result<(), Problem> {
    let digits = expected.strip_prefix(&format!("{}:", TrailHash::VERSION)).unwrap_or_default();
    if digits.len() != 16 || !digits.chars().all(|digit| matches!(digit, '0'..='9' | 'a'..='f')) {
        return Err(Problem::invalid("this is not a hash of a game's state")
            .help("a bug report writes one, such as \"1:0123456789abcdef\""));
    }
    reader.add_check(HasHash { expected, has_texts });
    Ok(())
}

impl Check for HasHash {
    fn judge<'f>(&'f self, judge: &'f mut Judge<'_, '_>) -> Judging<'f> {
        Box::pin(async move {
            let (game, frame) = (judge.session(), judge.session().frame_of_run());
            let found =
                if self.has_texts { game.trail_hash() } else { game.trail_hash_without_texts() };
            if found.to_string() != self.expected {
                let mut problem = Problem::invalid(format!("the state after frame {frame} is {found} instead"))
                    .note("the game's files may have changed since the export that wrote this, or that may have lacked one");
                if !self.has_texts {
                    problem = problem.note("or the game may depend on a text that this has as `x`s, in its `save` or its steps; `typed_text = true` under [report] keeps those");
                }
                judge.fail(
                    problem.help("if the change is meant, replace this step with an `expect`"),
                );
            }
            Ok(())
        })
    }
}
