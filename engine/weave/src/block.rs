//! The declarations between a rule's braces.

use std::sync::Arc;

use crate::source::Source;
use crate::{Declaration, Error, ErrorKind, Origin, Property, Warning, WarningKind, shorthand};

/// What a rule declares, in the order that it was written.
#[derive(Debug, Default)]
pub(crate) struct Block {
    pub(crate) declarations: Vec<Arc<Declaration>>,
    /// Each variable's name and text.
    pub(crate) variables: Vec<(Arc<str>, Arc<str>)>,
}

impl Block {
    /// The text before a block's braces, as messages show it.
    pub(crate) fn heading(head: &str) -> Arc<str> {
        head.split_whitespace().collect::<Vec<_>>().join(" ").into()
    }

    /// The declarations that are written between a block's braces.
    pub(crate) fn pieces(body: &str) -> impl Iterator<Item = &str> {
        body.split(';').map(str::trim).filter(|piece| !piece.is_empty())
    }

    /// Reads the text between the braces.
    pub(crate) fn parse(
        source: &Source,
        heading: &Arc<str>,
        body: &str,
        warnings: &mut Vec<Warning>,
    ) -> Result<Self, Error> {
        let mut block = Self::default();
        for piece in Self::pieces(body) {
            let (name, text) =
                piece.split_once(':').ok_or_else(|| source.error(piece, ErrorKind::NoColon))?;
            let (name, text) = (name.trim(), text.trim());
            if name.starts_with("--") {
                block.variables.push((name.into(), text.into()));
                continue;
            }
            let origin = Origin { selector: heading.clone(), location: source.locate(piece) };
            let longhands = shorthand::expand(name, text).unwrap_or_else(|| {
                Property::named(name).map(|property| (property, text)).into_iter().collect()
            });
            let mut mistake = match name {
                _ if !longhands.is_empty() => None,
                "flex" => Some(WarningKind::MalformedFlex),
                _ => Some(WarningKind::UnknownProperty(name.to_owned())),
            };
            for (property, text) in longhands {
                let declaration = Declaration::new(property, text.into(), origin.clone());
                mistake = mistake.or(declaration.mistake());
                block.declarations.push(Arc::new(declaration));
            }
            warnings.extend(mistake.map(|kind| Warning { kind, location: origin.location }));
        }
        Ok(block)
    }
}
