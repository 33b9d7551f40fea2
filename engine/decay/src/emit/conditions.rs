use super::Emitter;
use crate::bytecode::{Address, Held, Op};
use crate::syntax::ast::Compare;
use crate::tree::{Expr, Kind};
use crate::types::Plain;
use crate::{ProbeKind, Value};

impl Emitter {
    /// Like [`jump_if`](Self::jump_if), for a condition that is a branch in the source. If runs are
    /// being counted, so is each way that it comes out.
    pub(super) fn branch_if(&mut self, condition: &Expr, when: bool) -> Vec<Address> {
        let span = condition.span;
        match &condition.kind {
            _ if self.probes.is_none() => self.jump_if(condition, when),
            Kind::Constant(_) | Kind::And(..) | Kind::Or(..) => self.jump_if(condition, when),
            Kind::Not(inner) => self.branch_if(inner, !when),
            kind => {
                let count = |emitter: &mut Self, outcome| match (kind, outcome) {
                    (Kind::OneOf(..), true) => emitter.probe(ProbeKind::Arm, span),
                    (Kind::OneOf(..), false) => {}
                    _ => emitter.probe(ProbeKind::Outcome(outcome), span),
                };
                let others = self.jump_if(condition, !when);
                count(self, when);
                let jump = self.push(Op::Jump(0), span);
                self.land(others);
                count(self, !when);
                vec![jump]
            }
        }
    }
    /// Emits code that jumps if the condition's result is `when`, and otherwise falls through. Pass
    /// the returned jumps to `land` to give them their target.
    pub(super) fn jump_if(&mut self, condition: &Expr, when: bool) -> Vec<Address> {
        let (top, span) = (self.top, condition.span);
        let op = match &condition.kind {
            Kind::Not(inner) => return self.jump_if(inner, !when),
            Kind::And(left, right) | Kind::Or(left, right) => {
                let decides = matches!(condition.kind, Kind::Or(..));
                let early = self.branch_if(left, decides);
                let mut jumps = self.branch_if(right, when);
                if decides == when {
                    jumps.extend(early)
                } else {
                    self.land(early)
                }
                return jumps;
            }
            Kind::OneOf(value, options) => {
                let value = self.held(value);
                let mut test = |option: &Value| {
                    let option = Held::Constant(
                        self.add(|function| &mut function.constants, option.clone()),
                    );
                    self.push(Op::JumpEqualBoxes(value, option, true, 0), span)
                };
                let matches: Vec<_> = options.iter().map(&mut test).collect();
                if when {
                    return matches;
                }
                let none = self.push(Op::Jump(0), span);
                self.land(matches);
                return vec![none];
            }
            Kind::Compare(compare, left, right) => self.compare(*compare, left, right, when),
            _ => Op::JumpTrue(self.value(condition), when, 0),
        };
        self.top = top;
        vec![self.push(op, span)]
    }

    fn compare(&mut self, compare: Compare, left: &Expr, right: &Expr, when: bool) -> Op {
        let same = when == (compare == Compare::Equal);
        // `x <= c` is emitted as `x < c.next_up()`, which is equivalent. Both are false for NaN.
        match (compare, &right.kind, left.ty.plain()) {
            (_, _, None) => {
                return Op::JumpEqualBoxes(
                    self.held_before(left, [right]),
                    self.held(right),
                    same,
                    0,
                );
            }
            (Compare::Less, &Kind::Constant(Value::Number(limit)), _) => {
                return Op::JumpBelowConstant(self.value(left), when, 0, limit);
            }
            (Compare::Greater, &Kind::Constant(Value::Number(limit)), _) => {
                return Op::JumpAboveConstant(self.value(left), when, 0, limit);
            }
            (Compare::LessOrEqual, &Kind::Constant(Value::Number(limit)), _)
                if limit.is_finite() =>
            {
                return Op::JumpBelowConstant(self.value(left), when, 0, limit.next_up());
            }
            (Compare::GreaterOrEqual, &Kind::Constant(Value::Number(limit)), _)
                if limit.is_finite() =>
            {
                return Op::JumpAboveConstant(self.value(left), when, 0, limit.next_down());
            }
            _ => {}
        }
        let (a, b) = self.operands(left, right);
        match (compare, left.ty.plain()) {
            (Compare::Less, _) => Op::JumpLess(a, b, when, 0),
            (Compare::Greater, _) => Op::JumpLess(b, a, when, 0),
            (Compare::LessOrEqual, _) => Op::JumpLessOrEqual(a, b, when, 0),
            (Compare::GreaterOrEqual, _) => Op::JumpLessOrEqual(b, a, when, 0),
            (_, Some(Plain::Number)) => Op::JumpEqual(a, b, same, 0),
            _ => Op::JumpSameWord(a, b, same, 0),
        }
    }
}
