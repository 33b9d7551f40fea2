// `params.x` is how far the sprite has turned white.
fn sprite_shader(input: SpriteShaderInput) -> vec4<f32> {
    return vec4<f32>(mix(input.color.rgb, vec3<f32>(1.0), input.params.x), input.color.a);
}
