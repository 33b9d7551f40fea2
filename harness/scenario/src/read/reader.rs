//! Turning `[[step]]` tables into the flat list of actions that a run takes.

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::mem;
use std::ops::Range;
use std::path::{Path, PathBuf};

use gullin_decay::SnippetKind;
use gullin_golden::folded;
use gullin_session::{Bot, Codebase};
use gullin_sim::Control;
use gullin_world::{Place, Problem, Problems, SourceFile};

use super::file::StepsFile;
use super::input::InputState;
use super::one_or_many::Several;
use super::variables::Variables;
use super::{Code, Spanned, Variant, each, form};
use crate::action::{Action, Check, Effect, PlacedAction};
use crate::project::actions_of_scene;
use crate::steps::{StepTable, descriptors};
use crate::{Files, Golden, GoldenKind, OpenedScene, Scenario};

/// Includes can multiply, so the total is bounded as well as the depth. The longest bug report
/// has fewer than this.
const MOST_TABLES: usize = 400_000;
const DEEPEST_INCLUDE: usize = 32;

/// What steps can refer to. Every variant of a scenario shares it.
pub(super) struct Sources<'a> {
    pub(super) files: &'a dyn Files,
    pub(super) scene: &'a OpenedScene,
    pub(super) helpers: Vec<SourceFile>,
    pub(super) code: Codebase,
    /// The project's input actions. Finding them reads every scene, so it waits until one is named.
    pub(super) actions: OnceCell<Vec<Control>>,
}

/// What a step's `read` function is given. It collects actions and problems, and goes on after a
/// problem so that they can all be reported together.
pub(crate) struct Reader<'a> {
    /// The values that earlier `let` steps remember.
    pub(crate) variables: Variables,
    /// The keys and fingers that are down, and the size of the frame, at this point of the scenario.
    pub(crate) input: InputState,
    sources: &'a Sources<'a>,
    variant: &'a Variant,
    /// The file being read, and its path.
    file: SourceFile,
    path: PathBuf,
    /// The files whose `include` steps led to it.
    including: Vec<PathBuf>,
    /// Where the value being read is in that file.
    pub(super) span: Range<usize>,
    tables_read: usize,
    labels: BTreeSet<(GoldenKind, String)>,
    actions: Vec<PlacedAction>,
    problems: Vec<Problem>,
}

impl<'a> Reader<'a> {
    pub(super) fn new(
        sources: &'a Sources<'a>,
        variant: &'a Variant,
        path: &Path,
        file: &SourceFile,
    ) -> Self {
        Self {
            variables: Variables::default(),
            input: InputState::new(variant.viewport),
            sources,
            variant,
            file: file.clone(),
            path: path.to_owned(),
            including: Vec::new(),
            span: 0..0,
            tables_read: 0,
            labels: BTreeSet::new(),
            actions: Vec::new(),
            problems: Vec::new(),
        }
    }

    pub(super) fn read_tables(&mut self, tables: Vec<Spanned<StepTable>>) {
        for table in tables {
            self.tables_read += 1;
            let keys = table.get_ref().written_keys();
            if let Err(problem) = form::check(&self.file, table.span(), &keys) {
                self.problems.push(problem);
                continue;
            }
            let mut table = table.into_inner();
            for step in descriptors().filter(|step| keys.iter().any(|key| key.name == step.key)) {
                (step.read)(self, &mut table);
            }
            self.end_step();
        }
    }

    pub(super) fn finish(mut self) -> Result<Vec<PlacedAction>, Problems> {
        let (most, mut total) = (Scenario::MOST_FRAMES, 0_u32);
        for PlacedAction { place, action } in &self.actions {
            if let Action::Effect(effect) = action {
                total = total.saturating_add(effect.most_frames());
            }
            if total > most {
                let message =
                    format!("a scenario may take {most} frames, and this step could go past that");
                self.problems.push(
                    Problem::invalid(message).at(place.clone()).help("split it into several"),
                );
                break;
            }
        }
        if self.problems.is_empty() { Ok(self.actions) } else { Err(Problems(self.problems)) }
    }

