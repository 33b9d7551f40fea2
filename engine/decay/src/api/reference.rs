//! Everything that scripts can reach, as data for a manual or a tool.

use std::fmt;

use serde::Serialize;

use super::{Access, MemberKind, Scope, Surface};
use crate::Type;

/// A description of every member of an [`Api`](super::Api). It displays as Markdown, and serialises
/// to the same content as data.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Reference {
    /// The globals, the entity, each namespace and each built-in type.
    pub sections: Vec<Section>,
}

/// The members of one namespace or type.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Section {
    /// What a script writes before the dot. It is empty for the globals.
    pub path: String,
    /// The type of the value that the path starts from, if it starts from one.
    pub receiver: Option<String>,
    /// The kind of file that can use the section's members.
    pub access: Access,
    /// The description of the namespace or type.
    pub doc: String,
    /// Its properties and functions.
    pub members: Vec<Entry>,
}

/// One property or function.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Entry {
    /// Its name.
    pub name: &'static str,
    /// A function's parameters, each as a name and a type. It is `None` for a property.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parameters: Option<Vec<(&'static str, String)>>,
    /// The type of a property, or of a function's result.
    #[serde(rename = "type")]
    pub ty: String,
    /// Whether it is a property that can be assigned.
    pub writable: bool,
    /// Whether it is this host's own addition, which other hosts lack.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub addition: bool,
    /// The member's description.
    pub doc: &'static str,
}

pub(super) fn describe(surface: &Surface) -> Reference {
    let mut reference = Reference { sections: Vec::new() };
    let mut add = |scope, receiver: Option<&Type>, doc: &str| {
        reference.add(surface, scope, receiver.map(Type::to_string), String::new(), doc);
    };
    add(Scope::GLOBAL, None, "");
    add(Scope::ENTITY, Some(&Type::Entity), "Reached through `this` or any entity.");
    for ty in [Type::Number, Type::Text, Type::Vec2, Type::Vec3, Type::Color, Type::Timer] {
        let doc = match ty.components() {
            [] => String::new(),
            components => {
                format!("Its components, `{}`, can be assigned.", components.join("`, `"))
            }
        };
        if let Some(scope) = Scope::of(&ty) {
            add(scope, Some(&ty), &doc);
        }
    }
    for (ty, scope, doc) in &surface.type_scopes {
        add(*scope, Some(ty), doc);
    }
    reference
}

impl Reference {
    fn add(
        &mut self,
        surface: &Surface,
        scope: Scope,
        receiver: Option<String>,
        path: String,
        doc: &str,
    ) {
        let (mut members, mut inner) = (Vec::new(), Vec::new());
        // An alias is listed, and its members are not listed again.
        let is_alias = path.contains('.') && !surface.path(scope, "").starts_with(&path);
        for member in surface.members(scope).filter(|_| !is_alias) {
            let (name, doc) = (member.name, member.doc);
            let entry = |parameters, ty: &Type, writable| Entry {
                name,
                parameters,
                ty: ty.to_string(),
                writable,
                addition: member.is_addition,
                doc,
            };
            match &member.kind {
                MemberKind::Property { ty, set, .. } => {
                    members.push(entry(None, ty, set.is_some()))
                }
                MemberKind::Function { parameters, returns, .. } => {
                    let parameters = parameters.iter().map(|(name, ty)| (*name, ty.to_string()));
                    members.push(entry(Some(parameters.collect()), returns, false));
                }
                MemberKind::Scope(own) => inner.push((*own, surface.path(scope, name), doc)),
            }
        }
        let (access, doc) = (surface.access(scope), doc.to_owned());
        self.sections.push(Section { path, receiver: receiver.clone(), access, doc, members });
        for (scope, path, doc) in inner {
            self.add(surface, scope, receiver.clone(), path, doc);
        }
    }
}

impl fmt::Display for Reference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for Section { path, receiver, doc, members, .. } in &self.sections {
            let title =
                if path.is_empty() { receiver.as_deref().unwrap_or("Globals") } else { path };
            writeln!(f, "\n## {title}")?;
            if !doc.is_empty() {
                writeln!(f, "\n{doc}")?;
            }
            if !members.is_empty() {
                writeln!(f, "\n| Member | Meaning |\n| --- | --- |")?;
                for entry in members {
                    let mark = if entry.addition { " †" } else { "" };
                    writeln!(f, "| {entry}{mark} | {} |", entry.doc)?;
                }
            }
        }
        Ok(())
    }
}

/// Writes the member's signature, as Markdown code.
impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, parameters, ty, writable, .. } = self;
        let Some(parameters) = parameters else {
            return write!(f, "`{name}: {ty}`{}", if *writable { "" } else { " (read-only)" });
        };
        let parameters: Vec<_> =
            parameters.iter().map(|(name, ty)| format!("{name}: {ty}")).collect();
        let returns = if ty == "unit" { String::new() } else { format!(" -> {ty}") };
        write!(f, "`{name}({}){returns}`", parameters.join(", "))
    }
}
