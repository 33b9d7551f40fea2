//! A robot with a skeleton, and the clips `idle`, `walk` and `wave`. It stands on the origin, faces
//! +Z, and is about 1.9 units tall.

use std::f32::consts::TAU;
use std::io::Cursor;

use glam::{Mat4, Quat, Vec2, Vec3, vec2, vec3};
use serde_json::{Value, json};

use super::file::ModelFile;
use super::shapes::Shape;
use crate::canvas::{CREAM, Colour, DARK_STONE, GREEN, INK, LIGHT_BLUE, RED, YELLOW, paint};

const TEAL: Colour = 0x2f_a8a0;
/// The plain colours, which are stripes across the bottom of the texture.
const SWATCHES: [Colour; 4] = [CREAM, TEAL, DARK_STONE, RED];

const HIPS: usize = 0;
const CHEST: usize = 1;
const HEAD: usize = 2;
const AERIAL: usize = 3;
/// The first joint of each side's limbs, and which way along X that side is.
const SIDES: [(usize, f32); 2] = [(4, 1.0), (9, -1.0)];
/// These are added to the first joint of a side.
const SHOULDER: usize = 0;
const ELBOW: usize = 1;
const THIGH: usize = 2;
const KNEE: usize = 3;
const FOOT: usize = 4;
const JOINT_COUNT: usize = 14;

const KEYS: u8 = 16;

struct Joint {
    name: String,
    parent: Option<usize>,
    /// Where it is in the model, at rest.
    position: Vec3,
}

/// A shape, and which joints move each of its vertices.
#[derive(Default)]
struct Skinned {
    shape: Shape,
    joints: Vec<[u8; 4]>,
    weights: Vec<[u8; 4]>,
}

struct Pose {
    /// How far the hips are above their place at rest.
    lift: f32,
    turns: [Quat; JOINT_COUNT],
}

pub(super) fn model() -> ModelFile {
    let (mut file, skeleton) = (ModelFile::new(), skeleton());
    for Joint { name, parent, position } in &skeleton {
        let offset = position - parent.map_or(Vec3::ZERO, |parent| skeleton[parent].position);
        file.node(*parent, json!({ "name": name, "translation": offset }));
    }
    let unbind = |joint: &Joint| Mat4::from_translation(-joint.position).to_cols_array();
    let matrices = file.floats(skeleton.iter().map(unbind));
    let joints = Vec::from_iter(0..JOINT_COUNT);
    file.push("skins", json!({ "joints": joints, "inverseBindMatrices": matrices }));

    let image = file.view(&texture());
    file.push("images", json!({ "bufferView": image, "mimeType": "image/png" }));
    file.push("samplers", json!({ "magFilter": 9729, "minFilter": 9729 }));
    let texture = json!({ "index": file.push("textures", json!({ "source": 0, "sampler": 0 })) });
    let surface =
        json!({ "baseColorTexture": texture, "metallicFactor": 0, "roughnessFactor": 0.45 });
    let paint = json!({ "name": "paint", "pbrMetallicRoughness": surface });
    let screen = json!({
        "name": "screen", "emissiveTexture": texture, "emissiveFactor": [1, 1, 1],
        "pbrMetallicRoughness": { "baseColorFactor": [0, 0, 0, 1], "metallicFactor": 0, "roughnessFactor": 0.25 },
    });
    let primitives = [(body(&skeleton), paint), (screens(), screen)].map(|(part, material)| {
        let material = file.push("materials", material);
        let mut primitive = file.primitive(&part.shape, material);
        primitive["attributes"]["JOINTS_0"] = json!(file.bytes(&part.joints, false));
        primitive["attributes"]["WEIGHTS_0"] = json!(file.bytes(&part.weights, true));
        primitive
    });
    file.push("meshes", json!({ "primitives": primitives }));
    file.node(None, json!({ "name": "robot", "mesh": 0, "skin": 0 }));

    add_clip(&mut file, "idle", 2.0, idle);
    add_clip(&mut file, "walk", 1.0, walk);
    add_clip(&mut file, "wave", 2.0, wave);
    file
}

