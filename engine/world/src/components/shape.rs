use super::Anchor;
use super::prelude::*;

/// `sindri.shape`: a figure in the world, one unit square.
pub type Shape = ShapeOn<false>;

/// `sindri.ui.shape`: a figure on the screen, placed as a [`UiImage`](super::UiImage) is.
pub type UiShape = ShapeOn<true>;

/// A figure that is drawn from its outline, and so is sharp at any size. It is one unit square before its entity's
/// scale.
#[component(key = if SCREEN { "sindri.ui.shape" } else { "sindri.shape" }, shows = [if SCREEN { Appearance::UiShape } else { Appearance::Shape }])]
#[non_exhaustive]
pub struct ShapeOn<const SCREEN: bool> {
    /// The figure's outline.
    #[field(default = ShapeKind::Rect)]
    pub kind: ShapeKind,
    /// The number of a polygon's sides, or of a grid's cells on a side.
    #[field(default = 6.0)]
    pub count: f32,
    /// A polygon's own vertices, from −0.5 to 0.5. Three to eight are used.
    pub points: Vec<[f32; 2]>,
    /// The colour inside the outline.
    #[field(color)]
    pub fill: [f32; 4],
    /// The colour of the outline.
    #[field(color)]
    pub stroke: [f32; 4],
    /// The width of the outline, as a fraction of the figure's size.
    #[field(min = 0)]
    pub stroke_width: f32,
    /// The radius of a rectangle's corners, as a fraction of its shorter side.
    pub corner_radius: f32,
    /// How many dashes the outline is cut into, or 0 for a whole line.
    pub dashes: f32,
    /// The share of each dash that is drawn, from 0 to 1.
    #[field(default = 0.5)]
    pub dash_duty: f32,
    /// Where the outline starts, in turns clockwise from the top.
    pub sweep_start: f32,
    /// How far round the outline goes, in turns.
    #[field(default = 1.0)]
    pub sweep_turns: f32,
    /// How it is blended with what is under it.
    #[field(default = ShapeBlend::Over)]
    pub blend: ShapeBlend,
    /// Its layer. A higher layer draws in front.
    #[field(layer)]
    pub layer: i32,
    /// On the screen, the point of the frame that it is placed from.
    #[field(default = Anchor::Center)]
    pub anchor: Anchor,
    /// On the screen, a soft copy of the figure that is drawn under it.
    pub shadow: ShapeShadow,
}

/// The outline of a shape.
#[choices]
#[expect(missing_docs, reason = "the names say it all")]
pub enum ShapeKind {
    Rect,
    Ellipse,
    Polygon,
    Grid,
}

/// How a shape meets what is under it.
#[choices]
pub enum ShapeBlend {
    /// It covers.
    Over,
    /// It is light, and so is added and never darkened.
    Add,
}

/// A soft copy of a shape, under it. Its lengths are in overlay units.
#[fields]
#[derive(Copy, PartialEq)]
pub struct ShapeShadow {
    /// The shadow's colour. With an alpha of 0 there is no shadow.
    #[field(color)]
    pub color: [f32; 4],
    /// How far the shadow is moved from the shape.
    pub offset: [f32; 2],
    /// How far the shadow's edge is softened.
    #[field(min = 0)]
    pub blur: f32,
    /// How much larger than the shape the shadow is.
    pub spread: f32,
}

impl<const SCREEN: bool> Checked for ShapeOn<SCREEN> {
    fn bind(&mut self, binder: &mut Binder<'_>) {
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
