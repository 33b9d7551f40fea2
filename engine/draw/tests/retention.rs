//! A drawer that keeps its work must draw what a new one does, whatever is done to the world.

use std::sync::Arc;

use glam::{Quat, Vec3};
use gullin_draw::{DrawOptions, Drawer};
use gullin_frame::{Blend, KeptQuads};
use gullin_sim::Sim;
use gullin_world::components::{BlendMode, Environment, Material, Mesh, Sprite};
use gullin_world::{AssetId, EntityId, MemorySource, SceneDocument, SourceFile, Transform, World};
use proptest::prelude::*;
use serde_json::{Value, json};

const TEXTURE: &str = "procedural:checkerboard";
const PREFAB: &str = "thing.prefab";

/// A camera, and then sprites and meshes of which some tie, over a map that ties with those too.
fn world(count: usize, snaps: bool) -> World {
    let thing = |index: usize| {
        let mut components = match index % 5 {
            0 => {
                json!({ "sindri.mesh": { "primitive": "cube", "texture": TEXTURE }, "sindri.material": {} })
            }
            _ => json!({ "sindri.sprite": { "texture": TEXTURE, "billboard": index % 7 == 1 } }),
        };
        components["gullin.blend"] = json!({ "mode": "alpha" });
        let position = [index % 23, index % 7, index % 3].map(|place| place as f32);
        json!({ "id": format!("thing-{index}"), "transform_3d": { "position": position }, "components": components })
    };
    let mut camera = json!({ "id": "camera", "transform_3d": { "position": [0, 0, 10] }, "components": {
        "sindri.camera": { "projection": "orthographic", "vertical_size": 9, "near": 0, "far": 30 },
    } });
    if snaps {
        camera["components"]["gullin.pixel_snap"] = json!({ "texels_per_unit": 8 });
    }
    let map = json!({ "id": "map", "transform_3d": {}, "components": {
        "sindri.environment": {},
        "sindri.light": {},
        "sindri.tilemap": { "texture": TEXTURE, "palette": ["any"], "columns": 6, "rows": 6, "tiles": vec![0; 36] },
    } });
    let entities: Vec<Value> = [camera, map].into_iter().chain((0..count).map(thing)).collect();
    let text = json!({ "format_version": 10, "entities": entities }).to_string();
    let prefab = json!({ "format_version": 1, "entities": [thing(1)] }).to_string();
    let scene = SceneDocument::parse(SourceFile::new("test.scene", text)).unwrap();
    let source = Arc::new(MemorySource::default().with(PREFAB, prefab));
    let mut world = World::load(&scene, source).unwrap().0;
    world.load_prefab(&AssetId::new(PREFAB).unwrap()).unwrap();
    world
}

