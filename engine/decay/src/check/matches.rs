//! Checks `match`, and turns it into a chain of tests.

use std::sync::Arc;

use super::{Checker, Item};
use crate::syntax::ast::{self, Case, Match, Name};
use crate::tree::{Expr, Kind, Statement};
use crate::{Enum, Fault, FaultKind, Span, SymbolKind, Type, Value};

/// What the arms so far have covered.
struct Coverage {
    of: Option<Arc<Enum>>,
    seen: Vec<Value>,
    has_rest: bool,
    has_mistake: bool,
}

impl<'s> Checker<'_, 's> {
    /// Checks a `match` statement. If the value is null, only a `_` arm can run.
    pub(super) fn match_statement(&mut self, whole: &Match<'s, ast::Block<'s>>) -> Statement {
        let mut steps = Vec::new();
        let (mut arms, mut otherwise) = (Vec::new(), Vec::new());
        for (test, (_, arm)) in self.tests(whole, &mut steps).into_iter().zip(&whole.arms) {
            match test {
                Some(test) => arms.push((test, self.block(arm))),
                None => otherwise = self.block(arm),
            }
        }
        steps.push(Statement::If { arms, otherwise });
        Statement::Block(steps)
    }

    pub(super) fn match_value(&mut self, whole: &Match<'s, ast::Expr<'s>>, span: Span) -> Expr {
        let mut steps = Vec::new();
        let tests = self.tests(whole, &mut steps);
        let values: Vec<_> = whole.arms.iter().map(|(_, arm)| self.expression(arm)).collect();
        let widen = |so_far: Type, next: Type| match so_far {
            Type::Null => next.or_null(),
            _ if next == Type::Null => so_far.or_null(),
            _ if !next.fits(&so_far) && so_far.fits(&next) => next,
            _ => so_far,
        };
        let ty = values.iter().map(|value| value.ty.clone()).reduce(widen).unwrap_or(Type::Invalid);
        let null = Fault::new(FaultKind::NullReference, "this is null, so no arm matches it");
        let (mut arms, mut last) =
            (Vec::new(), Expr::new(Kind::Fail(null), ty.clone(), whole.value.span));
        for (test, value) in tests.into_iter().zip(values) {
            match (test, self.fitted(value, &ty)) {
                (Some(test), value) => arms.push((test, value)),
                (None, value) => last = value,
            }
        }
        let choice = Expr::new(Kind::Choose(arms, last.into()), ty.clone(), span);
        Expr::new(Kind::Sequence(steps, choice.into()), ty, span)
    }

    /// Returns each arm's test. An arm with `_` has no test.
    fn tests<Arm>(
        &mut self,
        whole: &Match<'s, Arm>,
        steps: &mut Vec<Statement>,
    ) -> Vec<Option<Expr>> {
        let mut value = self.expression(&whole.value);
        let span = value.span;
        let of = match &value.ty {
            Type::Enum(enumeration) => Some(enumeration.clone()),
            Type::Unknown | Type::Invalid => None,
            other => {
                self.report
                    .semantic(
                        "match-needs-enum",
                        span,
                        format!("`match` takes an enum, not a `{other}`"),
                    )
                    .help("use `if` and `else if`");
                None
            }
        };
        let has_mistake = !whole.is_whole || of.is_none() && value.ty != Type::Unknown;
        let mut coverage = Coverage { of, seen: Vec::new(), has_rest: false, has_mistake };
        if !matches!(value.kind, Kind::Local(_) | Kind::Field(_)) {
            value = self.keep(steps, value);
        }
        let mut test = |(cases, _): &(Vec<Case<'s>>, Arm)| {
            let variants =
                cases.iter().filter_map(|case| self.cover(case, &mut coverage)).collect();
            cases
                .iter()
                .all(Result::is_ok)
                .then(|| Expr::new(Kind::OneOf(value.clone().into(), variants), Type::Bool, span))
        };
        let tests = whole.arms.iter().map(&mut test).collect();
        let variants = coverage.of.iter().flat_map(|enumeration| enumeration.values());
        let missing: Vec<_> = variants
            .filter(|variant| !coverage.seen.contains(variant))
            .map(|variant| variant.to_string())
            .collect();
        if !missing.is_empty() && !coverage.has_rest && !coverage.has_mistake {
            self.report
                .semantic(
                    "not-exhaustive",
                    span,
                    format!("no arm covers `{}`", missing.join("`, `")),
                )
                .help("add one, or end with `_`");
        }
        tests
    }

    fn cover(&mut self, case: &Case<'s>, coverage: &mut Coverage) -> Option<Value> {
        let span = case.map_or_else(|span| span, |[owner, variant]| owner.span.to(variant.span));
        if coverage.has_rest {
            self.report.semantic("unreachable-arm", span, "the `_` above has already taken this");
        }
        coverage.has_rest |= case.is_err();
        let variant = self.variant(case.ok()?, coverage);
        coverage.has_mistake |= variant.is_none();
        let variant = variant?;
        if coverage.seen.contains(&variant) && !coverage.has_rest {
            self.report.semantic(
                "unreachable-arm",
                span,
                format!("`{variant}` already has an arm"),
            );
        }
        Some(coverage.seen.push_mut(variant).clone())
    }

    fn variant(&mut self, [owner, name]: [Name<'s>; 2], coverage: &mut Coverage) -> Option<Value> {
        self.offer(owner, |checker| {
            let mut items = checker.items_in_scope();
            items.retain(|item| {
                item.kind == SymbolKind::Enum
                    && coverage.of.as_ref().is_none_or(|of| of.name == item.name)
            });
            items
        });
        match (self.item(owner.text), &coverage.of) {
            (Some(Item::Doubled), _) => self.doubled(owner),
            (Some(Item::Enum(enumeration)), of)
                if of.as_ref().is_none_or(|of| of == enumeration) =>
            {
                coverage.of = Some(enumeration.clone());
                let ty = || Type::Enum(enumeration.clone());
                self.offer(name, |checker| checker.declared.parts_of(&ty()));
                self.note(owner.span, |checker| Some(checker.type_symbol(owner.text, &ty())));
                self.note(name.span, |checker| checker.declared.part_of(&ty(), name.text));
                let variant = enumeration.variant(name.text);
                if variant.is_none() && !name.text.is_empty() {
                    self.unknown_member(
                        owner.text,
                        name,
                        enumeration.variants.iter().map(|variant| &**variant),
                    );
                }
                return variant;
            }
            (_, Some(of)) => {
                _ = self.report.semantic(
                    "wrong-enum",
                    owner.span,
                    format!("this matches on a `{}`, not a `{}`", of.name, owner.text),
                )
            }
            (_, None) => {
                _ = self.report.semantic(
                    "unknown-name",
                    owner.span,
                    format!("there is no enum `{}`", owner.text),
                )
            }
        }
        None
    }
}
