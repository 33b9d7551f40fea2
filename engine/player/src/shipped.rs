//! Playing an exported game from the folder that it was exported to.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;
use std::{env, fs};

use etcetera::BaseStrategy;
use gullin_disk::{self as disk, FileSaves};
use gullin_frame::Viewport;
use gullin_host::{Keeping, Notice, Shipped, file_stem, start_shipped};
use gullin_project::{Bundle, Ledger};
use gullin_sim::{SaveKeeper, SaveStore};
use gullin_world::{Problem, Problems};

use crate::settings::ShippedKeys;
use crate::{Settings, play};

/// The file that the game with this name keeps its save in, if the system has a folder for such data.
pub fn usual_save(name: &str) -> Option<PathBuf> {
    Some(data_folder()?.join(file_stem(name) + ".save"))
}

/// Plays the game in a folder until its window is closed, and says whether it ran without an error.
/// `settings` may already have its flag for quitting.
pub fn play_export(folder: &Path, mut settings: Settings) -> Result<bool, Problems> {
    let bundle = Arc::new(read_bundle(folder)?);
    let (game, mut save) = (&bundle.ledger().game, SaveStore::default());
    if let Some(path) = usual_save(&game.name) {
        let (keeper, store) = SaveKeeper::open(FileSaves::new(&path));
        (settings.saves, save) = (Some(keeper), store);
    }
    let size = Viewport::new(1280, 720).unwrap_or_default();
    let (session, journal) = start_shipped(&bundle, save, size)?;
    let keys = ShippedKeys { report: game.report.clone(), note: Arc::default() };
    let note = keys.note.clone();
    (settings.title, settings.size) = (game.name.clone(), Some(size));
    (settings.keeping, settings.shipped) = (Keeping::Journal(journal.into()), Some(keys));

    let mut launcher = Shipped(|notice| match notice {
        Notice::Printed(line) => println!("{line}"),
        Notice::Problem(problem) => eprintln!("{problem}\n"),
        Notice::Status(_) => {}
        Notice::Report(text) => {
            let report = report_path(&game.name, folder);
            let written = fs::create_dir_all(report.with_file_name(""))
                .and_then(|()| fs::write(&report, text));
            let outcome = match written {
                Ok(()) => format!("a bug report is saved as {}", report.display()),
                Err(error) => format!("cannot write {}: {error}", report.display()),
            };
            eprintln!("{outcome}");
            note.set(outcome);
        }
    });
    play(session, &mut launcher, settings, |ending| !ending.outcome.has_errors)
        .map_err(|error| Problem::invalid(error.to_string()).into())
}

fn read_bundle(folder: &Path) -> Result<Bundle, Problem> {
    let read = |path: &str| {
        disk::read_bytes(&folder.join(path)).map_err(|problem| {
            Problem::invalid(problem.message())
                .help("keep this program beside the `assets` folder that it was exported with")
        })
    };
    let ledger = Ledger::parse(&read(Ledger::PATH)?)?;
    let mut bundle = Bundle::awaiting(ledger.clone());
    for id in ledger.assets.keys() {
        bundle.add(id, read(&ledger.path_of(id))?)?;
    }
    Ok(bundle)
}

/// Where a report that is saved now goes.
fn report_path(name: &str, game_folder: &Path) -> PathBuf {
    let downloads = env::home_dir().map(|home| home.join("Downloads")).filter(|path| path.is_dir());
    let folder = downloads.or_else(data_folder).unwrap_or_else(|| game_folder.to_owned());
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis();
    folder.join(format!("{}-report-{now}.scenario.toml", file_stem(name)))
}

fn data_folder() -> Option<PathBuf> {
    Some(etcetera::base_strategy::choose_native_strategy().ok()?.data_dir().join("gullin"))
}
