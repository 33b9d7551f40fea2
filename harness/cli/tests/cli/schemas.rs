//! The JSON Schemas, judged by a validator that is not ours.

use serde_json::Value;

use crate::{Project, in_repository};

fn validator(format: &str) -> impl Fn(&str) -> Result<(), String> {
    let printed = Project::new().gullin(&format!("schema {format}")).out;
    let (mut schemas, mut compiler) = (boon::Schemas::new(), boon::Compiler::new());
    let path = in_repository(&format!("schemas/{format}.schema.json"));
    let shipped = std::fs::read_to_string(&path).unwrap();
    assert!(
        printed == shipped.replace('\\', "/"),
        "run `gullin schema {format} > schemas/{format}.schema.json`"
    );
    compiler.add_resource("urn:schema", serde_json::from_str(&shipped).unwrap()).unwrap();
    let (schema, is_toml) =
        (compiler.compile("urn:schema", &mut schemas).unwrap(), format == "scenario");
    move |text| {
        let value: Value = if is_toml {
            toml::from_str(text).unwrap()
        } else {
            serde_json::from_str(text).unwrap()
        };
        schemas.validate(&value, schema).map_err(|error| format!("{error:#}"))
    }
}

#[test]
fn every_sample_file_is_valid() {
    let files = Project::new().files(in_repository("scenarios").to_str().unwrap());
    for (format, endings) in [
        ("scene", &[".scene", ".prefab"][..]),
        ("sheet", &[".sheet"]),
        ("scenario", &[".scenario.toml"]),
    ] {
        let (validate, mut count) = (validator(format), 0);
        for (path, bytes) in
            files.iter().filter(|(path, _)| endings.iter().any(|ending| path.ends_with(ending)))
        {
            assert_eq!(validate(str::from_utf8(bytes).unwrap()), Ok(()), "{path}");
            count += 1;
        }
        assert!(count > 5, "{format}");
    }
}

#[test]
fn a_misspelt_key_a_wrong_type_and_a_missing_field_are_not() {
    let entity = |rest: &str| {
        format!(r#"{{ "format_version": 10, "entities": [{{ "id": "a", {rest} }}] }}"#)
    };
    let component = |text: &str| entity(&format!(r#""components": {{ {text} }}"#));
    let scene = validator("scene");
    assert_eq!(scene(&component(r#""studio.loot": { "gold": 3 }"#)), Ok(()));
    for (text, named) in [
        (entity(r#""transform": {}"#), "transform"),
        (entity(r#""transform_3d": { "position": [1, 2] }"#), "position"),
        (component(r#""sindri.sprite": { "texture": "a.png", "tnt": [] }"#), "tnt"),
        (component(r#""sindri.sprite": { "layer": 1 }"#), "texture"),
        (component(r#""sindri.script#b": { "source": 3, "script": "A" }"#), "source"),
    ] {
        assert!(scene(&text).unwrap_err().contains(named), "{text}");
    }
    assert!(
        validator("sheet")(r#"{ "format_version": 1, "anchor": "top" }"#)
            .unwrap_err()
            .contains("anchor")
    );
    assert!(
        validator("scenario")("scene = 'a'\n[[step]]\nframe = 3").unwrap_err().contains("frame")
    );
}
