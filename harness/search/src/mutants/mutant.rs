//! Listing the changes that can be made to a project, and making one.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use gullin_decay::{ProbeKind, Within, mutations};
use gullin_runner::{LoadedScenario, Project, Projects};
use gullin_session::{Codebase, Session, SessionOptions, documents};
use gullin_world::{AssetSource, AuthoredValue, Problem, Scalar, SceneDocument, SourceFile};

use crate::overlay::overlaid_assets;

/// A diff shows this many characters of a long line on each side of the change.
const MOST_CONTEXT: usize = 100;

/// One small change to one file of a project.
#[derive(Clone, Debug)]
pub struct Mutant {
    pub(super) project: Arc<Project>,
    pub(super) file: SourceFile,
    pub(super) target: Target,
    range: Range<usize>,
    replacement: String,
    change: String,
}

/// What a mutant changes.
#[derive(Clone, Debug)]
pub(super) enum Target {
    /// Code in the file at this position. `probe` counts its statement, if it is in one.
    Code { file: usize, within: Within, probe: Option<usize> },
    /// A scene or a prefab. `problems` is how many errors it has unchanged, once that is known.
    Document { problems: Arc<OnceLock<Option<usize>>> },
}

/// A mutant that compiles and loads.
pub(super) enum Made {
    /// Only the inside of a script differs, so a running game can go on under it.
    Script { file: usize, script: String, text: SourceFile },
    /// Scenarios must be read again with this text, and with this code if the text is a script's.
    File { text: SourceFile, code: Option<Codebase> },
}

/// Every mutant of the projects that some scenarios play, by file and then by place.
pub fn mutants_of(projects: &Projects, runs: &[LoadedScenario]) -> Result<Vec<Mutant>, Problem> {
    let mut played = BTreeMap::<PathBuf, (Arc<Project>, BTreeMap<String, SourceFile>)>::new();
    for run in runs {
        let scene = run.scene().document.file();
        let project = projects.around(Path::new(scene.name()))?;
        let (_, scenes) =
            played.entry(project.root().to_owned()).or_insert((project, BTreeMap::new()));
        scenes.insert(scene.name().to_owned(), scene.clone());
    }
    let mut all = Vec::new();
    for (project, mut scenes) in played.into_values() {
        all.extend(of_scripts(&project));
        for (_, file) in documents(&project.assets()) {
            scenes.remove(file.name());
            all.extend(of_document(&project, &file));
        }
        all.extend(scenes.values().flat_map(|file| of_document(&project, file)));
    }
    all.sort_by(|a, b| (a.file.name(), a.range.start).cmp(&(b.file.name(), b.range.start)));
    Ok(all)
}

fn of_scripts(project: &Arc<Project>) -> Vec<Mutant> {
    let (code, mut found) = (project.code(), Vec::new());
    let probes = code.probes().iter().enumerate();
    let statements: BTreeMap<_, _> = probes
        .filter(|(_, probe)| probe.kind == ProbeKind::Statement)
        .map(|(index, probe)| ((probe.file, probe.span.range().start), index))
        .collect();
    for (position, file) in code.game_files().enumerate() {
        for mutation in mutations(file.text()) {
            let last_begun =
                statements.range((position, 0)..(position, mutation.range.end)).next_back();
            let probe =
                last_begun.map(|(_, probe)| *probe).filter(|_| mutation.within != Within::Value);
            found.push(Mutant {
                project: project.clone(),
                file: file.clone(),
                target: Target::Code { file: position, within: mutation.within, probe },
                range: mutation.range,
                replacement: mutation.replacement,
                change: mutation.description,
            });
        }
    }
    found
}

fn of_document(project: &Arc<Project>, file: &SourceFile) -> Vec<Mutant> {
    let values = SceneDocument::parse_by_name(file.clone())
        .map(|document| document.authored_values())
        .unwrap_or_default();
    let target = Target::Document { problems: Arc::default() };
    let mutant = |authored: AuthoredValue| {
        let replacement = other_value(&authored)?;
        let (entity, written) =
            (authored.entity.escape_debug(), &file.text()[authored.span.clone()]);
        let keys = authored.path.iter().filter(|key| *key != "components");
        let path = keys.map(|key| key.escape_debug().to_string()).collect::<Vec<_>>().join("/");
        Some(Mutant {
            project: project.clone(),
            file: file.clone(),
            target: target.clone(),
            change: format!("replace {written} with {replacement} in `{entity}` at {path}"),
            range: authored.span,
            replacement,
        })
    };
    values.into_iter().filter_map(mutant).collect()
}

