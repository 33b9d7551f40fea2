//! What a test against `null` proves about an optional.

use super::places::{Place, Root};
use super::{Binding, Checker};
use crate::Type;
use crate::syntax::ast::{self, Compare, ExprKind, Name, Operator};
use crate::tree::Expr;

impl<'s> Checker<'_, 's> {
    /// Narrows optionals for the rest of the innermost scope, given that the condition's result was
    /// `holds`.
    pub(super) fn narrow(&mut self, condition: &ast::Expr<'s>, holds: bool) {
        let ExprKind::Binary(operator, left, right) = &condition.kind else { return };
        let (text, span) = match (operator, holds, &left.kind, &right.kind) {
            (Operator::And, true, ..) | (Operator::Or, false, ..) => {
                self.narrow(left, holds);
                return self.narrow(right, holds);
            }
            (Operator::Compare(Compare::NotEqual), true, a, b)
            | (Operator::Compare(Compare::Equal), false, a, b) => match (a, b) {
                (ExprKind::Name(text), ExprKind::Null) => (*text, left.span),
                (ExprKind::Null, ExprKind::Name(text)) => (*text, right.span),
                _ => return,
            },
            _ => return,
        };
        if let Some(Place {
            root: Root::Variable(variable),
            whole: Type::Optional(inner),
            mutable: false,
            ..
        }) = self.variable(Name { text, span })
            && let Some(scope) = self.scopes.last_mut()
        {
            scope.push(Binding {
                name: text,
                variable,
                ty: Type::clone(&inner),
                mutable: false,
                is_narrowing: true,
            });
        }
    }

    pub(super) fn may_be_null(&mut self, value: &Expr) -> Expr {
        self.report
            .semantic("type-mismatch", value.span, format!("this is a `{}`, so it may be null", value.ty))
            .help("give a fallback with `??`, or keep it in a `let` and use that inside `if name != null { .. }`");
        Expr::invalid(value.span)
    }
}
