//! Maps, tile sets and templates in JSON, against their twins in XML.

use std::fs;
use std::process::Command;

use serde_json::{Value, json};

use super::maps::{LOOSE, SPACED, flipped, layer, map, project};
use super::{MIXED, rasterizer};
use crate::{Project, in_repository};

/// The scene, the sheet and the atlas that a map is imported as.
fn imported(project: &Project, map: &str) -> (String, String, Vec<u8>) {
    project.gullin(&format!("import {map} -o game --force")).expect(0, &[]);
    let read = |name: &str| fs::read(project.path(&format!("game/assets/{name}"))).unwrap();
    let text = |name| String::from_utf8(read(name)).unwrap();
    (text("map.scene"), text("map-atlas.sheet"), read("map-atlas.png"))
}

fn json_map(tile_sets: Value, layers: Value) -> Value {
    json!({
        "type": "map", "orientation": "orthogonal", "infinite": false,
        "width": 4, "height": 3, "tilewidth": 8, "tileheight": 8, "tilesets": tile_sets, "layers": layers,
    })
}

fn spaced() -> Value {
    json!({
        "firstgid": 1, "name": "spaced", "image": "spaced.png",
        "tilewidth": 8, "tileheight": 8, "spacing": 1, "margin": 2,
    })
}

#[test]
fn a_json_map_with_its_tile_set_and_template_is_imported_as_its_xml_twin_is() {
    let project = project();
    project.write(
        "door.tx",
        r#"<template><tileset firstgid="1" source="sets/loose.tsx"/>
        <object name="Door" type="door" gid="4" width="13" height="11"/></template>"#,
    );
    let things = format!(
        r#"<group name="All" offsetx="2" opacity="0.5"><objectgroup name="Things">
        <object id="1" template="door.tx" x="8" y="16"/>
        <object id="2" name="A &amp; &lt;B&gt;" x="1.5" y="2" visible="0"><polygon points="0,0 4,-2 6,3"/></object>
        <object id="3" gid="{}" x="3" y="20" width="5" height="9" rotation="90"><properties>
            <property name="key" type="object" value="2"/><property name="note" value="one&#10;two"/>
            <property name="loot" type="class" propertytype="Loot"><properties>
                <property name="gold" type="int" value="5"/><property name="rare" type="bool" value="true"/>
            </properties></property>
            <property name="path" type="list"><item type="float" value="1.5"/><item value="home"/></property>
        </properties></object></objectgroup></group>"#,
        flipped(11, 1)
    );
    project.write(
        "map.tmx",
        map("", &format!("{SPACED}{LOOSE}{}{things}", layer(r#"name="Ground""#, MIXED))),
    );
    let expected = imported(&project, "map.tmx");
    for tag in ["door", "damage=5", "key=object-2", "loot.gold=5", "loot.rare", "path=home"] {
        assert!(expected.0.contains(&format!("\"{tag}\"")), "{tag}");
    }

    let block = json!([
        { "name": "solid", "type": "bool", "value": true },
        { "name": "damage", "type": "int", "value": 5 },
        { "name": "cost", "type": "int", "value": 2 },
    ]);
    let tiles = json!([{ "id": 0, "type": "letter", "image": "f.png" }, { "id": 3, "image": "block.png", "properties": block }]);
    let loose = json!({ "type": "tileset", "name": "loose", "tilewidth": 13, "tileheight": 11, "tiles": tiles });
    project.write("sets/loose.tsj", loose.to_string());
    let door = json!({ "name": "Door", "type": "door", "gid": 4, "width": 13, "height": 11 });
    let set = json!({ "firstgid": 1, "source": "sets/loose.tsj" });
    project.write(
        "door.tj",
        json!({ "type": "template", "tileset": set, "object": door }).to_string(),
    );
    let properties = json!([
        { "name": "key", "type": "object", "value": 2 },
        { "name": "note", "type": "string", "value": "one\ntwo" },
        { "name": "loot", "type": "class", "propertytype": "Loot", "value": { "gold": 5, "rare": true } },
        { "name": "path", "type": "list", "value": [{ "type": "float", "value": 1.5 }, { "type": "string", "value": "home" }] },
    ]);
    let polygon = json!([{ "x": 0, "y": 0 }, { "x": 4, "y": -2 }, { "x": 6, "y": 3 }]);
    let objects = json!([
        { "id": 1, "template": "door.tj", "x": 8, "y": 16 },
        { "id": 2, "name": "A & <B>", "x": 1.5, "y": 2, "visible": false, "polygon": polygon },
        { "id": 3, "gid": flipped(11, 1), "x": 3, "y": 20, "width": 5, "height": 9, "rotation": 90, "properties": properties },
    ]);
    let things = json!([{ "type": "objectgroup", "name": "Things", "objects": objects }]);
    let layers = json!([
        { "type": "tilelayer", "name": "Ground", "x": 0, "y": 0, "width": 4, "height": 3, "data": MIXED },
        { "type": "group", "name": "All", "offsetx": 2, "opacity": 0.5, "layers": things },
    ]);
    let twin = json_map(json!([spaced(), { "firstgid": 11, "source": "sets/loose.tsj" }]), layers);
    project.write("map.tmj", format!("{twin:#}"));
    assert_eq!(imported(&project, "map.tmj"), expected);

    // A file in either format may name files in the other.
    project.write("map.json", twin.to_string().replace(".tsj", ".tsx").replace(".tj", ".tx"));
    assert_eq!(imported(&project, "map.json"), expected);
    project.replace("map.tmx", ".tsx", ".tsj");
    project.replace("map.tmx", "door.tx", "door.tj");
    assert_eq!(imported(&project, "map.tmx"), expected);
}

#[test]
fn the_tiles_and_properties_of_an_old_json_map_are_read() {
    let (project, mut set) = (project(), spaced());
    set["tiles"] = json!({ "0": { "type": "wall" } });
    set["tileproperties"] = json!({ "0": { "damage": 3 } });
    let mut old = json_map(
        json!([set]),
        json!([{ "type": "tilelayer", "width": 4, "height": 3, "data": MIXED }]),
    );
    old["properties"] = json!({ "dark": true });
    old["version"] = 1.into();
    old.as_object_mut().unwrap().remove("type");
    project.write("map.json", old.to_string());
    let (scene, ..) = imported(&project, "map.json");
    for tag in ["wall", "damage=3", "dark"] {
        assert!(scene.contains(&format!("\"{tag}\"")), "{tag}");
    }
}

#[test]
fn a_fault_in_a_json_map_is_reported_with_its_file() {
    let project = project();
    let with_layer = |layer: Value| json_map(json!([spaced()]), json!([layer])).to_string();
    let cells = |data: Value| {
        with_layer(json!({ "type": "tilelayer", "width": 4, "height": 3, "data": data }))
    };
    for (text, said) in [
        ("{\n  \"layers\": [],\n}".to_owned(), &["map.tmj:3:1", "trailing comma"][..]),
        (with_layer(json!({ "type": "cloud" })), &["map.tmj:1:", "unknown variant `cloud`"]),
        (cells(json!([1, 2])), &["map.tmj", "less data than it has cells"]),
        (cells(json!(["</data>"])), &["map.tmj", "cannot read this map"]),
        (cells(json!(MIXED)).replace("orthogonal", "staggered"), &["cannot import staggered maps"]),
    ] {
        project.write("map.tmj", text);
        project.gullin("import map.tmj -o game").expect(1, said);
    }
    assert!(!project.path("game").exists());
}

#[test]
fn a_map_may_use_any_kind_of_image_as_tiled_shows_it() {
    let project = project();
    // Tiled ignores a photo's orientation, and shows the first frame of an Aseprite file.
    for (name, size) in
        [("turned.jpg", (32, 64)), ("lossless.webp", (64, 32)), ("lamp.aseprite", (8, 8))]
    {
        project.write(
            name,
            fs::read(in_repository(&format!("scenarios/lab/assets/saved/{name}"))).unwrap(),
        );
        project.write(
            "map.tmj",
            json_map(json!([]), json!([{ "type": "imagelayer", "image": name }])).to_string(),
        );
        let atlas = image::load_from_memory(&imported(&project, "map.tmj").2).unwrap().into_rgba8();
        let opaque = atlas.pixels().filter(|pixel| pixel[3] == 255).count() as u32;
        assert!(
            atlas.width() >= size.0 && atlas.height() >= size.1 && atlas.height() < size.1 * 2,
            "{name}"
        );
        assert_eq!(opaque, if name.ends_with("webp") { 64 * 32 * 3 / 4 } else { size.0 * size.1 });
    }
}

#[test]
#[ignore = "needs Tiled"]
fn a_map_that_tiled_saves_as_json_is_imported_as_the_one_that_it_saves_as_xml() {
    let project = project();
    for (name, text, _) in rasterizer::cases().into_iter().filter(|(.., frames)| *frames == 0) {
        project.write("source.tmx", text);
        let [xml, json] = [("tmx", "map.tmx"), ("json", "map.tmj")].map(|(format, file)| {
            let mut tiled = Command::new("tiled");
            tiled.current_dir(project.path("")).env("QT_QPA_PLATFORM", "offscreen");
            let ran = tiled
                .args(["--export-map", format, "source.tmx", file])
                .output()
                .expect("Tiled is installed");
            assert!(ran.status.success(), "{name}: {}", String::from_utf8_lossy(&ran.stderr));
            imported(&project, file)
        });
        assert_eq!(json, xml, "{name}");
    }
}
