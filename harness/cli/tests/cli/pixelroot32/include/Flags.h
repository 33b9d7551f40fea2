// As in the engine, both projections are off unless a build turns them on.
#pragma once

#ifndef PIXELROOT32_ENABLE_PROJECTION
#define PIXELROOT32_ENABLE_PROJECTION 0
#endif

#ifndef PIXELROOT32_ENABLE_TILEMAP_PROJECTION
#define PIXELROOT32_ENABLE_TILEMAP_PROJECTION 0
#endif
