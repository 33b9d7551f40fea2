//! What throws flecks. The flecks themselves are not in the world.

use std::sync::Arc;

use gullin_frame::Blend;

use super::prelude::*;
use crate::Region;

/// Flecks that fly every way at once, each time that a script calls `Effects.burst`.
#[component(key = "sindri.effect.burst", shows = [Appearance::Flecks])]
pub struct Burst {
    /// The image of each fleck.
    #[field(required, asset = Texture)]
    texture: Arc<str>,
    /// How many flecks one burst throws.
    #[field(default = 12, live)]
    pub count: u32,
    /// A fleck's speed, in units a second.
    #[field(default = 4.0, live)]
    pub speed: f32,
    /// How much the speed varies, as a fraction of it.
    #[field(default = 0.5, live)]
    pub spread: f32,
    /// How long a fleck lives, in seconds.
    #[field(default = 0.5, above = 0, live)]
    pub lifetime: f32,
    /// The width and height of a fleck.
    #[field(default = 0.1, min = 0, live)]
    pub size: f32,
    /// The colour that multiplies each fleck's image.
    #[field(default = [1.0; 4], color)]
    tint: [f32; 4],
    /// Whether a fleck fades to nothing over its life.
    #[field(default = true)]
    fade: bool,
    /// The share of its speed that a fleck loses in a second.
    #[field(default = 0.25, min = 0, live)]
    pub drag: f32,
    /// The flecks' layer. A higher layer draws in front.
    #[field(layer)]
    layer: i32,
    /// What its flecks look like.
    #[field(derived)]
    look: Arc<FleckLook>,
}

/// An emitter, which throws a steady stream of flecks.
#[component(key = "sindri.particles", shows = [Appearance::Flecks], has_parts)]
#[serde(deny_unknown_fields)]
pub struct Particles {
    /// Whether it is throwing flecks.
    #[field(default = true, live)]
    pub playing: bool,
    /// The image of each fleck.
    #[field(asset = Texture)]
    texture: Arc<str>,
    /// How many flecks it throws each second.
    #[field(default = 10.0, min = 0, live)]
    pub rate: f32,
    /// How many more flecks it throws for each unit that it moves.
    #[field(min = 0, live)]
    pub per_distance: f32,
    /// The most of its own flecks that are alive at once.
    #[field(default = 200, live)]
    pub max: u32,
    /// How long a fleck lives, in seconds.
    #[field(default = 1.0, above = 0, live)]
    pub lifetime: f32,
    /// How much the lifetime varies, as a fraction of it.
    #[field(default = 0.2, min = 0, live)]
    pub lifetime_spread: f32,
    /// A fleck's speed as it is thrown, in units a second.
    #[field(default = 2.0, min = 0, live)]
    pub speed: f32,
    /// How much the speed varies, as a fraction of it.
    #[field(default = 0.3, min = 0, live)]
    pub speed_spread: f32,
    /// The way that flecks are thrown, in degrees counter-clockwise from +X.
    #[field(default = 90.0, degrees, live)]
    pub direction: f32,
    /// The whole width of the cone around `direction`, in degrees.
    #[field(default = 30.0, degrees, live)]
    pub spread: f32,
    /// The shape in which flecks start.
    #[field(default = EmitterShape::Point, live)]
    pub shape: EmitterShape,
    /// That shape's width and height. A round one uses only the width.
    #[field(default = [1.0; 2], min = 0, live)]
    pub shape_size: [f32; 2],
    /// Where the emitter is from its entity, in the world's axes.
    #[field(live)]
    pub offset: [f32; 2],
    /// What is added to each fleck's velocity every second.
    #[field(live)]
    pub gravity: [f32; 2],
    /// The share of its speed that a fleck loses in a second.
    #[field(min = 0, live)]
    pub drag: f32,
    /// The width and height of a fleck as it is thrown.
    #[field(default = 0.1, min = 0, live)]
    pub size: f32,
    /// The width and height of a fleck as it dies.
    #[field(default = 0.1, min = 0, live)]
    pub size_end: f32,
    /// The colours that a fleck goes through, evenly spaced over its life.
    #[field(default = [[1.0; 4], [1.0, 1.0, 1.0, 0.0]].into(), color)]
    colors: Arc<[[f32; 4]]>,
    /// Whether each fleck starts turned a random way.
    #[field(live)]
    pub random_rotation: bool,
    /// How fast each fleck turns, in degrees a second.
    #[field(live)]
    pub spin: f32,
    /// Whether flecks stay in the world, or move with the emitter.
    #[field(default = Space::World)]
    space: Space,
    /// Whether flecks keep their own colours however the scene is lit.
    glow: bool,
    /// The flecks' layer. A higher layer draws in front.
    #[field(layer)]
    layer: i32,
    /// What its flecks look like.
    #[field(derived)]
    look: Arc<FleckLook>,
}

