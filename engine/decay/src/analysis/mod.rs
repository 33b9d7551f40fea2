//! What an editor needs to know about Decay: what each name refers to, and what could be written at
//! a cursor.
//!
//! The checker records this while it resolves names, so it cannot disagree with the compiler. It does
//! so only for a program that began as [`Program::analysing`](crate::Program::analysing).

mod cursor;
mod lexemes;
mod outline;
mod queries;

use std::sync::Arc;

pub use cursor::{CURSOR, Cursor, OpenCall};
pub use lexemes::{Lexeme, lexemes};
pub use outline::{Declaration, outline, without_bodies};

pub use queries::SnippetAnalysis;

use crate::syntax::{TokenKind, tokens_of};
use crate::{Span, Type};

/// What the checker has found out about one file or snippet.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Analysis {
    /// Each name that refers to something or declares it, in the order of the text.
    pub occurrences: Vec<Occurrence>,
    /// What could be written in place of [`CURSOR`], if the checker came to that name.
    pub candidates: Option<Candidates>,
}

/// One place where a name is written.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Occurrence {
    /// Where the name is.
    pub span: Span,
    /// What it refers to.
    pub symbol: Symbol,
    /// This is false if the name is reached through a value of unknown type, and several scripts have
    /// such a member. The name then has an occurrence for each of them.
    pub is_certain: bool,
}

/// The names that fit at a cursor.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Candidates {
    /// The nearest come first: locals, then the script's members, the project's items and the host's.
    pub symbols: Vec<Symbol>,
    /// Whether any expression or statement could start there, and so a keyword could too.
    pub allows_keywords: bool,
}

/// Anything that has a name.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Symbol {
    /// What sort of thing it is.
    pub kind: SymbolKind,
    /// Its name.
    pub name: Arc<str>,
    /// The type of its value, or of its result if it is a function. For a type's name, that type.
    pub ty: Type,
    /// Where it comes from.
    pub origin: Origin,
}

/// A sort of thing that has a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SymbolKind {
    /// A `script`.
    Script,
    /// A field of a script, a struct or a state, or a property of the host.
    Field,
    /// A function or a method.
    Function,
    /// A `const`.
    Constant,
    /// An `enum`.
    Enum,
    /// A variant of an enum.
    Variant,
    /// A `struct`.
    Struct,
    /// An `event`, or a handler of one.
    Event,
    /// A `state`, or a group of the host's members.
    Namespace,
    /// A function's parameter.
    Parameter,
    /// A local, or a variable that a snippet is given.
    Variable,
    /// A type of the language or of the host.
    Type,
}

/// Where a symbol comes from.
#[derive(Clone, Debug, PartialEq)]
pub enum Origin {
    /// It is declared in Decay, and this is where its name is.
    Source(Site),
    /// The language or the host provides it.
    Provided(Provided),
}

/// A span of one of a program's files.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Site {
    /// The file's position in the program.
    pub file: usize,
    /// The bytes.
    pub span: Span,
}

/// What is known of a symbol that has no source.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Provided {
    /// Its name with those of the groups that it is in, such as `Audio.play`.
    pub path: String,
    /// Its description, in Markdown.
    pub doc: &'static str,
    /// A function's parameters. It is `None` for anything else.
    pub parameters: Option<Vec<(&'static str, Type)>>,
    /// Whether it is a property that cannot be assigned.
    pub is_read_only: bool,
}

impl Symbol {
    pub(crate) fn declared(kind: SymbolKind, name: &str, ty: Type, site: Site) -> Self {
        // The host's own structs have no text, and so their spans are empty.
        if site.span.range().is_empty() {
            return Self::provided(kind, name, ty, "");
        }
        Self { kind, name: name.into(), ty, origin: Origin::Source(site) }
    }

    pub(crate) fn provided(kind: SymbolKind, name: &str, ty: Type, doc: &'static str) -> Self {
        let provided = Provided { path: name.to_owned(), doc, ..Provided::default() };
        Self { kind, name: name.into(), ty, origin: Origin::Provided(provided) }
    }

    pub(crate) fn provided_function(
        name: &str,
        parameters: Vec<(&'static str, Type)>,
        returns: Type,
        doc: &'static str,
    ) -> Self {
        let (path, parameters) = (name.to_owned(), Some(parameters));
        let origin = Origin::Provided(Provided { path, doc, parameters, is_read_only: false });
        Self { kind: SymbolKind::Function, name: name.into(), ty: returns, origin }
    }

    /// A variable that snippets are given.
    pub fn given(name: &str, ty: Type) -> Self {
        Self::provided(SymbolKind::Variable, name, ty, "")
    }

    /// Where its name is declared, if that is in Decay.
    pub fn site(&self) -> Option<Site> {
        match self.origin {
            Origin::Source(site) => Some(site),
            Origin::Provided(_) => None,
        }
    }
}

impl Analysis {
    /// Puts the occurrences of `text` in order. A name that the checker looked at twice is kept once.
    pub(crate) fn finished(mut self, text: &str) -> Self {
        for Occurrence { span, symbol, .. } in &mut self.occurrences {
            // The span of a name in parentheses includes those.
            if span.range().len() != symbol.name.len() {
                let start = span.range().start;
                let tokens = tokens_of(&text[span.range()]);
                if let Some(name) = tokens.iter().find(|token| token.kind == TokenKind::Name) {
                    *span = Span::new(start + name.start()..start + name.end());
                }
            }
        }
        self.occurrences.sort_by_key(|occurrence| occurrence.span.range().start);
        self.occurrences.dedup_by(|later, earlier| {
            later.span == earlier.span && (earlier.is_certain || later.symbol == earlier.symbol)
        });
        self
    }
}

/// Whether a text could be the name of a variable, a function or a type.
pub fn is_name(text: &str) -> bool {
    let tokens = tokens_of(text);
    tokens[0].kind == TokenKind::Name && tokens[0].text == text && !["this", "_"].contains(&text)
}
