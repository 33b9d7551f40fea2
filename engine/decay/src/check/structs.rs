//! Building structs, and reaching into them.

use std::sync::Arc;

use super::Checker;
use super::names::Target;
use crate::syntax::ast::{self, Name};
use crate::tree::{Expr, Kind};
use crate::{Shape, Span, Type};

impl<'s> Checker<'_, 's> {
    /// Checks a struct value. Its fields are evaluated in the order they are written.
    pub(super) fn structure(
        &mut self,
        name: Name<'s>,
        given: &[(Name<'s>, ast::Expr<'s>)],
        span: Span,
    ) -> Expr {
        let declared = self.declared;
        let ty = self.declared_type(name);
        let Some(Type::Struct(shape)) = ty else {
            if ty != Some(Type::Invalid) {
                let message = format!("`{}` is not a struct, so it has no named fields", name.text);
                self.report
                    .semantic("not-a-struct", name.span, message)
                    .suggest(name.text, declared.structs.keys().map(|known| &**known));
            }
            for (_, value) in given {
                self.expression(value);
            }
            return Expr::invalid(span);
        };
        let structure = &declared.structs[&shape.name];
        self.rely_on(structure.file, structure.fields.iter().map(|field| &field.ty));
        let (mut values, mut is_set) = (Vec::new(), vec![false; structure.fields.len()]);
        let mut all_known = true;
        for (field, value) in given {
            let whole = || Type::Struct(shape.clone());
            self.offer(*field, |checker| {
                checker
                    .fields_left(&whole(), &Vec::from_iter(given.iter().map(|(name, _)| name.text)))
            });
            self.note(field.span, |checker| checker.declared.part_of(&whole(), field.text));
            let Some(position) =
                structure.fields.iter().position(|declared| *declared.name == *field.text)
            else {
                self.unknown_member(name.text, *field, shape.fields.iter().map(|known| &**known));
                self.expression(value);
                all_known = false;
                continue;
            };
            if std::mem::replace(&mut is_set[position], true) {
                self.report.semantic(
                    "duplicate",
                    field.span,
                    format!("`{}` is already given", field.text),
                );
            }
            values.push((position, self.expect(value, &structure.fields[position].ty).boxed()));
        }
        let mut missing = Vec::new();
        for (position, field) in
            structure.fields.iter().enumerate().filter(|(position, _)| !is_set[*position])
        {
            match &field.default {
                Some(default) => {
                    values.push((position, Expr::constant(default.clone(), Type::Unknown, span)))
                }
                None => missing.push(&*field.name),
            }
        }
        if all_known && !missing.is_empty() {
            self.report.semantic(
                "missing-fields",
                name.span,
                format!("`{}` also needs `{}`", name.text, missing.join("`, `")),
            );
        }
        Expr::new(Kind::Struct(shape.clone(), values), Type::Struct(shape), span)
    }

    pub(super) fn member_of_struct(
        &mut self,
        whole: Target<'s>,
        shape: &Arc<Shape>,
        span: Span,
        name: Name<'s>,
    ) -> Target<'s> {
        self.note(name.span, |checker| {
            checker.declared.part_of(&Type::Struct(shape.clone()), name.text)
        });
        let structure = &self.declared.structs[&shape.name];
        if let Some(&method) = structure.methods.get(name.text) {
            let receiver = self.read(whole, span);
            return Target::Function(self.own_function(name, method, Some(receiver)));
        }
        let Some(position) = structure.fields.iter().position(|field| *field.name == *name.text)
        else {
            return self.unknown_member(
                &shape.name,
                name,
                shape.fields.iter().chain(structure.methods.keys()).map(|known| &**known),
            );
        };
        let (step, ty) = ((shape.clone(), position), &structure.fields[position].ty);
        self.rely_on(structure.file, [ty]);
        match whole {
            Target::Place(mut place) => {
                place.path.push(step);
                place.whole = ty.clone();
                Target::Place(place)
            }
            other => Target::Value(Expr::tagged(
                Kind::Member(self.read(other, span).into(), step),
                ty,
                name.span,
            )),
        }
    }
}
