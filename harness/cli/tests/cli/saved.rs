//! Files as people save them.

use std::io::Write;

use crate::Project;

const SCENE: &str = r#"{ "format_version": 10, "entities": [
  { "id": "a", "transform_3d": { "scale": [2.0, 2.0, 1.0] }, "components": {
    "sindri.tags": { "tags": [] },
    "sindri.sprite": { "texture": "my art/héros.png#all", "layer": 3 },
    "sindri.script": { "source": "my art/go.decay", "script": "Go" } } },
  { "id": "camera", "components": {
    "sindri.camera": { "projection": "orthographic", "vertical_size": 2.0, "near": -1.0, "far": 1.0 } } } ] }
"#;
const SCENARIO: &str = "scene = 'levels/a.scene'
viewport = [16, 16]
[[step]]
hold = 'ArrowRight'
frames = 3
[[step]]
golden = 'frame'
[[step]]
unchanged = 'restore-checkpoint'
";
const FILES: [(&str, &str); 5] = [
    ("sindri.toml", "format_version = 1\n"),
    ("scenarios/levels/a.scene", SCENE),
    ("scenarios/a.scenario.toml", SCENARIO),
    (
        "my art/héros.sheet",
        r#"{ "format_version": 1, "grid": { "columns": 1, "rows": 1, "names": ["all"] } }"#,
    ),
    (
        "my art/go.decay",
        "// Un café.\nscript Go {\n fn update(dt: number) {\n if Input.is_down(\"ArrowRight\") { this.transform.position.x += 0.125; }\n }\n}\n",
    ),
];

type Way<'a> = &'a dyn Fn(&str) -> Vec<u8>;

/// Eight greys by eight, each a different one, in any of PNG's ways of storing them.
fn png(colour_type: u8, depth: u8, is_interlaced: bool) -> Vec<u8> {
    let adam7 = [
        [0, 0, 8, 8],
        [4, 0, 8, 8],
        [0, 4, 4, 8],
        [2, 0, 4, 4],
        [0, 2, 2, 4],
        [1, 0, 2, 2],
        [0, 1, 1, 2],
    ];
    let mut rows = flate2::write::ZlibEncoder::new(Vec::new(), Default::default());
    for &[left, top, across, down] in if is_interlaced { &adam7[..] } else { &[[0, 0, 1, 1]] } {
        for y in (top..8).step_by(down) {
            rows.write_all(&[0]).unwrap();
            for grey in (left..8).step_by(across).map(|x| (y * 8 + x) as u8 * 4) {
                let channels = [
                    &[grey][..],
                    &[],
                    &[grey; 3],
                    &[255 - grey],
                    &[grey, 255],
                    &[],
                    &[grey, grey, grey, 255],
                ];
                for &sample in channels[usize::from(colour_type)] {
                    rows.write_all(&vec![sample; usize::from(depth / 8)]).unwrap();
                }
            }
        }
    }
    let header = vec![0, 0, 0, 8, 0, 0, 0, 8, depth, colour_type, 0, 0, is_interlaced.into()];
    let palette = (colour_type == 3)
        .then(|| (b"PLTE", (0..=255).rev().flat_map(|level| [level; 3]).collect()));
    let mut file = b"\x89PNG\r\n\x1a\n".to_vec();
    for (name, data) in [(b"IHDR", header)]
        .into_iter()
        .chain(palette)
        .chain([(b"IDAT", rows.finish().unwrap()), (b"IEND", Vec::new())])
    {
        let (body, mut sum) = ([&name[..], &data].concat(), flate2::Crc::new());
        sum.update(&body);
        file.extend(
            [&(data.len() as u32).to_be_bytes()[..], &body, &sum.sum().to_be_bytes()].concat(),
        );
    }
    file
}

fn accepted() -> Project {
    let project = Project::new();
    for (path, text) in &FILES {
        project.write(path, text);
    }
    project.write("my art/héros.png", png(6, 8, false));
    // Moved three pixels right, so this is the first texel of the second row: 8 × 4.
    project.write(
        "scenarios/a.scenario.toml",
        format!("{SCENARIO}[[step]]\npixel = {{ at = [3, 2], is = '#202020' }}"),
    );
    project.gullin("accept").expect(0, &["wrote 1 golden"]);
    project
}

#[track_caller]
fn assert_same(project: &Project) {
    let ran = project.gullin("test").expect(0, &["off by at most 0", "1 passed"]);
    assert!(!ran.out.contains("warning"), "{}", ran.out);
}

#[test]
fn every_encoding_and_spelling_gives_the_same_frame() {
    let project = accepted();
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
    };
    let ways: [Way<'_>; 9] = [
        &|text| format!("\u{feff}{text}").into(),
        &|text| text.replace('\n', "\r\n").into(),
        &|text| utf16(&text.replace('\n', "\r\n"), u16::to_le_bytes),
        &|text| utf16(text, u16::to_be_bytes),
        &|text| text.replace(".0", "").into(),
        &|text| {
            text.replace(": 10", ": 10.0")
                .replace(": 3", ": 3.0")
                .replace(": 1,", ": 1.0,")
                .replace("= 3", "= 3.0")
                .replace("= 1\n", "= 1.0\n")
                .replace("16", "16.0")
                .into()
        },
        &|text| {
            text.replace("'ArrowRight", "'arrowright")
                .replace("\"ArrowRight", "\"ARROWRIGHT")
                .replace("restore-c", "Restore-C")
                .into()
        },
        &|text| text.replace("art/", "art\\\\").replace("levels/", "levels\\").into(),
        &|text| text.replace('é', "e\u{301}").into(),
    ];
    for way in ways {
        for (path, text) in &FILES {
            project.write(path, way(text));
        }
        assert_same(&project);
    }
    for (path, text) in &FILES {
        project.write(path, text);
    }
    for ending in ["png", "sheet"] {
        std::fs::rename(
            project.path(&format!("my art/héros.{ending}")),
            project.path(&format!("my art/he\u{301}ros.{ending}")),
        )
        .unwrap();
    }
    assert_same(&project);
}

