//! Files of actions, and what `gullin check` says of the fields and members that scripts use.

use crate::Project;

#[test]
fn an_actions_file_is_checked_and_does_not_fail_a_scenario() {
    let project = Project::new();
    let dash =
        r#"{ "name": "dash", "kind": "button", "bindings": ["key.ShiftLeft", "gamepad.east"] }"#;
    project.write("scenarios/sindri.toml", "format_version = 1");
    project.write("scenarios/keys.actions", format!(r#"{{ "version": 1, "actions": [{dash}] }}"#));
    project
        .write("scenarios/a.scene", r#"{ "format_version": 10, "entities": [{ "id": "hero" }] }"#);
    project.write(
        "scenarios/a.scenario.toml",
        "scene = 'a.scene'\n[[step]]\nexpect = 'Test.exists(\"hero\")'",
    );
    project.gullin("check").expect(0, &["checked 4 files: 0 errors, 0 warnings"]);
    project.gullin("test").expect(0, &["1 passed"]);

    project
        .write("scenarios/a.decay", r#"script A { fn start() { print(Action.held("dash")); } }"#);
    project.gullin("check").expect(1, &["keys.actions has it, but a game reads only a scene's"]);

    let wrong = dash.replace("ShiftLeft", "Shift_");
    project.write("scenarios/keys.actions", format!("{{ \"actions\": [\n{dash},\n{wrong}] }}"));
    let lines =
        ["a name that no other action has", "keys.actions:3:11", "keys.actions:3:50", "2 errors"];
    project.gullin("check scenarios/keys.actions").expect(1, &lines);
    project.write("scenarios/keys.actions", r#"{ "version": 2 }"#);
    project.gullin("check scenarios/keys.actions").expect(1, &["reads actions format 1"]);
}

#[test]
fn check_with_sindri_lists_each_thing_that_sindri_lacks_and_nothing_else() {
    let project = Project::new();
    let write = |components: &str, properties: &str, statements: &str| {
        let runs = format!(
            r#""sindri.script": {{ "source": "a.decay", "script": "A", "properties": {{ {properties} }} }}"#
        );
        project.write("a.scene", format!(r#"{{ "format_version": 10, "entities": [{{ "id": "a", "components": {{ {components} {runs} }} }}] }}"#));
        project.write("a.decay", format!("fn log(x: number) {{ }} script A {{ @export let other: Entity; fn start() {{\n{statements} }} }}"));
    };
    write(
        "",
        "",
        "log(exp(1)); this.sprite.tint.a = Stick.anchor.x; this.light2d.radius = 1; Input.Pointer.lock();",
    );
    project.gullin("check --sindri").expect(0, &["0 errors, 0 warnings"]);

    let components = r#""gullin.real_time": {}, "sindri.ui.text": { "text": "hi" },"#;
    write(
        components,
        r#""other": "a""#,
        "Time.scale = pow(2, 2); this.ui_text.color.a = 1; var all = this.children; all.reverse();",
    );
    project.gullin("check").expect(0, &["0 errors, 0 warnings"]);
    let lines = [
        "Sindri lacks the component `gullin.real_time`",
        "Sindri lacks a built-in font",
        "Sindri lacks properties that name entities",
        "Sindri lacks `Time.scale`",
        "a.decay:2:6",
        "Sindri lacks `pow`",
        "Sindri lacks `ui_text.color`",
        "Sindri lacks `children`",
        "Sindri lacks `List.reverse`",
        "8 errors",
    ];
    project.gullin("check --sindri").expect(1, &lines);

    let face = r#"{ "top": { "sprite": "rock.JPG#0", "size": [1, 1] } }"#;
    project.write("a.tileset", format!(r#"{{ "format_version": 1, "tiles": {{ "rock": {{ "group": "g", "faces": {face} }} }} }}"#));
    project
        .gullin("check --sindri a.tileset")
        .expect(1, &["Sindri lacks a tile's `group`", "`rock.JPG`, which is a JPEG file"]);
}

#[test]
fn check_finds_a_wrong_choice_or_asset_that_a_script_gives_to_a_field() {
    let project = Project::new();
    let statements = r#"this.sprite.texture = "no.png#a"; this.particles.texture = "procedural:checkerboard";
        if this.ui_text.anchor == "centre" { this.ui_text.anchor = "top"; this.ui_text.font = ""; }"#;
    project.write("a.decay", format!("script A {{ fn start() {{ {statements} }} }}"));
    project
        .gullin("check")
        .expect(1, &["missing asset `no.png`", "did you mean `center`?", "2 errors"]);
}

#[test]
fn check_with_sindri_lists_a_field_that_gullin_adds_to_one_of_sindris_components() {
    let project = Project::new();
    let grid = r#""sindri.tile_grid": { "columns": 1, "rows": 1 }"#;
    let volume = r#""sindri.tile_volume": { "tileset": "", "corner_darkening": 0.5 }"#;
    project.write("a.prefab", format!(r#"{{ "format_version": 1, "entities": [{{ "id": "a", "components": {{ {grid}, {volume} }} }}] }}"#));
    let lines = ["Sindri lacks the field `corner_darkening` of `sindri.tile_volume`", "1 error,"];
    project.gullin("check --sindri").expect(1, &lines);
}

#[test]
fn frames_after_a_quit_fail_so_that_no_check_passes_on_a_game_that_has_stopped() {
    let script =
        r#"script Hero { fn update(dt: number) { if Input.is_down("Q") { Game.quit(); } } }"#;
    let project = Project::with_hero(script, "");
    for (steps, status) in [
        ("| press = 'Q' | expect = 'Test.has_quit()'", 0),
        ("| press = 'Q' | restart = true | frames = 3 | expect = '!Test.has_quit()'", 0),
        ("| press = 'Q' | frames = 1 | expect = 'Test.exists(\"hero\")'", 1),
        ("| hold = 'Q'\nframes = 9 | expect = 'Test.exists(\"hero\")'", 1),
    ] {
        project.steps("a", steps);
        project
            .gullin("test")
            .expect(status, &[["1 passed", "the game has quit"][status as usize]]);
    }
}
