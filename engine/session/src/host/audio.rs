use gullin_decay::{Api, Fault, Scope};
use gullin_sim::AudioIntent;
use gullin_world::AssetId;

use super::support::Text;
use crate::game::{Game, clip_id};
use crate::state::NameKind;

pub(super) fn declare(api: &mut Api<Game>) {
    let doc = "[Sound](sound.md). A clip is an asset id, a volume is from 0 to 1, and every bus is under `\"master\"`.";
    let scope = api.scope(Scope::GLOBAL, "Audio", doc);
    for (signature, doc, bus, looped) in [
        ("play(clip, volume)", "Once, through `\"effects\"`.", "effects", false),
        ("loop(clip, volume)", "Until stopped, through `\"music\"`.", "music", true),
    ] {
        api.command(scope, signature, doc, move |game, (clip, volume): (Text, f64)| {
            play(game, (bus.into(), clip, volume), looped)
        });
    }
    api.command(
        scope,
        "play_on(bus, clip, volume)",
        "Once, through any bus.",
        |game, arguments| play(game, arguments, false),
    );
    api.command(
        scope,
        "loop_on(bus, clip, volume)",
        "Until stopped, through any bus.",
        |game, arguments| play(game, arguments, true),
    );
    api.command(
        scope,
        "set_volume(bus, volume)",
        "It outlasts `stop_all` and a change of scene.",
        |game, (bus, volume): (Text, f64)| {
            intend(game, AudioIntent::SetVolume { bus, volume: checked(volume)? })
        },
    );
    api.query(scope, "volume(bus)", "1 until it is set.", |game, (bus,): (Text,)| {
        let volume = game.sim.audio.volume(&bus);
        game.note_lookup(NameKind::Bus, &bus, volume != 1.0);
        Ok(f64::from(volume))
    });
    api.command(scope, "stop_all()", "Stops every voice.", |game, ()| {
        intend(game, AudioIntent::StopAll)
    });
    api.command(scope, "pause_all()", "Holds every voice.", |game, ()| {
        intend(game, AudioIntent::PauseAll)
    });
    api.command(scope, "resume_all()", "Lets them go on.", |game, ()| {
        intend(game, AudioIntent::ResumeAll)
    });
}

/// A clip that is missing or is no sound is reported like any other bad asset, and does not stop the script.
fn play(
    game: &mut Game,
    (bus, clip, volume): (Text, Text, f64),
    looped: bool,
) -> Result<(), Fault> {
    let (clip, volume) = (clip_id(&clip), checked(volume)?);
    if game.sim.audio.plays(&clip) == 0 {
        let id = AssetId::new(&clip).map_err(Fault::host)?;
        if let Err(problem) = game.world.assets().source().require_sound(&id) {
            game.report_from_caller(
                problem.note(format!("`Audio` was asked for it in frame {}", game.current_frame())),
            );
        }
    }
    intend(game, AudioIntent::Play { clip, bus, volume, looped, source: None })
}

fn intend(game: &mut Game, intent: AudioIntent) -> Result<(), Fault> {
    game.intend(intent);
    Ok(())
}

fn checked(volume: f64) -> Result<f32, Fault> {
    (0.0..=1.0)
        .contains(&volume)
        .then_some(volume as f32)
        .ok_or_else(|| Fault::host(format!("a volume is from 0 to 1, not {volume}")))
}
