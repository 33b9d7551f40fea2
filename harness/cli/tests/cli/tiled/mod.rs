//! `gullin import`.

mod formats;
mod json;
mod maps;
mod objects;
mod rasterizer;

use image::RgbaImage;

use crate::{Project, Ran};
use maps::{LOOSE, SPACED, colour, encoded, flipped, is_f, layer, map, project, scattered};

const ENCODINGS: [&str; 6] = ["xml", "csv", "base64", "zlib", "gzip", "zstd"];
const MIXED: [u32; 12] = [1, 2, 3, 0, 4, 5, 6, 1, 0, 3, 1, 5];
const BACKGROUND: [u8; 4] = [36, 44, 60, 255];

fn import(project: &Project, text: &str) -> Ran {
    project.write("map.tmx", text);
    project.gullin("import map.tmx -o scenarios --force")
}

/// Imports a map, and runs the command that is then suggested.
fn capture(project: &Project, text: &str, frames: u32) -> RgbaImage {
    let said = import(project, text).expect(0, &[]).out;
    project
        .gullin(&format!("{} --frames {frames}", said.split_once("gullin ").unwrap().1.trim()))
        .expect(0, &[]);
    image::open(project.path("map-capture.png")).unwrap().into_rgba8()
}

#[track_caller]
fn assert_shows(image: &RgbaImage, size: (u32, u32), wanted: impl Fn(u32, u32) -> [u8; 4]) {
    assert_eq!(image.dimensions(), size);
    for (x, y, pixel) in image.enumerate_pixels() {
        assert!(
            (0..4).all(|at| pixel[at].abs_diff(wanted(x, y)[at]) <= 1),
            "({x}, {y}) is {pixel:?}, not {:?}",
            wanted(x, y)
        );
    }
}

fn spaced(id: u32, x: u32, y: u32) -> [u8; 4] {
    id.checked_sub(1)
        .map_or(BACKGROUND, |id| colour(2 + id % 3 * 9 + x % 8, 2 + id / 3 * 9 + y % 8, 0))
}

#[test]
fn a_set_with_spacing_a_margin_and_spare_pixels_is_cut_exactly_in_every_encoding() {
    let project = project();
    for encoding in ENCODINGS {
        let image =
            capture(&project, &map("", &format!("{SPACED}{}", encoded("", encoding, &MIXED))), 0);
        assert_shows(&image, (32, 24), |x, y| spaced(MIXED[(y / 8 * 4 + x / 8) as usize], x, y));
    }
}

#[test]
fn tile_sets_may_be_in_any_order() {
    let (project, cells) = (project(), layer("", [11, 1, 14, 6, 0, 0, 0, 0, 0, 0, 0, 0]));
    let [sorted, reversed] = [[SPACED, LOOSE], [LOOSE, SPACED]]
        .map(|sets| capture(&project, &map("", &(sets.concat() + &cells)), 0));
    assert!(sorted == reversed);
}

#[test]
fn base64_may_be_wrapped_over_lines_and_lack_its_padding() {
    let project = project();
    for encoding in ["base64", "zlib", "gzip", "zstd"] {
        let cells = maps::wrapped(&encoded("", encoding, &MIXED));
        let image = capture(&project, &map("", &format!("{SPACED}{cells}")), 0);
        assert_shows(&image, (32, 24), |x, y| spaced(MIXED[(y / 8 * 4 + x / 8) as usize], x, y));
    }
}

#[test]
fn an_old_image_layer_is_placed_by_its_x_and_y() {
    let project = project();
    let [old, new] = [r#"x="5" y="3""#, r#"offsetx="5" offsety="3""#].map(|place| {
        let body = format!(r#"<imagelayer {place}><image source="sets/block.png"/></imagelayer>"#);
        capture(&project, &map("", &body), 0)
    });
    assert!(old == new);
    assert_eq!([old[(4, 3)].0, old[(5, 3)].0], [BACKGROUND, colour(0, 0, 2)]);
}

#[test]
fn the_bit_that_turns_a_hexagon_is_ignored_in_every_encoding() {
    let (project, turned) = (project(), MIXED.map(|id| id | (1 << 28)));
    for encoding in ENCODINGS {
        let image =
            capture(&project, &map("", &format!("{SPACED}{}", encoded("", encoding, &turned))), 0);
        assert_shows(&image, (32, 24), |x, y| spaced(MIXED[(y / 8 * 4 + x / 8) as usize], x, y));
    }
}

