//! Starting a game from an export.

use std::sync::Arc;

use gullin_frame::Viewport;
use gullin_project::Bundle;
use gullin_recording::{Journal, Opening, masked_save};
use gullin_session::{Session, SessionOptions};
use gullin_sim::SaveStore;
use gullin_world::{OpenScene, Problem, Problems};

use crate::{Autoplay, Launcher, Notice};

/// The launcher of an exported game, whose files never change. It passes each notice to a function.
pub struct Shipped<F>(pub F);

impl<F: FnMut(Notice)> Launcher for Shipped<F> {
    fn autoplay(&mut self, _: &mut Session) -> Autoplay {
        Autoplay::HandOver
    }

    fn reopen_scene(&mut self) -> Result<OpenScene, Problem> {
        Err(cannot_reload())
    }

    fn restart(&mut self) -> Result<Session, Problems> {
        Err(cannot_reload().into())
    }

    fn notify(&mut self, notice: Notice) {
        (self.0)(notice);
    }
}

fn cannot_reload() -> Problem {
    Problem::invalid("an exported game cannot be reloaded")
}

/// Loads an exported game, and begins the journal that its bug reports are written from.
pub fn start_shipped(
    bundle: &Arc<Bundle>,
    save: SaveStore,
    viewport: Viewport,
) -> Result<(Session, Journal), Problems> {
    let ledger = bundle.ledger();
    let keeps_typed_text = ledger.game.report.typed_text;
    // Nothing can have been typed into a game that has no field.
    let shown_save = if keeps_typed_text || !bundle.quotes("sindri.ui.text_input") {
        save.clone()
    } else {
        masked_save(&save, &|text| bundle.quotes(text))
    };
    let opening = Opening {
        scene: ledger.game.report_scene.clone(),
        build: ledger.content_root.clone(),
        is_save_masked: shown_save.values() != save.values(),
        save: shown_save,
        keeps_typed_text,
    };
    let mut options = SessionOptions::default();
    (options.save, options.viewport) = (save, viewport);
    let session = Session::load(&bundle.entry_scene()?, bundle.clone(), options)?;
    let journal = Journal::new(opening, &session);
    Ok((session, journal))
}

/// A game's name as part of a file's name.
pub fn file_stem(name: &str) -> String {
    name.to_lowercase().replace(|character: char| !character.is_alphanumeric(), "-")
}
