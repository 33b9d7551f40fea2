use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Anchor;
use super::binder::Binder;
use super::registry::Declared;
use super::rules::{Rule, Ruled, first, not_negative};

/// `sindri.shape`: a figure in the world, one unit square.
pub type Shape = ShapeOn<false>;

/// `sindri.ui.shape`: a figure on the screen, placed as a [`UiImage`](super::UiImage) is.
pub type UiShape = ShapeOn<true>;

/// A figure that is drawn from its outline, and so is sharp at any size.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default = "ShapeOn::<SCREEN>::default")]
#[non_exhaustive]
pub struct ShapeOn<const SCREEN: bool> {
    /// Its outline.
    pub kind: ShapeKind,
    /// A polygon's sides, or a grid's cells on a side.
    pub count: f32,
    /// A polygon's own vertices, from −0.5 to 0.5. Three to eight are used.
    pub points: Vec<[f32; 2]>,
    /// The colour inside it.
    pub fill: [f32; 4],
    /// The colour of its outline.
    pub stroke: [f32; 4],
    /// As a fraction of its size.
    pub stroke_width: f32,
    /// A rectangle's, as a fraction of its shorter side.
    pub corner_radius: f32,
    /// How many the stroke is cut into, or zero.
    pub dashes: f32,
    /// The share of each dash that is drawn.
    pub dash_duty: f32,
    /// Where the stroke starts, in turns clockwise from the top.
    pub sweep_start: f32,
    /// How far round it goes.
    pub sweep_turns: f32,
    /// How it meets what is under it.
    pub blend: ShapeBlend,
    /// A higher layer draws in front.
    pub layer: i32,
    /// On the screen, the point of the frame that it is placed from.
    pub anchor: Anchor,
    /// On the screen, what it casts.
    pub shadow: ShapeShadow,
}

/// The outline of a shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "the names say it all")]
pub enum ShapeKind {
    Rect,
    Ellipse,
    Polygon,
    Grid,
}

/// How a shape meets what is under it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ShapeBlend {
    /// It covers.
    Over,
    /// It is light, and so is added and never darkened.
    Add,
}

/// A soft copy of a shape, under it. Its lengths are the overlay's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct ShapeShadow {
    /// With no alpha there is none.
    pub color: [f32; 4],
    /// How far it is moved.
    pub offset: [f32; 2],
    /// How far its edge is softened.
    pub blur: f32,
    /// How far it is grown.
    pub spread: f32,
}

impl<const SCREEN: bool> Default for ShapeOn<SCREEN> {
    fn default() -> Self {
        Self {
            kind: ShapeKind::Rect,
            count: 6.0,
            points: Vec::new(),
            fill: [0.0; 4],
            stroke: [0.0; 4],
            stroke_width: 0.0,
            corner_radius: 0.0,
            dashes: 0.0,
            dash_duty: 0.5,
            sweep_start: 0.0,
            sweep_turns: 1.0,
            blend: ShapeBlend::Over,
            layer: 0,
            anchor: Anchor::Center,
            shadow: ShapeShadow::default(),
        }
    }
}

impl<const SCREEN: bool> Ruled for ShapeOn<SCREEN> {
    fn broken_rule(&self) -> Option<Rule> {
        first([
            not_negative("stroke_width", self.stroke_width),
            not_negative("shadow.blur", self.shadow.blur),
        ])
    }
}

impl<const SCREEN: bool> Declared for ShapeOn<SCREEN> {
    const KEY: &str = if SCREEN { "sindri.ui.shape" } else { "sindri.shape" };
    const REQUIRED: &[&str] = &[];

    fn bind(&mut self, binder: &mut Binder<'_>) {
        binder.keep_rules(self);
        let least = match self.kind {
            ShapeKind::Polygon if self.points.len() < 3 => 3.0,
            ShapeKind::Grid => 1.0,
            _ => f32::MIN,
        };
        binder.warn_if(
            self.count < least,
            "count",
            "a polygon has at least 3 sides, and a grid 1 cell",
        );
        binder.warn_if(
            !(0.0..=1.0).contains(&self.dash_duty),
            "dash_duty",
            "this is a share, from 0 to 1",
        );
        binder.warn_if(self.sweep_turns < 0.0, "sweep_turns", "a negative sweep draws no stroke");
        binder.warn_if(self.points.len() > 8, "points", "only the first eight points are used");
        binder.warn_if(
            !SCREEN && self.shadow != ShapeShadow::default(),
            "shadow",
            "only a `sindri.ui.shape` casts a shadow",
        );
    }
}
