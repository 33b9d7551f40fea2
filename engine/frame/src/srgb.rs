//! Converting between sRGB levels and linear light, each from 0 to 1.

/// The linear light that an sRGB level stands for.
pub fn linear_from_srgb(level: f64) -> f64 {
    if level <= 0.040_45 { level / 12.92 } else { libm::pow((level + 0.055) / 1.055, 2.4) }
}

/// The sRGB level of some linear light.
pub fn srgb_from_linear(light: f64) -> f64 {
    if light <= 0.003_130_8 { 12.92 * light } else { 1.055 * libm::pow(light, 1.0 / 2.4) - 0.055 }
}
