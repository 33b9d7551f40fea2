//! Files that are not what `gullin import` reads.

use super::import;
use super::maps::{map, project};

#[test]
fn another_kind_of_file_is_refused_under_its_own_name() {
    let project = project();
    for (name, text, cause) in [
        ("a.world", r#"{ "maps": [] }"#, "a Tiled world"),
        ("a.json", r#"{ "type": "world", "maps": [] }"#, "a Tiled world"),
        ("a.ldtk", r#"{ "levels": [] }"#, "an LDtk project"),
        ("b.json", r#"{ "__header__": { "app": "LDtk" } }"#, "an LDtk project"),
        ("c.json", r#"{ "ogmoVersion": "3.4.0" }"#, "an Ogmo project"),
        ("d.json", r#"{ "type": 3 }"#, "cannot import a JSON file"),
        ("a.tiled-project", "{}", "a Tiled project"),
        ("a.tmj", "", "does not start as XML or JSON does"),
        ("a.tsj", "{}", "a Tiled tile set alone"),
        ("e.json", r#"{ "type": "template", "object": {} }"#, "a Tiled template alone"),
        ("a.tsx", "<tileset/>", "a Tiled tile set alone"),
        ("a.tx", "<template/>", "a Tiled template alone"),
        ("a.oel", "<level/>", "an XML file of `<level>`"),
    ] {
        project.write(name, text);
        project.gullin(&format!("import {name} -o scenarios")).expect(1, &[name, cause]);
    }
    assert!(!project.path("scenarios").exists());
}

#[test]
fn an_image_in_another_format_is_refused_under_that_name_in_a_map_and_in_a_scene() {
    let project = project();
    for (name, bytes, format) in [
        ("renamed.png", &b"GIF89a\x01\0\x01\0"[..], "GIF"),
        ("a.bmp", b"BM\x3a\0\0\0\0\0\0\0", "BMP"),
        ("a.tiff", b"II*\0\x08\0\0\0", "TIFF"),
        ("a.tga", b"\0\0\x02\0\0\0\0\0\0", "TGA"),
        ("a.svg", b"<svg></svg>", "SVG"),
    ] {
        let cause = format!("{name} is in {format} format");
        project.write(name, bytes);
        let body = format!(r#"<imagelayer><image source="{name}"/></imagelayer>"#);
        import(&project, &map("", &body)).expect(1, &[&cause, "export it as a PNG"]);
        let sprite = format!(
            r#"{{ "id": "a", "components": {{ "sindri.sprite": {{ "texture": "{name}" }} }} }}"#
        );
        project.write("a.scene", format!(r#"{{ "format_version": 10, "entities": [{sprite}] }}"#));
        project.gullin("check a.scene").expect(1, &[&cause]);
    }
}
