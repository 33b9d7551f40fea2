use std::sync::Arc;

use gullin_grid::Projection;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::components::binder::Binder;
use crate::components::registry::Declared;
use crate::components::rules::{Rule, Ruled, first, not_negative, rule, share};

/// Past this, a piece's inertia would not fit in 32 bits.
const LARGEST: f32 = 1e6;

/// `sindri.physics2d.collider`: a list of pieces, or the fields of one.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Collider {
    pieces: Option<Arc<[Piece]>>,
    shape: Option<WrittenShape>,
    offset: [f32; 2],
    rotation: f32,
    sensor: bool,
    layers: Layers,
    friction: f32,
    restitution: f32,
    name: Arc<str>,
    #[serde(skip)]
    all: Arc<[Piece]>,
}

/// One convex part of a collider. Its entity's scale does not resize it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Piece {
    shape: Option<WrittenShape>,
    /// From its body.
    pub offset: [f32; 2],
    /// In radians, from its body's.
    pub rotation: f32,
    /// Whether it only notices what enters it.
    pub sensor: bool,
    /// What it meets.
    pub layers: Layers,
    /// Of two that meet, the lesser counts.
    pub friction: f32,
    /// Of two that meet, the average counts.
    pub restitution: f32,
    name: Arc<str>,
}

/// The shape of a piece.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PieceShape {
    /// Half its width and height.
    Box([f32; 2]),
    /// Its radius.
    Circle(f32),
    /// Upright, with round ends.
    Capsule {
        /// From its middle to the centre of either end.
        half_height: f32,
        /// Of each end.
        radius: f32,
    },
}

/// As a plain struct, so that a misspelt field is noticed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
struct WrittenShape {
    shape: ShapeName,
    half_extents: Option<[f32; 2]>,
    radius: Option<f32>,
    half_height: Option<f32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum ShapeName {
    Box,
    Circle,
    Capsule,
}

/// Two pieces meet when each is a member of something in the other's filter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Layers {
    /// The layers that it is on.
    pub memberships: u32,
    /// Those that it meets.
    pub filter: u32,
}

/// `sindri.physics2d.tilemap_collider`: the solid cells of its entity's tilemap, merged into boxes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct TilemapCollider {
    /// The names in the palette that are not solid. Light passes them too.
    pub passable: Arc<[String]>,
    layers: Layers,
    friction: f32,
    restitution: f32,
}

impl Collider {
    /// Its pieces, however they were written.
    #[inline]
    pub fn pieces(&self) -> &Arc<[Piece]> {
        &self.all
    }
}

impl Piece {
    /// Its shape.
    pub fn shape(&self) -> PieceShape {
        let Some(WrittenShape { shape, half_extents, radius, half_height }) = self.shape else {
            return PieceShape::Box([0.5; 2]);
        };
        match shape {
            ShapeName::Box => PieceShape::Box(half_extents.unwrap_or([0.5; 2])),
            ShapeName::Circle => PieceShape::Circle(radius.unwrap_or(0.5)),
            ShapeName::Capsule => PieceShape::Capsule {
                half_height: half_height.unwrap_or(0.5),
                radius: radius.unwrap_or(0.25),
            },
        }
    }

    fn check(&self, binder: &mut Binder<'_>, path: &[&str]) {
        if let Some((field, rule)) = self.broken_rule() {
            binder.require(false, &[path, &field.split('.').collect::<Vec<_>>()].concat(), rule);
        }
        let stray = self.shape.and_then(|it| match it.shape {
            ShapeName::Box if it.radius.is_some() => Some("radius"),
            ShapeName::Box | ShapeName::Circle if it.half_height.is_some() => Some("half_height"),
            ShapeName::Circle | ShapeName::Capsule if it.half_extents.is_some() => {
                Some("half_extents")
            }
            _ => None,
        });
        if let Some(field) = stray {
            let problem = crate::Problem::warning(format!(
                "this shape has no `{field}`; it is kept, but does nothing"
            ));
            binder.report(&[path, &["shape", field]].concat(), problem);
        }
    }
}

