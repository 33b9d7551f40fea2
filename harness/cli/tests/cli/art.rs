//! `gullin normal-map`, and checking art.

use std::fs;

use image::RgbaImage;

use crate::{Project, in_repository};

const FLAT: [u8; 4] = [128, 128, 255, 255];

/// Runs the command on an image, and returns the map.
fn derive(project: &Project, image: &RgbaImage, options: &str) -> RgbaImage {
    image.save(project.path("hero.png")).unwrap();
    project
        .gullin(format!("normal-map hero.png {options}").trim())
        .expect(0, &["wrote hero_n.png"]);
    image::open(project.path("hero_n.png")).unwrap().into_rgba8()
}

/// A grey square of 20 pixels, with one transparent pixel all round it.
fn square() -> RgbaImage {
    let is_inside = |x, y| (1..21).contains(&x) && (1..21).contains(&y);
    RgbaImage::from_fn(22, 22, |x, y| {
        if is_inside(x, y) { [90, 90, 90, 255] } else { [255, 0, 0, 0] }.into()
    })
}

#[test]
fn a_sprite_rounds_off_towards_its_outline() {
    // At d pixels from the outline the slope is 1 - d / 4. A slope of 0.5 gives the normal
    // (0.447, 0, 0.894), and one of 0.25 gives (0.243, 0, 0.970).
    let project = Project::new();
    let map = derive(&project, &square(), "");
    for ((x, y), normal) in [
        ((2, 10), [70, 128, 242, 255]),
        ((3, 10), [97, 128, 251, 255]),
        ((19, 10), [185, 128, 242, 255]),
        ((10, 2), [128, 185, 242, 255]),
        ((10, 19), [128, 70, 242, 255]),
        ((10, 10), FLAT),
        ((0, 10), FLAT),
    ] {
        assert_eq!(map.get_pixel(x, y).0, normal, "({x}, {y})");
    }
    // Twice 0.5 is 45 degrees.
    assert_eq!(derive(&project, &square(), "--strength 2").get_pixel(2, 10).0, [37, 128, 218, 255]);
    assert!(derive(&project, &square(), "--bevel 0").pixels().all(|pixel| pixel.0 == FLAT));
}

