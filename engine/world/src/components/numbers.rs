//! The numbers inside components that can be written by path, with no JSON in between.
//!
//! Those listed here take effect as they are. One that loading works something out from, such as a
//! map's width or a collider's shape, is left out.

use gullin_frame::{Bloom, Grade};

use super::registry::Declared;
use super::{
    AudioSource, Burst, Camera, CameraBehavior, ColorTransform, Component, Confine, Environment,
    Fill, Follow, Light2d, Lighting2d, Outline, Particles, Rule, Ruled, Sequences, Shake, Shape,
    ShapeShadow, Sprite, SpriteAnimation, Text, TextShadow, UiBox, UiGrid, UiImage, UiLayout,
    UiScroll, UiShape, UiSlider, UiText,
};
use crate::{EntityId, World};

/// Why a number was not written.
pub(super) enum Refusal {
    NoComponent,
    NoNumber,
    Breaks(Rule),
}

/// Writes a number of an entity's component, given the name of its part and the path inside it.
pub(super) type Writer =
    fn(&mut World, EntityId, Option<&str>, &[String], f64) -> Result<(), Refusal>;

trait Numbers {
    /// Replaces the number at a path, and returns what it was.
    fn swap_in(&mut self, path: &[String], number: f64) -> Option<f64>;
}

macro_rules! leaves {
    ($($type:ty: $narrow:expr,)*) => {$(
        impl Numbers for $type {
            fn swap_in(&mut self, path: &[String], number: f64) -> Option<f64> {
                path.is_empty().then(|| std::mem::replace(self, $narrow(number)).into())
            }
        }
    )*};
}

leaves! {
    f64: |it| it,
    f32: |it| it as f32,
    i32: |it: f64| it.round() as i32,
    u32: |it: f64| it.round() as u32,
}

impl<T: Numbers> Numbers for [T] {
    fn swap_in(&mut self, path: &[String], number: f64) -> Option<f64> {
        let (index, rest) = path.split_first()?;
        self.get_mut(index.parse::<usize>().ok()?)?.swap_in(rest, number)
    }
}

impl<T: Numbers, const N: usize> Numbers for [T; N] {
    fn swap_in(&mut self, path: &[String], number: f64) -> Option<f64> {
        self.as_mut_slice().swap_in(path, number)
    }
}

impl<T: Numbers> Numbers for Option<T> {
    fn swap_in(&mut self, path: &[String], number: f64) -> Option<f64> {
        self.as_mut()?.swap_in(path, number)
    }
}

macro_rules! structs {
    ($($type:ty: $($field:ident)*;)*) => {$(
        impl Numbers for $type {
            fn swap_in(&mut self, path: &[String], number: f64) -> Option<f64> {
                let (name, rest) = path.split_first()?;
                match name.as_str() {
                    $(stringify!($field) => self.$field.swap_in(rest, number),)*
                    _ => None,
                }
            }
        }
    )*};
}

macro_rules! components {
    ($($type:ty: $($field:ident)*;)*) => {
        structs! { $($type: $($field)*;)* }

        /// The way to write one of the fields of the component with this key, if it is listed.
        pub(super) fn writer(key: &str, field: &str) -> Option<Writer> {
            $(if key == <$type>::KEY && [$(stringify!($field)),*].contains(&field) {
                return Some(write::<$type>);
            })*
            None
        }
    };
}

structs! {
    Bloom: threshold knee intensity passes;
    ColorTransform: multiply offset;
    Confine: min max;
    Fill: amount;
    Follow: offset dead_zone smoothing max_speed;
    Grade: exposure contrast saturation vignette;
    Lighting2d: ambient;
    Outline: width color;
    Shake: trauma strength decay frequency;
    ShapeShadow: color offset blur spread;
    TextShadow: offset softness color;
}

components! {
    AudioSource: volume;
    Burst: count speed spread lifetime size drag;
    Camera: near far vertical_fov_degrees vertical_size;
    CameraBehavior: follow confine shake;
    Environment: background lighting_2d bloom post_process;
    Light2d: color intensity radius falloff height offset shadow_reach shadow_source_radius cone_angle cone_direction cone_softness;
    Particles: rate per_distance max lifetime lifetime_spread speed speed_spread direction spread shape_size offset gravity drag size size_end spin;
    Sequences: speed;
    Shape: count points fill stroke stroke_width corner_radius dashes dash_duty sweep_start sweep_turns layer;
    Sprite: tint color_transform layer size offset shader_params;
    SpriteAnimation: speed;
    Text: values font_size line_height color layer bounds letter_spacing visible outline shadow;
    UiBox: margin padding grow shrink basis order min_size max_size;
    UiGrid: gap;
    UiImage: tint layer fill;
    UiLayout: spacing;
    UiScroll: content_height offset;
    UiShape: count points fill stroke stroke_width corner_radius dashes dash_duty sweep_start sweep_turns layer shadow;
    UiSlider: min max value step;
    UiText: values font_size line_height color layer bounds letter_spacing visible outline shadow;
}

impl Ruled for AudioSource {}
impl Ruled for Sprite {}
impl Ruled for UiBox {}
impl Ruled for UiGrid {}
impl Ruled for UiImage {}
impl Ruled for UiLayout {}

fn write<T: Component + Numbers + Ruled>(
    world: &mut World,
    entity: EntityId,
    part: Option<&str>,
    path: &[String],
    number: f64,
) -> Result<(), Refusal> {
    let component = world.part_mut::<T>(entity, part).ok_or(Refusal::NoComponent)?;
    let before = component.swap_in(path, number).ok_or(Refusal::NoNumber)?;
    component.broken_rule().map_or(Ok(()), |rule| {
        component.swap_in(path, before);
        Err(Refusal::Breaks(rule))
    })
}
