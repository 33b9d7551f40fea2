// A picture, through its project's own `sprite_shader`.

fn sprite_texel_size() -> vec2<f32> {
    return 1.0 / vec2<f32>(textureDimensions(image));
}

fn sample_sprite(uv: vec2<f32>) -> vec4<f32> {
    let size: vec2<u32> = textureDimensions(image);
    return fetch(min(vec2<u32>(fract(uv) * vec2<f32>(size)), size - 1u));
}

fn colour_of(spot: Spot) -> vec4<f32> {
    let texel: vec2<u32> = texel_of(spot);
    let part: vec4<f32> = numbers_at(spot.record + 10u);
    let colour: vec4<f32> = sprite_shader(SpriteShaderInput(
        fetch(texel) * spot.multiply + spot.offset,
        // Kept clear of its texel's edges, so that sampling it gives that same texel.
        (vec2<f32>(texel) + clamp(within_texel(spot), vec2<f32>(0.001), vec2<f32>(0.999))) * sprite_texel_size(),
        part.xy + part.zw * share_of(spot),
        numbers_at(spot.record + 9u),
        place_of(spot) + scene.eye,
        numbers_at(spot.record + 8u),
        scene.time,
    ));
    // Drivers disagree about what a NaN clamps to.
    let is_number: vec4<bool> = (bitcast<vec4<u32>>(colour) & vec4<u32>(0x7fffffffu)) <= vec4<u32>(0x7f800000u);
    return select(vec4<f32>(0.0), colour, is_number);
}
