use serde_json::json;

use crate::{run, session};

/// `t` is under a parent at (10, 0, 0) that is doubled, and turned a quarter to the left about Y.
fn shown(statements: &str) -> String {
    let parent = json!({ "position": [10, 0, 0], "scale": [2, 2, 2], "rotation": [0, 1, 0, 1] });
    let entities = json!([{ "id": "p", "transform_3d": parent }, { "id": "t", "parent": "p", "transform_3d": { "position": [0, 0, -1] } }]);
    let script = r#"shared fn show(v: Vec3) { print(v.x.fixed(2) + " " + v.y.fixed(2) + " " + v.z.fixed(2)); }"#;
    run(
        &mut session(entities, script),
        &format!(r#"let t = Test.entity("t").transform; {statements}"#),
    )
}

#[test]
fn directions_are_in_the_world_and_angles_are_the_entitys_own() {
    assert_eq!(
        shown("show(t.forward); show(t.right); show(t.up); show(t.world_position);"),
        "-1.00 0.00 0.00; 0.00 0.00 -1.00; 0.00 1.00 0.00; 8.00 0.00 0.00"
    );
    assert_eq!(
        shown("t.roll = 0.3; t.yaw = -2; t.pitch = 0.5; show(Vec3(t.yaw, t.pitch, t.roll));"),
        "-2.00 0.50 0.30"
    );
    assert_eq!(shown("t.pitch = PI / 6; show(t.forward);"), "-0.87 0.50 0.00");
    assert_eq!(shown("t.rotation_z = 1; print(t.roll.fixed(2));"), "1.00");
    assert_eq!(
        shown("t.roll = 0.25; t.yaw = 1; t.pitch = PI / 2; show(Vec3(t.yaw, t.pitch, t.roll));"),
        "0.75 1.57 0.00"
    );
}

#[test]
fn a_rotation_is_read_as_it_is_stored_and_written_normalised() {
    assert_eq!(
        shown(r#"print(Test.entity("p").transform.rotation);"#),
        "Quat(x: 0, y: 1, z: 0, w: 1)"
    );
    let huge = format!("1{}", "0".repeat(300));
    assert_eq!(
        shown(&format!(
            "var q = t.rotation; q.x = 3 * {huge}; q.w = 4 * {huge}; t.rotation = q; print(t.rotation);"
        )),
        "Quat(x: 0.6, y: 0, z: 0, w: 0.8)"
    );
    assert!(
        shown("t.rotation = Quat(x: 0, y: 0, z: 0, w: 0);")
            .contains("must be finite, and not zero")
    );
}

#[test]
fn aiming_and_orbiting_work_in_the_world() {
    assert_eq!(
        shown("t.look_at(Vec3(8, 3, 4)); show(t.forward); print(t.right.y.fixed(2));"),
        "0.00 0.60 0.80; 0.00"
    );
    assert!(shown("t.look_at(t.world_position);").contains("the way to the target"));
    assert_eq!(
        shown(
            "t.rotate_around(Vec3(7, 0, 0), Vec3(0, 0, 5), PI / 2); show(t.world_position); show(t.forward);"
        ),
        "7.00 1.00 0.00; 0.00 -1.00 0.00"
    );
    assert!(shown(r#"Test.entity("p").transform.scale.y = 0; t.rotate_around(Vec3(0, 0, 0), Vec3(0, 1, 0), 1);"#).contains("scaled to nothing"));
}
