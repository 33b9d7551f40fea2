//! What one file declares, and where each declaration starts and ends. This needs no other file.

use std::ops::Range;

use super::SymbolKind;
use crate::diagnostic::Report;
use crate::syntax::ast::{self, Name};
use crate::syntax::{self, Token, tokens_of};

/// One declaration. Its ranges are bytes of its file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Declaration {
    /// What it declares.
    pub kind: SymbolKind,
    /// Its name.
    pub name: Range<usize>,
    /// All of it, from its first keyword to its `}` or `;`.
    pub whole: Range<usize>,
    /// The part before its braces, or before the `;` or `,` that ends it.
    pub head: Range<usize>,
    /// Each parameter with its type, if it is a function or an event.
    pub parameters: Vec<Range<usize>>,
    /// The fields, variants and functions that are declared inside it.
    pub children: Vec<Declaration>,
}

/// The words that can come before a declaration's name.
pub(super) const LEADING_WORDS: [&str; 14] = [
    "script",
    "component",
    "fn",
    "on",
    "let",
    "var",
    "const",
    "enum",
    "struct",
    "state",
    "event",
    "shared",
    "export",
    "@",
];

/// The declarations of a file, in order. It gives what it can of one that has syntax errors.
pub fn outline(text: &str) -> Vec<Declaration> {
    outline_of(&syntax::parse_file(text, &mut Report::new(0)), text)
}

/// A file with spaces in place of what its functions do. It declares the same things at the same
/// bytes, and is far quicker to compile. A file with a syntax error is given back whole.
pub fn without_bodies(text: &str) -> String {
    let mut report = Report::new(0);
    let file = syntax::parse_file(text, &mut report);
    let mut blanked = text.to_owned();
    if report.has_syntax_errors() {
        return blanked;
    }
    let top = outline_of(&file, text);
    for Declaration { kind, head, whole, .. } in
        top.iter().chain(top.iter().flat_map(|outer| &outer.children))
    {
        let body = head.end..whole.end;
        if matches!(kind, SymbolKind::Function | SymbolKind::Event)
            && text[body.clone()].ends_with('}')
        {
            blanked.replace_range(body.clone(), &format!("{{}}{}", " ".repeat(body.len() - 2)));
        }
    }
    blanked
}

impl Declaration {
    /// The comment on the lines directly above it, or else the one at the end of its own line, without
    /// the slashes.
    pub fn comment(&self, text: &str) -> String {
        fn words(line: &str) -> Option<&str> {
            let rest = line.trim().strip_prefix("//")?.trim_start_matches('/');
            Some(rest.strip_prefix(' ').unwrap_or(rest))
        }
        let mut above = text[..self.whole.start].rsplit('\n');
        let starts_line = above.next().is_some_and(|indent| indent.trim().is_empty());
        let mut lines: Vec<_> = above.map_while(words).filter(|_| starts_line).collect();
        lines.reverse();
        if lines.is_empty() {
            lines.extend(text[self.whole.end..].lines().next().and_then(words));
        }
        lines.join("\n")
    }
}

fn outline_of(file: &ast::File<'_>, text: &str) -> Vec<Declaration> {
    let tokens = Tokens(tokens_of(text));
    let field = |variable: &ast::Variable<'_>| tokens.plain(SymbolKind::Field, variable.name);
    let function = |function: &ast::Function<'_>| {
        tokens.callable(SymbolKind::Function, function.name, &function.parameters)
    };
    let mut all = Vec::new();
    for script in &file.scripts {
        let fields = script.fields.iter().map(|own| field(&own.variable));
        let handlers = (script.handlers.iter())
            .map(|handler| tokens.callable(SymbolKind::Event, handler.name, &handler.parameters));
        let members = fields.chain(script.functions.iter().map(function)).chain(handlers);
        all.push(tokens.holding(SymbolKind::Script, script.name, members));
    }
    for structure in &file.structs {
        let members =
            structure.fields.iter().map(field).chain(structure.methods.iter().map(function));
        all.push(tokens.holding(SymbolKind::Struct, structure.name, members));
    }
    for (name, variants) in &file.enums {
        let variants = variants.iter().map(|variant| tokens.plain(SymbolKind::Variant, *variant));
        all.push(tokens.holding(SymbolKind::Enum, *name, variants));
    }
    for (name, fields) in &file.states {
        all.push(tokens.holding(SymbolKind::Namespace, *name, fields.iter().map(field)));
    }
    for (name, parameters) in &file.events {
        all.push(tokens.callable(SymbolKind::Event, *name, parameters));
    }
    for constant in &file.constants {
        all.push(tokens.plain(SymbolKind::Constant, constant.variable.name));
    }
    all.extend(file.functions.iter().map(function));
    in_order(all)
}

