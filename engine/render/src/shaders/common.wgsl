// Shared by flat.wgsl and facet.wgsl. The encodings are described in setup/fixed.rs.

// The part of the frame that the target holds.
struct Section {
    origin: vec2<u32>,
    size: vec2<u32>,
}

struct Shaded {
    @location(0) colour: vec4<f32>,
    @builtin(frag_depth) depth: f32,
}

@group(0) @binding(0) var<uniform> section: Section;
// Linear light in 16 bits, decoded from sRGB on the CPU: samplers disagree about the curve.
@group(1) @binding(0) var image: texture_2d<u32>;

fn strip_corner(vertex: u32) -> vec2<f32> {
    return vec2<f32>(f32(vertex & 1u), f32(vertex >> 1u));
}

fn to_clip(screen: vec2<f32>) -> vec4<f32> {
    let share: vec2<f32> = (screen - vec2<f32>(section.origin)) / vec2<f32>(section.size);
    return vec4<f32>(share.x * 2.0 - 1.0, 1.0 - share.y * 2.0, 0.5, 1.0);
}

fn pixel_at(position: vec4<f32>) -> vec2<u32> {
    return vec2<u32>(position.xy) + section.origin;
}

fn ramp(words: vec4<u32>, pixel: vec2<u32>) -> u32 {
    let low: u32 = (words.w & 0xffffu) * pixel.x + (words.w >> 16u) * pixel.y;
    return words.x * pixel.x + words.y * pixel.y + words.z + (low >> 16u);
}

fn texel_at(position: vec2<u32>, span: vec4<u32>, first: vec2<u32>) -> vec2<u32> {
    return (first & vec2<u32>(0xffffffu)) + ((span.zw + position) >> (first >> vec2<u32>(24u)));
}

fn fetch(texel: vec2<u32>) -> vec4<f32> {
    return vec4<f32>(textureLoad(image, vec2<i32>(texel), 0)) * (1.0 / 65535.0);
}

// Clamped before blending, as an 8-bit target would clamp it.
fn premultiplied(straight: vec4<f32>) -> vec4<f32> {
    let colour: vec4<f32> = clamp(straight, vec4<f32>(0.0), vec4<f32>(1.0));
    return vec4<f32>(colour.rgb * colour.a, colour.a);
}

// The top 24 bits, which a 32-bit float holds exactly, so that every driver compares the same.
fn depth_value(depth: u32) -> f32 {
    return f32(clamp(bitcast<i32>(depth), 0, 0x3fffffff) >> 6u) * (1.0 / 16777216.0);
}
