//! An orbiting camera stays in front of colliders.

use super::*;

/// A camera that wants to be 6 along +Z from `hero`, and a wall whose near side is at a Z of 3.5.
fn orbiting(orbit: Value, wall: Value) -> Session {
    let orbit = with(with(orbit, "/target", json!("hero")), "/pitch", json!(0));
    let lens =
        json!({ "projection": "perspective", "vertical_fov_degrees": 60, "near": 0.1, "far": 99 });
    let components = json!({ "sindri.camera": lens, "sindri.camera.orbit": orbit, "collider": { "pieces": [sphere(0.1)] } });
    let camera = thing("camera", [0.0, 0.0, 6.0], components);
    world(0.0, [camera, fixed("hero", [0.0; 3], capsule()), fixed("wall", [0.0, 0.0, 4.0], wall)])
}

#[test]
fn a_wall_pulls_the_camera_in_at_once_and_it_eases_back_out() {
    let game = &mut orbiting(json!({}), cube());
    step(game, 1);
    is_at(game, "camera", [0.0, 0.0, 3.3], 1e-5);
    act(game, "World.despawn(@wall);");
    step(game, 1);
    is_at(game, "camera", [0.0, 0.0, 6.0 - 2.7 * libm::expf(-8.0 * DT)], 1e-5);
}

#[test]
fn sensors_and_layers_outside_the_mask_do_not() {
    for (mask, wall) in [
        (u32::MAX, with(cube(), "/sensor", json!(true))),
        (1, with(cube(), "/layers", json!({ "memberships": 2 }))),
        (0, cube()),
    ] {
        let game = &mut orbiting(json!({ "collision_mask": mask }), wall);
        step(game, 2);
        is_at(game, "camera", [0.0, 0.0, 6.0], 1e-5);
    }
}

#[test]
fn with_the_focus_inside_a_solid_the_camera_is_at_the_focus_and_still_faces_its_way() {
    let game = &mut orbiting(json!({ "yaw": 1, "smoothing": 0 }), cuboid([9.0; 3]));
    step(game, 2);
    is_at(game, "camera", [0.0; 3], 0.0);
    let camera = game.world().transform(game.world().by_scene_id("camera").unwrap()).unwrap();
    assert!(camera.rotation.abs_diff_eq(Quat::from_rotation_y(1.0), 1e-5));
}
