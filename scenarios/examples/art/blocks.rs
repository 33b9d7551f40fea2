//! The island's blocks, in either projection. A cell is 32 by 16 pixels and a level is 8, at 16
//! pixels to a unit.

use gullin_golden::Image;
use gullin_grid::{Cell, Face, Projection};
use serde_json::{Map, Value, json};

use crate::canvas::*;

/// The room that each sprite has in the atlas, and the atlas's size in those.
const SLOT: (i32, i32) = (32, 16);
const SLOTS: (i32, i32) = (8, 8);

const BORDERS: [&str; 8] =
    ["north", "north_east", "east", "south_east", "south", "south_west", "west", "north_west"];

pub(crate) struct Blocks {
    pub(crate) image: Image,
    pub(crate) sheet: String,
    pub(crate) tile_set: String,
}

/// A pixel of a top, and where that is in its cell, from 0 to 1 across and into the rows.
#[derive(Clone, Copy)]
struct Spot {
    x: i32,
    y: i32,
    across: f32,
    into: f32,
}

/// A pixel of a side: how far along it, how far below its top edge, and whether it is the lit one.
type Side = fn(i32, i32, bool) -> Colour;

struct Atlas<'a> {
    name: &'a str,
    projection: Projection,
    image: Image,
    sprites: Map<String, Value>,
}

pub(crate) fn draw(name: &str, projection: Projection) -> Blocks {
    let image = Image::new((SLOT.0 * SLOTS.0) as u32, (SLOT.1 * SLOTS.1) as u32);
    let mut atlas = Atlas { name, projection, image, sprites: Map::new() };
    let terrains = json!({
        "grass": { "surface": "grass", "fill": "earth" },
        "soil": { "surface": "soil", "fill": "earth" },
        "path": { "surface": "path", "fill": "earth" },
        "water": { "surface": "water", "fill": "sand" },
        "cliff": { "surface": "turf", "fill": "stone" },
    });
    let tile_set = json!({ "format_version": 1, "tiles": atlas.tiles(), "terrains": terrains });
    let sheet = json!({ "format_version": 1, "sprites": atlas.sprites });
    Blocks {
        image: atlas.image,
        sheet: spell(&sheet, 2, 0) + "\n",
        tile_set: spell(&tile_set, 4, 0) + "\n",
    }
}

