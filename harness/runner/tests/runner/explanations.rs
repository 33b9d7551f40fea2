//! What a failure says of its cause, on the fixture's 4 pixels to a unit.

use std::fs;

use gullin_golden::{Image, Rect, Store, read_png, write_png};
use gullin_runner::{Gpu, Mode, Outcome, Verdict};

use crate::fixture::Fixture;

crate::tests![
    each_kind_of_change_has_its_line,
    whatever_moves_a_shadow_a_plant_or_the_light_gets_the_blame,
    one_cause_is_one_line_however_many_sprites_it_moves,
    something_that_keeps_pace_with_the_camera_is_still_named,
    a_rule_is_explained_as_a_golden_is,
    the_same_draws_with_other_pixels_name_both_adapters,
    a_record_that_cannot_be_used_only_shortens_the_explanation,
    a_failure_names_the_frame_on_which_the_run_left_the_accepted_one,
    a_long_run_names_the_frames_between_two_marks,
];

const FRAME: &str = " | golden = 'frame'";
const RED: &str = r#"{ "id": "red", "name": "Red","#;

fn accepted(fixture: &Fixture, body: &str) {
    let outcome = fixture.run(&fixture.runner(Gpu::default(), Mode::Accept), body);
    assert_eq!(outcome.verdict(), Verdict::Passed, "{}", outcome.details());
}

fn tested(fixture: &Fixture, body: &str) -> Outcome {
    fixture.run(&fixture.runner(Gpu::default(), Mode::Test), body)
}

fn lines(outcome: &Outcome) -> Vec<&str> {
    outcome.trial.failures[0]
        .explanation
        .reasons
        .iter()
        .map(|reason| reason.line.as_str())
        .collect()
}

