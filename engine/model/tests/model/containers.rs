//! The two kinds of file, and the files that they name.

use gullin_model::{Cause, Model, PathFault, Warning};
use serde_json::json;

use crate::builder::*;

#[test]
fn a_buffer_may_be_a_chunk_a_data_uri_or_a_file() {
    let file = Gltf::triangle();
    let mut files = Files::default().with("models/test.bin", file.binary.clone());
    let marked = ["\u{feff}\n".as_bytes(), &file.text("test.bin")].concat();
    let padded = [file.glb(), vec![0; 5]].concat();
    for bytes in
        [file.glb(), padded, file.text(&data_uri(&file.binary)), file.text("test.bin"), marked]
    {
        let model = Model::read(PATH, &bytes, &mut files).unwrap();
        assert_near(&corners(&model.pieces(None)[0]), &CORNERS);
        assert_eq!(model.warnings(), []);
    }
}

#[test]
fn an_integer_may_be_written_with_a_point_but_not_with_a_fraction() {
    let mut file = Gltf::triangle();
    file.json["accessors"][0]["count"] = json!(3.0);
    file.json["accessors"][0]["componentType"] = json!(5126.0);
    file.json["nodes"][0]["mesh"] = json!(0.0);
    let model = Model::read(PATH, &file.glb(), &mut Files::default()).unwrap();
    assert_near(&corners(&model.pieces(None)[0]), &CORNERS);

    file.json["accessors"][0]["count"] = json!(3.5);
    let error = Model::read(PATH, &file.glb(), &mut Files::default()).unwrap_err();
    assert!(error.to_string().contains("accessors[0].count"), "{error}");
}

#[test]
fn named_files_are_decoded_and_found_from_the_models_folder() {
    let mut file = Gltf::triangle();
    file.json["images"] = json!([
        { "uri": "../walls/caf%C3%A9%20wall.png" },
        { "uri": ".\\Textures\\a.png" },
        { "uri": "Textures/a.png" },
        { "uri": data_uri(&[1]) },
    ]);
    assert_eq!(
        Model::named_files(PATH, &file.text("test.bin")).unwrap(),
        ["models/Textures/a.png", "models/test.bin", "walls/café wall.png"]
    );
}

#[test]
fn a_file_outside_the_project_is_refused() {
    for (uri, expected) in [
        ("../../a.bin", PathFault::Outside),
        ("%2E%2E/%2E%2E/a.bin", PathFault::Outside),
        ("/a.bin", PathFault::NotRelative),
        ("C:\\art\\a.bin", PathFault::NotRelative),
        ("file:a.bin", PathFault::NotRelative),
        ("", PathFault::Malformed),
        ("%FF.bin", PathFault::Malformed),
    ] {
        let error =
            Model::read(PATH, &Gltf::triangle().text(uri), &mut Files::default()).unwrap_err();
        assert!(matches!(error.cause, Cause::Path { fault, .. } if fault == expected), "{error}");
    }
}

#[test]
fn the_callers_error_comes_back_with_the_place_that_named_the_file() {
    let error =
        Model::read(PATH, &Gltf::triangle().text("a.bin"), &mut Files::default()).unwrap_err();
    assert_eq!(error.to_string(), "buffers[0]: cannot use `models/a.bin`: there is no such file");
}

#[test]
fn other_formats_and_versions_are_refused() {
    let refusal =
        |bytes: &[u8]| Model::read(PATH, bytes, &mut Files::default()).unwrap_err().to_string();
    for bytes in [&b""[..], b"v 0 0 0", b"{}"] {
        assert_eq!(refusal(bytes), "it is not a glTF file");
    }
    assert_eq!(refusal(b"glTF\x01\0\0\0\x0c\0\0\0"), "glTF 1 is not supported");
    let first_version = br#"{ "asset": { "version": "1.0" }, "nodes": {} }"#;
    assert_eq!(refusal(first_version), "asset.version: glTF 1.0 is not supported");
    assert_eq!(
        refusal(b"glTF\x02\0\0\0\x03\0\0\0"),
        "its binary container is cut short or malformed"
    );
    assert!(refusal(b"{\n  nodes").ends_with("at line 2 column 3"));
}

#[test]
fn a_required_extension_is_refused_by_name_with_a_next_step() {
    let mut file = Gltf::triangle();
    file.json["extensionsRequired"] =
        json!(["KHR_texture_transform", "KHR_draco_mesh_compression"]);
    let error = file.read().unwrap_err();
    assert_eq!(
        error.to_string(),
        "extensionsRequired: the required extension `KHR_draco_mesh_compression` is not supported"
    );
    assert_eq!(error.help(), "export the model with mesh compression turned off");
}

#[test]
fn cameras_lights_and_optional_extensions_are_warnings() {
    let mut file = Gltf::triangle();
    file.json["cameras"] = json!([{ "type": "perspective" }]);
    file.json["extensionsUsed"] =
        json!(["KHR_materials_sheen", "KHR_materials_unlit", "KHR_lights_punctual"]);
    file.json["extensionsRequired"] = json!(["KHR_lights_punctual"]);
    assert_eq!(
        file.read().unwrap().warnings(),
        [Warning::Cameras, Warning::Lights, Warning::Extension("KHR_materials_sheen".into())]
    );
}
