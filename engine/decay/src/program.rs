use std::collections::BTreeMap;

use crate::diagnostic::Report;
use crate::{Api, Diagnostic, Type, Value, bytecode, check, emit, syntax, tree};

/// Compiled source files. It holds no running state, so any number of games can share one.
#[derive(Debug, Default)]
pub struct Program {
    pub(crate) functions: Vec<bytecode::Function>,
    scripts: Vec<Script>,
}

/// One `script` declaration.
#[derive(Clone, Debug)]
pub struct Script {
    pub(crate) name: String,
    pub(crate) file: usize,
    pub(crate) fields: Vec<Field>,
    pub(crate) functions: BTreeMap<String, FunctionId>,
    pub(crate) initializer: FunctionId,
}

/// One of a script's fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Field {
    /// Its name.
    pub name: String,
    /// Its type.
    pub ty: Type,
    /// Whether a scene may author it.
    pub exported: bool,
}

/// A function in a [`Program`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FunctionId(pub(crate) u32);

impl Program {
    /// Compiles source files, and reports everything wrong with all of them. A file with an error
    /// contributes no scripts; the others are not affected.
    pub fn compile<H>(api: &Api<H>, files: &[&str]) -> (Self, Vec<Diagnostic>) {
        let (mut program, mut diagnostics) = (Self::default(), Vec::new());
        for (file, source) in files.iter().enumerate() {
            let mut report = Report { file, ..Report::default() };
            let parsed = syntax::parse_file(source, &mut report);
            let (scripts, functions) =
                check::check_file(&parsed, &api.surface, program.functions.len(), &mut report);
            if program.add(&functions, &mut report) {
                program.scripts.extend(scripts);
            }
            diagnostics.extend(report.finish());
        }
        (program, diagnostics)
    }

    /// Every script that can run.
    pub fn scripts(&self) -> &[Script] {
        &self.scripts
    }

    /// The script with this name in the file at this position.
    pub fn script(&self, file: usize, name: &str) -> Option<&Script> {
        self.scripts.iter().find(|script| script.file == file && script.name == name)
    }

    /// Compiles checked functions, and says whether they can run.
    pub(crate) fn add(&mut self, functions: &[tree::Function], report: &mut Report) -> bool {
        if !report.stops_file() {
            self.functions
                .extend(functions.iter().map(|function| emit::function(function, report)));
        }
        !report.stops_file()
    }
}

impl Script {
    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its file's position in the list that was compiled.
    pub fn file(&self) -> usize {
        self.file
    }

    /// Its fields, in the order they are declared.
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

    /// One of its own functions.
    pub fn function(&self, name: &str) -> Option<FunctionId> {
        self.functions.get(name).copied()
    }
}
