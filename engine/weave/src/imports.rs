//! `@use`: putting a stylesheet together from its files.

use std::sync::Arc;

use crate::source::Source;
use crate::{Error, ErrorKind, Location, MOST_NESTING, Stylesheet, parse};

/// Reads the file with an asset id. `None` means that it cannot be read.
type Read<'a> = &'a mut dyn FnMut(&str) -> Option<Arc<str>>;

impl Stylesheet {
    /// Reads a file and, depth first, all that it imports. `read` is given an asset id.
    pub fn compose(id: &str, read: Read<'_>) -> Result<Self, Error> {
        let mut sheet = Self::default();
        sheet.take_in(id, None, &mut Vec::new(), read)?;
        sheet.finish();
        Ok(sheet)
    }

    /// Adds a file. `importers` are the files that led to it, and `named_at` is the last one's `@use`.
    fn take_in(
        &mut self,
        id: &str,
        named_at: Option<Location>,
        importers: &mut Vec<String>,
        read: Read<'_>,
    ) -> Result<(), Error> {
        let fail = |kind| Error { kind, location: named_at.clone() };
        if let Some(first) = importers.iter().position(|importer| importer == id) {
            return Err(fail(ErrorKind::Cycle([&importers[first..], &[id.to_owned()]].concat())));
        }
        if !self.files.insert(id.to_owned()) {
            return Ok(());
        }
        if importers.len() > MOST_NESTING {
            return Err(fail(ErrorKind::TooDeep));
        }
        let written = read(id).ok_or_else(|| fail(ErrorKind::Unreadable(id.to_owned())))?;
        let source = Source::new(id, &written);
        let mut rest = source.text().trim_start();
        importers.push(id.to_owned());
        while rest.starts_with("@use") && !source.has_comment_before(rest) {
            let (path, after) =
                import(rest).ok_or_else(|| source.error(rest, ErrorKind::MalformedImport))?;
            let imported =
                resolve(id, path).ok_or_else(|| source.error(path, ErrorKind::PathLeavesRoot))?;
            self.take_in(&imported, Some(source.locate(path)), importers, read)?;
            rest = after.trim_start();
        }
        importers.pop();
        parse::rules(self, &source, rest, &[])
    }
}

/// Reads `@use "path";`, and returns the path and the text after the semicolon.
fn import(text: &str) -> Option<(&str, &str)> {
    let quoted = text.strip_prefix("@use")?.trim_start();
    let quote = quoted.chars().next().filter(|quote| matches!(quote, '"' | '\''))?;
    let (path, after) = quoted[1..].split_once(quote)?;
    Some((path, after.trim_start().strip_prefix(';')?)).filter(|_| !path.trim().is_empty())
}

/// The asset id that a path names from an importing file, unless it leaves the assets.
fn resolve(importer: &str, path: &str) -> Option<String> {
    if path.starts_with('/') {
        return None;
    }
    let mut segments: Vec<_> = importer.split('/').collect();
    segments.pop();
    for segment in path.split('/') {
        match segment {
            "" | "." => {}
            ".." => _ = segments.pop()?,
            name => segments.push(name),
        }
    }
    Some(segments.join("/"))
}
