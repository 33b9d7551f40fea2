//! Checks files together: names, then constants, then signatures, then bodies. So the order of
//! items, and of files, never matters.

mod constants;
mod declarations;
mod declared;
mod names;
mod signatures;
mod uncalled;

pub(super) use declared::Returns;
pub(crate) use declared::{Declared, Item};

use super::Checker;
use crate::api::Surface;
use crate::diagnostic::Report;
use crate::syntax::ast::{self, Name};
use crate::tree::{Expr, Function, Kind, Statement};
use crate::{Access, EventId, FunctionId, Script, ScriptId, Type};
use declared::Signature;

/// Adds files to a project. Their functions are returned in the order of their ids.
pub(crate) fn check_files(
    declared: &mut Declared,
    surface: &Surface,
    access: Access,
    files: &[ast::File<'_>],
    reports: &mut [Report],
) -> Vec<Function> {
    let (first_file, first_function) = (declared.files(), declared.signatures.len());
    let mut batch = Batch {
        declared,
        surface,
        access,
        reports,
        first_file,
        first_function,
        pending: Pending::default(),
    };
    batch.gather(files);
    let pending = std::mem::take(&mut batch.pending);
    batch.evaluate_constants(&pending.constants);
    batch.describe(&pending);
    batch.note_declarations(&pending);
    let bodies = (first_function..).zip(&pending.bodies);
    let checked: Vec<_> = bodies.map(|(id, body)| batch.check(id, body)).collect();
    for (body, function) in pending.bodies.iter().zip(&checked) {
        if let Body::Initializer(_, script) = body {
            batch.note_starting_values(*script, function);
        }
    }
    batch.warn_of_uncalled(&pending.bodies, &checked);
    checked
}

/// Files that are being added together.
struct Batch<'a, 's> {
    declared: &'a mut Declared,
    surface: &'a Surface,
    access: Access,
    reports: &'a mut [Report],
    first_file: usize,
    first_function: usize,
    pending: Pending<'a, 's>,
}

/// Declarations whose names are registered, but which have not been checked yet. Each comes with
/// its file.
#[derive(Default)]
struct Pending<'a, 's> {
    bodies: Vec<Body<'a, 's>>,
    /// Each constant's file, its index among the project's constants, and its source.
    constants: Vec<(usize, usize, &'a ast::Variable<'s>)>,
    structs: Vec<(usize, &'a ast::Struct<'s>)>,
    events: Vec<(EventId, &'a [ast::Parameter<'s>])>,
    states: Vec<(usize, Name<'s>, &'a [ast::Variable<'s>])>,
}

enum Body<'a, 's> {
    Free(&'a ast::Function<'s>),
    Method(&'a ast::Function<'s>, Type),
    Own(&'a ast::Function<'s>, ScriptId),
    Handler(&'a ast::Function<'s>, ScriptId),
    Initializer(&'a ast::Script<'s>, ScriptId),
}

impl<'s> Body<'_, 's> {
    fn name(&self) -> Name<'s> {
        match self {
            Self::Free(function)
            | Self::Method(function, _)
            | Self::Own(function, _)
            | Self::Handler(function, _) => function.name,
            Self::Initializer(script, _) => script.name,
        }
    }
}

impl<'s> Batch<'_, 's> {
    fn report(&mut self, file: usize) -> &mut Report {
        &mut self.reports[file - self.first_file]
    }

    fn checker(&mut self, file: usize) -> Checker<'_, 's> {
        Checker::new(
            self.surface,
            self.declared,
            self.access,
            &mut self.reports[file - self.first_file],
        )
    }

    fn check(&mut self, id: usize, body: &Body<'_, 's>) -> Function {
        let signature = self.declared.signatures[id].clone();
        self.checker(signature.file).body(signature, body)
    }
}

/// Checks a new text of a script that a project already has, and returns each of its functions with
/// its id. It gives `None` if the text does not declare the same functions.
pub(crate) fn check_script_again(
    declared: &Declared,
    surface: &Surface,
    source: &ast::Script<'_>,
    report: &mut Report,
) -> Option<Vec<(FunctionId, Function)>> {
    let is_it = |script: &Script| script.file == report.file && *script.name == *source.name.text;
    let position = declared.scripts.iter().position(is_it)?;
    let (id, script) = (ScriptId(position as u32), &declared.scripts[position]);
    let mut bodies = vec![(script.initializer, Body::Initializer(source, id))];
    for function in &source.functions {
        bodies.push((script.function(function.name.text)?, Body::Own(function, id)));
    }
    for handler in &source.handlers {
        let Item::Event(event) = declared.items.get(handler.name.text)? else { return None };
        bodies.push((script.handler(*event)?, Body::Handler(handler, id)));
    }
    let check = |(function, body): (FunctionId, Body<'_, '_>)| {
        let signature = declared.signatures[function.0 as usize].clone();
        (function, Checker::new(surface, declared, Access::Game, report).body(signature, &body))
    };
    Some(bodies.into_iter().map(check).collect())
}

impl<'s> Checker<'_, 's> {
    fn body(self, signature: Signature, body: &Body<'_, 's>) -> Function {
        let mut checker = self;
        let function = match body {
            Body::Free(function) => function,
            Body::Method(function, receiver) => {
                checker.bind(
                    Name { text: "this", ..function.name },
                    receiver.clone(),
                    receiver.clone(),
                    false,
                );
                function
            }
            Body::Own(function, script) | Body::Handler(function, script) => {
                checker.enter(*script);
                function
            }
            Body::Initializer(source, script) => {
                checker.enter(*script);
                return checker.initializer(source);
            }
        };
        checker.returns = signature.returns;
        checker.parameters = checker.locals.len() + function.parameters.len();
        for ((name, _), ty) in function.parameters.iter().zip(signature.parameters) {
            checker.rely_on(signature.file, [&ty]);
            checker.bind(*name, ty.clone(), ty, false);
        }
        let parameters = checker.locals.len();
        let body = checker.statements(&function.body);
        checker.finish(function.name.span, parameters, body)
    }

    fn enter(&mut self, script: ScriptId) {
        let script = &self.declared.scripts[script.0 as usize];
        self.script = Some(script);
        self.see_fields(&script.fields);
    }

    fn initializer(mut self, script: &ast::Script<'s>) -> Function {
        let mut body = Vec::new();
        for (index, (source, field)) in script.fields.iter().zip(self.fields).enumerate() {
            self.visible_fields = index;
            let span = source.variable.name.span;
            let value = match &source.variable.value {
                Some(value) => self.expect(value, &field.ty).boxed(),
                None => Expr::constant(field.ty.unset(), Type::Unknown, span),
            };
            let place = Expr::new(Kind::Field(index as u32), Type::Unknown, span);
            body.push(Statement::Expr(Expr::new(
                Kind::Write(place.into(), value.into()),
                Type::Unit,
                span,
            )));
        }
        self.finish(script.name.span, 0, body)
    }
}