impl Atlas<'_> {
    fn tiles(&mut self) -> Value {
        let grass = self.faces(
            "grass",
            [0.0, 1.0],
            |spot| turf(spot, 0),
            |along, below, lit| grassy(along, below, lit, earth),
        );
        let variants = [("tufts", 1, 3), ("daisies", 2, 1)].map(|(name, look, weight)| {
            let mut faces = grass.clone();
            faces["top"] = self.top(name, 1.0, |spot| turf(spot, look));
            json!({ "name": name, "weight": weight, "faces": faces })
        });
        let mut turf =
            self.sides("turf", [0.0, 1.0], |along, below, lit| grassy(along, below, lit, stone));
        turf["top"] = grass["top"].clone();
        let fringe = json!([{ "to": "grass", "faces": self.borders("fringe", 1.0, fringe) }]);
        let foam = self.borders("foam", 0.5, foam);
        let shores = ["sand", "grass"].map(|group| json!({ "to": group, "faces": foam }));
        let water = self.faces(
            "water",
            [0.0, 0.5],
            |spot| water(spot, 0),
            |_, below, lit| {
                if below == 0 {
                    LIGHT_BLUE
                } else if lit {
                    BLUE
                } else {
                    DARK_BLUE
                }
            },
        );
        let mut ripple = water.clone();
        ripple["top"] = self.top("ripple", 0.5, |spot| self::water(spot, 1));
        let speckled =
            |base, fleck| move |spot: Spot| if speckle(spot.x, spot.y, 14) { fleck } else { base };
        json!({
            "grass": { "faces": grass, "weight": 4, "variants": variants },
            "turf": { "faces": turf, "group": "grass" },
            "earth": { "faces": self.faces("earth", [0.0, 1.0], speckled(EARTH, DARK_EARTH), earth) },
            "soil": { "faces": self.faces("soil", [0.0, 1.0], furrows, earth), "tags": ["fertile"] },
            "path": { "faces": self.faces("path", [0.0, 1.0], speckled(DARK_SAND, EARTH), earth), "transitions": fringe },
            "sand": {
                "faces": self.faces("sand", [0.0, 1.0], speckled(SAND, CREAM), |_, _, lit| if lit { DARK_SAND } else { WOOD }),
                "transitions": fringe,
            },
            "stone": { "faces": self.faces("stone", [0.0, 1.0], speckled(LIGHT_STONE, STONE), stone) },
            "plank": {
                "faces": self.faces("plank", [0.5, 1.0], boards, |along, _, lit| if lit && along % 8 != 0 { EARTH } else { DARK_EARTH }),
                "extent": { "min": [0, 0.5, 0], "max": [1, 1, 1] },
            },
            "water": {
                "faces": water, "height": 0.5, "walkable": false, "tags": ["wet"], "transitions": shores,
                "weight": 2, "variants": [{ "faces": ripple }],
            },
            "sprouts": {
                "faces": { "top": self.top("sprouts", 0.25, sprouts) },
                "height": 0.25, "occludes": false, "supports": false, "walkable": false,
            },
        })
    }

    /// The faces of a block that fills its level between two heights.
    fn faces(
        &mut self,
        name: &str,
        span: [f64; 2],
        top: impl Fn(Spot) -> Colour,
        side: Side,
    ) -> Value {
        let mut faces = self.sides(name, span, side);
        faces["top"] = self.top(name, span[1], top);
        faces
    }

    fn top(&mut self, name: &str, height: f64, colour: impl Fn(Spot) -> Colour) -> Value {
        let projection = self.projection;
        self.sprite(name, (32, 16), [0.0, height / 2.0], |x, y| {
            let (right, down) = ((x as f32 + 0.5) / 32.0, (y as f32 + 0.5) / 16.0);
            let (across, into) = match projection {
                Projection::Orthogonal => (right, down),
                Projection::Isometric => (down + right - 0.5, down - right + 0.5),
            };
            let is_inside = [across, into].iter().all(|share| (0.0..1.0).contains(share));
            if is_inside { colour(Spot { x, y, across, into }) } else { CLEAR }
        })
    }

    fn sides(&mut self, name: &str, [bottom, top]: [f64; 2], colour: Side) -> Value {
        let (projection, thick) = (self.projection, ((top - bottom) * 8.0) as i32);
        let side = |&face: &Face| {
            let (name, lit) = (format!("{name}-{}", face.name()), face == Face::South);
            let visual = match projection {
                Projection::Orthogonal => {
                    let offset = [0.0, (top + bottom) / 4.0 - 0.5];
                    self.sprite(&name, (32, thick), offset, |x, y| colour(x, y, lit))
                }
                Projection::Isometric => {
                    let offset = [if lit { -0.5 } else { 0.5 }, (top + bottom) / 4.0 - 0.25];
                    self.sprite(&name, (16, 8 + thick), offset, |x, y| {
                        let below = y - (if lit { x } else { 15 - x } + 1) / 2;
                        if (0..thick).contains(&below) { colour(x, below, lit) } else { CLEAR }
                    })
                }
            };
            (face.name().to_owned(), visual)
        };
        Value::Object(
            projection
                .visible_faces()
                .iter()
                .filter(|&&face| face != Face::Top)
                .map(side)
                .collect(),
        )
    }

    /// An overlay toward each neighbour. `colour` is given how far a spot is from that, in cells.
    fn borders(&mut self, name: &str, height: f64, colour: fn(Spot, f32) -> Colour) -> Value {
        let border = |(side, toward): (&str, Cell)| {
            let gap = |share: f32, sign: i32| [share, 0.0, 1.0 - share][(sign + 1) as usize];
            let visual = self.top(&format!("{name}-{side}"), height, |spot| {
                colour(spot, gap(spot.across, toward.column).max(gap(spot.into, toward.row)))
            });
            (side.to_owned(), visual)
        };
        Value::Object(BORDERS.into_iter().zip(Cell::AROUND).map(border).collect())
    }

    /// Draws a sprite in the next free slot, and returns the face that shows it.
    fn sprite(
        &mut self,
        name: &str,
        size: (i32, i32),
        offset: [f64; 2],
        colour: impl Fn(i32, i32) -> Colour,
    ) -> Value {
        let slot = self.sprites.len() as i32;
        let (left, top) = (slot % SLOTS.0 * SLOT.0, slot / SLOTS.0 * SLOT.1);
        for (x, y, pixel) in paint(size.0 as u32, size.1 as u32, colour).enumerate_pixels() {
            self.image[(left as u32 + x, top as u32 + y)] = *pixel;
        }
        let (width, height) = (f64::from(self.image.width()), f64::from(self.image.height()));
        let [left, top, across, down] = [left, top, size.0, size.1].map(f64::from);
        self.sprites.insert(
            name.to_owned(),
            json!([left / width, top / height, across / width, down / height]),
        );
        json!({ "sprite": format!("textures/{}.png#{name}", self.name), "size": [across / 16.0, down / 16.0], "offset": offset })
    }
}

