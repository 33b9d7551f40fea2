// Prints an exported map's flags and, if it has its art, `x y RGB565` for each pixel that it draws.
#include <cstdio>

#include "RoomTileMap.h"

using namespace room_tile_map;

constexpr int CELLS = MAP_WIDTH * MAP_HEIGHT;
static_assert(NUM_BEHAVIOR_LAYERS == 1 && behavior_layers[0].width == MAP_WIDTH);

int main() {
    std::printf("%dx%d:", TILE_WIDTH, TILE_HEIGHT);
    for (int cell = 0; cell < CELLS; ++cell) std::printf(" %d", behavior_layers[0].data[cell]);
    std::printf("\n");
#ifdef PIXELROOT32_ENABLE_4BPP_SPRITES
    init();
    const uint16_t* palette = pixelroot32::graphics::backgroundPalette;
    if (!palette) return 1;
    const pixelroot32::graphics::TileMap4bpp& map = layer_room;
    const pixelroot32::math::ProjectionSpec& spec = ISO_PROJECTION;
    if (map.tiles[0].data || map.tiles[0].width || map.tiles[0].height || map.runtimeMask) return 1;
    for (int cell = 0; cell < map.width * map.height; ++cell) {
        const int id = map.indices[cell], column = cell % map.width, row = cell / map.width;
        if (id >= map.tileCount) return 1;
        const pixelroot32::graphics::Sprite4bpp& tile = map.tiles[id];
        const int left = spec.originX + column * spec.axisXx + row * spec.axisYx - tile.width / 2;
        const int top = spec.originY + column * spec.axisXy + row * spec.axisYy - map.tileFootY[id];
        for (int y = 0; y < tile.height; ++y) {
            for (int x = 0; x < tile.width; ++x) {
                const int index = tile.data[y * ((tile.width + 1) / 2) + x / 2] >> (x % 2 * 4) & 15;
                if (index >= tile.paletteSize) return 1;
                const int colour = palette[static_cast<int>(tile.palette[index])];
                if (index != 0) std::printf("%d %d %d\n", left + x, top + y, colour);
            }
        }
    }
#endif
}
