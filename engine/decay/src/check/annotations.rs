//! Written types, and the types of fields that have none.

use crate::Type;
use crate::diagnostic::Report;
use crate::syntax::ast::{Annotation, ExprKind, Variable};

/// `unsupported` holds the names that the file declares with features that are not supported.
pub(super) fn resolve(
    annotation: &Annotation<'_>,
    unsupported: &[&str],
    report: &mut Report,
) -> Type {
    let name = annotation.name;
    let ty = match name.text {
        "number" | "f32" => Type::Number,
        "bool" => Type::Bool,
        "String" | "string" => Type::Text,
        "unit" | "void" => Type::Unit,
        "Vec2" => Type::Vec2,
        "Vec3" => Type::Vec3,
        "Color" => Type::Color,
        "Entity" => Type::Entity,
        "List" | "Array" | "Map" | "Timer" | "Quat" | "Prefab" | "Profile" => {
            report.unsupported(if name.text == "Array" { "List" } else { name.text }, name.span);
            return Type::Invalid;
        }
        other if other.is_empty() || unsupported.contains(&other) => return Type::Invalid,
        other => Type::Opaque(other.into()),
    };
    if annotation.has_arguments {
        report.semantic(
            "unexpected-type-argument",
            name.span,
            format!("`{}` takes no type arguments", name.text),
        );
    }
    if annotation.optional && !Type::Null.fits(&ty) {
        report.unsupported("optional", name.span);
        return Type::Invalid;
    }
    ty
}

/// A field with no written type has one only if its initializer spells it out. The language
/// leaves even `var speed = 3;` unknown, so such a field may later hold anything.
pub(super) fn of_field(field: &Variable<'_>, unsupported: &[&str], report: &mut Report) -> Type {
    if let Some(annotation) = &field.annotation {
        return resolve(annotation, unsupported, report);
    }
    match field.value.as_ref().map(|value| &value.kind) {
        None => missing_type(field, report),
        Some(ExprKind::Invalid) => Type::Invalid,
        Some(ExprKind::Text(_)) => Type::Text,
        Some(ExprKind::Call(callee, _)) => match callee.kind {
            ExprKind::Name("Vec2") => Type::Vec2,
            ExprKind::Name("Vec3") => Type::Vec3,
            ExprKind::Name("Color") => Type::Color,
            ExprKind::Name("Timer") => Type::Invalid,
            _ => Type::Unknown,
        },
        Some(_) => Type::Unknown,
    }
}

pub(super) fn missing_type(variable: &Variable<'_>, report: &mut Report) -> Type {
    let name = variable.name;
    if !name.text.is_empty() {
        report.semantic(
            "missing-type",
            name.span,
            format!("`{}` needs a type, a value, or both", name.text),
        );
    }
    Type::Invalid
}