/// A whole number goes up by one and any other is doubled, unless that would leave its field's range.
fn other_value(authored: &AuthoredValue) -> Option<String> {
    let number = match authored.value {
        Scalar::Switch(is_on) => return Some((!is_on).to_string()),
        Scalar::Number(number) => number,
    };
    let others = if number.fract() == 0.0 {
        [number + 1.0, number - 1.0]
    } else {
        [number * 2.0, number / 2.0]
    };
    let is_allowed =
        |other: &f64| *other != number && authored.range.is_none_or(|range| range.contains(*other));
    others.into_iter().find(is_allowed).map(|other| other.to_string())
}

impl Mutant {
    /// The file that it changes, as it is unchanged.
    pub fn file(&self) -> &SourceFile {
        &self.file
    }

    /// The line and the column at which the change begins, each from 1.
    pub fn line_and_column(&self) -> (usize, usize) {
        self.file.place(self.range.clone()).line_and_column().unwrap_or((1, 1))
    }

    /// The change in words.
    pub fn change(&self) -> &str {
        &self.change
    }

    /// The bytes of the file's text that it replaces, and what it puts there.
    pub fn edit(&self) -> (Range<usize>, &str) {
        (self.range.clone(), &self.replacement)
    }

    /// The lines that it changes, each after a `-`, and then what they become, each after a `+`.
    pub fn diff(&self) -> Vec<String> {
        let [before, after] = self.rest_of_its_lines();
        let skipped = before.chars().count().saturating_sub(MOST_CONTEXT);
        let before: String = before.chars().skip(skipped).collect();
        let mut lines = Vec::new();
        for (sign, middle) in
            [('-', &self.file.text()[self.range.clone()]), ('+', &self.replacement)]
        {
            let text = format!("{before}{middle}{after:.MOST_CONTEXT$}");
            let filled = text.lines().filter(|line| !line.trim().is_empty());
            lines.extend(filled.map(|line| format!("{sign} {}", line.trim_end())));
        }
        lines
    }

    /// The whole lines that it changes.
    pub(super) fn lines(&self) -> &str {
        let [before, after] = self.rest_of_its_lines();
        &self.file.text()[self.range.start - before.len()..self.range.end + after.len()]
    }

    /// Whether the game still compiles and loads with it. If not, no test is needed to notice it.
    pub fn is_viable(&self) -> bool {
        self.make().is_some()
    }

    pub(super) fn make(&self) -> Option<Made> {
        let mut text = self.file.text().to_owned();
        text.replace_range(self.range.clone(), &self.replacement);
        let (text, code) = (SourceFile::new(self.file.name(), text), self.project.code());
        let assets = || overlaid_assets(&self.project.assets(), &text);
        match &self.target {
            Target::Code { file, within: Within::Script(script), .. } => {
                code.with_script_changed(*file, &text, script)?;
                Some(Made::Script { file: *file, script: script.clone(), text })
            }
            Target::Code { .. } => {
                let changed = Codebase::compile(&assets());
                let is_broken = |file| changed.has_errors_in(file) && !code.has_errors_in(file);
                let is_viable = !(0..code.game_files().count()).any(is_broken);
                is_viable.then_some(Made::File { text, code: Some(changed) })
            }
            Target::Document { problems } => {
                let before =
                    problems.get_or_init(|| self.errors_in(&self.file, self.project.assets()));
                let is_viable = self.errors_in(&text, assets())? <= (*before)?;
                is_viable.then_some(Made::File { text, code: None })
            }
        }
    }

    /// How many errors a scene or a prefab has once it is loaded, if it can be.
    fn errors_in(&self, file: &SourceFile, assets: Arc<dyn AssetSource>) -> Option<usize> {
        let mut options = SessionOptions::default();
        options.code = Some(self.project.code().clone());
        let mut session =
            Session::load(&SceneDocument::parse_by_name(file.clone()).ok()?, assets, options)
                .ok()?;
        Some(session.take_problems().iter().filter(|problem| !problem.is_warning()).count())
    }

    /// The text before the change on its first line, and after it on its last.
    fn rest_of_its_lines(&self) -> [&str; 2] {
        let text = self.file.text();
        let before = text[..self.range.start].rsplit('\n').next();
        [before, text[self.range.end..].lines().next()].map(Option::unwrap_or_default)
    }
}
