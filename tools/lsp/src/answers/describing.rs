//! A symbol in words: how it is declared, and what its documentation says.

use std::collections::BTreeMap;
use std::ops::Range;

use gullin_decay::{Declaration, Origin, Provided, Symbol, SymbolKind, Type, outline};
use lsp_types::{MarkupContent, MarkupKind};

use crate::names::Spot;

pub(super) struct Description {
    /// One line of Decay.
    pub(super) signature: String,
    /// The parts of that which are a call's parameters.
    pub(super) parameters: Vec<String>,
    doc: Doc,
}

enum Doc {
    /// A member's entry in the manual.
    Markdown(&'static str),
    /// A user's comment, which is shown as it is written.
    Comment(String),
}

/// Describes symbols, reading each file that declares them only once.
#[derive(Default)]
pub(super) struct Describer {
    outlines: BTreeMap<String, Vec<Declaration>>,
}

impl Describer {
    pub(super) fn describe(&mut self, symbol: &Symbol, declared: Option<&Spot>) -> Description {
        if let Origin::Provided(provided) = &symbol.origin {
            return of_provided(symbol, provided);
        }
        declared.and_then(|spot| self.of_declared(spot)).unwrap_or_else(|| Description {
            signature: format!("{}: {}", symbol.name, symbol.ty),
            parameters: Vec::new(),
            doc: Doc::Comment(String::new()),
        })
    }

    fn of_declared(&mut self, Spot { file, bytes }: &Spot) -> Option<Description> {
        let text = file.text();
        let top = self.outlines.entry(file.name().to_owned()).or_insert_with(|| outline(text));
        let mut all = top.iter().chain(top.iter().flat_map(|outer| &outer.children));
        let declaration = all.find(|declaration| declaration.name == *bytes)?;
        let line =
            |range: &Range<usize>| Vec::from_iter(text[range.clone()].split_whitespace()).join(" ");
        let (mut signature, mut parameters) =
            (line(&declaration.head), Vec::from_iter(declaration.parameters.iter().map(line)));
        if matches!(declaration.kind, SymbolKind::Struct | SymbolKind::Enum) {
            let parts =
                declaration.children.iter().filter(|part| part.kind != SymbolKind::Function);
            parameters = parts.map(|part| line(&part.head)).collect();
            signature = format!("{signature} {{ {} }}", parameters.join(", "));
        }
        Some(Description { signature, parameters, doc: Doc::Comment(declaration.comment(text)) })
    }
}

fn of_provided(symbol: &Symbol, provided: &Provided) -> Description {
    let (Symbol { kind, ty, .. }, path) = (symbol, &provided.path);
    let parameters = provided.parameters.iter().flatten();
    let parameters: Vec<_> = parameters.map(|(name, ty)| format!("{name}: {ty}")).collect();
    let signature = match ty {
        Type::Unit if provided.parameters.is_some() => format!("{path}({})", parameters.join(", ")),
        _ if provided.parameters.is_some() => format!("{path}({}) -> {ty}", parameters.join(", ")),
        Type::Host(..) => path.clone(),
        _ if *kind == SymbolKind::Type => path.clone(),
        _ if provided.is_read_only => format!("{path}: {ty} // read-only"),
        _ => format!("{path}: {ty}"),
    };
    Description { signature, parameters, doc: Doc::Markdown(provided.doc) }
}

impl Description {
    /// Its documentation as Markdown, if it has any.
    pub(super) fn doc(&self) -> Option<MarkupContent> {
        let value = match &self.doc {
            Doc::Markdown(text) => without_links(text),
            Doc::Comment(text) => as_plain_text(text),
        };
        (!value.is_empty()).then_some(MarkupContent { kind: MarkupKind::Markdown, value })
    }

    /// Its signature and its documentation, as Markdown.
    pub(super) fn markdown(&self) -> String {
        // The signature is one line that starts with a word, so nothing in it can close the fence.
        let doc = self.doc().map(|doc| format!("\n\n{}", doc.value)).unwrap_or_default();
        format!("```decay\n{}\n```{doc}", self.signature)
    }
}

/// The manual's links are to its other pages, which an editor does not have.
fn without_links(markdown: &str) -> String {
    let (mut plain, mut rest) = (String::new(), markdown);
    while let Some((before, after)) = rest.split_once("](")
        && let Some((outside, label)) = before.rsplit_once('[')
        && let Some((_, after)) = after.split_once(')')
    {
        plain.extend([outside, label]);
        rest = after;
    }
    plain + rest
}

/// Escapes whatever could make a comment into a link, an image or other markup.
fn as_plain_text(comment: &str) -> String {
    let mut markdown = String::new();
    for character in comment.chars() {
        if "\\`*_[]<>#|~&".contains(character) {
            markdown.push('\\');
        }
        markdown.push(character);
    }
    markdown
}
