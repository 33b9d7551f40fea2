use glam::{DVec3, IVec3};
use gullin_grid::Face;
use gullin_voxel::{BlockHit, RayWalk};

use crate::built;

#[test]
fn a_ray_through_a_corner_crosses_x_then_y_then_z() {
    let walk = RayWalk::new(DVec3::splat(0.5), DVec3::new(1.0, -1.0, 1.0));
    let steps: Vec<_> = walk.take(5).map(|step| (step.cell.to_array(), step.distance)).collect();
    let expected = [
        ([0, 0, 0], 0.0),
        ([1, 0, 0], 0.5),
        ([1, -1, 0], 0.5),
        ([1, -1, 1], 0.5),
        ([2, -1, 1], 1.5),
    ];
    assert_eq!(steps, expected);
}

#[test]
fn a_ray_that_goes_nowhere_ends() {
    assert_eq!(RayWalk::new(DVec3::ZERO, DVec3::ZERO).count(), 1);
    assert_eq!(RayWalk::new(DVec3::NAN, DVec3::X).count(), 0);
    assert_eq!(RayWalk::new(DVec3::splat(1e30), DVec3::X).count(), 0);
    assert_eq!(built(&[]).cast([DVec3::ZERO, DVec3::ONE], f64::INFINITY, |_, _| true), None);
}

#[test]
fn a_cast_meets_each_block_at_its_own_box() {
    let terrain = built(&[([2, 0, 0], "slab"), ([5, 0, 0], "stone")]);
    let cast = |origin: [f64; 3], direction, farthest| {
        let hit = terrain.cast([origin.into(), direction], farthest, |_, _| true);
        hit.map(|BlockHit { cell, face, distance }| (cell, face, distance))
    };
    let (slab, stone) = (IVec3::new(2, 0, 0), IVec3::new(5, 0, 0));
    assert_eq!(cast([0.5, 0.25, 0.5], DVec3::X, 9.0), Some((slab, Some(Face::West), 1.5)));
    assert_eq!(cast([0.5, 0.75, 0.5], DVec3::X, 9.0), Some((stone, Some(Face::West), 4.5)));
    assert_eq!(cast([0.5, 0.75, 0.5], DVec3::X, 4.4), None);
    assert_eq!(cast([2.5, 3.0, 0.5], DVec3::NEG_Y * 2.0, 9.0), Some((slab, Some(Face::Top), 1.25)));
    assert_eq!(cast([5.5, 0.5, 0.5], DVec3::Y, 9.0), Some((stone, None, 0.0)));
}
