//! `gullin test --browser`, on games that should fail.

use crate::Project;

#[test]
#[ignore = "needs Chromium and `gullin build-player --tests`"]
fn a_failure_in_the_browser_is_explained_and_a_missing_browser_is_a_failure() {
    let project = Project::with_hero(
        "script Hero { fn update(dt: number) { this.transform.position.x += 0.25; } }",
        "",
    );
    project.steps("moves", "| frames = 2 | golden = 'moved'");
    project.steps("stays", "| golden = 'start' | snapshot = 'start'");
    project.gullin("accept").expect(0, &[]);
    project.replace("assets/hero.decay", "0.25", "0.5");
    // The pictures that are judged are the browser's, so no native adapter is needed.
    let without_adapter = [("WGPU_ADAPTER_NAME", "none at all")];
    let said = [
        "FAILED   moves",
        "hero moved (+2, 0) px",
        "ok       stays",
        "rendered by Chromium on WebGPU",
    ];
    project.gullin_with("test --browser", "", &without_adapter).expect(1, &said);

    let missing = [("GULLIN_BROWSER", "no-such-browser")];
    project.gullin_with("test --browser stays", "", &missing).expect(1, &["no browser was found"]);
    let broken = [("GULLIN_BROWSER", "false")];
    project.gullin_with("test --browser stays", "", &broken).expect(1, &["ended as it started"]);
}
