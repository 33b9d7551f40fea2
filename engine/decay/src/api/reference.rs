//! The manual's page on what scripts can reach.

use super::{Member, MemberKind, Scope, Surface};
use crate::Type;

pub(super) fn markdown(surface: &Surface) -> String {
    let mut page = String::new();
    section(&mut page, surface, Scope::GLOBAL, "Globals", "");
    section(&mut page, surface, Scope::ENTITY, "Entity", "Reached through `this` or any entity.");
    for ty in [Type::Number, Type::Text, Type::Vec2, Type::Vec3, Type::Color] {
        let doc = match ty.components() {
            [] => String::new(),
            components => {
                format!("Its components, `{}`, can be assigned.", components.join("`, `"))
            }
        };
        Scope::of(&ty)
            .into_iter()
            .for_each(|scope| section(&mut page, surface, scope, &ty.to_string(), &doc));
    }
    page
}

fn section(page: &mut String, surface: &Surface, scope: Scope, title: &str, doc: &str) {
    let rows: String = surface.members(scope).filter_map(row).collect();
    let unsupported =
        surface.members(scope).filter(|it| matches!(it.kind, MemberKind::Unsupported));
    let unsupported: Vec<_> = unsupported.map(|member| member.name).collect();
    let paragraphs = [
        Some(format!("## {title}\n")),
        (!doc.is_empty()).then(|| format!("{doc}\n")),
        (!rows.is_empty()).then(|| format!("| Member | Meaning |\n| --- | --- |\n{rows}")),
        (!unsupported.is_empty())
            .then(|| format!("Not supported: `{}`.\n", unsupported.join("`, `"))),
    ];
    page.extend(paragraphs.into_iter().flatten().map(|paragraph| format!("\n{paragraph}")));
    for member in surface.members(scope) {
        if let MemberKind::Scope(inner) = member.kind {
            section(page, surface, inner, &surface.path(scope, member.name), member.doc);
        }
    }
}

fn row(Member { name, doc, kind }: &Member) -> Option<String> {
    let signature = match kind {
        MemberKind::Property { ty, set: Some(_), .. } => format!("`{name}: {ty}`"),
        MemberKind::Property { ty, set: None, .. } => format!("`{name}: {ty}` (read-only)"),
        MemberKind::Function { parameters, returns, .. } => {
            let parameters: Vec<_> =
                parameters.iter().map(|(name, ty)| format!("{name}: {ty}")).collect();
            let returns =
                if *returns == Type::Unit { String::new() } else { format!(" -> {returns}") };
            format!("`{name}({}){returns}`", parameters.join(", "))
        }
        MemberKind::Scope(_) | MemberKind::Unsupported => return None,
    };
    Some(format!("| {signature} | {doc} |\n"))
}
