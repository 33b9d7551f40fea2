//! What a name, or a path of them, refers to.

use super::calls::{Call, Callee};
use super::places::{Place, Root};
use super::symbols::{host_symbol, this_symbol};
use super::{Binding, Checker, Item, Variable};
use crate::api::{Member, MemberKind};
use crate::syntax::ast::{self, ExprKind, Name};
use crate::tree::{Expr, Kind};
use crate::{Scope, Span, Type, Value};

/// A resolved path, which is then read, assigned or called.
pub(super) enum Target<'s> {
    Value(Expr),
    Place(Place<'s>),
    Function(Callee<'s>),
    /// An enum, a struct, an event, a state or a script, which is not a value itself.
    Item(Item, Name<'s>),
}

impl Target<'_> {
    pub(super) fn invalid(span: Span) -> Self {
        Self::Value(Expr::invalid(span))
    }
}

impl<'a, 's> Checker<'a, 's> {
    pub(super) fn resolve(&mut self, expression: &ast::Expr<'s>) -> Target<'s> {
        match &expression.kind {
            ExprKind::Name(text) => self.name(Name { text, span: expression.span }),
            ExprKind::Member(base, name) => self.member(base, *name, false),
            _ => Target::Value(self.expression(expression)),
        }
    }

    pub(super) fn read(&mut self, target: Target<'s>, span: Span) -> Expr {
        match target {
            Target::Value(value) => return Expr { span, ..value },
            Target::Place(place) => return self.read_place(&place, span),
            Target::Function(Callee { name, .. }) => {
                self.report
                    .semantic(
                        "function-not-called",
                        span,
                        format!("`{name}` is a function, not a value"),
                    )
                    .help(format!("call it: `{name}(..)`"));
            }
            Target::Item(item, name) => {
                self.report
                    .semantic("type-mismatch", span, format!("`{}` is not a value", name.text))
                    .help(item.usage(name.text));
            }
        }
        Expr::invalid(span)
    }

    /// Looks up a local or a field. Either one shadows a function or a host member of the same
    /// name.
    pub(super) fn variable(&mut self, name: Name<'s>) -> Option<Place<'s>> {
        self.note(name.span, |checker| Some(checker.binding_symbol(checker.binding(name.text)?)));
        let Some(binding) = self.binding(name.text) else {
            return self.field(name);
        };
        Some(Place::new(
            name.text,
            Root::Variable(binding.variable),
            binding.ty.clone(),
            binding.mutable,
        ))
    }

    fn binding(&self, name: &str) -> Option<&Binding<'s>> {
        self.scopes.iter().flatten().rfind(|binding| binding.name == name)
    }

    pub(super) fn field(&mut self, Name { text, span }: Name<'s>) -> Option<Place<'s>> {
        let index = self.fields.iter().rposition(|field| *field.name == *text)?;
        if index >= self.visible_fields {
            self.report
                .semantic("field-order", span, format!("`{text}` has no value yet"))
                .help("an initializer can read only the fields above it");
        }
        self.fields_used.insert(index);
        self.note(span, |checker| Some(checker.field_symbol(index)));
        let field = &self.fields[index];
        Some(Place::new(
            text,
            Root::Variable(Variable::Field(index as u32)),
            field.ty.clone(),
            field.mutable,
        ))
    }

    /// Looks up an item that this file or the project declares. Scripts are looked up separately.
    pub(super) fn item(&self, name: &str) -> Option<&'a Item> {
        self.declared.visible(self.report.file, self.access).find_map(|items| items.get(name))
    }

    pub(super) fn doubled(&mut self, Name { text, span }: Name<'s>) {
        self.report
            .semantic(
                "declared-in-several-files",
                span,
                format!("`{text}` is declared in more than one file"),
            )
            .help("keep one, and rename or remove the others");
    }

    fn name(&mut self, name: Name<'s>) -> Target<'s> {
        let Name { text, span } = name;
        self.offer_values(name);
        if let Some(variable) = self.variable(name) {
            return Target::Place(variable);
        }
        let global = self.surface.global(text, self.access);
        let script = self.declared.script_named(text);
        let script = script.filter(|_| global.is_none_or(|member| member.is_addition));
        let item = self.item(text).or(script);
        self.note(span, |checker| checker.declared.item_symbol(text, item?));
        match (item, global) {
            _ if text == "this" && self.script.is_some() => {
                self.note(span, |_| Some(this_symbol()));
                return Target::Value(Expr::new(Kind::This, Type::Entity, span));
            }
            _ if text == "this" => self
                .report
                .semantic("no-this", span, "there is no `this` outside a script")
                .help("pass the entity in, or find it with `World.find`"),
            (Some(Item::Function(id)), _) => {
                return Target::Function(self.own_function(name, *id, None));
            }
            (Some(Item::Constant(position)), _) => {
                let constant = &self.declared.constants[*position];
                match &constant.value {
                    Ok(value) => {
                        return Target::Value(Expr::constant(
                            value.clone(),
                            constant.ty.clone(),
                            span,
                        ));
                    }
                    Err(file) => _ = self.needs.insert(*file),
                }
            }
            (Some(Item::Doubled), _) => self.doubled(name),
            (Some(item), _) => return Target::Item(item.clone(), name),
            (None, Some(member)) => return self.host_member(Scope::GLOBAL, member, None, span),
            (None, None) => {
                match (
                    self.script.and_then(|script| script.function(text)),
                    self.surface.types.get(text),
                ) {
                    (Some(id), _) => return Target::Function(self.own_function(name, id, None)),
                    (_, Some((Type::Struct(shape), _))) => {
                        return Target::Item(Item::Struct(shape.clone()), name);
                    }
                    _ => self.unknown_name(name),
                }
            }
        }
        Target::invalid(span)
    }

    fn unknown_name(&mut self, Name { text, span }: Name<'s>) {
        let (declared, file) = (self.declared, self.report.file);
        let diagnostic =
            self.report.semantic("unknown-name", span, format!("unknown name `{text}`"));
        let receiver = self
            .scopes
            .iter()
            .flatten()
            .find(|binding| binding.name == "this")
            .map(|binding| &binding.ty);
        let is_member = match receiver {
            Some(Type::Struct(shape)) => shape.fields.iter().any(|field| **field == *text),
            _ => self.script.is_some() && self.surface.member(Scope::ENTITY, text).is_some(),
        };
        if is_member {
            return diagnostic.help(format!("did you mean `this.{text}`?"));
        }
        if declared.is_private(text) {
            return diagnostic.help("another file declares it; mark it `shared` there");
        }
        let locals = self.scopes.iter().flatten().map(|binding| binding.name);
        let own = self
            .fields
            .iter()
            .map(|field| &field.name)
            .chain(self.script.iter().flat_map(|script| script.functions.keys()));
        let items = declared
            .visible(file, self.access)
            .flat_map(|items| items.keys())
            .chain(declared.scripts.iter().map(|script| &script.name));
        let globals = self.surface.globals(self.access).map(|member| member.name);
        let candidates = locals
            .chain(own.chain(items).map(|name| &**name))
            .chain(globals)
            .chain(["Vec2", "Vec3", "Color", "Timer"]);
        diagnostic.suggest(text, candidates.filter(|candidate| *candidate != text));
    }

    pub(super) fn host_member(
        &mut self,
        scope: Scope,
        member: &Member,
        receiver: Option<Expr>,
        span: Span,
    ) -> Target<'s> {
        let name = member.name;
        if scope != Scope::HIDDEN {
            self.note(span, |checker| Some(host_symbol(checker.surface, scope, member)));
        }
        if member.is_addition && member.scope().is_none() {
            self.note_addition(self.surface.path(scope, name), span);
        }
        match &member.kind {
            MemberKind::Scope(inner) => {
                let held =
                    receiver.unwrap_or_else(|| Expr::constant(Value::Null, Type::Entity, span));
                Target::Value(Expr { ty: Type::Host(*inner, name), ..held })
            }
            MemberKind::Property { ty, get, set } => Target::Place(Place::new(
                name,
                Root::Host { receiver, get: *get, set: *set },
                ty.clone(),
                set.is_some(),
            )),
            MemberKind::Function { parameters, returns, slot } => {
                let parameters = Some(parameters.iter().map(|(_, ty)| ty.clone()).collect());
                Target::Function(Callee {
                    name,
                    receiver,
                    parameters,
                    returns: returns.clone(),
                    call: Call::Host(*slot),
                })
            }
        }
    }
}