fn skeleton() -> Vec<Joint> {
    let joint =
        |name: &str, parent, x, y| Joint { name: name.into(), parent, position: vec3(x, y, 0.0) };
    let mut joints = vec![
        joint("hips", None, 0.0, 0.62),
        joint("chest", Some(HIPS), 0.0, 0.72),
        joint("head", Some(CHEST), 0.0, 1.17),
        joint("aerial", Some(HEAD), 0.0, 1.66),
    ];
    for ((first, across), side) in SIDES.into_iter().zip(["left", "right"]) {
        joints.extend([
            joint(&format!("{side} shoulder"), Some(CHEST), 0.34 * across, 1.03),
            joint(&format!("{side} elbow"), Some(first + SHOULDER), 0.34 * across, 0.79),
            joint(&format!("{side} thigh"), Some(HIPS), 0.13 * across, 0.58),
            joint(&format!("{side} knee"), Some(first + THIGH), 0.13 * across, 0.35),
            joint(&format!("{side} foot"), Some(first + KNEE), 0.13 * across, 0.12),
        ]);
    }
    joints
}

impl Skinned {
    /// Adds a shape whose vertices follow two joints. `share` gives the second one's, by height.
    fn add_bending(&mut self, shape: Shape, joints: [usize; 2], share: impl Fn(f32) -> f32) {
        for vertex in &shape.vertices {
            let second = (share(vertex.position.y) * 255.0).round() as u8;
            let weights = [255 - second, second, 0, 0];
            // glTF wants a zero for each joint that has no weight.
            let joint = |at: usize| if weights[at] == 0 { 0 } else { joints[at] as u8 };
            self.joints.push([joint(0), joint(1), 0, 0]);
            self.weights.push(weights);
        }
        self.shape.add(shape);
    }

    fn add_rigid(&mut self, shape: Shape, joint: usize) {
        self.add_bending(shape, [joint; 2], |_| 0.0);
    }

    /// Adds a ribbed hose that hangs from one joint, and bends at the next, which is halfway down.
    fn add_limb(&mut self, skeleton: &[Joint], top: usize, radius: f32) {
        let middle = skeleton[top + 1].position;
        let half = skeleton[top].position.y - middle.y;
        let ring = |row: u8| {
            vec2(
                radius * if row.is_multiple_of(2) { 0.86 } else { 1.0 },
                half * (f32::from(row) / 7.0 - 1.0),
            )
        };
        let hose = Shape::turned(&Vec::from_iter((0..=14).map(ring)), 10).moved(middle);
        let share = |height: f32| ease(0.5 + (middle.y - height) / 0.24);
        self.add_bending(coloured(hose, DARK_STONE), [top, top + 1], share);
    }
}

fn body(skeleton: &[Joint]) -> Skinned {
    let block =
        |size, radius, at, colour| coloured(Shape::rounded_box(size, radius).moved(at), colour);
    let ball = |radius, at, colour| coloured(Shape::ball(radius).moved(at), colour);
    let rod = |radius, from, to| {
        coloured(Shape::turned(&[vec2(radius, from), vec2(radius, to)], 10), DARK_STONE)
    };
    let mut body = Skinned::default();
    body.add_rigid(block(vec3(0.42, 0.16, 0.3), 0.07, vec3(0.0, 0.6, 0.0), CREAM), HIPS);
    body.add_rigid(rod(0.13, 0.62, 0.78), HIPS);
    body.add_rigid(block(vec3(0.56, 0.44, 0.4), 0.12, vec3(0.0, 0.93, 0.0), TEAL), CHEST);
    body.add_rigid(rod(0.08, 1.1, 1.26), CHEST);
    body.add_rigid(block(vec3(0.66, 0.48, 0.5), 0.13, vec3(0.0, 1.43, 0.0), CREAM), HEAD);
    body.add_rigid(rod(0.014, 1.64, 1.82), AERIAL);
    body.add_rigid(ball(0.05, vec3(0.0, 1.85, 0.0), RED), AERIAL);
    for (first, across) in SIDES {
        body.add_rigid(ball(0.09, vec3(0.31 * across, 1.43, 0.0), TEAL), HEAD);
        body.add_rigid(ball(0.09, skeleton[first + SHOULDER].position, CREAM), first + SHOULDER);
        body.add_limb(skeleton, first + SHOULDER, 0.052);
        body.add_rigid(ball(0.088, vec3(0.34 * across, 0.52, 0.0), RED), first + ELBOW);
        body.add_limb(skeleton, first + THIGH, 0.066);
        let boot = block(vec3(0.2, 0.15, 0.32), 0.06, vec3(0.13 * across, 0.075, 0.04), TEAL);
        body.add_rigid(boot, first + FOOT);
    }
    body
}

