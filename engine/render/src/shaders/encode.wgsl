// The last pass: linear light to sRGB bytes, rounded here and not by the driver.

@group(0) @binding(0) var light: texture_2d<f32>;

@vertex
fn cover(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4<f32> {
    return vec4<f32>(f32(vertex & 1u) * 4.0 - 1.0, f32(vertex >> 1u) * 4.0 - 1.0, 0.5, 1.0);
}

@fragment
fn encode(@builtin(position) position: vec4<f32>) -> @location(0) vec4<f32> {
    let colour: vec4<f32> =
        clamp(textureLoad(light, vec2<i32>(position.xy), 0), vec4<f32>(0.0), vec4<f32>(1.0));
    let curve: vec3<f32> =
        1.055 * pow(max(colour.rgb, vec3<f32>(1e-4)), vec3<f32>(1.0 / 2.4)) - 0.055;
    let srgb: vec3<f32> = select(curve, colour.rgb * 12.92, colour.rgb <= vec3<f32>(0.0031308));
    return floor(vec4<f32>(srgb, colour.a) * 255.0 + 0.5) / 255.0;
}
