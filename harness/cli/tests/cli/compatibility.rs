//! The frozen projects in compatibility/, which every version must pass as they are.

use gullin_golden::Digest;

use crate::Project;

fn is_untouched_and_passes(version: &str, digest: &str) {
    let project = Project::copy_of(&format!("compatibility/{version}"));
    let files = project.files("").into_iter().filter(|(path, _)| !path.starts_with("captures/"));
    let listing: String =
        files.map(|(path, bytes)| format!("{path} {}\n", Digest::of(&bytes))).collect();
    assert_eq!(
        Digest::of(listing.as_bytes()).to_string(),
        digest,
        "mend the engine, and never these files"
    );
    project.gullin("check").expect(0, &["0 errors, 0 warnings"]);
    project.gullin("test").expect(0, &["1 passed, 0 failed\n"]);
}

#[test]
fn the_project_of_0_1_is_untouched_and_passes() {
    is_untouched_and_passes("0.1", "3769668820ab11cd");
}

#[test]
fn the_project_of_0_2_is_untouched_and_passes() {
    is_untouched_and_passes("0.2", "38bf149dec2c389a");
}

#[test]
fn the_records_and_the_marks_of_0_2_are_still_read() {
    let project = Project::copy_of("compatibility/0.2");
    let mutants = project.gullin("mutate --list").expect(0, &["generator/seed"]).out;
    assert!(
        !mutants.lines().any(|line| line.contains("chart.scene") && line.contains("camera/far")),
        "{mutants}"
    );
    project.replace("assets/chart.scene", "[6, 0, 1]", "[5, 0, 1]");
    // The camera shows 18 units in 180 pixels.
    project.gullin("test").expect(1, &["badge moved (-10, 0) px"]);
}

#[test]
fn the_records_of_0_1_still_explain_a_change() {
    let project = Project::copy_of("compatibility/0.1");
    project.replace("assets/yard.scene", "[3, 1, 0]", "[3.5, 1, 0]");
    project.gullin("test").expect(1, &["sign moved (+8, 0) px", "yard.scene"]);
}
