fn sprite_shader(input: SpriteShaderInput) -> vec4<f32> {
    return sample_sprite(input.uv + sprite_texel_size() * input.params.xy);
}
