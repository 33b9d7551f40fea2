//! What each name in a project's files refers to: in scripts, in scenarios, and in the scenes and
//! prefabs that name scripts and their fields.

mod literals;
mod properties;
mod scenarios;
mod scenes;

use std::ops::Range;
use std::path::Path;

use gullin_decay::{Lexeme, Literal, Occurrence, Symbol, lexemes};
use gullin_runner::Checkable;
use gullin_session::AnalysedCode;
use gullin_world::{FileKind, Problem, SourceFile};
pub(crate) use scenarios::Remembered;

use crate::project::{Project, SCRIPT};

/// Some bytes of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Spot {
    pub(crate) file: SourceFile,
    pub(crate) bytes: Range<usize>,
}

/// One place where something is named.
#[derive(Clone, Debug)]
pub(crate) struct Name {
    pub(crate) spot: Spot,
    pub(crate) symbol: Symbol,
    /// Where the project declares it, unless it is the engine's.
    pub(crate) declared: Option<Spot>,
    /// This is false if only running the game could tell that it means this symbol and not another.
    pub(crate) is_certain: bool,
}

/// The names in some files.
#[derive(Debug, Default)]
pub(crate) struct Names {
    pub(crate) found: Vec<Name>,
    /// The stretches that could not be understood, and so may hold more names.
    pub(crate) unread: Vec<Spot>,
    /// The texts in quotes that a script keeps or passes on, and does not give straight to the engine.
    pub(crate) loose_texts: Vec<Spot>,
    /// Whether some call looks a field up by a name that is not spelt out in that call.
    pub(crate) has_computed_lookup: bool,
    /// The errors of the scripts among the files.
    pub(crate) errors: Vec<Problem>,
}

/// Collects names against one analysis of a project's code.
struct Finder<'a> {
    project: &'a Project,
    code: &'a AnalysedCode,
    names: &'a mut Names,
}

/// Some Decay: a whole script, or a piece of a scenario.
struct Source<'a> {
    file: &'a SourceFile,
    text: &'a str,
    /// Where a range of the text is in the file.
    in_file: &'a dyn Fn(Range<usize>) -> Range<usize>,
}

impl Spot {
    pub(crate) fn text(&self) -> &str {
        &self.file.text()[self.bytes.clone()]
    }

    /// It as `file:line:column`.
    pub(crate) fn describe(&self) -> String {
        self.file.place(self.bytes.clone()).to_string()
    }
}

impl Name {
    pub(crate) fn means_the_same_as(&self, other: &Self) -> bool {
        self.declared == other.declared
            && (self.declared.is_some() || self.symbol.origin == other.symbol.origin)
    }
}

impl Names {
    /// The names in one file.
    pub(crate) fn in_file(project: &Project, path: &Path) -> Self {
        let mut names = Self::default();
        if let (Some(kind), Ok(file)) = (Checkable::of(path), project.text(path)) {
            names.add(project, &project.code_around(Some(&file)), kind, path);
            names.found.retain(|name| name.spot.file.name() == file.name());
            names.found.sort_by_key(|name| name.spot.bytes.start);
        }
        names
    }

    /// The names in all of a project's files, and in one more that may not have been saved yet. Those
    /// in a file of steps are there once for each scenario that includes it.
    pub(crate) fn in_project(project: &Project, also: &Path) -> Self {
        let (mut names, code, mut files) =
            (Self::default(), project.all_code(), project.files.clone());
        files.extend(Checkable::of(also).map(|kind| (kind, also.to_owned())));
        for (kind, path) in files {
            names.add(project, &code, kind, &path);
        }
        names
    }

    /// Those that an offset of a file is in or just after. There are several only if it is uncertain.
    pub(crate) fn at<'a>(
        &'a self,
        file: &'a SourceFile,
        offset: usize,
    ) -> impl Iterator<Item = &'a Name> {
        self.found.iter().filter(move |Name { spot, .. }| {
            (spot.bytes.start..=spot.bytes.end).contains(&offset) && spot.file.name() == file.name()
        })
    }

    fn add(&mut self, project: &Project, game: &AnalysedCode, kind: Checkable, path: &Path) {
        match (kind, project.text(path)) {
            (SCRIPT, Ok(file)) => {
                let (code, position) = project.with_script(game, &file);
                Finder { project, code: &code, names: self }.script(&file, position);
            }
            (Checkable::Scenario | Checkable::Steps, _) => {
                let scenario = project.scenario_around(path);
                let code = game.with_helpers(project.helpers(&scenario));
                Finder { project, code: &code, names: self }.scenario(&scenario);
            }
            (Checkable::Game(FileKind::Scene | FileKind::Prefab), Ok(file)) => {
                Finder { project, code: game, names: self }.scene(&file);
            }
            _ => {}
        }
    }
}

/// Where a symbol of some code is declared, unless that is not in any of the code's files.
pub(crate) fn declaration_of(
    project: &Project,
    code: &AnalysedCode,
    symbol: &Symbol,
) -> Option<Spot> {
    let site = symbol.site()?;
    Some(Spot { file: project.whole(code.file(site.file)?).clone(), bytes: site.span.range() })
}

impl Finder<'_> {
    fn script(&mut self, file: &SourceFile, position: usize) {
        let code = self.code;
        let Some(analysis) = code.analysis(position) else { return };
        let source = Source { file, text: file.text(), in_file: &|range| range };
        self.decay(&source, &analysis.occurrences, code.program().literals(position), None);
        let problems = code.compile_problems(position).iter();
        self.names.errors.extend(problems.filter(|problem| !problem.is_warning()).cloned());
    }

    /// `scene` is the one that a scenario starts in.
    fn decay(
        &mut self,
        source: &Source<'_>,
        occurrences: &[Occurrence],
        literals: &[Literal],
        scene: Option<&scenes::LazyWorld<'_>>,
    ) {
        let spot = |range| Spot { file: source.file.clone(), bytes: (source.in_file)(range) };
        for Occurrence { span, symbol, is_certain, .. } in occurrences {
            // A local of a scenario's statements is declared in those, and not in any of the files.
            let local = || Some(spot(symbol.site()?.span.range()));
            let declared = declaration_of(self.project, self.code, symbol).or_else(local);
            let (spot, symbol) = (spot(span.range()), symbol.clone());
            self.names.found.push(Name { spot, symbol, declared, is_certain: *is_certain });
        }
        for (lexeme, range) in lexemes(source.text) {
            let resolved =
                occurrences.binary_search_by_key(&range.start, |own| own.span.range().start);
            if lexeme == Lexeme::Name && resolved.is_err() {
                self.names.unread.push(spot(range));
            }
        }
        self.literals(source, literals, scene);
        self.loose_texts(source, occurrences, literals);
    }

    /// Adds a name that means one of some symbols.
    fn add_one_of(&mut self, spot: &Spot, symbols: &[Symbol]) {
        for symbol in symbols {
            self.names.found.push(Name {
                spot: spot.clone(),
                symbol: symbol.clone(),
                declared: declaration_of(self.project, self.code, symbol),
                is_certain: symbols.len() == 1 && spot.text() == &*symbol.name,
            });
        }
    }
}
