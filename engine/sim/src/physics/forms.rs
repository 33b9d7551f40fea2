//! The shape of a body: what its pieces are made from, and making them.

use std::sync::Arc;

use glam::{BVec2, Vec2};
use gullin_world::components::{
    Collider, OneWayCollider, PhysicsMaterial, Piece, PieceShape, Tilemap, TilemapCollider,
};
use gullin_world::{EntityId, World};
use rapier2d::prelude::{
    ActiveCollisionTypes, ActiveEvents, ActiveHooks, CoefficientCombineRule, ColliderBuilder,
    Group, InteractionGroups, InteractionTestMode, Pose,
};

use super::volumes::Blocks;
use crate::touches::PieceName;

/// What a body's pieces were made from.
#[derive(Clone)]
pub(super) struct Form {
    pieces: Option<Arc<[Piece]>>,
    /// How the pieces are mirrored. See [`mirror_of_pieces`].
    mirror: Vec2,
    /// The tilemap, its collider and the entity's scale, if the entity has a tilemap collider.
    tiles: Option<Arc<(Tilemap, TilemapCollider, Vec2)>>,
    blocks: Option<Arc<Blocks>>,
    coefficients: [Option<f32>; 2],
    /// Its normal is mirrored as the entity is.
    pub(super) one_way: Option<OneWayCollider>,
}

impl Form {
    pub(super) fn of(world: &World, entity: EntityId) -> Self {
        let pieces = world.get::<Collider>(entity).map(Collider::pieces);
        Self {
            pieces: pieces.cloned(),
            mirror: mirror_of_pieces(world, entity, pieces),
            tiles: tiles_of(world, entity)
                .map(|(map, collider, scale)| Arc::new((map.clone(), collider.clone(), scale))),
            blocks: Blocks::of(world, entity).map(Arc::new),
            coefficients: coefficients_of(world, entity),
            one_way: one_way_of(world, entity),
        }
    }

    #[inline]
    pub(super) fn is_of(&self, world: &World, entity: EntityId) -> bool {
        let pieces = world.get::<Collider>(entity).map(Collider::pieces);
        let has_same_pieces = match (&self.pieces, pieces) {
            (Some(own), Some(now)) => Arc::ptr_eq(own, now) || own == now,
            (own, now) => own.is_none() && now.is_none(),
        };
        let has_same_tiles = match (self.tiles.as_deref(), tiles_of(world, entity)) {
            (Some(own), Some(now)) => {
                own.0.has_cells_of(now.0) && (&own.1, own.2) == (now.1, now.2)
            }
            (own, now) => own.is_none() && now.is_none(),
        };
        let has_same_blocks = match &self.blocks {
            Some(blocks) => blocks.are_of(world, entity),
            None => Blocks::of(world, entity).is_none(),
        };
        has_same_pieces
            && has_same_tiles
            && has_same_blocks
            && self.mirror == mirror_of_pieces(world, entity, pieces)
            && self.coefficients == coefficients_of(world, entity)
            && self.one_way == one_way_of(world, entity)
    }

    /// The name of the piece at this position among the [colliders](Self::colliders).
    pub(super) fn name_of(&self, position: usize) -> PieceName {
        Some(&self.pieces.as_ref()?.get(position)?.name).filter(|name| !name.is_empty()).cloned()
    }

    /// The solver's colliders: the written pieces, then the tilemap's, then the volume's.
    pub(super) fn colliders(&self) -> impl Iterator<Item = ColliderBuilder> {
        let written = self.pieces.iter().flat_map(|pieces| pieces.iter()).map(|piece| {
            let offset = Vec2::from(piece.offset) * self.mirror;
            let pose = Pose::new(offset, piece.rotation * self.mirror.x * self.mirror.y);
            self.with_surface(shape_of(piece).position(pose), piece)
        });
        let tiles = self.tiles.iter().flat_map(move |tiles| {
            let (map, collider, scale) = &**tiles;
            let boxes = map.solid_boxes(&collider.passable).into_iter();
            let boxes = boxes.map(|corners| corners.map(|corner| corner.as_vec2() * *scale));
            boxes
                .map(|[a, b]| (a.midpoint(b), (b - a).abs() / 2.0))
                .filter(|(_, half)| half.min_element() > 0.0)
                .map(move |(middle, half)| {
                    let shape = ColliderBuilder::cuboid(half.x, half.y).translation(middle);
                    self.with_surface(shape, &collider.surface())
                })
        });
        let blocks = self.blocks.iter().flat_map(|blocks| blocks.shapes());
        written
            .chain(tiles)
            .chain(blocks.map(|(shape, surface)| self.with_surface(shape, &surface)))
    }

