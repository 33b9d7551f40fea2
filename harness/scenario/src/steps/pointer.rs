//! `pointer`: moving or capturing the mouse.

use gullin_sim::InputEvent;
use gullin_world::Problem;
use schemars::JsonSchema;
use serde::Deserialize;

use super::StepTable;
use crate::KeyContent;
use crate::descriptor::{Descriptor, Role, keys};
use crate::play::Point;
use crate::read::{Reader, Target, TargetOr, distance_in_pixels};

keys! {
    /// Moves the mouse, takes it out of the frame, or captures it.
    pointer: TargetOr<PointerTable>,
}

pub(super) const STEPS: &[Descriptor] =
    &[Descriptor::new("pointer", Role::InstantInput, read).holding(KeyContent::Targets)];

#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct PointerTable {
    /// Whether the game has captured the mouse.
    locked: Option<bool>,
    at: Option<Target>,
    /// How far right and down the entity to point, each from 0 to 1.
    within: Option<[f64; 2]>,
    /// Takes the mouse out of the frame.
    away: Option<bool>,
    /// Moves a captured mouse by this many pixels.
    by: Option<[f32; 2]>,
}

fn read(reader: &mut Reader<'_>, table: &mut StepTable) {
    reader.one(table.pointer.pointer.take(), |reader, written| {
        let PointerTable { locked, at, within, away, by } = match written {
            TargetOr::Target(at) => PointerTable { at: Some(at), ..PointerTable::default() },
            TargetOr::Table(table) => table,
        };
        let is_away = away == Some(true);
        if at.is_some() && is_away {
            return Err(Problem::invalid("the pointer cannot be both `at` a place and `away`"));
        }
        if at.is_none() && within.is_some() {
            return Err(Problem::invalid("`within` needs `at`"));
        }
        if locked.is_none() && at.is_none() && !is_away && by.is_none() {
            return Err(Problem::invalid("this does nothing")
                .help("give it `at`, `away = true`, `locked` or `by`"));
        }
        if let Some(is_locked) = locked {
            reader.add_input(InputEvent::PointerLocked(is_locked));
        }
        if let Some(target) = at {
            reader.add_effect(Point { finger: None, target: target.within(within)? });
        }
        if is_away {
            reader.add_input(InputEvent::Pointer(None));
        }
        if let Some(by) = by {
            reader.add_input(InputEvent::PointerMotion(distance_in_pixels(by)?));
        }
        Ok(())
    });
}
