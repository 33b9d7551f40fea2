//! The texts in quotes with which Decay names a field or an event, as in `Test.fired("Picked")`.

use std::collections::BTreeSet;
use std::ops::Range;

use gullin_decay::{Literal, Occurrence, Origin, Usage};
use gullin_session::argument_of;

use super::scenes::LazyWorld;
use super::{Finder, Source, Spot};
use crate::project::Node;

/// The calls that look a field up by its name, each with the position of that argument.
const LOOKUPS: [(&str, usize); 4] =
    [("Game.get", 0), ("Game.set", 0), ("World.set_property", 1), ("World.property_number", 1)];

impl Finder<'_> {
    /// Notes the texts that could reach one of the [`LOOKUPS`] by way of a variable, and any call that they could reach.
    pub(super) fn loose_texts(
        &mut self,
        source: &Source<'_>,
        occurrences: &[Occurrence],
        literals: &[Literal],
    ) {
        let calls = occurrences.iter().filter(|occurrence| match &occurrence.symbol.origin {
            Origin::Provided(own) => LOOKUPS.iter().any(|(path, _)| *path == own.path),
            Origin::Source(_) => false,
        });
        let spelt_out =
            literals.iter().filter_map(argument_of).filter(|argument| LOOKUPS.contains(argument));
        self.names.has_computed_lookup |= calls.count() > spelt_out.count();

        let (written, used): (Vec<_>, Vec<_>) =
            literals.iter().partition(|literal| literal.usage == Usage::Written);
        let used: BTreeSet<_> = used.iter().map(|literal| literal.span.range().start).collect();
        for range in written
            .iter()
            .map(|literal| literal.span.range())
            .filter(|range| !used.contains(&range.start))
        {
            let bytes = (source.in_file)(range.start + 1..range.end - 1);
            self.names.loose_texts.push(Spot { file: source.file.clone(), bytes });
        }
    }

    pub(super) fn literals(
        &mut self,
        source: &Source<'_>,
        literals: &[Literal],
        scene: Option<&LazyWorld<'_>>,
    ) {
        let program = self.code.program();
        // What the property holds that the last `set_property` named.
        let mut property_types = Vec::new();
        for literal in literals {
            let (text, whole) = (&*literal.text, literal.span.range());
            // A text that comes from a constant is not written here, and so no part of it is.
            let is_spelt_out = source.text[whole.clone()] == format!("\"{text}\"");
            let spot = |part: Range<usize>| {
                let inside = whole.start + 1 + part.start..whole.start + 1 + part.end;
                let bytes = (source.in_file)(if is_spelt_out { inside } else { whole.clone() });
                Spot { file: source.file.clone(), bytes }
            };
            match argument_of(literal) {
                Some(("World.set_property" | "World.property_number", 1)) => {
                    let scripts = self.types_of(&self.any_script());
                    property_types = self.step_into(&scripts, text, &spot(0..text.len()));
                }
                Some(("World.set_property", 2)) => {
                    self.variant(&std::mem::take(&mut property_types), text, &spot(0..text.len()));
                }
                Some(("Test.field", 1)) => {
                    self.field_path(text, &spot, &Node::Other, |finder, part| {
                        let id = id_just_before(source.text, literals, whole.start);
                        finder.scripts_on(
                            scene.zip(id).and_then(|(scene, id)| scene.entity(id)),
                            part,
                        )
                    })
                }
                Some(("Test.fired", 0)) => {
                    let event = program.event(text).and_then(|_| program.item_symbol(text));
                    self.add_one_of(&spot(0..text.len()), event.as_slice());
                }
                Some(("Game.get" | "Game.set", 0)) => {
                    // The key of a field of `Game` is its name alone. Any other state's name comes first.
                    let (state, field) = text.split_once('.').unwrap_or(("Game", text));
                    let mut fields = program.fields_of_state(state);
                    fields.retain(|own| *own.name == *field);
                    self.add_one_of(&spot(text.len() - field.len()..text.len()), &fields);
                    if field != text && !fields.is_empty() {
                        self.add_one_of(
                            &spot(0..state.len()),
                            program.item_symbol(state).as_slice(),
                        );
                    }
                }
                _ => {}
            }
        }
    }
}

/// The id in a `Test.entity("id")` that is the argument before the one at an offset.
fn id_just_before<'a>(code: &str, literals: &'a [Literal], offset: usize) -> Option<&'a str> {
    let is_it = |literal: &&Literal| {
        let between = code.get(literal.span.range().end..offset).unwrap_or_default();
        argument_of(literal) == Some(("Test.entity", 0))
            && between.split_whitespace().collect::<String>() == "),"
    };
    literals.iter().find(is_it).map(|literal| &*literal.text)
}
