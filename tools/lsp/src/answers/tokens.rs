//! The colours of Decay, in a script or in a scenario. Keywords and comments are included, for an
//! editor that has no grammar.

use std::collections::BTreeMap;
use std::ops::Range;

use gullin_decay::{Lexeme, SymbolKind, lexemes};
use lsp_types::{SemanticToken, SemanticTokenModifier, SemanticTokenType, SemanticTokensLegend};

use super::Subject;
use crate::names::{Name, Names};
use crate::project::Content;

const TYPES: [SemanticTokenType; 15] = [
    SemanticTokenType::CLASS,
    SemanticTokenType::PROPERTY,
    SemanticTokenType::FUNCTION,
    SemanticTokenType::ENUM,
    SemanticTokenType::ENUM_MEMBER,
    SemanticTokenType::STRUCT,
    SemanticTokenType::EVENT,
    SemanticTokenType::NAMESPACE,
    SemanticTokenType::PARAMETER,
    SemanticTokenType::VARIABLE,
    SemanticTokenType::TYPE,
    SemanticTokenType::KEYWORD,
    SemanticTokenType::NUMBER,
    SemanticTokenType::STRING,
    SemanticTokenType::COMMENT,
];

const MODIFIERS: [SemanticTokenModifier; 3] = [
    SemanticTokenModifier::DECLARATION,
    SemanticTokenModifier::READONLY,
    SemanticTokenModifier::DEFAULT_LIBRARY,
];

pub(crate) fn legend() -> SemanticTokensLegend {
    SemanticTokensLegend { token_types: TYPES.into(), token_modifiers: MODIFIERS.into() }
}

pub(crate) fn tokens(subject: &Subject<'_>) -> Vec<SemanticToken> {
    let pieces = pieces_of_decay(subject);
    if pieces.is_empty() {
        return Vec::new();
    }
    let names = Names::in_file(subject.project, subject.path).found;
    let names: BTreeMap<_, _> = names.iter().map(|name| (name.spot.bytes.start, name)).collect();
    let (mut tokens, mut last) = (Vec::new(), lsp_types::Position::default());
    for (lexeme, bytes) in pieces {
        let (ty, modifiers) = match (lexeme, names.get(&bytes.start)) {
            (Lexeme::Name, None) => continue,
            (Lexeme::Name, Some(name)) => style_of(name),
            (Lexeme::Keyword, _) => (SemanticTokenType::KEYWORD, 0),
            (Lexeme::Number, _) => (SemanticTokenType::NUMBER, 0),
            (Lexeme::Text, _) => (SemanticTokenType::STRING, 0),
            (Lexeme::Comment, _) => (SemanticTokenType::COMMENT, 0),
        };
        let lsp_types::Range { start, end } = subject.lines.range(&bytes);
        // A token may not leave its line, as one that TOML has wrapped would.
        if start.line == end.line {
            tokens.push(SemanticToken {
                delta_line: start.line - last.line,
                delta_start: start.character
                    - if start.line == last.line { last.character } else { 0 },
                length: end.character - start.character,
                token_type: TYPES.iter().position(|own| *own == ty).unwrap_or_default() as u32,
                token_modifiers_bitset: modifiers,
            });
            last = start;
        }
    }
    tokens
}

/// The pieces of all the Decay in a file, in order, with their bytes in that file.
fn pieces_of_decay(subject: &Subject<'_>) -> Vec<(Lexeme, Range<usize>)> {
    if !subject.is_scenario() {
        return if subject.is_script() { lexemes(subject.file.text()) } else { Vec::new() };
    }
    let mut pieces = Vec::new();
    for (file, content) in subject.project.scenario_around(subject.path).contents {
        if let Content::Code { code, .. } = content
            && file.name() == subject.file.name()
        {
            let spelling = code.spelling(file.text());
            pieces.extend(
                lexemes(&code.text)
                    .into_iter()
                    .map(|(kind, range)| (kind, spelling.in_file(range))),
            );
        }
    }
    pieces.sort_by_key(|(_, bytes)| bytes.start);
    pieces
}

/// A name's type of token, and a bit for each of the [`MODIFIERS`] that it has.
fn style_of(Name { spot, symbol, declared, .. }: &Name) -> (SemanticTokenType, u32) {
    let ty = match symbol.kind {
        _ if &*symbol.name == "this" => return (SemanticTokenType::KEYWORD, 0),
        SymbolKind::Script => SemanticTokenType::CLASS,
        SymbolKind::Field => SemanticTokenType::PROPERTY,
        SymbolKind::Function => SemanticTokenType::FUNCTION,
        SymbolKind::Enum => SemanticTokenType::ENUM,
        SymbolKind::Variant => SemanticTokenType::ENUM_MEMBER,
        SymbolKind::Struct => SemanticTokenType::STRUCT,
        SymbolKind::Event => SemanticTokenType::EVENT,
        SymbolKind::Namespace => SemanticTokenType::NAMESPACE,
        SymbolKind::Parameter => SemanticTokenType::PARAMETER,
        SymbolKind::Constant | SymbolKind::Variable => SemanticTokenType::VARIABLE,
        SymbolKind::Type => SemanticTokenType::TYPE,
    };
    let has =
        [declared.as_ref() == Some(spot), symbol.kind == SymbolKind::Constant, declared.is_none()];
    (ty, (0..).zip(has).map(|(bit, is_set)| u32::from(is_set) << bit).sum())
}
