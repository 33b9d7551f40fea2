//! The first pass, which decides which declaration each name refers to.

use std::collections::{BTreeMap, BTreeSet};
use std::mem::discriminant;
use std::sync::Arc;

use super::declared::{Constant, Event, FileScope, Item, Returns, Signature, Struct};
use super::{Batch, Body};
use crate::api::{Effect, MemberKind};
use crate::check::annotations;
use crate::diagnostic::Report;
use crate::syntax::ast::{self, Name};
use crate::{Access, Enum, EventId, Field, FunctionId, Script, ScriptId, Shape, Site, Type};

/// A name that a file wants for one of its items.
struct Claim<'s> {
    file: usize,
    name: Name<'s>,
    item: Item,
    is_shared: bool,
}

impl<'a, 's> Batch<'a, 's> {
    pub(super) fn gather(&mut self, files: &'a [ast::File<'s>]) {
        self.add_host_structs();
        let mut claims = Vec::new();
        for (file, source) in (self.first_file..).zip(files) {
            self.declared.files.push(FileScope { access: self.access, items: BTreeMap::new() });
            for script in &source.scripts {
                self.add_script(file, script);
            }
            let own = self.add_items(file, source);
            let mut states = BTreeSet::new();
            let names = own
                .iter()
                .filter(|claim| claim.item != Item::State || states.insert(claim.name.text));
            let repeats = refuse_repeats(names.map(|claim| claim.name), self.report(file));
            refuse_repeats(source.scripts.iter().map(|script| script.name), self.report(file));
            claims.extend(own.into_iter().filter(|claim| {
                !claim.name.text.is_empty() && !repeats.contains(&claim.name.span.range().start)
            }));
        }
        for claim in &claims {
            self.grant(claim);
        }
        for claim in &claims {
            self.check_against_project(claim);
        }
    }

    fn add_host_structs(&mut self) {
        for (ty, types) in self.surface.types.values() {
            let Type::Struct(shape) = ty else { continue };
            let field = |(name, ty): (&Arc<str>, &Type)| Field::new(name, ty.clone(), true);
            let fields = shape.fields.iter().zip(types).map(field).collect();
            self.declared
                .structs
                .insert(shape.name.clone(), Struct { fields, ..Struct::default() });
        }
    }

    fn add_function(&mut self, file: usize, body: Body<'a, 's>) -> FunctionId {
        let span = body.name().span;
        self.pending.bodies.push(body);
        let signatures = &mut self.declared.signatures;
        signatures.push(Signature {
            file,
            span,
            parameters: Vec::new(),
            returns: Returns::UNIT,
            effect: Effect::Pure,
            blocked_by: BTreeSet::new(),
        });
        FunctionId(signatures.len() as u32 - 1)
    }

    fn add_script(&mut self, file: usize, source: &'a ast::Script<'s>) {
        let id = ScriptId(self.declared.scripts.len() as u32);
        let members = source
            .fields
            .iter()
            .map(|field| field.variable.name)
            .chain(source.functions.iter().map(|function| function.name));
        refuse_repeats(members, self.report(file));
        refuse_repeats(source.handlers.iter().map(|handler| handler.name), self.report(file));
        let functions = source
            .functions
            .iter()
            .map(|function| {
                (function.name.text.into(), self.add_function(file, Body::Own(function, id)))
            })
            .collect();
        for handler in &source.handlers {
            self.add_function(file, Body::Handler(handler, id));
        }
        let initializer = self.add_function(file, Body::Initializer(source, id));
        let name = Arc::<str>::from(source.name.text);
        if !source.is_component {
            self.declared
                .script_names
                .entry(name.clone())
                .and_modify(|item| *item = Item::Doubled)
                .or_insert(Item::Script(id));
        }
        self.declared.scripts.push(Script {
            name,
            file,
            span: source.name.span,
            fields: Vec::new(),
            functions,
            handlers: BTreeMap::new(),
            initializer,
            is_component: source.is_component,
            blocked_by: BTreeSet::new(),
        });
    }

    fn add_items(&mut self, file: usize, source: &'a ast::File<'s>) -> Vec<Claim<'s>> {
        let mut claims = Vec::new();
        let mut claim = |name, item, is_shared| claims.push(Claim { file, name, item, is_shared });
        for function in &source.functions {
            claim(
                function.name,
                Item::Function(self.add_function(file, Body::Free(function))),
                function.is_shared,
            );
        }
        for ast::Constant { is_shared, variable } in &source.constants {
            let position = self.declared.constants.len();
            let site = Site { file, span: variable.name.span };
            self.declared.constants.push(Constant { site, ty: Type::Invalid, value: Err(file) });
            self.pending.constants.push((file, position, variable));
            claim(variable.name, Item::Constant(position), *is_shared);
        }
        for (name, variants) in &source.enums {
            self.check_members(file, *name, variants, &[], "variant");
            let sites = (
                Site { file, span: name.span },
                variants.iter().map(|variant| variant.span).collect(),
            );
            self.declared.enum_sites.entry(name.text.into()).or_insert(sites);
            let variants = variants.iter().map(|variant| variant.text.into()).collect();
            claim(*name, Item::Enum(Arc::new(Enum { name: name.text.into(), variants })), true);
        }
        for structure in &source.structs {
            claim(structure.name, Item::Struct(self.add_struct(file, structure)), true);
        }
        for (name, parameters) in &source.events {
            let id = EventId(self.declared.events.len() as u32);
            self.declared.events.push(Event {
                name: name.text.into(),
                file,
                span: name.span,
                parameters: Vec::new(),
            });
            self.pending.events.push((id, parameters));
            claim(*name, Item::Event(id), true);
        }
        for (name, fields) in &source.states {
            self.declared
                .state_sites
                .entry(name.text.into())
                .or_insert(Site { file, span: name.span });
            self.pending.states.push((file, *name, fields));
            claim(*name, Item::State, true);
        }
        claims
    }

    fn add_struct(&mut self, file: usize, source: &'a ast::Struct<'s>) -> Arc<Shape> {
        let fields: Vec<_> = source.fields.iter().map(|field| field.name).collect();
        self.check_members(file, source.name, &fields, &source.methods, "field");
        let shape = Arc::new(Shape {
            name: source.name.text.into(),
            fields: fields.iter().map(|field| field.text.into()).collect(),
        });
        // The first struct with a name keeps its entry, since earlier files may have been checked
        // against it.
        let is_first = !self.declared.structs.contains_key(&shape.name);
        let receiver = if is_first { Type::Struct(shape.clone()) } else { Type::Invalid };
        let mut add = |function: &'a ast::Function<'s>| {
            (
                function.name.text.into(),
                self.add_function(file, Body::Method(function, receiver.clone())),
            )
        };
        let methods = source.methods.iter().map(&mut add).collect();
        if is_first {
            self.declared.structs.insert(
                shape.name.clone(),
                Struct { file, span: source.name.span, fields: Vec::new(), methods },
            );
            self.pending.structs.push((file, source));
        }
        shape
    }

    fn check_members(
        &mut self,
        file: usize,
        owner: Name<'s>,
        members: &[Name<'s>],
        methods: &[ast::Function<'s>],
        noun: &str,
    ) {
        let report = self.report(file);
        if members.is_empty() && !report.has_syntax_errors() {
            report.semantic(
                "empty-declaration",
                owner.span,
                format!("`{}` needs at least one {noun}", owner.text),
            );
        }
        refuse_repeats(
            members.iter().copied().chain(methods.iter().map(|method| method.name)),
            report,
        );
    }

    fn grant(&mut self, Claim { file, name, item, is_shared }: &Claim<'s>) {
        let is_type = matches!(item, Item::Enum(_) | Item::Struct(_));
        let global = self.surface.global(name.text, Access::Game);
        let is_the_engines =
            match global.filter(|member| !member.is_addition).map(|member| &member.kind) {
                Some(MemberKind::Scope(_)) => *item != Item::State,
                Some(_) => true,
                None => {
                    is_type
                        && (annotations::is_built_in(name.text)
                            || self.surface.types.contains_key(name.text))
                }
            };
        let shared =
            self.declared.items.get(name.text).filter(|item| *is_shared && **item != Item::Doubled);
        let holder = match shared {
            _ if is_the_engines => "the engine",
            _ if self.declared.script_names.contains_key(name.text) => "a script",
            Some(other) if discriminant(other) != discriminant(item) => "something in another file",
            _ => "",
        };
        if !holder.is_empty() {
            self.name_taken(*file, *name, holder);
        }
        if matches!(item, Item::Function(_) | Item::Constant(_)) {
            self.declared.files[*file].items.insert(name.text.into(), item.clone());
        }
        if *is_shared && holder.is_empty() {
            let held = self.declared.items.entry(name.text.into()).or_insert(item.clone());
            if *item == Item::State || is_same(held, item) {
                return;
            }
            if is_type {
                let message = format!(
                    "another file already declares `{}`, and that declaration is the one in use",
                    name.text
                );
                let warning = self.report(*file).warning("declared-twice", name.span, message);
                warning.help("remove this one, or rename it");
            } else {
                *held = Item::Doubled;
            }
        }
    }

    /// Reports the clashes of names that can be found only after every file's names are registered.
    fn check_against_project(&mut self, Claim { file, name, item, is_shared }: &Claim<'s>) {
        match (item, self.declared.items.get(name.text)) {
            (Item::Function(_) | Item::Constant(_), Some(Item::Doubled)) if *is_shared => {
                self.checker(*file).doubled(*name);
            }
            (
                Item::Function(_) | Item::Constant(_),
                Some(Item::Enum(_) | Item::Struct(_) | Item::Event(_) | Item::State),
            ) if !is_shared => {
                self.name_taken(*file, *name, "something in another file");
            }
            _ => {}
        }
    }

    fn name_taken(&mut self, file: usize, name: Name<'s>, holder: &str) {
        let message = format!("{holder} already has the name `{}`", name.text);
        self.report(file).semantic("name-taken", name.span, message).help("choose another");
    }
}

/// Whether two items are the same declaration. Two enums or structs with identical text are still
/// different.
fn is_same(a: &Item, b: &Item) -> bool {
    match (a, b) {
        (Item::Enum(a), Item::Enum(b)) => Arc::ptr_eq(a, b),
        (Item::Struct(a), Item::Struct(b)) => Arc::ptr_eq(a, b),
        _ => a == b,
    }
}

/// Reports each name that repeats an earlier one, and returns the byte offsets of the repeats.
pub(super) fn refuse_repeats<'s>(
    names: impl Iterator<Item = Name<'s>>,
    report: &mut Report,
) -> BTreeSet<usize> {
    let mut names: Vec<_> = names.filter(|name| !name.text.is_empty()).collect();
    names.sort_by_key(|name| name.span.range().start);
    let mut seen = BTreeSet::new();
    names.retain(|name| !seen.insert(name.text));
    for name in &names {
        report.semantic("duplicate", name.span, format!("`{}` is already declared", name.text));
    }
    names.iter().map(|name| name.span.range().start).collect()
}
