// Copies a finished frame to a window. Its bytes are sRGB already, and stay as they are.

struct Covered {
    @builtin(position) position: vec4<f32>,
    @location(0) share: vec2<f32>,
}

@group(0) @binding(0) var frame: texture_2d<f32>;

@vertex
fn cover(@builtin(vertex_index) vertex: u32) -> Covered {
    let share: vec2<f32> = vec2<f32>(f32(vertex & 1u), f32(vertex >> 1u)) * 2.0;
    return Covered(vec4<f32>(share.x * 2.0 - 1.0, 1.0 - share.y * 2.0, 0.5, 1.0), share);
}

@fragment
fn present(covered: Covered) -> @location(0) vec4<f32> {
    let size: vec2<u32> = textureDimensions(frame);
    let texel: vec2<u32> = min(vec2<u32>(covered.share * vec2<f32>(size)), size - 1u);
    return vec4<f32>(textureLoad(frame, vec2<i32>(texel), 0).rgb, 1.0);
}
