//! Evaluates constants, each after the constants that it uses.

use std::collections::{BTreeMap, BTreeSet};

use super::Batch;
use super::declared::{Constant, Item};
use crate::check::Checker;
use crate::syntax::ast::{self, Arithmetic, Compare, ExprKind};
use crate::tree::{Expr, Function, Kind, Statement};
use crate::{ScriptId, Severity, Site, Span, Type, Value, vm};

type Edges = BTreeMap<usize, BTreeSet<usize>>;

impl<'s> Batch<'_, 's> {
    pub(super) fn evaluate_constants(&mut self, constants: &[(usize, usize, &ast::Variable<'s>)]) {
        let Some(&(_, first, _)) = constants.first() else { return };
        let mut uses = Edges::new();
        for &(file, position, source) in constants {
            let (checker, mut named) = (self.checker(file), BTreeSet::new());
            if let Some(value) = &source.value {
                checker.constants_in(value, &mut named);
            }
            uses.insert(position, named.split_off(&first));
        }
        let mut order = take_leaves(&mut uses);
        // What is left either is on a cycle or uses one. Reversing the edges peels off those that
        // only use one.
        let mut on_cycles = reversed(&uses);
        order.extend(take_leaves(&mut on_cycles).into_iter().rev());
        for position in on_cycles.into_keys() {
            let (file, _, source) = constants[position - first];
            let message = format!("`{}` depends on itself", source.name.text);
            self.report(file).semantic("constant-cycle", source.name.span, message);
        }
        for position in order {
            let (file, _, source) = constants[position - first];
            self.declared.constants[position] = self.checker(file).constant(source);
        }
    }

    /// Gives each exported field of a script its starting value as a default, if that is fixed.
    pub(super) fn note_starting_values(&mut self, script: ScriptId, initializer: &Function) {
        let fields = self.declared.scripts[script.0 as usize].fields.iter_mut();
        for (field, statement) in fields.zip(&initializer.body).filter(|(field, _)| field.exported)
        {
            if let Statement::Expr(Expr { kind: Kind::Write(_, value), .. }) = statement {
                field.default = fold(value).ok();
            }
        }
    }
}

fn reversed(edges: &Edges) -> Edges {
    let mut reversed: Edges = edges.keys().map(|&constant| (constant, BTreeSet::new())).collect();
    for (&from, targets) in edges {
        for &to in targets {
            reversed.entry(to).or_default().insert(from);
        }
    }
    reversed
}

/// Repeatedly removes the nodes that have no outgoing edges, and returns them in the order of
/// removal.
fn take_leaves(edges: &mut Edges) -> Vec<usize> {
    let sources = reversed(edges);
    let mut order: Vec<_> =
        edges.iter().filter(|(_, to)| to.is_empty()).map(|(&constant, _)| constant).collect();
    let mut next = 0;
    while let Some(&leaf) = order.get(next) {
        next += 1;
        edges.remove(&leaf);
        let mut is_freed = |source: &&usize| {
            edges.get_mut(source).is_some_and(|to| to.remove(&leaf) && to.is_empty())
        };
        order.extend(sources[&leaf].iter().filter(&mut is_freed));
    }
    order
}

impl<'s> Checker<'_, 's> {
    /// Evaluates an expression at compile time. If that fails, returns the file whose error is to
    /// blame.
    pub(super) fn fixed_value(
        &mut self,
        source: &ast::Expr<'s>,
        ty: &Type,
    ) -> Result<Value, usize> {
        let before = self.report.diagnostics.len();
        let value = self.expect(source, ty);
        let file = self.report.file;
        if let Some(&other) = self.needs.first() {
            return Err(other);
        }
        let added = &self.report.diagnostics[before..];
        if value.ty == Type::Invalid
            || added.iter().any(|diagnostic| diagnostic.severity != Severity::Warning)
        {
            return Err(file);
        }
        fold(&value).map_err(|(span, message)| {
            self.report.semantic("constant-not-fixed", span, message);
            file
        })
    }

    fn constant(&mut self, source: &ast::Variable<'s>) -> Constant {
        let mut ty = self.required_annotation(source.name, source.annotation.as_ref());
        if !matches!(
            ty,
            Type::Number | Type::Bool | Type::Text | Type::Color | Type::Enum(_) | Type::Invalid
        ) {
            let message =
                format!("a constant is a number, a bool, text, a colour or an enum, not a `{ty}`");
            self.report.semantic("constant-type", source.name.span, message);
            ty = Type::Invalid;
        }
        let value = source
            .value
            .as_ref()
            .map_or(Err(self.report.file), |value| self.fixed_value(value, &ty));
        Constant { site: Site { file: self.report.file, span: source.name.span }, ty, value }
    }

    /// Collects the constants that an expression uses, even inside parts that a constant may not
    /// contain. A constant that was missed here could be read before it is evaluated, and would
    /// then look like an error that had already been reported.
    fn constants_in(&self, source: &ast::Expr<'s>, found: &mut BTreeSet<usize>) {
        if let ExprKind::Name(name) = source.kind
            && let Some(Item::Constant(position)) = self.item(name)
        {
            found.insert(*position);
        }
        source.kind.visit_parts(|part| self.constants_in(part, found));
    }
}

