use super::names::{Place, Storage, Target};
use super::{Checker, constant};
use crate::syntax::ast::{self, ExprKind};
use crate::tree::{Expr, Kind};
use crate::{Scope, Span, Type, Value};

impl<'a, 's> Checker<'a, 's> {
    pub(super) fn call(
        &mut self,
        callee: &ast::Expr<'s>,
        arguments: &[ast::Expr<'s>],
        span: Span,
    ) -> Expr {
        let declarations = self.declarations;
        let target = match callee.kind {
            ExprKind::Name(name) => match self.variable(name, callee.span) {
                Some(variable) => variable,
                None if matches!(name, "Vec2" | "Vec3" | "Color") => {
                    return self.construct(name, arguments, span);
                }
                None if declarations.functions.contains_key(name) => Target::Function(name),
                None => self.resolve(callee),
            },
            _ => self.resolve(callee),
        };
        match target {
            Target::Function(name) => {
                let signature = &declarations.functions[name];
                let arguments = self.arguments(name, arguments, signature.parameters.iter(), span);
                let held = signature.returns.held.clone();
                Expr::new(Kind::Call(signature.id, arguments), held, span)
                    .converted(&signature.returns.declared)
            }
            Target::HostFunction { receiver, name, parameters, returns, slot } => {
                let arguments =
                    self.arguments(name, arguments, parameters.iter().map(|(_, ty)| ty), span);
                self.call_host(slot, receiver.into_iter().chain(arguments).collect(), returns, span)
            }
            other => {
                arguments.iter().for_each(|argument| drop(self.expression(argument)));
                self.not_callable(other, callee.span)
            }
        }
    }

    fn not_callable(&mut self, target: Target<'a>, span: Span) -> Expr {
        match target {
            Target::Value(failure @ Expr { kind: Kind::Sequence(..), ty: Type::Unknown, .. }) => {
                return failure;
            }
            Target::Value(Expr { ty: Type::Invalid, .. }) => {}
            Target::Place(Place { storage: Storage::Host { .. }, .. }, _)
            | Target::Place(_, Some(_)) => self
                .report
                .semantic("property-called", span, "this is a property, not a function")
                .help("remove the parentheses"),
            _ => drop(self.report.semantic("not-callable", span, "this is not a function")),
        }
        Expr::invalid(span)
    }

    fn arguments<'t>(
        &mut self,
        name: &str,
        arguments: &[ast::Expr<'s>],
        parameters: impl ExactSizeIterator<Item = &'t Type>,
        span: Span,
    ) -> Vec<Expr> {
        let (wanted, given) = (parameters.len(), arguments.len());
        if wanted != given {
            let noun = if wanted == 1 { "argument" } else { "arguments" };
            self.report.semantic(
                "argument-count",
                span,
                format!("`{name}` takes {wanted} {noun}, not {given}"),
            );
            return arguments.iter().map(|argument| self.expression(argument)).collect();
        }
        arguments.iter().zip(parameters).map(|(argument, ty)| self.expect(argument, ty)).collect()
    }

    fn construct(&mut self, name: &str, arguments: &[ast::Expr<'s>], span: Span) -> Expr {
        let (ty, count) = match (name, arguments) {
            ("Vec2", _) => (Type::Vec2, 2),
            ("Vec3", _) => (Type::Vec3, 3),
            (_, [hex]) => return self.color_from_hex(hex, span),
            _ => (Type::Color, arguments.len().clamp(3, 4)),
        };
        let mut numbers =
            self.arguments(name, arguments, std::iter::repeat_n(&Type::Number, count), span);
        if ty == Type::Color && count == 3 {
            numbers.push(constant(Value::Number(1.0), Type::Number, span));
        }
        Expr::new(Kind::Pack(numbers), ty, span)
    }

    fn color_from_hex(&mut self, hex: &ast::Expr<'s>, span: Span) -> Expr {
        if let ExprKind::Text(text) = &hex.kind {
            let channels = Value::color_from_hex(text).unwrap_or_else(|| {
                self.report.semantic(
                    "type-mismatch",
                    hex.span,
                    format!("`{text}` is not #rrggbb or #rrggbbaa"),
                );
                [0.0; 4]
            });
            return constant(Value::Color(channels), Type::Color, span);
        }
        let text = self.expect(hex, &Type::Text);
        match self.host_member(Scope::HIDDEN, None, "Color", span) {
            Some(Target::HostFunction { slot, returns, .. }) => {
                self.call_host(slot, vec![text], returns, span)
            }
            _ => Expr::invalid(span),
        }
    }
}
