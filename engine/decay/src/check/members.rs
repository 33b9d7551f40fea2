//! Resolves a member, which is the name after a `.`.

use super::names::Target;
use super::places::{Place, component_of};
use super::symbols::{component_symbol, entity_symbol};
use super::{Checker, Item};
use crate::syntax::ast::{self, ExprKind, Name};
use crate::tree::{Expr, Kind, Statement};
use crate::{Fault, FaultKind, Scope, Type};

impl<'s> Checker<'_, 's> {
    pub(super) fn member(
        &mut self,
        base: &ast::Expr<'s>,
        name: Name<'s>,
        is_called: bool,
    ) -> Target<'s> {
        let target = self.resolve(base);
        let ty = match &target {
            _ if name.text.is_empty() => return Target::invalid(name.span),
            Target::Item(item, owner) => return self.member_of_item(item, *owner, name),
            Target::Place(place) => place.ty().clone(),
            Target::Value(value) => value.ty.clone(),
            Target::Function(_) => Type::Invalid,
        };
        let on_this = matches!(base.kind, ExprKind::Name("this"))
            && matches!(target, Target::Value(Expr { kind: Kind::This, .. }));
        self.offer(name, |checker| checker.members_of_type(&ty, on_this));
        let component = ty.components().iter().position(|axis| *axis == name.text);
        self.note(name.span, |_| component.map(|_| component_symbol(name.text)));
        let value = match (target, &ty) {
            (Target::Place(place), _) if component.is_some() => {
                return Target::Place(Place { component, ..place });
            }
            (target, Type::Struct(shape)) => {
                return self.member_of_struct(target, shape, base.span, name);
            }
            (target, Type::List(_) | Type::Map(_)) => {
                return self.member_of_collection(target, &ty, base.span, name);
            }
            (target, _) => self.read(target, base.span),
        };

        match ty {
            Type::Invalid => Target::invalid(name.span),
            Type::Optional(_) => Target::Value(self.may_be_null(&value)),
            _ if component.is_some() => Target::Value(component_of(value, component)),
            _ if on_this && let Some(field) = self.field(name) => Target::Place(field),
            _ if on_this && name.text == "entity" => {
                self.note(name.span, |_| Some(entity_symbol()));
                Target::Value(value)
            }
            _ => self.member_of_value(value, name, is_called, on_this),
        }
    }

    fn member_of_value(
        &mut self,
        value: Expr,
        name: Name<'s>,
        is_called: bool,
        on_this: bool,
    ) -> Target<'s> {
        let ty = value.ty.clone();
        let scope =
            if ty == Type::Unknown { Some(Scope::ENTITY) } else { self.surface.scope_of(&ty) };
        let member =
            scope.and_then(|scope| self.surface.member_as_used(scope, name.text, is_called));
        // An addition gives way to a script's own member. A value of unknown type may turn out to
        // be any script, so it has no additions.
        let gives_way = member.is_some_and(|member| member.is_addition)
            && match ty {
                Type::Script(id, _) => self.declared.scripts[id.0 as usize].has_member(name.text),
                _ => ty == Type::Unknown,
            };
        if let Some((scope, member)) = scope.zip(member).filter(|_| !gives_way) {
            let receiver = if scope == Scope::ENTITY { non_null(value) } else { value };
            return self.host_member(
                scope,
                member,
                self.surface.has_receiver(scope).then_some(receiver),
                name.span,
            );
        }
        let peer = match ty {
            Type::Script(script, _) => self.member_of_script(&value, script, name),
            Type::Unknown => self.member_of_any_script(&value, name, is_called),
            _ => None,
        };
        match peer {
            Some(peer) => peer,
            None if ty == Type::Unknown => Target::Value(self.member_of_unknown(value, name)),
            None => self.no_such_member(&ty, name, on_this),
        }
    }

    fn no_such_member(&mut self, ty: &Type, name: Name<'s>, on_this: bool) -> Target<'s> {
        let (declared, Name { text, span }) = (self.declared, name);
        if on_this && self.script.is_some_and(|script| script.function(text).is_some()) {
            self.report
                .semantic("no-methods", span, "a script's own functions are not members of `this`")
                .help(format!("call it by its name alone: `{text}(..)`"));
            return Target::invalid(span);
        }
        let mut candidates: Vec<_> = self
            .surface
            .scope_of(ty)
            .into_iter()
            .flat_map(|scope| self.surface.members(scope))
            .map(|member| member.name)
            .collect();

        let help = match ty {
            _ if on_this => {
                candidates.extend(self.fields.iter().map(|field| &*field.name));
                None
            }
            Type::Script(id, _) => {
                let script = &declared.scripts[id.0 as usize];
                candidates.extend(
                    script
                        .fields
                        .iter()
                        .map(|field| &field.name)
                        .chain(script.functions.keys())
                        .map(|name| &**name),
                );
                script.function(text).map(|_| format!("only the engine calls `{text}`"))
            }
            Type::Entity => declared
                .scripts
                .iter()
                .find(|script| script.has_member(text))
                .map(|script| format!("reach its script with `{}.on(..)`", script.name)),
            Type::Host(_, name) => {
                candidates.extend(
                    declared
                        .states
                        .get(*name)
                        .into_iter()
                        .flat_map(|state| state.keys())
                        .map(|key| &**key),
                );
                None
            }
            _ => (text.len() == 1 && !ty.components().is_empty())
                .then(|| format!("its components are {}", ty.components().join(", "))),
        };
        let target = self.unknown_member(
            &if on_this { "this".to_owned() } else { ty.to_string() },
            name,
            candidates,
        );
        if let Some(help) = help
            && let Some(diagnostic) = self.report.diagnostics.last_mut()
        {
            diagnostic.help(help);
        }
        target
    }

    pub(super) fn unknown_member<'c>(
        &mut self,
        owner: &str,
        Name { text, span }: Name<'s>,
        candidates: impl IntoIterator<Item = &'c str>,
    ) -> Target<'s> {
        self.report
            .semantic("unknown-member", span, format!("`{owner}` has no member `{text}`"))
            .suggest(text, candidates);
        Target::invalid(span)
    }

    fn member_of_item(&mut self, item: &Item, owner: Name<'s>, name: Name<'s>) -> Target<'s> {
        self.offer(name, |checker| checker.members_of_item(item, owner.text));
        self.note(name.span, |checker| {
            let members = checker.members_of_item(item, owner.text);
            members.into_iter().find(|member| *member.name == *name.text)
        });
        match item {
            Item::Enum(enumeration) => match enumeration.variant(name.text) {
                Some(variant) => Target::Value(Expr::constant(
                    variant,
                    Type::Enum(enumeration.clone()),
                    name.span,
                )),
                None => self.unknown_member(
                    owner.text,
                    name,
                    enumeration.variants.iter().map(|variant| &**variant),
                ),
            },
            Item::Event(event) if name.text == "emit" => self.emit(*event),
            Item::Script(script) if name.text == "on" => self.on(*script),
            Item::State => self.state_field(owner.text, name).unwrap_or_else(|| {
                // A state may add fields to one of the host's namespaces.
                let global = self.surface.global(owner.text, self.access);
                let Some(namespace) =
                    global.filter(|member| !member.is_addition || member.scope().is_some())
                else {
                    let fields = self
                        .declared
                        .states
                        .get(owner.text)
                        .into_iter()
                        .flat_map(|state| state.keys());
                    return self.unknown_member(owner.text, name, fields.map(|field| &**field));
                };
                match self.host_member(Scope::GLOBAL, namespace, None, owner.span) {
                    Target::Value(value) if value.ty != Type::Invalid => {
                        self.member_of_value(value, name, false, false)
                    }
                    other => other,
                }
            }),
            _ => {
                let help = item.usage(owner.text);
                self.report
                    .semantic(
                        "unknown-member",
                        name.span,
                        format!("`{}` has no member `{}`", owner.text, name.text),
                    )
                    .help(help);
                Target::invalid(name.span)
            }
        }
    }

    /// Handles a member of an unknown value that no entity or script has. The language looks such
    /// members up only at run time, so the script is valid, but fails if it ever gets here.
    fn member_of_unknown(&mut self, value: Expr, Name { text, span }: Name<'s>) -> Expr {
        if value.always_fails() {
            return value;
        }
        let cause =
            format!("`.{text}` cannot be reached through a value whose type is not written");
        self.report
            .warning("member-of-unknown", span, format!("{cause}, so this fails if it runs"))
            .help("write the type where the field or parameter is declared");
        let fail =
            Expr::new(Kind::Fail(Fault::new(FaultKind::NotAReference, cause)), Type::Unknown, span);
        Expr::new(Kind::Sequence(vec![Statement::Expr(value)], fail.into()), Type::Unknown, span)
    }
}

/// Wraps the entity that a member is reached through in a check that it is not null.
pub(super) fn non_null(value: Expr) -> Expr {
    let span = value.span;
    match value.kind {
        Kind::This => value,
        _ => Expr::new(Kind::NonNull(value.converted(&Type::Entity).into()), Type::Entity, span),
    }
}
