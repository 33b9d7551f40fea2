//! `down`, `hold` and `press`: putting keys, buttons and actions down. They differ in when they let go.

use gullin_sim::{Control, InputEvent};
use gullin_world::Problem;

use super::StepTable;
use crate::KeyContent;
use crate::descriptor::{Descriptor, Role, keys};
use crate::read::{OneOrMany, Reader};

keys! {
    /// Down until `up`.
    down: OneOrMany<String> where !is_empty(),
    /// Down for this step's frames, and then released.
    hold: OneOrMany<String> where !is_empty(),
    /// Down for one frame.
    press: OneOrMany<String> where !is_empty(),
}

pub(super) const STEPS: &[Descriptor] = &[
    Descriptor::new("down", Role::InstantInput, read_down).holding(KeyContent::Controls),
    Descriptor::new("hold", Role::TimedInput, read_hold)
        .holding(KeyContent::Controls)
        .needing(&["frames", "until", "press"]),
    Descriptor::new("press", Role::TimedInput, read_press)
        .holding(KeyContent::Controls)
        .with_companions(&["hold", "type", "wheel"]),
];

fn read_down(reader: &mut Reader<'_>, table: &mut StepTable) {
    reader.each(table.press.down.take(), |reader, name| put_down(reader, &name).map(drop));
}

fn read_hold(reader: &mut Reader<'_>, table: &mut StepTable) {
    reader.each(table.press.hold.take(), |reader, name| {
        let control = put_down(reader, &name)?;
        reader.release_after_step(control);
        Ok(())
    });
}

fn read_press(reader: &mut Reader<'_>, table: &mut StepTable) {
    reader.ask_for_first_frame(&table.press.press);
    reader.each(table.press.press.take(), |reader, name| {
        let control = put_down(reader, &name)?;
        reader.release_after_first_frame(control);
        Ok(())
    });
}

/// Pressing something that is already down is an error, because it would do nothing.
fn put_down(reader: &mut Reader<'_>, name: &str) -> Result<Control, Problem> {
    let control = reader.control(name)?;
    if !reader.input.down.insert(control.clone()) {
        return Err(Problem::invalid(format!("`{name}` is already down")).help("let it `up` first"));
    }
    reader.add_input(InputEvent::Control(control.clone(), true));
    Ok(control)
}
