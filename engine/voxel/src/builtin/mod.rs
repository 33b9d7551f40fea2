//! The blocks that the engine brings with it, whose art is painted here into one image.

mod painting;

use painting::Painter;

/// The id of the tile set. Each of its pictures is named by this, a `/`, and a [`Picture`]'s name.
pub const ID: &str = "builtin:blocks";

/// The width and the height of a picture, in texels.
pub const PICTURE_SIDE: u32 = 16;

/// The width and the height of the image that holds them all.
pub const IMAGE_SIDE: u32 = 8 * PICTURE_SIDE;

/// How many frames water and lava have.
pub const FRAMES: u32 = 8;

/// How many different tops grass has.
pub const GRASS_LOOKS: u32 = 4;

/// The blocks that have one picture in `tops.png` and one in `sides.png`, each with its name there.
pub const PLAIN_BLOCKS: [(&str, &str); 11] = [
    ("clay", "clay-0"),
    ("earth", "earth-0"),
    ("gravel", "gravel-0"),
    ("ice", "ice-0"),
    ("moss", "moss-0"),
    ("mud", "mud-0"),
    ("planks", "plank"),
    ("rock", "rock-0"),
    ("sand", "sand-0"),
    ("snow", "snow-0"),
    ("stone", "stone-0"),
];

/// One of the pictures in the image.
#[derive(Clone, Debug)]
pub struct Picture {
    /// A file's name, and perhaps a sprite's after a `#`, as in `tops.png#sand-0`.
    pub name: String,
    /// The texel at its top-left corner.
    pub corner: [u32; 2],
    painter: Painter,
}

/// Every picture, row by row through the image.
pub fn pictures() -> Vec<Picture> {
    let mut all = Vec::new();
    for (block, sprite) in PLAIN_BLOCKS {
        all.push((format!("tops.png#{sprite}"), Painter::Top(block)));
        all.push((format!("sides.png#{sprite}"), Painter::Side(block)));
    }
    all.extend((0..GRASS_LOOKS).map(|n| (format!("grass-top.png#grass-{n}"), Painter::Grass(n))));
    all.extend((0..FRAMES).map(|n| (format!("water.png#water-{n}"), Painter::Water(n))));
    all.extend((0..FRAMES).map(|n| (format!("lava.png#lava-{n}"), Painter::Lava(n))));
    let whole_files = [
        ("grass-side.png", Painter::GrassSide),
        ("dirt.png", Painter::Dirt),
        ("log-end.png", Painter::LogEnd),
        ("log-bark.png", Painter::Bark),
        ("leaves.png", Painter::Leaves),
    ];
    all.extend(whole_files.map(|(name, painter)| (name.to_owned(), painter)));
    let across = IMAGE_SIDE / PICTURE_SIDE;
    let place = |((name, painter), index): ((String, Painter), u32)| Picture {
        name,
        corner: [index % across, index / across].map(|n| n * PICTURE_SIDE),
        painter,
    };
    all.into_iter().zip(0..).map(place).collect()
}

/// The texels of the image, row by row, in sRGB with straight alpha.
pub fn paint() -> Vec<[u8; 4]> {
    let mut texels = vec![[0; 4]; (IMAGE_SIDE * IMAGE_SIDE) as usize];
    for Picture { corner: [left, top], painter, .. } in pictures() {
        for y in 0..PICTURE_SIDE {
            for x in 0..PICTURE_SIDE {
                texels[((top + y) * IMAGE_SIDE + left + x) as usize] =
                    painter.texel(x as i32, y as i32);
            }
        }
    }
    texels
}
