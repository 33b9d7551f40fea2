//! What a project asks for outside its scenes, and Gullin does not do.

use crate::Project;

#[test]
fn a_stylesheet_or_an_actions_file_is_named_by_check_and_fails_a_scenario_unless_it_is_allowed() {
    for (file, manifest, feature) in [
        ("ui/a.weave", "[assets]\ninclude = ['ui/a.weave']", "weave.style"),
        ("keys.actions", "", "sindri.actions_file"),
    ] {
        let project = Project::new();
        project.write("scenarios/sindri.toml", format!("format_version = 1\n{manifest}"));
        project.write(&format!("scenarios/{file}"), "{}");
        let scene = r#"{ "format_version": 10, "entities": [{ "id": "hero" }] }"#;
        project.write("scenarios/a.scene", scene);
        let scenario = "scene = 'a.scene'\n[[step]]\nexpect = 'Test.exists(\"hero\")'";
        project.write("scenarios/a.scenario.toml", scenario);

        let message = format!("`{feature}` is not supported");
        for command in ["check scenarios/sindri.toml", "check scenarios/a.scene"] {
            let checked = project.gullin(command);
            assert!(checked.out.contains(&message) && checked.out.contains(file), "{checked:?}");
        }
        let tested = project.gullin("test");
        assert!(tested.status == 1 && tested.out.contains(&message), "{tested:?}");

        let allowed = format!("allow_unsupported = ['{feature}']\n{scenario}");
        project.write("scenarios/a.scenario.toml", allowed);
        assert_eq!(project.gullin("test").status, 0);
    }
}
