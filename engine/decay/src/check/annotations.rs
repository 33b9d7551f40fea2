//! Resolves type annotations, and infers the types of fields that have none.

use std::sync::Arc;

use super::{Checker, Item};
use crate::syntax::ast::{self, Annotation, ExprKind, Name, Variable};
use crate::{Enum, Type};

const SIMPLE: [(&str, Type); 12] = [
    ("number", Type::Number),
    ("f32", Type::Number),
    ("bool", Type::Bool),
    ("String", Type::Text),
    ("string", Type::Text),
    ("unit", Type::Unit),
    ("void", Type::Unit),
    ("Vec2", Type::Vec2),
    ("Vec3", Type::Vec3),
    ("Color", Type::Color),
    ("Timer", Type::Timer),
    ("Entity", Type::Entity),
];

pub(super) fn is_built_in(name: &str) -> bool {
    simple(name).is_some() || matches!(name, "List" | "Array" | "Map")
}

/// The language's types under the names that the manual gives them.
pub(super) fn usual_types() -> [(&'static str, Type); 10] {
    let names =
        ["number", "bool", "String", "Vec2", "Vec3", "Color", "Timer", "Entity", "List", "Map"];
    names.map(|name| (name, simple(name).unwrap_or(Type::Unknown)))
}

/// The type that `name(..)` builds, if it is one of the language's constructors.
pub(super) fn constructed(name: &str) -> Option<Type> {
    simple(name).filter(|ty| matches!(ty, Type::Vec2 | Type::Vec3 | Type::Color | Type::Timer))
}

fn simple(name: &str) -> Option<Type> {
    SIMPLE.into_iter().find(|(own, _)| *own == name).map(|(_, ty)| ty)
}

impl<'s> Checker<'_, 's> {
    pub(super) fn annotation(
        &mut self,
        Annotation { name, arguments, optional }: &Annotation<'s>,
    ) -> Type {
        let types: Vec<_> = arguments.iter().map(|argument| self.annotation(argument)).collect();
        let ty = match (name.text, &types[..]) {
            _ if name.text.is_empty() || types.contains(&Type::Invalid) => Type::Invalid,
            ("List" | "Array", [item]) => Type::list(item.clone()),
            ("Map", [key, value]) => {
                self.map_type(key.clone(), value.clone(), arguments[0].name.span)
            }
            ("List" | "Array" | "Map", _) => {
                let id = if types.len() < 2 { "missing-type" } else { "unexpected-type-argument" };
                let example =
                    if name.text == "Map" { "Map<String, number>" } else { "List<number>" };
                self.report.semantic(
                    id,
                    name.span,
                    format!("`{}` is written like `{example}`", name.text),
                );
                Type::Invalid
            }
            (_, []) => self.type_named(*name),
            _ => {
                self.report.semantic(
                    "unexpected-type-argument",
                    name.span,
                    format!("`{}` takes no type arguments", name.text),
                );
                Type::Invalid
            }
        };
        if !arguments.is_empty() {
            self.note(name.span, |checker| Some(checker.type_symbol(name.text, &ty)));
        }
        if *optional { ty.or_null() } else { ty }
    }

    pub(super) fn required_annotation(
        &mut self,
        name: Name<'s>,
        annotation: Option<&Annotation<'s>>,
    ) -> Type {
        annotation
            .map(|written| self.annotation(written))
            .unwrap_or_else(|| self.missing_type(name, "a type"))
    }

    pub(super) fn map_type(&mut self, key: Type, value: Type, span: crate::Span) -> Type {
        if matches!(key, Type::Number | Type::Bool | Type::Text | Type::Unknown) || key.is_named() {
            return Type::Map([key, value].into());
        }
        if key != Type::Invalid {
            self.report
                .semantic("type-mismatch", span, format!("a `{key}` cannot be a map's key"))
                .help("use a number, a bool, text, an enum or an entity");
        }
        Type::Invalid
    }

    pub(super) fn type_named(&mut self, name: Name<'s>) -> Type {
        self.offer(name, Self::types_in_scope);
        self.declared_type(name).unwrap_or_else(|| {
            let (declared, host) = (self.declared, self.surface.types.keys().map(String::as_str));
            let types = declared
                .items
                .iter()
                .filter(|(_, item)| matches!(item, Item::Enum(_) | Item::Struct(_)));
            let own = types
                .map(|(name, _)| &**name)
                .chain(declared.scripts.iter().map(|script| script.name()));
            let message = format!("`{}` is not a declared type, so only `null` fits it", name.text);
            let candidates = SIMPLE
                .map(|(name, _)| name)
                .into_iter()
                .chain(host)
                .chain(own)
                .filter(|known| *known != name.text);
            self.report.warning("unknown-type", name.span, message).suggest(name.text, candidates);
            Type::Opaque(name.text.into())
        })
    }

    pub(super) fn declared_type(&mut self, name: Name<'s>) -> Option<Type> {
        let script = self.declared.script_named(name.text).filter(|item| **item != Item::Doubled);
        let ty = simple(name.text).or_else(|| {
            Some(
                match (
                    self.surface.types.get(name.text),
                    self.declared.items.get(name.text).or(script),
                ) {
                    (Some((ty, _)), _) => ty.clone(),
                    (_, Some(Item::Enum(enumeration))) => Type::Enum(enumeration.clone()),
                    (_, Some(Item::Struct(shape))) => Type::Struct(shape.clone()),
                    (_, Some(Item::Script(id))) => Type::Script(*id, name.text.into()),
                    (_, Some(Item::Doubled)) => {
                        self.doubled(name);
                        Type::Invalid
                    }
                    _ => return None,
                },
            )
        })?;
        self.note(name.span, |checker| Some(checker.type_symbol(name.text, &ty)));
        Some(ty)
    }

    /// Returns a field's type. Without an annotation, a field has a type only if its initializer
    /// makes that obvious. The language leaves even `var speed = 3;` unknown, so such a field may
    /// later hold anything.
    pub(super) fn type_of_field(&mut self, field: &Variable<'s>) -> Type {
        let value = match (&field.annotation, &field.value) {
            (Some(annotation), _) => return self.annotation(annotation),
            (None, None) => return self.missing_type(field.name, "a type, a value, or both"),
            (None, Some(value)) => value,
        };
        match &value.kind {
            ExprKind::Invalid => Type::Invalid,
            ExprKind::Text(_) => Type::Text,
            ExprKind::List(items) => Type::list(match items.first().map(|item| &item.kind) {
                Some(ExprKind::Number(_)) => Type::Number,
                Some(ExprKind::Text(_)) => Type::Text,
                Some(ExprKind::Bool(_)) => Type::Bool,
                _ => Type::Unknown,
            }),
            ExprKind::Struct(name, _) => self.declared_type(*name).unwrap_or(Type::Invalid),
            ExprKind::Call(callee, _) if let ExprKind::Name(name) = callee.kind => {
                constructed(name).unwrap_or(Type::Unknown)
            }
            _ => self.enum_of(value).map_or(Type::Unknown, Type::Enum),
        }
    }

    /// Returns the enum, if the expression is written as `Enum.Variant`.
    pub(super) fn enum_of(&self, expression: &ast::Expr<'s>) -> Option<Arc<Enum>> {
        let ExprKind::Member(base, _) = &expression.kind else { return None };
        let ExprKind::Name(name) = base.kind else { return None };
        if let Some(Item::Enum(enumeration)) = self.item(name) {
            Some(enumeration.clone())
        } else {
            None
        }
    }

    pub(super) fn missing_type(&mut self, name: Name<'s>, wanted: &str) -> Type {
        if !name.text.is_empty() {
            self.report.semantic(
                "missing-type",
                name.span,
                format!("`{}` needs {wanted}", name.text),
            );
        }
        Type::Invalid
    }
}
