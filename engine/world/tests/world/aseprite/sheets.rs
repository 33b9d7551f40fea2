//! The sprites, borders and clips of an Aseprite file.

use gullin_frame::TexelRect;
use gullin_world::components::{Sprite, SpriteAnimation};
use gullin_world::{ImageFile, MemorySource, Problem, Region, World};
use serde_json::{Value, json};

use super::building::{Chunk, File, slice, tags};
use crate::{load, messages};

/// Four empty frames of 10 by 8, which last 100, 200, 300 and 300 ms.
fn animation(chunks: Vec<Chunk>) -> MemorySource {
    let mut file = File::new([10, 8], chunks);
    file.frames.extend([200, 300, 300].map(|milliseconds| (milliseconds, Vec::new())));
    MemorySource::default().with("a.aseprite", file.bytes())
}

fn show(assets: &MemorySource, sprite: &str, animation: Value) -> (World, Vec<Problem>) {
    let sprite = json!({ "texture": format!("a.aseprite{sprite}"), "draw": "sliced" });
    let components = json!({ "sindri.sprite": sprite, "sindri.animation.sprite": animation });
    load(json!([{ "id": "a", "components": components }]), assets.clone()).unwrap()
}

/// A sprite's rectangle, its anchor and its borders.
fn sprite(assets: &MemorySource, name: &str) -> ([f32; 4], [f32; 2], Option<[f32; 4]>) {
    let (world, problems) = show(assets, name, json!({}));
    assert_eq!(problems, []);
    let (_, sprite) = world.all::<Sprite>().next().unwrap();
    let Region { rect: rect @ TexelRect { x, y, width, height }, anchor, .. } = *sprite.region();
    ([x, y, width, height], anchor, sprite.borders().unwrap().0.of(rect))
}

/// Each clip as its name, the left edge and the milliseconds of each frame, and whether it loops.
fn clips(world: &World) -> Vec<String> {
    let (_, animation) = world.all::<SpriteAnimation>().next().unwrap();
    let mut lines = Vec::new();
    for clip in animation.clips() {
        let mut line = clip.name.to_string();
        for (position, frame) in clip.frames.iter().enumerate() {
            line += &format!(" {}:{:.0}", frame.x, clip.seconds(position) * 1000.0);
        }
        lines.push(line + if clip.looping { " loops" } else { "" });
    }
    lines
}

#[test]
fn frames_are_sprites_and_the_file_alone_is_its_first_frame() {
    let assets = animation(Vec::new());
    assert_eq!(sprite(&assets, ""), ([0.0, 0.0, 10.0, 8.0], [0.5; 2], None));
    assert_eq!(sprite(&assets, "#3").0, [30.0, 0.0, 10.0, 8.0]);
    assert!(messages(&show(&assets, "#4", json!({})).1)[0].ends_with("has no sprite `4`"));
    assert_eq!(clips(&show(&assets, "", json!({})).0), ["all 0:100 10:200 20:300 30:300 loops"]);
}

#[test]
fn tags_are_clips_with_their_directions_durations_and_repeats() {
    let assets = animation(vec![tags(&[
        ("a", [1, 3], 0, 0),
        ("b", [0, 2], 1, 0),
        ("c", [0, 3], 2, 0),
        ("d", [0, 2], 3, 0),
        ("e", [0, 1], 0, 2),
        ("f", [0, 2], 2, 2),
        ("g", [1, 1], 2, 0),
        ("h", [2, 9], 0, 1),
    ])]);
    let (world, problems) = show(&assets, "", json!({ "playing": "c" }));
    assert_eq!(problems, []);
    assert_eq!(
        clips(&world),
        [
            "a 10:200 20:300 30:300 loops",
            "b 20:300 10:200 0:100 loops",
            "c 0:100 10:200 20:300 30:300 20:300 10:200 loops",
            "d 20:300 10:200 0:100 10:200 loops",
            "e 0:100 10:200 0:100 10:200",
            "f 0:100 10:200 20:300 10:200 0:100",
            "g 10:200 loops",
            "h 20:300 30:300",
        ]
    );
}

#[test]
fn a_scenes_own_clip_replaces_a_tag_and_a_misspelt_tag_is_corrected() {
    let assets = animation(vec![tags(&[("idle", [0, 0], 0, 0), ("walk", [1, 1], 0, 0)])]);
    let own = json!({ "idle": { "frames": ["3"], "seconds_per_frame": 1 } });
    let (world, problems) = show(&assets, "", json!({ "clips": own, "playing": "wlak" }));
    assert_eq!(clips(&world), ["idle 30:1000 loops", "walk 10:200 loops"]);
    assert!(problems[0].summary().ends_with("did you mean `walk`?"), "{problems:?}");
}

