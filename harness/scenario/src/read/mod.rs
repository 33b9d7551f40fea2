//! Reading a scenario file. It is checked in full before anything runs.

mod allowances;
mod code;
mod contents;
mod file;
mod form;
mod input;
mod labels;
mod limits;
mod one_or_many;
mod reader;
mod save;
mod spanned;
mod spelling;
mod target;
mod variables;
mod variant;

use std::cell::OnceCell;
use std::path::Path;
use std::sync::Arc;

use gullin_world::{Limits, Problem, Problems, SourceFile};

pub(crate) use allowances::Allowances;
pub(crate) use code::Code;
pub use code::Read;
pub use contents::KeyContent;
pub(crate) use file::ScenarioFile;
pub(crate) use input::{check_in_frame, distance_in_pixels, frame_count};
pub use labels::goldens_named_in;
pub(crate) use one_or_many::{OneOrMany, each};
pub(crate) use reader::Reader;
pub(crate) use spanned::{Spanned, is_set};
pub use spelling::Spelling;
pub(crate) use target::{Target, TargetOr};
pub(crate) use variables::{Variable, Variables};
pub use variant::Variant;

use crate::steps::{always, screen};
use crate::{Files, Scenario};
use file::StepsFile;
use reader::Sources;

/// Checks the shape of a file of shared steps. The rest depends on the scenario that includes it.
pub fn check_steps_file(file: &SourceFile) -> Result<(), Problem> {
    for table in file.parse_toml::<StepsFile>()?.step {
        form::check(file, table.span(), &table.get_ref().written_keys())?;
    }
    Ok(())
}

pub(crate) fn read_scenario(
    files: &Arc<dyn Files>,
    path: &Path,
    name: &str,
) -> Result<Vec<Scenario>, Problems> {
    let file = files.read_text(path)?;
    let written: ScenarioFile = file.parse_toml()?;
    let variants = Variant::all(&file, &written, name)?;
    let allowances = Allowances::new(&file, written.expect_errors, written.allow_unsupported)?;

    let at = |span, problem: Problem| problem.or_at(|| file.place(span));
    let at_scene = |problem| at(written.scene.span(), problem);
    let scene_path = files.resolve(path, written.scene.get_ref()).map_err(at_scene)?;
    let limits = match &written.limits {
        Some(table) => table.get_ref().checked().map_err(|problem| at(table.span(), problem))?,
        None => Limits::default(),
    };
    let scene = files.open_scene(&scene_path).map_err(at_scene)?;
    let saves = match &written.save {
        Some(save) => {
            save.get_ref().read(&**files, path).map_err(|problem| at(save.span(), problem))?
        }
        None => Default::default(),
    };
    let mut helpers = Vec::new();
    for helper in each(written.helpers) {
        let text = files.resolve(path, helper.get_ref()).and_then(|path| files.read_text(&path));
        helpers.push(text.map_err(|problem| at(helper.span(), problem))?);
    }
    let code = scene.project.code(&helpers)?;
    let sources =
        Sources { files: &**files, scene: &scene, helpers, code, actions: OnceCell::new() };

    // The steps are read for each variant, which decides the names of goldens and where pixels can be.
    // Reading uses up the parsed steps, so the file is parsed again for each variant after the first.
    let mut parsed = Some((written.always, written.step));
    let mut scenarios = Vec::new();
    for variant in variants {
        let (conditions, tables) = match parsed.take() {
            Some(parsed) => parsed,
            None => file.parse_toml().map(|again: ScenarioFile| (again.always, again.step))?,
        };
        let mut reader = Reader::new(&sources, &variant, path, &file);
        reader.one(written.safe_area.clone(), screen::add_safe_area);
        reader.each(conditions, always::add_condition);
        reader.read_tables(tables);
        let variables = Arc::new(std::mem::take(&mut reader.variables));
        let actions = reader.finish()?;
        if !actions.iter().any(|placed| placed.action.tests_game()) && !allowances.expects_errors()
        {
            return Err(Problem::invalid("this scenario checks nothing, so it could never fail")
                .at(file.whole())
                .help("add a [[step]] with `expect`, `pixel`, `golden`, `snapshot` or `unchanged`")
                .into());
        }
        scenarios.push(Scenario {
            files: files.clone(),
            path: path.to_owned(),
            file: file.clone(),
            scene_path: scene_path.clone(),
            scene: scene.clone(),
            limits,
            code: sources.code.clone(),
            saves: saves.clone(),
            needs_full_precision: written.precision.is_some(),
            allowances: allowances.clone(),
            variant,
            actions: actions.into(),
            variables,
        });
    }
    Ok(scenarios)
}
