use super::*;
use crate::{prefab, project, running, scene};

fn of_kind(id: &str, at: [f64; 2], kind: &str, velocity: [f64; 2]) -> Value {
    thing(
        id,
        at,
        json!({ "collider": slab(0.5, 0.5), "rigid_body": { "kind": kind, "linear_velocity": velocity } }),
    )
}

const LISTENER: &str = r#"script Listener { fn update(dt: number) {
    for it in Physics.collision_started() { print("started " + named(it)); }
    for it in Physics.collision_stopped() { if World.exists(it) { print("stopped " + named(it)); } else { print("stopped"); } }
    for it in Physics.sensor_entered() { print("entered " + named(it)); }
    for it in Physics.sensor_exited() { print("exited " + named(it)); }
}
fn named(it: Entity) -> String {
    for name in ["road", "gate"] { if World.find(name) == it { return name; } }
    return "another";
} }"#;

fn listening(entity: Value) -> Value {
    with(
        entity,
        "/components/sindri.script",
        running("Listener")["components"]["sindri.script"].clone(),
    )
}

#[test]
fn each_kind_moves_in_its_own_way_and_without_a_world_nothing_falls() {
    let kinds = ["static", "dynamic", "kinematic_position", "kinematic_velocity"];
    let all = || {
        (0..).zip(kinds).map(|(n, kind)| {
            of_kind(&kind.replace('_', ""), [f64::from(n) * 10.0, 0.0], kind, [1.0, 0.0])
        })
    };
    let game = &mut world(10.0, all());
    step(game, 60);
    is_at(game, "static", [0.0, 0.0], 0.0);
    is_at(game, "dynamic", [11.0, -5.0], 0.03);
    is_at(game, "kinematicposition", [20.0, 0.0], 0.0);
    is_at(game, "kinematicvelocity", [31.0, 0.0], 1e-3);
    let game = &mut session(all().collect(), "");
    step(game, 60);
    is_at(game, "dynamic", [11.0, 0.0], 1e-3);
}

#[test]
fn a_body_writes_only_x_y_and_its_turn_about_z_and_ignores_z() {
    let tilt = glam::Quat::from_rotation_x(0.5);
    let pose = json!({ "position": [0, 3, -7], "scale": [2, 3, 4], "rotation": tilt.to_array(), "z_locked": true });
    let spinner = with(
        with(dynamic("a", [0.0; 2], ball(0.5)), "/transform_3d", pose),
        "/~p.rigid_body/angular_velocity",
        1,
    );
    let game =
        &mut world(10.0, [with(floor(), "/transform_3d/position", json!([0, -0.5, 50])), spinner]);
    step(game, 30);
    let pose = *game.world().transform(game.world().by_scene_id("a").unwrap()).unwrap();
    assert_eq!((pose.position.z, pose.scale.to_array()), (-7.0, [2.0, 3.0, 4.0]));
    assert!(pose.rotation.abs_diff_eq(glam::Quat::from_rotation_z(0.5) * tilt, 1e-4), "{pose:?}");
    step(game, 120);
    near(at(game, "a").y, 0.5, 0.01);
}

#[test]
fn a_body_under_a_parent_moves_in_the_world() {
    let parent = turned(
        with(thing("parent", [5.0, 0.0], json!({})), "/transform_3d/scale", json!([2, 2, 1])),
        90.0,
    );
    let game = &mut world(
        0.0,
        [parent, with(of_kind("a", [1.0, 0.0], "dynamic", [3.0, 0.0]), "/parent", "parent")],
    );
    step(game, 60);
    is_at(game, "a", [8.0, 2.0], 1e-3);
    near(angle(game, "a"), std::f32::consts::FRAC_PI_2, 1e-4);
}

#[test]
fn a_transform_teleports_a_body_and_is_a_kinematic_ones_target() {
    let game = &mut world(
        0.0,
        [
            of_kind("a", [0.0; 2], "dynamic", [6.0, 0.0]),
            of_kind("pusher", [0.0, 9.0], "kinematic_position", [0.0; 2]),
            of_kind("b", [1.0, 9.0], "dynamic", [0.0; 2]),
        ],
    );
    step(game, 1);
    act(game, "@a.transform.position.y = -20; @pusher.transform.position.x = 0.1;");
    step(game, 1);
    is_at(game, "a", [0.2, -20.0], 1e-5);
    near(number(game, "Physics.velocity_x(@b)"), 6.0, 0.3);
}