fn fold(expression: &Expr) -> Result<Value, (Span, String)> {
    let refuse = |why: &str| Err((expression.span, why.to_owned()));
    let truth = |operand: &Expr| Ok(fold(operand)? == Value::Bool(true));
    let number = |operand: &Expr| {
        Ok(if let Value::Number(number) = fold(operand)? { number } else { f64::NAN })
    };
    Ok(match &expression.kind {
        Kind::Constant(value) => value.clone(),
        Kind::Box(inner) | Kind::Unbox(inner) => fold(inner)?,
        Kind::Negate(inner) if inner.ty == Type::Number => Value::Number(-number(inner)?),
        Kind::Not(inner) => Value::Bool(!truth(inner)?),
        Kind::And(left, right) => Value::Bool(truth(left)? & truth(right)?),
        Kind::Or(left, right) => Value::Bool(truth(left)? | truth(right)?),
        Kind::Compare(operator, left, right) => Value::Bool(match operator {
            Compare::Equal => fold(left)? == fold(right)?,
            Compare::NotEqual => fold(left)? != fold(right)?,
            Compare::Less => number(left)? < number(right)?,
            Compare::LessOrEqual => number(left)? <= number(right)?,
            Compare::Greater => number(left)? > number(right)?,
            Compare::GreaterOrEqual => number(left)? >= number(right)?,
        }),
        Kind::CallHost(_, arguments)
            if let (Type::Color, [hex @ Expr { ty: Type::Text, .. }]) =
                (&expression.ty, &arguments[..]) =>
        {
            let hex = fold(hex)?.to_string();
            Value::Color(
                Value::color_from_hex(&hex).ok_or_else(|| {
                    (expression.span, format!("`{hex}` is not #rrggbb or #rrggbbaa"))
                })?,
            )
        }
        Kind::Pack(parts) => match parts.iter().map(number).collect::<Result<Vec<_>, _>>()?[..] {
            [x, y] => Value::Vec2([x, y]),
            [x, y, z] => Value::Vec3([x, y, z]),
            [r, g, b, a] => Value::Color([r, g, b, a]),
            _ => Value::Null,
        },
        Kind::Arithmetic(operator, left, right) => match (operator, fold(left)?, fold(right)?) {
            (Arithmetic::Divide | Arithmetic::Remainder, _, Value::Number(0.0)) => {
                return refuse("this divides by zero");
            }
            (_, a, b) if matches!(a, Value::Text(_)) != matches!(b, Value::Text(_)) => {
                return refuse("in a constant, text joins only text");
            }
            (_, a, b) => vm::arithmetic(*operator, &a, &b)
                .map_err(|fault| (expression.span, fault.to_string()))?,
        },
        _ => {
            return refuse(
                "only literals, operators, variants, constants and `Color(..)` are fixed before the game runs",
            );
        }
    })
}
