fn sprite_shader(input: SpriteShaderInput) -> vec4<f32> {
    return vec4<f32>(input.local_uv, 0.0, 1.0);
}
