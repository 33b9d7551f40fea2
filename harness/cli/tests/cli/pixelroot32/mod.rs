//! `gullin export pixelroot32`.

use std::collections::BTreeMap;
use std::process::{Command, Output};

use image::RgbaImage;
use serde_json::{Value, json};

use crate::Project;
use crate::projected::dungeon;

const HERE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/pixelroot32");
const EXPORT: &str = "export pixelroot32 scenarios -o out";
const PROJECTION: &str = "-DPIXELROOT32_ENABLE_PROJECTION=1";
const TILEMAP_PROJECTION: &str = "-DPIXELROOT32_ENABLE_TILEMAP_PROJECTION=1";
const ART: &str = "-DPIXELROOT32_ENABLE_4BPP_SPRITES";

/// Runs g++ on the export, against our stand-ins for the engine's headers.
fn compile(project: &Project, arguments: &[&str]) -> Output {
    Command::new("g++")
        .current_dir(project.path("out"))
        .args(["-std=c++17", "-Wall", "-Wextra", "-Werror", "-pedantic", "-I.", "RoomTileMap.cpp"])
        .arg(format!("-I{HERE}/include"))
        .args(arguments)
        .output()
        .expect("g++ is installed")
}

/// What `decode.cpp` prints.
fn decode(project: &Project, has_art: bool) -> String {
    let program = format!("{HERE}/decode.cpp");
    let mut arguments = vec![&program, "-o", "decode", PROJECTION];
    if has_art {
        arguments.extend([TILEMAP_PROJECTION, ART]);
    }
    let compiled = compile(project, &arguments);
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
    let mut all_shifted = json!({ "/tiles/1/offset_x": -2 });
    for id in 2..8 {
        all_shifted[format!("/tiles/{id}/offset_x")] = json!(16);
    }
    let recoloured = json!({ "/palettes/background/4": "#102030" });
    for changes in [json!({}), recoloured, shifted, all_shifted, orthogonal] {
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
            |line: &str| line.split(' ').map(|word| word.parse().unwrap()).collect::<Vec<i32>>();
        let drawn: BTreeMap<_, _> = whole
            .lines()
            .skip(1)
            .map(numbers)
            .map(|numbers| ((numbers[0] + 160, numbers[1] + 60), numbers[2]))
            .collect();
        let picture = capture(&project);
        let seen = picture
            .enumerate_pixels()
            .filter(|(.., pixel)| pixel.0 != [255, 0, 255, 255])
            .map(|(x, y, pixel)| {
                let [red, green, blue, _] = pixel.0.map(i32::from);
                ((x as i32, y as i32), red / 8 * 2048 + green / 4 * 32 + blue / 8)
            });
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

#[test]
#[ignore = "needs g++"]
fn a_flag_that_is_off_gives_one_error_which_names_it() {
    let project = dungeon(json!({}));
    project.gullin(EXPORT).expect(0, &[]);
    for (flags, missing) in [
        (&["-c"][..], PROJECTION),
        (&["-c", ART, TILEMAP_PROJECTION], PROJECTION),
        (&["-c", ART, PROJECTION], TILEMAP_PROJECTION),
    ] {
        let said = String::from_utf8(compile(&project, flags).stderr).unwrap();
        let errors: Vec<_> = said.lines().filter(|line| line.contains("error: ")).collect();
        assert!(errors.len() == 1 && errors[0].contains("#error"), "{said}");
        assert!(errors[0].contains(missing), "{said}");
    }
}

#[test]
#[ignore = "needs g++"]
fn the_indices_are_in_read_only_memory() {
    let project = dungeon(json!({}));
    project.gullin(EXPORT).expect(0, &[]);
    assert!(compile(&project, &["-c", ART, PROJECTION, TILEMAP_PROJECTION]).status.success());
    let listed = Command::new("nm").arg(project.path("out/RoomTileMap.o")).output().unwrap();
    let symbols = String::from_utf8(listed.stdout).unwrap();
    let indices = symbols.lines().find(|line| line.contains("INDICES_ROOM")).unwrap();
    assert!(indices.contains(" r "), "{indices}");
}

#[test]
fn an_imported_orthogonal_tile_keeps_its_width_and_its_cell() {
    for side in [15, 16, 200] {
        let project = Project::new();
        let tile = RgbaImage::from_pixel(side, side, [255, 0, 0, 255].into());
        tile.save(project.path("tile.png")).unwrap();
        let size = format!(r#"tilewidth="{side}" tileheight="{side}""#);
        project.write(
            "room.tmx",
            format!(
                r#"<map version="1.8" orientation="orthogonal" width="2" height="1" {size}>
                <tileset firstgid="1" {size}><image source="tile.png"/></tileset>
                <layer width="2" height="1"><data encoding="csv">1,1</data></layer></map>"#
            ),
        );
        project.gullin("import room.tmx -o scenarios").expect(0, &[]);
        project.gullin(EXPORT).expect(0, &[]);
        let text =
            String::from_utf8(project.files("out").into_values().flatten().collect()).unwrap();
        for wanted in [
            format!("{{TILE_1_DATA, PALETTE, {side}, {side}, 2}}"),
            format!("ISO_PROJECTION{{{}, 0, {side}, 0, 0, {side}}}", side / 2),
            format!("CELL_PROJECTION{{0, 0, {side}, 0, 0, {side}}}"),
        ] {
            assert!(text.contains(&wanted), "no `{wanted}`");
        }
    }
}
