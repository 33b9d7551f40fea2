//! Compiling what reads, builds and changes tagged values.

use super::Emitter;
use crate::bytecode::{Held, Op, Reg, Slow};
use crate::tree::{Expr, Kind, Method};
use crate::types::Plain;
use crate::{Span, Type};

impl Emitter {
    /// Returns where a tagged value can be read. An expression that is not stored anywhere yet is
    /// evaluated into a new box.
    pub(super) fn held(&mut self, expression: &Expr) -> Held {
        match &expression.kind {
            Kind::Local(local) => Held::Box(self.locals[local.0]),
            Kind::Field(field) => Held::Field(self.narrow(*field as usize)),
            Kind::Constant(value) => {
                Held::Constant(self.add(|function| &mut function.constants, value.clone()))
            }
            Kind::Box(inner) if matches!(inner.kind, Kind::Constant(_)) => self.held(inner),
            Kind::Member(..) => {
                let (mut root, mut steps) = (expression, Vec::new());
                while let Kind::Member(inner, step) = &root.kind {
                    steps.insert(0, step.clone());
                    root = inner;
                }
                let root = self.held(root);
                Held::Path(self.add(|function| &mut function.paths, (root, steps)))
            }
            _ => Held::Box(self.fresh(expression)),
        }
    }

