//! Compiling the scripts that a world names, and joining each entity to its own.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use gullin_decay::{Program, Severity};
use gullin_world::components::Script;
use gullin_world::{AssetId, Problem, SourceFile, World, did_you_mean};

use super::{Code, Link, Running, Scripts, compile_problem, properties};
use crate::host::API;

impl Scripts {
    /// The scripts of a world that has been edited, and what is newly wrong with them. One whose
    /// component is as it was keeps its fields, and any other starts again.
    pub(crate) fn relinked(&self, world: &World) -> (Self, Vec<Problem>) {
        if world.all::<Script>().eq(self.code.components.iter().map(|(entity, it)| (*entity, it))) {
            return (self.clone(), Vec::new());
        }
        let mut problems = Vec::new();
        let Self { code, mut running, .. } = Self::load(world, &mut problems);
        problems.retain(|problem| !self.code.complaints.contains(problem.message()));
        let before: BTreeMap<_, _> =
            self.code.components.iter().map(|(entity, it)| (*entity, it)).collect();
        let was_running: BTreeMap<_, _> = self.running.iter().map(|it| (it.entity, it)).collect();
        for script in &mut running {
            let (entity, now) = (script.entity, world.get::<Script>(script.entity));
            let is_same = before.get(&entity).zip(now).is_some_and(|(was, now)| {
                (was.source(), was.name(), was.properties())
                    == (now.source(), now.name(), now.properties())
            });
            let is_same_text = |old: &Running| self.code.file_of(old) == code.file_of(script);
            if let Some(old) = was_running.get(&entity).filter(|old| is_same && is_same_text(old)) {
                (script.fields, script.elapsed) = (old.fields.clone(), old.elapsed);
            }
        }
        (Self { code, running, reported: self.reported.clone(), ..*self }, problems)
    }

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
        let components = world.all::<Script>().map(|(entity, it)| (entity, it.clone())).collect();
        let complaints = problems.iter().map(|problem| problem.message().to_owned()).collect();
        Self {
            code: Arc::new(Code { program, files, components, complaints }),
            running,
            reported: BTreeSet::new(),
            warned_of_ui_image: false,
        }
    }
}

impl Code {
    fn file_of(&self, running: &Running) -> &SourceFile {
        &self.files[self.program.scripts()[running.link.script].file()]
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
