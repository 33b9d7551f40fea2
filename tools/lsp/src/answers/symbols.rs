//! What a script declares, and what a whole project does.

use gullin_decay::{Declaration, SymbolKind, outline};
use lsp_types::{DocumentSymbol, Location, SymbolInformation};

use super::Subject;
use crate::positions::{Lines, address_of};
use crate::project::{Project, SCRIPT};

pub(crate) fn of_file(subject: &Subject<'_>) -> Vec<DocumentSymbol> {
    let declarations = if subject.is_script() { outline(subject.file.text()) } else { Vec::new() };
    declarations.iter().map(|declaration| nested(subject, declaration)).collect()
}

#[expect(deprecated, reason = "the protocol's struct must be given its deprecated field")]
fn nested(subject: &Subject<'_>, declaration: &Declaration) -> DocumentSymbol {
    let Declaration { kind, name, whole, head, children, .. } = declaration;
    let text = subject.file.text();
    DocumentSymbol {
        name: text[name.clone()].to_owned(),
        detail: Some(Vec::from_iter(text[name.end..head.end].split_whitespace()).join(" ")),
        kind: kind_of(*kind),
        tags: None,
        deprecated: None,
        range: subject.lines.range(whole),
        selection_range: subject.lines.range(name),
        children: Some(children.iter().map(|child| nested(subject, child)).collect()),
    }
}

/// The declarations whose names have the letters of a query, in order and in any case.
#[expect(deprecated, reason = "the protocol's struct must be given its deprecated field")]
pub(crate) fn matching(project: &Project, query: &str) -> Vec<SymbolInformation> {
    let mut symbols = Vec::new();
    for (_, path) in project.files.iter().filter(|(kind, _)| *kind == SCRIPT) {
        let Ok(file) = project.text(path) else { continue };
        let Some(address) = address_of(file.name()) else { continue };
        let (text, lines) = (file.text(), Lines::new(file.text()));
        for outer in outline(text) {
            let inner = outer.children.iter().map(|child| (child, Some(&text[outer.name.clone()])));
            for (declaration, container) in [(&outer, None)].into_iter().chain(inner) {
                let name = &text[declaration.name.clone()];
                let mut letters = name.chars();
                if query
                    .chars()
                    .all(|wanted| letters.any(|letter| letter.eq_ignore_ascii_case(&wanted)))
                {
                    symbols.push(SymbolInformation {
                        name: name.to_owned(),
                        kind: kind_of(declaration.kind),
                        tags: None,
                        deprecated: None,
                        location: Location::new(address.clone(), lines.range(&declaration.name)),
                        container_name: container.map(str::to_owned),
                    });
                }
            }
        }
    }
    symbols
}

fn kind_of(kind: SymbolKind) -> lsp_types::SymbolKind {
    match kind {
        SymbolKind::Script | SymbolKind::Type => lsp_types::SymbolKind::CLASS,
        SymbolKind::Field => lsp_types::SymbolKind::FIELD,
        SymbolKind::Function => lsp_types::SymbolKind::FUNCTION,
        SymbolKind::Constant => lsp_types::SymbolKind::CONSTANT,
        SymbolKind::Enum => lsp_types::SymbolKind::ENUM,
        SymbolKind::Variant => lsp_types::SymbolKind::ENUM_MEMBER,
        SymbolKind::Struct => lsp_types::SymbolKind::STRUCT,
        SymbolKind::Event => lsp_types::SymbolKind::EVENT,
        SymbolKind::Namespace => lsp_types::SymbolKind::NAMESPACE,
        SymbolKind::Parameter | SymbolKind::Variable => lsp_types::SymbolKind::VARIABLE,
    }
}
