// Reading a material's textures. No sampler is used, because each adapter filters in its own way.

// meshes/maps.rs fills it in.
struct Map {
    // The rows of the transform from a mesh's UV.
    u: vec4<f32>,
    v: vec4<f32>,
    size: vec2<i32>,
    wrap: vec2<u32>,
    // Whether it is linear when magnified, when minified, and between levels. Last is its last level.
    filters: vec4<u32>,
}

struct Maps {
    base_colour: Map,
    metallic_roughness: Map,
    normal: Map,
    occlusion: Map,
    emissive: Map,
}

// A point of the mesh's UVs, and how far it moves for one pixel right and one down.
struct Footprint {
    uv: vec2<f32>,
    right: vec2<f32>,
    down: vec2<f32>,
}

@group(2) @binding(0) var<uniform> maps: Maps;
@group(2) @binding(1) var base_colour_map: texture_2d<u32>;
@group(2) @binding(2) var metallic_roughness_map: texture_2d<u32>;
@group(2) @binding(3) var normal_map: texture_2d<u32>;
@group(2) @binding(4) var occlusion_map: texture_2d<u32>;
@group(2) @binding(5) var emissive_map: texture_2d<u32>;

const REPEAT: u32 = 0u;
const MIRROR: u32 = 1u;

fn map_offset(map: Map, offset: vec2<f32>) -> vec2<f32> {
    return exact2(exact2(vec2<f32>(map.u.x, map.v.x) * offset.x) + exact2(vec2<f32>(map.u.y, map.v.y) * offset.y));
}

// A point of the image, from 0 to 1 on each side.
fn wrapped(map: Map, uv: vec2<f32>) -> vec2<f32> {
    let point: vec2<f32> = exact2(map_offset(map, uv) + vec2<f32>(map.u.z, map.v.z));
    let repeated: vec2<f32> = exact2(point - floor(point));
    let twice: vec2<f32> = exact2(point - exact2(2.0 * floor(exact2(point * 0.5))));
    let mirrored: vec2<f32> = min(twice, exact2(2.0 - twice));
    let chosen: vec2<f32> = select(select(point, mirrored, map.wrap == vec2<u32>(MIRROR)), repeated, map.wrap == vec2<u32>(REPEAT));
    return clamp(chosen, vec2<f32>(0.0), vec2<f32>(1.0));
}

// A point that is on the edge between two texels takes the second, however it was rounded.
fn nearest_texel(point: vec2<f32>, size: vec2<i32>) -> vec2<i32> {
    return min(vec2<i32>(exact2(exact2(point + 2.4e-7) * vec2<f32>(size))), size - 1);
}

fn texel_at(image: texture_2d<u32>, texel: vec2<i32>) -> vec4<f32> {
    return vec4<f32>(textureLoad(image, texel, 0));
}

fn mix_texels(a: vec4<f32>, b: vec4<f32>, share: f32) -> vec4<f32> {
    // Only alpha decides anything.
    return vec4<f32>(mix(a.rgb, b.rgb, share), exact_mix(a.a, b.a, share));
}

// One level of an image. The smaller levels lie in a row under the first, as textures.rs has them.
fn read_level(image: texture_2d<u32>, map: Map, point: vec2<f32>, level: u32, is_linear: bool) -> vec4<f32> {
    let size: vec2<i32> = max(map.size >> vec2<u32>(level), vec2<i32>(1));
    let before: u32 = max(level, 1u) - 1u;
    let corner: vec2<i32> = vec2<i32>(map.size.x - (map.size.x >> before) + i32(before), select(map.size.y, 0, level == 0u));
    let between: vec2<f32> = exact2(exact2(point * vec2<f32>(size)) - 0.5);
    let place: vec2<f32> = select(vec2<f32>(nearest_texel(point, size)), between, is_linear);
    let share: vec2<f32> = exact2(place - floor(place));
    // These are floats, because WebGL2 cannot choose between vectors of integers part by part.
    let low: vec2<f32> = floor(place);
    let last: vec2<f32> = vec2<f32>(size - 1);
    let repeats: vec2<bool> = map.wrap == vec2<u32>(REPEAT);
    let first: vec2<i32> = corner + vec2<i32>(select(low, select(vec2<f32>(0.0), last, repeats), low < vec2<f32>(0.0)));
    let second: vec2<i32> = corner + vec2<i32>(select(low + 1.0, select(last, vec2<f32>(0.0), repeats), low >= last));
    return mix_texels(
        mix_texels(texel_at(image, first), texel_at(image, vec2<i32>(second.x, first.y)), share.x),
        mix_texels(texel_at(image, vec2<i32>(first.x, second.y)), texel_at(image, second), share.x),
        share.y,
    );
}

// The square of how many texels an offset crosses.
fn texels_crossed(map: Map, offset: vec2<f32>) -> f32 {
    let texels: vec2<f32> = exact2(map_offset(map, offset) * vec2<f32>(map.size));
    let squares: vec2<f32> = exact2(texels * texels);
    return exact(squares.x + squares.y);
}

fn read_map(image: texture_2d<u32>, map: Map, footprint: Footprint) -> vec4<f32> {
    let point: vec2<f32> = wrapped(map, footprint.uv);
    var texel: vec4<f32>;
    if FILTERED {
        // A float's bits are its logarithm, with straight lines between the powers of two.
        let crossed: u32 = max(
            bitcast<u32>(texels_crossed(map, footprint.right)) & 0x7fffffffu,
            bitcast<u32>(texels_crossed(map, footprint.down)) & 0x7fffffffu,
        );
        let shrinkage: u32 = max(crossed, 0x3f800000u) - 0x3f800000u;
        let is_linear: bool = select(map.filters.x, map.filters.y, shrinkage > 0u) != 0u;
        // It has 24 bits after the point.
        var level: u32 = min(shrinkage, map.filters.w << 24u);
        if map.filters.z == 0u {
            level = (level + 0x800000u) & 0xff000000u;
        }
        texel = read_level(image, map, point, level >> 24u, is_linear);
        if (level & 0xffffffu) != 0u {
            let smaller: vec4<f32> = read_level(image, map, point, (level >> 24u) + 1u, is_linear);
            texel = mix_texels(texel, smaller, exact(f32(level & 0xffffffu) * (1.0 / 16777216.0)));
        }
    } else {
        texel = texel_at(image, nearest_texel(point, map.size));
    }
    return from_16_bits(texel);
}

// The largest value gives exactly 1, so that an opaque texel passes a cutoff of 1.
fn from_16_bits(channels: vec4<f32>) -> vec4<f32> {
    return min(exact4(channels * 1.5259023e-5), vec4<f32>(1.0));
}
