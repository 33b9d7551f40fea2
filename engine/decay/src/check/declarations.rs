//! A file's scripts, fields and functions, gathered first so that their order never matters.

use std::collections::{BTreeMap, BTreeSet};

use super::{Checker, Returns, annotations, constant, flow};
use crate::api::Surface;
use crate::diagnostic::Report;
use crate::syntax::ast::{self, Name};
use crate::tree::{Expr, Function, Kind, Statement};
use crate::{Field, FunctionId, Scope, Script, Type, Value};

/// The names that a function's body can see, apart from its locals and the host's.
#[derive(Clone, Default)]
pub(crate) struct Declarations<'s> {
    pub(crate) fields: Vec<FieldInfo<'s>>,
    pub(super) functions: BTreeMap<&'s str, Signature>,
    pub(super) has_this: bool,
    pub(super) scripts: Vec<&'s str>,
    pub(super) unsupported: Vec<&'s str>,
}

#[derive(Clone)]
pub(crate) struct FieldInfo<'s> {
    pub(crate) name: &'s str,
    pub(crate) ty: Type,
    pub(crate) mutable: bool,
}

#[derive(Clone)]
pub(super) struct Signature {
    pub(super) id: FunctionId,
    pub(super) parameters: Vec<Type>,
    pub(super) returns: Returns,
}

/// Checks a file. Its functions are returned in the order of their ids, which start at `first`.
pub(crate) fn check_file(
    file: &ast::File<'_>,
    surface: &Surface,
    first: usize,
    report: &mut Report,
) -> (Vec<Script>, Vec<Function>) {
    let script_names = file.scripts.iter().map(|script| script.name);
    refuse_repeats(script_names.clone().chain(file.functions.iter().map(|it| it.name)), report);
    for name in file.functions.iter().map(|function| function.name) {
        if surface.member(Scope::GLOBAL, name.text).is_some() {
            report.semantic(
                "name-taken",
                name.span,
                format!("the engine already has a `{}`", name.text),
            );
        }
    }
    let mut top = Declarations {
        scripts: script_names.map(|name| name.text).collect(),
        unsupported: file.unsupported.clone(),
        ..Declarations::default()
    };
    let mut checked = Checked { surface, report, first, functions: Vec::new() };
    checked.add_functions(&file.functions, &mut top);
    let scripts =
        file.scripts.iter().filter_map(|script| checked.add_script(script, top.clone())).collect();
    (scripts, checked.functions)
}

struct Checked<'a> {
    surface: &'a Surface,
    report: &'a mut Report,
    first: usize,
    functions: Vec<Function>,
}

impl Checked<'_> {
    fn next_id(&self, ahead: usize) -> FunctionId {
        FunctionId((self.first + self.functions.len() + ahead) as u32)
    }

    fn add_script<'s>(
        &mut self,
        script: &ast::Script<'s>,
        mut names: Declarations<'s>,
    ) -> Option<Script> {
        let variables = || script.fields.iter().map(|field| &field.variable);
        refuse_repeats(
            variables().map(|it| it.name).chain(script.functions.iter().map(|it| it.name)),
            self.report,
        );
        names.has_this = true;
        for field in variables() {
            let ty = annotations::of_field(field, &names.unsupported, self.report);
            names.fields.push(FieldInfo { name: field.name.text, ty, mutable: field.mutable });
        }
        let functions = script.functions.iter().enumerate();
        let functions =
            functions.map(|(at, it)| (it.name.text.to_owned(), self.next_id(at))).collect();
        self.add_functions(&script.functions, &mut names);

        let initializer = self.next_id(0);
        let mut checker = Checker::new(self.surface, &names, self.report);
        let mut body = Vec::new();
        for (index, (field, info)) in variables().zip(&names.fields).enumerate() {
            checker.visible_fields = index;
            let value = match &field.value {
                Some(value) => checker.expect(value, &info.ty).boxed(),
                None => constant(unset(&info.ty), Type::Unknown, field.name.span),
            };
            body.push(Statement::Expr(Expr::new(
                Kind::SetField(index as u32, value.into()),
                Type::Unit,
                field.name.span,
            )));
        }
        self.functions.push(checker.finish(script.name.span, 0, body));

        let fields = script.fields.iter().zip(names.fields);
        let fields = fields.map(|(field, it)| Field {
            name: it.name.to_owned(),
            ty: it.ty,
            exported: field.exported,
        });
        let (name, file) = (script.name.text.to_owned(), self.report.file);
        (!script.is_component).then(|| Script {
            name,
            file,
            fields: fields.collect(),
            functions,
            initializer,
        })
    }

    fn add_functions<'s>(&mut self, functions: &[ast::Function<'s>], names: &mut Declarations<'s>) {
        let mut signatures = Vec::new();
        for (at, function) in functions.iter().enumerate() {
            let signature = signature(function, self.next_id(at), &names.unsupported, self.report);
            names.functions.insert(function.name.text, signature.clone());
            signatures.push(signature);
        }
        for (function, signature) in functions.iter().zip(signatures) {
            let mut checker = Checker::new(self.surface, names, self.report);
            checker.returns = signature.returns;
            for ((name, _), ty) in function.parameters.iter().zip(signature.parameters) {
                checker.bind(*name, ty.clone(), ty, false);
            }
            let body = checker.statements(&function.body);
            self.functions.push(checker.finish(
                function.name.span,
                function.parameters.len(),
                body,
            ));
        }
    }
}

fn signature(
    function: &ast::Function<'_>,
    id: FunctionId,
    unsupported: &[&str],
    report: &mut Report,
) -> Signature {
    let mut resolve = |annotation: &Option<_>| {
        annotation.as_ref().map(|it| annotations::resolve(it, unsupported, report))
    };
    let parameters =
        function.parameters.iter().map(|(_, ty)| resolve(ty).unwrap_or(Type::Unknown)).collect();
    let declared = resolve(&function.returns).unwrap_or(Type::Unit);
    let mut held = declared.clone();
    if !matches!(declared, Type::Unit | Type::Invalid) && !flow::always_returns(&function.body) {
        let message =
            format!("`{}` can reach its end without returning a `{declared}`", function.name.text);
        report.warning("missing-return", function.name.span, message).help("end it with `return`");
        held = Type::Unknown;
    }
    Signature { id, parameters, returns: Returns { declared, held } }
}

/// What a variable holds before anything is stored in it.
pub(super) fn unset(ty: &Type) -> Value {
    match ty {
        Type::Vec2 => Value::Vec2([0.0; 2]),
        Type::Vec3 => Value::Vec3([0.0; 3]),
        _ => Value::Null,
    }
}

fn refuse_repeats<'s>(names: impl Iterator<Item = Name<'s>>, report: &mut Report) {
    let mut names: Vec<_> = names.filter(|name| !name.text.is_empty()).collect();
    names.sort_by_key(|name| name.span.range().start);
    let mut seen = BTreeSet::new();
    for name in names.into_iter().filter(|name| !seen.insert(name.text)) {
        report.semantic("duplicate", name.span, format!("`{}` is already declared", name.text));
    }
}
