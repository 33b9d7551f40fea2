//! Loading glTF models, with the buffers and images that they name.

mod budget;
mod files;
mod problems;

use std::sync::Arc;

use gullin_model::Model;

pub(super) use self::budget::ModelBudget;
use self::files::ProjectFiles;
use super::cache::hash_of;
use super::textures::Textures;
use crate::{AssetId, AssetSource, FileKind, Limits, MemorySource, Problem, has_3d};

/// Loads a model, and takes its memory from the budget of `textures`. Its warnings are added to
/// `problems`.
pub(super) fn load(
    source: &(dyn AssetSource + 'static),
    id: &AssetId,
    budget: &mut ModelBudget,
    textures: &mut Textures,
    problems: &mut Vec<Problem>,
) -> Result<Arc<Model>, Problem> {
    if !has_3d() {
        return Err(Problem::invalid(format!("this player cannot read the model `{id}`"))
            .help("export the game again"));
    }
    let (bytes, name) = (source.bytes(id)?, source.describe(id));
    let read = || {
        let mut files = ProjectFiles::new(source, budget.tally(id, textures));
        Model::read(id.as_str(), &bytes, &mut files)
            .map_err(|error| problems::refusal(&name, &bytes, error))
    };
    let model = match source.cache() {
        Some(cache) => {
            cache.models.get_or_make(id, content_hash(source, id, &bytes), size_of_model, read)?
        }
        None => Arc::new(read()?),
    };
    budget.admit(id, &model, textures)?;
    problems.extend(problems::warnings(&name, &model));
    Ok(model)
}

/// What is wrong with a model's file, which messages call `name`. The files that it names are
/// looked for among a project's assets.
pub fn check_model(name: &str, bytes: &[u8], source: &Arc<dyn AssetSource>) -> Vec<Problem> {
    let is_this_file =
        |id: &&AssetId| id.kind() == Some(FileKind::Model) && source.describe(id) == name;
    let found = match source.cache() {
        Some(cache) => cache.all(&**source).iter().find(is_this_file).cloned(),
        None => source.all().iter().find(is_this_file).cloned(),
    };
    if found.is_none() && Model::named_files(name, bytes).is_ok_and(|files| !files.is_empty()) {
        let message = format!("{name} is not among the project's assets, so it is not checked");
        let help = "move it, and the files that it names, under the project's asset root";
        return vec![Problem::warning(message).in_file(name).help(help)];
    }
    // One that is not an asset names no files, so it is checked by itself.
    let (source, id) = match found {
        Some(id) => (source.clone(), id),
        None => (
            Arc::new(MemorySource::default()) as _,
            AssetId::new("model").expect("it is a plain name"),
        ),
    };
    let (budget, textures) = (ModelBudget::default(), Textures::new(Limits::default().textures));
    let mut files = ProjectFiles::new(&*source, budget.tally(&id, &textures));
    match Model::read(id.as_str(), bytes, &mut files) {
        Ok(model) => problems::warnings(name, &model).collect(),
        Err(error) => vec![problems::refusal(name, bytes, error)],
    }
}

/// The ids of the buffers and images that a model's file names. One that cannot be read names none.
pub fn files_of_model(id: &AssetId, bytes: &[u8]) -> Vec<AssetId> {
    let paths = Model::named_files(id.as_str(), bytes).unwrap_or_default();
    paths.iter().filter_map(|path| AssetId::new(path).ok()).collect()
}

/// A hash of a model's file, and of each file that it names.
fn content_hash(source: &dyn AssetSource, id: &AssetId, bytes: &[u8]) -> u128 {
    // Only one file is in memory at a time. One that is missing has an empty hash.
    let hash = |file: &AssetId| match source.read(file) {
        Ok(content) => hash_of([&content[..]]).to_le_bytes().to_vec(),
        Err(_) => Vec::new(),
    };
    let named: Vec<_> = files_of_model(id, bytes).iter().map(hash).collect();
    hash_of([bytes].into_iter().chain(named.iter().map(Vec::as_slice)))
}

fn size_of_model(model: &Model) -> usize {
    let textures = model.textures().iter().map(|texture| size_of_val(texture.texels()));
    model.memory() + textures.sum::<usize>()
}