#[test]
fn every_kind_of_png_gives_the_same_frame_as_a_texture() {
    let project = accepted();
    for (colour_type, depth, is_interlaced) in
        [(0, 8, false), (0, 16, true), (2, 16, false), (3, 8, false), (4, 8, false), (6, 8, true)]
    {
        project.write("my art/héros.png", png(colour_type, depth, is_interlaced));
        assert_same(&project);
    }
}

#[test]
fn a_slip_is_named_with_its_place_and_a_suggestion() {
    let (project, scene, scenario) = (accepted(), FILES[1].0, FILES[2].0);
    let mut slips = vec![
        (scene, "3 }", "3, }", ["trailing comma", "a.scene:4:", "remove the comma"]),
        (
            scene,
            "\"layer\"",
            "/* top */ \"layer\"",
            ["invalid JSON", "a.scene:4:", "JSON has no comments"],
        ),
        (
            scene,
            "\"layer\"",
            "\"layr\"",
            ["no field `layr`", "a.scene:4:", "did you mean `layer`?"],
        ),
        (
            scene,
            "sindri.sprite",
            "sindri.Sprite",
            ["`sindri.Sprite`", "a.scene:4:", "did you mean `sindri.sprite`?"],
        ),
        (
            scenario,
            "frames",
            "Frames",
            ["unknown key `Frames`", "a.scenario.toml:5:", "did you mean `frames`?"],
        ),
    ];
    if !project.path("MY ART").exists() {
        slips.extend([
            (
                scene,
                "héros.png",
                "Héros.PNG",
                ["missing asset", "a.scene:4:", "did you mean `my art/héros.png`?"],
            ),
            (
                scene,
                "my art/h",
                "My Art/h",
                ["missing asset", "a.scene:4:", "did you mean `my art/héros.png`?"],
            ),
            (
                scenario,
                "levels/",
                "Levels/",
                ["there is no file", "a.scenario.toml:1:", "did you mean `levels`?"],
            ),
        ]);
    }
    for (file, right, wrong, phrases) in slips {
        project.replace(file, right, wrong);
        project.gullin("check").expect((!wrong.contains("layr")).into(), &phrases);
        project.replace(file, wrong, right);
    }
}

#[test]
fn a_file_that_would_silently_do_nothing_is_named() {
    let project = accepted();
    let mut renames = vec![
        ("scenarios/a.scenario.toml", "scenarios/a.scenario.toml.txt", "looks like a scenario"),
        ("scenarios/a.scenario.toml", "scenarios/a.toml", "looks like a scenario"),
        ("my art/héros.sheet", "my art/héros.png.sheet", "`my art/héros.png.sheet` is not read"),
        ("my art/go.decay", "Assets go here/go.decay", "did you mean `Assets go here/go.decay`?"),
    ];
    if !project.path("MY ART").exists() {
        renames.push(("my art/héros.sheet", "my art/HÉROS.sheet", "is not read"));
    }
    std::fs::create_dir(project.path("Assets go here")).unwrap();
    for (right, wrong, phrase) in renames {
        std::fs::rename(project.path(right), project.path(wrong)).unwrap();
        project.gullin("test").expect(1, &[phrase]);
        std::fs::rename(project.path(wrong), project.path(right)).unwrap();
    }
    project.replace("my art/go.decay", "update", "Update");
    project.write("sindri.toml", "format_version = 1\n[project]\nscene = []\nauthor = 'Io'");
    project
        .gullin("check")
        .expect(0, &["never calls `Update`", "did you mean `scenes`?", "2 warnings"]);
    project.replace("scenarios/a.scenario.toml", "'levels/a.scene'", r#""levels\a.scene""#);
    project.gullin("check").expect(1, &["use single quotes"]);
}

#[test]
fn a_sheet_is_not_migrated_as_if_it_were_an_old_scene() {
    let project = Project::new();
    project.write("a.sheet", FILES[3].1);
    project.gullin("migrate a.sheet -o a.sheet").expect(1, &["this is a sheet, and not a scene"]);
    assert_eq!(project.files("")["a.sheet"], FILES[3].1.as_bytes());
}

#[test]
fn a_snapshot_that_windows_has_saved_still_matches() {
    let project = accepted();
    project.replace("scenarios/a.scenario.toml", "golden =", "snapshot =");
    project.gullin("accept").expect(0, &["wrote 1 golden"]);
    let text = String::from_utf8(project.files("goldens")["a/frame.txt"].clone())
        .unwrap()
        .replace('\n', "\r\n");
    project.write(
        "goldens/a/frame.txt",
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
    );
    project.gullin("test").expect(0, &["1 passed"]);
}
