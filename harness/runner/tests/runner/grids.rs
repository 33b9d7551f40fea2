use gullin_golden::read_png;
use gullin_runner::{Gpu, Mode};

use crate::fixture::Fixture;
use crate::verdicts::{assert_fails, assert_passes};

crate::tests![
    each_grid_step_can_fail_and_says_why,
    a_sweep_marks_corners_amber_and_faults_red,
    rules_hold_through_edits_and_reach_prefabs,
    a_bot_is_recorded_as_the_keys_that_it_held,
    a_converted_map_draws_the_same,
    a_change_in_how_a_volume_looks_is_named,
];

/// A 4 by 4 isometric grid, whose cell (1, 1) has its top on pixel (8, 8).
const GRID: &str = " | edit = [
    { remove = 'red' }, { remove = 'under' },
    { create_grid = { id = 'g', tileset = 'a.tileset', columns = 4, rows = 4, projection = 'isometric', cell_size = [2, 1], level_step = [0, 1] } },
    { paint = { terrain = 'rock', at = { from = [0, 0], to = [3, 3] } } },
]";

fn fixture() -> Fixture {
    let fixture = Fixture::new();
    let top = r#"{ "sprite": "procedural:checkerboard", "size": [2, 1], "offset": [0, 1] }"#;
    fixture.write(
        "a.tileset",
        &format!(
            r#"{{ "format_version": 1, "tiles": {{ "rock": {{ "faces": {{ "top": {top} }} }} }} }}"#
        ),
    );
    let sprite = r#"{ "texture": "procedural:checkerboard", "tint": [0, 1, 0, 1], "layer": 2 }"#;
    fixture.write("a.prefab", &format!(r#"{{ "format_version": 1, "entities": [{{ "id": "r", "components": {{ "sindri.sprite": {sprite} }} }}] }}"#));
    fixture
}

fn each_grid_step_can_fail_and_says_why() {
    let cases = [
        (
            " | pick = { at = [8, 8], block = [1, 1, 0], face = 'east' }",
            "picks the top face of block (1, 1, 0) of `g`",
        ),
        (" | pick = { at = [8, 8] }", "picks the top face"),
        (" | pick = { at = [0, 0], block = [0, 0, 0] }", "pixel (0, 0) picks no block"),
        (" | pick = { at = [16, 0] }", "outside the 16x16 frame"),
        (
            " | edit.raise = { at = { pixel = [0, 0] } } | pick = { at = [0, 0] }",
            "there is no block under pixel (0, 0)",
        ),
        (
            " | edit.raise = { at = [9, 9] } | pick = { at = [0, 0] }",
            "this edit is refused: cell (9, 9) is outside",
        ),
        (" | edit.rase = { at = [0, 0] }", "did you mean `raise`?"),
        (" | edit.raise = { at = 'here' }", "expected [column, row]"),
        (" | edit.raise = { at = [0, 0] }", "this scenario checks nothing"),
        (" | edit.raise = { at = [0, 0] }\nrefused = 'outside'", "should be refused, and is not"),
        (" | edit.raise = { at = [9, 9] }\nrefused = 'locked'", "refused, but not for `locked`"),
        (" | sweep = { floors = 16 }", "a sweep needs one actor"),
        (" | sweep = { size = [1, 1], floors = 15 }", "counts 16 floors, not 15"),
        (" | sweep = { size = [1, 1], corners = 1 }", "counts 0 corners, not 1"),
        (" | sweep = { size = [1, 1], grid = 'camera' }", "this sweep proves nothing"),
        (
            " | sweep = { size = [1, 4], anchor = [0.5, 0.5] }",
            "on (0, 0, 0) of `g`, block (1, 1, 0) is drawn over it",
        ),
        (" | unchanged = { remove = 'g' }", "the frame changes under `edits`"),
        (" | changed = { remove = 'ghost' }", "the scene has no entity `ghost`"),
        (
            " | unchanged = { paint = { terrain = 'rock', at = [1, 1] } }",
            "they leave the scene as it is",
        ),
        (" | changed = 'perspective-camera'", "and no pixel does"),
    ];
    let cases = cases.map(|(body, expected)| (format!("{GRID}{body}"), expected));
    assert_fails(&fixture(), &cases.each_ref().map(|(body, expected)| (body.as_str(), *expected)));
}

fn a_sweep_marks_corners_amber_and_faults_red() {
    let fixture = fixture();
    let runner = fixture.runner(Gpu::default(), Mode::Test);
    let marks = |edit: &str, counts: &str| {
        let outcome = fixture.run(
            &runner,
            &format!(
                "{GRID} | edit.{edit} | sweep = {{ size = [1, 2], anchor = [0.5, 0.9]{counts} }}"
            ),
        );
        let image = read_png(&fixture.root().join("captures/case/sweep-1.marks.png")).unwrap();
        let has = |colour: [u8; 4]| image.pixels().any(|pixel| pixel.0 == colour);
        (outcome.failures.len(), has([255, 176, 0, 255]), has([255, 32, 32, 255]))
    };
    // Only (1, 1) and (2, 0) have the raised column a step ahead.
    assert_eq!(marks("raise = { at = [2, 1] }", ", corners = 2"), (0, true, false));
    assert_eq!(
        marks("set = { entity = 'g', field = 'sindri.tile_grid/depth_step', to = 0 }", ""),
        (1, false, true)
    );
}

fn rules_hold_through_edits_and_reach_prefabs() {
    let fixture = fixture();
    let twins = " | edit = [{ remove = 'red' }, { create = { id = 'a', prefab = { source = 'a.prefab' } } }]";
    // Its id sorts before `under`, so only the layer in the prefab puts it on top.
    assert_fails(
        &fixture,
        &[(&format!("{twins} | unchanged = 'delete-layers'"), "the picture depends on layers")],
    );
    let tied = format!("{twins} | edit.unset = {{ entity = 'a', field = 'sindri.sprite/layer' }}");
    assert_passes(
        &fixture,
        &format!("{tied} | changed = 'reverse-entities' | unchanged = 'save-reload'"),
    );
    let unrelated = " | hold = 'D'\nframes = 2 | edit.create = { id = 'z' }";
    assert_passes(
        &fixture,
        &format!(
            "{unrelated} | unchanged = {{ set = {{ entity = 'red', field = 'transform_3d/position.z', to = 0.5 }} }}"
        ),
    );
    let no_layers = " | edit.unset = { entity = 'red', field = 'sindri.sprite/layer' } | unchanged = 'delete-layers'";
    assert_fails(
        &fixture,
        &[
            (no_layers, "nothing in the world has a layer"),
            (" | pick = { at = [0, 0] }", "the scene has no blocks"),
        ],
    );
    // The rule's edit has nothing to act on at load, and is not what the scenario's `undo` takes back.
    let raise = "{ set = { entity = 'a', field = 'transform_3d/position.z', to = 1 } }";
    assert_passes(
        &fixture,
        &format!("{tied} | changed = {raise} | edit = 'undo' | unchanged = {raise}"),
    );
    assert_passes(
        &fixture,
        &format!(
            "{twins} | unchanged = 'perspective-camera' | edit = {raise} | edit.set = {{ entity = 'a', field = 'transform_3d/position.z', to = 3 }} | changed = 'perspective-camera'"
        ),
    );
}

fn a_bot_is_recorded_as_the_keys_that_it_held() {
    let fixture = fixture();
    let bot = |body: &str| {
        fixture.write("bot.decay", &format!("script B {{ fn update(dt: number) {{ {body} }} }}"))
    };
    // It would never press the key in a replay where the layers are gone.
    bot("if World.find(\"Red\").sprite.layer == 1 { Bot.hold(\"D\"); }");
    let drive = " | edit.remove = 'under' | until = '$X >= 1'\ndrive = 'bot.decay'";
    assert_passes(
        &fixture,
        &format!("{drive} | frames = 3 | expect = '$X == 1' | unchanged = 'delete-layers'"),
    );
    assert_passes(&fixture, &format!(" | down = 'D'{drive} | frames = 1 | expect = '$X == 1.25'"));
    bot("Bot.hold(\"Left\");");
    assert_fails(
        &fixture,
        &[(drive, "bot.decay:1:"), (" | frames = 1\ndrive = 'bot.decay'", "`drive` needs `until`")],
    );
}

fn a_converted_map_draws_the_same() {
    let fixture = fixture();
    gullin_golden::write_png(
        &fixture.root().join("scenarios/t.png"),
        &gullin_golden::Image::from_fn(8, 4, |x, y| [x as u8 * 30, y as u8 * 60, 0, 255].into()),
    )
    .unwrap();
    fixture.write("t.sheet", r#"{ "format_version": 1, "grid": { "columns": 2, "rows": 1 } }"#);
    for projection in ["orthogonal", "isometric"] {
        let map = format!(
            r#""sindri.tilemap": {{ "texture": "t.png", "palette": ["0", "1"], "columns": 2, "rows": 2, "tiles": [1, 0, null, 1], "tile_overhang": 0.5, "layer": 3, "projection": "{projection}" }}, "sindri.script""#
        );
        fixture.edit_scene(r#""sindri.script""#, &map);
        let scene = gullin_disk::open_scene(&fixture.root().join("scenarios/game.scene")).unwrap();
        let (world, _) = gullin_world::World::load(&scene.document, scene.assets).unwrap();
        fixture.write("t.tileset", &world.tile_set_for(world.by_scene_id("red").unwrap()).unwrap());
        assert_passes(
            &fixture,
            " | unchanged = { convert = { tileset = 't.tileset', level = 0 } }",
        );
    }
}

fn a_change_in_how_a_volume_looks_is_named() {
    let fixture = fixture();
    let write_tiles = |span: &str, more: &str| {
        let picture = r#""sprite": "procedural:checkerboard", "size": [1, 1]"#;
        let faces =
            format!(r#"{{ "top": {{ {picture} }}, "south": {{ {picture}, "span": "{span}" }} }}"#);
        let more = more.replace("PICTURE", picture);
        let tiles = format!(r#"{{ "rock": {{ "faces": {faces}{more} }} }}"#);
        fixture.write("a.tileset", &format!(r#"{{ "format_version": 1, "tiles": {tiles} }}"#));
    };
    let body = |edit: &str| {
        format!("{GRID} | edit.raise = {{ at = [1, 1], by = 2 }}{edit} | golden = 'frame'")
    };
    write_tiles("repeat", "");
    fixture.run(&fixture.runner(Gpu::default(), Mode::Accept), &body(""));
    let explained = |edit: &str| {
        let outcome = fixture.run(&fixture.runner(Gpu::default(), Mode::Test), &body(edit));
        let reasons = &outcome.trial.failures[0].explanation.reasons;
        reasons.iter().map(|reason| reason.line.clone()).collect::<Vec<_>>()
    };
    let set = |field, to| {
        format!(" | edit.set = {{ entity = 'g', field = 'sindri.tile_volume/{field}', to = {to} }}")
    };
    assert_eq!(explained(&set("visible", "false")), ["g visible true -> false"]);
    assert_eq!(explained(&set("corner_darkening", "0.5")), ["g corner_darkening 0 -> 0.5"]);
    for (span, more) in
        [("stretch", ""), ("repeat", r#", "decoration": { PICTURE, "offset": [0, 1] }"#)]
    {
        write_tiles(span, more);
        assert_eq!(explained(""), ["a.tileset changed"]);
    }
}
