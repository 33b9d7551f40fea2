/// The curve that shapes progress through a change. These are the curves of CSS.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    serde::Serialize,
    serde::Deserialize,
    schemars::JsonSchema,
)]
#[serde(rename_all = "kebab-case")]
#[expect(missing_docs, reason = "each is the curve of that name")]
pub enum Easing {
    #[default]
    Linear,
    Ease,
    EaseIn,
    EaseOut,
    EaseInOut,
}

impl Easing {
    /// Every curve, with the name that scripts and scenes use for it.
    pub const NAMES: [(&str, Self); 5] = [
        ("linear", Self::Linear),
        ("ease", Self::Ease),
        ("ease-in", Self::EaseIn),
        ("ease-out", Self::EaseOut),
        ("ease-in-out", Self::EaseInOut),
    ];

    /// How far along a change is, at a fraction of its time. It is exact at both ends.
    pub fn apply(self, time: f64) -> f64 {
        let [x1, y1, x2, y2] = match self {
            _ if time <= 0.0 || time >= 1.0 => return time.clamp(0.0, 1.0),
            Self::Linear => return time,
            Self::Ease => [0.25, 0.1, 0.25, 1.0],
            Self::EaseIn => [0.42, 0.0, 1.0, 1.0],
            Self::EaseOut => [0.0, 0.0, 0.58, 1.0],
            Self::EaseInOut => [0.42, 0.0, 0.58, 1.0],
        };
        let bezier =
            |a: f64, b: f64, t: f64| 3.0 * t * (1.0 - t) * (a * (1.0 - t) + b * t) + t * t * t;
        // The curve's X only rises, so a binary search finds its parameter. It needs only the
        // precision of a 32-bit float.
        let (mut parameter, mut step) = (0.5, 0.25);
        for _ in 0..32 {
            parameter += if bezier(x1, x2, parameter) < time { step } else { -step };
            step /= 2.0;
        }
        bezier(y1, y2, parameter)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_curve_passes_through_the_point_that_its_controls_give() {
        // At a parameter of one half, a coordinate is 3/8 of its two controls, plus 1/8.
        for (easing, x, y) in [
            (Easing::Ease, 0.3125, 0.5375),
            (Easing::EaseIn, 0.6575, 0.5),
            (Easing::EaseOut, 0.3425, 0.5),
            (Easing::EaseInOut, 0.5, 0.5),
            (Easing::Linear, 0.3, 0.3),
        ] {
            assert!((easing.apply(x) - y).abs() < 1e-8, "{easing:?}");
            assert_eq!([easing.apply(0.0), easing.apply(1.0)], [0.0, 1.0]);
        }
    }
}
