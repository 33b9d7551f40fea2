use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::Serialize;

use crate::check::{self, Declared, Item};
use crate::diagnostic::Report;
use crate::tautology::Meaning;
use crate::{Access, Api, Diagnostic, Literal, Shape, Type, Value, bytecode, emit, syntax};

/// A project's compiled files. It holds no running state, so any number of games can share one.
#[derive(Clone, Debug, Default)]
pub struct Program {
    pub(crate) functions: Vec<Arc<bytecode::Function>>,
    pub(crate) declared: Arc<Declared>,
    /// What each simple function computes, for finding tests that cannot fail.
    pub(crate) meanings: Arc<Vec<Option<Meaning>>>,
    /// The string literals of each file.
    pub(crate) literals: Arc<Vec<Arc<[Literal]>>>,
}

/// One `script` declaration.
#[derive(Clone, Debug)]
pub struct Script {
    pub(crate) name: Arc<str>,
    pub(crate) file: usize,
    pub(crate) fields: Vec<Field>,
    pub(crate) functions: BTreeMap<Arc<str>, FunctionId>,
    pub(crate) handlers: BTreeMap<EventId, FunctionId>,
    pub(crate) initializer: FunctionId,
    pub(crate) is_component: bool,
    pub(crate) blocked_by: BTreeSet<usize>,
}

/// A field of a script or of a struct.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Field {
    /// Its name.
    pub name: Arc<str>,
    /// Its type.
    pub ty: Type,
    /// Whether the field has `@export`, so that a scene may set it.
    pub exported: bool,
    /// Whether it is a `var`.
    pub mutable: bool,
    /// The value that a struct's field takes when it is left out.
    pub default: Option<Value>,
}

/// A function in a [`Program`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct FunctionId(pub(crate) u32);

/// A script in a [`Program`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct ScriptId(pub(crate) u32);

/// An event in a [`Program`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct EventId(pub(crate) u32);

impl Program {
    /// Compiles a project's files together, and reports everything wrong with all of them. An error
    /// stops the scripts of its own file and those that call into it, and no others.
    pub fn compile<H>(api: &Api<H>, files: &[&str]) -> (Self, Vec<Diagnostic>) {
        Self::default().with_files(api, Access::Game, files)
    }

    /// Compiles more files, which can use what this program shares, and returns the combined
    /// program. The new files are numbered after the existing ones.
    pub fn with_files<H>(
        &self,
        api: &Api<H>,
        access: Access,
        files: &[&str],
    ) -> (Self, Vec<Diagnostic>) {
        let (mut declared, mut functions) =
            (Declared::clone(&self.declared), self.functions.clone());
        let first = declared.files();
        let mut reports: Vec<_> = (first..).take(files.len()).map(Report::new).collect();
        let parsed: Vec<_> = files
            .iter()
            .zip(&mut reports)
            .map(|(text, report)| syntax::parse_file(text, report))
            .collect();
        let checked =
            check::check_files(&mut declared, &api.surface, access, &parsed, &mut reports);
        let is_sound: Vec<_> = reports.iter().map(|report| !report.stops_file()).collect();
        functions.extend(checked.iter().map(|function| {
            let report = &mut reports[function.file - first];
            let runs = is_sound[function.file - first] && function.needs.is_empty();
            Arc::new(if runs { emit::function(function, report) } else { emit::refusal(function) })
        }));
        declared.block_scripts(&checked, |file| {
            file.checked_sub(first).is_some_and(|position| reports[position].stops_file())
        });
        let mut literals = Vec::clone(&self.literals);
        literals
            .extend(reports.iter_mut().map(|report| std::mem::take(&mut report.literals).into()));
        let mut meanings = Vec::clone(&self.meanings);
        meanings.extend(checked.iter().map(|function| {
            Meaning::of_function(function).filter(|_| is_sound[function.file - first])
        }));
        (
            Self {
                functions,
                declared: declared.into(),
                meanings: meanings.into(),
                literals: literals.into(),
            },
            reports.into_iter().flat_map(Report::finish).collect(),
        )
    }

    /// Lets tests that are compiled later use everything that one of the program's files declares,
    /// whether or not it is shared.
    pub fn expose_to_tests(&mut self, file: usize) {
        Arc::make_mut(&mut self.declared).expose_to_tests(file);
    }

    /// The string literals in one of the program's files.
    pub fn literals(&self, file: usize) -> &[Literal] {
        &self.literals[file]
    }

    /// How many files it has.
    pub fn files(&self) -> usize {
        self.declared.files()
    }

    /// Every script, whether or not it [can run](Script::blocked_by).
    pub fn scripts(&self) -> impl Iterator<Item = (ScriptId, &Script)> + Clone {
        (0..).map(ScriptId).zip(&self.declared.scripts).filter(|(_, script)| !script.is_component)
    }

    /// The script with this id.
    #[inline]
    pub fn script(&self, id: ScriptId) -> &Script {
        &self.declared.scripts[id.0 as usize]
    }

    /// The event with this name.
    pub fn event(&self, name: &str) -> Option<EventId> {
        if let Some(Item::Event(id)) = self.declared.items.get(name) { Some(*id) } else { None }
    }

    /// Its events' names.
    pub fn event_names(&self) -> impl Iterator<Item = &str> + Clone {
        self.declared.events.iter().map(|event| &*event.name)
    }

    /// A struct's fields.
    pub fn fields_of(&self, shape: &Shape) -> &[Field] {
        self.declared.structs.get(&shape.name).map_or(&[], |declared| &declared.fields)
    }

    /// The key that each field of each `state` is kept under, and its starting value.
    pub fn state_keys(&self) -> &[(Arc<str>, f64)] {
        &self.declared.state_keys
    }
}

impl Field {
    pub(crate) fn new(name: &str, ty: Type, mutable: bool) -> Self {
        Self { name: name.into(), ty, exported: false, mutable, default: None }
    }
}

impl Script {
    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The index of the script's file among those that were compiled.
    pub fn file(&self) -> usize {
        self.file
    }

    /// The files whose errors stop the script from running. It can run if there are none.
    pub fn blocked_by(&self) -> &BTreeSet<usize> {
        &self.blocked_by
    }

    /// Its fields, in the order they are declared.
    #[inline]
    pub fn fields(&self) -> &[Field] {
        &self.fields
    }

    /// Storage for one instance's fields, ready for the [`initializer`](Self::initializer).
    pub fn blank_fields(&self) -> Vec<Value> {
        vec![Value::Null; self.fields.len()]
    }

    /// The function that gives every field its declared value.
    pub fn initializer(&self) -> FunctionId {
        self.initializer
    }

    /// The script's own function with this name.
    pub fn function(&self, name: &str) -> Option<FunctionId> {
        self.functions.get(name).copied()
    }

    /// The script's `on` handler for an event.
    pub fn handler(&self, event: EventId) -> Option<FunctionId> {
        self.handlers.get(&event).copied()
    }
}
