fn sprite_shader(input: SpriteShaderInput) -> vec4<f32> {
    return vec4<f32>(input.uv_rect.xz, input.uv.x, 1.0);
}
