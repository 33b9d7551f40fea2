// The least that an export needs of the engine's physics.
#pragma once
#include <cstdint>

namespace pixelroot32::physics {
struct TileBehaviorLayer {
    const uint8_t* data;
    uint16_t width, height;
};
}  // namespace pixelroot32::physics