    /// Like [`held`](Self::held), but copies the value if evaluating the `later` expressions could
    /// change it.
    pub(super) fn held_before<'e>(
        &mut self,
        expression: &Expr,
        later: impl IntoIterator<Item = &'e Expr>,
    ) -> Held {
        let is_safe = matches!(expression.kind, Kind::Constant(_) | Kind::Local(_));
        // A struct's field is read only when it is used. That read can fail, and must then fail
        // before any later side effect.
        let is_disturbed = |later: &Expr| {
            if is_safe {
                later.may_assign()
            } else {
                later.may_write() || matches!(expression.kind, Kind::Member(..)) && later.may_act()
            }
        };
        if later.into_iter().any(is_disturbed) {
            Held::Box(self.fresh(expression))
        } else {
            self.held(expression)
        }
    }

    /// Empties the boxes from `first` up, which an instruction has just read.
    pub(super) fn release(&mut self, first: Reg, span: Span) {
        for stale in first..self.top.boxes {
            self.push(Op::Clear(stale), span);
        }
    }

    /// Evaluates an expression whose result is tagged, or is taken from a tagged value.
    pub(super) fn evaluate_tagged(&mut self, expression: &Expr, to: Reg) {
        let (first, span) = (self.top.boxes, expression.span);
        let op = match &expression.kind {
            Kind::Box(inner) => write(Held::Box(to), self.value(inner), &inner.ty),
            Kind::Unbox(inner) => match (expression.ty.plain(), &inner.kind) {
                (None, _) => {
                    self.evaluate(inner, to);
                    Op::Slow(Slow::CheckText(to))
                }
                (Some(plain), Kind::Index(list, index)) if index.ty.plain().is_some() => {
                    let (list, index) = (self.held_before(list, [&**index]), self.value(index));
                    if plain == Plain::Number {
                        Op::NumberItem(to, list, index)
                    } else {
                        Op::PlainItem(to, list, index, plain)
                    }
                }
                (Some(Plain::Number), _) => Op::ReadNumber(to, self.held(inner)),
                (Some(plain), _) => Op::ReadPlain(to, self.held(inner), plain),
            },
            Kind::Index(collection, key) => match self.held_before(collection, [&**key]) {
                list if key.ty.plain().is_some() => Op::Item(to, list, self.value(key)),
                collection => Op::Slow(Slow::Index(to, collection, self.held(key))),
            },
            Kind::Arithmetic(operator, left, right) => Op::Slow(Slow::Arithmetic(
                to,
                self.held_before(left, [&**right]),
                self.held(right),
                *operator,
            )),
            Kind::Negate(inner) => Op::Slow(Slow::Negate(to, self.held(inner))),
            Kind::Method(Method::Length, receiver, _) => Op::Length(to, self.held(receiver)),
            Kind::Method(method, receiver, arguments) => {
                return self.method(*method, receiver, arguments, to, span);
            }
            Kind::List(parts) | Kind::Map(parts) => {
                for part in parts {
                    self.fresh(part);
                }
                let build =
                    if matches!(expression.kind, Kind::List(_)) { Slow::List } else { Slow::Map };
                self.top.boxes = first;
                Op::Slow(build(to, first, self.narrow(parts.len())))
            }
            Kind::Struct(shape, fields) => {
                let boxes: Vec<_> = fields.iter().map(|_| self.allocate(&Type::Unknown)).collect();
                for (position, value) in fields {
                    self.evaluate(value, boxes[*position]);
                }
                self.top.boxes = first;
                Op::Slow(Slow::Struct(
                    to,
                    first,
                    self.add(|function| &mut function.shapes, shape.clone()),
                ))
            }
            _ => Op::Read(to, self.held(expression)),
        };
        self.push(op, span);
        self.release(first, span);
    }

    /// Stores a tagged value in a place.
    pub(super) fn write(&mut self, place: &Expr, value: &Expr, span: Span) {
        let (from, ty) = match &value.kind {
            Kind::Box(inner) => (self.value(inner), &inner.ty),
            _ => (self.fresh(value), &value.ty),
        };
        let to = self.held(place);
        self.push(write(to, from, ty), span);
    }

    fn method(&mut self, method: Method, receiver: &Expr, arguments: &[Expr], to: Reg, span: Span) {
        let first = self.top.boxes;
        let held = if method.changes() {
            self.held(receiver)
        } else {
            self.held_before(receiver, arguments)
        };
        let last = arguments.last().and_then(|argument| match &argument.kind {
            Kind::Box(inner) => Some((&**inner, inner.ty.plain()?)),
            _ => None,
        });
        let index = arguments.first().filter(|argument| argument.ty.plain().is_some());
        let op = match (method, index, last) {
            (Method::Push, _, Some((value, plain))) => {
                Op::PushPlain(held, self.value(value), plain)
            }
            (Method::Store, Some(index), Some((value, plain))) => {
                let (index, value) = self.operands(index, value);
                Op::StorePlain(held, index, value, plain)
            }
            _ => {
                let first_argument = self.top.boxes;
                for argument in arguments {
                    self.fresh(&argument.clone().boxed());
                }
                self.top.boxes = first_argument;
                Op::Slow(Slow::Method(to, held, first_argument, method))
            }
        };
        self.push(op, span);
        if !matches!(op, Op::Slow(_)) && to != Self::UNUSED {
            self.push(Op::Clear(to), span);
        }
        self.release(first, span);
    }

    /// Calls a method whose result is not used.
    pub(super) fn discard_method(
        &mut self,
        method: Method,
        receiver: &Expr,
        arguments: &[Expr],
        span: Span,
    ) {
        let is_plain =
            arguments.last().is_some_and(|argument| matches!(argument.kind, Kind::Box(_)));
        let is_quick = is_plain
            && (method == Method::Push
                || method == Method::Store && arguments[0].ty.plain().is_some());
        let first = self.top.boxes;
        let to = if is_quick { Self::UNUSED } else { self.allocate(&Type::Unknown) };
        self.method(method, receiver, arguments, to, span);
        if matches!(method, Method::Pop | Method::RemoveAt) {
            self.release(first, span);
        }
    }
}

fn write(to: Held, from: Reg, ty: &Type) -> Op {
    match ty.plain() {
        Some(Plain::Number) => Op::WriteNumber(to, from),
        Some(plain) => Op::WritePlain(to, from, plain),
        None => Op::Write(to, from),
    }
}
