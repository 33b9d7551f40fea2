//! The text of the three files.

use gullin_grid::ProjectionSpec;
use gullin_world::UniqueNames;
use gullin_world::components::{MapLayer, ProjectedMap};

use super::tile_set::TileSet;

const NOTICE: &str =
    "// Written by `gullin export pixelroot32`. Change the scene, and export it again.";

struct Writer<'a> {
    map: &'a ProjectedMap,
    set: &'a TileSet,
    stem: String,
    namespace: String,
    /// The layers, each with its name in capitals.
    layers: Vec<(String, &'a MapLayer)>,
}

pub(super) fn write(map: &ProjectedMap, set: &TileSet, name: &str) -> [(String, String); 3] {
    let mut words = words(name);
    if words.first().is_none_or(|word| word.starts_with(|letter: char| letter.is_ascii_digit())) {
        words.insert(0, "map".to_owned());
    }
    let stem = words.iter().map(|word| word[..1].to_uppercase() + &word[1..]).collect::<String>()
        + "TileMap";
    let (mut layers, mut names) = (Vec::new(), UniqueNames::new('_'));
    for (layer, _) in map.layers() {
        let wanted = self::words(&layer.name).join("_").to_uppercase();
        layers.push((names.take(if wanted.is_empty() { "LAYER" } else { &wanted }), layer));
    }
    let writer =
        Writer { map, set, stem: stem.clone(), namespace: words.join("_") + "_tile_map", layers };
    [(".h", writer.header()), (".cpp", writer.source()), ("Palette.h", writer.palette())]
        .map(|(ending, text)| (format!("{stem}{ending}"), text))
}