impl TilemapCollider {
    /// The piece for one of its boxes.
    pub fn piece(&self, offset: [f32; 2], half_extents: [f32; 2]) -> Piece {
        let shape = WrittenShape {
            shape: ShapeName::Box,
            half_extents: Some(half_extents),
            radius: None,
            half_height: None,
        };
        let Self { layers, friction, restitution, .. } = *self;
        Piece { shape: Some(shape), offset, layers, friction, restitution, ..Piece::default() }
    }
}

impl Default for Collider {
    fn default() -> Self {
        let Piece { shape, offset, rotation, sensor, layers, friction, restitution, name } =
            Piece::default();
        Self {
            pieces: None,
            shape,
            offset,
            rotation,
            sensor,
            layers,
            friction,
            restitution,
            name,
            all: Arc::default(),
        }
    }
}

impl Default for Piece {
    fn default() -> Self {
        Self {
            shape: None,
            offset: [0.0; 2],
            rotation: 0.0,
            sensor: false,
            layers: Layers::default(),
            friction: 0.5,
            restitution: 0.0,
            name: Arc::default(),
        }
    }
}

impl Default for Layers {
    fn default() -> Self {
        Self { memberships: u32::MAX, filter: u32::MAX }
    }
}

impl Default for TilemapCollider {
    fn default() -> Self {
        let Piece { layers, friction, restitution, .. } = Piece::default();
        Self { passable: Arc::default(), layers, friction, restitution }
    }
}

impl Ruled for Piece {
    fn broken_rule(&self) -> Option<Rule> {
        let size = |field, length: f32| {
            rule(length > 0.0 && length <= LARGEST, field, "be above 0, and at most a million")
        };
        let shape = match self.shape() {
            PieceShape::Box([x, y]) => {
                size("shape.half_extents", x).or(size("shape.half_extents", y))
            }
            PieceShape::Circle(radius) => size("shape.radius", radius),
            PieceShape::Capsule { half_height, radius } => {
                size("shape.half_height", half_height).or(size("shape.radius", radius))
            }
        };
        first([
            rule(
                self.shape.is_some(),
                "shape",
                "be given, as in `{ \"shape\": \"circle\", \"radius\": 0.5 }`",
            ),
            shape,
            rule(self.offset.iter().all(|it| it.abs() <= LARGEST), "offset", "be within a million"),
            not_negative("friction", self.friction),
            share("restitution", self.restitution),
        ])
    }
}

impl Declared for Collider {
    const KEY: &str = "sindri.physics2d.collider";
    const REQUIRED: &[&str] = &[];

    fn bind(&mut self, binder: &mut Binder<'_>) {
        let Self {
            pieces,
            shape,
            offset,
            rotation,
            sensor,
            layers,
            friction,
            restitution,
            name,
            ..
        } = self.clone();
        let bare = Piece { shape, offset, rotation, sensor, layers, friction, restitution, name };
        match &pieces {
            None => bare.check(binder, &[]),
            Some(all) => {
                binder.require(
                    bare == Piece::default(),
                    &["pieces"],
                    "stand alone: give each piece its own fields",
                );
                binder.require(!all.is_empty(), &["pieces"], "not be empty");
                all.iter()
                    .enumerate()
                    .for_each(|(at, it)| it.check(binder, &["pieces", &at.to_string()]));
            }
        }
        self.all = pieces.unwrap_or_else(|| [bare].into());
    }
}

impl Declared for TilemapCollider {
    const KEY: &str = "sindri.physics2d.tilemap_collider";
    const REQUIRED: &[&str] = &[];

    fn bind(&mut self, binder: &mut Binder<'_>) {
        binder.keep_rules(&self.piece([0.0; 2], [0.5; 2]));
        let Some(map) = binder.siblings.tilemaps.get(binder.entity) else {
            return binder.needs("sindri.tilemap");
        };
        if map.space().projection() != Projection::Orthogonal {
            binder.refuse(
                &[],
                crate::Problem::invalid(format!("`{}` needs an orthogonal tilemap", Self::KEY)),
            );
        }
        for (at, name) in self.passable.iter().enumerate().filter(|(_, it)| !map.has_sprite(it)) {
            let problem = crate::Problem::warning(format!("the tilemap has no sprite `{name}`"));
            binder.report(
                &["passable", &at.to_string()],
                problem.maybe_help(crate::did_you_mean(name, map.palette.iter())),
            );
        }
    }
}
