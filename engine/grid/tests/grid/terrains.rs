use std::collections::BTreeSet;

use glam::DVec2;
use gullin_grid::Projection::Isometric;
use gullin_grid::{Autotile, Block, Bounds, Brush, Cell, Content, Volume};

use crate::{cell, volume};

fn apply(volume: &mut Volume, plan: impl FnOnce(&Volume) -> Vec<(Block, Option<Content>)>) {
    for (block, content) in plan(volume) {
        volume.set(block, content).unwrap();
    }
}

fn strata(volume: &Volume, column: i32) -> String {
    let blocks = volume.column(cell(column, 0)).iter();
    blocks
        .map(|(level, content)| format!("{level}:{}", volume.palette().name(content.tile)))
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn edges_and_blobs_are_numbered_as_the_format_lists_them() {
    let choose = |kind: Autotile, mask: u8| {
        kind.choose(|by| {
            mask >> Cell::AROUND.iter().position(|offset| *offset == by).unwrap() & 1 == 1
        })
        .unwrap()
    };
    assert_eq!(
        [1, 4, 16, 64, 0xaa, 0xff].map(|mask| choose(Autotile::Edges, mask)),
        [1, 2, 4, 8, 0, 15]
    );
    // The masks that count start 0, 1, 4, 5, 7, 16.
    assert_eq!(
        [0, 2, 1, 3, 4, 5, 7, 16, 255].map(|mask| choose(Autotile::Blob, mask)),
        [0, 0, 1, 1, 2, 3, 4, 5, 46]
    );
    assert!(
        (0..=255)
            .map(|mask| choose(Autotile::Blob, mask))
            .collect::<BTreeSet<_>>()
            .into_iter()
            .eq(0..47)
    );
}

#[test]
fn raising_fills_beneath_and_lowering_walls_the_pit() {
    let mut volume =
        volume(Isometric, &[([0, 0, 0], "clover"), ([0, 0, 1], "flower"), ([1, 0, 0], "grass")]);
    apply(&mut volume, |volume| volume.plan_level(cell(0, 0), 2));
    assert_eq!(strata(&volume, 0), "0:earth 1:earth 2:clover 3:flower");
    apply(&mut volume, |volume| volume.plan_level(cell(0, 0), -2));
    assert_eq!(
        [0, 1].map(|column| strata(&volume, column)),
        ["-2:clover -1:flower", "-1:earth 0:grass"]
    );
}

#[test]
fn painting_swaps_the_surface_and_its_fill_and_spares_its_own_family() {
    let mut volume =
        volume(Isometric, &[([0, 0, 0], "slab"), ([0, 0, 1], "earth"), ([0, 0, 2], "clover")]);
    let paint = |volume: &mut Volume, column, name| {
        apply(volume, |volume| {
            volume.plan_paint(cell(column, 0), &volume.palette().terrain(name).unwrap())
        });
        strata(volume, column)
    };
    assert_eq!(paint(&mut volume, 0, "meadow"), "0:slab 1:earth 2:clover");
    assert_eq!(paint(&mut volume, 0, "rock"), "0:slab 1:rock 2:rock");
    assert_eq!(paint(&mut volume, 0, "meadow"), "0:slab 1:earth 2:grass");
    assert_eq!(paint(&mut volume, 1, "meadow"), "0:grass");
}

#[test]
fn a_frayed_border_wanders_both_ways_within_its_limit_and_leaves_no_specks() {
    let bounds = Bounds::new(200, 40).unwrap();
    let half = |fray, seed| {
        Brush::Rectangle(cell(-9, -9), cell(300, 19))
            .cells(bounds, fray, seed)
            .collect::<BTreeSet<_>>()
    };
    assert_eq!(half(0.0, 1).len(), 200 * 20);
    let frayed = half(2.0, 1);
    assert_ne!(frayed, half(2.0, 2));
    let depths: Vec<_> = (0..200)
        .map(|column| frayed.iter().filter(|frayed_cell| frayed_cell.column == column).count())
        .collect();
    assert!(depths.iter().all(|depth| (18..=22).contains(depth)));
    assert!(depths.iter().any(|&depth| depth < 20) && depths.iter().any(|&depth| depth > 20));
    let is_speck = |at: &Cell| {
        bounds
            .neighbours(*at, &Cell::SIDES)
            .all(|other| frayed.contains(&other) != frayed.contains(at))
    };
    assert_eq!(bounds.cells().filter(is_speck).count(), 0);
    assert_eq!(Brush::Disc(DVec2::splat(5.0), 2.0).cells(bounds, 0.0, 0).count(), 13);
}
