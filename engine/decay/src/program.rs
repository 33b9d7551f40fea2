use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::Serialize;

use crate::api::Effect;
use crate::check::{self, Declared, Item};
use crate::diagnostic::Report;
use crate::tautology::Meaning;
use crate::value::TimerWalk;
use crate::{
    Access, Analysis, Api, Diagnostic, Literal, Probe, Shape, Span, Type, Value, bytecode, emit,
    syntax,
};

/// A project's compiled files. It holds no running state, so any number of games can share one.
#[derive(Clone, Debug, Default)]
pub struct Program {
    pub(crate) functions: Vec<Arc<bytecode::Function>>,
    pub(crate) declared: Arc<Declared>,
    /// The places in the game's files at which runs are counted, if they are.
    pub(crate) probes: Option<Arc<[Probe]>>,
    /// What each simple function computes, for finding tests that cannot fail.
    pub(crate) meanings: Arc<Vec<Option<Meaning>>>,
    /// The string literals of each file.
    pub(crate) literals: Arc<Vec<Arc<[Literal]>>>,
    /// The additions that each file uses.
    pub(crate) additions: Arc<Vec<Arc<[Addition]>>>,
    /// What the checker has found out about each file, if that is kept.
    pub(crate) analyses: Option<Vec<Arc<Analysis>>>,
}

/// One use of a member that other implementations of Decay lack.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Addition {
    /// The member, as in `Time.scale` or `List.sort`.
    pub path: String,
    /// Where it is written.
    pub span: Span,
}

/// One `script` declaration.
#[derive(Clone, Debug)]
pub struct Script {
    pub(crate) name: Arc<str>,
    pub(crate) file: usize,
    /// The span of its name.
    pub(crate) span: Span,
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
    /// The value that a struct's field takes when it is left out. For a script's exported field, it is
    /// the starting value, if that is known before the game runs.
    pub default: Option<Value>,
    /// Whether its type allows a timer inside a list, a map or a struct. Only a script's field
    /// says so.
    pub(crate) may_nest_timers: bool,
    /// The span of its name. That is empty if the host has declared it.
    pub(crate) span: Span,
}

/// A function in a [`Program`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct FunctionId(pub(crate) u32);

