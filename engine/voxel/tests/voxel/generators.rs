use std::collections::BTreeMap;

use glam::IVec3;
use gullin_voxel::{SectionAt, Terrain, map_in_parallel};

use crate::{layered, natural};

fn name_at(terrain: &Terrain, cell: [i32; 3]) -> &str {
    terrain.blocks().name(terrain.voxel(cell.into()))
}

#[test]
fn layered_terrain_has_the_formats_worked_heights() {
    assert_eq!(layered(0, 6).surface(12, -7).unwrap().level, 7);
    assert_eq!(layered(7, 6).surface(-20, 5).unwrap().level, 4);
    let terrain = layered(0, 6);
    let column = [8, 7, 6, 4, 3, -900].map(|y| name_at(&terrain, [12, y, -7]));
    assert_eq!(column, ["", "grass", "dirt", "dirt", "stone", "stone"]);
}

/// The counts come from a separate program that follows the format's formulas in 64 bits, one cell at
/// a time.
#[test]
fn natural_terrain_has_the_blocks_that_its_formulas_give() {
    let (terrain, mut counts) = (natural(), BTreeMap::new());
    for x in (-200..200).step_by(7) {
        for z in (-200..200).step_by(7) {
            for y in -24..48 {
                *counts.entry(name_at(&terrain, [x, y, z])).or_insert(0) += 1;
            }
        }
    }
    let expected = [
        ("", 136_723),
        ("clay", 46),
        ("dirt", 2028),
        ("earth", 146),
        ("grass", 673),
        ("gravel", 3663),
        ("ice", 165),
        ("leaves", 749),
        ("log", 53),
        ("moss", 146),
        ("mud", 92),
        ("rock", 3314),
        ("sand", 864),
        ("snow", 291),
        ("stone", 84_932),
        ("water", 8323),
    ];
    assert_eq!(counts, BTreeMap::from(expected));
}

#[test]
fn sections_made_in_parallel_agree_with_cells_and_surfaces_asked_for_one_at_a_time() {
    let (whole, single) = (natural(), natural());
    let (low, high) = (IVec3::new(-32, -32, 0), IVec3::new(15, 63, 47));
    let places: Vec<_> = SectionAt::covering(low, high).collect();
    let sections: BTreeMap<_, _> =
        map_in_parallel(&places, |&at| (at, whole.section(at))).into_iter().collect();
    for (x, z) in (low.x..=high.x).flat_map(|x| (low.z..=high.z).map(move |z| (x, z))) {
        let mut top = None;
        for cell in (low.y..=high.y).map(|y| IVec3::new(x, y, z)) {
            let voxel = sections[&SectionAt::holding(cell)].get(cell);
            assert_eq!(voxel, single.voxel(cell), "{cell}");
            top = if voxel.is_air() { top } else { Some(cell.y) };
        }
        assert_eq!(single.surface(x, z).map(|surface| surface.level), top, "{x}, {z}");
    }
}

#[test]
fn an_endless_walk_keeps_a_bounded_cache_and_finds_the_land_as_it_left_it() {
    let terrain = layered(3, 6);
    let first = terrain.surfaces(SectionAt::default());
    let mut most = 0;
    for x in 0..30_000 {
        terrain.surface(x * 16, 0);
        terrain.section(SectionAt { x, y: 1, z: 0 });
        most = most.max(terrain.cached_pieces());
    }
    assert!((10_000..=14_336).contains(&most), "{most}");
    assert_eq!(terrain.surfaces(SectionAt::default()), first);
}

#[test]
fn there_is_only_air_beyond_the_worlds_reach() {
    let (terrain, last) = (natural(), Terrain::REACH - 1);
    assert_eq!(name_at(&terrain, [last, -Terrain::REACH, last]), "stone");
    assert!(terrain.surface(last, -Terrain::REACH).is_some());
    for far in [Terrain::REACH, i32::MAX, i32::MIN] {
        assert_eq!((name_at(&terrain, [far, -99, 0]), terrain.surface(0, far)), ("", None));
        assert!(terrain.section(SectionAt { x: far, y: -9, z: 0 }).get(IVec3::ZERO).is_air());
    }
}