#[test]
fn pieces_add_their_mass_and_forces_last_one_step() {
    let pieces = json!({ "pieces": [with(slab(0.5, 0.5), "/offset", json!([-1, 0])), with(slab(0.5, 0.5), "/offset", json!([1, 0]))] });
    let game = &mut world(
        0.0,
        [
            dynamic("a", [0.0; 2], pieces),
            with(dynamic("locked", [0.0, 9.0], ball(1.0)), "/~p.rigid_body/lock_rotation", true),
        ],
    );
    step(game, 1);
    act(
        game,
        "Physics.apply_impulse(@a, 4, 0); Physics.apply_force(@a, Vec2(0, 60)); Physics.apply_force(@a, Vec2(0, 60)); Physics.apply_torque(@a, 140);",
    );
    assert_eq!(call(game, "print(Physics.velocity_x(@a)); print(Physics.velocity_y(@a));"), "2; 0");
    act(
        game,
        "Physics.set_angular_velocity(@locked, 3); Physics.apply_angular_impulse(@locked, 3);",
    );
    step(game, 5);
    // Its mass is 2, and its inertia 2 × (1/6 + 1).
    near(number(game, "Physics.velocity_y(@a)"), 1.0, 1e-4);
    near(number(game, "Physics.angular_velocity(@a)"), 1.0, 1e-4);
    act(
        game,
        "let p = @a.transform.position; Physics.apply_impulse_at_point(@a, Vec2(0, 7), Vec2(p.x + 1, p.y));",
    );
    near(number(game, "Physics.angular_velocity(@a)"), 4.0, 1e-3);
    assert_eq!(angle(game, "locked"), 0.0);
}

#[test]
fn what_is_asked_of_a_body_just_spawned_is_done_in_order_once_it_exists() {
    let script = r#"script Gun { @export let shot: Prefab; var it: Entity = null;
        fn start() {
            let lost = World.spawn(shot);
            Physics.set_velocity(lost, 99, 99);
            World.despawn(lost);
            it = World.spawn(shot);
            Physics.apply_impulse(it, 100, 0);
            Physics.set_velocity(it, 1, 0);
            Physics.apply_impulse(it, 8, 4);
            Physics.set_angular_velocity(it, 2);
            it.transform.position.y = 50;
            print(Physics.contacts(it).len + " " + Physics.overlap_circle(Vec2(0, 50), 9, 1, true, null).len);
        }
        fn update(dt: number) { print(Physics.velocity_x(it) + " " + Physics.velocity_y(it) + " " + Physics.angular_velocity(it)); }
    }"#;
    let shot = prefab(json!([dynamic("shot", [0.0; 2], slab(1.0, 1.0))]));
    let game = &mut project(
        json!([crate::given("Gun", json!({ "shot": "a.prefab" }))]),
        &[("test.decay", script), ("a.prefab", &shot)],
    );
    assert_eq!(play(game, 2), ["0 0", "1 0 2", "3 1 2"]);
}

#[test]
fn events_name_the_other_entity_once_however_many_pieces_meet() {
    let tiles = [19.0, 20.0].map(|half| with(slab(half, 0.5), "/friction", 0));
    let halves =
        [-0.7, 0.7].map(|x| with(with(slab(0.5, 0.5), "/offset", json!([x, 0])), "/sensor", true));
    let gate = fixed("gate", [4.0, 0.5], json!({ "pieces": halves }));
    let puck = listening(with(
        dynamic("puck", [0.0, 0.6], ball(0.5)),
        "/~p.rigid_body/linear_velocity",
        json!([4, 0]),
    ));
    let game = &mut scripted(
        10.0,
        [fixed("road", [0.0, -0.5], json!({ "pieces": tiles })), gate, puck],
        LISTENER,
    );
    assert_eq!(play(game, 100), ["started road", "entered gate", "exited gate"]);
    act(game, "World.despawn(@road);");
    assert_eq!(play(game, 9), ["stopped"]);
}

