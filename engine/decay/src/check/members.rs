//! What follows a `.`.

use super::Checker;
use super::names::{Target, component_of};
use crate::syntax::ast::{self, ExprKind, Name};
use crate::tree::{Expr, Kind, Statement};
use crate::{Fault, FaultKind, Scope, Type};

impl<'a, 's> Checker<'a, 's> {
    pub(super) fn member(&mut self, base: &ast::Expr<'s>, name: Name<'s>) -> Target<'a> {
        let invalid = Target::Value(Expr::invalid(name.span));
        let target = match self.resolve(base) {
            Target::Place(place, None) if place.ty.components().contains(&name.text) => {
                let component = place.ty.components().iter().position(|it| *it == name.text);
                return Target::Place(place, component);
            }
            target => target,
        };
        let mut value = self.read(target, base.span);
        if value.ty == Type::Invalid || name.text.is_empty() {
            return invalid;
        }
        let on_this =
            matches!(base.kind, ExprKind::Name("this")) && matches!(value.kind, Kind::This);
        if on_this {
            if let Some(field) = self.field(name.text, name.span) {
                return field;
            }
            if name.text == "entity" {
                return Target::Value(value);
            }
        }
        if let component @ Some(_) = value.ty.components().iter().position(|it| *it == name.text) {
            return Target::Value(component_of(value, component));
        }
        if value.ty == Type::Unknown {
            if self.surface.member(Scope::ENTITY, name.text).is_none() {
                return Target::Value(self.member_of_unknown(value, name));
            }
            value = value.converted(&Type::Entity);
        }

        let ty = value.ty.clone();
        let scope = Scope::of(&ty);
        if ty == Type::Entity && !matches!(value.kind, Kind::This) {
            value = Expr::new(Kind::NonNull(value.into()), Type::Entity, base.span);
        }
        let found = scope.and_then(|scope| {
            let receiver = self.surface.has_receiver(scope).then_some(value);
            self.host_member(scope, receiver, name.text, name.span)
        });
        found.unwrap_or_else(|| {
            self.unknown_member(&ty, name, on_this);
            invalid
        })
    }

    fn unknown_member(&mut self, ty: &Type, Name { text, span }: Name<'s>, on_this: bool) {
        let declarations = self.declarations;
        if on_this && declarations.functions.contains_key(text) {
            return self
                .report
                .semantic("no-methods", span, "a script's own functions are not members of `this`")
                .help(format!("call it by its name alone: `{text}(..)`"));
        }
        match ty {
            Type::Host(_, name) if declarations.unsupported.contains(name) => return,
            Type::Opaque(name) if declarations.scripts.contains(&&**name) => {
                return self.report.unsupported("script-type", span);
            }
            _ => {}
        }
        let owner = if on_this { "this".to_owned() } else { ty.to_string() };
        let members = Scope::of(ty).into_iter().flat_map(|scope| self.surface.members(scope));
        let fields = declarations.fields.iter().filter(|_| on_this).map(|field| field.name);
        let candidates = members.map(|member| member.name).chain(fields);
        let diagnostic = self.report.semantic(
            "unknown-member",
            span,
            format!("`{owner}` has no member `{text}`"),
        );
        match ty.components() {
            components @ [_, ..] if text.len() == 1 => {
                diagnostic.help(format!("its components are {}", components.join(", ")))
            }
            _ => diagnostic.suggest(text, candidates),
        }
    }

    /// The language looks a member of an unknown value up on an entity, and only when it runs.
    /// No entity has this one, so the script is valid, and fails if it ever gets here.
    fn member_of_unknown(&mut self, value: Expr, Name { text, span }: Name<'s>) -> Expr {
        let cause =
            format!("`.{text}` cannot be reached through a value whose type is not written");
        if !matches!(value.kind, Kind::Sequence(..)) {
            self.report
                .warning("member-of-unknown", span, format!("{cause}, so this fails if it runs"))
                .help("write the type where the field or parameter is declared");
        }
        let fail =
            Expr::new(Kind::Fail(Fault::new(FaultKind::NotAReference, cause)), Type::Unknown, span);
        Expr::new(Kind::Sequence(vec![Statement::Expr(value)], fail.into()), Type::Unknown, span)
    }
}
