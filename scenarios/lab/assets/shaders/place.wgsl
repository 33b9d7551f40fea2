fn sprite_shader(input: SpriteShaderInput) -> vec4<f32> {
    return vec4<f32>(input.world_position.xy / 8.0, input.time, 1.0);
}
