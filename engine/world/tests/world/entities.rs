use glam::Vec3;
use gullin_world::components::Tags;
use gullin_world::{Transform, WorldError};
use serde_json::json;

use crate::world;

#[test]
fn a_handle_never_names_the_entity_that_took_its_slot() {
    let tags = |tag| json!({ "sindri.tags": { "tags": [tag] } });
    let mut world = world(json!([
        { "id": "a", "name": "A", "components": tags("a") },
        { "id": "b", "parent": "a", "components": tags("b") },
        { "id": "c", "components": tags("c") },
    ]));
    let [a, b, c] = ["a", "b", "c"].map(|id| world.by_scene_id(id).unwrap());
    world.despawn(a).unwrap();
    let reused = [world.spawn(), world.spawn()];
    assert_eq!(
        reused.map(|entity| entity.to_bits() as u32),
        [b.to_bits() as u32, a.to_bits() as u32]
    );
    assert!(!world.exists(a) && !world.exists(b) && world.find("A").is_none());
    assert_eq!(world.despawn(a), Err(WorldError::Stale));
    assert!(
        reused.iter().all(|&new| world.get::<Tags>(new).is_none() && world.scene_id(new).is_none())
    );
    assert_eq!(world.get::<Tags>(c).unwrap().all(), ["c".into()]);
}

#[test]
fn being_active_flows_down_from_every_ancestor() {
    let mut world = world(json!([
        { "id": "leaf", "parent": "branch" }, { "id": "branch", "parent": "root" }, { "id": "root", "disabled": true },
    ]));
    let [leaf, branch, root] = ["leaf", "branch", "root"].map(|id| world.by_scene_id(id).unwrap());
    assert!(!world.is_active(leaf) && !world.is_disabled(leaf));
    world.set_parent(branch, None).unwrap();
    assert!(world.is_active(leaf));
    world.set_parent(branch, Some(root)).unwrap();
    world.set_disabled(branch, true).unwrap();
    world.set_disabled(root, false).unwrap();
    assert!(world.is_active(root) && !world.is_active(leaf));
    assert_eq!(world.set_parent(root, Some(leaf)), Err(WorldError::Cycle));
    assert_eq!(world.children(root), [branch]);
}

#[test]
fn find_prefers_an_active_entity_but_does_not_hide_an_inactive_one() {
    let mut world =
        world(json!([{ "id": "a", "name": "N", "disabled": true }, { "id": "b", "name": "N" }]));
    let [a, b] = ["a", "b"].map(|id| world.by_scene_id(id).unwrap());
    assert_eq!(world.find("N"), Some(b));
    world.set_disabled(b, true).unwrap();
    assert_eq!(world.find("N"), Some(a));
}

#[test]
fn a_locked_z_refuses_a_move_and_a_removal_but_not_a_slide() {
    let mut world = world(
        json!([{ "id": "a", "transform_3d": { "position": [0, 0, -50], "z_locked": true } }]),
    );
    let a = world.by_scene_id("a").unwrap();
    let start = *world.transform(a).unwrap();
    let at = |x, z| Some(Transform { position: Vec3::new(x, 0.0, z), ..start });
    let refused = Err(WorldError::ZLocked { locked: -50.0, wanted: 0.0 });
    assert_eq!(world.set_transform(a, at(1.0, 0.0)), refused);
    assert_eq!(world.set_transform(a, None), refused);
    assert_eq!(world.set_transform(a, at(f32::NAN, -50.0)), Err(WorldError::NotFinite));
    assert_eq!(world.transform(a), Some(&start));
    assert_eq!(world.set_transform(a, at(1.0, -50.0)), Ok(()));
}
