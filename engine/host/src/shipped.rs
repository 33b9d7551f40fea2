//! Starting a game from an export.

use std::collections::BTreeSet;
use std::sync::Arc;

use gullin_frame::Viewport;
use gullin_project::Bundle;
use gullin_recording::{Journal, Opening, masked_save};
use gullin_session::{Session, SessionOptions};
use gullin_sim::{Key, KeySet, SaveStore};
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
    let (mut shown_save, mut bound_keys) = (save.clone(), None);
    if !ledger.game.report.typed_text {
        let authored = bundle.quoted_texts();
        // Nothing can have been saved from a field in a game that has none.
        if authored.contains("sindri.ui.text_input") {
            shown_save = masked_save(&save, &|text| authored.contains(text));
        }
        bound_keys = Some(bindable_keys(&authored));
    }
    let opening = Opening {
        scene: ledger.game.report_scene.clone(),
        build: ledger.content_root.clone(),
        is_save_masked: shown_save.values() != save.values(),
        save: shown_save,
        bound_keys,
    };
    let mut options = SessionOptions::default();
    (options.save, options.viewport) = (save, viewport);
    let session = Session::load(&bundle.entry_scene()?, bundle.clone(), options)?;
    let journal = Journal::new(opening, &session);
    Ok((session, journal))
}

/// The keys that a game's input actions may read, given the texts of its files.
fn bindable_keys(authored: &BTreeSet<String>) -> KeySet {
    // With either of these calls, a player can bind any key.
    if authored.iter().any(|text| text.contains("last_pressed") || text.contains("rebind")) {
        let names =
            ('A'..='Z').map(String::from).chain((0..10).map(|digit| format!("Digit{digit}")));
        return names
            .filter_map(|name| Key::from_name(&name))
            .chain([Key::ShiftLeft, Key::ShiftRight])
            .collect();
    }
    let sources = authored.iter().filter_map(|text| text.trim().split_once('.'));
    sources
        .filter(|(device, _)| device.eq_ignore_ascii_case("key"))
        .filter_map(|(_, name)| Key::from_name(name))
        .collect()
}

/// A game's name as part of a file's name.
pub fn file_stem(name: &str) -> String {
    name.to_lowercase().replace(|character: char| !character.is_alphanumeric(), "-")
}
