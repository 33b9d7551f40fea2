//! What a name, or a path of them, refers to.

use super::{Checker, constant};
use crate::api::{MemberKind, Slot};
use crate::syntax::ast::{self, ExprKind};
use crate::tree::{Expr, Kind, Local};
use crate::{Scope, Span, Type, Value};

/// A resolved path, which is then read, assigned or called.
pub(super) enum Target<'a> {
    Value(Expr),
    /// A variable or a property, or one component of it.
    Place(Place, Option<usize>),
    /// One of the file's or the script's own functions.
    Function(&'a str),
    HostFunction {
        receiver: Option<Expr>,
        name: &'a str,
        parameters: &'a [(&'static str, Type)],
        returns: &'a Type,
        slot: Slot,
    },
}

pub(super) struct Place {
    pub(super) name: String,
    pub(super) ty: Type,
    pub(super) mutable: bool,
    pub(super) storage: Storage,
}

pub(super) enum Storage {
    Local(Local),
    Field(u32),
    Host { receiver: Option<Expr>, get: Slot, set: Option<Slot> },
}

impl<'a, 's> Checker<'a, 's> {
    pub(super) fn resolve(&mut self, expression: &ast::Expr<'s>) -> Target<'a> {
        match &expression.kind {
            ExprKind::Name(name) => self.name(name, expression.span),
            ExprKind::Member(base, name) => self.member(base, *name),
            _ => Target::Value(self.expression(expression)),
        }
    }

    pub(super) fn read(&mut self, target: Target<'a>, span: Span) -> Expr {
        match target {
            Target::Value(value) => Expr { span, ..value },
            Target::Place(Place { ty, storage, .. }, component) => {
                let whole = match storage {
                    Storage::Local(local) => self.local(local, span).converted(&ty),
                    Storage::Field(index) => {
                        Expr::new(Kind::Field(index), Type::Unknown, span).converted(&ty)
                    }
                    Storage::Host { receiver, get, .. } => {
                        self.call_host(get, receiver.into_iter().collect(), &ty, span)
                    }
                };
                component_of(whole, component)
            }
            Target::Function(name) | Target::HostFunction { name, .. } => {
                self.report
                    .semantic(
                        "function-not-called",
                        span,
                        format!("`{name}` is a function, not a value"),
                    )
                    .help(format!("call it: `{name}(..)`"));
                Expr::invalid(span)
            }
        }
    }

    /// A local or a field. Either hides a function or a host name.
    pub(super) fn variable(&mut self, name: &str, span: Span) -> Option<Target<'a>> {
        let Some(binding) = self.scopes.iter().flatten().rfind(|binding| binding.name == name)
        else {
            return self.field(name, span);
        };
        let (ty, mutable, storage) =
            (binding.ty.clone(), binding.mutable, Storage::Local(binding.local));
        Some(Target::Place(Place { name: name.to_owned(), ty, mutable, storage }, None))
    }

    pub(super) fn field(&mut self, name: &str, span: Span) -> Option<Target<'a>> {
        let index = self.declarations.fields.iter().rposition(|field| field.name == name)?;
        if index >= self.visible_fields {
            self.report
                .semantic("field-order", span, format!("`{name}` has no value yet"))
                .help("an initializer can read only the fields above it");
        }
        self.reads_state = true;
        let field = &self.declarations.fields[index];
        let (ty, mutable, storage) =
            (field.ty.clone(), field.mutable, Storage::Field(index as u32));
        Some(Target::Place(Place { name: name.to_owned(), ty, mutable, storage }, None))
    }

    fn name(&mut self, name: &'s str, span: Span) -> Target<'a> {
        let declarations = self.declarations;
        if let Some(variable) = self.variable(name, span) {
            return variable;
        }
        if name == "this" {
            if declarations.has_this {
                return Target::Value(Expr::new(Kind::This, Type::Entity, span));
            }
            self.report
                .semantic("no-this", span, "there is no `this` outside a script")
                .help("pass the entity in, or find it with `World.find`");
        } else if declarations.unsupported.contains(&name) {
        } else if let Some(global) = self.host_member(Scope::GLOBAL, None, name, span) {
            return global;
        } else if let Some((name, _)) = declarations.functions.get_key_value(name) {
            return Target::Function(name);
        } else if declarations.scripts.contains(&name) {
            self.report.unsupported("script-type", span);
        } else if matches!(name, "Timer" | "Quat") {
            self.report.unsupported(name, span);
        } else {
            self.unknown_name(name, span);
        }
        Target::Value(Expr::invalid(span))
    }

    fn unknown_name(&mut self, name: &str, span: Span) {
        let diagnostic =
            self.report.semantic("unknown-name", span, format!("unknown name `{name}`"));
        if self.declarations.has_this && self.surface.member(Scope::ENTITY, name).is_some() {
            return diagnostic.help(format!("did you mean `this.{name}`?"));
        }
        let locals = self.scopes.iter().flatten().map(|binding| binding.name);
        let fields = self.declarations.fields.iter().map(|field| field.name);
        let globals = self.surface.members(Scope::GLOBAL).map(|member| member.name);
        let functions = self.declarations.functions.keys().copied();
        diagnostic.suggest(
            name,
            locals.chain(fields).chain(globals).chain(functions).chain(["Vec2", "Vec3", "Color"]),
        );
    }

    pub(super) fn host_member(
        &mut self,
        scope: Scope,
        receiver: Option<Expr>,
        name: &str,
        span: Span,
    ) -> Option<Target<'a>> {
        let member = self.surface.member(scope, name)?;
        let name = member.name;
        Some(match &member.kind {
            MemberKind::Scope(inner) => {
                let held = receiver.unwrap_or_else(|| constant(Value::Null, Type::Entity, span));
                Target::Value(Expr { ty: Type::Host(*inner, name), ..held })
            }
            MemberKind::Property { ty, get, set } => {
                let storage = Storage::Host { receiver, get: *get, set: *set };
                Target::Place(
                    Place {
                        name: name.to_owned(),
                        ty: ty.clone(),
                        mutable: set.is_some(),
                        storage,
                    },
                    None,
                )
            }
            MemberKind::Function { parameters, returns, slot } => {
                Target::HostFunction { receiver, name, parameters, returns, slot: *slot }
            }
            MemberKind::Unsupported => {
                self.report.unsupported(&self.surface.path(scope, name), span);
                Target::Value(Expr::invalid(span))
            }
        })
    }
}

pub(super) fn component_of(whole: Expr, component: Option<usize>) -> Expr {
    let span = whole.span;
    match component {
        Some(index) => Expr::new(Kind::Component(whole.into(), index), Type::Number, span),
        None => whole,
    }
}
