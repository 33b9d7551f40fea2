//! Which files are scenarios. None that looks like one is passed over in silence.

use std::fs;

use crate::Project;

/// A suite with the accepted scenarios `a` and `b`, in which `b` has then been moved.
fn with_b_moved_to(path: &str) -> Project {
    let project = Project::new();
    project.scenario("a", 0.5);
    project.scenario("b", 0.25);
    project.gullin("accept").expect(0, &[]);
    let old = project.path("scenarios/b.scenario.toml");
    project.write(&format!("scenarios/{path}"), fs::read(&old).unwrap());
    fs::remove_file(old).unwrap();
    project
}

#[test]
fn a_scenario_with_a_slip_in_its_name_fails_the_run() {
    for name in ["b.scenario", "b.scenario.txt", "b.scenario.toml.txt", "b.toml", "b.senario.toml"]
    {
        with_b_moved_to(name).gullin("test").expect(1, &[name, "would never run"]);
    }
}

#[test]
fn a_scenario_that_is_set_aside_is_named_and_keeps_its_goldens() {
    for name in [
        "b.scenario.toml.off",
        "b.scenario.toml.bak",
        ".b.scenario.toml",
        ".old/b.scenario.toml",
        "disabled/_b.scenario.toml.off",
        "b.scenario.toml~",
    ] {
        let project = with_b_moved_to(name);
        project.gullin("test").expect(0, &[&format!("not run  scenarios/{name}"), "1 passed"]);
        let before = project.files("goldens");
        project.gullin("accept a --prune").expect(0, &[]);
        assert_eq!(project.files("goldens"), before, "{name}");
    }
}

/// Other systems could not even hold these files.
#[cfg(target_os = "linux")]
#[test]
fn names_that_collide_or_that_windows_cannot_store_are_refused() {
    for (name, phrase) in [
        ("a.Scenario.toml", "collide"),
        ("A.scenario.toml", "collide"),
        ("does it work?.scenario.toml", "Windows"),
        ("aux.scenario.toml", "Windows"),
        ("trailing./b.scenario.toml", "Windows"),
    ] {
        with_b_moved_to(name).gullin("test").expect(1, &[phrase]);
    }
}
