//! `gullin export pixelroot32`.

use std::collections::BTreeMap;
use std::process::Command;

use image::RgbaImage;
use serde_json::{Value, json};

use crate::Project;
use crate::projected::dungeon;

const HERE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/pixelroot32");
const EXPORT: &str = "export pixelroot32 scenarios -o out";

/// What `decode.cpp` prints.
fn decode(project: &Project, has_art: bool) -> String {
    let mut compiler = Command::new("g++");
    compiler.current_dir(project.path("out")).args([
        "-std=c++17",
        "-Wall",
        "-Wextra",
        "-Werror",
        "-pedantic",
        "-I.",
        "RoomTileMap.cpp",
        "-o",
        "decode",
    ]);
    compiler
        .args([format!("-I{HERE}/include"), format!("{HERE}/decode.cpp")])
        .args(has_art.then_some("-DPIXELROOT32_ENABLE_4BPP_SPRITES"));
    let compiled = compiler.output().expect("g++ is installed");
    assert!(compiled.status.success(), "{}", String::from_utf8_lossy(&compiled.stderr));
    let ran = Command::new(project.path("out/decode")).output().unwrap();
    assert!(ran.status.success());
    String::from_utf8(ran.stdout).unwrap()
}

/// The map alone on magenta, with its pixel (0, 0) at (160, 60).
fn capture(project: &Project) -> RgbaImage {
    let scene: Value =
        serde_json::from_slice(&project.files("scenarios/assets")["room.scene"]).unwrap();
    let camera = json!({ "id": "camera", "transform_3d": { "position": [0, -40, 0] }, "components": {
        "sindri.camera": { "projection": "orthographic", "vertical_size": 200, "near": -1, "far": 1 },
        "sindri.environment": { "background": [1, 0, 1, 1] } } });
    project.write(
        "scenarios/assets/bare.scene",
        json!({ "format_version": 10, "entities": [camera, scene["entities"][4]] }).to_string(),
    );
    project.gullin("capture scenarios/assets/bare.scene --size 320x200 -o bare.png").expect(0, &[]);
    image::open(project.path("bare.png")).unwrap().into_rgba8()
}

#[test]
#[ignore = "needs g++"]
fn an_export_compiles_with_and_without_its_art_and_decodes_to_the_same_pixels() {
    let shifted = json!({ "/tiles/3/offset_x": 5, "/tiles/4/offset_x": -3, "/foot_y/4": -2, "/palettes": null });
    let orthogonal = json!({ "/projection": [-90, 0, 31, 0, 0, 15], "/tile_size": [31, 15], "/order": "right_down" });
    for changes in [json!({}), json!({ "/palettes/background/4": "#102030" }), shifted, orthogonal]
    {
        let project = dungeon(changes.clone());
        project
            .gullin(EXPORT)
            .expect(0, &["left for the game to draw: 3 props", "exported as its first frame"]);
        assert_eq!(
            Vec::from_iter(project.files("out").into_keys()),
            ["RoomTileMap.cpp", "RoomTileMap.h", "RoomTileMapPalette.h"]
        );
        let (bare, whole) = (decode(&project, false), decode(&project, true));
        let flags = "1 1 1 1 1 1 1 1 0 0 0 0 0 0 1 0 1 0 0 8 0 1 0 0 0 0 0 0 1 8 0 0 1 0 0 1 0 0 4 0 0 0 1 0 0 0 0 0 0\n";
        let stride = if changes.get("/tile_size").is_some() { "31x15" } else { "32x16" };
        assert_eq!(bare, format!("{stride}: {flags}"));
        let numbers =
            |line: &str| line.split(' ').map(|it| it.parse().unwrap()).collect::<Vec<i32>>();
        let drawn: BTreeMap<_, _> = whole
            .lines()
            .skip(1)
            .map(numbers)
            .map(|it| ((it[0] + 160, it[1] + 60), it[2]))
            .collect();
        let picture = capture(&project);
        let seen = picture.enumerate_pixels().filter(|(.., it)| it.0 != [255, 0, 255, 255]).map(
            |(x, y, it)| {
                let [red, green, blue, _] = it.0.map(i32::from);
                ((x as i32, y as i32), red / 8 * 2048 + green / 4 * 32 + blue / 8)
            },
        );
        assert!(drawn.len() > 10_000 && drawn == seen.collect(), "{changes}");
    }
}

#[test]
fn a_map_past_the_targets_limits_is_refused_with_the_limit_and_the_count() {
    let one = |texture: &str| json!({ "/palettes": null, "/tiles/7/texture": texture });
    let many =
        [vec![json!({})], vec![json!({ "texture": "textures/floors.png#dark" }); 256]].concat();
    for (changes, cause) in [
        (
            json!({ "/columns": 256, "/rows": 1, "/layers": [{ "name": "a", "indices": vec![1; 256] }] }),
            "256 columns, and PixelRoot32 takes at most 255",
        ),
        (
            json!({ "/tiles": many, "/foot_y": null }),
            "256 tiles, and PixelRoot32 takes at most 255",
        ),
        (one("wide.png"), "tile 7: it has 256 pixels on a side, and PixelRoot32 takes at most 255"),
        (one("ramp.png"), "16 colours, and PixelRoot32 takes at most 15"),
        (one("mist.png"), "pixel [0, 0] has alpha 128"),
        (json!({ "/layers/0/opacity": 0.5 }), "is translucent"),
        (json!({ "/layers/0/offset": [0, 8] }), "has an offset"),
        (json!({ "/order": "left_up" }), "an order other than row by row"),
        (json!({ "/foot_y": [0] }), "obligation 3"),
    ] {
        let project = dungeon(changes);
        for (name, width, alpha) in [("wide", 256, 255), ("ramp", 7, 255), ("mist", 1, 128)] {
            let image =
                RgbaImage::from_fn(width, 1, |x, _| [(x % 8 * 16) as u8, 0, 0, alpha].into());
            image.save(project.path(&format!("scenarios/assets/{name}.png"))).unwrap();
        }
        project.gullin(EXPORT).expect(1, &[cause, "room.scene:"]);
        assert!(!project.path("out").exists());
    }
}

#[test]
fn a_hidden_layer_is_exported_as_its_behaviours_alone() {
    let hidden =
        json!({ "name": "Collision", "indices": vec![5; 49], "visible": false, "opacity": 0.5 });
    let project =
        dungeon(json!({ "/layers": [{ "name": "room", "indices": vec![1; 49] }, hidden] }));
    project.gullin(EXPORT).expect(0, &[]);
    let text = String::from_utf8(project.files("out").into_values().flatten().collect()).unwrap();
    assert!(
        text.contains("TILE_BEHAVIOR_LAYER_COLLISION[] = {\n    1, 1,")
            && text.contains("{TILE_5_DATA, PALETTE, 1, 1,")
    );
    assert!(text.contains("fill(layer_room") && !text.contains("layer_collision"));
}
