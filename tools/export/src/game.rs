//! Gathering the part of a project that is shipped.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use gullin_disk::{self as disk, Project};
use gullin_player::check_clip;
use gullin_project::{Bundle, Shipping, check_project, is_loadable, reachable_assets};
use gullin_session::Codebase;
use gullin_world::{AssetId, AssetSource, FileKind, Problem, Problems};

/// The folder of an export's assets that holds any listed scene from outside the asset root.
const OUTSIDE_SCENES: &str = "listed-scenes";

/// A project's game, with every file that it can reach.
pub struct Game {
    pub(crate) project: Project,
    pub(crate) shipping: Shipping,
    details: gullin_project::Game,
    entry_scene: AssetId,
    files: BTreeMap<AssetId, Vec<u8>>,
    /// The project's scenes, prefabs, textures, sounds and the like that nothing leads to.
    pub left_out: Vec<AssetId>,
}

impl Game {
    /// Gathers the game of the project in a folder. `report_scene` is the path to that folder from
    /// the one that its bug reports will be put in.
    pub fn gather(folder: &Path, report_scene: String) -> Result<Self, Problem> {
        let project = Project::open(folder)?;
        let (shipping, main_scene) = (Shipping::parse(project.file())?, project.main_scene()?);
        let (assets, document) = (disk::open_scene(folder)?.assets, project.document());

        let mut files = BTreeMap::new();
        let included = document.include.iter().map(String::as_str);
        for id in reachable_assets(&assets, &Codebase::compile(&assets), included) {
            files.insert(id.clone(), assets.bytes(&id)?);
        }
        let mut add_scene = |path: PathBuf| -> Result<AssetId, Problem> {
            let id = scene_id(&path, &project.asset_root())?;
            files.insert(id.clone(), disk::read_bytes(&path)?);
            Ok(id)
        };
        let entry_scene = add_scene(main_scene)?;
        let mut scenes = vec![entry_scene.to_string()];
        for path in &document.scenes {
            scenes.push(add_scene(project.named_file(path)?)?.to_string());
        }

        let mut left_out = assets.all();
        left_out.retain(|id| is_loadable(id) && !files.contains_key(id));
        let name = match document.name.trim() {
            "" => folder.file_name().map_or("Game".into(), |name| name.to_string_lossy()),
            _ => document.name.as_str().into(),
        };
        let details = gullin_project::Game {
            name: name.into_owned(),
            scenes,
            stylesheets: assets.stylesheets(),
            report: shipping.report.clone(),
            report_scene,
        };
        Ok(Self { project, shipping, details, entry_scene, files, left_out })
    }

    /// The name that players see.
    pub(crate) fn name(&self) -> &str {
        &self.details.name
    }

    /// Makes its bundle, with each sound as `prepare_clip` leaves it. The bundle is checked by itself,
    /// so a game that would lack a file is never shipped.
    pub(crate) fn bundle(
        &self,
        prepare_clip: fn(&str, Vec<u8>) -> Result<Vec<u8>, Problem>,
    ) -> Result<Arc<Bundle>, Problems> {
        let mut files = self.files.clone();
        for (id, bytes) in files.iter_mut().filter(|(id, _)| id.kind() == Some(FileKind::Sound)) {
            *bytes = prepare_clip(id.as_str(), std::mem::take(bytes))?;
        }
        let bundle = Arc::new(Bundle::of(self.details.clone(), &self.entry_scene, files));
        let mut errors = check_project(bundle.clone() as Arc<dyn AssetSource>, check_clip);
        errors.retain(|problem| !problem.is_warning());
        if errors.is_empty() {
            return Ok(bundle);
        }
        errors.push(
            Problem::invalid("the game has those errors when it has only the files that it names")
                .help(
                    "mend them, or list any missing file under `[assets] include` in sindri.toml",
                ),
        );
        Err(Problems(errors))
    }
}

/// The id that a listed scene has in an export.
fn scene_id(path: &Path, asset_root: &Path) -> Result<AssetId, Problem> {
    let outside = || Path::new(OUTSIDE_SCENES).join(path.file_name().unwrap_or_default());
    let relative = path.strip_prefix(asset_root).map_or_else(|_| outside(), Path::to_owned);
    AssetId::new(&relative.to_string_lossy()).map_err(|error| Problem::invalid(error.to_string()))
}