#[test]
fn two_pieces_meet_only_if_each_is_in_the_others_filter() {
    for (memberships, filter, lands) in [(4, 1, true), (2, 1, false), (4, 2, false)] {
        let ground = with(floor(), "/~p.collider/layers", json!({ "memberships": 1, "filter": 4 }));
        let collider =
            with(ball(0.5), "/layers", json!({ "memberships": memberships, "filter": filter }));
        let game = &mut world(10.0, [ground, dynamic("a", [0.0, 1.0], collider)]);
        step(game, 60);
        assert_eq!(at(game, "a").y > 0.0, lands);
        assert_eq!(
            call(game, r#"print(Physics.layer("hero") + " " + Physics.mask(["ground", "hero"]));"#),
            "4 5"
        );
    }
}

#[test]
fn contacts_hold_up_the_weight_and_friction_is_the_lesser() {
    let crate_ = with(
        dynamic("a", [0.0, 0.5], with(slab(1.0, 0.5), "/friction", 0.9)),
        "/~p.rigid_body/linear_velocity",
        json!([4, 0]),
    );
    let game = &mut world(10.0, [with(floor(), "/~p.collider/friction", 0.25), crate_]);
    let total = |game: &mut Session, id: &str| {
        let said = call(
            game,
            &format!(
                "var sum = Vec2(0, 0); for it in Physics.contacts(@{id}) {{ sum += it.force; }} print(sum.x); print(sum.y);"
            ),
        );
        Vec2::from_slice(
            &said.split("; ").map(|number| number.parse().unwrap()).collect::<Vec<_>>(),
        )
    };
    step(game, 30);
    assert!(total(game, "a").abs_diff_eq(Vec2::new(-5.0, 20.0), 0.1), "{}", total(game, "a"));
    assert_eq!(total(game, "floor"), -total(game, "a"));
    assert_eq!(
        call(
            game,
            "let all = Physics.contacts(@a); print(all.len + \" \" + (all[0].point.x < all[1].point.x) + \" \" + all[0].normal.y);"
        ),
        "2 true 1"
    );
    step(game, 400);
    // It stops after v² / 2μg, and then sleeps.
    near(at(game, "a").x, 3.2, 0.06);
    assert_eq!((total(game, "a"), number(game, "Physics.contacts(@a).len")), (Vec2::ZERO, 2.0));
    act(game, "Physics.set_gravity(Vec2(0, 10));");
    step(game, 60);
    near(at(game, "a").y, 5.5, 0.1);
    assert_eq!(call(game, "World.set_active(@a, false); print(Physics.contacts(@a).len);"), "0");
}

#[test]
fn a_material_replaces_the_coefficients_of_every_piece() {
    let ice = r#"{ "format_version": 1, "type": "physics_material", "values": { "friction": 0.1, "restitution": 0 } }"#;
    let slide = |material: Value, profile: &str| {
        let settings = thing("world", [0.0; 2], json!({ "world": { "gravity": [0, -10] } }));
        let entities = json!([
            settings,
            with(floor(), "/~p.material", material),
            of_kind("a", [0.0, 0.5], "dynamic", [2.0, 0.0])
        ]);
        let game = &mut project(entities, &[("ice.profile", profile)]);
        (play(game, 200).concat(), at(game, "a").x)
    };
    near(slide(json!({ "profile": "ice.profile" }), ice).1, 2.0, 0.04);
    near(
        slide(json!({ "profile": "ice.profile", "override_friction": true, "friction": 0.2 }), ice)
            .1,
        1.0,
        0.02,
    );
    for (from, to, phrase) in [
        ("physics_material", "enemy", "is not `physics_material`"),
        ("0.1", "-1", "must not be negative"),
        ("restitution", "bounce", "bounce"),
    ] {
        assert!(
            slide(json!({ "profile": "ice.profile" }), &ice.replace(from, to)).0.contains(phrase)
        );
    }
}

#[test]
fn a_swept_body_does_not_pass_through_a_moving_wall() {
    let wall = thing(
        "wall",
        [5.0, 0.0],
        json!({ "collider": slab(0.05, 5.0), "rigid_body": { "kind": "kinematic_velocity" } }),
    );
    for is_swept in [false, true] {
        let game = &mut world(0.0, [wall.clone(), dynamic("shot", [0.0; 2], ball(0.1))]);
        act(
            game,
            &format!(
                "Physics.set_velocity(@shot, 200, 0); Physics.set_continuous_collision(@shot, {is_swept});"
            ),
        );
        step(game, 5);
        assert_eq!(
            (at(game, "shot").x < 5.0, call(game, "print(Physics.continuous_collision(@shot));")),
            (is_swept, is_swept.to_string())
        );
    }
}

#[test]
fn a_one_way_platform_is_passed_from_below_holds_from_above_and_can_be_dropped_through() {
    for kind in ["static", "kinematic_velocity"] {
        let plank = thing(
            "plank",
            [0.0, 3.0],
            json!({ "collider": slab(2.0, 0.1), "one_way": {}, "rigid_body": { "kind": kind } }),
        );
        let game = &mut world(
            10.0,
            [
                floor(),
                plank,
                of_kind("a", [0.0, 0.5], "dynamic", [0.0, 14.0]),
                of_kind("side", [-5.0, 3.0], "dynamic", [0.0; 2]),
            ],
        );
        step(game, 400);
        is_at(game, "a", [0.0, 3.6], 0.02);
        act(
            game,
            "Physics.drop_through(@a, 9); Physics.drop_through(@a, 0); @side.transform.position = Vec3(-2.6, 2.7, 0); Physics.set_velocity(@side, 3, 0);",
        );
        step(game, 15);
        is_at(game, "a", [0.0, 3.6], 0.02);
        near(at(game, "side").x, -1.85, 1e-3);
        act(game, "World.despawn(@side); Physics.drop_through(@a, 0.2);");
        step(game, 120);
        is_at(game, "a", [0.0, 0.5], 0.02);
    }
}

#[test]
fn a_scene_that_is_left_keeps_its_velocities_and_an_edit_keeps_a_bodys() {
    let mover = json!([of_kind("a", [0.0; 2], "dynamic", [0.0; 2])]);
    let game = &mut project(mover, &[("other.scene", &scene(json!([])))]);
    act(game, r#"Physics.set_velocity(@a, 6, 0); Scene.go("other.scene");"#);
    step(game, 9);
    act(game, r#"Scene.go("test.scene");"#);
    step(game, 2);
    let edit = gullin_world::edit::Set::new(
        "a",
        "sindri.physics2d.collider/shape.half_extents",
        json!([2, 2]),
    );
    game.edit(&mut Default::default(), &[gullin_world::edit::Edit::Set(edit)]).unwrap();
    step(game, 1);
    is_at(game, "a", [0.3, 0.0], 1e-5);
    assert_eq!(number(game, "Physics.overlap_circle(Vec2(2, 0), 0.1, 1, false, null).len"), 1.0);
}