#[test]
fn too_many_cells_over_all_layers_are_refused_before_they_are_unpacked() {
    let vast = encoded("", "zlib", &MIXED)
        .replace(r#"width="4" height="3""#, r#"width="4096" height="4096""#);
    import(&project(), &map("", &format!("{SPACED}{vast}{vast}"))).expect(1, &["cells in all"]);
}

#[test]
fn an_f_is_drawn_in_all_eight_flips_from_the_bottom_left_of_its_cell() {
    let cells = layer("", std::array::from_fn(|at| flipped(11, at)));
    let image =
        capture(&project(), &map(r#"tilewidth="9" tileheight="9""#, &format!("{LOOSE}{cells}")), 0);
    assert_shows(&image, (36, 27), |x, y| {
        let flips = y / 9 * 4 + x / 9;
        let (width, height) = if flips & 4 == 0 { (5, 9) } else { (9, 5) };
        let (x, Some(y)) = (x % 9, (y % 9).checked_sub(9 - height).filter(|_| x % 9 < width))
        else {
            return BACKGROUND;
        };
        let (x, y) = (
            if flips & 1 == 0 { x } else { width - 1 - x },
            if flips & 2 == 0 { y } else { height - 1 - y },
        );
        let (x, y) = if flips & 4 == 0 { (x, y) } else { (y, x) };
        if is_f(x, y) { colour(x, y, 1) } else { BACKGROUND }
    });
}

#[test]
fn tiles_on_either_side_of_an_infinite_maps_origin_are_diagonal_neighbours() {
    let text =
        map(r#"infinite="1""#, &format!("{SPACED}{}", scattered("csv", &[(-1, -1, 1), (0, 0, 2)])));
    assert_shows(&capture(&project(), &text, 0), (256, 256), |x, y| match (x / 8, y / 8) {
        (15, 15) => spaced(1, x, y),
        (16, 16) => spaced(2, x, y),
        _ => BACKGROUND,
    });
}

#[test]
fn opacities_multiply_and_blend_in_linear_light() {
    let body =
        format!(r#"{SPACED}<group opacity="0.5">{}</group>"#, layer(r#"opacity="0.5""#, [1; 12]));
    let image = capture(&project(), &map(r##"backgroundcolor="#000000""##, &body), 0);
    // A quarter of the light of (74, 120, 40).
    assert_eq!(colour(9, 9, 0), [74, 120, 40, 255]);
    assert!(
        (0..3).all(|at| image[(7, 7)][at].abs_diff([35, 61, 17][at]) <= 1),
        "{:?}",
        image[(7, 7)]
    );
}

#[test]
fn objects_become_named_entities_and_properties_become_tags_and_flags() {
    let project = project();
    project.write("crate.tx", r#"<template><tileset firstgid="1" source="sets/loose.tsx"/><object name="Crate" gid="4" width="13" height="11"/></template>"#);
    let objects = r#"<objectgroup><object id="7" name="Door" type="exit" x="8" y="4" width="6" height="10"><properties>
        <property name="to" value="cellar &amp; vault"/><property name="locked" type="bool" value="true"/>
        <property name="open" type="bool" value="false"/><property name="tint" type="color" value=""/></properties></object>
        <object id="8" template="crate.tx" x="3" y="20"><properties><property name="cost" type="int" value="9"/></properties></object>
        <object id="9" name="Sign" x="1" y="2" width="9" height="9"><text>Hello</text></object></objectgroup>"#;
    let body = format!(
        r#"{LOOSE}{}{objects}<imagelayer><image source=""/></imagelayer>"#,
        layer(r#"name="Things""#, [0, 14, 11, 0, 0, 0, 0, 0, 0, 0, 0, 0])
    );
    import(&project, &map("", &body)).expect(0, &["the text of object 9 is left out"]);
    let conditions = [
        r#"Vec2(World.find("Door").transform.position.x, World.find("Door").transform.position.y) == Vec2(11, -9) && Vec2(World.find("Door").transform.scale.x, World.find("Door").transform.scale.y) == Vec2(6, 10)"#,
        r#"World.with_tag("exit").len + World.with_tag("locked").len + World.with_tag("to=cellar & vault").len == 3"#,
        r#"World.with_tag("cost=9")[0] == World.find("Crate")"#,
        r#"ProjectedMap.has_flag(map, 1, 0, "solid") && ProjectedMap.tagged(map, 1, 0, "cost=2") && ProjectedMap.tagged(map, 2, 0, "letter")"#,
        r#"ProjectedMap.has_flag(map, 1, 0, "damage") && !ProjectedMap.has_flag(map, 2, 0, "solid") && ProjectedMap.tile(map, "Things", 1, 0) == 1"#,
        "ProjectedMap.cell_at(map, Vec2(15.5, -7.5)) == Vec2(1, 0)",
    ];
    let steps = conditions.map(|condition| format!("[[step]]\nexpect = '{condition}'\n")).concat();
    project.write(
        "scenarios/a.scenario.toml",
        format!("scene = '.'\n[[step]]\nlet = {{ map = 'Test.entity(\"map\")' }}\n{steps}"),
    );
    project.gullin("test").expect(0, &["1 passed"]);

    // A false property is no tag, and an object's own value takes the place of its tile's.
    let absent = r#"World.with_tag("open").len + World.with_tag("cost=2").len == 0"#;
    project
        .write("scenarios/a.scenario.toml", format!("scene = '.'\n[[step]]\nexpect = '{absent}'"));
    project
        .gullin("test")
        .expect(1, &["no entity with the tag `open`", "no entity with the tag `cost=2`"]);
}

#[test]
fn what_cannot_be_drawn_as_tiled_draws_it_is_refused_by_name_and_nothing_is_written() {
    let (project, plain) = (project(), format!("{SPACED}{}", layer("", MIXED)));
    let uneven = r#"<tileset firstgid="1" tilewidth="13" tileheight="11"><tile id="1"><image source="sets/f.png"/></tile>
        <tile id="0"><image source="sets/block.png"/><animation><frame tileid="1" duration="9"/></animation></tile></tileset>"#;
    for (text, cause) in [
        (map(r#"orientation="hexagonal""#, &plain), "cannot import hexagonal maps"),
        (map(r#"orientation="staggered""#, &plain), "cannot import staggered maps"),
        (map(r#"orientation="isometric" tileheight="7""#, &plain), "an isometric map of 8x7 tiles"),
        (map("", &plain.replace("<layer", r#"<layer mode="add""#)), "the blend mode `add`"),
        (
            map("", &plain.replace("margin=", r#"tilerendersize="grid" margin="#)),
            "stretched to the grid",
        ),
        (
            map("", r#"<imagelayer repeatx="1"><image source="spaced.png"/></imagelayer>"#),
            "an image layer that repeats",
        ),
        (
            map("", &format!("{SPACED}{}", layer(r#"name="Top""#, [7; 12]))),
            "layer `Top`: cell (0, 0): tile set `spaced` has no tile 6",
        ),
        (
            map("", &format!("{SPACED}{}", encoded("", "zlib", &[1; 11]))),
            "less data than it has cells",
        ),
        (map("", &plain.replace("<layer", r#"<layer x="1""#)), "moved by whole cells"),
        (
            map("", &format!(r#"{SPACED}<objectgroup><object gid="1" width="-8"/></objectgroup>"#)),
            "of negative size",
        ),
        (map("", &(uneven.to_owned() + &layer("", [1; 12]))), "frames differ in size"),
        (map("", &plain.replace("spaced.png", "lost.png")), "lost.png"),
        (map("", &LOOSE.replace("loose", "lost")), "lost.tsx"),
        (map(r#"tilewidth="0""#, &plain), "empty or too large"),
        (map(r#"width="5000""#, &plain), "must be within ±32767"),
        (map("", r#"<objectgroup><object x="NaN"/></objectgroup>"#), "map.tmx:3:"),
        (map("", &"<group>".repeat(100)), "nested more than 64 deep"),
        (map("", &plain).replace("</map>", ""), "ends too soon"),
        ("{ \"type\": \"map\" }".to_owned(), "missing field `layers`"),
    ] {
        import(&project, &text).expect(1, &[cause]);
        assert!(!project.path("scenarios").exists());
    }
}

#[test]
fn importing_again_keeps_what_has_been_changed_since() {
    let project = project();
    import(&project, &map("", &format!("{SPACED}{}", layer("", MIXED)))).expect(0, &[]);
    project.gullin("import map.tmx -o scenarios").expect(0, &[]);
    project.gullin("check scenarios").expect(0, &["0 errors, 0 warnings"]);
    project.write("scenarios/assets/map.scene", "mine");
    project
        .gullin("import map.tmx -o scenarios")
        .expect(1, &["map.scene exists, and differs", "--force"]);
    assert_eq!(project.files("scenarios")["assets/map.scene"], b"mine");

    let art = project.files("")["spaced.png"].clone();
    project.write("scenarios/assets/map-atlas.png", &art);
    let own_atlas =
        SPACED.replace("spaced.png", "scenarios/assets/map-atlas.png") + &layer("", MIXED);
    import(&project, &map("", &own_atlas)).expect(1, &["which the map is made from"]);
    assert_eq!(project.files("scenarios")["assets/map-atlas.png"], art);
}
