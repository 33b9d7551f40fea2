use std::f64::consts::{PI, TAU};

use gullin_decay::{Api, Scope};

use crate::game::Game;

pub(super) fn declare(api: &mut Api<Game>) {
    let global = Scope::GLOBAL;
    api.number(global, "PI", "Half a turn, in radians.", PI);
    api.number(global, "TAU", "A whole turn, in radians.", TAU);

    api.function(global, "abs(value)", "Without its sign.", |(it,): (f64,)| Ok(it.abs()));
    api.function(global, "ceil(value)", "Rounded up.", |(it,): (f64,)| Ok(it.ceil()));
    api.function(global, "floor(value)", "Rounded down.", |(it,): (f64,)| Ok(it.floor()));
    api.function(global, "round(value)", "Rounded, with halves away from zero.", |(it,): (f64,)| {
        Ok(it.round())
    });
    api.function(global, "sign(value)", "-1, 0 or 1.", |(it,): (f64,)| {
        Ok(if it == 0.0 { 0.0 } else { it.signum() })
    });
    api.function(global, "sqrt(value)", "The square root.", |(it,): (f64,)| Ok(it.sqrt()));
    api.function(global, "exp(value)", "e to this power.", |(it,)| Ok(libm::exp(it)));
    api.function(global, "sin(angle)", "The sine.", |(it,)| Ok(libm::sin(it)));
    api.function(global, "cos(angle)", "The cosine.", |(it,)| Ok(libm::cos(it)));
    api.function(global, "atan2(y, x)", "The angle of a direction.", |(y, x)| {
        Ok(libm::atan2(y, x))
    });
    api.function(global, "min(a, b)", "The smaller.", |(a, b)| Ok(libm::fmin(a, b)));
    api.function(global, "max(a, b)", "The larger.", |(a, b)| Ok(libm::fmax(a, b)));
    api.function(
        global,
        "lerp(a, b, t)",
        "`t` of the way from `a` to `b`.",
        |(a, b, t): (f64, f64, f64)| Ok(a + (b - a) * t),
    );
    let doc = "Kept between two bounds, given in either order.";
    api.function(global, "clamp(value, low, high)", doc, |(it, a, b): (f64, f64, f64)| {
        let (low, high) = if a > b { (b, a) } else { (a, b) };
        Ok(if it < low {
            low
        } else if it > high {
            high
        } else {
            it
        })
    });
}
