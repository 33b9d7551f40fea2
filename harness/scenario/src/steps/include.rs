//! `include`: the steps of another file.

use super::StepTable;
use crate::descriptor::{Descriptor, Role, keys};
use crate::read::Reader;

keys! {
    /// A file of shared steps, relative to this one.
    include: String,
}

pub(super) const STEPS: &[Descriptor] = &[Descriptor::new("include", Role::Setup, read)];

fn read(reader: &mut Reader<'_>, table: &mut StepTable) {
    reader.one(table.include.include.take(), |reader, path| reader.include(&path));
}