/// Makes one of many kinds of change. The world may refuse it.
fn change(world: &mut World, (kind, first, second, amount): (u8, usize, usize, i8)) {
    let all: Vec<EntityId> = world.entities().collect();
    let camera = world.by_scene_id("camera").unwrap();
    let (entity, other) = (all[first % all.len()], all[second % all.len()]);
    let step = Vec3::AXES[second % 3] * f32::from(amount) * 0.37;
    let pose = |world: &World, entity| world.transform(entity).copied().unwrap_or_default();
    let holds_camera = world.with_ancestors(camera).any(|above| above == entity);
    match kind {
        0 | 1 => _ = world.set_position(entity, pose(world, entity).position + step),
        2 | 3 => _ = world.set_position(camera, pose(world, camera).position + step),
        4 => {
            let turned = if amount % 2 == 0 { entity } else { camera };
            let rotation = Quat::from_scaled_axis(step * 0.1);
            _ = world.set_transform(turned, Some(Transform { rotation, ..pose(world, turned) }));
        }
        5 => _ = world.set_parent(entity, Some(other).filter(|_| amount > -4)),
        6 => _ = world.set_parent(camera, Some(other).filter(|_| amount > 0)),
        7 if !holds_camera => _ = world.set_disabled(entity, amount > 0),
        8 if !holds_camera => _ = world.despawn(entity),
        9 => {
            let prefab = world.prefab(PREFAB).unwrap().clone();
            _ = world.spawn_prefab(&prefab, Some(other).filter(|_| amount > 0), &mut Vec::new());
        }
        10 => _ = world.set_transform(entity, None),
        11 => {
            if let Some(sprite) = world.get_mut::<Sprite>(entity) {
                sprite.layer = (amount % 2).into();
                sprite.tint[0] = step.length();
                sprite.sway = if amount > 4 { 0.1 } else { 0.0 };
            }
            if let Some(mesh) = world.get_mut::<Mesh>(entity) {
                mesh.layer = (amount % 2).into();
            }
        }
        12 => {
            if let Some(blend) = world.get_mut::<BlendMode>(entity) {
                blend.mode = if amount > 0 { Blend::Additive } else { Blend::Solid };
            }
            if let Some(material) = world.get_mut::<Material>(entity) {
                *material =
                    serde_json::from_value(json!({ "roughness": f32::from(amount.abs()) / 8.0 }))
                        .unwrap();
            }
        }
        13 => {
            let environment = world.all::<Environment>().next().map(|(entity, _)| entity);
            if let Some(environment) =
                environment.and_then(|entity| world.get_mut::<Environment>(entity))
            {
                environment.lighting_2d.enabled = amount > 0;
            }
        }
        14 => world.set_scene_order(&all.into_iter().rev().collect::<Vec<_>>()),
        15 => {
            // An entity that has the camera's own X is steadied by a snapping camera.
            let level = pose(world, entity).position.with_x(pose(world, camera).position.x);
            _ = world.set_position(entity, level);
        }
        16 if amount == 0 => *world = world.clone(),
        _ => {}
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(96))]

    #[test]
    fn any_run_of_changes_is_drawn_as_if_nothing_were_kept(
        count in prop::sample::select(&[6, 300][..]),
        snaps: bool,
        frames in prop::collection::vec(prop::collection::vec((0..17_u8, 0..400_usize, 0..400_usize, -8..=8_i8), 0..5), 1..30),
    ) {
        let (mut world, sim, mut drawer) = (world(count, snaps), Sim::new(0), Drawer::default());
        let first = drawer.draw(&world, &sim, DrawOptions::default()).unwrap();
        prop_assert!(first.order.iter().any(|entry| entry & KeptQuads::FLAG != 0));
        for (number, changes) in frames.into_iter().enumerate() {
            for one in changes {
                change(&mut world, one);
            }
            // A camera under an entity that is switched off is an error, and may come back.
            let fresh = Drawer::default().draw(&world, &sim, DrawOptions::default()).cloned();
            match (drawer.draw(&world, &sim, DrawOptions::default()), fresh) {
                (Ok(kept), Ok(fresh)) => prop_assert!(kept.draws_the_same_as(&fresh), "frame {}", number),
                (kept, fresh) => prop_assert_eq!(kept.err(), fresh.err()),
            }
        }
    }
}

#[test]
fn moving_the_camera_changes_no_kept_quad_and_no_instance_but_is_still_a_different_frame() {
    let (mut world, sim, mut drawer) = (world(40, false), Sim::new(0), Drawer::default());
    let before = drawer.draw(&world, &sim, DrawOptions::default()).cloned().unwrap();
    world.set_position(world.by_scene_id("camera").unwrap(), Vec3::new(12.0, 1.0, 9.0)).unwrap();
    let mut after = drawer.draw(&world, &sim, DrawOptions::default()).cloned().unwrap();
    assert_eq!((before.kept.all().len(), before.meshes.instances.len()), (32, 8));
    assert!(
        after.kept.all() == before.kept.all() && after.meshes.instances == before.meshes.instances
    );
    assert!(!after.draws_the_same_as(&before));

    let right = after.clone();
    let drawn = after.order.iter().find(|&entry| entry & KeptQuads::FLAG != 0).unwrap();
    after.kept.get_mut(drawn ^ KeptQuads::FLAG).multiply[0] = 0.5;
    assert!(!after.draws_the_same_as(&right));
}
