use gullin_decay::{Api, Carried, Fault, Scope};
use gullin_sim::{SaveStatus, Saved};

use super::support::Text;
use crate::game::Game;
use crate::state::NameKind;

pub(super) fn declare(api: &mut Api<Game>) {
    let doc = "What the game [remembers](saves.md) between runs. A missing key, or one of another type, gives `fallback`.";
    let scope = api.scope(Scope::GLOBAL, "Save", doc);
    kind(api, scope, ["number(key, fallback)", "set_number(key, value)"], Saved::Number, |saved| {
        if let Saved::Number(number) = saved { Some(*number) } else { None }
    });
    kind(api, scope, ["flag(key, fallback)", "set_flag(key, value)"], Saved::Flag, |saved| {
        if let Saved::Flag(flag) = saved { Some(*flag) } else { None }
    });
    kind(api, scope, ["text(key, fallback)", "set_text(key, value)"], Saved::Text, |saved| {
        if let Saved::Text(text) = saved { Some(text.clone()) } else { None }
    });
    api.query(scope, "has(key)", "Whether it holds anything.", |game, (key,): (Text,)| {
        Ok(saved(game, &key).is_some())
    });
    api.command(scope, "clear()", "Removes every key.", |game, ()| {
        game.sim.saves.clear();
        Ok(())
    });
    for (signature, doc, status) in [
        ("is_new()", "Whether nothing was stored when the run began.", SaveStatus::New),
        ("is_damaged()", "Whether something was, and could not be read.", SaveStatus::Damaged),
        (
            "is_from_newer()",
            "Whether it was of a newer format, and so was left unread.",
            SaveStatus::Newer,
        ),
    ] {
        api.query(scope, signature, doc, move |game, ()| Ok(game.sim.saves.status() == status));
    }
}

fn saved<'g>(game: &'g Game, key: &Text) -> Option<&'g Saved> {
    let found = game.sim.saves.values().get(key);
    game.note_lookup(NameKind::SaveKey, key, found.is_some());
    found
}

fn kind<T: Carried>(
    api: &mut Api<Game>,
    scope: Scope,
    [get, set]: [&'static str; 2],
    wrap: fn(T) -> Saved,
    unwrap: fn(&Saved) -> Option<T>,
) {
    api.query(scope, get, "Reads one.", move |game, (key, fallback): (Text, T)| {
        Ok(saved(game, &key).and_then(unwrap).unwrap_or(fallback))
    });
    api.command(scope, set, "Stores one.", move |game, (key, value): (Text, T)| {
        game.note_lookup(NameKind::SaveKey, &key, true);
        game.sim
            .saves
            .set(key, wrap(value))
            .then_some(())
            .ok_or_else(|| Fault::host("only a finite number can be saved"))
    });
}
