//! What scripts can do to lights, flecks and cameras.

use gullin_draw::{DrawOptions, Drawer};
use gullin_session::Session;
use serde_json::json;

use crate::members::probe;
use crate::{play, run, running, session};

fn dusty(rate: f64) -> Session {
    let mut walker = running("Walker");
    walker["components"]["sindri.particles"] =
        json!({ "texture": "procedural:checkerboard", "rate": rate, "max": 9000, "lifetime": 9 });
    let camera = json!({ "sindri.camera": { "projection": "orthographic", "vertical_size": 999, "near": -1, "far": 1 } });
    let script = "script Walker { fn update(dt: number) { this.transform.position.x += Random.range(-1, 1); } }";
    session(json!([walker, { "id": "camera", "components": camera }]), script)
}

#[test]
fn turning_an_emitter_up_changes_no_gameplay_state() {
    let [faint, thick] = [1.0, 6000.0].map(|rate| {
        let mut game = dusty(rate);
        play(&mut game, 120);
        run(&mut game, r#"World.find("Walker").particles.rate = 0;"#);
        game
    });
    assert_eq!((faint.sim().effects.live(), thick.sim().effects.live()), (2, 8192));
    assert!(thick.sim().effects.overflow() > 3000);
    assert_eq!(
        (faint.trail_hash(), faint.sim().random.clone().next_u32()),
        (thick.trail_hash(), thick.sim().random.clone().next_u32())
    );
}

#[test]
fn eight_thousand_flecks_are_one_draw_call() {
    let game = &mut dusty(0.0);
    assert_eq!(run(game, r#"print(Effects.emit(World.find("Walker"), 8000.9));"#), "8000");
    let mut drawer = Drawer::default();
    let list = drawer.draw(game.world(), game.sim(), DrawOptions::default()).unwrap();
    assert_eq!((list.batches.len(), list.order.len()), (1, 8000));
}

#[test]
fn a_refused_write_says_why_and_changes_nothing() {
    let game = &mut probe("");
    let before = game.exact_hash();
    for (statement, cause) in [
        ("me.light2d.radius = 0;", "`radius` must be above 0"),
        ("me.light2d.cone_angle = 0;", "`cone_angle` must"),
        ("me.light2d.cone_softness = 2;", "must be from 0 to 1"),
        ("me.sight2d.unseen = 2;", "`unseen` must be from 0 to 1"),
        ("me.light2d.color.r = 1 / 0;", "finite"),
        (r#"me.light2d("lamp").radius = 1;"#, "expected a `Light2d`, found null"),
        (r#"World.find("other").particles.play();"#, "has no `sindri.particles`"),
        ("me.particles.lifetime = -1;", "`lifetime` must be above 0"),
        ("me.environment.post_process.vignette = 2;", "must be from 0 to 1"),
        ("me.environment.bloom.knee = 0;", "`bloom.knee` must"),
        ("me.world_text.font_size = 0;", "`font_size` must"),
        ("me.sprite.shader_params.w = 0 / 0;", "finite"),
        ("World.set_shape_point(8, 0, 0);", "from 0 to 7"),
        (r#"Ui.set_text(World.find("other"), "");"#, "has no `sindri.ui.text` or `sindri.text`"),
        ("Camera.add_trauma(-1);", "cannot be negative"),
        ("Camera.bounds(1, 0, 0, 0);", "not be less than `min`"),
        ("Camera.smoothing(-1);", "not be negative"),
        (r#"Camera.perspective_fov(World.find("camera"), 45);"#, "is orthographic"),
        (r#"Camera.perspective_fov(World.find("lens"), 180);"#, "below 180"),
        (r#"Camera.orthographic_size(World.find("camera"), 0);"#, "above 0"),
    ] {
        let said = run(game, &format!(r#"let me = World.find("me"); {statement}"#));
        assert!(said.contains(cause), "{statement}: {said}");
        assert_eq!(game.exact_hash(), before, "{statement}");
    }
    let bare = &mut session(json!([]), "");
    assert!(run(bare, "Camera.impact(1);").contains("no active camera has"));
    assert!(run(bare, "Lighting.level(Vec2(0, 0));").contains("not lit"));
}

#[test]
fn a_camera_under_a_parent_follows_to_its_targets_place_in_the_world() {
    let camera = json!({
        "sindri.camera": { "projection": "orthographic", "vertical_size": 4, "near": -1, "far": 1 },
        "sindri.camera.behavior": { "follow": { "target": "hero", "smoothing": 9999 } },
    });
    let entities = json!([
        { "id": "rig", "transform_3d": { "position": [10, 0, 0], "scale": [2, 2, 1] } },
        { "id": "camera", "parent": "rig", "transform_3d": {}, "components": camera },
        { "id": "hero", "transform_3d": { "position": [3, 1, 0] } },
    ]);
    let game = &mut session(entities, "");
    play(game, 2);
    let camera = game.world().by_scene_id("camera").unwrap();
    assert_eq!(game.world().position_in_plane(camera).to_array(), [3.0, 1.0]);
}

#[test]
fn a_mirrored_entitys_cone_is_mirrored_too() {
    let entities = json!([
        { "id": "dark", "components": { "sindri.environment": { "lighting_2d": { "enabled": true, "ambient": [0, 0, 0] } } } },
        { "id": "torch", "transform_3d": { "scale": [-1, 1, 1] }, "components": { "sindri.light2d": { "cone_angle": 60 } } },
    ]);
    let lit = "print(Lighting.level(Vec2(-1, 0)) > 0); print(Lighting.level(Vec2(1, 0)) > 0);";
    assert_eq!(run(&mut session(entities, ""), lit), "true; false");
}