#[test]
fn light_parts_stand_higher_and_no_sprite_of_a_sheet_shapes_its_neighbour() {
    // Black, and then white from x = 4. White is 2 higher, so the slope on each side of the step is 1.
    let step =
        RgbaImage::from_fn(8, 4, |x, _| if x < 4 { [0, 0, 0, 255] } else { [255; 4] }.into());
    let project = Project::new();
    let reds = |map: RgbaImage| (0..8).map(|x| map.get_pixel(x, 1)[0]).collect::<Vec<_>>();
    assert_eq!(reds(derive(&project, &step, "")), [128, 128, 128, 37, 37, 128, 128, 128]);
    assert_eq!(
        reds(derive(&project, &step, "--detail -2")),
        [128, 128, 128, 218, 218, 128, 128, 128]
    );
    project.write("hero.sheet", r#"{ "format_version": 1, "grid": { "columns": 2, "rows": 1 } }"#);
    assert_eq!(reds(derive(&project, &step, "")), [128; 8]);
}

#[test]
fn the_edge_of_a_sprite_is_part_of_its_outline_unless_it_is_a_tile() {
    let (project, cut) =
        (Project::new(), image::imageops::crop_imm(&square(), 1, 0, 21, 22).to_image());
    assert_eq!(derive(&project, &cut, "").get_pixel(1, 10).0, [70, 128, 242, 255]);
    assert_eq!(derive(&project, &cut, "--tile").get_pixel(1, 10).0, FLAT);
}

#[test]
fn a_normal_map_replaces_only_an_earlier_one_that_nobody_has_painted_on() {
    let project = Project::with_hero("script Hero {}", "");
    square().save(project.path("assets/hero.png")).unwrap();
    project.replace(
        "assets/a.scene",
        r#""procedural:checkerboard""#,
        r#""hero.png", "normal_map": "hero_n.png""#,
    );
    project.gullin("normal-map assets/hero.png").expect(0, &[]);
    project.gullin("check").expect(0, &["0 errors"]);
    project.gullin("normal-map assets/hero.png --bevel 2").expect(0, &[]);

    // A paint program may keep the comment that marks the file.
    let path = project.path("assets/hero_n.png");
    let reader =
        png::Decoder::new(std::io::Cursor::new(fs::read(&path).unwrap())).read_info().unwrap();
    let mut painted = Vec::new();
    let encoder = png::Encoder::with_info(&mut painted, reader.info().clone()).unwrap();
    encoder.write_header().unwrap().write_image_data(&square()).unwrap();
    assert!(String::from_utf8_lossy(&painted).contains("gullin normal-map"));
    fs::write(&path, &painted).unwrap();
    project.gullin("normal-map assets/hero.png").expect(1, &["has been edited since", "--force"]);
    assert_eq!(fs::read(&path).unwrap(), painted);
    project.gullin("normal-map assets/hero.png --force").expect(0, &[]);

    project
        .gullin("normal-map assets/hero.png -o assets/hero.png --force")
        .expect(1, &["which it is made from"]);
    project
        .gullin("normal-map assets/hero.png -o assets/a.scene")
        .expect(1, &["is not a PNG's name"]);
    project.gullin("normal-map assets/a.scene").expect(1, &["a.scene is not a readable PNG"]);
    project.gullin("normal-map assets/hero.png --strength nan").expect(2, &["from -1000 to 1000"]);
}

#[test]
fn check_knows_an_aseprite_files_tags_and_reads_any_image_that_it_is_given() {
    let script = r#"script Hero { fn start() { Animation.play(this.entity, "bounce"); } }"#;
    let project = Project::with_hero(script, "");
    let lamp = fs::read(in_repository("scenarios/lab/assets/saved/lamp.aseprite")).unwrap();
    project.write("assets/lamp.aseprite", &lamp);
    project.write("assets/sketch.aseprite", &lamp[..150]);
    project.gullin("normal-map assets/lamp.aseprite").expect(0, &[]);
    let sprite = r#""lamp.aseprite", "normal_map": "lamp_n.png" }, "sindri.animation.sprite": { "playing": "once""#;
    project.replace("assets/a.scene", r#""procedural:checkerboard""#, sprite);
    project.gullin("check").expect(0, &["0 errors, 0 warnings"]);
    project.gullin("check assets/lamp.aseprite").expect(0, &["checked 1 file"]);
    project.gullin("check assets/sketch.aseprite").expect(1, &["it ends too soon"]);
    project.replace("assets/hero.decay", "bounce", "bonuce");
    project.gullin("check").expect(1, &["did you mean `bounce`?"]);
}

#[test]
fn a_failure_names_an_aseprite_file_whose_timing_has_changed() {
    let project = Project::with_hero("script Hero {}", "");
    let saved = |name: &str| {
        fs::read(in_repository(&format!("scenarios/lab/assets/saved/{name}"))).unwrap()
    };
    project.write("assets/lamp.aseprite", saved("lamp.aseprite"));
    let sprite = r#""lamp.aseprite" }, "sindri.animation.sprite": { "playing": "forward""#;
    project.replace("assets/a.scene", r#""procedural:checkerboard""#, sprite);
    project.steps("lamp", "| frames = 9 | golden = 'green'");
    project.gullin("accept").expect(0, &[]);

    // The first frame's duration follows the header, and the frame's size, signature and count.
    let mut slower = saved("lamp.aseprite");
    slower[128 + 8] = 250;
    project.write("assets/lamp.aseprite", slower);
    project
        .gullin("test")
        .expect(1, &["hero animation frame 1 -> 0", "edited since it was accepted: lamp.aseprite"]);
}

#[test]
fn a_failure_names_an_aseprite_file_in_which_only_a_slice_has_moved() {
    let project = Project::with_hero("script Hero {}", "");
    let mut panel = fs::read(in_repository("scenarios/lab/assets/saved/panel.ase")).unwrap();
    project.write("assets/panel.ase", &panel);
    project.replace("assets/a.scene", "procedural:checkerboard", "panel.ase#box");
    project.steps("panel", "| golden = 'frame'");
    project.gullin("accept").expect(0, &[]);

    // The slice's name is followed by the number of a frame, and then by its left edge.
    let name = panel.windows(3).position(|bytes| bytes == b"box").unwrap();
    panel[name + 3 + 4] = 0;
    project.write("assets/panel.ase", panel);
    project.gullin("test").expect(1, &["panel.ase changed"]);
}
