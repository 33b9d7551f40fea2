//! Goldens in a real Git repository: `accept --merge` and `report --since`.

use std::fs;

use crate::{Project, in_repository};

/// Neither constant does anything while the other is zero.
const HERO: &str = "const PUSH: number = 0;\n\nscript Hero {
    fn update(dt: number) { this.transform.position.x = PUSH * REACH; }
}\n\nconst REACH: number = 0;\n";

/// The words lie over the picture, so that both branches change some of the same pixels.
const OTHERS: &str = r#",
  { "id": "sign", "transform_3d": { "scale": [3, 3, 1] }, "components": { "sindri.sprite": { "texture": "sign.png", "layer": -1 } } },


  { "id": "label", "components": { "sindri.ui.text": { "font": "a.ttf", "font_size": 0.5, "line_height": 0.5, "text": "Start" } } }"#;

fn paint(project: &Project, red: u8) {
    image::RgbaImage::from_pixel(1, 1, [red, 40, 40, 255].into())
        .save(project.path("assets/sign.png"))
        .unwrap();
}

fn commit(project: &Project) {
    project.gullin("accept").expect(0, &[]);
    project.git("add .").expect(0, &[]);
    project.git("commit -qm change").expect(0, &[]);
}

/// An art branch and a wording branch, with the second being merged into the first.
fn merging(has_interaction: bool) -> Project {
    let project = Project::with_hero(HERO, OTHERS);
    project.write(
        "assets/a.ttf",
        fs::read(in_repository("scenarios/lab/assets/fonts/AtkinsonHyperlegible-Bold.ttf"))
            .unwrap(),
    );
    project.write(".gitignore", "/captures/\n");
    paint(&project, 100);
    let add_scenario = |name: &str| {
        project.steps(name, "| frames = 2 | golden = 'frame' | snapshot = 'state'");
        project.replace(&format!("scenarios/{name}.scenario.toml"), "[16, 16]", "[96, 64]");
    };
    add_scenario("a");
    add_scenario("b");
    project.git("init -q -b main").expect(0, &[]);
    commit(&project);

    project.git("checkout -qb wording").expect(0, &[]);
    project.replace("assets/a.scene", "Start", "Go on");
    if has_interaction {
        project.replace("assets/hero.decay", "REACH: number = 0", "REACH: number = 1");
    }
    add_scenario("new");
    commit(&project);

    project.git("checkout -qb art main").expect(0, &[]);
    paint(&project, 200);
    project.replace("assets/a.scene", "[3, 3, 1]", "[4, 3, 1]");
    project.replace("assets/hero.decay", "PUSH: number = 0", "PUSH: number = 1");
    commit(&project);

    project.git("merge wording").expect(1, &["CONFLICT"]);
    project
}

fn conflicts(project: &Project) -> String {
    project.git("diff --name-only --diff-filter=U").out
}

#[test]
fn art_and_wording_are_green_after_one_command() {
    let project = merging(false);
    assert_eq!(conflicts(&project), "goldens/a/frame.png\ngoldens/b/frame.png\n");
    assert!(
        project
            .files("goldens")
            .values()
            .all(|bytes| !String::from_utf8_lossy(bytes).contains("<<<<<<<"))
    );
    // The record that Git merged still explains this side's golden.
    project.gullin("test").expect(1, &["label text \"Start\" -> \"Go on\""]);
    project.gullin("accept --merge").expect(
        0,
        &["wrote  goldens/a/frame.png", "wrote  goldens/new/frame.png", "sign.png changed"],
    );
    assert_eq!(conflicts(&project), "");
    project.git("commit -qm merged").expect(0, &[]);
    assert_eq!(project.git("status --porcelain").out, "");
    project.gullin("test").expect(0, &["3 passed"]);
}

#[test]
fn what_only_the_two_together_do_stays_failing_with_its_explanation() {
    let project = merging(true);
    project.gullin("accept --merge").expect(
        1,
        &[
            "neither side of the merge has this: hero moved (+16, 0) px",
            "wrote 0 goldens",
            "still in conflict: goldens/a/frame.png",
        ],
    );
    project.gullin("test").expect(1, &["0 passed, 3 failed"]);
}

#[test]
fn markers_are_cleared_from_the_records_of_a_repository_with_no_rule_for_merging_them() {
    let project = merging(false);
    project.git("merge --abort").expect(0, &[]);
    project.write(".git/info/attributes", "*.record merge=text\n");
    project.git("merge wording").expect(1, &["frame.png.record"]);
    project.gullin("accept --merge").expect(0, &[]);
    assert_eq!(conflicts(&project), "");
    assert!(
        project
            .files("goldens")
            .values()
            .all(|bytes| !String::from_utf8_lossy(bytes).contains("<<<<<<<"))
    );

    project.git("merge --abort").expect(0, &[]);
    project.gullin("accept --merge").expect(1, &["no merge is in progress"]);
}

#[test]
fn a_reviewer_is_shown_every_golden_that_a_branch_changes_by_cause() {
    let project = merging(false);
    project.git("merge --abort").expect(0, &[]);
    project.git("checkout -q wording").expect(0, &[]);
    project.git("rm -q goldens/b/state.txt").expect(0, &[]);
    let before = project.files("goldens");
    // The art branch has moved on, and its changes are not this branch's.
    let ran = project.gullin("report --since art").expect(
        0,
        &[
            "### 6 goldens changed since `art`",
            "**`label.text`**: 3 goldens",
            "- `goldens/a/frame.png changed`: `label text \"Start\" -> \"Go on\"`",
            "- `goldens/b/state.txt was removed`",
            "- `goldens/new/frame.png is new`",
        ],
    );
    assert!(!ran.out.contains("sign"));
    assert_eq!(project.read("captures/report.html").matches("\"expected\":").count(), 2);
    assert_eq!(project.files("goldens"), before);
    project.gullin("report --since nowhere").expect(1, &["Git has no revision `nowhere`"]);
}

#[test]
fn a_squash_names_its_other_side_and_a_conflict_that_is_left_fails_the_command() {
    let project = merging(false);
    project.git("merge --abort").expect(0, &[]);
    project.git("merge --squash wording").expect(1, &[]);
    fs::remove_file(project.path("scenarios/b.scenario.toml")).unwrap();
    project.gullin("accept --merge").expect(1, &["`--merge=BRANCH`"]);
    project
        .gullin("accept --merge=wording")
        .expect(1, &["2 passed, 0 failed", "still in conflict: goldens/b/frame.png", "`git rm`"]);
}
