// A letter, from a field of distances to its edge. It is filtered here, and not by a sampler.

// In texels, and negative inside. The encoding is `Texture::distance_texel`'s.
fn distance_at(texel: vec2<u32>) -> f32 {
    let halves: vec2<u32> = textureLoad(image, vec2<i32>(texel), 0).rg & vec2<u32>(255u);
    return f32(halves.x) - 128.0 + f32(halves.y) / 256.0;
}

fn colour_of(spot: Spot) -> vec4<f32> {
    let within: vec2<f32> = within_texel(spot);
    let first: vec2<u32> = texel_of(spot) - vec2<u32>(within < vec2<f32>(0.5));
    let blend: vec2<f32> = within + select(vec2<f32>(-0.5), vec2<f32>(0.5), within < vec2<f32>(0.5));
    let top: f32 = mix(distance_at(first), distance_at(first + vec2<u32>(1u, 0u)), blend.x);
    let bottom: f32 = mix(distance_at(first + vec2<u32>(0u, 1u)), distance_at(first + 1u), blend.x);
    let away: f32 = mix(top, bottom, blend.y);

    let steps: vec4<f32> = numbers_at(spot.record);
    let texels: vec2<f32> = vec2<f32>(spot.span.xy) / vec2<f32>(vec2<u32>(1u) << (spot.first_texel >> vec2<u32>(24u)));
    let pixel: f32 = 0.5 * (length(steps.xy * texels) + length(steps.zw * texels));
    let covered: f32 = saturate(0.5 - (away - spot.offset.x) / (pixel + 2.0 * spot.offset.y));
    // An outline leaves out what its fill will cover, so that the two fade as one.
    let filled: f32 = select(0.0, saturate(0.5 - away / pixel), spot.offset.z > 0.0);
    let left: f32 = (1.0 - filled) / max(1.0 - spot.offset.z * filled, 1e-3);
    return vec4<f32>(spot.multiply.rgb, spot.multiply.a * covered * left);
}
