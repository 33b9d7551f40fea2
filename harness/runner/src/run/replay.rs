//! Playing a scenario again from its start, under a rule.

use gullin_session::{Session, SessionOptions};
use gullin_world::disk::OpenScene;
use gullin_world::{Problems, SceneDocument, SourceFile, World};

use super::tape::{Event, Playback};
use crate::rule::Rule;

/// Returns the session at the end of the tape, and whether the rule had anything to change.
pub(super) fn replay(
    rule: Rule,
    scene: &OpenScene,
    seed: u64,
    tape: &[Event<'_>],
) -> Result<(Session, bool), Problems> {
    let (mut document, mut options) = (scene.document.clone(), SessionOptions::seeded(seed));
    let mut step: fn(&mut Session) = Session::step;
    let mut acted = false;
    match rule {
        Rule::DeleteLayers => {
            acted = document.delete_layers() > 0;
            options.ignore_layer_writes = true;
        }
        Rule::SaveReload => {
            acted = !document.entities.is_empty();
            let (world, _) = World::load(&document, scene.assets.clone())?;
            let name = format!("{} (saved again)", document.file().name());
            document =
                SceneDocument::parse(SourceFile::new(name, world.to_document().to_canonical()))?;
        }
        Rule::ReverseEntities => {
            acted = document.entities.len() > 1;
            document.entities.reverse();
        }
        Rule::Reseed => options.seed = !seed,
        Rule::RestoreCheckpoint => step = step_from_checkpoint,
        Rule::NoBatching | Rule::NoCulling => {}
    }

    let mut playback = Playback::new(Session::load(&document, scene.assets.clone(), options)?);
    for &event in tape {
        playback
            .apply(event, step)
            .map_err(|problem| problem.note(format!("in the replay under `{rule}`")))?;
        playback.session.take_output();
    }
    let session = playback.session;
    acted |= match rule {
        Rule::DeleteLayers => session.influence().layer_written,
        Rule::Reseed => session.influence().seed_used,
        Rule::RestoreCheckpoint => session.frame() > 0,
        _ => false,
    };
    Ok((session, acted))
}

/// Runs on past a checkpoint before going back to it, so that any state which the checkpoint
/// shares with the original, or leaves out, shows.
fn step_from_checkpoint(session: &mut Session) {
    let checkpoint = session.clone();
    session.step();
    *session = checkpoint;
    session.step();
}
