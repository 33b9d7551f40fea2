//! `type`: typing into the text field that has the focus.

use gullin_sim::InputEvent;
use gullin_world::Problem;

use super::StepTable;
use crate::descriptor::{Descriptor, Role, keys};
use crate::read::Reader;

keys! {
    /// Types this text, in one frame.
    r#type: String where !is_empty(),
}

pub(super) const STEPS: &[Descriptor] =
    &[Descriptor::new("type", Role::TimedInput, read).with_companions(&["hold", "wheel"])];

fn read(reader: &mut Reader<'_>, table: &mut StepTable) {
    reader.ask_for_first_frame(&table.typing.r#type);
    reader.one(table.typing.r#type.take(), |reader, text| {
        if text.contains(char::is_control) {
            return Err(Problem::invalid("only what can be printed can be typed")
                .help("press Enter, Tab and Backspace with `press`"));
        }
        reader.add_input(InputEvent::Text(text.into()));
        Ok(())
    });
}
