// The least that an export needs of the engine's graphics.
#pragma once
#include <cstdint>

#include "../Flags.h"

namespace pixelroot32::graphics {
enum class Color : uint8_t {};

inline const uint16_t* backgroundPalette = nullptr;

inline void setBackgroundCustomPalette(const uint16_t* palette) {
    backgroundPalette = palette;
}

#ifdef PIXELROOT32_ENABLE_4BPP_SPRITES
struct Sprite4bpp {
    const uint8_t* data;
    const Color* palette;
    uint8_t width, height, paletteSize;
};

struct TileMap4bpp {
    uint8_t* indices;
    uint8_t width, height;
    const Sprite4bpp* tiles;
    uint8_t tileWidth, tileHeight;
    uint16_t tileCount;
    uint8_t* runtimeMask;
    const uint8_t* tileFootY;
};
#endif
}  // namespace pixelroot32::graphics