/// The face and the panel on the chest, which glow.
fn screens() -> Skinned {
    let screen = |size: Vec2, at, left, width| {
        let shape = Shape::rounded_box(size.extend(0.08), 0.035).moved(at);
        shape.showing(vec2(left, 4.0) / 128.0, vec2(width, width * size.y / size.x) / 128.0)
    };
    let mut screens = Skinned::default();
    screens.add_rigid(screen(vec2(0.48, 0.3), vec3(0.0, 1.43, 0.225), 4.0, 80.0), HEAD);
    screens.add_rigid(screen(vec2(0.3, 0.15), vec3(0.0, 0.95, 0.175), 88.0, 36.0), CHEST);
    screens
}

fn coloured(shape: Shape, colour: Colour) -> Shape {
    let stripe = SWATCHES.iter().position(|&swatch| swatch == colour).expect("it is a swatch");
    shape.showing(vec2((stripe as f32 + 0.5) / SWATCHES.len() as f32, 0.75), Vec2::ZERO)
}

/// A PNG with the face at its top left, the panel at its top right, and the swatches below.
fn texture() -> Vec<u8> {
    let image = paint(128, 128, |x, y| {
        let point = vec2(x as f32, y as f32) + 0.5;
        let from_middle = vec2((point.x - 44.0).abs(), point.y);
        let is_eye = from_middle.distance(vec2(18.0, point.y.clamp(20.0, 27.0))) < 6.5;
        let is_smile = y > 37 && (from_middle.distance(vec2(0.0, 29.0)) - 14.0).abs() < 1.8;
        let lamps = [(96.0, RED), (106.0, YELLOW), (116.0, GREEN)];
        match lamps.into_iter().find(|&(across, _)| point.distance(vec2(across, 13.0)) < 3.6) {
            _ if y >= 64 => SWATCHES[x as usize * SWATCHES.len() / 128],
            Some((_, colour)) => colour,
            None if is_eye || is_smile => LIGHT_BLUE,
            None => INK,
        }
    });
    let mut png = Cursor::new(Vec::new());
    image.write_to(&mut png, image::ImageFormat::Png).expect("memory can be written to");
    png.into_inner()
}

/// Adds a clip. `pose` takes how much of it has played, from 0 to 1.
fn add_clip(file: &mut ModelFile, name: &str, seconds: f32, pose: fn(f32) -> Pose) {
    let fractions = (0..=KEYS).map(|key| f32::from(key) / f32::from(KEYS));
    let times = file.floats(fractions.clone().map(|fraction| [fraction * seconds]));
    let poses: Vec<_> = fractions.map(pose).collect();
    let hips = skeleton()[HIPS].position;
    let places = file.floats(poses.iter().map(|pose| (hips + Vec3::Y * pose.lift).to_array()));
    let mut outputs = vec![(HIPS, "translation", places)];
    for joint in 0..JOINT_COUNT {
        let turns = file.floats(poses.iter().map(|pose| pose.turns[joint].to_array()));
        outputs.push((joint, "rotation", turns));
    }
    let (channels, samplers): (Vec<Value>, Vec<Value>) = outputs
        .into_iter()
        .enumerate()
        .map(|(sampler, (node, path, output))| {
            let channel = json!({ "sampler": sampler, "target": { "node": node, "path": path } });
            (channel, json!({ "input": times, "output": output }))
        })
        .unzip();
    file.push("animations", json!({ "name": name, "channels": channels, "samplers": samplers }));
}