/// A script in a [`Program`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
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

    /// An empty program. The game's files that are [added](Self::with_files) to it tell the
    /// [host](crate::Host::count) of each function, statement and branch that runs.
    pub fn counting() -> Self {
        Self { probes: Some(Arc::default()), ..Self::default() }
    }

    /// The places at which runs are counted, unless it is an ordinary program that counts nothing.
    pub fn probes(&self) -> Option<&[Probe]> {
        self.probes.as_deref()
    }

    /// This program with one script compiled again, from a new text of its file in which only the
    /// insides of that script's functions and initializers differ. Its running instances can go on
    /// under the result. It gives `None` if the script no longer compiles.
    pub fn with_script_changed<H>(
        &self,
        api: &Api<H>,
        file: usize,
        text: &str,
        name: &str,
    ) -> Option<Self> {
        let mut report = Report::new(file);
        let parsed = syntax::parse_file(text, &mut report);
        let source = parsed.scripts.iter().find(|script| script.name.text == name)?;
        let checked = check::check_script_again(&self.declared, &api.surface, source, &mut report)?;
        let mut changed = self.clone();
        for (id, function) in &checked {
            if report.stops_file() || !function.needs.is_empty() {
                return None;
            }
            changed.functions[id.0 as usize] = Arc::new(emit::function(function, &mut report));
        }
        (!report.stops_file()).then_some(changed)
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
        for report in &mut reports {
            report.analysis = self.analyses.as_ref().map(|_| Analysis::default());
        }
        let parsed: Vec<_> = files
            .iter()
            .zip(&mut reports)
            .map(|(text, report)| syntax::parse_file(text, report))
            .collect();
        let checked =
            check::check_files(&mut declared, &api.surface, access, &parsed, &mut reports);
        let is_sound: Vec<_> = reports.iter().map(|report| !report.stops_file()).collect();
        let mut probes = self.probes.as_deref().map(<[Probe]>::to_vec);
        let owners = if probes.is_some() { declared.owners() } else { BTreeMap::new() };
        for function in &checked {
            let (id, position) = (FunctionId(functions.len() as u32), function.file - first);
            let (report, owner) = (&mut reports[position], owners.get(&id));
            let name = &files[position][function.span.range()];
            functions.push(Arc::new(match &mut probes {
                _ if !is_sound[position] || !function.needs.is_empty() => emit::refusal(function),
                Some(probes)
                    if access == Access::Game
                        && owner.is_none_or(|script| !script.is_component) =>
                {
                    let name = match owner {
                        Some(script) if script.initializer == id => None,
                        Some(script) => Some(format!("{}.{name}", script.name)),
                        None => Some(name.to_owned()),
                    };
                    emit::counted_function(function, name, probes, report)
                }
                _ => emit::function(function, report),
            }));
        }
        declared.block_scripts(&checked, |file| {
            file.checked_sub(first).is_some_and(|position| reports[position].stops_file())
        });
        let mut literals = Vec::clone(&self.literals);
        literals
            .extend(reports.iter_mut().map(|report| std::mem::take(&mut report.literals).into()));
        let mut additions = Vec::clone(&self.additions);
        additions
            .extend(reports.iter_mut().map(|report| std::mem::take(&mut report.additions).into()));
        let mut analyses = self.analyses.clone();
        if let Some(analyses) = &mut analyses {
            for (report, text) in reports.iter_mut().zip(files) {
                analyses.push(report.analysis.take().unwrap_or_default().finished(text).into());
            }
        }
        let mut meanings = Vec::clone(&self.meanings);
        meanings.extend(checked.iter().map(|function| {
            Meaning::of_function(function).filter(|_| is_sound[function.file - first])
        }));
        (
            Self {
                functions,
                declared: declared.into(),
                probes: probes.map(Arc::from),
                meanings: meanings.into(),
                literals: literals.into(),
                additions: additions.into(),
                analyses,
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

    /// Where one of the program's files uses an [addition](Api::mark_additions).
    pub fn additions(&self, file: usize) -> &[Addition] {
        &self.additions[file]
    }

    /// Whether calling a function can neither change the host nor produce output.
    pub fn only_reads(&self, function: FunctionId) -> bool {
        self.declared.signatures[function.0 as usize].effect <= Effect::Reads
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

    /// The name of an event.
    pub fn event_name(&self, event: EventId) -> &str {
        &self.declared.events[event.0 as usize].name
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

impl Declared {
    /// The script that each function of a script belongs to.
    fn owners(&self) -> BTreeMap<FunctionId, &Script> {
        let mut owners = BTreeMap::new();
        for script in &self.scripts {
            let own = script.functions.values().chain(script.handlers.values());
            owners.extend(own.chain([&script.initializer]).map(|function| (*function, script)));
        }
        owners
    }
}

impl Field {
    pub(crate) fn new(name: &str, ty: Type, mutable: bool) -> Self {
        Self {
            name: name.into(),
            ty,
            exported: false,
            mutable,
            default: None,
            may_nest_timers: false,
            span: Span::default(),
        }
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

    /// Counts down every timer in an instance's fields, including those inside lists, maps and
    /// structs. Returns the bytes that this has newly allocated.
    #[inline]
    pub fn run_down_timers(&self, fields: &mut [Value], seconds: f64) -> u64 {
        let mut bytes = 0;
        for (position, value) in fields.iter_mut().enumerate() {
            match value {
                Value::Timer(timer) => *timer = timer.after(seconds),
                Value::List(_) | Value::Map(_) | Value::Struct(_)
                    if self.fields[position].may_nest_timers =>
                {
                    bytes += TimerWalk::run_down(value, seconds);
                }
                _ => {}
            }
        }
        bytes
    }

    /// The function that gives every field its declared value.
    pub fn initializer(&self) -> FunctionId {
        self.initializer
    }

    /// The script's own function with this name.
    pub fn function(&self, name: &str) -> Option<FunctionId> {
        self.functions.get(name).copied()
    }

    /// Whether it has a field or a function with this name.
    pub(crate) fn has_member(&self, name: &str) -> bool {
        self.fields.iter().any(|field| *field.name == *name) || self.function(name).is_some()
    }

    /// The script's `on` handler for an event.
    pub fn handler(&self, event: EventId) -> Option<FunctionId> {
        self.handlers.get(&event).copied()
    }
}
