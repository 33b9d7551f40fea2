//! The meshes of voxel worlds and solid grids: which are drawn, and which are made again.

use std::sync::Arc;

use glam::{DAffine3, DVec3, IVec3, Quat, Vec3};
use gullin_draw::{DrawOptions, Drawer};
use gullin_frame::DrawList;
use gullin_grid::Block;
use gullin_sim::Sim;
use gullin_world::components::{TileVolume, VoxelWorld};
use gullin_world::{EntityId, MemorySource, SceneDocument, SourceFile, Transform, World};
use proptest::prelude::*;
use serde_json::json;

/// Flat ground at level 3 in three by three sections, and an empty solid grid.
fn world() -> (World, [EntityId; 3]) {
    let generator = json!({ "height_variation": 0, "surface_voxel": "grass", "subsurface_voxel": "dirt", "deep_voxel": "stone" });
    let entities = json!([
        { "id": "camera", "transform_3d": { "position": [0, 18, 30] }, "components": {
            "sindri.camera": { "projection": "perspective", "vertical_fov_degrees": 90, "near": 1, "far": 200 } } },
        { "id": "land", "components": { "sindri.voxel_world": {
            "blocks": "builtin:blocks", "generator": generator, "render_radius": 1, "vertical_radius": 0 } } },
        { "id": "floor", "components": {
            "sindri.tile_grid": { "columns": 64, "rows": 64, "space": "solid" },
            "sindri.tile_volume": { "tileset": "builtin:blocks" } } },
    ]);
    let text = json!({ "format_version": 10, "entities": entities }).to_string();
    let scene = SceneDocument::parse(SourceFile::new("test.scene", text)).unwrap();
    let world = World::load(&scene, Arc::new(MemorySource::default())).unwrap().0;
    let entities = ["camera", "land", "floor"].map(|id| world.by_scene_id(id).unwrap());
    (world, entities)
}

fn draw(drawer: &mut Drawer, world: &World) -> DrawList {
    drawer.draw(world, &Sim::new(0), DrawOptions::default()).cloned().unwrap()
}

fn set(world: &mut World, land: EntityId, cell: IVec3, name: &str) {
    let voxels = world.get_mut::<VoxelWorld>(land).unwrap();
    voxels.set(cell, voxels.voxel(name).unwrap()).unwrap();
}

#[test]
fn changing_a_block_makes_again_only_the_sections_that_it_touches() {
    let ((mut world, [_, land, _]), mut drawer) = (world(), Drawer::default());
    for (cell, expected) in [([5, 3, 5], 1), ([0, 3, 9], 1), ([15, 4, 15], 4), ([5, 90, 5], 0)] {
        let before = draw(&mut drawer, &world).meshes.instances;
        set(&mut world, land, cell.into(), "ice");
        let after = draw(&mut drawer, &world).meshes.instances;
        let new = before.iter().zip(&after).filter(|(old, new)| !Arc::ptr_eq(&old.mesh, &new.mesh));
        assert_eq!((after.len(), new.count()), (9, expected), "{cell:?}");
    }
}

#[test]
fn following_the_camera_centres_the_sections_where_it_looks() {
    let (mut world, [camera, land, _]) = world();
    world.get_mut::<VoxelWorld>(land).unwrap().follow_camera = true;
    let mut middle_after = |position: [f32; 3], pitch: f32| {
        let rotation = Quat::from_rotation_x(pitch.to_radians());
        let pose = Transform { position: position.into(), rotation, ..Transform::IDENTITY };
        world.set_transform(camera, Some(pose)).unwrap();
        let instances = draw(&mut Drawer::default(), &world).meshes.instances;
        instances.iter().map(|own| own.bounds_in(&DAffine3::IDENTITY)[0]).sum::<DVec3>() / 9.0
    };
    // From 40 above the height of 8, and at 45 degrees, it looks at a point 40 ahead.
    assert_eq!(middle_after([100.0, 48.0, 4.0], -45.0), DVec3::new(104.0, 4.0, -40.0));
    for pitch in [0.0, -0.5, 20.0] {
        assert_eq!(middle_after([-1e6, 48.0, 4.0], pitch), DVec3::new(-999_992.0, 4.0, 8.0));
    }
}

#[test]
fn a_quad_is_split_along_its_darker_diagonal() {
    for beside in [[6, 4, 6], [4, 4, 6], [6, 4, 4], [4, 4, 4]] {
        let (mut world, [_, land, _]) = world();
        set(&mut world, land, beside.into(), "stone");
        let dark = Vec3::new(beside[0].max(5) as f32, 4.0, beside[2].max(5) as f32);
        let list = draw(&mut Drawer::default(), &world);
        let triangles = list.meshes.instances.iter().flat_map(|own| {
            let corner = |index: u32| own.mesh.vertices()[index as usize].position;
            own.mesh.triangles().iter().map(move |indices| indices.map(corner))
        });
        let is_on_the_cell = |at: &Vec3| at.distance(Vec3::new(5.5, 4.0, 5.5)) < 0.8;
        let halves = triangles.filter(|corners| corners.iter().all(is_on_the_cell));
        assert_eq!(halves.filter(|corners| corners.contains(&dark)).count(), 2, "{beside:?}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(24))]

    #[test]
    fn any_run_of_changes_is_drawn_as_if_nothing_were_kept(
        changes in prop::collection::vec((0..12_u8, [14..18_i32, 2..6, 14..18], 0..5_usize), 1..24),
    ) {
        let ((mut world, [_, land, floor]), mut drawer) = (world(), Drawer::default());
        let (mut sim, checkpoint) = (Sim::new(0), world.clone());
        for (kind, [x, y, z], block) in changes {
            let name = ["", "stone", "water", "leaves", "grass"][block];
            match kind {
                0..4 => set(&mut world, land, IVec3::new(x, y, z), name),
                4..8 => {
                    let volume = world.get_mut::<TileVolume>(floor).unwrap();
                    let content = volume.tile(name).ok().map(Into::into);
                    volume.set(Block::from([x, z, y]), content).unwrap();
                }
                8 => world.get_mut::<VoxelWorld>(land).unwrap().focus = [x - 16, 0, z - 16],
                9 => world.get_mut::<VoxelWorld>(land).unwrap().variant_seed = block as u64,
                10 => world.set_disabled([land, floor][block % 2], y == 2).unwrap(),
                _ => world = checkpoint.clone(),
            }
            sim.steps += 7;
            let fresh = Drawer::default().draw(&world, &sim, DrawOptions::default()).cloned().unwrap();
            prop_assert!(drawer.draw(&world, &sim, DrawOptions::default()).unwrap().draws_the_same_as(&fresh));
        }
    }
}
