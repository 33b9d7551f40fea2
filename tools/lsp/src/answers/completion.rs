//! What could be written at a cursor.

use std::collections::BTreeSet;

use gullin_decay::{CURSOR, Cursor, Symbol, SymbolKind};
use gullin_runner::relative;
use gullin_session::{NameKind, choices_for};
use gullin_sim::Key;
use lsp_types::{CompletionItem, CompletionItemKind, CompletionTextEdit, Documentation, Position};

use super::Subject;
use super::describing::Describer;
use super::typing::{Decay, Typing};
use crate::names::declaration_of;
use crate::project::Named;

pub(crate) fn completion(subject: &Subject<'_>, position: Position) -> Vec<CompletionItem> {
    let (mut items, word) = match Typing::at(subject, subject.lines.offset(position)) {
        None => return Vec::new(),
        Some(Typing::Decay(decay)) => (in_decay(subject, &decay), decay.word),
        Some(Typing::Name(named, word)) => (in_scenario(subject, named), word),
    };
    let range = subject.lines.range(&word);
    for (order, item) in items.iter_mut().enumerate() {
        let text = item.insert_text.take().unwrap_or_else(|| item.label.clone());
        item.text_edit = Some(CompletionTextEdit::Edit(lsp_types::TextEdit::new(range, text)));
        item.sort_text = Some(format!("{order:06}"));
    }
    items
}

fn in_scenario(subject: &Subject<'_>, named: Named) -> Vec<CompletionItem> {
    let names = |kind| subject.project.vocabulary.names(kind);
    match named {
        Named::Control => {
            let actions = names(NameKind::Action).map(|name| item(name, CompletionItemKind::EVENT));
            actions.chain(Key::names().map(|name| item(name, CompletionItemKind::VALUE))).collect()
        }
        Named::Entity => {
            let all: BTreeSet<_> =
                names(NameKind::EntityId).chain(names(NameKind::EntityName)).collect();
            all.into_iter().map(|name| item(name, CompletionItemKind::VALUE)).collect()
        }
        Named::File(wanted) => {
            let folder = subject.path.with_file_name("");
            let files = subject.project.files.iter();
            files
                .filter(|(kind, path)| *kind == wanted && path != subject.path)
                .map(|(_, path)| item(&relative(path, &folder), CompletionItemKind::FILE))
                .collect()
        }
    }
}

fn in_decay(subject: &Subject<'_>, decay: &Decay) -> Vec<CompletionItem> {
    let Decay { cursor, analysis, .. } = decay;
    let keywords = |words: &[&str]| {
        Vec::from_iter(words.iter().map(|word| item(word, CompletionItemKind::KEYWORD)))
    };
    match &analysis.candidates {
        Some(candidates) => {
            let words = if candidates.allows_keywords { Cursor::STATEMENT_WORDS } else { &[] };
            [of_symbols(subject, decay, &candidates.symbols), keywords(words)].concat()
        }
        None if cursor.is_in_quotes => in_quotes(subject, decay),
        None => keywords(cursor.declaring_words),
    }
}

fn in_quotes(subject: &Subject<'_>, decay: &Decay) -> Vec<CompletionItem> {
    let (project, mut items) = (subject.project, Vec::new());
    for literal in decay.literals.iter().filter(|literal| &*literal.text == CURSOR) {
        for name in
            choices_for(literal, decay.code.program(), &project.assets(), &project.vocabulary)
        {
            let escaped = name.replace('\\', "\\\\").replace('"', "\\\"");
            items.push(CompletionItem {
                insert_text: Some(escaped),
                ..item(&name, CompletionItemKind::VALUE)
            });
        }
    }
    items
}

fn of_symbols(subject: &Subject<'_>, decay: &Decay, symbols: &[Symbol]) -> Vec<CompletionItem> {
    let mut describer = Describer::default();
    let describe = |symbol: &Symbol| {
        let declared = declaration_of(subject.project, &decay.code, symbol);
        let description = describer.describe(symbol, declared.as_ref());
        CompletionItem {
            documentation: description.doc().map(Documentation::MarkupContent),
            detail: Some(description.signature),
            ..item(&symbol.name, kind_of(symbol.kind))
        }
    };
    symbols.iter().map(describe).collect()
}

fn item(label: &str, kind: CompletionItemKind) -> CompletionItem {
    CompletionItem { label: label.to_owned(), kind: Some(kind), ..CompletionItem::default() }
}

fn kind_of(kind: SymbolKind) -> CompletionItemKind {
    match kind {
        SymbolKind::Script | SymbolKind::Type => CompletionItemKind::CLASS,
        SymbolKind::Field => CompletionItemKind::FIELD,
        SymbolKind::Function => CompletionItemKind::FUNCTION,
        SymbolKind::Constant => CompletionItemKind::CONSTANT,
        SymbolKind::Enum => CompletionItemKind::ENUM,
        SymbolKind::Variant => CompletionItemKind::ENUM_MEMBER,
        SymbolKind::Struct => CompletionItemKind::STRUCT,
        SymbolKind::Event => CompletionItemKind::EVENT,
        SymbolKind::Namespace => CompletionItemKind::MODULE,
        SymbolKind::Parameter | SymbolKind::Variable => CompletionItemKind::VARIABLE,
    }
}