    /// Gives a shape all that a piece says, apart from its shape and its place.
    fn with_surface(&self, shape: ColliderBuilder, piece: &Piece) -> ColliderBuilder {
        let [memberships, filter] =
            [piece.layers.memberships, piece.layers.filter].map(Group::from_bits_retain);
        let hooks = ActiveHooks::FILTER_CONTACT_PAIRS | ActiveHooks::MODIFY_SOLVER_CONTACTS;
        shape
            .sensor(piece.sensor)
            .collision_groups(InteractionGroups::new(memberships, filter, InteractionTestMode::And))
            .friction(self.coefficients[0].unwrap_or(piece.friction))
            .friction_combine_rule(CoefficientCombineRule::Min)
            .restitution(self.coefficients[1].unwrap_or(piece.restitution))
            .active_collision_types(ActiveCollisionTypes::all() - ActiveCollisionTypes::FIXED_FIXED)
            .active_events(ActiveEvents::COLLISION_EVENTS)
            .active_hooks(if self.one_way.is_some() && !piece.sensor {
                hooks
            } else {
                ActiveHooks::empty()
            })
    }
}

fn shape_of(piece: &Piece) -> ColliderBuilder {
    match piece.shape() {
        PieceShape::Box([x, y]) => ColliderBuilder::cuboid(x, y),
        PieceShape::Circle(radius) => ColliderBuilder::ball(radius),
        PieceShape::Capsule { half_height, radius } => {
            ColliderBuilder::capsule_y(half_height, radius)
        }
    }
}

/// An entity's scale in the world, on X and Y.
pub(super) fn scale_of(world: &World, entity: EntityId) -> Vec2 {
    world.pose(entity).scale_2d()
}

/// −1 on each axis that an entity is mirrored on, and otherwise 1.
pub(super) fn mirror_of(world: &World, entity: EntityId) -> Vec2 {
    Vec2::select(scale_of(world, entity).cmplt(Vec2::ZERO), Vec2::NEG_ONE, Vec2::ONE)
}

/// Like [`mirror_of`], but 1 on an axis where mirroring would change no piece. So a body that only
/// turns to face the other way keeps its pieces, and with them its contacts.
#[inline]
fn mirror_of_pieces(world: &World, entity: EntityId, pieces: Option<&Arc<[Piece]>>) -> Vec2 {
    let matters =
        pieces.into_iter().flat_map(|pieces| pieces.iter()).fold(BVec2::FALSE, |matters, piece| {
            matters
                | Vec2::from(piece.offset).cmpne(Vec2::ZERO)
                | BVec2::splat(piece.rotation != 0.0)
        });
    if matters.any() {
        Vec2::select(matters, mirror_of(world, entity), Vec2::ONE)
    } else {
        Vec2::ONE
    }
}

#[inline]
fn one_way_of(world: &World, entity: EntityId) -> Option<OneWayCollider> {
    let written = world.get::<OneWayCollider>(entity)?;
    let normal = Vec2::from(written.normal) * mirror_of(world, entity);
    Some(OneWayCollider { normal: normal.into(), ..*written })
}

#[inline]
fn tiles_of(world: &World, entity: EntityId) -> Option<(&Tilemap, &TilemapCollider, Vec2)> {
    let collider = world.get(entity)?;
    Some((world.get(entity)?, collider, scale_of(world, entity)))
}

#[inline]
fn coefficients_of(world: &World, entity: EntityId) -> [Option<f32>; 2] {
    world.get(entity).map(PhysicsMaterial::coefficients).unwrap_or_default()
}
