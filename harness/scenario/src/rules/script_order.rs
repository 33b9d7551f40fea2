//! Finding two scripts whose order matters, when a rule that reorders entities changes the game's state.
//!
//! The first scene's list is taken from its own order toward the rule's, one swap of neighbours at a
//! time. Bisecting that finds a swap which changes how the run ends.

use std::sync::Arc;

use gullin_world::EntityId;

use super::{Replay, Rule};
use crate::Play;
use crate::play::{Playback, Seeds};

/// Advice that names two such scripts, if the first scene has any.
pub(crate) fn advice_on_script_order(rule: &Arc<Rule>, play: &Play<'_>) -> Option<String> {
    let start = Playback::new(play.scenario(), Seeds::of(play.scenario())).ok()?;
    let own: Vec<_> = start.session.world().in_scene().collect();
    let wanted: Vec<_> =
        Replay::start(rule.clone(), play.scenario()).ok()?.session().world().in_scene().collect();
    let ending = play.session().trail_hash();
    let changes_ending = |order: &[EntityId]| {
        let mut playback = start.clone();
        playback.session.reorder(order);
        play.tape().events.iter().try_for_each(|event| playback.apply(event)).is_err()
            || playback.session.trail_hash() != ending
    };
    // The first so many in the rule's order, and then the rest in their own.
    let part_way = |count: usize| {
        let mut moved = wanted[..count].to_vec();
        moved.sort_unstable();
        let rest = own.iter().filter(|entity| moved.binary_search(entity).is_err());
        wanted[..count].iter().chain(rest).copied().collect::<Vec<_>>()
    };
    if wanted.len() != own.len() || !changes_ending(&wanted) {
        return None;
    }
    let count = first_for_which(wanted.len(), |count| changes_ending(&part_way(count)));
    let (order, mover) = (part_way(count - 1), wanted[count - 1]);
    let from = order.iter().position(|&entity| entity == mover)?;
    let swaps = first_for_which(from + 1 - count, |swaps| {
        let mut order = order.clone();
        order[from - swaps..=from].rotate_right(1);
        changes_ending(&order)
    });
    let describe = |entity| {
        let scripts: Vec<_> = start.session.script_names(entity).collect();
        let label = start.session.world().label(entity);
        (!scripts.is_empty())
            .then(|| format!("`{}` on `{}`", scripts.join("` and `"), label.escape_debug()))
    };
    let (first, second) = (describe(order[from - swaps])?, describe(mover)?);
    let remedy = if **rule == Rule::SaveReload {
        ", or give the entities ids that sort in the order you need"
    } else {
        ""
    };
    Some(format!(
        "the game depends on {first} running before {second}: have one send the other a message or an event{remedy}"
    ))
}

/// A number up to `last` for which a test is true, and false for the one before. It is taken to be false
/// for 0 and true for `last`.
fn first_for_which(last: usize, is_true: impl Fn(usize) -> bool) -> usize {
    let (mut low, mut high) = (0, last);
    while high > low + 1 {
        let middle = low.midpoint(high);
        if is_true(middle) {
            high = middle;
        } else {
            low = middle;
        }
    }
    high
}
