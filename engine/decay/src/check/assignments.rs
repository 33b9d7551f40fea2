//! Checks assignments, and turns them into reads and writes in the order that the language
//! specifies.

use super::names::Target;
use super::places::{Place, Root};
use super::{Checker, Variable};
use crate::syntax::ast::{self, Arithmetic, ExprKind};
use crate::tree::{Expr, Kind, Method, Statement};
use crate::{Span, Type};

/// An assignment that is being turned into statements.
struct Assignment {
    operator: Option<Arithmetic>,
    steps: Vec<Statement>,
    is_used: bool,
    /// The value of the assignment as an expression, once that is known.
    result: Expr,
    span: Span,
}

impl<'s> Checker<'_, 's> {
    /// Checks an assignment. `is_used` says whether its value is used, since otherwise no copy of
    /// the value need be kept.
    pub(super) fn assign(
        &mut self,
        operator: Option<Arithmetic>,
        target: &ast::Expr<'s>,
        value: &ast::Expr<'s>,
        span: Span,
        is_used: bool,
    ) -> Expr {
        let (base, key) = match &target.kind {
            ExprKind::Index(base, key) => (&**base, Some(self.expression(key))),
            _ => (target, None),
        };
        let (resolved, value) = (self.resolve(base), self.expression(value));
        let mut assignment =
            Assignment { operator, steps: Vec::new(), is_used, result: Expr::unit(span), span };
        match (self.changeable(resolved, base.span, key.is_some()), key) {
            (Err(failure), _) => return *failure,
            (Ok(place), None) => self.assign_place(&mut assignment, place, value),
            (Ok(place), Some(key)) => {
                self.assign_item(&mut assignment, &place, key, value, base.span)
            }
        }
        let ty = assignment.result.ty.clone();
        Expr::new(Kind::Sequence(assignment.steps, assignment.result.into()), ty, span)
    }

    /// Returns the target as a place if it may be changed, and reports an error otherwise.
    /// `in_place` is for changing the contents of a list or a map, as opposed to replacing the
    /// whole value.
    pub(super) fn changeable(
        &mut self,
        target: Target<'s>,
        span: Span,
        in_place: bool,
    ) -> Result<Place<'s>, Box<Expr>> {
        let (id, message, help) = match target {
            Target::Value(failure) if failure.ty == Type::Invalid || failure.always_fails() => {
                return Err(failure.into());
            }
            Target::Place(place) => match &place.root {
                Root::Variable(_) if !place.mutable => {
                    ("immutable", format!("`{}` cannot change", place.name), "only a `var` can")
                }
                Root::Variable(_) => return Ok(place),
                _ if in_place => (
                    "not-a-place",
                    format!("`{}` is a copy, so it cannot be changed where it is", place.name),
                    "keep it in a `var`, change that, and store it back",
                ),
                _ if !place.mutable => ("immutable", format!("`{}` is read-only", place.name), ""),
                Root::Host { .. } if !place.path.is_empty() => {
                    ("immutable", format!("`{}` is written only as a whole", place.name), "")
                }
                _ => return Ok(place),
            },
            Target::Value(Expr { kind: Kind::Constant(_), .. }) => {
                ("immutable", "a constant cannot change".to_owned(), "")
            }
            _ => (
                "not-a-place",
                "this is a value and not a place, so it cannot change".to_owned(),
                "keep it in a `var`, change that, and store it back",
            ),
        };
        let diagnostic = self.report.semantic(id, span, message);
        diagnostic.help = (!help.is_empty()).then(|| help.to_owned());
        Err(Expr::invalid(span).into())
    }

    fn assign_place(&mut self, assignment: &mut Assignment, mut place: Place<'s>, value: Expr) {
        let span = assignment.span;
        // If the target's entity is an expression, evaluate it once, before anything else.
        if let Root::Host { receiver: Some(entity), .. } | Root::Peer(entity, _) = &mut place.root
            && !matches!(entity.kind, Kind::This)
        {
            *entity = self.keep(&mut assignment.steps, entity.clone());
        }
        // To write part of a value, copy the whole before evaluating the right side, write to the
        // copy, and store the copy back.
        let is_part = place.component.is_some() || !place.path.is_empty();
        let copied = match &place.root {
            Root::Host { .. } | Root::State(_) => None,
            Root::Variable(_) if is_part && value.may_write() => Some(place.at_root()),
            Root::Variable(Variable::Local(local)) if self.locals[local.0].plain().is_some() => {
                None
            }
            Root::Variable(_) => {
                place.component.map(|_| Place { component: None, ..place.clone() })
            }
            Root::Peer(..) => is_part.then(|| place.at_root()),
        };
        let Some(copied) = copied else {
            let old = assignment.operator.map(|_| self.read_place(&place, span));
            let value = self.stored_value(assignment, old, value, place.ty());
            let store = self.store(&place, value, span);
            return assignment.steps.push(Statement::Expr(store));
        };
        let whole = self.read_place(&copied, span);
        let local = self.temporary(whole.ty.clone());
        assignment.steps.push(Statement::Let(local, whole));
        let path = place.path.split_off(copied.path.len());
        let part = Place {
            root: Root::Variable(Variable::Local(local)),
            root_type: copied.whole.clone(),
            path,
            ..place
        };
        let value = self.keep(&mut assignment.steps, value);
        self.assign_place(assignment, part, value);
        let store = self.store(&copied, self.local(local, span), span);
        assignment.steps.push(Statement::Expr(store));
    }

    fn assign_item(
        &mut self,
        assignment: &mut Assignment,
        place: &Place<'s>,
        key: Expr,
        value: Expr,
        at: Span,
    ) {
        let span = assignment.span;
        let collection = Expr { ty: place.ty().clone(), ..self.held_at(place, at) };
        let Some((mut key, ty)) = self.key(&collection, key) else {
            return assignment.result = Expr::invalid(span);
        };
        let is_steady =
            matches!(key.kind, Kind::Local(_) | Kind::Constant(_)) && !value.may_assign();
        if (assignment.operator.is_some() || assignment.is_used) && !is_steady {
            key = self.keep(&mut assignment.steps, key);
        }
        let old = assignment.operator.map(|_| {
            Expr::tagged(Kind::Index(collection.clone().into(), key.clone().into()), &ty, span)
        });
        let value = self.stored_value(assignment, old, value, &ty).boxed();
        let store = Kind::Method(Method::Store, collection.into(), vec![key, value]);
        assignment.steps.push(Statement::Expr(Expr::new(store, Type::Unknown, span)));
    }

    fn stored_value(
        &mut self,
        assignment: &mut Assignment,
        old: Option<Expr>,
        value: Expr,
        ty: &Type,
    ) -> Expr {
        let value = match assignment.operator.zip(old) {
            Some((operator, old)) => self.arithmetic(operator, old, value, assignment.span),
            None => value,
        };
        let value = self.fitted(value, ty);
        if !assignment.is_used {
            return value;
        }
        assignment.result = self.keep(&mut assignment.steps, value);
        assignment.result.clone()
    }
}
