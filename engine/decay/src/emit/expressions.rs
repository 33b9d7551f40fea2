use super::Emitter;
use crate::api::Effect;
use crate::bytecode::{Op, Reg, Slow};
use crate::syntax::ast::Arithmetic;
use crate::tree::{Expr, Kind};
use crate::types::Plain;
use crate::{Fault, Span, Type, Value};

type OpWithConstant = fn(Reg, Reg, f64) -> Op;

impl Emitter {
    /// Evaluates an expression, and returns its register. A local is not copied, so the caller must
    /// not write to that register.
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
        if matches!(expression.kind, Kind::Call(..) | Kind::CallHost(..) | Kind::Ask(..)) {
            // A call leaves its result where its arguments began, which saves moving it.
            let after = std::mem::replace(&mut self.top, top);
            self.evaluate(expression, to);
            self.top = after;
        } else {
            self.evaluate(expression, to);
        }
        to
    }

    /// Evaluates `left` and then `right`. The left value is copied first if `right` might assign to
    /// it.
    pub(super) fn operands(&mut self, left: &Expr, right: &Expr) -> (Reg, Reg) {
        let first = if right.may_assign() { self.fresh(left) } else { self.value(left) };
        (first, self.value(right))
    }

    pub(super) fn evaluate(&mut self, expression: &Expr, to: Reg) {
        let (top, span, ty) = (self.top, expression.span, &expression.ty);
        match (&expression.kind, ty.plain()) {
            (Kind::Constant(value), Some(plain)) => self.constant(value, plain, to, span),
            (Kind::Unbox(inner), Some(Plain::Entity))
                if matches!(inner.kind, Kind::Constant(Value::Null)) =>
            {
                self.push(Op::Word(to, 0), span);
            }
            (Kind::Local(_) | Kind::Component(..), Some(_)) => {
                let from = self.value(expression);
                self.copy(to, from, ty, span);
            }
            (Kind::This, _) => _ = self.push(Op::This(to), span),
            (Kind::NonNull(inner), _) => {
                self.evaluate(inner, to);
                self.push(Op::CheckNotNull(to), span);
            }
            (Kind::Pack(numbers), _) => {
                for (to, number) in (to..).zip(numbers) {
                    self.evaluate(number, to);
                }
            }
            (Kind::Arithmetic(operator, left, right), Some(plain)) => {
                self.arithmetic(*operator, [left, right], plain, to, span)
            }
            (Kind::Negate(inner), Some(plain)) => {
                let from = self.value(inner);
                for at in 0..plain.width() as Reg {
                    self.push(Op::Negate(to + at, from + at), span);
                }
            }
            (
                Kind::Compare(..) | Kind::OneOf(..) | Kind::Not(_) | Kind::And(..) | Kind::Or(..),
                _,
            ) => {
                self.push(Op::Word(to, 0), span);
                let when_false = self.jump_if(expression, false);
                self.push(Op::Word(to, 1), span);
                self.land(when_false);
            }
            (Kind::Fallback(left, right), _) => {
                self.evaluate(left, to);
                let present = self.push(Op::JumpUnlessNull(to, 0), span);
                self.evaluate(right, to);
                self.land([present]);
            }
            (Kind::Choose(arms, last), _) => {
                let mut ends = Vec::new();
                for (condition, value) in arms {
                    // The checker makes choices of its own, but only a `match` tests for variants.
                    let skips = match condition.kind {
                        Kind::OneOf(..) => self.branch_if(condition, false),
                        _ => self.jump_if(condition, false),
                    };
                    self.evaluate(value, to);
                    ends.push(self.push(Op::Jump(0), span));
                    self.land(skips);
                }
                self.evaluate(last, to);
                self.land(ends);
            }
            (Kind::Call(function, arguments), _) => {
                self.call(Op::Call(function.0, top.words, top.boxes), arguments, expression, to);
                if self.probes.is_some() {
                    // What is written from here on is the caller's doing again.
                    self.push(Op::Probe(u32::MAX), span);
                }
            }
            (Kind::CallHost(slot, _), _) if let Some(number) = slot.fixed => {
                self.push(Op::Word(to, number.to_bits()), span);
            }
            (Kind::CallHost(slot, arguments), _) => {
                let boxed = || arguments.iter().filter(|argument| argument.ty.plain().is_none());
                let has_boxed_result = expression.ty.plain().is_none();
                // Reading by a fixed name, as `Input.is_down("D")` does, is common and takes no memory.
                let is_free = |argument: &Expr| {
                    slot.effect <= Effect::Reads && matches!(argument.kind, Kind::Constant(_))
                };
                let op = if has_boxed_result || !boxed().all(is_free) {
                    let boxes = self.narrow(boxed().count());
                    Op::CallHostCharged(slot.index, top.words, top.boxes, boxes, has_boxed_result)
                } else {
                    Op::CallHost(slot.index, top.words, top.boxes)
                };
                self.call(op, arguments, expression, to);
            }
            (Kind::Ask(request, arguments), _) => {
                let request = self.add(|function| &mut function.requests, request.clone());
                let boxes = self.narrow(
                    arguments.iter().filter(|argument| argument.ty.plain().is_none()).count(),
                );
                self.call(Op::Ask(request, top.words, top.boxes, boxes), arguments, expression, to);
            }
            (Kind::Sequence(steps, value), _) => {
                for step in steps {
                    self.statement(step, span);
                }
                self.evaluate(value, to);
                self.release(top.boxes, span);
            }
            (Kind::Fail(fault), _) => self.fail(fault.clone(), span),
            (Kind::SetLocal(..) | Kind::Write(..), _) => {
                debug_assert!(false, "a write has no value")
            }
            _ => self.evaluate_tagged(expression, to),
        }
        self.top = top;
    }

    pub(super) fn fail(&mut self, fault: Fault, span: Span) {
        let fault = self.add(|function| &mut function.faults, fault);
        self.push(Op::Slow(Slow::Fail(fault)), span);
    }

    fn constant(&mut self, value: &Value, plain: Plain, to: Reg, span: Span) {
        let mut words = [0; 4];
        match value.to_words(plain, &mut words) {
            Ok(()) => {
                for (to, &word) in (to..).zip(&words[..plain.width()]) {
                    self.push(Op::Word(to, word), span);
                }
            }
            Err(fault) => self.fail(fault, span),
        }
    }

    fn call(&mut self, call: Op, arguments: &[Expr], expression: &Expr, to: Reg) {
        let top = self.top;
        for argument in arguments {
            self.fresh(argument);
        }
        self.push(call, expression.span);
        self.top = top;
        let result = self.allocate(&expression.ty);
        self.copy(to, result, &expression.ty, expression.span);
    }

    /// Emits arithmetic on untagged values. A vector operation takes one instruction for each
    /// component.
    fn arithmetic(
        &mut self,
        operator: Arithmetic,
        [left, right]: [&Expr; 2],
        plain: Plain,
        to: Reg,
        span: Span,
    ) {
        let components = 0..plain.width() as Reg;
        let number = |side: &Expr| {
            if let Kind::Constant(Value::Number(number)) = side.kind { Some(number) } else { None }
        };
        // Fuse `a + b * c`, unless `c` is a vector's component, which the first instruction could
        // overwrite before the others read it.
        if let (Arithmetic::Add, Kind::Arithmetic(Arithmetic::Multiply, scaled, by)) =
            (operator, &right.kind)
            && by.ty == Type::Number
            && (plain == Plain::Number || !matches!(by.kind, Kind::Component(..)))
            && !right.may_assign()
        {
            let (a, b) = (self.value(left), self.value(scaled));
            let by = number(by).ok_or_else(|| self.value(by));
            let op = |at| {
                by.map_or_else(
                    |c| Op::AddProduct(to + at, a + at, b + at, c),
                    |c| Op::AddScaled(to + at, a + at, b + at, c),
                )
            };
            for at in components {
                self.push(op(at), span);
            }
            return;
        }
        let with_constant: Option<(OpWithConstant, &Expr, f64)> =
            match (operator, number(left), number(right)) {
                (Arithmetic::Add, _, Some(number)) => Some((Op::AddConstant, left, number)),
                (Arithmetic::Add, Some(number), _) => Some((Op::AddConstant, right, number)),
                (Arithmetic::Subtract, _, Some(number)) => Some((Op::AddConstant, left, -number)),
                (Arithmetic::Multiply, _, Some(number)) => {
                    Some((Op::MultiplyConstant, left, number))
                }
                (Arithmetic::Multiply, Some(number), _) => {
                    Some((Op::MultiplyConstant, right, number))
                }
                _ => None,
            };
        if let Some((op, other, number)) = with_constant {
            let a = self.value(other);
            for at in components {
                self.push(op(to + at, a + at, number), span);
            }
            return;
        }
        let op =
            [Op::Add, Op::Subtract, Op::Multiply, Op::Divide, Op::Remainder][operator as usize];
        let (a, b) = self.operands(left, right);
        let [a_step, b_step] = [left, right].map(|side| Reg::from(side.ty != Type::Number));
        for at in components {
            self.push(op(to + at, a + at * a_step, b + at * b_step), span);
        }
    }
}
