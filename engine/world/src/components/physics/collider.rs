use std::sync::Arc;

use gullin_grid::Projection;

use crate::components::prelude::*;

/// Past this, a piece's inertia would not fit in 32 bits.
const LARGEST: f32 = 1e6;

/// The solid shape of an entity. It is either a list of `pieces`, or the fields of a single piece.
#[component(key = "sindri.physics2d.collider")]
pub struct Collider {
    /// Its convex pieces. With these, it can have no other field.
    pieces: Option<Arc<[Piece]>>,
    /// The shape of its single piece.
    shape: Option<WrittenShape>,
    /// Where the piece is from its body.
    #[field(min = -LARGEST, max = LARGEST, must = "be within a million")]
    offset: [f32; 2],
    /// How far the piece is turned from its body, in radians.
    #[field(radians)]
    rotation: f32,
    /// Whether it only notices what enters it, and blocks nothing.
    sensor: bool,
    /// The layers that it is on, and those that it meets.
    layers: Layers,
    /// Its friction. When two pieces meet, the lesser counts.
    #[field(default = 0.5, min = 0)]
    friction: f32,
    /// How much it bounces. When two pieces meet, the average counts.
    #[field(min = 0, max = 1)]
    restitution: f32,
    /// A name for the piece.
    name: Arc<str>,
    /// Its pieces, however they were written.
    #[field(derived)]
    all: Arc<[Piece]>,
}

/// One convex part of a collider. Its entity's scale does not resize it, but a negative one mirrors it.
#[fields]
#[derive(PartialEq)]
pub struct Piece {
    /// Its shape, which must be given.
    shape: Option<WrittenShape>,
    /// Where it is from its body.
    #[field(min = -LARGEST, max = LARGEST, must = "be within a million")]
    pub offset: [f32; 2],
    /// How far it is turned from its body, in radians.
    #[field(radians)]
    pub rotation: f32,
    /// Whether it only notices what enters it, and blocks nothing.
    pub sensor: bool,
    /// The layers that it is on, and those that it meets.
    pub layers: Layers,
    /// Its friction. When two pieces meet, the lesser counts.
    #[field(default = 0.5, min = 0)]
    pub friction: f32,
    /// How much it bounces. When two pieces meet, the average counts.
    #[field(min = 0, max = 1)]
    pub restitution: f32,
    /// A name for the piece, by which scripts ask for its own events.
    pub name: Arc<str>,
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

/// The shape of a piece, with the sizes that this kind of shape has.
#[fields]
#[derive(Copy, PartialEq)]
struct WrittenShape {
    /// The kind of shape.
    #[field(required)]
    shape: ShapeName,
    /// Half the width and half the height of a box. The default is 0.5 each.
    half_extents: Option<[f32; 2]>,
    /// The radius of a circle, 0.5 by default, or of a capsule's ends, 0.25 by default.
    radius: Option<f32>,
    /// From a capsule's middle to the centre of either end. The default is 0.5.
    half_height: Option<f32>,
}

#[choices]
enum ShapeName {
    Box,
    Circle,
    Capsule,
}

/// Two pieces meet when each is a member of a layer in the other's filter.
#[fields]
#[derive(Copy, PartialEq, Eq)]
pub struct Layers {
    /// A bit for each layer that the piece is on.
    #[field(default = u32::MAX, mask)]
    pub memberships: u32,
    /// A bit for each layer that the piece meets.
    #[field(default = u32::MAX, mask)]
    pub filter: u32,
}

/// Makes the cells of the entity's tilemap solid. They are merged into boxes.
#[component(key = "sindri.physics2d.tilemap_collider")]
#[derive(PartialEq)]
pub struct TilemapCollider {
    /// The names in the palette that are not solid. Light passes them too.
    pub passable: Arc<[String]>,
    /// The layers that the cells are on, and those that they meet.
    layers: Layers,
    /// The cells' friction. When two pieces meet, the lesser counts.
    #[field(default = 0.5, min = 0)]
    friction: f32,
    /// How much things bounce off the cells.
    #[field(min = 0, max = 1)]
    restitution: f32,
}

impl Collider {
    /// Its pieces, however they were written.
    #[inline]
    pub fn pieces(&self) -> &Arc<[Piece]> {
        &self.all
    }

    /// Changes the size and the layers of a collider that is written as a single box.
    pub(crate) fn become_box(&mut self, half_extents: glam::Vec2, layers: Layers) {
        let half_extents = Some(half_extents.min(glam::Vec2::splat(LARGEST)).into());
        let shape = self.shape.map(|shape| WrittenShape { half_extents, ..shape });
        (self.shape, self.layers) = (shape, layers);
        self.all = self.all.iter().map(|piece| Piece { shape, layers, ..piece.clone() }).collect();
    }
}

impl Piece {
    /// A solid piece that has these and no shape of its own.
    pub(super) fn with_surface(layers: Layers, friction: f32, restitution: f32) -> Self {
        Self { layers, friction, restitution, ..Self::default() }
    }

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

    /// What is wrong with its shape. Each kind of shape uses only some of the sizes.
    fn broken_rule(&self) -> Option<BrokenRule> {
        let size = |field, length: f32| {
            rule(length > 0.0 && length <= LARGEST, field, "be above 0, and at most a million")
        };
        let example = "be given, as in `{ \"shape\": \"circle\", \"radius\": 0.5 }`";
        rule(self.shape.is_some(), "shape", example).or_else(|| match self.shape() {
            PieceShape::Box([x, y]) => {
                size("shape.half_extents", x).or(size("shape.half_extents", y))
            }
            PieceShape::Circle(radius) => size("shape.radius", radius),
            PieceShape::Capsule { half_height, radius } => {
                size("shape.half_height", half_height).or(size("shape.radius", radius))
            }
        })
    }

    fn check(&self, binder: &mut Binder<'_>, path: &[&str]) {
        if let Some(rule) = self.broken_rule() {
            binder.refuse_for(path, &rule);
        }
        let stray = self.shape.and_then(|piece| match piece.shape {
            ShapeName::Box if piece.radius.is_some() => Some("radius"),
            ShapeName::Box | ShapeName::Circle if piece.half_height.is_some() => {
                Some("half_height")
            }
            ShapeName::Circle | ShapeName::Capsule if piece.half_extents.is_some() => {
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
    /// A piece with the layers, the friction and the restitution of the cells.
    pub fn surface(&self) -> Piece {
        Piece::with_surface(self.layers, self.friction, self.restitution)
    }
}

impl Checked for Collider {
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
                for (at, piece) in all.iter().enumerate() {
                    piece.check(binder, &["pieces", &at.to_string()]);
                }
            }
        }
        self.all = pieces.unwrap_or_else(|| [bare].into());
    }
}

impl Checked for TilemapCollider {
    fn bind(&mut self, binder: &mut Binder<'_>) {
        let Some(map) = binder.siblings.tilemaps.get(binder.entity) else {
            return binder.needs("sindri.tilemap");
        };
        if map.space().projection() != Projection::Orthogonal {
            binder.refuse(
                &[],
                crate::Problem::invalid(format!("`{}` needs an orthogonal tilemap", Self::KEY)),
            );
        }
        for (at, name) in self.passable.iter().enumerate().filter(|(_, name)| !map.has_sprite(name))
        {
            let problem = crate::Problem::warning(format!("the tilemap has no sprite `{name}`"));
            binder.report(
                &["passable", &at.to_string()],
                problem.maybe_help(crate::did_you_mean(name, map.palette.iter())),
            );
        }
    }
}
