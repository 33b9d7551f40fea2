//! `sindri.map_walls`.

use std::sync::Arc;

use gullin_session::Session;
use gullin_world::components::{Collider, PieceShape};
use gullin_world::{EntityId, LoadHook, Problems, World};
use serde_json::{Value, json};

use crate::scatter::{land, move_hero, set_field};
use crate::{play, project, run, scene};

/// Water across the border of two chunks in row 2, and a hole in row 3.
fn pond() -> Value {
    let mut edits = Vec::from_iter((-1..3).map(|x| json!({ "at": [x, 0, 2], "block": "water" })));
    edits.push(json!({ "at": [1, 0, 3], "block": "" }));
    land(json!({ "sindri.map_walls": { "around": "hero", "reach": 2 } }), edits.into())
}

/// The centre and the half extents of each wall of [`pond`].
const WALLS: [[f32; 4]; 3] = [[-0.5, -2.5, 0.5, 0.5], [1.5, -2.5, 1.5, 0.5], [1.5, -3.5, 0.5, 0.5]];

fn walled(entities: Value) -> Session {
    let mut session = project(entities, &[("other.scene", &scene(json!([])))]);
    assert_eq!(play(&mut session, 1), [""; 0]);
    session
}

fn wall_entities(session: &Session) -> Vec<EntityId> {
    let world = session.world();
    let mut all: Vec<_> =
        world.entities().filter(|&own| world.name(own) == Some("Map wall")).collect();
    all.sort_by_key(|&entity| world.arrival(entity));
    all
}

fn walls(session: &Session) -> Vec<[f32; 4]> {
    let describe = |entity| {
        let piece = &session.world().get::<Collider>(entity).unwrap().pieces()[0];
        let PieceShape::Box([x, y]) = piece.shape() else { panic!("{piece:?} is not a box") };
        let centre = session.world().position_in_plane(entity);
        [centre.x, centre.y, x, y]
    };
    wall_entities(session).into_iter().map(describe).collect()
}

#[test]
fn each_run_of_unwalkable_squares_in_a_chunk_is_one_box() {
    let session = walled(pond());
    assert_eq!(walls(&session), WALLS);
    let piece = &session.world().get::<Collider>(wall_entities(&session)[0]).unwrap().pieces()[0];
    assert_eq!((piece.friction, piece.layers.memberships, piece.layers.filter), (0.0, 1, u32::MAX));
}

#[test]
fn walls_follow_the_size_and_the_place_of_their_land() {
    let mut entities = pond();
    entities[0]["transform_3d"] = json!({ "position": [1, 0, 0], "scale": [-2, 3, 0] });
    let mut session = walled(entities);
    assert_eq!(walls(&session)[1], [-2.0, -7.5, 3.0, 1.5]);
    run(&mut session, "World.find(\"land\").transform.position.y = 1;");
    session.step();
    assert_eq!(walls(&session)[1], [-2.0, -6.5, 3.0, 1.5]);
}

#[test]
fn walls_turn_with_their_land() {
    let (mut entities, turn) = (pond(), glam::Quat::from_rotation_z(std::f32::consts::FRAC_PI_2));
    entities[0]["transform_3d"] = json!({ "rotation": turn });
    let session = walled(entities);
    let pose = *session.world().transform(wall_entities(&session)[1]).unwrap();
    assert!(pose.position.abs_diff_eq(glam::vec3(2.5, 1.5, 0.0), 1e-5), "{pose:?}");
    assert!(pose.rotation.abs_diff_eq(turn, 1e-6), "{pose:?}");
}

#[test]
fn a_wall_stops_a_body_on_both_sides_of_an_origin_shift() {
    let mut entities = pond();
    entities[1]["components"] = json!({
        "sindri.floating_origin": { "around": "hero", "distance": 1.4, "step": 1 },
        "sindri.physics2d.collider": { "shape": { "shape": "circle", "radius": 0.5 } },
        "sindri.physics2d.rigid_body": { "linear_velocity": [0, -3] },
    });
    let mut session = walled(entities);
    assert_eq!(play(&mut session, 90), [""; 0]);
    let [hero, land] = ["hero", "land"]
        .map(|name| session.world().position_in_plane(session.world().find(name).unwrap()));
    assert_ne!(land.y, 0.0);
    assert!((hero.y - land.y + 1.5).abs() < 0.01, "{hero} {land}");
}

#[test]
fn a_chunk_is_removed_once_it_is_more_than_one_chunk_away() {
    let mut session = walled(pond());
    move_hero(&mut session, 17.5, 0.0);
    assert_eq!(walls(&session), WALLS);
    move_hero(&mut session, 18.5, 0.0);
    assert_eq!(walls(&session), WALLS[1..]);
    move_hero(&mut session, 34.5, 0.0);
    assert_eq!(walls(&session).len(), 0);
}

#[test]
fn a_change_rebuilds_only_the_walls_that_it_affects() {
    let mut session = walled(pond());
    let before = wall_entities(&session);
    run(&mut session, "Grid.set_flood(World.find(\"land\"), 5, \"water\");");
    session.step();
    assert_eq!(wall_entities(&session), before);
    run(&mut session, "Grid.set_block(World.find(\"land\"), 0, 2, 1, \"planks\");");
    session.step();
    assert_eq!(walls(&session), [WALLS[0], [2.0, -2.5, 1.0, 0.5], WALLS[2]]);
    assert_eq!(wall_entities(&session)[0], before[0]);
    set_field(&mut session, "sindri.map_walls/memberships", json!(4)).unwrap();
    session.step();
    let layers =
        |wall| session.world().get::<Collider>(wall).unwrap().pieces()[0].layers.memberships;
    assert_eq!(wall_entities(&session).into_iter().map(layers).collect::<Vec<_>>(), [4; 3]);
}

#[test]
fn walls_go_with_a_land_that_is_switched_off_and_wait_in_a_scene_that_is_left() {
    let mut session = walled(pond());
    for call in ["go(\"other.scene\")", "go(\"test.scene\")", "restart(\"test.scene\")"] {
        run(&mut session, &format!("Scene.{call};"));
        assert_eq!(play(&mut session, 2), [""; 0]);
        assert_eq!(walls(&session), WALLS, "{call}");
    }
    run(&mut session, "World.set_active(World.find(\"land\"), false);");
    session.step();
    assert_eq!(walls(&session).len(), 0);
}

#[test]
fn walls_survive_saving_and_reloading_in_the_middle_of_a_run() {
    #[derive(Debug)]
    struct SaveReload;
    impl LoadHook for SaveReload {
        fn apply(&self, world: &mut World) -> Result<(), Problems> {
            world.reload_from_saved()
        }
    }
    let mut session = walled(pond());
    session.add_hook(Arc::new(SaveReload)).unwrap();
    assert_eq!(play(&mut session, 1), [""; 0]);
    assert_eq!(walls(&session), WALLS);
    move_hero(&mut session, 50.0, 0.0);
    move_hero(&mut session, 0.0, 0.0);
    assert_eq!(walls(&session), WALLS);
}
