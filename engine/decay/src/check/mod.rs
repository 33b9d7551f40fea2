//! Resolves names and checks types, turning the parser's tree into the compiler's.

mod annotations;
mod assignments;
mod calls;
mod candidates;
mod collections;
mod flow;
mod matches;
mod members;
mod names;
mod narrowing;
mod operators;
mod peers;
mod places;
mod project;
mod statements;
mod structs;
mod symbols;

use std::collections::BTreeSet;

use project::Returns;
pub(crate) use project::{Declared, Item, check_files, check_script_again};

use crate::api::{Effect, Slot, Surface};
use crate::diagnostic::Report;
use crate::syntax::ast::{self, ExprKind, Name};
use crate::tree::{Expr, Function, Kind, Local, Statement};
use crate::{
    Access, Addition, Field, FunctionId, MemberId, Script, Span, Type, Usage, Value, literal,
};

/// Checks one function's body.
pub(crate) struct Checker<'a, 's> {
    surface: &'a Surface,
    declared: &'a Declared,
    access: Access,
    report: &'a mut Report,
    script: Option<&'a Script>,
    fields: &'a [Field],
    /// How many fields may be read. An initializer sees only those above it.
    visible_fields: usize,
    /// The type that each local is stored as.
    locals: Vec<Type>,
    /// Where each local is named. A temporary's span is empty.
    local_names: Vec<Span>,
    /// How many of the first locals are parameters.
    parameters: usize,
    scopes: Vec<Vec<Binding<'s>>>,
    loops: u32,
    returns: Returns,
    /// The strongest effect on the host that this function may have.
    pub(crate) allowed: Effect,
    effect: Effect,
    pub(crate) fields_used: BTreeSet<usize>,
    calls: BTreeSet<FunctionId>,
    needs: BTreeSet<usize>,
}

struct Binding<'s> {
    name: &'s str,
    variable: Variable,
    ty: Type,
    mutable: bool,
    /// Whether this binding only gives an earlier variable a narrower type.
    is_narrowing: bool,
}

#[derive(Clone, Copy)]
enum Variable {
    Local(Local),
    Field(u32),
}

impl<'a, 's> Checker<'a, 's> {
    pub(crate) fn new(
        surface: &'a Surface,
        declared: &'a Declared,
        access: Access,
        report: &'a mut Report,
    ) -> Self {
        Self {
            surface,
            declared,
            access,
            report,
            script: None,
            fields: &[],
            visible_fields: 0,
            locals: Vec::new(),
            local_names: Vec::new(),
            parameters: 0,
            scopes: vec![Vec::new()],
            loops: 0,
            returns: Returns::UNIT,
            allowed: if access == Access::Bot { Effect::Speaks } else { Effect::Writes },
            effect: Effect::Pure,
            fields_used: BTreeSet::new(),
            calls: BTreeSet::new(),
            needs: BTreeSet::new(),
        }
    }

    pub(crate) fn see_fields(&mut self, fields: &'a [Field]) {
        (self.fields, self.visible_fields) = (fields, fields.len());
    }

