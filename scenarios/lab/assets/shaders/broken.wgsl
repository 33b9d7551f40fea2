// This is wrong on purpose.
fn sprite_shader(input: SpriteShaderInput) -> vec4<f32> {
    return input.color * glow;
}
