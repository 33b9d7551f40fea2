//! Materials, textures and samplers.

use std::sync::Arc;

use glam::Vec2;
use gullin_frame::{AlphaMode, Filter, Material, Sampler, Shading, Sides, Wrap};
use gullin_model::Model;
use serde_json::{Value, json};

use crate::builder::*;

const RED: [u8; 4] = [255, 0, 0, 255];

/// Reads a material in a file that has one red texture.
fn read(material: Value) -> Material {
    textured(material).pieces().remove(0).material
}

fn textured(material: Value) -> Gltf {
    let mut file = Gltf::triangle();
    file.texture(&image(1, 1, RED));
    file.material(material);
    file
}

#[test]
fn the_default_material_is_a_rough_white_metal() {
    let expected = Material { metallic: 1.0, ..Material::default() };
    assert_eq!(Gltf::triangle().pieces()[0].material, expected);
    assert_eq!(read(json!({})), expected);
}

#[test]
fn every_factor_is_read() {
    let material = read(json!({
        "pbrMetallicRoughness":
            { "baseColorFactor": [0.1, 0.2, 0.3, 0.4], "metallicFactor": 0.5, "roughnessFactor": 0.6 },
        "emissiveFactor": [1.0, 0.5, 0.0],
        "extensions": { "KHR_materials_emissive_strength": { "emissiveStrength": 4 } },
        "normalTexture": { "index": 0, "scale": -2 },
        "occlusionTexture": { "index": 0, "strength": 0.7 },
        "alphaMode": "BLEND",
        "doubleSided": true,
    }));
    let expected = Material {
        shading: Shading::Standard,
        base_colour: [0.1, 0.2, 0.3, 0.4],
        metallic: 0.5,
        roughness: 0.6,
        emissive: [4.0, 2.0, 0.0],
        normal_scale: -2.0,
        occlusion_strength: 0.7,
        alpha: AlphaMode::Blend,
        sides: Sides::Both,
        maps: material.maps.clone(),
    };
    assert_eq!(material, expected);
}

#[test]
fn a_mask_cuts_at_a_half_unless_it_says_otherwise() {
    assert_eq!(read(json!({ "alphaMode": "MASK" })).alpha, AlphaMode::Mask(0.5));
    assert_eq!(
        read(json!({ "alphaMode": "MASK", "alphaCutoff": 0.2 })).alpha,
        AlphaMode::Mask(0.2)
    );
}

#[test]
fn an_unlit_material_shows_only_its_base_colour() {
    let material =
        read(json!({ "emissiveFactor": [1, 1, 1], "extensions": { "KHR_materials_unlit": {} } }));
    assert_eq!((material.shading, material.emissive), (Shading::Unlit, [0.0; 3]));
}

#[test]
fn an_image_is_decoded_once_as_colours_and_once_as_data() {
    let first = json!({ "index": 0 });
    let file = textured(json!({
        "pbrMetallicRoughness": { "baseColorTexture": first, "metallicRoughnessTexture": first },
        "normalTexture": first, "occlusionTexture": first, "emissiveTexture": first,
    }));
    let mut files = Files::default();
    let model = Model::read(PATH, &file.glb(), &mut files).unwrap();
    let maps = &model.pieces(None)[0].material.maps;
    assert_eq!(
        maps.all().map(|map| map.unwrap().texture.is_data()),
        [false, true, true, true, false]
    );
    assert_eq!(files.decoded, ["models/test.glb#images[0]"; 2]);
    assert_eq!(model.textures().len(), 2);
}

#[test]
fn an_image_may_be_a_file_a_data_uri_or_a_webp_source() {
    let texel = |file: &Gltf| {
        let mut files = Files::default().with("models/my wall.png", image(1, 1, [1; 4]));
        Model::read(PATH, &file.glb(), &mut files).unwrap().textures()[0].texels()[0]
    };
    let mut file = textured(json!({ "emissiveTexture": { "index": 0 } }));
    file.json["images"] =
        json!([{ "uri": "my%20wall.png" }, { "uri": data_uri(&image(1, 1, [2; 4])) }]);
    assert_eq!(texel(&file), [1; 4]);
    file.json["textures"] = json!([{ "extensions": { "EXT_texture_webp": { "source": 1 } } }]);
    assert_eq!(texel(&file), [2; 4]);
}

#[test]
fn a_sampler_is_linear_with_mipmaps_unless_it_says_otherwise() {
    let sampler = |file: &Gltf| file.pieces()[0].material.maps.emissive.as_ref().unwrap().sampler;
    let mut file = textured(json!({ "emissiveTexture": { "index": 0 } }));
    let (linear, nearest) = (Filter::Linear, Filter::Nearest);
    let smooth =
        Sampler { wrap: [Wrap::Repeat; 2], magnify: linear, minify: linear, mipmaps: Some(linear) };
    assert_eq!(sampler(&file), smooth);

    file.json["textures"][0]["sampler"] = json!(0);
    file.json["samplers"] =
        json!([{ "magFilter": 9728, "minFilter": 9985, "wrapS": 33071, "wrapT": 33648 }]);
    let wrap = [Wrap::Clamp, Wrap::Mirror];
    assert_eq!(
        sampler(&file),
        Sampler { wrap, magnify: nearest, minify: linear, mipmaps: Some(nearest) }
    );
    file.json["samplers"] = json!([{ "minFilter": 9728 }]);
    assert_eq!(sampler(&file), Sampler { minify: nearest, mipmaps: None, ..smooth });
}

#[test]
fn a_texture_transform_scales_then_turns_then_offsets() {
    let transform =
        json!({ "offset": [0, 1], "rotation": std::f32::consts::FRAC_PI_2, "scale": [0.5, 2] });
    let material = read(
        json!({ "normalTexture": { "index": 0, "extensions": { "KHR_texture_transform": transform } } }),
    );
    // (1, 1) is scaled to (0.5, 2), and turned to (2, -0.5).
    let point = material.maps.normal.as_ref().unwrap().transform.transform_point2(Vec2::ONE);
    assert!(point.abs_diff_eq(Vec2::new(2.0, 0.5), 1e-6), "{point}");
}

#[test]
fn materials_share_their_maps_only_if_those_are_alike() {
    let mut file = textured(json!({ "emissiveTexture": { "index": 0 } }));
    file.push("textures", json!({ "source": 0 }));
    file.push("materials", json!({ "emissiveTexture": { "index": 1 }, "doubleSided": true }));
    let moved = json!({ "KHR_texture_transform": { "offset": [0.5, 0] } });
    file.push("materials", json!({ "emissiveTexture": { "index": 0, "extensions": moved } }));
    let primitive = |material| json!({ "attributes": { "POSITION": 0 }, "material": material });
    file.json["meshes"][0]["primitives"] = (0..3).map(primitive).collect();
    let pieces = file.pieces();
    assert!(Arc::ptr_eq(&pieces[0].material.maps, &pieces[1].material.maps));
    assert!(!Arc::ptr_eq(&pieces[0].material.maps, &pieces[2].material.maps));
}

#[test]
fn a_texture_on_a_second_uv_set_is_refused_by_name() {
    let overridden =
        json!({ "index": 0, "extensions": { "KHR_texture_transform": { "texCoord": 1 } } });
    for texture in [json!({ "index": 0, "texCoord": 1 }), overridden] {
        assert_eq!(
            textured(json!({ "occlusionTexture": texture })).refusal(),
            "materials[0].occlusionTexture: a texture on the UV set TEXCOORD_1 is not supported"
        );
    }
}