    /// Finishes a function that has no parameters, and that returns `value` as a tagged value.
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
        let Self { locals, effect, calls, needs, returns: Returns { held: returns, .. }, .. } =
            self;
        if matches!(returns, Type::Unit | Type::Unknown) {
            body.push(Statement::Return(Expr::unit(span).converted(&returns)));
        }
        Function {
            file: self.report.file,
            span,
            locals,
            parameters,
            returns,
            body,
            effect,
            calls,
            needs,
        }
    }

    pub(crate) fn expression(&mut self, expression: &ast::Expr<'s>) -> Expr {
        let span = expression.span;
        match &expression.kind {
            ExprKind::Number(number) => Expr::number(*number, span),
            ExprKind::Text(text) => {
                let value = Expr::constant(Value::Text(text.as_str().into()), Type::Text, span);
                self.note_texts(&value, Usage::Written);
                value
            }
            ExprKind::Bool(truth) => Expr::constant(Value::Bool(*truth), Type::Bool, span),
            ExprKind::Null => Expr::constant(Value::Null, Type::Null, span),
            ExprKind::Name(_) | ExprKind::Member(..) => {
                let target = self.resolve(expression);
                self.read(target, span)
            }
            ExprKind::Call(callee, arguments) => self.call(callee, arguments, span),
            ExprKind::Index(collection, key) => self.index(collection, key, span),
            ExprKind::List(items) => self.list(items, span),
            ExprKind::Map(entries) => self.map(entries, span),
            ExprKind::Struct(name, fields) => self.structure(*name, fields, span),
            ExprKind::Match(whole) => self.match_value(whole, span),
            ExprKind::Negate(operand) => self.negate(operand, span),
            ExprKind::Not(operand) => {
                Expr::new(Kind::Not(self.truth(operand, "!").into()), Type::Bool, span)
            }
            ExprKind::Binary(operator, left, right) => self.binary(*operator, left, right, span),
            ExprKind::Assign(operator, target, value) => {
                self.assign(*operator, target, value, span, true)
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
            Type::Optional(inner) if inner.fits(wanted) => return self.may_be_null(&value),
            found => format!("expected `{wanted}`, found `{found}`"),
        };
        let diagnostic = self.report.semantic("type-mismatch", value.span, message);
        match (&value.ty, wanted) {
            (_, Type::Null) => {
                diagnostic.help("give the variable a type, as in `var target: Entity = null;`")
            }
            (Type::Number, Type::Opaque(_)) => diagnostic.help("numbers are `number`"),
            (Type::Entity, Type::Script(_, name)) => {
                diagnostic.help(format!("ask for its script with `{name}.on(..)`"))
            }
            _ => {}
        }
        Expr::invalid(value.span)
    }

    fn call_host(&mut self, slot: Slot, arguments: Vec<Expr>, returns: &Type, span: Span) -> Expr {
        self.does(slot.effect, span);
        for (position, argument) in arguments.iter().enumerate() {
            self.note_texts(argument, Usage::Argument(MemberId(slot.index), position));
        }
        Expr::new(Kind::CallHost(slot, arguments), returns.clone(), span)
    }

    /// Records how the string literals in an expression are used.
    fn note_texts(&mut self, value: &Expr, usage: Usage) {
        literal::collect(value, usage, &mut self.report.literals);
    }

    fn note_addition(&mut self, path: String, span: Span) {
        self.report.additions.push(Addition { path, span });
    }

    fn does(&mut self, effect: Effect, span: Span) {
        self.effect = self.effect.max(effect);
        if effect > self.allowed {
            let instead = if self.access == Access::Bot {
                "a bot plays by `Bot.hold` alone"
            } else {
                "change things in a `do` step"
            };
            self.report
                .semantic(
                    "not-read-only",
                    span,
                    "this would change the game, and here it may only be read",
                )
                .help(instead);
        }
    }

    /// Notes that this function depends on `file` if any of these types is invalid. That error was
    /// reported in `file`, so it is not reported again here.
    fn rely_on<'t>(&mut self, file: usize, types: impl IntoIterator<Item = &'t Type>) {
        if types.into_iter().any(|ty| *ty == Type::Invalid) {
            self.needs.insert(file);
        }
    }

    /// Evaluates a value into a new temporary, and returns an expression that reads the temporary.
    fn keep(&mut self, steps: &mut Vec<Statement>, value: Expr) -> Expr {
        let (local, span) = (self.temporary(value.ty.clone()), value.span);
        steps.push(Statement::Let(local, value));
        self.local(local, span)
    }

    fn temporary(&mut self, held: Type) -> Local {
        self.locals.push(held);
        self.local_names.push(Span::default());
        Local(self.locals.len() - 1)
    }

    fn local(&self, local: Local, span: Span) -> Expr {
        Expr::new(Kind::Local(local), self.locals[local.0].clone(), span)
    }

    fn bind(&mut self, name: Name<'s>, ty: Type, held: Type, mutable: bool) -> Local {
        let local = self.temporary(held);
        self.local_names[local.0] = name.span;
        let variable = Variable::Local(local);
        let binding = Binding { name: name.text, variable, ty, mutable, is_narrowing: false };
        self.note(name.span, |checker| {
            (name.text != "this").then(|| checker.binding_symbol(&binding))
        });
        if let Some(scope) = self.scopes.last_mut() {
            if !name.text.is_empty()
                && scope.iter().any(|binding| binding.name == name.text && !binding.is_narrowing)
            {
                self.report.semantic(
                    "duplicate",
                    name.span,
                    format!("`{}` is already declared here", name.text),
                );
            }
            scope.push(binding);
        }
        local
    }
}
