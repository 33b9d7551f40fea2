use glam::IVec3;
use gullin_voxel::{SectionAt, Terrain, Voxel};

use crate::{built, layered, voxel};

fn top(terrain: &Terrain) -> Option<(&str, f64, bool)> {
    let surface = terrain.surface(-1, 5)?;
    assert_eq!(terrain.surfaces(SectionAt { x: -1, y: 9, z: 0 })[5 * 16 + 15], Some(surface));
    Some((terrain.blocks().name(surface.voxel), surface.height, surface.walkable))
}

#[test]
fn a_surface_is_the_highest_block_that_supports() {
    let mut terrain = layered(0, 0);
    assert_eq!(top(&terrain), Some(("grass", 4.0, true)));
    for (y, name, expected) in [
        (4, "flower", Some(("grass", 4.0, true))),
        (3, "", Some(("dirt", 3.0, true))),
        (40, "slab", Some(("slab", 40.5, true))),
        (41, "water", Some(("water", 42.0, false))),
        (41, "", Some(("slab", 40.5, true))),
        (40, "", Some(("dirt", 3.0, true))),
        (1, "sand", Some(("dirt", 3.0, true))),
        (2, "", Some(("sand", 2.0, true))),
        (1, "", Some(("dirt", 1.0, true))),
        // The search ends at level 0.
        (0, "", None),
    ] {
        terrain.set(IVec3::new(-1, y, 5), voxel(name));
        assert_eq!(top(&terrain), expected, "{name} at {y}");
    }
    assert_eq!(top(&built(&[([-1, -70, 5], "ice")])), Some(("ice", -69.0, true)));
}

#[test]
fn putting_back_what_was_generated_leaves_no_edit_and_a_clone_sees_no_change() {
    let mut terrain = layered(0, 0);
    let (before, cell) = (terrain.clone(), IVec3::new(2, 3, 2));
    terrain.set(cell, Voxel::AIR);
    assert_eq!(terrain.edits().collect::<Vec<_>>(), [(cell, Voxel::AIR)]);
    assert_eq!(terrain.section(SectionAt::default()).get(cell), Voxel::AIR);
    assert_eq!(before.section(SectionAt::default()).get(cell), voxel("grass"));
    terrain.set(cell, voxel("grass"));
    assert_eq!((terrain.edits().count(), terrain.stamp()), (0, 0));
}

#[test]
fn an_edit_changes_the_stamps_of_only_the_sections_that_it_touches() {
    let touched = |cell| {
        let terrain = built(&[(cell, "stone")]);
        let all = SectionAt::covering(IVec3::splat(-32), IVec3::splat(32));
        all.filter(|&at| terrain.stamp_around(at) != 0).count()
    };
    assert_eq!([[5, 5, 5], [0, 5, 5], [15, 0, 5], [-1, -1, -1]].map(touched), [1, 2, 4, 8]);
    let [a, b] = [([1, 2, 3], "stone"), ([3, 2, 1], "sand")];
    assert_eq!(built(&[a, b]).stamp(), built(&[b, a]).stamp());
    assert_ne!(built(&[a, b]).stamp(), built(&[(a.0, b.1), (b.0, a.1)]).stamp());
}
