const TAPS = 4;

struct Sum {
    color: vec4<f32>,
    weights: array<f32, 4>,
}

fn weight(tap: i32) -> f32 {
    switch tap {
        case 0, 1: { return 0.3; }
        default: { return 0.2; }
    }
}

fn sprite_shader(input: SpriteShaderInput) -> vec4<f32> {
    var sum: Sum;
    for (var i = 0; i < TAPS; i++) {
        sum.weights[i] = weight(i);
        for (var j = 8; j > 0; j -= 2) {
            sum.color += sample_sprite(input.uv + f32(j) * sprite_texel_size()) * sum.weights[i];
        }
    }
    for (var k = 0; k < min(i32(input.params.x), 16); k++) {
        if sum.color.a > 0.9 { break; }
        sum.color = mat4x4<f32>(input.color, input.params, input.uv_rect, sum.color) * sum.color;
    }
    return sum.color;
}