impl Writer<'_> {
    fn header(&self) -> String {
        let Self { map, namespace, .. } = self;
        let (projection, columns, rows) =
            (map.projection(), map.bounds().columns(), map.bounds().rows());
        let [width, height] = projection.stride().to_array();
        let (drawing, picking) = (numbers_of(self.set.projection), numbers_of(projection));
        let painter_order = if projection.row_major_is_painter_order() {
            "static_assert(pixelroot32::math::rowMajorIsPainterOrder(ISO_PROJECTION), \"rows must go from far to near\");\n"
        } else {
            ""
        };
        let (behaviours, slots) = (self.behaviours(), map.tiles().len());
        let layers = self.each_drawn(|name, _| {
            format!("extern pixelroot32::graphics::TileMap4bpp layer_{};\n", name.to_lowercase())
        });
        format!(
            "{NOTICE}
#pragma once

#include <cstddef>
#include <cstdint>

#include <graphics/Renderer.h>

#if !__has_include(<math/Projection.h>)
#error \"This map needs math/Projection.h, which is in versions of PixelRoot32 after 1.5.0.\"
#elif !PIXELROOT32_ENABLE_PROJECTION
#error \"This map needs -DPIXELROOT32_ENABLE_PROJECTION=1, and drawing it also needs -DPIXELROOT32_ENABLE_TILEMAP_PROJECTION=1.\"
#elif defined(PIXELROOT32_ENABLE_4BPP_SPRITES) && !PIXELROOT32_ENABLE_TILEMAP_PROJECTION
#error \"Drawing this map needs -DPIXELROOT32_ENABLE_TILEMAP_PROJECTION=1.\"
#else

#include <math/Projection.h>
#include <physics/TileAttributes.h>

namespace {namespace} {{

inline constexpr uint8_t TILE_WIDTH = {width};
inline constexpr uint8_t TILE_HEIGHT = {height};
inline constexpr uint8_t MAP_WIDTH = {columns};
inline constexpr uint8_t MAP_HEIGHT = {rows};

// For turning pixels into cells, and cells into pixels, as the scene does.
inline constexpr pixelroot32::math::ProjectionSpec CELL_PROJECTION{{{picking}}};
// For drawTileMap and for camera bounds, which centre each tile on its cell's anchor.
inline constexpr pixelroot32::math::ProjectionSpec ISO_PROJECTION{{{drawing}}};
static_assert(pixelroot32::math::projectionSpecIsValid(ISO_PROJECTION, MAP_WIDTH, MAP_HEIGHT), \"the projection must fit the map\");
{painter_order}
{behaviours}
#ifdef PIXELROOT32_ENABLE_4BPP_SPRITES

inline constexpr uint16_t TILESET_TILE_COUNT = {slots};
extern const pixelroot32::graphics::Sprite4bpp TILESET_SPRITES[TILESET_TILE_COUNT];
extern const uint8_t TILESET_FOOT_Y[TILESET_TILE_COUNT];

// From the back. Call init() before drawing them. It also sets the background palette.
{layers}
void init();

#endif

}}  // namespace {namespace}

#endif
"
        )
    }

    fn behaviours(&self) -> String {
        let arrays = self.each_layer(|name, layer| {
            let flags = self.map.bounds().cells().map(|cell| self.map.flags(layer, cell));
            format!(
                "inline constexpr uint8_t TILE_BEHAVIOR_LAYER_{name}[] = {};\n",
                self.grid(flags)
            )
        });
        let list = self.each_layer(|name, _| {
            format!("    {{TILE_BEHAVIOR_LAYER_{name}, MAP_WIDTH, MAP_HEIGHT}},\n")
        });
        // C++ has no array of nothing.
        let list = if list.is_empty() { "    {nullptr, 0, 0},\n" } else { &list };
        format!(
            "{arrays}inline constexpr pixelroot32::physics::TileBehaviorLayer behavior_layers[] = {{\n{list}}};\n\
             inline constexpr size_t NUM_BEHAVIOR_LAYERS = {};\n",
            self.layers.len()
        )
    }

    fn source(&self) -> String {
        let Self { stem, namespace, set, .. } = self;
        let (mut bitmaps, mut sprites) = (String::new(), String::new());
        for (id, tile) in (1..).zip(&set.tiles) {
            let ([width, height], colours) = (tile.size.to_array(), set.colours.len() + 1);
            let bytes = array(
                tile.bytes.iter().map(|byte| format!("0x{byte:02X}")),
                (width as usize).div_ceil(2),
            );
            bitmaps += &format!("static const uint8_t TILE_{id}_DATA[] = {bytes};\n");
            sprites += &format!("    {{TILE_{id}_DATA, PALETTE, {width}, {height}, {colours}}},\n");
        }
        let feet = array([0].into_iter().chain(set.tiles.iter().map(|tile| tile.foot_y)), 16);
        let layers = self.each_drawn(|name, layer| {
            format!("static const uint8_t INDICES_{name}[] = {};\npixelroot32::graphics::TileMap4bpp layer_{};\n\n", self.grid(layer.indices.iter()), name.to_lowercase())
        });
        let fills = self.each_drawn(|name, _| {
            format!("    fill(layer_{}, INDICES_{name});\n", name.to_lowercase())
        });
        format!(
            "{NOTICE}
#include \"{stem}.h\"

#if defined(PIXELROOT32_ENABLE_4BPP_SPRITES) && PIXELROOT32_ENABLE_PROJECTION && PIXELROOT32_ENABLE_TILEMAP_PROJECTION && __has_include(<math/Projection.h>)

#include \"{stem}Palette.h\"

namespace {namespace} {{

{bitmaps}
const pixelroot32::graphics::Sprite4bpp TILESET_SPRITES[TILESET_TILE_COUNT] = {{
    {{nullptr, nullptr, 0, 0, 0}},
{sprites}}};

const uint8_t TILESET_FOOT_Y[TILESET_TILE_COUNT] = {feet};

{layers}[[maybe_unused]] static void fill(pixelroot32::graphics::TileMap4bpp& layer, const uint8_t* indices) {{
    // Being const keeps the indices in flash. The renderer only reads them, and so must the game.
    layer.indices = const_cast<uint8_t*>(indices);
    layer.width = MAP_WIDTH;
    layer.height = MAP_HEIGHT;
    layer.tiles = TILESET_SPRITES;
    layer.tileWidth = TILE_WIDTH;
    layer.tileHeight = TILE_HEIGHT;
    layer.tileCount = TILESET_TILE_COUNT;
    layer.runtimeMask = nullptr;
    layer.tileFootY = TILESET_FOOT_Y;
}}

void init() {{
    pixelroot32::graphics::setBackgroundCustomPalette(CUSTOM_PALETTE_DATA);
{fills}}}

}}  // namespace {namespace}

#endif
"
        )
    }

    fn palette(&self) -> String {
        let (namespace, colours) = (
            &self.namespace,
            [&0].into_iter().chain(&self.set.colours).chain(std::iter::repeat(&0)),
        );
        let data = array(colours.take(16).map(|colour| format!("0x{colour:04X}")), 8);
        let indices = array(
            (0..=self.set.colours.len())
                .map(|index| format!("static_cast<pixelroot32::graphics::Color>({index})")),
            1,
        );
        format!(
            "{NOTICE}
#pragma once

#include <cstdint>

#include <graphics/Renderer.h>

namespace {namespace} {{

// RGB565, for the background bank. Index 0 is transparent.
inline constexpr uint16_t CUSTOM_PALETTE_DATA[16] = {data};

inline constexpr pixelroot32::graphics::Color PALETTE[] = {indices};

}}  // namespace {namespace}
"
        )
    }

    fn each_layer(&self, text: impl Fn(&str, &MapLayer) -> String) -> String {
        self.layers.iter().map(|(name, layer)| text(name, layer)).collect()
    }

    /// Joins the text that `text` makes for each visible layer. A hidden layer exports only its
    /// behaviours.
    fn each_drawn(&self, text: impl Fn(&str, &MapLayer) -> String) -> String {
        self.each_layer(|name, layer| if layer.visible { text(name, layer) } else { String::new() })
    }

    fn grid(&self, cells: impl Iterator<Item = impl ToString>) -> String {
        array(cells, self.map.bounds().columns() as usize)
    }
}

fn numbers_of(projection: ProjectionSpec) -> String {
    <[i32; 6]>::from(projection).map(|number| number.to_string()).join(", ")
}

fn array(items: impl Iterator<Item = impl ToString>, per_line: usize) -> String {
    let items: Vec<_> = items.map(|item| item.to_string()).collect();
    items
        .chunks(per_line)
        .fold("{\n".to_owned(), |text, line| text + "    " + &line.join(", ") + ",\n")
        + "}"
}

/// The runs of a name that can be in an identifier, in lower case.
fn words(name: &str) -> Vec<String> {
    name.split(|letter: char| !letter.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect()
}