fn in_order(declarations: impl IntoIterator<Item = Option<Declaration>>) -> Vec<Declaration> {
    let mut all: Vec<_> = declarations.into_iter().flatten().collect();
    all.sort_by_key(|declaration| declaration.name.start);
    all
}

/// A file's tokens. The parser's tree has only the names of declarations, so their extents come from here.
struct Tokens<'s>(Vec<Token<'s>>);

impl Tokens<'_> {
    fn holding(
        &self,
        kind: SymbolKind,
        name: Name<'_>,
        members: impl Iterator<Item = Option<Declaration>>,
    ) -> Option<Declaration> {
        let mut outer = Declaration { children: in_order(members), ..self.plain(kind, name)? };
        let ends = outer.children.iter().map(|child| child.whole.end);
        outer.whole.end = ends.fold(outer.whole.end, usize::max);
        Some(outer)
    }

    fn callable(
        &self,
        kind: SymbolKind,
        name: Name<'_>,
        parameters: &[ast::Parameter<'_>],
    ) -> Option<Declaration> {
        let parameters = parameters.iter().filter_map(|(name, _)| {
            Some(name.span.range().start..self.plain(SymbolKind::Parameter, *name)?.head.end)
        });
        Some(Declaration { parameters: parameters.collect(), ..self.plain(kind, name)? })
    }

    fn plain(&self, kind: SymbolKind, name: Name<'_>) -> Option<Declaration> {
        let (tokens, range) = (&self.0, name.span.range());
        if name.text.is_empty() {
            return None;
        }
        let at = tokens.partition_point(|token| token.start() < range.start);
        let leading = tokens[..at].iter().rev().take(3);
        let first = leading.take_while(|token| LEADING_WORDS.contains(&token.text)).last();
        let start = first.map_or(range.start, Token::start);
        let has_braces = !matches!(kind, SymbolKind::Field | SymbolKind::Constant);
        let last_of_head = self.last_of_head(at, has_braces);
        let last = match tokens[last_of_head + 1].text {
            "{" => self.closing_brace(last_of_head + 1, kind),
            ";" | "," => last_of_head + 1,
            _ => last_of_head,
        };
        Some(Declaration {
            kind,
            name: range,
            whole: start..tokens[last].end(),
            head: start..tokens[last_of_head].end(),
            parameters: Vec::new(),
            children: Vec::new(),
        })
    }

    fn last_of_head(&self, name: usize, has_braces: bool) -> usize {
        let (mut depth, mut is_in_value) = (0_usize, false);
        for (at, token) in self.0.iter().enumerate().skip(name + 1) {
            match token.text {
                "" | ";" | "fn" | "script" | "let" | "var" => return at - 1,
                "{" if has_braces => return at - 1,
                "," | ")" | "}" if depth == 0 => return at - 1,
                "=" => is_in_value = true,
                "(" | "[" | "{" => depth += 1,
                ")" | "]" | "}" => depth = depth.saturating_sub(1),
                "<" if !is_in_value => depth += 1,
                ">" if !is_in_value => depth = depth.saturating_sub(1),
                _ => {}
            }
        }
        name
    }

    /// The brace that closes one. If that is missing, the last token before the next declaration.
    fn closing_brace(&self, open: usize, kind: SymbolKind) -> usize {
        let holds_functions = matches!(kind, SymbolKind::Script | SymbolKind::Struct);
        let mut depth = 0_usize;
        for (at, token) in self.0.iter().enumerate().skip(open) {
            match token.text {
                "{" => depth += 1,
                "}" if depth == 1 => return at,
                "}" => depth -= 1,
                "" | "script" | "component" => return at - 1,
                "fn" if !holds_functions => return at - 1,
                _ => {}
            }
        }
        open
    }
}
