//! Compiling the scripts that a world names, and joining each entity to its own.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use gullin_decay::{Program, Severity};
use gullin_world::components::Script;
use gullin_world::{AssetId, Problem, World, did_you_mean};

use super::{Code, Link, Running, Scripts, compile_problem, properties};
use crate::host::API;

impl Scripts {
    /// An entity whose script cannot run is left without one, and `problems` says why.
    pub(crate) fn load(world: &World, problems: &mut Vec<Problem>) -> Self {
        let blame = |entity, path: &[&str], problem| {
            world.blame(entity, &[&["components", "sindri.script"], path].concat(), problem)
        };
        let mut files = Vec::new();
        let mut positions: BTreeMap<&AssetId, Option<usize>> = BTreeMap::new();
        for (entity, id) in
            world.all::<Script>().filter_map(|(entity, it)| Some((entity, it.source()?)))
        {
            positions.entry(id).or_insert_with(|| {
                let read = world.assets().source().text(id);
                files.push(read.map_err(|it| problems.push(blame(entity, &["source"], it))).ok()?);
                Some(files.len() - 1)
            });
        }
        let (program, diagnostics) =
            Program::compile(&API, &files.iter().map(|it| it.text()).collect::<Vec<_>>());
        problems.extend(
            diagnostics.iter().map(|it| compile_problem(it, files[it.file].place(it.span.range()))),
        );
        let stopped: BTreeSet<_> = diagnostics
            .iter()
            .filter(|it| it.severity != Severity::Warning)
            .map(|it| it.file)
            .collect();

        let (mut running, mut said) = (Vec::new(), BTreeSet::new());
        for (entity, component) in world.all::<Script>() {
            let file = component
                .source()
                .and_then(|id| positions[id])
                .filter(|file| !stopped.contains(file));
            match file.map(|file| link(&program, file, component)) {
                Some(Ok(link)) => running.push(Running {
                    entity,
                    link: Arc::new(link),
                    fields: None,
                    elapsed: 0.0,
                }),
                Some(Err(faults)) => {
                    let new = faults
                        .into_iter()
                        .filter(|(_, problem)| said.insert(problem.message().to_owned()));
                    problems.extend(new.map(|(path, problem)| blame(entity, &path, problem)));
                }
                None => {}
            }
        }
        Self {
            code: Arc::new(Code { program, files }),
            running,
            reported: BTreeSet::new(),
            warned_of_ui_image: false,
        }
    }
}

/// Each problem comes with the path of the field that it is about.
fn link<'a>(
    program: &Program,
    file: usize,
    component: &'a Script,
) -> Result<Link, Vec<(Vec<&'a str>, Problem)>> {
    let (name, scripts) = (component.name(), program.scripts());
    let Some(position) =
        scripts.iter().position(|script| script.file() == file && script.name() == name)
    else {
        let declared: Vec<_> =
            scripts.iter().filter(|it| it.file() == file).map(|it| it.name()).collect();
        let all = || (!declared.is_empty()).then(|| format!("it declares {}", declared.join(", ")));
        let source = component.source().map(AssetId::as_str).unwrap_or_default();
        let problem = Problem::invalid(format!("`{source}` has no script `{name}`"));
        return Err(vec![(
            vec!["script"],
            problem.maybe_help(did_you_mean(name, &declared).or_else(all)),
        )]);
    };
    let script = &scripts[position];
    let (mut properties, mut faults) = (Vec::new(), Vec::new());
    for (name, authored) in component.properties() {
        match properties::resolve(script, name, authored) {
            Ok(property) => properties.push(property),
            Err(problem) => faults.push((vec!["properties", name], problem)),
        }
    }
    let (start, update) = (script.function("start"), script.function("update"));
    if faults.is_empty() {
        Ok(Link { script: position, start, update, properties })
    } else {
        Err(faults)
    }
}