fn turf(Spot { x, y, .. }: Spot, look: i32) -> Colour {
    let from = |spots: &[(i32, i32)]| {
        spots.iter().map(|(a, b)| (x - a).abs() + (y - b).abs()).min().unwrap_or(9)
    };
    let is_tuft = |(a, b): (i32, i32)| matches!((x - a, y - b), (-1 | 1, -1) | (0, 0));
    match look {
        1 if [(10, 8), (19, 5), (20, 11)].into_iter().any(is_tuft) => LEAF,
        2 if from(&[(12, 6), (20, 9)]) == 0 => YELLOW,
        2 if from(&[(12, 6), (20, 9)]) == 1 => CREAM,
        _ if speckle(x / 2 + 40 * look, y, 20) => LIGHT_GREEN,
        _ => GREEN,
    }
}

fn water(Spot { x, y, .. }: Spot, look: i32) -> Colour {
    let is_ripple = matches!((x, y), (10..=14, 6) | (15..=16, 7) | (18..=21, 10));
    if look == 1 && is_ripple { LIGHT_BLUE } else { BLUE }
}

fn furrows(Spot { into, .. }: Spot) -> Colour {
    if (into * 2.0).fract() < 0.25 || (into * 2.0).fract() > 0.85 { DARK_EARTH } else { EARTH }
}

fn boards(Spot { across, into, .. }: Spot) -> Colour {
    match () {
        () if (across * 4.0).fract() < 0.25 => EARTH,
        () if !(0.1..0.9).contains(&into) => SAND,
        () => WOOD,
    }
}

fn sprouts(Spot { x, y, .. }: Spot) -> Colour {
    const SPROUT: [&str; 4] = [".g.g.", "ggygg", ".ggg.", "..E.."];
    let at = [(14, 2), (6, 6), (22, 6), (14, 10)]
        .map(|(left, top)| lettered(&SPROUT, x - left, y - top));
    at.into_iter().min().unwrap_or(CLEAR)
}

fn fringe(Spot { x, y, .. }: Spot, distance: f32) -> Colour {
    if distance < 0.07 || distance < 0.2 && speckle(x / 2, y, 2) { GREEN } else { CLEAR }
}

fn foam(Spot { x, y, .. }: Spot, distance: f32) -> Colour {
    match distance {
        ..0.1 => CREAM,
        ..0.22 => LIGHT_BLUE,
        ..0.36 if speckle(x / 2, y, 3) => LIGHT_BLUE,
        _ => CLEAR,
    }
}

fn earth(along: i32, below: i32, lit: bool) -> Colour {
    if lit == speckle(along / 2, below, 12) { DARK_EARTH } else { EARTH }
}

fn stone(along: i32, below: i32, lit: bool) -> Colour {
    let is_crack = below == 7 && along % 16 < 11
        || along % 16 == 10 && below > 3
        || speckle(along / 3, below, 14);
    match (lit, is_crack) {
        (true, false) => STONE,
        (true, true) | (false, false) => DARK_STONE,
        (false, true) => DARK_BLUE,
    }
}

/// Grass hanging over another side.
fn grassy(along: i32, below: i32, lit: bool, under: Side) -> Colour {
    let is_grass = below < 2 + i32::from(speckle(along / 2, 0, 2));
    if !is_grass {
        under(along, below, lit)
    } else if lit {
        LEAF
    } else {
        DARK_LEAF
    }
}

/// JSON with each item on a line of its own down to a depth, and on one line below that.
fn spell(value: &Value, levels: usize, indent: usize) -> String {
    let items: Vec<_> = match value {
        Value::Object(fields)
            if fields.contains_key("sprite") || fields.contains_key("surface") =>
        {
            Vec::new()
        }
        Value::Object(fields) if levels > 0 => fields
            .iter()
            .map(|(key, value)| format!("\"{key}\": {}", spell(value, levels - 1, indent + 2)))
            .collect(),
        Value::Array(items) if items.iter().all(Value::is_object) => {
            items.iter().map(|item| spell(item, 2, indent + 2)).collect()
        }
        _ => Vec::new(),
    };
    if items.is_empty() {
        return value.to_string().replace(',', ", ").replace(':', ": ");
    }
    let (open, close) = if value.is_object() { ('{', '}') } else { ('[', ']') };
    let margin = " ".repeat(indent);
    format!("{open}\n{margin}  {}\n{margin}{close}", items.join(&format!(",\n{margin}  ")))
}
