//! Reading a project's stylesheets, and saying what is wrong with them.

use std::collections::BTreeMap;
use std::sync::Arc;

use gullin_weave::{Declaration, Error, Location, Property, Stylesheet, Warning, WarningKind};
use gullin_world::{AssetId, AssetSource, Problem, SourceFile, did_you_mean};

/// The most that one file of a stylesheet may hold.
const MOST_BYTES: usize = 1 << 20;

/// The stylesheets of a project.
#[derive(Debug, Default)]
pub struct Stylesheets {
    /// Each file that the project lists, with its imports, in the order that they apply.
    pub(super) entries: Vec<Stylesheet>,
    /// Every file that was read, by asset id.
    files: BTreeMap<String, SourceFile>,
}

impl Stylesheets {
    /// Reads those that a project lists. One with an error is left out whole.
    pub fn load(assets: &Arc<dyn AssetSource>) -> (Self, Vec<Problem>) {
        Self::load_these(assets, &assets.stylesheets())
    }

    /// Reads the files with these ids, as if a project listed them.
    pub fn load_these(assets: &Arc<dyn AssetSource>, ids: &[String]) -> (Self, Vec<Problem>) {
        let (mut sheets, mut problems) = (Self::default(), Vec::new());
        let mut entries: Vec<(String, Stylesheet)> = Vec::new();
        for written in ids {
            let id = AssetId::new(written).map_or_else(|_| written.clone(), |id| id.to_string());
            // A file that another imports is only a part of that one.
            if entries.iter().any(|(_, earlier)| earlier.has_file(&id)) {
                continue;
            }
            match sheets.compose(assets, &id) {
                Ok(sheet) => {
                    entries.retain(|(earlier, _)| !sheet.has_file(earlier));
                    entries.push((id, sheet));
                }
                Err(problem) => problems.push(problem),
            }
        }
        sheets.entries = entries.into_iter().map(|(_, sheet)| sheet).collect();
        // An invalid value is an error, but only once it applies to something.
        let warnings = sheets.entries.iter().flat_map(Stylesheet::warnings);
        let warnings = warnings.filter(|warning| !matches!(warning.kind, WarningKind::Invalid(_)));
        problems.extend(warnings.map(|warning| sheets.warning(warning)));
        (sheets, problems)
    }

    /// Whether they were read from the same text as some others.
    pub fn is_same_as(&self, other: &Self) -> bool {
        self.files == other.files && self.entries.len() == other.entries.len()
    }

    /// The files that they were read from.
    pub fn files(&self) -> impl Iterator<Item = &SourceFile> {
        self.files.values()
    }

    fn compose(&mut self, assets: &Arc<dyn AssetSource>, id: &str) -> Result<Stylesheet, Problem> {
        let mut unreadable = None;
        let composed = Stylesheet::compose(id, &mut |id| {
            let file = read(assets, id).map_err(|problem| unreadable = Some(problem)).ok()?;
            Some(self.files.entry(id.to_owned()).or_insert(file).text().into())
        });
        composed.map_err(|Error { kind, location }| {
            let problem =
                unreadable.unwrap_or_else(|| Problem::invalid(kind.to_string()).help(kind.help()));
            match location {
                Some(location) if problem.place().is_none() => self.place(problem, &location),
                Some(_) => problem,
                None => problem.note("sindri.toml lists it under `include`"),
            }
        })
    }

    pub(super) fn warning(&self, Warning { kind, location }: &Warning) -> Problem {
        let near = match kind {
            WarningKind::UnknownProperty(name) => {
                let known = Property::ALL.iter().map(|property| property.name()).chain(["flex"]);
                did_you_mean(&name.to_lowercase(), known)
            }
            _ => None,
        };
        let help = kind.help().map(str::to_owned).or(near);
        self.place(Problem::warning(kind.to_string()).maybe_help(help), location)
    }

    pub(super) fn invalid_value(&self, declaration: &Declaration) -> Problem {
        let problem = Problem::invalid(declaration.invalid().to_string());
        self.place(problem.help(declaration.invalid().help()), &declaration.origin.location)
    }

    pub(super) fn place(
        &self,
        problem: Problem,
        Location { file, span, .. }: &Location,
    ) -> Problem {
        match self.files.get(&**file) {
            Some(file) => problem.at(file.place(span.clone())),
            None => problem,
        }
    }
}

fn read(assets: &Arc<dyn AssetSource>, id: &str) -> Result<SourceFile, Problem> {
    let file =
        assets.text(&AssetId::new(id).map_err(|error| Problem::invalid(error.to_string()))?)?;
    if file.text().len() > MOST_BYTES {
        let problem = Problem::invalid("a stylesheet's file may hold 1 MiB").at(file.whole());
        return Err(problem.help("split it, and bring the parts in with `@use`"));
    }
    Ok(file)
}
