use super::names::Target;
use super::places::{Place, Root};
use super::symbols::constructor_symbol;
use super::{Checker, Item, annotations};
use crate::api::Slot;
use crate::syntax::ast::{self, ExprKind, Name};
use crate::tree::{Expr, Kind, Method, Request};
use crate::{Access, FunctionId, Scope, Span, Type, Value};

/// Anything that can be called.
pub(super) struct Callee<'s> {
    pub(super) name: &'s str,
    pub(super) receiver: Option<Expr>,
    /// The types of the parameters, or `None` if they are not known until the script runs.
    pub(super) parameters: Option<Vec<Type>>,
    pub(super) returns: Type,
    pub(super) call: Call,
}

pub(super) enum Call {
    Own(FunctionId),
    Host(Slot),
    Ask(Request),
    /// A method of a collection of this type.
    Method(Method, Type),
}

impl<'s> Checker<'_, 's> {
    pub(super) fn call(
        &mut self,
        callee: &ast::Expr<'s>,
        arguments: &[ast::Expr<'s>],
        span: Span,
    ) -> Expr {
        let target = match &callee.kind {
            ExprKind::Name(text) => match (
                self.variable(Name { text, span: callee.span }),
                annotations::constructed(text),
            ) {
                (Some(variable), _) => Target::Place(variable),
                (None, Some(ty)) => {
                    self.note(callee.span, |_| Some(constructor_symbol(&ty)));
                    return self.construct(text, ty, arguments, span);
                }
                _ if let Some(id) = self.script.and_then(|script| script.function(text)) => {
                    Target::Function(self.own_function(Name { text, span: callee.span }, id, None))
                }
                _ => self.resolve(callee),
            },
            ExprKind::Member(base, name) => self.member(base, *name, true),
            _ => self.resolve(callee),
        };
        if let Target::Function(function) = target {
            return self.invoke(function, arguments, span);
        }
        // `Pin(n` is read as a call, until the colon makes it a struct's value.
        if let (Target::Item(Item::Struct(shape), _), [first]) = (&target, arguments)
            && let ExprKind::Name(text) = first.kind
        {
            let ty = Type::Struct(shape.clone());
            self.offer(Name { text, span: first.span }, |checker| checker.fields_left(&ty, &[]));
        }
        for argument in arguments {
            self.expression(argument);
        }
        self.not_callable(target, callee)
    }

    pub(super) fn own_function(
        &mut self,
        Name { text: name, span }: Name<'s>,
        id: FunctionId,
        receiver: Option<Expr>,
    ) -> Callee<'s> {
        self.note(span, |checker| Some(checker.declared.function_symbol(name, id)));
        let signature = &self.declared.signatures[id.0 as usize];
        self.rely_on(
            signature.file,
            signature.parameters.iter().chain([&signature.returns.declared]),
        );
        Callee {
            name,
            receiver,
            parameters: Some(signature.parameters.clone()),
            returns: signature.returns.declared.clone(),
            call: Call::Own(id),
        }
    }

    fn invoke(
        &mut self,
        Callee { name, receiver, parameters, returns, call }: Callee<'s>,
        arguments: &[ast::Expr<'s>],
        span: Span,
    ) -> Expr {
        if let Call::Method(Method::SortByField, Type::List(item)) = &call
            && let [ast::Expr { kind: ExprKind::Text(field), span, .. }] = arguments
            && span.range().len() == field.len() + 2
        {
            let inside_quotes = Span::new(span.range().start + 1..span.range().end - 1);
            self.offer(Name { text: field, span: inside_quotes }, |checker| {
                checker.fields_left(item, &[])
            });
            self.note(inside_quotes, |checker| checker.declared.part_of(item, field));
        }
        let parameters = parameters.unwrap_or_else(|| vec![Type::Unknown; arguments.len()]);
        let mut arguments = self.arguments(name, arguments, &parameters, span);
        if matches!(call, Call::Method(..) | Call::Ask(Request::Send(_) | Request::Emit(_))) {
            arguments = arguments.into_iter().map(Expr::boxed).collect();
        }
        if let Call::Ask(Request::Send(peer)) = &call {
            self.report.messaged.extend(peer.candidates.iter().map(|(_, function)| *function));
        }
        let all =
            |receiver: Option<Expr>, arguments| receiver.into_iter().chain(arguments).collect();
        match call {
            Call::Own(id) => {
                let signature = &self.declared.signatures[id.0 as usize];
                self.calls.insert(id);
                self.does(signature.effect, span);
                Expr::new(
                    Kind::Call(id, all(receiver, arguments)),
                    signature.returns.held.clone(),
                    span,
                )
                .converted(&returns)
            }
            Call::Host(slot) => self.call_host(slot, all(receiver, arguments), &returns, span),
            Call::Ask(request) => self.ask(request, all(receiver, arguments), returns, span),
            Call::Method(method, _) => Expr::tagged(
                Kind::Method(method, receiver.unwrap_or(Expr::invalid(span)).into(), arguments),
                &returns,
                span,
            ),
        }
    }

    fn not_callable(&mut self, target: Target<'s>, callee: &ast::Expr<'s>) -> Expr {
        let span = callee.span;
        let is_property = matches!(callee.kind, ExprKind::Member(..))
            || matches!(target, Target::Place(Place { root: Root::Host { .. }, .. }));
        match target {
            Target::Value(failure) if failure.ty == Type::Invalid || failure.always_fails() => {
                return failure;
            }
            Target::Item(item, name) => {
                let help = item.usage(name.text);
                self.report
                    .semantic("not-callable", span, format!("`{}` is not a function", name.text))
                    .help(help);
            }
            _ if is_property => self
                .report
                .semantic("property-called", span, "this is a property, not a function")
                .help("remove the parentheses"),
            _ => _ = self.report.semantic("not-callable", span, "this is not a function"),
        }
        Expr::invalid(span)
    }

    fn arguments(
        &mut self,
        name: &str,
        arguments: &[ast::Expr<'s>],
        parameters: &[Type],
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

    fn construct(&mut self, name: &str, ty: Type, arguments: &[ast::Expr<'s>], span: Span) -> Expr {
        let count = match (&ty, arguments) {
            (Type::Color, [ast::Expr { kind: ExprKind::Text(hex), span: at, .. }]) => {
                let Some(channels) = Value::color_from_hex(hex) else {
                    self.report.semantic(
                        "type-mismatch",
                        *at,
                        format!("`{hex}` is not #rrggbb or #rrggbbaa"),
                    );
                    return Expr::invalid(span);
                };
                return Expr::constant(Value::Color(channels), ty, span);
            }
            (Type::Color, [_]) | (Type::Timer, _) => {
                return match self
                    .surface
                    .member(Scope::HIDDEN, name)
                    .map(|member| self.host_member(Scope::HIDDEN, member, None, span))
                {
                    Some(Target::Function(function)) => self.invoke(function, arguments, span),
                    _ => Expr::invalid(span),
                };
            }
            (Type::Color, _) => arguments.len().clamp(3, 4),
            _ => ty.components().len(),
        };
        let mut numbers = self.arguments(name, arguments, &vec![Type::Number; count], span);
        let is_byte = |channel: &&Expr| matches!(channel.as_constant(), Some(Value::Number(value)) if *value > 16.0 && *value <= 255.0);
        if ty == Type::Color
            && self.access == Access::Game
            && let Some(channel) = numbers.iter().find(is_byte)
        {
            self.report
                .warning(
                    "colour-of-bytes",
                    channel.span,
                    "a colour's channels go from 0 to 1, and not to 255",
                )
                .help("divide each by 255");
        }
        numbers.resize(ty.components().len(), Expr::number(1.0, span));
        Expr::new(Kind::Pack(numbers), ty, span)
    }
}
