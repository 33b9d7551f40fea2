//! A lantern on a plinth among ferns, which uses every kind of material. It stands on the origin,
//! and is about 2 units tall.
//!
//! | Part | Shows |
//! | --- | --- |
//! | The plinth | A normal map with tangents, occlusion, and a texture transform |
//! | The frame | A metallic-roughness texture |
//! | The flame | An emissive texture and strength |
//! | The glass | Blending |
//! | The ferns | A mask, vertex colours, two sides, and one mesh at many nodes |

use std::f32::consts::TAU;

use glam::{Quat, Vec2, Vec3, vec2, vec3};
use gullin_golden::Image;
use serde_json::{Value, json};

use super::file::ModelFile;
use super::shapes::{Shape, Vertex};

const SIDE: u32 = 64;

pub(super) fn textures() -> [(&'static str, Image); 7] {
    [
        ("stone", image(stone_colour)),
        ("stone-normal", image(stone_normal)),
        // Occlusion is in red, roughness in green, and the metallic factor in blue.
        ("stone-surface", image(|at| vec3(0.35 + 0.65 * stone_height(at), 0.9, 0.0).extend(1.0))),
        (
            "brass",
            image(|at| vec3(0.95, 0.74, 0.36).lerp(vec3(0.3, 0.62, 0.55), tarnish(at)).extend(1.0)),
        ),
        (
            "brass-surface",
            image(|at| vec3(1.0, 0.35, 0.85).lerp(vec3(1.0, 0.9, 0.0), tarnish(at)).extend(1.0)),
        ),
        ("flame", image(|at| vec3(1.0, 0.3, 0.05).lerp(vec3(1.0, 0.9, 0.5), at.y).extend(1.0))),
        ("fern", image(fern)),
    ]
}

pub(super) fn model() -> ModelFile {
    let mut file = ModelFile::new();
    file.json["extensionsUsed"] =
        json!(["KHR_materials_emissive_strength", "KHR_texture_transform"]);
    let [stone, stone_normal, stone_surface, brass, brass_surface, flame, fern] =
        textures().map(|(name, _)| {
            let source = file.push("images", json!({ "uri": format!("lantern/{name}.png") }));
            json!({ "index": file.push("textures", json!({ "source": source })) })
        });
    let tiled = |mut texture: Value| {
        texture["extensions"]["KHR_texture_transform"] =
            json!({ "scale": [4, 2], "offset": [0.125, 0] });
        texture
    };
    let materials = [
        json!({
            "name": "stone", "normalTexture": tiled(stone_normal), "occlusionTexture": tiled(stone_surface.clone()),
            "pbrMetallicRoughness": { "baseColorTexture": tiled(stone), "metallicRoughnessTexture": tiled(stone_surface) },
        }),
        json!({
            "name": "brass",
            "pbrMetallicRoughness": { "baseColorTexture": brass, "metallicRoughnessTexture": brass_surface },
        }),
        json!({
            "name": "flame", "emissiveTexture": flame, "emissiveFactor": [1, 1, 1],
            "extensions": { "KHR_materials_emissive_strength": { "emissiveStrength": 2 } },
            "pbrMetallicRoughness": { "baseColorFactor": [0, 0, 0, 1], "metallicFactor": 0 },
        }),
        json!({
            "name": "glass", "alphaMode": "BLEND",
            "pbrMetallicRoughness": { "baseColorFactor": [0.5, 0.8, 1, 0.3], "metallicFactor": 0, "roughnessFactor": 0.15 },
        }),
        json!({
            "name": "fern", "alphaMode": "MASK", "doubleSided": true,
            "pbrMetallicRoughness": { "baseColorTexture": fern, "metallicFactor": 0, "roughnessFactor": 0.7 },
        }),
    ];
    let [stone, brass, flame, glass, fern] =
        materials.map(|material| file.push("materials", material));

    let plinth = plinth();
    let mut primitive = file.primitive(&plinth, stone);
    let around = |vertex: &Vertex| {
        let direction = Vec2::from_angle(TAU * vertex.uv.x);
        [direction.x, 0.0, -direction.y, 1.0]
    };
    primitive["attributes"]["TANGENT"] = json!(file.floats(plinth.vertices.iter().map(around)));
    let mesh = file.push("meshes", json!({ "primitives": [primitive] }));
    let top = Some(file.node(None, json!({ "name": "plinth", "mesh": mesh })));

    let parts = [(frame(), brass), (flame_shape(), flame), (globe(), glass)];
    let primitives = parts.map(|(shape, material)| file.primitive(&shape, material));
    let mesh = file.push("meshes", json!({ "primitives": primitives }));
    file.node(top, json!({ "name": "lantern", "mesh": mesh, "translation": [0, 0.8, 0] }));
    add_ferns(&mut file, top, fern);
    file
}

fn turned(outline: &[[f32; 2]], sides: usize) -> Shape {
    Shape::turned(&Vec::from_iter(outline.iter().copied().map(Vec2::from)), sides)
}

/// Like [`turned`], with a sharp edge at every point.
fn stepped(outline: &[[f32; 2]], sides: usize) -> Shape {
    let doubled: Vec<_> = outline.iter().flat_map(|&point| [point; 2]).collect();
    turned(&doubled[1..doubled.len() - 1], sides)
}

fn plinth() -> Shape {
    let outline = [
        [0.56, 0.0],
        [0.56, 0.14],
        [0.42, 0.18],
        [0.42, 0.64],
        [0.5, 0.68],
        [0.5, 0.8],
        [0.0, 0.8],
    ];
    stepped(&outline, 24)
}

fn frame() -> Shape {
    let mut frame = stepped(
        &[[0.34, 0.0], [0.34, 0.05], [0.24, 0.11], [0.32, 0.17], [0.32, 0.2], [0.0, 0.2]],
        20,
    );
    frame.add(stepped(
        &[[0.0, 0.8], [0.4, 0.8], [0.4, 0.84], [0.2, 0.94], [0.08, 1.08], [0.0, 1.1]],
        20,
    ));
    frame.add(Shape::ball(0.07).moved(Vec3::Y * 1.14));
    for post in 0..4_u8 {
        let place = Vec2::from_angle(TAU * (f32::from(post) + 0.5) / 4.0) * 0.295;
        frame.add(turned(&[[0.02, 0.2], [0.02, 0.8]], 6).moved(vec3(place.x, 0.0, place.y)));
    }
    frame
}

fn flame_shape() -> Shape {
    turned(&[[0.0, 0.24], [0.07, 0.27], [0.11, 0.35], [0.1, 0.44], [0.05, 0.55], [0.0, 0.68]], 12)
}

fn globe() -> Shape {
    turned(&[[0.18, 0.2], [0.24, 0.3], [0.265, 0.43], [0.25, 0.57], [0.2, 0.7], [0.16, 0.8]], 20)
}

fn add_ferns(file: &mut ModelFile, parent: Option<usize>, material: usize) {
    const ROWS: usize = 7;
    // One frond, which rises from beside the plinth and arches away along -Z.
    let frond = Shape::sheet(2, ROWS, |column, row| {
        let (across, along) = (column as f32, row as f32 / (ROWS - 1) as f32);
        Vertex {
            position: vec3(
                0.3 * (across - 0.5),
                along * (1.1 - 0.72 * along),
                -0.52 - 0.55 * along,
            ),
            normal: vec3(0.0, 0.55, 1.1 - 1.44 * along).normalize(),
            uv: vec2(across, 1.0 - along),
        }
    });
    let colour =
        |vertex: &Vertex| vec3(0.5, 0.7, 0.08).lerp(vec3(0.02, 0.2, 0.08), vertex.uv.y).to_array();
    let mut primitive = file.primitive(&frond, material);
    primitive["attributes"]["COLOR_0"] = json!(file.floats(frond.vertices.iter().map(colour)));
    let mesh = file.push("meshes", json!({ "primitives": [primitive] }));
    for number in 0..9_u8 {
        let rotation = Quat::from_rotation_y(TAU * f32::from(number) / 9.0);
        let scale = [1.0, [1.0, 0.65, 1.25][usize::from(number % 3)], 1.0];
        file.node(parent, json!({ "name": format!("fern {number}"), "mesh": mesh, "rotation": rotation, "scale": scale }));
    }
}

/// An image with the channels, from 0 to 1, that `texel` gives each point.
fn image(texel: impl Fn(Vec2) -> glam::Vec4) -> Image {
    Image::from_fn(SIDE, SIDE, |x, y| {
        let at = (vec2(x as f32, y as f32) + 0.5) / SIDE as f32;
        texel(at).to_array().map(|channel| (channel * 255.0).round() as u8).into()
    })
}

/// A point among the stones, which are two across and four down, with every other row shifted.
fn among_stones(at: Vec2) -> Vec2 {
    let row = (at.y * 4.0).floor();
    vec2(at.x * 2.0 + 0.5 * row, at.y * 4.0).rem_euclid(vec2(2.0, 4.0))
}

/// From 0 in the mortar to 1 on the face of a stone.
fn stone_height(at: Vec2) -> f32 {
    let inside = among_stones(at).fract();
    let from_edge = inside.min(1.0 - inside) * vec2(32.0, 16.0);
    ((from_edge.min_element() - 0.5) / 2.5).clamp(0.0, 1.0)
}

fn stone_colour(at: Vec2) -> glam::Vec4 {
    let stone = among_stones(at).floor();
    let shade = (stone.x * 0.37 + stone.y * 0.61).fract();
    let face = vec3(0.6, 0.59, 0.66).lerp(vec3(0.78, 0.73, 0.68), shade);
    vec3(0.42, 0.4, 0.44).lerp(face, stone_height(at)).extend(1.0)
}

fn stone_normal(at: Vec2) -> glam::Vec4 {
    let slope =
        |axis: Vec2| stone_height(at + axis / SIDE as f32) - stone_height(at - axis / SIDE as f32);
    // The image's rows go down, and a normal map's Y goes up.
    (vec3(-slope(Vec2::X), slope(Vec2::Y), 1.0).normalize() * 0.5 + 0.5).extend(1.0)
}

/// From 0 on bright brass to 1 in a green patch.
fn tarnish(at: Vec2) -> f32 {
    let ripple = |across: f32, down: f32| Vec2::from_angle(TAU * at.dot(vec2(across, down))).y;
    ((ripple(3.0, 2.0) + ripple(-5.0, 3.0) + 0.6 * ripple(8.0, 1.0) - 0.8) * 1.5).clamp(0.0, 1.0)
}

/// A white frond with its tip at the top. The vertex colours make it green.
fn fern(at: Vec2) -> glam::Vec4 {
    let from_stem = (at.x - 0.5).abs();
    let reach = 0.48 * (at.y * 1.6).min((1.0 - at.y) * 5.0).clamp(0.0, 1.0).sqrt();
    let across_leaflet = ((at.y + 0.25 * from_stem) * 8.0).fract() - 0.5;
    let is_leaf = from_stem < reach * (1.0 - 6.0 * across_leaflet * across_leaflet);
    let is_solid = is_leaf || from_stem < 0.03;
    Vec3::splat(0.8 + 0.4 * from_stem).extend(f32::from(is_solid))
}
