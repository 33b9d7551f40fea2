//! What scripts can do to 3D lights, to the environment's 3D settings and to materials.

use gullin_session::Session;
use gullin_world::components::Material;
use serde_json::json;

use crate::{project, run};

fn game() -> Session {
    let components = json!({ "sindri.light": {}, "sindri.environment": {}, "sindri.material": {} });
    let gold = r#"{ "format_version": 1, "type": "render_material", "values": { "metallic": 1 } }"#;
    let entities =
        json!([{ "id": "a", "name": "a", "components": components }, { "id": "b", "name": "b" }]);
    project(entities, &[("gold.profile", gold), ("enemy.profile", r#"{ "format_version": 1 }"#)])
}

/// Runs statements in which `a` is the entity that has everything.
fn run_on_a(game: &mut Session, statements: &str) -> String {
    run(game, &format!("let a = World.find(\"a\"); {statements}"))
}

#[test]
fn a_script_reads_defaults_and_what_it_has_written() {
    let mut game = game();
    let read = "print(a.light.range); print(a.light.color.a); print(a.light.enabled);
        print(a.environment.ambient_color.g); print(a.environment.fog.start);";
    assert_eq!(run_on_a(&mut game, read), "8; 1; true; 1; 24");
    let (before, write) = (
        game.trail_hash(),
        "a.light.range = 2.5; a.light.color = Color(2, 0, 0); a.light.enabled = false;
        a.environment.ambient_color.g = 3; a.environment.fog.start = 0.5;",
    );
    assert_eq!(run_on_a(&mut game, write), "");
    assert_eq!(run_on_a(&mut game, read), "2.5; 1; false; 3; 0.5");
    assert_ne!(game.trail_hash(), before);
}

#[test]
fn a_refused_write_changes_nothing() {
    let mut game = game();
    let before = game.observe();
    for (statement, phrase) in [
        ("a.light.color = Color(0.5, -1, 0.5);", "`color` must not be negative"),
        ("a.light.color = Color(0, 0, 0, 0.5);", "must stay 1"),
        ("a.light.color.a = 0;", "must stay 1"),
        ("a.light.intensity = exp(100);", "fits in 32 bits"),
        ("a.light.range = 0;", "`range` must be above 0"),
        ("a.light.inner_angle = 1;", "must be less than `outer_angle`"),
        ("a.light.outer_angle = 0.25;", "must be less than `outer_angle`"),
        ("a.light.outer_angle = 2;", "at most π/2"),
        ("a.environment.ambient_intensity = -1;", "must not be negative"),
        ("a.environment.ambient_color = Color(0, 0, 0, 0);", "must stay 1"),
        ("a.environment.fog.color.a = 0;", "must stay 1"),
        ("a.environment.fog.density = 2;", "`fog.density` must be from 0 to 1"),
        ("a.environment.shadows.map_size = 300;", "256, 512, 1024 or 2048"),
        ("a.material.roughness = 2;", "`roughness` must be from 0 to 1"),
        ("a.material.profile = \"enemy.profile\";", "is not `render_material`"),
        ("World.find(\"b\").light.enabled = true;", "`b` has no `sindri.light`"),
    ] {
        let said = run_on_a(&mut game, statement);
        assert!(said.contains(phrase), "{statement} {said}");
        assert_eq!(game.observe(), before, "{statement}");
    }
}

#[test]
fn a_cone_widens_from_the_outside_and_narrows_from_the_inside() {
    let statements =
        "a.light.outer_angle = PI / 2; a.light.inner_angle = 1; print(a.light.inner_angle);
        a.light.inner_angle = 0; a.light.outer_angle = 0.125; print(a.light.outer_angle);";
    assert_eq!(run_on_a(&mut game(), statements), "1; 0.125");
}

#[test]
fn a_material_s_values_follow_each_write() {
    let mut game = game();
    for (statement, metallic) in [
        ("a.material.metallic = 0.5;", 0.5),
        ("a.material.profile = \"gold.profile\";", 1.0),
        ("a.material.override_factors = true;", 0.5),
        ("a.material.override_factors = false;", 1.0),
        ("a.material.profile = \"\";", 0.5),
    ] {
        assert_eq!(run_on_a(&mut game, statement), "");
        let (_, material) = game.world().all::<Material>().next().unwrap();
        assert_eq!(material.values().metallic, metallic, "{statement}");
    }
}
