//! The pieces that a tile volume gives to its body.

use glam::{DVec2, Vec2};
use gullin_grid::Lattice;
use gullin_world::components::{Piece, TileGrid, TileVolume, VolumeCollider};
use gullin_world::{EntityId, World};
use rapier2d::prelude::ColliderBuilder;

use super::forms::scale_of;

/// What a volume's pieces were made from.
pub(super) struct Blocks {
    /// The world copies the blocks before it changes them, because this shares them. So they are
    /// the same for as long as they are at the same address.
    volume: TileVolume,
    lattice: Lattice,
    scale: Vec2,
    colliders: Vec<VolumeCollider>,
}

impl Blocks {
    #[inline]
    pub(super) fn of(world: &World, entity: EntityId) -> Option<Self> {
        let volume = world.get::<TileVolume>(entity).filter(|_| has_collider(world, entity))?;
        Some(Self {
            volume: volume.clone(),
            lattice: *world.get::<TileGrid>(entity)?.lattice(),
            scale: scale_of(world, entity),
            colliders: colliders_of(world, entity).cloned().collect(),
        })
    }

    pub(super) fn are_of(&self, world: &World, entity: EntityId) -> bool {
        let is_same = |now: &TileVolume| std::ptr::eq(now.volume(), self.volume.volume());
        world.get(entity).is_some_and(is_same)
            && world.get(entity).map(TileGrid::lattice) == Some(&self.lattice)
            && scale_of(world, entity) == self.scale
            && colliders_of(world, entity).eq(&self.colliders)
    }

    /// Each shape in its place, with the piece that gives its layers, friction and restitution.
    pub(super) fn shapes(&self) -> impl Iterator<Item = (ColliderBuilder, Piece)> {
        self.colliders.iter().flat_map(move |collider| {
            let (passage, surface) = (collider.passage(self.volume.volume()), collider.surface());
            let obstacles = self.volume.volume().obstacles(&passage).into_iter();
            let shapes = obstacles.filter_map(move |corners| self.shape(corners, passage.height));
            shapes.map(move |shape| (shape, surface.clone()))
        })
    }

    /// The shape that a rectangle of cells has on the plane, at a height. It is `None` if the
    /// entity's scale leaves it no area.
    fn shape(&self, [low, high]: [DVec2; 2], height: f64) -> Option<ColliderBuilder> {
        let place = |position| self.lattice.point(position, height) * self.scale.as_dvec2();
        let centre = place(low.midpoint(high));
        let [across, down] = [low.with_x(high.x), low.with_y(high.y)]
            .map(|corner| ((place(corner) - place(low)) / 2.0).as_vec2());
        let area = across.perp_dot(down);
        if !area.is_normal() {
            return None;
        }
        let shape = if across.y == 0.0 && down.x == 0.0 {
            ColliderBuilder::cuboid(across.x.abs(), down.y.abs())
        } else {
            // The solver wants the corners counter-clockwise.
            let up = down * area.signum();
            ColliderBuilder::convex_polyline(vec![
                -across - up,
                across - up,
                across + up,
                up - across,
            ])?
        };
        Some(shape.translation(centre.as_vec2()))
    }
}

pub(super) fn has_collider(world: &World, entity: EntityId) -> bool {
    colliders_of(world, entity).next().is_some()
}

fn colliders_of(world: &World, entity: EntityId) -> impl Iterator<Item = &VolumeCollider> {
    world.get(entity).into_iter().chain(world.parts(entity).map(|(_, part)| part))
}