#[test]
fn a_slice_is_a_sprite_with_borders_and_an_anchor_and_follows_its_keys() {
    // It appears on frame 1, and on frame 3 it moves partly off the canvas.
    let keys: [&[i32]; 2] =
        [&[1, 1, 2, 8, 4, 1, 1, 4, 3, 2, 4], &[3, -1, 2, 8, 4, 3, 1, 4, 3, 2, 4]];
    let assets = animation(vec![slice("box", 3, &keys), tags(&[("on", [1, 3], 0, 0)])]);
    assert_eq!(
        sprite(&assets, "#box"),
        ([11.0, 2.0, 8.0, 4.0], [0.25, 1.0], Some([1.0, 1.0, 3.0, 0.0]))
    );
    assert_eq!(
        sprite(&assets, "#box/3"),
        ([30.0, 2.0, 7.0, 4.0], [1.0 / 7.0, 1.0], Some([2.0, 1.0, 1.0, 0.0]))
    );
    assert_eq!(clips(&show(&assets, "#box", json!({})).0), ["on 11:200 21:300 30:300 loops"]);
    // The only pivot, at (3, 6) on the canvas, anchors the whole frames too.
    assert_eq!(sprite(&assets, "").1, [0.3, 0.75]);
}

#[test]
fn a_tag_or_a_slice_whose_name_is_taken_is_left_out_with_a_warning() {
    let twice = tags(&[("run", [0, 0], 0, 0), ("run", [1, 1], 0, 0)]);
    let (world, problems) =
        show(&animation(vec![twice, slice("2", 0, &[&[0, 0, 0, 1, 1]])]), "", json!({}));
    assert_eq!(clips(&world), ["run 0:100 loops"]);
    assert!(problems.len() == 2 && problems.iter().all(Problem::is_warning));
    assert!(problems[0].message().contains("the slice `2` of a.aseprite is left out"));
    assert!(problems[1].message().contains("the tag `run` of a.aseprite is left out"));
}

#[test]
fn a_sheet_beside_the_file_adds_sprites_but_cannot_move_its_frames() {
    let sheet = r#"{ "format_version": 1, "anchor": "bottom", "grid": { "columns": 2, "rows": 1 },
        "sprites": { "corner": [0, 0, 0.1, 0.5] } }"#;
    let assets = animation(Vec::new()).with("a.sheet", sheet);
    assert_eq!(sprite(&assets, "#1"), ([10.0, 0.0, 10.0, 8.0], [0.5, 1.0], None));
    assert_eq!(sprite(&assets, "#corner").0, [0.0, 0.0, 4.0, 4.0]);
    // In a file of one frame, such as a page of tiles, the grid's cells are what is meant.
    let page = assets.with("a.aseprite", File::new([10, 8], Vec::new()).bytes());
    assert_eq!(sprite(&page, "#0").0, [0.0, 0.0, 5.0, 8.0]);
}

#[test]
fn a_long_name_of_a_slice_in_many_frames_is_refused_before_it_is_copied() {
    let mut file = File::new([1, 1], vec![slice(&"a".repeat(60_000), 0, &[&[0, 0, 0, 1, 1]])]);
    file.frames.resize(2000, (100, Vec::new()));
    let bytes = file.bytes();
    let problem = ImageFile::open("a.aseprite", &bytes).unwrap().sheet().unwrap_err();
    assert!(problem.message().contains("more than 67108864 bytes of slices' names"), "{problem}");
}

#[test]
fn entities_share_the_frames_of_a_file_s_clips() {
    let assets = animation(vec![tags(&[("long", [0, 3], 0, 60_000)])]);
    let components =
        json!({ "sindri.sprite": { "texture": "a.aseprite" }, "sindri.animation.sprite": {} });
    let entities = ["a", "b"].map(|id| json!({ "id": id, "components": components }));
    let (world, _) = load(json!(entities), assets).unwrap();
    let frames: Vec<_> =
        world.all::<SpriteAnimation>().map(|(_, animation)| &animation.clips()[0].frames).collect();
    assert_eq!(frames[0].len(), 240_000);
    assert!(std::sync::Arc::ptr_eq(frames[0], frames[1]));
}