fn idle(time: f32) -> Pose {
    // Bending each half of a leg by this much lowers the hips and leaves the feet where they are.
    let crouch = 0.2 + 0.1 * sine(time - 0.25);
    let mut pose = Pose {
        lift: 0.46 * (Vec2::from_angle(crouch).x - 1.0),
        turns: [Quat::IDENTITY; JOINT_COUNT],
    };
    pose.turns[HEAD] = Quat::from_rotation_y(0.22 * sine(time));
    pose.turns[AERIAL] = Quat::from_rotation_z(0.15 * sine(2.0 * time));
    for (first, across) in SIDES {
        pose.turns[first + SHOULDER] = Quat::from_rotation_z(across * (0.1 + 0.4 * crouch));
        pose.turns[first + ELBOW] = Quat::from_rotation_x(-0.2 - crouch);
        pose.turns[first + THIGH] = Quat::from_rotation_x(-crouch);
        pose.turns[first + KNEE] = Quat::from_rotation_x(2.0 * crouch);
        pose.turns[first + FOOT] = Quat::from_rotation_x(-crouch);
    }
    pose
}

fn walk(time: f32) -> Pose {
    // The hips drop as the legs spread, so that the straight leg's foot stays on the ground.
    let lift = 0.46 * (Vec2::from_angle(0.55 * sine(time)).x - 1.0);
    let mut pose = Pose { lift, turns: [Quat::IDENTITY; JOINT_COUNT] };
    pose.turns[CHEST] = Quat::from_rotation_y(0.16 * sine(time)) * Quat::from_rotation_x(0.06);
    pose.turns[HEAD] = Quat::from_rotation_y(-0.12 * sine(time));
    pose.turns[AERIAL] = Quat::from_rotation_x(-0.15 + 0.2 * sine(2.0 * time));
    for (first, across) in SIDES {
        let forward = across * sine(time);
        let swing = (across * sine(time + 0.25)).max(0.0);
        let (thigh, knee) = (-0.55 * forward - 0.45 * swing, 1.1 * swing);
        pose.turns[first + THIGH] = Quat::from_rotation_x(thigh);
        pose.turns[first + KNEE] = Quat::from_rotation_x(knee);
        pose.turns[first + FOOT] = Quat::from_rotation_x(-thigh - knee + 0.2 * swing);
        pose.turns[first + SHOULDER] =
            Quat::from_rotation_x(0.6 * forward) * Quat::from_rotation_z(0.14 * across);
        pose.turns[first + ELBOW] = Quat::from_rotation_x(-0.6 + 0.3 * forward);
    }
    pose
}

/// Raises the right arm, waves it, and ends in the pose that `idle` starts with.
fn wave(time: f32) -> Pose {
    let (mut pose, (right, _)) = (idle(0.0), SIDES[1]);
    let raised = ease(time.min(1.0 - time) * 4.0);
    for (joint, angle) in [
        (right + SHOULDER, -1.85),
        (right + ELBOW, -0.6 - 0.5 * sine(4.0 * time)),
        (CHEST, -0.08),
        (HEAD, -0.14),
        (AERIAL, 0.25 * sine(4.0 * time)),
    ] {
        pose.turns[joint] = pose.turns[joint].slerp(Quat::from_rotation_z(angle), raised);
    }
    pose
}

/// The sine of a number of turns. glam's is the same on every machine.
fn sine(turns: f32) -> f32 {
    Vec2::from_angle(TAU * turns).y
}

/// Goes smoothly from 0 to 1 as its argument does.
fn ease(amount: f32) -> f32 {
    let amount = amount.clamp(0.0, 1.0);
    amount * amount * (3.0 - 2.0 * amount)
}
