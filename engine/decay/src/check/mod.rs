//! Resolves names and checks types, turning the parser's tree into the compiler's.

mod annotations;
mod assignments;
mod calls;
mod declarations;
mod flow;
mod members;
mod names;
mod operators;
mod statements;

pub(crate) use declarations::{Declarations, FieldInfo, check_file};

use crate::api::{Effect, Slot, Surface};
use crate::diagnostic::Report;
use crate::syntax::ast::{self, ExprKind, Name};
use crate::tree::{Expr, Function, Kind, Local, Statement};
use crate::{Span, Type, Value};

/// Checks one function's body.
pub(crate) struct Checker<'a, 's> {
    surface: &'a Surface,
    declarations: &'a Declarations<'s>,
    report: &'a mut Report,
    /// How many fields may be read. An initializer sees only those above it.
    visible_fields: usize,
    /// How each local is held.
    locals: Vec<Type>,
    scopes: Vec<Vec<Binding<'s>>>,
    loops: u32,
    returns: Returns,
    /// Refuses anything that would change the host.
    pub(crate) read_only: bool,
    /// Whether anything checked so far depends on more than its own text.
    pub(crate) reads_state: bool,
}

struct Binding<'s> {
    name: &'s str,
    local: Local,
    ty: Type,
    mutable: bool,
}

/// What a function says it returns, and how that is held.
#[derive(Clone)]
struct Returns {
    declared: Type,
    /// Unknown if the function can run off its end, which gives unit whatever it declares.
    held: Type,
}

impl<'a, 's> Checker<'a, 's> {
    pub(crate) fn new(
        surface: &'a Surface,
        declarations: &'a Declarations<'s>,
        report: &'a mut Report,
    ) -> Self {
        Self {
            surface,
            declarations,
            report,
            visible_fields: declarations.fields.len(),
            locals: Vec::new(),
            scopes: vec![Vec::new()],
            loops: 0,
            returns: Returns { declared: Type::Unit, held: Type::Unit },
            read_only: false,
            reads_state: false,
        }
    }

    /// The function with no parameters that gives `value`, tagged.
    pub(crate) fn finish_with_value(mut self, value: Expr) -> Function {
        self.returns.held = Type::Unknown;
        let value = self.fitted(value, &Type::Unknown);
        self.finish(value.span, 0, vec![Statement::Return(value)])
    }

    pub(crate) fn finish(
        self,
        span: Span,
        parameters: usize,
        mut body: Vec<Statement>,
    ) -> Function {
        let returns = self.returns.held;
        if matches!(returns, Type::Unit | Type::Unknown) {
            body.push(Statement::Return(
                constant(Value::Unit, Type::Unit, span).converted(&returns),
            ));
        }
        Function { span, locals: self.locals, parameters, returns, body }
    }

    pub(crate) fn expression(&mut self, expression: &ast::Expr<'s>) -> Expr {
        let span = expression.span;
        match &expression.kind {
            ExprKind::Number(number) => constant(Value::Number(*number), Type::Number, span),
            ExprKind::Text(text) => constant(Value::Text(text.as_str().into()), Type::Text, span),
            ExprKind::Bool(truth) => constant(Value::Bool(*truth), Type::Bool, span),
            ExprKind::Null => constant(Value::Null, Type::Null, span),
            ExprKind::Name(_) | ExprKind::Member(..) => {
                let target = self.resolve(expression);
                self.read(target, span)
            }
            ExprKind::Call(callee, arguments) => self.call(callee, arguments, span),
            ExprKind::Negate(operand) => self.negate(operand, span),
            ExprKind::Not(operand) => {
                Expr::new(Kind::Not(self.truth(operand, "!").into()), Type::Bool, span)
            }
            ExprKind::Binary(operator, left, right) => self.binary(*operator, left, right, span),
            ExprKind::Assign(operator, target, value) => {
                self.assign(*operator, target, value, span)
            }
            ExprKind::Invalid => Expr::invalid(span),
        }
    }

    fn expect(&mut self, expression: &ast::Expr<'s>, wanted: &Type) -> Expr {
        let value = self.expression(expression);
        self.fitted(value, wanted)
    }

    fn fitted(&mut self, value: Expr, wanted: &Type) -> Expr {
        if value.ty.fits(wanted) {
            return value.converted(wanted);
        }
        let message = match &value.ty {
            Type::Host(_, name) => format!("`{name}` is not a value: name one of its members"),
            found => format!("expected `{wanted}`, found `{found}`"),
        };
        let diagnostic = self.report.semantic("type-mismatch", value.span, message);
        match wanted {
            Type::Null => {
                diagnostic.help("give the variable a type, as in `var target: Entity = null;`")
            }
            Type::Opaque(name) => {
                diagnostic.help(format!("`{name}` is not a declared type; numbers are `number`"))
            }
            _ => {}
        }
        Expr::invalid(value.span)
    }

    fn call_host(&mut self, slot: Slot, arguments: Vec<Expr>, returns: &Type, span: Span) -> Expr {
        self.reads_state |= slot.effect != Effect::Pure;
        let (forbidden, instead) = self.surface.forbidden;
        if slot.effect == Effect::Writes && (self.read_only || slot.index < forbidden) {
            self.report
                .semantic(
                    "not-read-only",
                    span,
                    "this would change the game, and here it may only be read",
                )
                .help(if self.read_only { "change things in a `do` step" } else { instead });
        }
        Expr::new(Kind::CallHost(slot, arguments), returns.clone(), span)
    }

    /// A local that no name refers to.
    fn temporary(&mut self, held: Type) -> Local {
        self.locals.push(held);
        Local(self.locals.len() - 1)
    }

    fn local(&self, local: Local, span: Span) -> Expr {
        Expr::new(Kind::Local(local), self.locals[local.0].clone(), span)
    }

    fn bind(&mut self, name: Name<'s>, ty: Type, held: Type, mutable: bool) -> Local {
        let local = self.temporary(held);
        if let Some(scope) = self.scopes.last_mut() {
            if !name.text.is_empty() && scope.iter().any(|binding| binding.name == name.text) {
                self.report.semantic(
                    "duplicate",
                    name.span,
                    format!("`{}` is already declared here", name.text),
                );
            }
            scope.push(Binding { name: name.text, local, ty, mutable });
        }
        local
    }
}

fn constant(value: Value, ty: Type, span: Span) -> Expr {
    Expr::new(Kind::Constant(value), ty, span)
}
