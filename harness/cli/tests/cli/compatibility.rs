//! The frozen project in compatibility/, which every version must pass as it is.

use gullin_golden::Digest;

use crate::Project;

#[test]
fn the_frozen_project_is_untouched_and_passes() {
    let project = Project::copy_of("compatibility/0.1");
    let files = project.files("").into_iter().filter(|(path, _)| !path.starts_with("captures/"));
    let listing: String =
        files.map(|(path, bytes)| format!("{path} {}\n", Digest::of(&bytes))).collect();
    assert_eq!(
        Digest::of(listing.as_bytes()).to_string(),
        "3769668820ab11cd",
        "mend the engine, and never these files"
    );
    project.gullin("check").expect(0, &["0 errors, 0 warnings"]);
    project.gullin("test").expect(0, &["1 passed, 0 failed\n"]);
}

#[test]
fn its_records_still_explain_a_change() {
    let project = Project::copy_of("compatibility/0.1");
    project.replace("assets/yard.scene", "[3, 1, 0]", "[3.5, 1, 0]");
    project.gullin("test").expect(1, &["sign moved (+8, 0) px", "yard.scene"]);
}
