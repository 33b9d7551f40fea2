use super::{Emitter, LoopJumps};
use crate::bytecode::{Address, Op};
use crate::tree::{Expr, Kind, Statement};
use crate::types::Plain;
use crate::{ProbeKind, Span, Type};

/// A run of fewer statements than this is not charged, since that is not worth an extra
/// instruction.
const METERED_RUN: usize = 4;

impl Emitter {
    /// Compiles statements in a scope of their own.
    ///
    /// The budget is charged one operation for each call, each iteration of a loop, and each
    /// statement in a long run that is certain to be reached. The language counts each of those as
    /// at least one operation, so a script that fits the language's budget always fits this one.
    pub(super) fn block(&mut self, block: &[Statement], span: Span) {
        let top = self.top;
        for run in block.split_inclusive(|statement| {
            !matches!(statement, Statement::Let(..) | Statement::Expr(_))
        }) {
            if run.len() >= METERED_RUN {
                self.push(Op::Spend(run.len() as u32), span);
            }
            for statement in run {
                // The `return` that the checker adds to a function has the span of its name.
                if let Some(start) = start_of(statement).filter(|start| *start != self.out.span) {
                    self.probe(ProbeKind::Statement, start);
                }
                self.statement(statement, span);
            }
        }
        self.top = top;
    }

    pub(super) fn statement(&mut self, statement: &Statement, span: Span) {
        let top = self.top;
        match statement {
            Statement::Let(local, value) => {
                self.locals[local.0] = self.fresh(value);
                return;
            }
            Statement::Expr(expression) => self.discard(expression),
            Statement::If { arms, otherwise } => {
                let mut ends = Vec::new();
                for (index, (condition, arm)) in arms.iter().enumerate() {
                    if index > 0 && !matches!(condition.kind, Kind::OneOf(..)) {
                        self.probe(ProbeKind::Statement, condition.span);
                    }
                    let skips = self.branch_if(condition, false);
                    self.block(arm, condition.span);
                    if index + 1 < arms.len() || !otherwise.is_empty() {
                        ends.push(self.push(Op::Jump(0), condition.span));
                    }
                    self.land(skips);
                }
                self.block(otherwise, span);
                self.land(ends);
            }
            Statement::While { condition, body } => {
                let start = self.here();
                let exits = self.branch_if(condition, false);
                self.loop_body(body, None, Op::Loop(start), condition.span);
                self.land(exits);
            }
            Statement::For { counter, from, to, body } => {
                let (first, end, span) = (self.fresh(from), self.fresh(to), from.span.to(to.span));
                self.locals[counter.0] = first;
                let empty = self.push(Op::JumpLess(first, end, false, 0), span);
                self.loop_body(body, None, Op::Count(first, end, self.here()), span);
                self.land([empty]);
            }
            Statement::Each { item, list, body } => {
                let (ty, span) = (self.types[item.0].clone(), list.span);
                let (walked, counter) = (self.fresh(list), self.allocate(&Type::Number));
                self.locals[item.0] = self.allocate(&ty);
                self.push(Op::Word(counter, 0), span);
                let next =
                    Op::Next(self.locals[item.0], walked, counter, ty.plain(), self.here() + 1);
                let first = self.push(Op::Jump(0), span);
                self.loop_body(body, Some(first), next, span);
                self.release(top.boxes, span);
            }
            Statement::Return(value) => {
                let register = self.value(value);
                let op = match value.ty.plain().map(Plain::width) {
                    Some(1) => Op::ReturnWord(register),
                    Some(width) => Op::Return(register, width as u8),
                    None => Op::ReturnBox(register),
                };
                self.push(op, value.span);
            }
            Statement::Break(_) | Statement::Continue(_) => {
                let jump = self.push(Op::Jump(0), span);
                if let Some(LoopJumps { breaks, continues }) = self.loops.last_mut() {
                    if matches!(statement, Statement::Break(_)) { breaks } else { continues }
                        .push(jump);
                }
            }
            Statement::Block(block) => self.block(block, span),
        }
        self.top = top;
    }

    /// Compiles a loop's body, followed by `again`, the instruction that ends each iteration.
    /// `entry` is an earlier jump that should land on that instruction.
    fn loop_body(&mut self, body: &[Statement], entry: Option<Address>, again: Op, span: Span) {
        self.loops.push(LoopJumps::default());
        self.block(body, span);
        let LoopJumps { breaks, continues } = self.loops.pop().unwrap_or_default();
        self.land(continues.into_iter().chain(entry));
        self.push(again, span);
        self.land(breaks);
    }

    /// Evaluates an expression for its effects alone.
    fn discard(&mut self, expression: &Expr) {
        let span = expression.span;
        match &expression.kind {
            Kind::Constant(_) | Kind::Local(_) | Kind::Field(_) | Kind::This => {}
            // An unused result is not checked, so a function that returned nothing is no error.
            Kind::Unbox(inner) => self.discard(inner),
            Kind::Sequence(steps, value) => {
                let first = self.top.boxes;
                for step in steps {
                    self.statement(step, span);
                }
                let kept = self.top.boxes;
                self.discard(value);
                self.top.boxes = kept;
                self.release(first, span);
            }
            Kind::SetLocal(local, component, value) => {
                let to = self.locals[local.0] + *component as u16;
                // These can be evaluated straight into the local, because none of their
                // instructions reads a register that an earlier one has overwritten.
                let is_direct = match &value.kind {
                    Kind::Arithmetic(_, a, b) => {
                        value.ty == Type::Number
                            || [a, b].iter().all(|side| !matches!(side.kind, Kind::Component(..)))
                    }
                    Kind::Constant(_) | Kind::Unbox(_) => true,
                    _ => false,
                };
                if is_direct {
                    self.evaluate(value, to);
                } else {
                    let from = self.value(value);
                    self.copy(to, from, &value.ty, span);
                }
            }
            Kind::Write(place, value) => self.write(place, value, span),
            Kind::Method(method, receiver, arguments) if method.changes() => {
                self.discard_method(*method, receiver, arguments, span);
            }
            _ => {
                let first = self.top.boxes;
                self.fresh(expression);
                self.release(first, span);
            }
        }
    }
}

/// The span of a statement's first expression or keyword. A block has none of its own.
fn start_of(statement: &Statement) -> Option<Span> {
    match statement {
        Statement::Let(_, first)
        | Statement::Expr(first)
        | Statement::While { condition: first, .. }
        | Statement::For { from: first, .. }
        | Statement::Each { list: first, .. }
        | Statement::Return(first) => Some(first.span),
        Statement::If { arms, .. } => arms.first().map(|(condition, _)| condition.span),
        Statement::Break(keyword) | Statement::Continue(keyword) => Some(*keyword),
        Statement::Block(_) => None,
    }
}
