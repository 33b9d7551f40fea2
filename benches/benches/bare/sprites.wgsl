@group(0) @binding(0) var image: texture_2d<f32>;
@group(0) @binding(1) var nearest: sampler;

struct Corner {
    @builtin(position) position: vec4<f32>,
    @location(0) share: vec2<f32>,
}

@vertex
fn place(@builtin(vertex_index) vertex: u32, @location(0) pixel: vec2<f32>) -> Corner {
    let share: vec2<f32> = vec2<f32>(f32(vertex & 1u), f32(vertex >> 1u));
    return Corner(vec4<f32>((pixel + share * 16.0) / vec2<f32>(640.0, 360.0), 0.5, 1.0), share);
}

@fragment
fn shade(corner: Corner) -> @location(0) vec4<f32> {
    return textureSample(image, nearest, corner.share);
}
