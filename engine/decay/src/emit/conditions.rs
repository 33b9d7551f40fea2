use super::Emitter;
use crate::bytecode::{Address, Op};
use crate::syntax::ast::Compare;
use crate::tree::{Expr, Kind};
use crate::types::Plain;

impl Emitter {
    /// Jumps if the condition comes out as `when`, and otherwise falls through. The jumps that it
    /// returns still have to be landed.
    pub(super) fn jump_if(&mut self, condition: &Expr, when: bool) -> Vec<Address> {
        let top = self.top;
        let op = match &condition.kind {
            Kind::Not(inner) => return self.jump_if(inner, !when),
            Kind::And(left, right) | Kind::Or(left, right) => {
                let decides = matches!(condition.kind, Kind::Or(..));
                let early = self.jump_if(left, decides);
                let mut jumps = self.jump_if(right, when);
                if decides == when {
                    jumps.extend(early)
                } else {
                    self.land(early)
                }
                return jumps;
            }
            Kind::Compare(compare, left, right) => {
                let (a, b) = self.operands(left, right);
                let same = when == (*compare == Compare::Equal);
                match (compare, left.ty.plain()) {
                    (Compare::Less, _) => Op::JumpLess(a, b, when, 0),
                    (Compare::Greater, _) => Op::JumpLess(b, a, when, 0),
                    (Compare::LessOrEqual, _) => Op::JumpLessOrEqual(a, b, when, 0),
                    (Compare::GreaterOrEqual, _) => Op::JumpLessOrEqual(b, a, when, 0),
                    (_, Some(Plain::Number)) => Op::JumpEqual(a, b, same, 0),
                    (_, Some(_)) => Op::JumpSameWord(a, b, same, 0),
                    (_, None) => Op::JumpEqualBoxes(a, b, same, 0),
                }
            }
            _ => Op::JumpTrue(self.value(condition), when, 0),
        };
        self.top = top;
        vec![self.push(op, condition.span)]
    }
}
