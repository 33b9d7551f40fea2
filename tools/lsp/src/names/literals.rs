//! The texts in quotes with which Decay names a field or an event, as in `Test.fired("Picked")`.

use std::ops::Range;

use gullin_decay::Literal;
use gullin_session::argument_of;

use super::scenes::LazyWorld;
use super::{Finder, Source, Spot};
use crate::project::Node;

impl Finder<'_> {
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
