// Arithmetic that gives the same bits on every GPU.
//
// Adapters agree on the result of one addition or one multiplication. They differ because their
// compilers fuse and reorder those, and because their division and square root are approximate.
// So each result that a decision rests on goes through `exact`, which a compiler cannot see past,
// and division is built from the other two.

// Always zero. It is read from a uniform, so no compiler knows that.
var<private> zero: u32;

fn exact(x: f32) -> f32 {
    return bitcast<f32>(bitcast<u32>(x) ^ zero);
}

fn exact2(x: vec2<f32>) -> vec2<f32> {
    return bitcast<vec2<f32>>(bitcast<vec2<u32>>(x) ^ vec2<u32>(zero));
}

fn exact3(x: vec3<f32>) -> vec3<f32> {
    return bitcast<vec3<f32>>(bitcast<vec3<u32>>(x) ^ vec3<u32>(zero));
}

fn exact4(x: vec4<f32>) -> vec4<f32> {
    return bitcast<vec4<f32>>(bitcast<vec4<u32>>(x) ^ vec4<u32>(zero));
}

fn exact_sum(x: vec3<f32>) -> f32 {
    return exact(exact(x.x + x.y) + x.z);
}

fn exact_dot(a: vec3<f32>, b: vec3<f32>) -> f32 {
    return exact_sum(exact3(a * b));
}

// One row of an affine transform, applied to a point.
fn exact_row(row: vec4<f32>, point: vec3<f32>) -> f32 {
    return exact(exact_dot(row.xyz, point) + row.w);
}

fn exact_cross(a: vec3<f32>, b: vec3<f32>) -> vec3<f32> {
    return exact3(exact3(a.yzx * b.zxy) - exact3(a.zxy * b.yzx));
}

fn exact_mix(a: f32, b: f32, share: f32) -> f32 {
    return exact(a + exact(exact(b - a) * share));
}

// 1 / x to about seven digits, by Newton's method from a guess that is made from its bits.
fn exact_inverse(x: f32) -> f32 {
    var guess: f32 = bitcast<f32>(0x7ef311c7u - bitcast<u32>(x));
    guess = exact(guess * exact(2.0 - exact(x * guess)));
    guess = exact(guess * exact(2.0 - exact(x * guess)));
    return exact(guess + exact(guess * exact(1.0 - exact(x * guess))));
}

// 1 / sqrt(x), in the same way.
fn exact_inverse_root(x: f32) -> f32 {
    let half: f32 = exact(0.5 * x);
    var guess: f32 = bitcast<f32>(0x5f375a86u - (bitcast<u32>(x) >> 1u));
    guess = exact(guess * exact(1.5 - exact(exact(half * guess) * guess)));
    guess = exact(guess * exact(1.5 - exact(exact(half * guess) * guess)));
    return exact(guess * exact(1.5 - exact(exact(half * guess) * guess)));
}
