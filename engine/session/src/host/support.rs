//! What the host's members share: conversions between Decay's values and the engine's.

use glam::DVec2;
use gullin_decay::{Api, Fault, Handle, Scope};
use gullin_world::EntityId;

use crate::game::Game;

pub(super) type Text = std::sync::Arc<str>;

/// Turns a problem from the engine into a script's runtime error.
pub(super) fn refusal(problem: gullin_world::Problem) -> Fault {
    Fault::host(problem.summary())
}

#[inline]
pub(super) fn handle(entity: EntityId) -> Handle {
    Handle(entity.to_bits())
}

/// Declares a colour that is stored as four 32-bit channels.
pub(super) fn colour(
    api: &mut Api<Game>,
    scope: Scope,
    name: &'static str,
    doc: &'static str,
    get: impl Fn(&Game, Handle) -> Result<[f32; 4], Fault> + Send + Sync + 'static,
    place: impl Fn(&mut Game, Handle) -> Result<&mut [f32; 4], Fault> + Copy + Send + Sync + 'static,
) {
    api.property_by_parts(
        scope,
        name,
        doc,
        move |game, entity| Ok(get(game, entity)?.map(f64::from)),
        move |game, entity, colour| {
            place(game, entity)
                .and_then(|channels| narrow(colour).map(|narrowed| *channels = narrowed))
        },
        move |game, entity, at, number| {
            place(game, entity)
                .and_then(|channels| narrow([number]).map(|[narrowed]| channels[at % 4] = narrowed))
        },
    );
}

/// Converts a script's 64-bit numbers to the 32-bit ones that the engine stores. It fails if one is
/// not finite in 32 bits.
#[inline]
pub(super) fn narrow<const N: usize>(numbers: [f64; N]) -> Result<[f32; N], Fault> {
    let narrowed = numbers.map(|number| number as f32);
    match narrowed.iter().position(|number| !number.is_finite()) {
        None => Ok(narrowed),
        Some(at) => Err(Fault::host(format!(
            "expected a finite number that fits in 32 bits, found {}",
            numbers[at]
        ))),
    }
}

/// Converts a script's number to a mask of physics layers.
pub(super) fn layer_mask(mask: f64) -> Result<u32, Fault> {
    if f64::from(mask as u32) == mask {
        Ok(mask as u32)
    } else {
        Err(Fault::host(format!("a mask is a whole number from 0 to {}, not {mask}", u32::MAX)))
    }
}

/// Checks that a point would be finite in 32 bits, and returns it at full precision.
pub(super) fn point(numbers: [f64; 2]) -> Result<DVec2, Fault> {
    narrow(numbers).map(|_| numbers.into())
}

/// A stored number as it would be written, so that one which was set to 0.3 equals 0.3.
pub(super) fn shortest_decimal(stored: f32) -> f64 {
    stored.to_string().parse().unwrap_or(f64::from(stored))
}