/// Where an emitter's flecks start.
#[choices]
pub enum EmitterShape {
    /// At its centre.
    Point,
    /// Anywhere inside a circle.
    Circle,
    /// Anywhere inside a rectangle.
    Box,
    /// On the edge of a circle.
    Ring,
}

#[choices]
enum Space {
    World,
    Local,
}

/// What all the flecks of one burst or emitter share. It outlives their entity.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct FleckLook {
    /// The name of their emitter's part, which is empty for the unnamed one. A burst has none.
    pub emitter: Option<Arc<str>>,
    /// Their image.
    pub region: Region,
    /// Colours that are evenly spaced over a life.
    pub colors: Arc<[[f32; 4]]>,
    /// Their layer.
    pub layer: i32,
    /// How they meet what is under them.
    pub blend: Blend,
    /// Whether they are unlit.
    pub glows: bool,
    /// Whether they move with their emitter.
    pub is_local: bool,
}

impl Burst {
    /// What its flecks look like.
    pub fn look(&self) -> &Arc<FleckLook> {
        &self.look
    }
}

impl Particles {
    /// What its flecks look like.
    pub fn look(&self) -> &Arc<FleckLook> {
        &self.look
    }
}

impl FleckLook {
    /// The colour at a fraction of a life.
    #[inline]
    pub fn colour_at(&self, age: f32) -> [f32; 4] {
        let Some(last) = self.colors.len().checked_sub(1) else { return [1.0; 4] };
        let place = age.clamp(0.0, 1.0) * last as f32;
        let first = place as usize;
        let (from, to) = (self.colors[first.min(last)], self.colors[(first + 1).min(last)]);
        std::array::from_fn(|at| from[at] + (to[at] - from[at]) * (place - first as f32))
    }

    fn new(binder: &mut Binder<'_>, texture: &str, colors: Arc<[[f32; 4]]>, layer: i32) -> Self {
        let blend =
            binder.siblings.blend_modes.get(binder.entity).map_or(Blend::Alpha, |blend| blend.mode);
        Self { region: binder.region(texture), colors, layer, blend, ..Self::default() }
    }
}

impl Checked for Burst {
    fn bind(&mut self, binder: &mut Binder<'_>) {
        let [r, g, b, a] = self.tint;
        let colors = [self.tint, [r, g, b, if self.fade { 0.0 } else { a }]].into();
        self.look = Arc::new(FleckLook::new(binder, &self.texture, colors, self.layer));
    }
}

impl Checked for Particles {
    fn bind(&mut self, binder: &mut Binder<'_>) {
        binder.warn_if(
            self.lifetime_spread > 1.0,
            "lifetime_spread",
            "this is a fraction of `lifetime`, so above 1 some flecks die at once",
        );
        let look = FleckLook::new(binder, &self.texture, self.colors.clone(), self.layer);
        self.look = Arc::new(FleckLook {
            emitter: Some(binder.part.into()),
            glows: self.glow,
            is_local: self.space == Space::Local,
            ..look
        });
    }
}
