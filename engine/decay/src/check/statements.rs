use super::declarations::unset;
use super::{Checker, annotations, constant};
use crate::syntax::ast;
use crate::tree::{Expr, Statement};
use crate::{Span, Type, Value};

impl<'s> Checker<'_, 's> {
    /// Checks statements in the current scope.
    pub(crate) fn statements(&mut self, block: &[ast::Statement<'s>]) -> Vec<Statement> {
        block.iter().map(|statement| self.statement(statement)).collect()
    }

    pub(crate) fn condition(&mut self, condition: &ast::Expr<'s>) -> Expr {
        let value = self.expression(condition);
        if value.ty.fits(&Type::Bool) {
            return value.converted(&Type::Bool);
        }
        self.report
            .semantic(
                "condition-not-bool",
                value.span,
                format!("a condition must be a bool, not `{}`", value.ty),
            )
            .help(if value.ty == Type::Entity {
                "compare it with `!= null`"
            } else {
                "compare it with something"
            });
        Expr::invalid(value.span)
    }

    fn block(&mut self, block: &[ast::Statement<'s>]) -> Vec<Statement> {
        self.scopes.push(Vec::new());
        let statements = self.statements(block);
        self.scopes.pop();
        statements
    }

    fn loop_body(&mut self, body: &[ast::Statement<'s>]) -> Vec<Statement> {
        self.loops += 1;
        let body = self.block(body);
        self.loops -= 1;
        body
    }

    fn statement(&mut self, statement: &ast::Statement<'s>) -> Statement {
        match statement {
            ast::Statement::Variable(variable) => self.declare(variable),
            ast::Statement::If { arms, otherwise } => Statement::If {
                arms: arms
                    .iter()
                    .map(|(condition, arm)| (self.condition(condition), self.block(arm)))
                    .collect(),
                otherwise: self.block(otherwise),
            },
            ast::Statement::While { condition, body } => Statement::While {
                condition: self.condition(condition),
                body: self.loop_body(body),
            },
            ast::Statement::For { variable, from, to, body } => {
                let (ty, from, to) = match to {
                    Some(to) => (
                        Type::Number,
                        self.expect(from, &Type::Number),
                        self.expect(to, &Type::Number),
                    ),
                    None => (Type::Invalid, self.not_a_range(from), Expr::invalid(from.span)),
                };
                self.scopes.push(Vec::new());
                let counter = self.bind(*variable, ty.clone(), ty, false);
                let body = self.loop_body(body);
                self.scopes.pop();
                Statement::For { counter, from, to, body }
            }
            ast::Statement::Return(span, value) => {
                let value = value
                    .as_ref()
                    .map_or(constant(Value::Unit, Type::Unit, *span), |it| self.expression(it));
                let returns = self.returns.clone();
                Statement::Return(self.fitted(value, &returns.declared).converted(&returns.held))
            }
            ast::Statement::Break(span) => self.jump(Statement::Break, *span),
            ast::Statement::Continue(span) => self.jump(Statement::Continue, *span),
            ast::Statement::Block(block) => Statement::Block(self.block(block)),
            ast::Statement::Expr(expression) => Statement::Expr(self.expression(expression)),
        }
    }

    fn declare(&mut self, variable: &ast::Variable<'s>) -> Statement {
        let written = variable.annotation.as_ref();
        let written =
            written.map(|it| annotations::resolve(it, &self.declarations.unsupported, self.report));
        let (ty, value) = match (written, &variable.value) {
            (Some(ty), Some(value)) => (ty.clone(), self.expect(value, &ty)),
            (None, Some(value)) => {
                let value = self.expression(value);
                (value.ty.clone(), value)
            }
            // It starts as null whatever its type, so it is held tagged.
            (ty, None) => {
                let ty = ty.unwrap_or_else(|| annotations::missing_type(variable, self.report));
                let value = constant(unset(&ty), Type::Unknown, variable.name.span);
                (ty, value)
            }
        };
        Statement::Let(self.bind(variable.name, ty, value.ty.clone(), variable.mutable), value)
    }

    fn not_a_range(&mut self, walked: &ast::Expr<'s>) -> Expr {
        match self.expression(walked).ty {
            Type::Invalid => {}
            Type::Unknown => self.report.unsupported("List", walked.span),
            ty => self
                .report
                .semantic("not-walkable", walked.span, format!("`for` cannot walk a `{ty}`"))
                .help("to count, give a range, as in `0..10`"),
        }
        Expr::invalid(walked.span)
    }

    fn jump(&mut self, jump: Statement, span: Span) -> Statement {
        if self.loops == 0 {
            self.report.semantic("outside-loop", span, "this is not inside a loop");
        }
        jump
    }
}
