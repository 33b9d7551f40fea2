use std::f64::consts::{PI, TAU};

use gullin_decay::{Api, Bounds, Scope};

use crate::game::Game;

pub(super) fn declare(api: &mut Api<Game>) {
    let global = Scope::GLOBAL;
    api.number(global, "PI", "Half a turn, in radians.", PI);
    api.number(global, "TAU", "A whole turn, in radians.", TAU);

    api.function(global, "abs(value)", "Without its sign.", |(value,): (f64,)| Ok(value.abs()));
    api.function(global, "ceil(value)", "Rounded up.", |(value,): (f64,)| Ok(value.ceil()));
    api.function(global, "floor(value)", "Rounded down.", |(value,): (f64,)| Ok(value.floor()));
    api.function(
        global,
        "round(value)",
        "Rounded, with halves away from zero.",
        |(value,): (f64,)| Ok(value.round()),
    );
    api.function(global, "sign(value)", "-1, 0 or 1.", |(value,): (f64,)| {
        Ok(if value == 0.0 { 0.0 } else { value.signum() })
    });
    api.function(global, "sqrt(value)", "The square root.", |(value,): (f64,)| Ok(value.sqrt()));
    api.function(global, "exp(value)", "e to this power.", |(value,)| Ok(libm::exp(value)));
    let doc = "The natural logarithm. `log(x) / log(10)` is that to base 10.";
    api.function(global, "log(value)", doc, |(value,)| Ok(libm::log(value)));
    api.function(
        global,
        "pow(base, exponent)",
        "`base` to the power of `exponent`.",
        |(base, exponent)| Ok(libm::pow(base, exponent)),
    );
    api.function(global, "sin(angle)", "The sine.", |(value,)| Ok(libm::sin(value)));
    api.function(global, "cos(angle)", "The cosine.", |(value,)| Ok(libm::cos(value)));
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
    api.function(global, "clamp(value, low, high)", doc, |(value, a, b): (f64, f64, f64)| {
        let (low, high) = if a > b { (b, a) } else { (a, b) };
        Ok(if value < low {
            low
        } else if value > high {
            high
        } else {
            value
        })
    });

    api.bound(&["abs", "sqrt", "exp"], Bounds::NEVER_NEGATIVE);
    api.bound(&["sign", "sin", "cos"], Bounds::Between(-1.0, 1.0));
    api.bound(&["atan2"], Bounds::Between(-PI, PI));
    api.bound(&["min"], Bounds::Smaller);
    api.bound(&["max"], Bounds::Larger);
    api.bound(&["clamp"], Bounds::Clamped);
}
