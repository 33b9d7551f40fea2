//! Checking a stylesheet against the whole of its project.

use std::collections::BTreeSet;

use gullin_session::documents;
use gullin_sim::Stylesheets;
use gullin_world::{FileKind, Problem, SceneDocument, SourceFile, World};

use crate::ProjectParts;

/// The problems of one file of a project's stylesheets.
pub(crate) fn check_stylesheet(file: &SourceFile, project: &ProjectParts<'_>) -> Vec<Problem> {
    let assets = &project.assets;
    let (sheets, mut problems) = Stylesheets::load(assets);
    if sheets.files().all(|own| own.name() != file.name()) {
        // A sheet with an error may have been about to import this one.
        if problems.iter().any(|problem| !problem.is_warning()) {
            return problems;
        }
        let ids = assets.all().into_iter().filter(|id| assets.describe(id) == file.name());
        let (_, mut alone) =
            Stylesheets::load_these(assets, &Vec::from_iter(ids.map(|id| id.to_string())));
        alone.retain(|problem| !problem.is_warning());
        let unused = Problem::warning("nothing applies this stylesheet").at(file.whole());
        alone.push(unused.help(
            "list it under `[assets] include` in sindri.toml, or `@use` it from one that is",
        ));
        return alone;
    }

    let (mut scenes, mut prefabs) = (Vec::new(), Vec::new());
    for (kind, text) in documents(assets) {
        let (parsed, worlds) = match kind {
            FileKind::Prefab => (SceneDocument::parse_prefab(text), &mut prefabs),
            _ => (SceneDocument::parse(text), &mut scenes),
        };
        // One that does not open is reported when it is checked itself.
        worlds.extend(
            parsed
                .ok()
                .and_then(|scene| World::load(&scene, assets.clone()).ok())
                .map(|(world, _)| world),
        );
    }
    let script_texts: BTreeSet<_> = project.code.quoted_near(&["set_class"]).collect();
    problems.extend(sheets.lint(&scenes, &prefabs, &script_texts));
    // A warning about another file is left for that file's own check.
    problems.retain(|problem| {
        !problem.is_warning()
            || problem.place().is_none_or(|place| place.file_name() == file.name())
    });
    problems
}
