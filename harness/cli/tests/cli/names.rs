//! `gullin check` on the names that scripts spell out, whether or not their lines ever run.

use crate::Project;

fn checked(statement: &str) -> crate::Ran {
    let project = Project::new();
    project.write(
        "sindri.toml",
        "format_version = 1\n[project]\nname = 'a'\nmain_scene = 'assets/main.scene'",
    );
    project.write(
        "assets/main.scene",
        r#"{ "format_version": 10, "entities": [{ "id": "a", "components": {
            "sindri.script": { "source": "a.decay", "script": "A" },
            "sindri.input.actions": { "actions": [{ "name": "jump", "kind": "button", "bindings": ["key.Space"] }] },
            "sindri.physics2d.world": { "layers": ["ground"] },
            "sindri.physics3d.world": { "layers": ["terrain"] } } }] }"#,
    );
    project.write("assets/a.decay", format!("script A {{ fn start() {{ {statement} }} }}"));
    project.gullin("check")
}

#[test]
fn a_name_that_does_not_exist_is_an_error_with_its_place() {
    for (statement, phrase) in [
        (r#"Audio.play("nope.wav", 1);"#, "missing asset `nope.wav`"),
        (r#"print(Input.is_down("Spcae"));"#, "`Space`"),
        (r#"print(Action.held("jmup"));"#, "`jump`"),
        (r#"Scene.go("mian.scene");"#, "`main.scene`"),
        (r#"Animation.play(this.entity, "run");"#, "`run`"),
        (r#"print(Physics.layer("gruond"));"#, "`ground`"),
        (r#"print(Physics3d.layer("terrian"));"#, "`terrain`"),
        (r#"print(Physics3d.mask(["ground"]));"#, "3D physics layer"),
    ] {
        checked(statement).expect(1, &[phrase, "a.decay:1:", "1 error"]);
    }
}

#[test]
fn a_name_that_exists_or_is_worked_out_is_not() {
    let statements = r#"print(Input.is_down("Space") || Action.held("jump")); Scene.go("main.scene");
        print(Physics.layer("ground") + Physics3d.layer("terrain"));
        Audio.play("step-" + 1 + ".wav", 1);"#;
    checked(statements).expect(0, &["0 errors, 0 warnings"]);
}

#[test]
fn a_function_that_is_never_called_and_is_close_to_a_callback_is_a_warning() {
    checked("} fn updtae(dt: number) {").expect(0, &["never called", "`update`", "1 warning"]);
}

#[test]
fn a_bot_is_checked_with_the_helpers_of_its_scenario() {
    Project::copy_of("scenarios/meadow").gullin("check").expect(0, &["0 errors, 0 warnings"]);
}

#[test]
fn the_path_of_an_edit_or_a_rule_is_checked_unless_it_is_meant_to_be_refused() {
    let project = Project::new();
    project.scene("a", 0.5);
    let check = |step: &str, field: &str| {
        let step = step
            .replace("SET", &format!("{{ set = {{ entity = 'a', field = '{field}', to = 1 }} }}"));
        project.write(
            "scenarios/a.scenario.toml",
            format!("scene = 'a.scene'\n[[step]]\n{step}\n[[step]]\ngolden = 'a'"),
        );
        project.gullin("check")
    };
    for step in ["edit = SET", "unchanged = SET"] {
        check(step, "sindri.sprite/tnit.a")
            .expect(1, &["did you mean `tint`?", "a.scenario.toml:3:"]);
        check(step, "sindri.sprit/tint.a").expect(1, &["did you mean `sindri.sprite`?"]);
        for field in ["sindri.sprite/tint.3", "position.y", "studio.loot/coins"] {
            check(step, field).expect(0, &["0 errors"]);
        }
    }
    check("edit = SET\nrefused = 'no field'", "sindri.sprite/tnit.a").expect(0, &["0 errors"]);
}

#[test]
fn a_misspelt_tile_or_tag_in_a_script_is_an_error_though_the_script_itself_has_that_text() {
    let script = r#"script Hero { fn dig(land: Entity) {
        if Grid.block(land, 0, 0, 0) == "grass" && Grid.tagged(land, 0, 0, 0, "hot") { Grid.set_block(land, 0, 0, 0, "stone"); }
    } }"#;
    let land = r#", { "id": "land", "components": { "sindri.voxel_world": { "blocks": "builtin:blocks", "generator": { "kind": "built" } } } }"#;
    Project::with_hero(script, land).gullin("check").expect(0, &["0 errors"]);
    let misspelt = script.replace("grass", "grsas").replace("hot", "hto").replace("stone", "stoen");
    let suggestions =
        ["did you mean `grass`?", "did you mean `hot`?", "did you mean `stone`?", "3 errors"];
    Project::with_hero(&misspelt, land).gullin("check").expect(1, &suggestions);
}
