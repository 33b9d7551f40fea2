//! The types of fields, parameters and results.

use super::declared::{Item, Returns, StateField};
use super::names::refuse_repeats;
use super::{Batch, Body, Pending};
use crate::check::flow;
use crate::syntax::ast::{self, ExprKind, Name};
use crate::{Access, Field, FunctionId, ScriptId, Site, Symbol, SymbolKind, Type, Value};

impl<'s> Batch<'_, 's> {
    pub(super) fn describe(&mut self, pending: &Pending<'_, 's>) {
        for &(id, parameters) in &pending.events {
            let file = self.declared.events[id.0 as usize].file;
            refuse_repeats(parameters.iter().map(|(name, _)| *name), self.report(file));
            let mut checker = self.checker(file);
            let types: Vec<_> = parameters
                .iter()
                .map(|(name, ty)| checker.required_annotation(*name, ty.as_ref()))
                .collect();
            for ((name, _), ty) in parameters.iter().zip(&types) {
                let site = Site { file, span: name.span };
                checker.note(name.span, |_| {
                    Some(Symbol::declared(SymbolKind::Parameter, name.text, ty.clone(), site))
                });
            }
            self.declared.events[id.0 as usize].parameters = types;
        }
        for &(file, source) in &pending.structs {
            let fields = source.fields.iter().map(|field| self.struct_field(file, field)).collect();
            self.declared.structs.entry(source.name.text.into()).or_default().fields = fields;
        }
        for &(file, state, fields) in &pending.states {
            self.declared.states.entry(state.text.into()).or_default();
            for field in fields {
                self.add_state_field(file, state, field);
            }
        }
        for (id, body) in (self.first_function..).zip(&pending.bodies) {
            let file = self.declared.signatures[id].file;
            match *body {
                Body::Free(function) | Body::Method(function, _) | Body::Own(function, _) => {
                    self.sign(id, function)
                }
                Body::Handler(function, script) => self.sign_handler(id, function, script),
                Body::Initializer(source, script) => {
                    let mut checker = self.checker(file);
                    let field = |ast::Field { exported, variable }: &ast::Field<'s>| {
                        let ty = checker.type_of_field(variable);
                        Field {
                            exported: *exported,
                            span: variable.name.span,
                            may_nest_timers: checker.declared.may_hold_timer(&ty),
                            ..Field::new(variable.name.text, ty, variable.mutable)
                        }
                    };
                    self.declared.scripts[script.0 as usize].fields =
                        source.fields.iter().map(field).collect();
                }
            }
        }
    }

    fn sign(&mut self, id: usize, function: &ast::Function<'s>) {
        let mut checker = self.checker(self.declared.signatures[id].file);
        let mut resolve =
            |annotation: &Option<_>| annotation.as_ref().map(|written| checker.annotation(written));
        let parameters = function
            .parameters
            .iter()
            .map(|(_, ty)| resolve(ty).unwrap_or(Type::Unknown))
            .collect();
        let declared = resolve(&function.returns).unwrap_or(Type::Unit);
        let mut held = declared.clone();
        if !matches!(declared, Type::Unit | Type::Invalid) && !flow::always_returns(&function.body)
        {
            let message = format!(
                "`{}` can reach its end without returning a `{declared}`",
                function.name.text
            );
            checker
                .report
                .warning("missing-return", function.name.span, message)
                .help("end it with `return`");
            held = Type::Unknown;
        }
        let signature = &mut self.declared.signatures[id];
        (signature.parameters, signature.returns) = (parameters, Returns { declared, held });
    }

    /// Works out a handler's signature. A parameter with no written type takes its type from the
    /// event.
    fn sign_handler(&mut self, id: usize, handler: &ast::Function<'s>, script: ScriptId) {
        self.sign(id, handler);
        let (file, name) = (self.declared.signatures[id].file, handler.name);
        let mut checker = self.checker(file);
        checker.offer(name, |checker| {
            let items = checker.items_in_scope().into_iter();
            items.filter(|item| item.kind == SymbolKind::Event).collect()
        });
        checker.note(name.span, |checker| {
            checker.declared.item_symbol(name.text, checker.declared.items.get(name.text)?)
        });
        let event = match self.declared.items.get(name.text) {
            Some(Item::Event(event)) => *event,
            other => {
                let is_doubled = other == Some(&Item::Doubled);
                self.declared.signatures[id].parameters.fill(Type::Invalid);
                let mut checker = self.checker(file);
                if is_doubled {
                    return checker.doubled(name);
                }
                let events = checker.declared.events.iter().map(|event| &*event.name);
                return checker
                    .report
                    .semantic(
                        "unknown-event",
                        name.span,
                        format!("there is no event `{}`", name.text),
                    )
                    .suggest(name.text, events);
            }
        };
        self.declared.scripts[script.0 as usize].handlers.insert(event, FunctionId(id as u32));
        let event = &self.declared.events[event.0 as usize];
        let parameters = &mut self.declared.signatures[id].parameters;
        let mut agrees = parameters.len() == event.parameters.len();
        for (own, given) in parameters
            .iter_mut()
            .zip(&event.parameters)
            .filter(|(_, given)| **given != Type::Invalid)
        {
            agrees &= given.fits(own);
            if *own == Type::Unknown {
                own.clone_from(given);
            }
        }
        if !agrees {
            let types: Vec<_> = event.parameters.iter().map(Type::to_string).collect();
            let message = format!("`{}` is sent with ({})", name.text, types.join(", "));
            self.report(file)
                .semantic("handler-signature", name.span, message)
                .help("give the handler the same parameters");
        }
    }

    fn struct_field(&mut self, file: usize, source: &ast::Variable<'s>) -> Field {
        let mut checker = self.checker(file);
        let ty =
            source.annotation.as_ref().map_or(Type::Invalid, |written| checker.annotation(written));
        let span = source.name.span;
        match source.value.as_ref().map(|value| checker.fixed_value(value, &ty)) {
            Some(Err(_)) => Field {
                span,
                default: Some(Value::Null),
                ..Field::new(source.name.text, Type::Invalid, true)
            },
            default => Field {
                span,
                default: default.and_then(Result::ok),
                ..Field::new(source.name.text, ty, true)
            },
        }
    }

    fn add_state_field(&mut self, file: usize, state: Name<'s>, source: &ast::Variable<'s>) {
        let name = source.name;
        let (ty, start) = self.state_start(file, source).unwrap_or((Type::Invalid, 0.0));
        let namespace =
            self.surface.global(state.text, Access::Game).and_then(|member| member.scope());
        let member = namespace.and_then(|scope| self.surface.member(scope, name.text));
        if member.is_some_and(|member| !member.is_addition) {
            self.report(file).semantic(
                "name-taken",
                name.span,
                format!("the engine already has a `{}.{}`", state.text, name.text),
            );
            return;
        }
        let fields = self.declared.states.entry(state.text.into()).or_default();
        if let Some(earlier) = fields.get_mut(name.text) {
            let (id, place) = if earlier.file == file {
                ("duplicate", "")
            } else {
                ("declared-in-several-files", " in another file")
            };
            // Mark the field as invalid, so that this file's error stops everything that uses it.
            (earlier.file, earlier.ty) = (file, Type::Invalid);
            self.report(file).semantic(
                id,
                name.span,
                format!("`{}.{}` is already declared{place}", state.text, name.text),
            );
            return;
        }
        let keys = &mut self.declared.state_keys;
        fields.insert(
            name.text.into(),
            StateField {
                site: Site { file, span: name.span },
                file,
                key: keys.len(),
                ty,
                mutable: source.mutable,
            },
        );
        keys.push((
            if state.text == "Game" {
                name.text.into()
            } else {
                format!("{}.{}", state.text, name.text).into()
            },
            start,
        ));
    }

    /// Returns a state field's type and starting value. The value is stored as a number, whatever
    /// the type.
    fn state_start(&mut self, file: usize, source: &ast::Variable<'s>) -> Option<(Type, f64)> {
        let mut checker = self.checker(file);
        let written = source.annotation.as_ref().map(|annotation| checker.annotation(annotation));
        let is_literal = |value: &&ast::Expr<'s>| match &value.kind {
            ExprKind::Negate(inner) => matches!(inner.kind, ExprKind::Number(_)),
            ExprKind::Member(..) => checker.enum_of(value).is_some(),
            other => matches!(
                other,
                ExprKind::Number(_) | ExprKind::Bool(_) | ExprKind::Text(_) | ExprKind::Invalid
            ),
        };
        let value =
            source.value.as_ref().filter(is_literal).map(|literal| checker.expression(literal));
        let ty = written.or(value.as_ref().map(|value| value.ty.clone())).unwrap_or(Type::Number);
        if !matches!(ty, Type::Number | Type::Bool | Type::Enum(_) | Type::Invalid) {
            checker.report.semantic(
                "state-field-type",
                source.name.span,
                format!("a state holds numbers, bools and enums, not a `{ty}`"),
            );
            return None;
        }
        let Some(value) = value else {
            let span = source.value.as_ref().map_or(source.name.span, |value| value.span);
            checker.report.semantic(
                "state-start-not-literal",
                span,
                "a state's field starts as a number, `true`, `false` or a variant, written out",
            );
            return None;
        };
        let value = checker.fitted(value, &ty);
        let start = match value.as_constant()? {
            Value::Number(number) => *number,
            Value::Bool(truth) => f64::from(*truth),
            Value::Variant(variant) => variant.position() as f64,
            _ => return None,
        };
        Some((ty, start))
    }
}
