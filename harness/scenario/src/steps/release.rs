//! `up`: releasing what `down` pressed.

use gullin_sim::InputEvent;
use gullin_world::Problem;

use super::StepTable;
use crate::KeyContent;
use crate::descriptor::{Descriptor, Role, keys};
use crate::read::{OneOrMany, Reader};

keys! {
    /// Releases keys, buttons or actions that are down.
    up: OneOrMany<String> where !is_empty(),
}

pub(super) const STEPS: &[Descriptor] =
    &[Descriptor::new("up", Role::InstantInput, read).holding(KeyContent::Controls)];

fn read(reader: &mut Reader<'_>, table: &mut StepTable) {
    reader.each(table.release.up.take(), |reader, name| {
        let control = reader.control(&name)?;
        if !reader.input.down.remove(&control) {
            return Err(Problem::invalid(format!("`{name}` is not down"))
                .help("only `down` keeps a key down after its step"));
        }
        reader.add_input(InputEvent::Control(control, false));
        Ok(())
    });
}
