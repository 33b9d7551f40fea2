//! The tile set `builtin:blocks`, and the pictures that it names.

use gullin_frame::{TexelRect, Texture};
use gullin_voxel::builtin::{
    self, FRAMES, GRASS_LOOKS, ID, IMAGE_SIDE, PICTURE_SIDE, PLAIN_BLOCKS,
};
use serde_json::{Value, json};

use super::textures::Textures;
use crate::suggestion::one_of;
use crate::{Problem, Region, SourceFile};

/// The tile set `builtin:blocks`, as a file would hold it.
pub fn builtin_tile_set() -> SourceFile {
    let mut grass = cube(&grass_top(0), "dirt.png", "grass-side.png");
    grass["covered"] = cube("dirt.png", "dirt.png", "dirt.png")["faces"].take();
    grass["variants"] =
        (1..GRASS_LOOKS).map(|look| cube(&grass_top(look), "dirt.png", "grass-side.png")).collect();
    let mut leaves = cube("leaves.png", "leaves.png", "leaves.png");
    leaves["occludes"] = false.into();
    let mut lava = liquid("lava", 4, "hot");
    lava["glow"] = 0.9.into();
    let mut tiles = json!({
        "dirt": cube("dirt.png", "dirt.png", "dirt.png"),
        "grass": grass,
        "lava": lava,
        "leaves": leaves,
        "log": cube("log-end.png", "log-end.png", "log-bark.png"),
        "water": liquid("water", 6, "wet"),
    });
    for (block, sprite) in PLAIN_BLOCKS {
        let top = format!("tops.png#{sprite}");
        tiles[block] = cube(&top, &top, &format!("sides.png#{sprite}"));
    }
    SourceFile::new(ID, json!({ "format_version": 1, "tiles": tiles }).to_string())
}

/// Resolves a reference to one of the pictures. It is `None` for a reference to anything else.
pub(super) fn region(reference: &str, textures: &mut Textures) -> Option<Result<Region, Problem>> {
    let name = reference.strip_prefix(ID)?.strip_prefix('/')?;
    let pictures = builtin::pictures();
    // A file's name alone stands for its first picture.
    let is_meant = |own: &str| own == name || own.split('#').next() == Some(name);
    let Some(picture) = pictures.iter().find(|picture| is_meant(&picture.name)) else {
        let known = pictures.iter().map(|picture| picture.name.as_str());
        let problem = Problem::invalid(format!("`{ID}` has no picture `{name}`"));
        return Some(Err(problem.maybe_help(one_of(name, known))));
    };
    let ([x, y], side) = (picture.corner.map(|edge| edge as f32), PICTURE_SIDE as f32);
    let rect = TexelRect { x, y, width: side, height: side };
    let paint = || Texture::from_texels(ID, IMAGE_SIDE, builtin::paint());
    let texture = textures.generate(ID, [IMAGE_SIDE; 2], paint);
    Some(texture.map(|texture| Region { texture, rect, anchor: [0.5; 2], named: true }))
}

fn grass_top(look: u32) -> String {
    format!("grass-top.png#grass-{look}")
}

fn cube(top: &str, bottom: &str, side: &str) -> Value {
    // A projected grid draws the top and the south side, one level of its default height apart.
    let face = |picture: &str, height: f64, rise: f64| json!({ "sprite": format!("{ID}/{picture}"), "size": [1.0, height], "offset": [0.0, rise] });
    let [top, bottom, side] = [face(top, 1.0, 0.5), face(bottom, 1.0, 0.0), face(side, 0.5, -0.25)];
    json!({ "faces": { "top": top, "bottom": bottom, "south": side, "east": side } })
}

fn liquid(name: &str, fps: u32, tag: &str) -> Value {
    let frame = |number| format!("{name}.png#{name}-{number}");
    let frames: Vec<_> = (1..FRAMES).map(|number| format!("{ID}/{}", frame(number))).collect();
    let mut tile = cube(&frame(0), &frame(0), &frame(0));
    for face in ["top", "bottom", "south", "east"] {
        tile["faces"][face]["animation"] = json!({ "frames": frames, "fps": fps });
    }
    (tile["occludes"], tile["walkable"]) = (false.into(), false.into());
    tile["tags"] = json!(["liquid", tag]);
    tile
}
