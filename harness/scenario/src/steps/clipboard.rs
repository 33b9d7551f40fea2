//! `clipboard`: setting the text that a paste would give.

use gullin_sim::InputEvent;

use super::StepTable;
use crate::descriptor::{Descriptor, Role, keys};
use crate::read::Reader;

keys! {
    /// Puts this text on the clipboard.
    clipboard: String,
}

pub(super) const STEPS: &[Descriptor] = &[Descriptor::new("clipboard", Role::InstantInput, read)];

fn read(reader: &mut Reader<'_>, table: &mut StepTable) {
    reader.one(table.clipboard.clipboard.take(), |reader, text| {
        reader.add_input(InputEvent::Clipboard(text.into()));
        Ok(())
    });
}
