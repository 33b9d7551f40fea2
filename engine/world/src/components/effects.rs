//! What throws flecks. The flecks themselves are not in the world.

use std::sync::Arc;

use gullin_frame::Blend;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::binder::Binder;
use super::registry::Declared;
use super::rules::{Rule, Ruled, first, not_negative, positive};
use crate::Region;

/// `sindri.effect.burst`: flecks that fly every way at once, when a script asks.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Burst {
    texture: Arc<str>,
    /// How many.
    pub count: u32,
    /// In units a second.
    pub speed: f32,
    /// How much that varies, as a fraction of it.
    pub spread: f32,
    /// In seconds.
    pub lifetime: f32,
    /// The side of each.
    pub size: f32,
    tint: [f32; 4],
    fade: bool,
    /// The share of its speed that each loses in a second.
    pub drag: f32,
    layer: i32,
    #[serde(skip)]
    look: Arc<FleckLook>,
}

/// `sindri.particles`: a stream of flecks.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Particles {
    /// Whether it is throwing.
    pub playing: bool,
    texture: Arc<str>,
    /// How many a second.
    pub rate: f32,
    /// How many more for each unit that it moves.
    pub per_distance: f32,
    /// The most of its own that are alive at once.
    pub max: u32,
    /// In seconds.
    pub lifetime: f32,
    /// How much that varies, as a fraction of it.
    pub lifetime_spread: f32,
    /// In units a second.
    pub speed: f32,
    /// How much that varies, as a fraction of it.
    pub speed_spread: f32,
    /// In degrees, counter-clockwise from +X.
    pub direction: f32,
    /// The whole width of the cone round that, in degrees.
    pub spread: f32,
    /// Where they start.
    pub shape: EmitterShape,
    /// Its width and height. A round one has only the width.
    pub shape_size: [f32; 2],
    /// Where it is from the entity, in the world's axes.
    pub offset: [f32; 2],
    /// Added to each velocity every second.
    pub gravity: [f32; 2],
    /// The share of its speed that each loses in a second.
    pub drag: f32,
    /// The side of each as it is thrown.
    pub size: f32,
    /// And as it dies.
    pub size_end: f32,
    colors: Arc<[[f32; 4]]>,
    /// Whether each starts turned a random way.
    pub random_rotation: bool,
    /// In degrees a second.
    pub spin: f32,
    space: Space,
    glow: bool,
    layer: i32,
    #[serde(skip)]
    look: Arc<FleckLook>,
}

/// Where an emitter's flecks start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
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
            binder.siblings.blend_modes.get(binder.entity).map_or(Blend::Alpha, |it| it.mode);
        Self { region: binder.region(texture), colors, layer, blend, ..Self::default() }
    }
}

impl Default for Burst {
    fn default() -> Self {
        Self {
            texture: Arc::default(),
            count: 12,
            speed: 4.0,
            spread: 0.5,
            lifetime: 0.5,
            size: 0.1,
            tint: [1.0; 4],
            fade: true,
            drag: 0.25,
            layer: 0,
            look: Arc::default(),
        }
    }
}

impl Default for Particles {
    fn default() -> Self {
        Self {
            playing: true,
            texture: Arc::default(),
            rate: 10.0,
            per_distance: 0.0,
            max: 200,
            lifetime: 1.0,
            lifetime_spread: 0.2,
            speed: 2.0,
            speed_spread: 0.3,
            direction: 90.0,
            spread: 30.0,
            shape: EmitterShape::Point,
            shape_size: [1.0; 2],
            offset: [0.0; 2],
            gravity: [0.0; 2],
            drag: 0.0,
            size: 0.1,
            size_end: 0.1,
            colors: [[1.0; 4], [1.0, 1.0, 1.0, 0.0]].into(),
            random_rotation: false,
            spin: 0.0,
            space: Space::World,
            glow: false,
            layer: 0,
            look: Arc::default(),
        }
    }
}

impl Ruled for Burst {
    fn broken_rule(&self) -> Option<Rule> {
        first([
            positive("lifetime", self.lifetime),
            not_negative("size", self.size),
            not_negative("drag", self.drag),
        ])
    }
}

impl Ruled for Particles {
    fn broken_rule(&self) -> Option<Rule> {
        first([
            not_negative("rate", self.rate),
            not_negative("per_distance", self.per_distance),
            positive("lifetime", self.lifetime),
            not_negative("lifetime_spread", self.lifetime_spread),
            not_negative("speed", self.speed),
            not_negative("speed_spread", self.speed_spread),
            not_negative("shape_size", self.shape_size[0].min(self.shape_size[1])),
            not_negative("drag", self.drag),
            not_negative("size", self.size),
            not_negative("size_end", self.size_end),
        ])
    }
}

impl Declared for Burst {
    const KEY: &str = "sindri.effect.burst";
    const REQUIRED: &[&str] = &["texture"];

    fn bind(&mut self, binder: &mut Binder<'_>) {
        binder.keep_rules(self);
        let [r, g, b, a] = self.tint;
        let colors = [self.tint, [r, g, b, if self.fade { 0.0 } else { a }]].into();
        self.look = Arc::new(FleckLook::new(binder, &self.texture, colors, self.layer));
    }
}

impl Declared for Particles {
    const KEY: &str = "sindri.particles";
    const REQUIRED: &[&str] = &[];
    const HAS_PARTS: bool = true;

    fn bind(&mut self, binder: &mut Binder<'_>) {
        binder.keep_rules(self);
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
