//! `expect`: a condition that is true now.

use gullin_decay::SnippetKind;

use super::StepTable;
use crate::KeyContent;
use crate::action::{Check, Judging};
use crate::descriptor::{Descriptor, Role, keys};
use crate::judge::Judge;
use crate::read::{Code, OneOrMany, Reader};

keys! {
    /// Conditions that hold now.
    expect: OneOrMany<String> where !is_empty(),
}

pub(super) const STEPS: &[Descriptor] =
    &[Descriptor::new("expect", Role::Check, read)
        .holding(KeyContent::Code(SnippetKind::Condition))];

#[derive(Debug)]
struct Expect(Code);

fn read(reader: &mut Reader<'_>, table: &mut StepTable) {
    reader.each(table.expect.expect.take(), |reader, text| {
        if let Some(condition) = reader.compile(SnippetKind::Condition, text) {
            condition.require_fallible_now(reader.codebase(), &reader.variables)?;
            reader.add_check(Expect(condition));
        }
        Ok(())
    });
}

impl Check for Expect {
    fn judge<'f>(&'f self, judge: &'f mut Judge<'_, '_>) -> Judging<'f> {
        Box::pin(async move {
            match judge.play.holds(&self.0) {
                Ok(true) => {}
                Ok(false) => {
                    let message =
                        format!("this is false after frame {}", judge.session().frame_of_run());
                    let problem = judge.play.explain(&self.0, message);
                    judge.fail(problem);
                }
                Err(problem) => judge.fail(problem),
            }
            Ok(())
        })
    }
}
