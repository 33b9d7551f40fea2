//! Whether control can run off the end of a block.

use crate::syntax::ast::{ExprKind, Statement};

/// Whether every way through the block returns, or never ends.
pub(super) fn always_returns(block: &[Statement<'_>]) -> bool {
    block.iter().any(|statement| match statement {
        Statement::Return(..) => true,
        Statement::Block(inner) => always_returns(inner),
        Statement::If { arms, otherwise } => {
            arms.iter().all(|(_, arm)| always_returns(arm)) && always_returns(otherwise)
        }
        Statement::Match(whole) => whole.arms.iter().all(|(_, arm)| always_returns(arm)),
        Statement::While { condition, body } => {
            matches!(condition.kind, ExprKind::Bool(true)) && !may_break(body)
        }
        // Nothing is known of a statement that did not parse, and its file will not run.
        Statement::Expr(expression) => matches!(expression.kind, ExprKind::Invalid),
        _ => false,
    })
}

fn may_break(block: &[Statement<'_>]) -> bool {
    block.iter().any(|statement| match statement {
        Statement::Break(_) => true,
        Statement::Match(whole) => whole.arms.iter().any(|(_, arm)| may_break(arm)),
        Statement::Block(inner) => may_break(inner),
        Statement::If { arms, otherwise } => {
            arms.iter().any(|(_, arm)| may_break(arm)) || may_break(otherwise)
        }
        _ => false,
    })
}
