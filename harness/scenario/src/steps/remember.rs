//! `let`: remembering values for later expressions.

use std::collections::BTreeMap;

use gullin_decay::{SnippetKind, Type};
use gullin_world::{Place, Problem, Problems};

use super::StepTable;
use crate::KeyContent;
use crate::action::Effect;
use crate::descriptor::{Descriptor, Role, keys};
use crate::play::{Event, Observer, Play};
use crate::read::{Code, Reader, Spanned, Variable};

keys! {
    /// Remembers values for later expressions.
    r#let: BTreeMap<Spanned<String>, Spanned<String>> where !is_empty(),
}

pub(super) const STEPS: &[Descriptor] =
    &[Descriptor::new("let", Role::Setup, read).holding(KeyContent::Code(SnippetKind::Value))];

#[derive(Debug)]
struct Let(Code);

/// Names are declared in the order that they are written, so one may use those before it.
fn read(reader: &mut Reader<'_>, table: &mut StepTable) {
    let written = table.remember.r#let.take().map(Spanned::into_inner);
    let mut entries = Vec::from_iter(written.unwrap_or_default());
    entries.sort_by_key(|(name, _)| name.span().start);
    for (name, value) in entries {
        // It is declared even if its value does not compile, so that using it is no second error.
        let mut variable = Variable {
            name: name.get_ref().clone(),
            ty: Type::Invalid,
            expression: None,
            is_constant: false,
        };
        reader.one(Some(value), |reader, text| {
            if let Some(code) = reader.compile(SnippetKind::Value, text) {
                variable.ty = code.snippet.ty().clone();
                variable.expression = code.self_contained_text();
                variable.is_constant = code.is_constant(&reader.variables);
                // A constant is fine to remember. What only looks like a reading of the game is not.
                let verdict =
                    if variable.is_constant { Ok(()) } else { code.require_fallible(false) };
                reader.add_effect(Let(code));
                return verdict;
            }
            Ok(())
        });
        reader.one(Some(name), |_, name| check_name(&name));
        reader.variables.push(variable);
    }
}

fn check_name(name: &str) -> Result<(), Problem> {
    let is_word = name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    if is_word && name.starts_with(|c: char| !c.is_ascii_digit()) {
        return Ok(());
    }
    Err(Problem::invalid(format!("an expression could not refer to `{name}`"))
        .help("use letters, digits and `_`, and do not start with a digit"))
}

impl Effect for Let {
    fn perform<'a>(
        &'a self,
        play: &mut Play<'a>,
        place: &Place,
        observer: Observer<'_>,
    ) -> Result<(), Problems> {
        play.apply(Event::Let(&self.0), place, observer)
    }

    fn changes_game(&self) -> bool {
        false
    }
}
