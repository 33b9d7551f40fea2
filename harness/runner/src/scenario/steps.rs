//! From `[[step]]` tables to the flat list of actions that a run takes.

mod input;

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::{Path, PathBuf};

use gullin_decay::{SnippetKind, Type};
use gullin_disk as disk;
use gullin_frame::Viewport;
use gullin_golden::{Name, folded};
use gullin_session::Bot;
use gullin_sim::Control;
use gullin_world::{Problem, Problems, SourceFile};

use super::Spanned;
use super::file::{RuleText, Several, StepTable, StepsFile, Text, each};
use super::variables::{Variable, Variables};
use super::{Action, Code, Scenario, Step, Variant, exactly_beside, form, pictures};
use crate::inputs::Inputs;
use crate::projects::TestCode;
use crate::rule::Rule;

/// Includes can multiply, so the total is bounded as well as the depth.
const MOST_TABLES: usize = 100_000;
const DEEPEST_INCLUDE: usize = 32;

pub(super) struct Reader<'a> {
    variant: &'a Variant,
    test_code: &'a TestCode,
    inputs: &'a Inputs,
    actions: &'a dyn Fn() -> Vec<Control>,
    /// The scenario, and then each file being included.
    open_files: Vec<PathBuf>,
    tables: usize,
    variables: Variables,
    /// What is down at this point of the scenario, and the size of its frame there.
    down: BTreeSet<Control>,
    fingers: BTreeSet<u32>,
    viewport: Viewport,
    labels: BTreeSet<(&'static str, String)>,
    steps: Vec<Step>,
    problems: Vec<Problem>,
}

impl<'a> Reader<'a> {
    pub(super) fn new(
        variant: &'a Variant,
        path: &Path,
        test_code: &'a TestCode,
        inputs: &'a Inputs,
        actions: &'a dyn Fn() -> Vec<Control>,
    ) -> Self {
        Self {
            test_code,
            variant,
            inputs,
            actions,
            open_files: vec![disk::absolute(path)],
            tables: 0,
            variables: Variables::default(),
            down: BTreeSet::new(),
            fingers: BTreeSet::new(),
            viewport: variant.viewport,
            labels: BTreeSet::new(),
            steps: Vec::new(),
            problems: Vec::new(),
        }
    }

    pub(super) fn finish(mut self) -> Result<Vec<Step>, Problems> {
        let (most, mut total) = (Scenario::MOST_FRAMES, 0_u32);
        let past = self.steps.iter().find(|step| {
            if let Action::Frames(count)
            | Action::Glide { frames: count, .. }
            | Action::Until { within: count, .. } = step.action
            {
                total = total.saturating_add(count);
            }
            total > most
        });
        self.problems.extend(past.map(|step| {
            Problem::invalid(format!(
                "a scenario may take {most} frames, and this step could go past that"
            ))
            .at(step.place.clone())
            .help("split it into several")
        }));
        if self.problems.is_empty() { Ok(self.steps) } else { Err(Problems(self.problems)) }
    }

    pub(super) fn read(&mut self, file: &SourceFile, tables: Vec<Spanned<StepTable>>) {
        for table in tables {
            self.tables += 1;
            match form::check(file, &table) {
                Ok(()) => self.table(file, table.into_inner()),
                Err(problem) => self.problems.push(problem),
            }
        }
    }

    pub(super) fn always(&mut self, file: &SourceFile, conditions: Several<String>) {
        each(conditions)
            .into_iter()
            .for_each(|it| self.code(SnippetKind::Condition, file, it, Action::Always));
    }

