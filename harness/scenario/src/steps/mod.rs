//! A file for each kind of step: its keys, how it is read, and what it does.
//!
//! To add one, write its file, declare its module, and name it in the registry below.

pub(crate) mod always;
mod arrange;
mod budget;
mod click;
mod clipboard;
mod costs;
mod drag;
mod edit;
mod expect;
mod frames;
mod gamepad;
mod golden;
mod include;
mod layout;
mod path;
mod pick;
mod pixel;
mod pointer;
mod press;
mod printed;
mod release;
mod remember;
mod restart;
mod rule;
pub(crate) mod screen;
mod snapshot;
mod state;
mod sweep;
mod touch;
mod typing;
mod until;
mod wheel;

// The steps that share a table are read in this order. Only input can share one, and it is listed
// in the order in which a window delivers the input of one frame.
crate::descriptor::register_steps! {
    screen,
    release,
    pointer,
    touch,
    gamepad,
    clipboard,
    wheel,
    typing,
    press,
    click,
    drag,
    path,
    frames,
    until,

    expect,
    always,
    remember,
    arrange,
    restart,
    printed,
    include,
    edit,
    pick,
    sweep,
    layout,
    pixel,
    golden,
    snapshot,
    state,
    budget,
    costs,
    rule,
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::{StepTable, descriptors};

    #[test]
    fn each_key_is_declared_once_and_the_descriptors_name_exactly_those_keys() {
        let names = StepTable::key_names();
        let declared = BTreeSet::from_iter(names.iter().copied());
        assert_eq!(declared.len(), names.len(), "a key is declared twice in {names:?}");

        let mut named = BTreeSet::new();
        for step in descriptors() {
            named.insert(step.key);
            named.extend([step.companions, step.needs, step.path_keys].concat());
        }
        assert_eq!(named, declared);
    }
}
