//! JSON with a line for each entry of its outer two levels, so that a change is a small diff.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::Formatter;

const BROKEN_LEVELS: usize = 2;

#[derive(Default)]
struct Layout {
    depth: usize,
}

pub(super) fn write(value: &impl Serialize) -> String {
    let mut bytes = Vec::new();
    let mut serializer = serde_json::Serializer::with_formatter(&mut bytes, Layout::default());
    value.serialize(&mut serializer).expect("a record has only text for keys");
    String::from_utf8_lossy(&bytes).into_owned() + "\n"
}

impl Formatter for Layout {
    fn begin_object<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.depth += 1;
        out.write_all(b"{")
    }

    fn end_object<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.depth -= 1;
        out.write_all(if self.depth < BROKEN_LEVELS { b"\n}" } else { b"}" })
    }

    fn begin_object_key<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        is_first: bool,
    ) -> io::Result<()> {
        out.write_all(if is_first { b"" } else { b"," })?;
        match self.depth {
            1 => out.write_all(b"\n"),
            BROKEN_LEVELS => out.write_all(b"\n  "),
            _ => Ok(()),
        }
    }
}
