//! Assignments, spelt out as reads and writes in the order that the language fixes.

use super::Checker;
use super::names::{Place, Storage, Target, component_of};
use crate::syntax::ast::{self, Arithmetic};
use crate::tree::{Expr, Kind, Local, Statement};
use crate::{Span, Type};

/// An assignment in the making.
struct Write {
    place: Place,
    /// Holds the entity that a property is reached through, which is evaluated only once.
    receiver: Option<Local>,
    steps: Vec<Statement>,
    span: Span,
}

impl<'s> Checker<'_, 's> {
    pub(super) fn assign(
        &mut self,
        operator: Option<Arithmetic>,
        target: &ast::Expr<'s>,
        value: &ast::Expr<'s>,
        span: Span,
    ) -> Expr {
        let (resolved, value) = (self.resolve(target), self.expression(value));
        let (place, component) = match resolved {
            Target::Place(place, component) if place.mutable => (place, component),
            other => return self.refuse(other, target.span),
        };
        let mut write = Write { place, receiver: None, steps: Vec::new(), span };
        let mut is_host = false;
        if let Storage::Host { receiver, .. } = &mut write.place.storage {
            is_host = true;
            write.receiver = receiver.take().map(|entity| self.keep(&mut write.steps, entity));
        }

        // A held vector is copied before the value is evaluated; a host's is fetched after.
        let mut copy = None;
        if component.is_some() && !is_host {
            let whole = self.current(&write);
            copy = Some(self.keep(&mut write.steps, whole));
        }
        let value = match operator {
            None => value,
            Some(operator) => {
                let old = component_of(self.current(&write), component);
                self.arithmetic(operator, old, value, span)
            }
        };
        let ty = if component.is_some() { Type::Number } else { write.place.ty.clone() };
        let value = self.fitted(value, &ty);

        let result = match component {
            None if !is_host => {
                self.store(&mut write, value);
                self.current(&write)
            }
            None => {
                let kept = self.keep(&mut write.steps, value);
                self.store(&mut write, self.local(kept, span));
                self.local(kept, span)
            }
            Some(index) => {
                let kept = self.keep(&mut write.steps, value);
                let whole = copy.unwrap_or_else(|| {
                    let whole = self.current(&write);
                    self.keep(&mut write.steps, whole)
                });
                let set = Kind::SetLocal(whole, index, self.local(kept, span).into());
                write.steps.push(Statement::Expr(Expr::new(set, Type::Unit, span)));
                self.store(&mut write, self.local(whole, span));
                self.local(kept, span)
            }
        };
        Expr::new(Kind::Sequence(write.steps, result.into()), ty, span)
    }

    fn keep(&mut self, steps: &mut Vec<Statement>, value: Expr) -> Local {
        let local = self.temporary(value.ty.clone());
        steps.push(Statement::Let(local, value));
        local
    }

    fn current(&mut self, Write { place, receiver, span, .. }: &Write) -> Expr {
        let storage = match place.storage {
            Storage::Local(local) => Storage::Local(local),
            Storage::Field(index) => Storage::Field(index),
            Storage::Host { get, set, .. } => {
                Storage::Host { receiver: receiver.map(|it| self.local(it, *span)), get, set }
            }
        };
        self.read(
            Target::Place(
                Place { name: String::new(), ty: place.ty.clone(), storage, ..*place },
                None,
            ),
            *span,
        )
    }

    fn store(&mut self, write: &mut Write, value: Expr) {
        let span = write.span;
        let step = match write.place.storage {
            Storage::Local(local) => Expr::new(
                Kind::SetLocal(local, 0, value.converted(&self.locals[local.0]).into()),
                Type::Unit,
                span,
            ),
            Storage::Field(index) => {
                Expr::new(Kind::SetField(index, value.boxed().into()), Type::Unit, span)
            }
            Storage::Host { set: Some(set), .. } => {
                let receiver = write.receiver.map(|entity| self.local(entity, span));
                self.call_host(
                    set,
                    receiver.into_iter().chain([value]).collect(),
                    &Type::Unit,
                    span,
                )
            }
            Storage::Host { set: None, .. } => Expr::invalid(span),
        };
        write.steps.push(Statement::Expr(step));
    }

    fn refuse(&mut self, target: Target<'_>, span: Span) -> Expr {
        match target {
            Target::Value(failure @ Expr { kind: Kind::Sequence(..), ty: Type::Unknown, .. }) => {
                return failure;
            }
            Target::Value(Expr { ty: Type::Invalid, .. }) => {}
            Target::Place(Place { name, storage: Storage::Host { .. }, .. }, _) => {
                self.report.semantic("immutable", span, format!("`{name}` is read-only"));
            }
            Target::Place(Place { name, .. }, _) => self
                .report
                .semantic("immutable", span, format!("`{name}` cannot be assigned"))
                .help("only a `var` can change"),
            _ => drop(self.report.semantic("not-a-place", span, "this cannot be assigned to")),
        }
        Expr::invalid(span)
    }
}
