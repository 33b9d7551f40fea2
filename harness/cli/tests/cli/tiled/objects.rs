//! The boxes, classes and properties of imported objects and tiles.

use serde_json::{Value, json};

use super::maps::{SPACED, layer, map, project};
use super::{BACKGROUND, assert_shows, capture, import, spaced};
use crate::Project;

const WALLS: &str = r#"<tileset firstgid="1" class="stone" tilewidth="8" tileheight="8">
    <properties><property name="solid" type="bool" value="true"/></properties><image source="spaced.png"/>
    <tile id="0"><properties><property name="solid" type="bool" value="false"/></properties></tile>
    <tile id="2" type="wall"><properties><property name="hp.most" value="3"/><property name="hp" value="2"/></properties></tile>
    </tileset>"#;

/// Imports a map, and returns one entity of its scene.
fn imported(project: &Project, body: &str, id: &str) -> Value {
    import(project, &map("", body)).expect(0, &[]);
    let scene: Value =
        serde_json::from_slice(&project.files("scenarios/assets")["map.scene"]).unwrap();
    let entities = scene["entities"].as_array().unwrap();
    entities.iter().find(|entity| entity["id"] == id).unwrap().clone()
}

fn tags(entity: &Value) -> &Value {
    &entity["components"]["sindri.tags"]["tags"]
}

/// The X and Y of a part of its transform.
fn transform(entity: &Value, part: &str) -> [f64; 2] {
    [0, 1].map(|axis| entity["transform_3d"][part][axis].as_f64().unwrap())
}

#[test]
fn a_tile_that_preserves_its_aspect_is_centred_in_its_object() {
    let set = SPACED.replace("margin=", r#"fillmode="preserve-aspect-fit" margin="#);
    let objects = r#"<objectgroup><object id="1" gid="1" x="0" y="8" width="24" height="8"/>
        <object id="2" gid="2" x="24" y="24" width="8" height="24"/></objectgroup>"#;
    let image = capture(&project(), &map("", &format!("{set}{objects}")), 0);
    assert_shows(&image, (32, 24), |x, y| match (x / 8, y / 8) {
        (1, 0) => spaced(1, x, y),
        (3, 1) => spaced(2, x, y),
        _ => BACKGROUND,
    });
}

#[test]
fn a_tile_has_none_of_the_tags_or_flags_of_its_set() {
    let project = project();
    let body = format!("{WALLS}{}", layer("", [1, 2, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0]));
    let entity = imported(&project, &body, "map");
    let tiles = &entity["components"]["gullin.projected_map"]["tiles"];
    assert_eq!(tiles[3]["tags"], json!(["wall", "hp.most=3", "hp=2"]));
    assert!(
        !tiles.to_string().contains("solid") && !tiles.to_string().contains("stone"),
        "{tiles}"
    );
}

#[test]
fn an_object_takes_only_what_it_lacks_from_its_template_its_tile_and_its_layer() {
    let project = project();
    project.write(
        "a.tx",
        r#"<template><object name="Box" type="crate" width="4" height="6"/></template>"#,
    );
    let own = r#"<properties><property name="hp" value="9"/><property name="lit" type="bool" value="false"/>
        <property name="wall" value="north"/></properties>"#;
    for (attributes, inner, wanted) in [
        (r#"gid="3" type="door""#, "", json!(["door", "hp.most=3", "hp=2", "lit"])),
        (r#"gid="3""#, own, json!(["wall", "hp.most=3", "hp=9", "wall=north"])),
        (r#"template="a.tx" class="barrel""#, "", json!(["barrel", "lit"])),
        (r#"template="a.tx" type="barrel""#, "", json!(["barrel", "lit"])),
        (r#"template="a.tx" type="""#, "", json!(["crate", "lit"])),
    ] {
        let body = format!(
            r#"{WALLS}<objectgroup><properties><property name="lit" type="bool" value="true"/></properties>
            <object id="1" {attributes}>{inner}</object></objectgroup>"#
        );
        assert_eq!(tags(&imported(&project, &body, "object-1")), &wanted, "{attributes}");
    }
    let bare = r#"<objectgroup><object id="1" template="a.tx" name="" width="0" height="0"/></objectgroup>"#;
    let entity = imported(&project, bare, "object-1");
    assert_eq!((&entity["name"], transform(&entity, "scale")), (&json!("Box"), [4.0, 6.0]));
}

#[test]
fn a_polygon_or_a_polyline_has_the_box_around_its_points() {
    let project = project();
    let body = |rotation: u32, shape: &str| {
        format!(
            r#"<objectgroup><object id="1" x="10" y="20" rotation="{rotation}">{shape}</object></objectgroup>"#
        )
    };
    let triangle = r#"<polygon points=" 0,0  8,-6 -4,-2"/>"#;
    for (rotation, shape, position, scale) in [
        (0, triangle, [12.0, -17.0], [12.0, 6.0]),
        (90, triangle, [13.0, -22.0], [12.0, 6.0]),
        (0, r#"<polyline points="2,0 8,0"/>"#, [15.0, -20.0], [6.0, 1.0]),
        (0, r#"<polygon points=""/>"#, [10.0, -20.0], [1.0, 1.0]),
    ] {
        let entity = imported(&project, &body(rotation, shape), "object-1");
        assert_eq!(
            [transform(&entity, "position"), transform(&entity, "scale")],
            [position, scale]
        );
    }
    import(&project, &map("", &body(0, r#"<polygon points="0,0 NaN,1"/>"#)))
        .expect(1, &["map.tmx:3:", "the coordinate `NaN`"]);
}

#[test]
fn the_tags_that_objects_copy_from_their_layer_have_a_limit() {
    let property = format!(r#"<property name="note" value="{}"/>"#, "x".repeat(100_000));
    let body = |objects: usize| {
        let objects: String = (1..=objects).map(|id| format!(r#"<object id="{id}"/>"#)).collect();
        format!("<objectgroup><properties>{property}</properties>{objects}</objectgroup>")
    };
    let project = project();
    import(&project, &map("", &body(3))).expect(0, &[]);
    // 168 copies of 100,000 bytes are the first to pass 16 MiB.
    import(&project, &map("", &body(200))).expect(1, &["object 168", "16 MiB of tags"]);
}