fn each_kind_of_change_has_its_line() {
    let fixture = Fixture::new();
    accepted(&fixture, FRAME);
    let runner = fixture.runner(Gpu::default(), Mode::Test);
    let posed = |pose| format!(r#"{RED} "transform_3d": {{ {pose} }},"#);
    let extra = r#"{ "id": "blue", "transform_3d": { "position": [1, 1, 0] }, "components": { "sindri.sprite": { "texture": "procedural:checkerboard" } } },"#;
    for (from, to, line) in [
        (RED, &*posed(r#""position": [0.75, 0, 0]"#), "red moved (+3, 0) px"),
        (RED, &posed(r#""position": [0, 9, 0]"#), "red moved (0, -36) px"),
        (RED, &posed(r#""scale": [2, 1, 1]"#), "red scale [1, 1, 1] -> [2, 1, 1]"),
        (RED, &posed(r#""rotation": [0, 0, 0.38268343, 0.92387953]"#), "red turned 0° -> 45°"),
        (RED, &format!(r#"{RED} "disabled": true,"#), "red switched off"),
        (RED, &format!("{extra} {RED}"), "blue appeared"),
        (r#""layer": 1"#, r#""layer": -1"#, "red now draws behind under"),
        (r#""layer": 1"#, r#""layer": 1, "size": [2, 1]"#, "red size [1, 1] -> [2, 1]"),
        ("[1, 0, 0, 0]", "[0, 1, 0, 0]", "red color_transform.offset [1, 0, 0, 0] -> [0, 1, 0, 0]"),
        (RED, &posed(r#""position": [0, 0, 9]"#), "red z 0 -> 9"),
        ("[0, 0, 5]", "[0, 0, -1]", "camera z 5 -> -1"),
        ("[0, 0, 5]", "[-0.5, 0.25, 5]", "the camera moved (-2, -1) px"),
        (r#""vertical_size": 4"#, r#""vertical_size": 2"#, "camera vertical_size 4 -> 2"),
    ] {
        fixture.edit_scene(from, to);
        let outcome = fixture.run(&runner, FRAME);
        assert_eq!(lines(&outcome), [line], "{}", outcome.details());
        assert!(outcome.details().contains(line));
        assert_eq!(
            outcome.trial.failures[0].explanation.is_complete,
            !line.contains("camera") || line.contains(" z ")
        );
    }
    fixture.edit_scene(RED, &posed(r#""position": [0.75, 0, 0]"#));
    let outlines =
        fixture.run(&runner, FRAME).trial.failures[0].explanation.reasons[0].outlines.clone();
    assert_eq!(outlines, [Rect { x: 6, y: 6, width: 7, height: 4 }]);
}

fn whatever_moves_a_shadow_a_plant_or_the_light_gets_the_blame() {
    let night = r#"
        { "id": "sky", "components": { "sindri.environment": {
            "lighting_2d": { "enabled": true, "ambient": [0.3, 0.3, 0.3], "clouds": { "cover": 0.1, "size": 1 } },
            "night_vision": { "enabled": false } } } },
        { "id": "floor", "transform_3d": { "position": [0, 0, -1], "scale": [9, 9, 1] }, "components": {
            "sindri.sprite": { "texture": "procedural:checkerboard", "layer": -5 } } },
        { "id": "lamp", "transform_3d": { "position": [-2, 0.5, 0] }, "components": {
            "sindri.light2d": { "radius": 2, "intensity": 3, "flicker": 0.1 } } },
        { "id": "post", "transform_3d": { "position": [-1, 1.5, 0] }, "components": {
            "sindri.sprite": { "texture": "procedural:checkerboard" }, "gullin.blend": { "mode": "solid" },
            "sindri.shadow2d": { "cast": true, "cast_opacity": 1 } } },
        { "id": "reed", "transform_3d": { "position": [-1, -1.25, 0] }, "components": {
            "sindri.sprite": { "texture": "procedural:checkerboard", "sway": 0.01 } } },
        { "id": "vole", "transform_3d": { "position": [-1.25, -1.75, 0] }, "components": {
            "sindri.wake": { "strength": 0.9 } } },
        { "id": "owl", "transform_3d": { "position": [0, 0, 0] }, "components": { "sindri.sight2d": { "unseen": 0.5 } } },
        { "id": "wall", "transform_3d": { "position": [1.25, 0, 0] }, "components": { "sindri.light2d.occluder": {} } },
        { "id": "moth", "transform_3d": { "position": [-1.25, 1.5, 0.5], "scale": [0.5, 0.5, 1] }, "components": {
            "sindri.sprite": { "texture": "procedural:checkerboard", "tint": [0, 1, 0, 1], "layer": 2 } } },"#;
    let fixture = Fixture::new();
    fixture.edit_scene(RED, &format!("{night} {RED}"));
    accepted(&fixture, FRAME);
    let runner = fixture.runner(Gpu::default(), Mode::Test);
    for (from, to, line) in [
        ("[-2, 0.5, 0]", "[-2, 1, 0]", "lamp moved (0, -2) px"),
        (r#""flicker": 0.1"#, r#""flicker": 0.9"#, "lamp flicker 0.1 -> 0.9"),
        (
            r#""cast_opacity": 1"#,
            r#""cast_opacity": 0.1"#,
            "post cast_opacity 1 -> 0.1, in its shadow",
        ),
        (r#""sway": 0.01"#, r#""sway": 2"#, "reed sway 0.01 -> 2"),
        ("[-1.25, -1.75, 0]", "[-0.75, -1.75, 0]", "vole moved (+2, 0) px"),
        (r#""strength": 0.9"#, r#""strength": 0.1"#, "vole strength 0.9 -> 0.1"),
        (r#""unseen": 0.5"#, r#""unseen": 0.1"#, "owl unseen 0.5 -> 0.1"),
        ("[1.25, 0, 0]", "[1.25, -1, 0]", "wall moved (0, +4) px"),
        (r#""cover": 0.1"#, r#""cover": 0.9"#, "sky lighting_2d.clouds.cover 0.1 -> 0.9"),
        (r#""enabled": false"#, r#""enabled": true"#, "sky night_vision.enabled false -> true"),
        ("[-1.25, 1.5, 0.5]", "[-1.25, 1.5, -0.5]", "moth z 0.5 -> -0.5"),
    ] {
        fixture.edit_scene(RED, &format!("{} {RED}", night.replace(from, to)));
        let outcome = fixture.run(&runner, FRAME);
        assert_eq!(lines(&outcome), [line], "{}", outcome.details());
    }
}

fn something_that_keeps_pace_with_the_camera_is_still_named() {
    let fixture = Fixture::new();
    accepted(&fixture, FRAME);
    let move_both = "do = 'Test.entity(\"camera\").transform.position.x = 0.5; Test.entity(\"red\").transform.position.x = 0.5;'";
    assert_eq!(
        lines(&tested(&fixture, &format!(" | {move_both}{FRAME}"))).len(),
        1,
        "no pixel of `red` differs"
    );
    fixture.edit_scene(r#""layer": 1"#, r#""layer": -1"#);
    accepted(&fixture, FRAME);
    assert!(
        lines(&tested(&fixture, &format!(" | {move_both}{FRAME}")))
            .contains(&"red moved (+2, 0) px")
    );
}

fn one_cause_is_one_line_however_many_sprites_it_moves() {
    let fixture = Fixture::new();
    let flock = |x: f64, tint: f64| {
        let bird = |n| {
            format!(
                r#"{{ "id": "bird-{n}", "parent": "flock", "transform_3d": {{ "position": [{n}, 0, 0], "scale": [0.5, 0.5, 1] }},
            "components": {{ "sindri.sprite": {{ "texture": "procedural:checkerboard", "tint": [{tint}, 1, 1, 1] }} }} }},"#
            )
        };
        let birds: String = (0..4).map(bird).collect();
        fixture.edit_scene(RED, &format!(r#"{{ "id": "flock", "transform_3d": {{ "position": [{x}, 1.5, 0] }} }}, {birds} {RED}"#));
    };
    flock(-1.75, 1.0);
    accepted(&fixture, FRAME);
    flock(-1.5, 1.0);
    assert_eq!(lines(&tested(&fixture, FRAME)), ["flock moved (+1, 0) px"]);
    flock(-1.75, 0.0);
    assert_eq!(
        lines(&tested(&fixture, FRAME)),
        ["bird-0, bird-1 and 2 more tint [1, 1, 1, 1] -> [0, 1, 1, 1]"]
    );
}

fn a_rule_is_explained_as_a_golden_is() {
    let outcome = tested(&Fixture::new(), " | unchanged = 'delete-layers'");
    assert_eq!(lines(&outcome), ["red now draws behind under"]);
}

fn the_same_draws_with_other_pixels_name_both_adapters() {
    let fixture = Fixture::new();
    accepted(&fixture, FRAME);
    let (store, golden) =
        (Store::new(fixture.root()), fixture.root().join("goldens/case/frame.png"));
    let record =
        store.read_record(&golden).unwrap().replace(r#""adapter":""#, r#""adapter":"Abacus, not "#);
    let mut image: Image = read_png(&golden).unwrap();
    image[(8, 8)].0[1] += 9;
    write_png(&golden, &image).unwrap();
    store.write_record(&golden, &record).unwrap();

    let outcome = tested(&fixture, FRAME);
    let (details, adapter) = (outcome.details(), outcome.trial.adapter.unwrap());
    for phrase in [
        "the draws are the same, and the pixels are not",
        "accepted on Abacus",
        &format!("this is {adapter}"),
    ] {
        assert!(details.contains(phrase), "{details}");
    }
    assert!(!outcome.trial.failures[0].explanation.is_complete);
}

fn a_record_that_cannot_be_used_only_shortens_the_explanation() {
    let fixture = Fixture::new();
    accepted(&fixture, FRAME);
    let path = fixture.root().join("goldens/case/frame.png.record");
    let good = fs::read_to_string(&path).unwrap();
    let (header, body) = good.split_once('\n').unwrap();
    let runner = fixture.runner(Gpu::default(), Mode::Test);
    for (record, phrase) in [
        (None, "record is missing"),
        (Some(format!("# Gullin record of 0000000000000000\n{body}")), "is of another version"),
        (
            Some(format!("<<<<<<< ours\n{good}=======\n{good}>>>>>>> theirs\n")),
            "has a merge conflict",
        ),
        (Some(format!("{header}\n{}", &body[..body.len() / 2])), "cannot be read"),
        (Some(good.replace('\n', "\r\n")), "red now draws behind under"),
    ] {
        record.map_or_else(|| fs::remove_file(&path), |text| fs::write(&path, text)).unwrap();
        fixture.edit_scene(RED, RED);
        assert_eq!(fixture.run(&runner, FRAME).verdict(), Verdict::Passed);
        fixture.edit_scene(r#""layer": 1"#, r#""layer": -1"#);
        let details = fixture.run(&runner, FRAME).details();
        assert!(details.contains("16 pixels differ") && details.contains(phrase), "{details}");
    }
    drop(runner);
    fixture.edit_scene(RED, RED);
    fs::remove_file(&path).unwrap();
    let renewed =
        fixture.run(&fixture.runner(Gpu::default(), Mode::Test).refreshing_records(), FRAME);
    assert_eq!(
        (renewed.accepted.len(), renewed.refreshed.len(), fs::read_to_string(&path).unwrap()),
        (0, 1, good)
    );
}

fn a_failure_names_the_frame_on_which_the_run_left_the_accepted_one() {
    let fixture = Fixture::new();
    let body = " | frames = 10 | hold = 'D'\nframes = 4 | expect = 'World.find(\"Red\").transform.position.x == 1' | golden = 'end' | snapshot = 'end'";
    accepted(&fixture, body);
    // The third step to the right, which is frame 13, is the first to be longer.
    fixture.edit_script(
        "+= 0.25;",
        "+= 0.25; if this.transform.position.x > 0.6 { this.transform.position.x += 0.25; }",
    );
    let outcome = tested(&fixture, body);
    assert_eq!(outcome.failures.len(), 3);
    for failure in &outcome.trial.failures {
        let note = "the run left the accepted one on frame 13, during the step at";
        assert!(
            failure.details.contains(note) && failure.details.contains("case.scenario.toml:8:10"),
            "{}",
            failure.details
        );
        let stills: Vec<_> = failure.pictures.filmstrip.iter().map(|still| still.frame).collect();
        assert_eq!(stills, [6, 10, 13, 14]);
    }
    assert!(outcome.details().contains("edited since it was accepted: walk.decay"));
    let still = read_png(&fixture.root().join("captures/case/frame-10.still.png")).unwrap();
    assert_eq!((still[(6, 8)].0, still[(10, 8)].0), ([255, 0, 0, 255], [36, 44, 60, 255]));
}

fn a_long_run_names_the_frames_between_two_marks() {
    let fixture = Fixture::new();
    let body = " | frames = 9000 | press = 'D' | frames = 999 | snapshot = 'end'";
    accepted(&fixture, body);
    fixture.edit_script("0.25", "0.5");
    let details = tested(&fixture, body).details();
    assert!(details.contains("left the accepted one between frames 9001 and 9003"), "{details}");
}