    fn table(&mut self, file: &SourceFile, mut step: StepTable) {
        self.input(file, &mut step);
        self.rules(file, &mut step);
        self.grids(file, &mut step);
        if let Some(label) = &step.golden {
            let physics = step.physics.as_ref().is_some_and(|it| *it.get_ref());
            let options = pictures::golden_options(&step, file, self.viewport);
            let action = self
                .label("golden", label)
                .and_then(|name| Ok(Action::Golden { name, options: options?, physics }));
            self.push(file, label.span(), action);
        }
        if let Some(label) = &step.snapshot {
            let action = self.label("snapshot", label).map(Action::Snapshot);
            self.push(file, label.span(), action);
        }
        if let Some(label) = &step.costs {
            let action =
                self.label("`costs` step", label).map(|name| Action::Costs(name.variant("costs")));
            self.push(file, label.span(), action);
        }
        if let Some(budget) = step.budget {
            self.push(file, budget.span(), Ok(Action::Budget(budget.into_inner())));
        }
        if let Some(restart) = &step.restart {
            let idle =
                || Problem::invalid("`restart = false` does nothing").help("remove this step");
            self.push(
                file,
                restart.span(),
                restart.get_ref().then_some(Action::Restart).ok_or_else(idle),
            );
        }
        for line in each(step.printed) {
            self.push(file, line.span(), Ok(Action::Printed(line.into_inner())));
        }
        for pixel in each(step.pixel) {
            self.push(file, pixel.span(), pictures::pixel(pixel.into_inner(), self.viewport));
        }
        each(step.expect)
            .into_iter()
            .for_each(|it| self.code(SnippetKind::Condition, file, it, Action::Expect));
        self.always(file, step.always);
        step.r#do
            .into_iter()
            .for_each(|it| self.code(SnippetKind::Statements, file, it, Action::Do));
        let mut lets: Vec<_> = step.r#let.into_iter().flat_map(Spanned::into_inner).collect();
        lets.sort_by_key(|(name, _)| name.span().start);
        lets.into_iter().for_each(|(name, value)| self.remember(file, name, value));
        if let Some(path) = step.include
            && let Err(problem) = self.include(path.get_ref())
        {
            self.problems.push(problem.or_at(|| file.place(path.span())));
        }
    }

    /// Each name in a list is a rule of its own, and all its edits together are one more.
    fn rules(&mut self, file: &SourceFile, step: &mut StepTable) {
        let should_change = step.changed.is_some();
        let allow_noop = step.allow_noop.as_ref().is_some_and(|it| *it.get_ref());
        let allow_blank = step.allow_blank.as_ref().is_some_and(|allowed| *allowed.get_ref());
        let action = |rule| Action::Rule { rule, should_change, allow_noop, allow_blank };
        let (mut edits, mut first) = (Vec::new(), None);
        for written in each(step.unchanged.take().or(step.changed.take())) {
            match (written.span(), written.into_inner()) {
                (span, RuleText::Name(name)) => {
                    self.push(file, span, Rule::from_name(&name).map(action))
                }
                (span, RuleText::Edit(edit)) => {
                    first.get_or_insert(span);
                    edits.push(edit);
                }
            }
        }
        if let Some(span) = first {
            self.push(file, span, Ok(action(Rule::Edits(edits))));
        }
    }

    fn grids(&mut self, file: &SourceFile, step: &mut StepTable) {
        if let Some(span) = step.edit.as_ref().map(Spanned::span) {
            let edits = each(step.edit.take()).into_iter().map(Spanned::into_inner).collect();
            let action = match step.refused.take().map(Spanned::into_inner) {
                None => Ok(Action::Edit(edits)),
                Some(expected) if expected.trim().is_empty() => {
                    Err(Problem::invalid("`refused` would match every refusal")
                        .help("quote part of the message"))
                }
                Some(expected) => Ok(Action::Refusal { edits, expected }),
            };
            self.push(file, span, action);
        }
        for (span, pick) in
            each(step.pick.take()).into_iter().map(|it| (it.span(), it.into_inner()))
        {
            let pick =
                pictures::check_in_frame(pick.at, self.viewport).and_then(|()| pick.checked());
            self.push(file, span, pick.map(Action::Pick));
        }
        for (span, sweep) in
            each(step.sweep.take()).into_iter().map(|it| (it.span(), it.into_inner()))
        {
            let golden = sweep.golden.as_ref().map(|label| self.label("golden", label)).transpose();
            self.push(file, span, golden.and_then(|it| sweep.checked(it)).map(Action::Sweep));
        }
    }

    fn bot(&mut self, file: &SourceFile, written: &Text) -> Option<Bot> {
        let source = self.path_of(written.get_ref()).and_then(|path| self.inputs.read_text(&path));
        let source = source.map_err(|it| it.or_at(|| file.place(written.span())).into());
        source
            .and_then(|file| self.test_code.bot(file))
            .map_err(|Problems(all)| self.problems.extend(all))
            .ok()
    }