    /// Reads a key's value, if the key is written. The actions that `read` adds, and any problem
    /// that it returns, are placed at that value.
    pub(crate) fn one<T, R>(
        &mut self,
        written: Option<Spanned<T>>,
        read: impl FnOnce(&mut Self, T) -> Result<R, Problem>,
    ) -> Option<R> {
        let written = written?;
        let span = written.span();
        self.span = span.clone();
        match read(self, written.into_inner()) {
            Ok(value) => Some(value),
            Err(problem) => {
                self.problems.push(problem.or_at(|| self.file.place(span)));
                None
            }
        }
    }

    /// Like [`one`](Self::one), for each value of a key that takes a value or a list of them.
    pub(crate) fn each<T>(
        &mut self,
        written: Several<T>,
        mut read: impl FnMut(&mut Self, T) -> Result<(), Problem>,
    ) {
        for value in each(written) {
            self.one(Some(value), &mut read);
        }
    }

    pub(crate) fn add_effect(&mut self, effect: impl Effect + 'static) {
        if effect.changes_game() {
            self.variables.note_change();
        }
        self.input.frames_in_step = self.input.frames_in_step.saturating_add(effect.most_frames());
        self.add(Action::Effect(Box::new(effect)));
    }

    pub(crate) fn add_check(&mut self, check: impl Check + 'static) {
        self.add(Action::Check(Box::new(check)));
    }

    pub(crate) fn place_of<T>(&self, written: &Spanned<T>) -> Place {
        self.file.place(written.span())
    }

    pub(crate) fn codebase(&self) -> &Codebase {
        &self.sources.code
    }

    /// Compiles the value being read as Decay. If that fails, it reports every error and gives None.
    pub(crate) fn compile(&mut self, kind: SnippetKind, text: String) -> Option<Code> {
        let text = Spanned::new(self.span.clone(), text);
        self.report(Code::compile(self.codebase(), kind, &self.file, text, &self.variables))
    }

    /// Reads and compiles a bot. If it does not compile, this reports every error and gives None.
    pub(crate) fn bot(&mut self, written_path: &str) -> Result<Option<Bot>, Problem> {
        let Sources { files, scene, helpers, .. } = self.sources;
        let file = files.read_text(&files.resolve(&self.path, written_path)?)?;
        Ok(self.report(scene.project.bot(helpers, file)))
    }

    /// The key, button or input action with this name.
    pub(crate) fn control(&self, name: &str) -> Result<Control, Problem> {
        let Sources { scene, actions, .. } = self.sources;
        let find_actions = || {
            let mut all = [scene.project.actions(), &actions_of_scene(&scene.document)].concat();
            all.sort();
            all.dedup();
            all
        };
        Control::from_name(name, || actions.get_or_init(find_actions).clone())
    }

    /// Claims a label for a golden. Labels are compared without case, as some file systems compare them.
    pub(crate) fn golden(&mut self, kind: GoldenKind, label: &str) -> Result<Golden, Problem> {
        let golden = Golden::new(kind, label, self.variant)
            .map_err(|error| Problem::invalid(error.to_string()))?;
        if !self.labels.insert((kind, folded(label))) {
            let message = format!("this scenario already has a {} `{label}`", kind.step_name());
            return Err(Problem::invalid(message).help("give each its own label"));
        }
        Ok(golden)
    }

    /// Reads the steps of another file.
    pub(crate) fn include(&mut self, written_path: &str) -> Result<(), Problem> {
        let files = self.sources.files;
        let path = files.resolve(&self.path, written_path)?;
        if path == self.path || self.including.contains(&path) {
            return Err(Problem::invalid(format!("{} includes itself", files.describe(&path))));
        }
        if self.including.len() >= DEEPEST_INCLUDE || self.tables_read > MOST_TABLES {
            return Err(Problem::invalid(format!(
                "includes may nest {DEEPEST_INCLUDE} deep and add {MOST_TABLES} steps"
            )));
        }
        let file = files.read_text(&path)?;
        let StepsFile { step } = file.parse_toml()?;

        let outer_file = mem::replace(&mut self.file, file);
        let outer_path = mem::replace(&mut self.path, path);
        self.including.push(outer_path.clone());
        self.read_tables(step);
        self.including.pop();
        (self.file, self.path) = (outer_file, outer_path);
        Ok(())
    }

    fn add(&mut self, action: Action) {
        self.actions.push(PlacedAction { place: self.file.place(self.span.clone()), action });
    }

    fn report<T>(&mut self, result: Result<T, Problems>) -> Option<T> {
        result.map_err(|Problems(problems)| self.problems.extend(problems)).ok()
    }
}
