use super::Emitter;
use crate::bytecode::{Op, Reg};
use crate::syntax::ast::Arithmetic;
use crate::tree::{Expr, Kind};
use crate::types::Plain;
use crate::{Type, Value};

type OpWithConstant = fn(Reg, Reg, f64) -> Op;

impl Emitter {
    /// Evaluates into any register. A local is used where it is, so the result is read-only.
    pub(super) fn value(&mut self, expression: &Expr) -> Reg {
        match &expression.kind {
            Kind::Local(local) => self.locals[local.0],
            Kind::Component(whole, index) => self.value(whole) + *index as Reg,
            _ => self.fresh(expression),
        }
    }

    /// Evaluates into the next free register.
    pub(super) fn fresh(&mut self, expression: &Expr) -> Reg {
        let top = self.top;
        let to = self.allocate(&expression.ty);
        if matches!(expression.kind, Kind::Call(..) | Kind::CallHost(..)) {
            // A call leaves its result where its arguments began, which saves moving it.
            let after = std::mem::replace(&mut self.top, top);
            self.evaluate(expression, to);
            self.top = after;
        } else {
            self.evaluate(expression, to);
        }
        to
    }

    /// Evaluates left and then right, keeping left's value safe from anything right assigns.
    pub(super) fn operands(&mut self, left: &Expr, right: &Expr) -> (Reg, Reg) {
        let first = if right.may_assign() { self.fresh(left) } else { self.value(left) };
        (first, self.value(right))
    }

    pub(super) fn evaluate(&mut self, expression: &Expr, to: Reg) {
        let (top, span, ty) = (self.top, expression.span, &expression.ty);
        let mut op = None;
        match &expression.kind {
            Kind::Constant(value) => self.constant(value, expression, to),
            Kind::Local(_) | Kind::Component(..) => {
                let from = self.value(expression);
                self.copy(to, from, ty, span);
            }
            Kind::Field(field) => op = Some(Op::GetField(to, *field)),
            Kind::This => op = Some(Op::This(to)),
            Kind::Box(inner) => {
                op = inner.ty.plain().map(|plain| Op::Box(to, self.value(inner), plain))
            }
            Kind::Unbox(inner) => match (ty.plain(), &inner.kind) {
                (Some(Plain::Entity), Kind::Constant(Value::Null)) => op = Some(Op::Word(to, 0)),
                (Some(plain), Kind::Field(field)) => {
                    op = Some(Op::GetPlainField(to, *field, plain))
                }
                (Some(plain), _) => op = Some(Op::Unbox(to, self.value(inner), plain)),
                (None, _) => {
                    self.evaluate(inner, to);
                    op = Some(Op::CheckText(to));
                }
            },
            Kind::NonNull(inner) => {
                self.evaluate(inner, to);
                op = Some(Op::CheckNotNull(to));
            }
            Kind::Pack(numbers) => {
                (to..).zip(numbers).for_each(|(to, number)| self.evaluate(number, to))
            }
            Kind::Arithmetic(operator, left, right) => {
                self.arithmetic(*operator, left, right, expression, to)
            }
            Kind::Negate(inner) => match (self.value(inner), ty.plain()) {
                (from, None) => op = Some(Op::BoxedNegate(to, from)),
                (from, Some(plain)) => {
                    (0..plain.width() as Reg)
                        .for_each(|at| _ = self.push(Op::Negate(to + at, from + at), span));
                }
            },
            Kind::Compare(..) | Kind::Not(_) | Kind::And(..) | Kind::Or(..) => {
                self.push(Op::Word(to, 0), span);
                let when_false = self.jump_if(expression, false);
                self.push(Op::Word(to, 1), span);
                self.land(when_false);
            }
            Kind::Fallback(left, right) => {
                self.evaluate(left, to);
                let present = self.push(Op::JumpUnlessNull(to, 0), span);
                self.evaluate(right, to);
                self.land([present]);
            }
            Kind::Call(function, arguments) => {
                self.call(Op::Call(function.0, top.words, top.boxes), arguments, expression, to);
            }
            Kind::CallHost(slot, arguments) => {
                self.call(
                    Op::CallHost(slot.index, top.words, top.boxes),
                    arguments,
                    expression,
                    to,
                );
            }
            Kind::Sequence(steps, value) => {
                steps.iter().for_each(|step| self.statement(step, span));
                self.evaluate(value, to);
            }
            Kind::Fail(fault) => {
                op = Some(Op::Fail(self.out.faults.len() as u32));
                self.out.faults.push(fault.clone());
            }
            Kind::SetLocal(..) | Kind::SetField(..) => debug_assert!(false, "a write has no value"),
        }
        if let Some(op) = op {
            self.push(op, span);
        }
        self.top = top;
    }

    fn constant(&mut self, value: &Value, expression: &Expr, to: Reg) {
        let mut words = [0; 4];
        match expression.ty.plain().filter(|&plain| value.to_words(plain, &mut words).is_ok()) {
            Some(plain) => {
                (to..)
                    .zip(&words[..plain.width()])
                    .for_each(|(to, &word)| _ = self.push(Op::Word(to, word), expression.span));
            }
            None => {
                self.push(Op::Constant(to, self.out.constants.len() as u32), expression.span);
                self.out.constants.push(value.clone());
            }
        }
    }

    fn call(&mut self, call: Op, arguments: &[Expr], expression: &Expr, to: Reg) {
        let result = if expression.ty.plain().is_some() { self.top.words } else { self.top.boxes };
        arguments.iter().for_each(|argument| _ = self.fresh(argument));
        self.push(call, expression.span);
        self.copy(to, result, &expression.ty, expression.span);
    }

    /// A vector operation is one instruction for each component.
    fn arithmetic(
        &mut self,
        operator: Arithmetic,
        left: &Expr,
        right: &Expr,
        expression: &Expr,
        to: Reg,
    ) {
        let span = expression.span;
        let Some(plain) = expression.ty.plain() else {
            let (a, b) = self.operands(left, right);
            self.push(Op::BoxedArithmetic(to, a, b, operator), span);
            return;
        };
        let components = 0..plain.width() as Reg;
        let with_constant: Option<(OpWithConstant, f64)> = match (operator, &right.kind) {
            (Arithmetic::Add, Kind::Constant(Value::Number(number))) => {
                Some((Op::AddConstant, *number))
            }
            (Arithmetic::Subtract, Kind::Constant(Value::Number(number))) => {
                Some((Op::AddConstant, -number))
            }
            (Arithmetic::Multiply, Kind::Constant(Value::Number(number))) => {
                Some((Op::MultiplyConstant, *number))
            }
            _ => None,
        };
        if let Some((op, number)) = with_constant {
            let a = self.value(left);
            return components.for_each(|at| _ = self.push(op(to + at, a + at, number), span));
        }
        let op =
            [Op::Add, Op::Subtract, Op::Multiply, Op::Divide, Op::Remainder][operator as usize];
        let (a, b) = self.operands(left, right);
        let [a_step, b_step] = [left, right].map(|side| Reg::from(side.ty != Type::Number));
        components
            .for_each(|at| _ = self.push(op(to + at, a + at * a_step, b + at * b_step), span));
    }
}
