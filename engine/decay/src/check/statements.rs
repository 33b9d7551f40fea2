use super::Checker;
use crate::syntax::ast::{self, ExprKind, Name};
use crate::tree::{Expr, Local, Statement};
use crate::{Span, Type};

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
            .help(if value.ty == Type::Optional(Type::Bool.into()) {
                "compare it with `== true`"
            } else if Type::Null.fits(&value.ty) {
                "compare it with `!= null`"
            } else {
                "compare it with something"
            });
        Expr::invalid(value.span)
    }

    pub(super) fn block(&mut self, block: &[ast::Statement<'s>]) -> Vec<Statement> {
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
            ast::Statement::If { arms, otherwise } => self.conditional(arms, otherwise),
            ast::Statement::Match(whole) => self.match_statement(whole),
            ast::Statement::While { condition, body } => Statement::While {
                condition: self.condition(condition),
                body: self.loop_body(body),
            },
            ast::Statement::For { variable, from, to: Some(to), body } => {
                let (from, to) = (self.expect(from, &Type::Number), self.expect(to, &Type::Number));
                let (counter, body) = self.for_body(*variable, Type::Number, body);
                Statement::For { counter, from, to, body }
            }
            ast::Statement::For { variable, from, to: None, body } => {
                let list = self.expression(from);
                let ty = self.item_of(&list);
                let (item, body) = self.for_body(*variable, ty, body);
                Statement::Each { item, list, body }
            }
            ast::Statement::Return(span, value) => {
                let value =
                    value.as_ref().map_or(Expr::unit(*span), |value| self.expression(value));
                let returns = self.returns.clone();
                Statement::Return(self.fitted(value, &returns.declared).converted(&returns.held))
            }
            ast::Statement::Break(span) => self.jump(Statement::Break(*span), *span),
            ast::Statement::Continue(span) => self.jump(Statement::Continue(*span), *span),
            ast::Statement::Block(block) => Statement::Block(self.block(block)),
            ast::Statement::Expr(ast::Expr {
                kind: ExprKind::Assign(operator, target, value),
                span,
                ..
            }) => Statement::Expr(self.assign(*operator, target, value, *span, false)),
            ast::Statement::Expr(expression) => Statement::Expr(self.expression(expression)),
        }
    }

    fn declare(&mut self, variable: &ast::Variable<'s>) -> Statement {
        let written = variable.annotation.as_ref().map(|annotation| self.annotation(annotation));
        let (ty, value) = match (written, &variable.value) {
            (Some(ty), Some(value)) => (ty.clone(), self.expect(value, &ty)),
            (None, Some(value)) => {
                let value = self.expression(value);
                (value.ty.clone(), value)
            }
            // Without an initializer the variable may start as null whatever its type, so it is
            // stored tagged.
            (ty, None) => {
                let ty = ty.unwrap_or_else(|| {
                    self.missing_type(variable.name, "a type, a value, or both")
                });
                let value = Expr::constant(ty.unset(), Type::Unknown, variable.name.span);
                (ty, value)
            }
        };
        let held = if value.ty == Type::Invalid { ty.clone() } else { value.ty.clone() };
        Statement::Let(self.bind(variable.name, ty, held, variable.mutable), value)
    }

    fn conditional(
        &mut self,
        arms: &[(ast::Expr<'s>, ast::Block<'s>)],
        otherwise: &[ast::Statement<'s>],
    ) -> Statement {
        let mut checked = Vec::new();
        self.scopes.push(Vec::new());
        for (condition, arm) in arms {
            let test = self.condition(condition);
            self.scopes.push(Vec::new());
            self.narrow(condition, true);
            checked.push((test, self.statements(arm)));
            self.scopes.pop();
            self.narrow(condition, false);
        }
        let last = self.statements(otherwise);
        self.scopes.pop();
        if let ([(condition, arm)], []) = (arms, otherwise)
            && let Some(
                ast::Statement::Return(..) | ast::Statement::Break(_) | ast::Statement::Continue(_),
            ) = arm.last()
        {
            self.narrow(condition, false);
        }
        Statement::If { arms: checked, otherwise: last }
    }

    fn for_body(
        &mut self,
        variable: Name<'s>,
        ty: Type,
        body: &[ast::Statement<'s>],
    ) -> (Local, Vec<Statement>) {
        self.scopes.push(Vec::new());
        let checked = (self.bind(variable, ty.clone(), ty, false), self.loop_body(body));
        self.scopes.pop();
        checked
    }

    fn item_of(&mut self, walked: &Expr) -> Type {
        let help = match &walked.ty {
            Type::List(item) => return Type::clone(item),
            Type::Unknown | Type::Invalid => return walked.ty.clone(),
            Type::Optional(_) => return self.may_be_null(walked).ty,
            Type::Map(_) => "walk its `keys()` or its `values()`",
            _ => "to count, give a range, as in `0..10`",
        };
        self.report
            .semantic("not-walkable", walked.span, format!("`for` cannot walk a `{}`", walked.ty))
            .help(help);
        Type::Invalid
    }

    fn jump(&mut self, jump: Statement, span: Span) -> Statement {
        if self.loops == 0 {
            self.report.semantic("outside-loop", span, "this is not inside a loop");
        }
        jump
    }
}
