use super::Checker;
use crate::syntax::ast::{self, Arithmetic, Compare, Operator};
use crate::tree::{Expr, Kind};
use crate::{Span, Type, Usage, Value, literal};

impl<'s> Checker<'_, 's> {
    pub(super) fn binary(
        &mut self,
        operator: Operator,
        left: &ast::Expr<'s>,
        right: &ast::Expr<'s>,
        span: Span,
    ) -> Expr {
        let mut logic = |kind: fn(_, _) -> Kind, symbol| {
            Expr::new(
                kind(self.truth(left, symbol).into(), self.truth(right, symbol).into()),
                Type::Bool,
                span,
            )
        };
        match operator {
            Operator::And => return logic(Kind::And, "&&"),
            Operator::Or => return logic(Kind::Or, "||"),
            _ => {}
        }
        let (left, right) = (self.expression(left), self.expression(right));
        match operator {
            Operator::Arithmetic(arithmetic) => self.arithmetic(arithmetic, left, right, span),
            Operator::Compare(compare) => self.compare(compare, left, right, span),
            _ => self.fallback(left, right, span),
        }
    }

    pub(super) fn truth(&mut self, operand: &ast::Expr<'s>, symbol: &str) -> Expr {
        let value = self.expression(operand);
        if !value.ty.fits(&Type::Bool) {
            return self.invalid_operand(
                value.span,
                format!("`{symbol}` needs a bool, not `{}`", value.ty),
            );
        }
        value.converted(&Type::Bool)
    }

    pub(super) fn negate(&mut self, operand: &ast::Expr<'s>, span: Span) -> Expr {
        let operand = self.expression(operand);
        match (&operand.kind, operand.ty.clone()) {
            (Kind::Constant(Value::Number(number)), Type::Number) => Expr::number(-number, span),
            (_, Type::Invalid) => operand,
            (_, Type::Optional(_)) => self.may_be_null(&operand),
            (_, ty @ (Type::Number | Type::Vec2 | Type::Vec3 | Type::Unknown)) => {
                Expr::new(Kind::Negate(operand.into()), ty, span)
            }
            (_, ty) => {
                self.invalid_operand(span, format!("`-` needs a number or a vector, not `{ty}`"))
            }
        }
    }

    pub(super) fn arithmetic(
        &mut self,
        operator: Arithmetic,
        left: Expr,
        right: Expr,
        span: Span,
    ) -> Expr {
        use Arithmetic::{Add, Divide, Multiply, Subtract};
        if operator == Add {
            self.note_texts(&left, Usage::Joined);
            self.note_texts(&right, Usage::Joined);
        }
        let joins = |ty: &Type| {
            matches!(
                ty,
                Type::Text
                    | Type::Number
                    | Type::Bool
                    | Type::Vec2
                    | Type::Vec3
                    | Type::Enum(_)
                    | Type::Unknown
            )
        };
        let ty = match (operator, &left.ty, &right.ty) {
            (_, Type::Invalid, _) | (_, _, Type::Invalid) => return Expr::invalid(span),
            (_, Type::Optional(_), _) => return self.may_be_null(&left),
            (_, _, Type::Optional(_)) => return self.may_be_null(&right),
            (_, Type::Number, Type::Number) => Type::Number,
            (Add, Type::Text, other) | (Add, other, Type::Text) if joins(other) => Type::Text,
            (_, Type::Unknown, other) | (_, other, Type::Unknown) if other.fits(&Type::Unknown) => {
                Type::Unknown
            }
            (Add | Subtract, a, b) if a.is_vector() && a == b => a.clone(),
            (Multiply | Divide, vector, Type::Number) | (Multiply, Type::Number, vector)
                if vector.is_vector() =>
            {
                vector.clone()
            }
            (_, a, b) => {
                return self.invalid_operand(
                    span,
                    format!("`{}` cannot combine `{a}` and `{b}`", operator.symbol()),
                );
            }
        };
        let [left, right] =
            [left, right].map(|side| if ty.plain().is_some() { side } else { side.boxed() });
        Expr::new(Kind::Arithmetic(operator, left.into(), right.into()), ty, span)
    }

    fn compare(&mut self, operator: Compare, left: Expr, right: Expr, span: Span) -> Expr {
        for (side, other) in [(&left, &right), (&right, &left)] {
            if let Some(member) = literal::member_called(other) {
                self.note_texts(side, Usage::ComparedWith(member));
            }
        }
        let (a, b) = (&left.ty, &right.ty);
        let is_equality = matches!(operator, Compare::Equal | Compare::NotEqual);
        if is_equality && (!(a.fits(b) || b.fits(a)) || matches!(a, Type::Host(..))) {
            self.report.semantic(
                "cannot-compare",
                span,
                format!("`{a}` and `{b}` cannot be compared"),
            );
        } else if let Some(side) = [&left, &right]
            .into_iter()
            .find(|side| !is_equality && matches!(side.ty, Type::Optional(_)))
        {
            self.may_be_null(side);
        } else if !is_equality && [a, b].iter().any(|side| !side.fits(&Type::Number)) {
            self.invalid_operand(span, format!("only numbers have an order, not `{a}` and `{b}`"));
        }
        let common = match (a, b) {
            _ if !is_equality => Type::Number,
            // A field that was never set is null, which is unequal to a number and is no error.
            _ if [&left, &right].iter().any(|side| matches!(&side.kind, Kind::Unbox(inner) if matches!(inner.kind, Kind::Field(_) | Kind::Local(_)))) => Type::Unknown,
            (Type::Number, Type::Number) | (Type::Bool, Type::Bool) => a.clone(),
            (
                Type::Entity | Type::Script(..) | Type::Null,
                Type::Entity | Type::Script(..) | Type::Null,
            ) => Type::Entity,
            _ => Type::Unknown,
        };
        let [left, right] = [left, right].map(|side| side.converted(&common).into());
        Expr::new(Kind::Compare(operator, left, right), Type::Bool, span)
    }

    fn fallback(&mut self, left: Expr, right: Expr, span: Span) -> Expr {
        let ty = left.ty.clone();
        if ty == Type::Null || !Type::Null.fits(&ty) {
            return self.invalid_operand(
                left.span,
                format!("`??` needs something that may or may not be null, not `{ty}`"),
            );
        }
        let ty = match ty {
            Type::Optional(inner) if right.ty != Type::Null && right.ty.fits(&inner) => {
                Type::clone(&inner)
            }
            Type::Script(..) if right.ty == Type::Entity => Type::Entity,
            other => other,
        };
        let right = self.fitted(right, &ty);
        Expr::new(Kind::Fallback(left.boxed().into(), right.boxed().into()), Type::Unknown, span)
            .converted(&ty)
    }

    fn invalid_operand(&mut self, span: Span, message: String) -> Expr {
        self.report.semantic("invalid-operand", span, message);
        Expr::invalid(span)
    }
}
