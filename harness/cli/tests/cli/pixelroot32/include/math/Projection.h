// The least that an export needs of the engine's projection.
#pragma once

#include "../Flags.h"

#if PIXELROOT32_ENABLE_PROJECTION
namespace pixelroot32::math {
struct ProjectionSpec {
    int originX, originY, axisXx, axisXy, axisYx, axisYy;
};

constexpr bool projectionSpecIsValid(const ProjectionSpec& spec, int columns, int rows) {
    for (int corner = 0; corner < 4; ++corner) {
        const int column = corner % 2 * columns, row = corner / 2 * rows;
        const int x = spec.originX + column * spec.axisXx + row * spec.axisYx;
        const int y = spec.originY + column * spec.axisXy + row * spec.axisYy;
        if (x < -32767 || x > 32767 || y < -32767 || y > 32767) return false;
    }
    return spec.axisXx * spec.axisYy - spec.axisXy * spec.axisYx >= 1;
}

constexpr bool rowMajorIsPainterOrder(const ProjectionSpec& spec) {
    return spec.axisXy > 0 && spec.axisYy > 0;
}
}  // namespace pixelroot32::math
#endif