    fn path_of(&self, written: &str) -> Result<PathBuf, Problem> {
        exactly_beside(self.open_files.last().map_or(Path::new(""), PathBuf::as_path), written)
    }

    fn remember(&mut self, file: &SourceFile, name: Text, value: Text) {
        let mut variable = Variable {
            name: name.get_ref().clone(),
            ty: Type::Invalid,
            expression: None,
            is_constant: false,
        };
        if let Some(code) = self.compile(SnippetKind::Value, file, value) {
            variable.ty = code.snippet.ty().clone();
            variable.expression = code.self_contained_text();
            variable.is_constant = code.is_constant(&self.variables);
            self.add_step(Step { place: code.place(), action: Action::Let(code) });
        }
        let is_word = name.get_ref().chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        if !is_word || !name.get_ref().starts_with(|c: char| !c.is_ascii_digit()) {
            let problem = Problem::invalid(format!("an expression could not refer to `{name}`"));
            self.push(
                file,
                name.span(),
                Err(problem.help("use letters, digits and `_`, and do not start with a digit")),
            );
        }
        self.variables.push(variable);
    }

    fn include(&mut self, written: &str) -> Result<(), Problem> {
        let path = self.path_of(written)?;
        if self.open_files.contains(&path) {
            return Err(Problem::invalid(format!("{} includes itself", disk::display(&path))));
        }
        if self.open_files.len() > DEEPEST_INCLUDE || self.tables > MOST_TABLES {
            return Err(Problem::invalid(format!(
                "includes may nest {DEEPEST_INCLUDE} deep and add {MOST_TABLES} steps"
            )));
        }
        let file = self.inputs.read_text(&path)?;
        let StepsFile { step } = file.parse_toml()?;
        self.open_files.push(path);
        self.read(&file, step);
        self.open_files.pop();
        Ok(())
    }

    /// Labels are compared without case, because some file systems compare them so.
    fn label(&mut self, kind: &'static str, label: &Text) -> Result<Name, Problem> {
        let name = self
            .variant
            .name(label.get_ref())
            .map_err(|error| Problem::invalid(error.to_string()))?;
        if !self.labels.insert((kind, folded(name.label()))) {
            return Err(Problem::invalid(format!("this scenario already has a {kind} `{label}`"))
                .help("give each its own label"));
        }
        Ok(name)
    }

    fn code(
        &mut self,
        kind: SnippetKind,
        file: &SourceFile,
        text: Text,
        action: impl FnOnce(Code) -> Action,
    ) {
        let Some(code) = self.compile(kind, file, text) else { return };
        let step = Step { place: code.place(), action: action(code) };
        let refusal = self.require_fallible(&step.action).err();
        self.problems.extend(refusal);
        self.add_step(step);
    }

    fn compile(&mut self, kind: SnippetKind, file: &SourceFile, text: Text) -> Option<Code> {
        let compiled = Code::compile(&self.test_code.code, kind, file, text, &self.variables);
        compiled.map_err(|Problems(problems)| self.problems.extend(problems)).ok()
    }

    /// Refuses a condition that no game could make false.
    fn require_fallible(&self, action: &Action) -> Result<(), Problem> {
        let (code, is_constant) = match action {
            Action::Expect(code) => (code, code.is_constant(&self.variables)),
            // No remembered value changes from one frame to the next.
            Action::Always(code) | Action::Until { condition: code, .. } => {
                (code, code.snippet.is_constant(|_| true))
            }
            _ => return Ok(()),
        };
        if is_constant {
            let problem =
                Problem::invalid("this reads nothing from the game, so it checks nothing");
            return Err(problem.at(code.place()));
        }
        code.require_fallible()?;
        if matches!(action, Action::Expect(_)) {
            code.require_fallible_now(&self.test_code.code, &self.variables)?;
        }
        Ok(())
    }

    fn add_step(&mut self, step: Step) {
        let only_looks = match step.action {
            Action::Let(_) => true,
            Action::Until { .. } => false,
            ref other => other.is_check(),
        };
        if !only_looks {
            self.variables.note_change();
        }
        self.steps.push(step);
    }

    fn push(&mut self, file: &SourceFile, span: Range<usize>, action: Result<Action, Problem>) {
        let place = file.place(span);
        match action {
            Ok(action) => self.add_step(Step { place, action }),
            Err(problem) => self.problems.push(problem.or_at(|| place)),
        }
    }
}
