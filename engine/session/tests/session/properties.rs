//! The plain fields of components, as properties of entities.

use gullin_session::Session;
use gullin_world::components::{ComponentType, Sprite, SpriteAnimation};
use gullin_world::fields::{PlainField, Shape};
use gullin_world::{Problem, World};
use serde_json::{Value, json};

use crate::members::probe;
use crate::{element, play, project, run, session};

fn with(components: Value) -> Session {
    let mut game = session(json!([{ "id": "a", "components": components }]), "");
    assert_eq!(play(&mut game, 0), [""; 0]);
    game
}

/// What some statements print, in which `a` is the entity of that id.
fn said(game: &mut Session, statements: &str) -> String {
    run(game, &format!(r#"let a = Test.entity("a"); {statements}"#))
}

#[test]
fn each_kind_of_plain_field_is_written_where_a_scene_has_it() {
    let game = &mut with(
        json!({ "sindri.ui.shape": {}, "sindri.ui.text": { "text": "hi" }, "sindri.ui.box": {},
        "sindri.environment": {}, "sindri.physics2d.collider": { "shape": { "shape": "box" } } }),
    );
    for (write, field, expected) in [
        ("ui_shape.fill = Color(1, 0, 0.5)", "sindri.ui.shape/fill", json!([1.0, 0.0, 0.5, 1.0])),
        ("ui_text.color.a = 0.25", "sindri.ui.text/color", json!([1.0, 1.0, 1.0, 0.25])),
        ("ui_text.text += \"!\"", "sindri.ui.text/text", json!("hi!")),
        ("ui_text.bold = true", "sindri.ui.text/bold", json!(true)),
        ("ui_text.anchor = \"top_left\"", "sindri.ui.text/anchor", json!("top_left")),
        ("ui_text.wrap = \"none\"", "sindri.ui.text/wrap", json!("none")),
        ("ui_text.layer = 2.6", "sindri.ui.text/layer", json!(3)),
        ("ui_text.shadow.offset.y = 2", "sindri.ui.text/shadow.offset", json!([0.0, 2.0])),
        ("ui_text.auto_size.min = 0.5", "sindri.ui.text/auto_size.min", json!(0.5)),
        ("ui_text.auto_size.min = null", "sindri.ui.text/auto_size.min", json!(null)),
        ("ui_box.margin.w = 3", "sindri.ui.box/margin", json!([0.0, 0.0, 0.0, 3.0])),
        ("ui_box.fit_content.y = true", "sindri.ui.box/fit_content", json!([false, true])),
        (
            "environment.lighting_2d.ambient = Color(0.5, 0, 1)",
            "sindri.environment/lighting_2d.ambient",
            json!([0.5, 0.0, 1.0]),
        ),
        (
            "physics2d_collider.shape.half_extents = Vec2(2, 3)",
            "sindri.physics2d.collider/shape.half_extents",
            json!([2.0, 3.0]),
        ),
        (
            "physics2d_collider.layers.filter = 4294967294",
            "sindri.physics2d.collider/layers.filter",
            json!(4_294_967_294_u32),
        ),
    ] {
        assert_eq!(said(game, &format!("a.{write};")), "", "{write}");
        let world = game.world();
        assert_eq!(
            world.field(world.by_scene_id("a").unwrap(), field).unwrap(),
            expected,
            "{write}"
        );
    }
    play(game, 1);
    let hit =
        "print(Physics.raycast(Vec2(9, 0), Vec2(-1, 0), 20, 4294967295, false, null).distance);";
    assert_eq!(said(game, hit), "7");
}

#[test]
fn a_value_that_a_scene_could_not_have_is_refused_and_changes_nothing() {
    let lens = json!({ "projection": "orthographic", "vertical_size": 2, "near": 1, "far": 9 });
    let game = &mut with(
        json!({ "sindri.ui.text": { "text": "" }, "sindri.ui.text_input": {}, "sindri.environment": {},
        "sindri.sprite": { "texture": "procedural:checkerboard" }, "sindri.camera": lens, "sindri.camera.behavior": {}, "gullin.pixel_snap": { "texels_per_unit": 8 } }),
    );
    let before = game.exact_hash();
    for (write, refusal) in [
        ("ui_text.font_size = 40", "`font_size` must be at most 2"),
        ("ui_text.outline.width = -1", "`outline.width` must"),
        ("ui_text.letter_spacing = 1 / 0", "expected a finite number"),
        ("ui_text.anchor = \"top_lft\"", "did you mean `top_left`?"),
        ("ui_text.font = \"no.ttf\"", "missing asset `no.ttf`"),
        ("ui_text_input.max_length = -1", "has no room for that value"),
        ("environment.lighting_2d.ambient.a = 0.5", "has no alpha"),
        ("sprite.texture = \"no.png\"", "missing asset `no.png`"),
        ("sprite.texture = \"no.png\"", "missing asset `no.png`"),
        ("camera.projection = \"perspective\"", "perspective"),
        (
            "camera_behavior.follow.smoothing = 1",
            "the `sindri.camera.behavior` of `a` has no `follow`",
        ),
        ("ui_shape.fill.r = 1", "entity `a` has no `sindri.ui.shape`"),
    ] {
        let said = said(game, &format!("a.{write};"));
        assert!(said.contains(refusal), "{write}: {said}");
        assert!(game.exact_hash() == before, "{write}");
    }
}

#[test]
fn a_new_texture_is_loaded_and_the_entitys_animation_follows_it() {
    let game = &mut probe("");
    let textures = |game: &Session| {
        let (world, entity) = (game.world(), game.world().by_scene_id("me").unwrap());
        let own = world.get::<Sprite>(entity).unwrap().region().texture;
        let animated = world.get::<SpriteAnimation>(entity).unwrap().clips()[0].texture;
        [own, animated].map(|id| world.assets().textures()[id.0 as usize].name().to_owned())
    };
    assert_eq!(run(game, r#"Test.entity("me").sprite.texture = "procedural:checkerboard";"#), "");
    assert_eq!(textures(game), ["procedural:checkerboard"; 2]);
    assert!(
        run(game, r#"Test.entity("me").sprite.texture = "a.png#99";"#)
            .contains("has no sprite `99`")
    );
    assert_eq!(run(game, r#"Test.entity("me").sprite.texture = "a.png#3";"#), "");
    assert_eq!(textures(game), ["a.png"; 2]);
}

/// The name that scripts have for a component.
fn member(component: &ComponentType) -> String {
    let key = component.key.replace("sindri.text", "world_text");
    key.replace("sindri.", "").replace("gullin.", "").replace('.', "_")
}

#[test]
fn an_odd_value_in_any_field_is_refused_or_leaves_a_scene_that_runs_and_opens_again() {
    let (mut start, mut taken) = (probe(""), 0);
    play(&mut start, 1);
    let world = start.world();
    for field in PlainField::all().iter().filter(|field| field.component.key != "sindri.script") {
        let Some(entity) =
            world.entities().find(|&entity| world.plain(entity, "", field).is_some())
        else {
            continue;
        };
        let path =
            format!("Test.entity({:?}).{}.{field}", world.label(entity), member(field.component));
        let numbers = ["0", "-3", "1000000000"];
        let values: Vec<String> = match field.shape.when_present() {
            Shape::Number | Shape::Whole => numbers.map(str::to_owned).into(),
            Shape::Array(_, 2) => numbers.map(|number| format!("Vec2({number}, {number})")).into(),
            Shape::Text => ["", "a.png", "nothing"].map(|text| format!("{text:?}")).into(),
            Shape::Choice(words) => words().iter().map(|word| format!("{word:?}")).collect(),
            Shape::Flag => vec![format!("!{path}")],
            _ => Vec::new(),
        };
        for value in values {
            let (mut game, write) = (start.clone(), format!("{path} = {value};"));
            if !run(&mut game, &write).is_empty() {
                assert_eq!(game.observe(), start.observe(), "{write}");
                continue;
            }
            let saved = game.world().to_document();
            let (_, problems) = World::load(&saved, world.assets().source().clone()).unwrap();
            assert!(problems.iter().all(Problem::is_warning), "{write} {problems:?}");
            play(&mut game, 1);
            run(&mut game, r#"Test.on_screen(Test.entity("me"));"#);
            taken += 1;
        }
    }
    assert!(taken > 400, "{taken}");
}

#[test]
fn an_empty_id_takes_a_shader_away() {
    let shader = include_str!("../../../../scenarios/lab/assets/shaders/shifted.wgsl");
    let sprite = json!({ "texture": "procedural:checkerboard" });
    let game = &mut project(
        json!([{ "id": "a", "components": { "sindri.sprite": sprite } }]),
        &[("a.wgsl", shader)],
    );
    for (id, has_shader) in [("a.wgsl", true), ("", false)] {
        assert_eq!(said(game, &format!("a.sprite.shader = {id:?};")), "");
        let (_, sprite) = game.world().all::<Sprite>().next().unwrap();
        assert_eq!(sprite.shader().is_some(), has_shader);
    }
}

#[test]
fn a_widgets_value_is_written_by_the_rules_of_its_call() {
    let at = [0.0, 0.0, 1.0, 1.0];
    let game = &mut session(
        json!([
            element(
                "a",
                "",
                at,
                json!({ "toggle": { "group": "g" }, "slider": { "step": 0.25 }, "text_input": { "max_length": 2 } })
            ),
            element("b", "", at, json!({ "toggle": { "group": "g", "checked": true } })),
        ]),
        "",
    );
    let statements = r#"a.ui_toggle.checked = true; a.ui_slider.value = 0.6; a.ui_text_input.value = "abc";
        print(Test.entity("b").ui_toggle.checked + " " + a.ui_slider.value + " " + a.ui_text_input.value);"#;
    assert_eq!(said(game, statements), "false 0.5 ab");
}

#[test]
fn every_plain_field_of_every_component_is_a_property_that_needs_its_component() {
    let game = &mut with(json!({}));
    assert!(PlainField::all().len() > 400);
    for field in PlainField::all().iter().filter(|field| field.component.key != "sindri.script") {
        let said = said(game, &format!("print(a.{}.{field});", member(field.component)));
        assert!(said.ends_with(&format!("entity `a` has no `{}`", field.component.key)), "{said}");
    }
}
