// The passes over a whole target: blur, grading, bloom, and the last one, which encodes sRGB.

struct Section {
    origin: vec2<u32>,
    size: vec2<u32>,
    // WebGL2 needs a whole number of 16 bytes.
    @size(16) frame: vec2<u32>,
}

struct Grade {
    gain: f32,
    curve: u32,
    contrast: f32,
    saturation: f32,
    vignette: f32,
    threshold: f32,
    knee: f32,
    intensity: f32,
    // Depth of field: its focus, range, falloff and blur.
    field: vec4<f32>,
    // Night vision: its threshold, grey and blur, and 1 if it is on or else 0.
    night: vec4<f32>,
}

const LUMA: vec3<f32> = vec3<f32>(0.2126, 0.7152, 0.0722);
// The cosine and the sine of the golden angle, by which each sample of the blur is turned from the last.
const GOLDEN_TURN: vec2<f32> = vec2<f32>(-0.73736888, 0.67549029);

struct Covered {
    @builtin(position) position: vec4<f32>,
    // Which blur this is, which is told by the vertices that are drawn.
    @location(0) @interpolate(flat, either) number: u32,
}

@group(0) @binding(0) var light: texture_2d<f32>;
@group(1) @binding(0) var<uniform> section: Section;
@group(1) @binding(1) var<uniform> grade: Grade;
// At a quarter of the size. It holds the bits of floats, which not every adapter can draw to.
@group(2) @binding(0) var glow: texture_2d<u32>;

@vertex
fn cover(@builtin(vertex_index) vertex: u32) -> Covered {
    let corner: u32 = vertex % 3u;
    return Covered(vec4<f32>(f32(corner & 1u) * 4.0 - 1.0, f32(corner >> 1u) * 4.0 - 1.0, 0.5, 1.0), vertex / 3u);
}

// The last pixel of the target that is in the frame.
fn last_pixel() -> vec2<i32> {
    return vec2<i32>(min(section.size, section.frame - section.origin)) - 1;
}

fn graded(stored: vec3<f32>) -> vec3<f32> {
    var colour: vec3<f32> = saturate(stored) * grade.gain;
    if grade.curve == 1u {
        colour = colour / (1.0 + colour);
    } else if grade.curve == 2u {
        colour = saturate(colour * (2.51 * colour + 0.03) / (colour * (2.43 * colour + 0.59) + 0.14));
    }
    colour = (colour - 0.5) * grade.contrast + 0.5;
    let luma: f32 = dot(colour, LUMA);
    return max(luma + (colour - luma) * grade.saturation, vec3<f32>(0.0));
}

fn light_at(pixel: vec2<i32>) -> vec3<f32> {
    return saturate(textureLoad(light, clamp(pixel, vec2<i32>(0), last_pixel()), 0).rgb);
}

// The colour at an offset from a pixel's middle, filtered bilinearly.
fn light_near(pixel: vec2<i32>, offset: vec2<f32>) -> vec3<f32> {
    let first: vec2<i32> = pixel + vec2<i32>(floor(offset));
    let blend: vec2<f32> = offset - floor(offset);
    let top: vec3<f32> = mix(light_at(first), light_at(first + vec2<i32>(1, 0)), blend.x);
    let bottom: vec3<f32> = mix(light_at(first + vec2<i32>(0, 1)), light_at(first + 1), blend.x);
    return mix(top, bottom, blend.y);
}

// How far out of focus a height in the frame is, from 0 to 1.
fn softness(height: f32) -> f32 {
    return smoothstep(0.0, 1.0, (abs(height - grade.field.x) - grade.field.y) / grade.field.z);
}

fn darkness(colour: vec3<f32>) -> f32 {
    return grade.night.w * (1.0 - smoothstep(0.0, 1.0, dot(colour, LUMA) / grade.night.x));
}

// A pixel after depth of field and night vision. Its samples lie on a spiral, and those that are
// sharp themselves count for less, so that sharp things do not smear into the blur around them.
fn blurred(pixel: vec2<i32>) -> vec3<f32> {
    let own: vec3<f32> = light_at(pixel);
    let rows: f32 = f32(section.frame.y);
    let height: f32 = (f32(u32(pixel.y) + section.origin.y) + 0.5) / rows;
    let dark: f32 = darkness(own);
    let radius: f32 = max(softness(height) * grade.field.w, dark * grade.night.z);
    var colour: vec3<f32> = own;
    if radius > 0.0 {
        var sum: vec4<f32> = vec4<f32>(own, 1.0);
        var way: vec2<f32> = vec2<f32>(1.0, 0.0);
        for (var index: i32 = 1; index < 32; index += 1) {
            way = way * GOLDEN_TURN.x + vec2<f32>(-way.y, way.x) * GOLDEN_TURN.y;
            let offset: vec2<f32> = way * (radius * sqrt(f32(index) / 32.0));
            let other: vec3<f32> = light_near(pixel, offset * rows);
            sum += vec4<f32>(other, 1.0) * (0.15 + 0.85 * max(softness(height + offset.y), darkness(other)));
        }
        colour = mix(own, sum.rgb / sum.a, smoothstep(0.0, 1.0, radius / 0.0015));
    }
    return mix(colour, vec3<f32>(dot(colour, LUMA)), dark * grade.night.y);
}

fn glow_at(texel: vec2<i32>) -> vec3<f32> {
    return bitcast<vec3<f32>>(textureLoad(glow, clamp(texel, vec2<i32>(0), last_pixel() / 4), 0).rgb);
}

@fragment
fn gather(covered: Covered) -> @location(0) vec4<u32> {
    var colour: vec3<f32> = vec3<f32>(0.0);
    for (var index: i32 = 0; index < 16; index += 1) {
        let pixel: vec2<i32> = vec2<i32>(covered.position.xy) * 4 + vec2<i32>(index & 3, index >> 2u);
        colour += graded(textureLoad(light, min(pixel, last_pixel()), 0).rgb) / 16.0;
    }
    let brightest: f32 = max(colour.r, max(colour.g, colour.b));
    let soft: f32 = clamp(brightest - grade.threshold + grade.knee, 0.0, 2.0 * grade.knee);
    let kept: f32 = max(soft * soft / (4.0 * grade.knee), brightest - grade.threshold) / max(brightest, 1e-4);
    return vec4<u32>(bitcast<vec3<u32>>(colour * kept), 0u);
}

// Across and then down, with the taps twice as far apart in each pair than in the last.
@fragment
fn blur(covered: Covered) -> @location(0) vec4<u32> {
    let texel: vec2<i32> = vec2<i32>(covered.position.xy);
    let is_down: bool = (covered.number & 1u) == 1u;
    let way: vec2<i32> = select(vec2<i32>(1, 0), vec2<i32>(0, 1), is_down) * i32(1u << (covered.number / 2u));
    let colour: vec3<f32> = glow_at(texel) * 0.227027
        + (glow_at(texel + way) + glow_at(texel - way)) * 0.1945946
        + (glow_at(texel + way * 2) + glow_at(texel - way * 2)) * 0.1216216
        + (glow_at(texel + way * 3) + glow_at(texel - way * 3)) * 0.054054
        + (glow_at(texel + way * 4) + glow_at(texel - way * 4)) * 0.016216;
    return vec4<u32>(bitcast<vec3<u32>>(colour), 0u);
}

fn composed(pixel: vec2<i32>, stored: vec4<f32>) -> vec4<f32> {
    var colour: vec3<f32> = graded(stored.rgb);
    if grade.intensity > 0.0 {
        let first: vec2<i32> = (pixel + 2) / 4 - 1;
        let blend: vec2<f32> = (vec2<f32>((pixel + 2) % 4) + 0.5) / 4.0;
        let top: vec3<f32> = mix(glow_at(first), glow_at(first + vec2<i32>(1, 0)), blend.x);
        let bottom: vec3<f32> = mix(glow_at(first + vec2<i32>(0, 1)), glow_at(first + 1), blend.x);
        colour += mix(top, bottom, blend.y) * grade.intensity;
    }
    let out: vec2<f32> = (vec2<f32>(vec2<u32>(pixel) + section.origin) + 0.5) / vec2<f32>(section.frame) * 2.0 - 1.0;
    return saturate(vec4<f32>(colour * (1.0 - grade.vignette * smoothstep(0.25, 1.15, dot(out, out))), stored.a));
}

@fragment
fn compose(covered: Covered) -> @location(0) vec4<f32> {
    let pixel: vec2<i32> = vec2<i32>(covered.position.xy);
    return composed(pixel, textureLoad(light, pixel, 0));
}

@fragment
fn compose_blurred(covered: Covered) -> @location(0) vec4<f32> {
    let pixel: vec2<i32> = vec2<i32>(covered.position.xy);
    return composed(pixel, vec4<f32>(blurred(pixel), textureLoad(light, pixel, 0).a));
}

// Rounded here, and not by the driver.
@fragment
fn encode(covered: Covered) -> @location(0) vec4<f32> {
    let colour: vec4<f32> = saturate(textureLoad(light, vec2<i32>(covered.position.xy), 0));
    let curve: vec3<f32> =
        1.055 * pow(max(colour.rgb, vec3<f32>(1e-4)), vec3<f32>(1.0 / 2.4)) - 0.055;
    let srgb: vec3<f32> = select(curve, colour.rgb * 12.92, colour.rgb <= vec3<f32>(0.0031308));
    return floor(vec4<f32>(srgb, colour.a) * 255.0 + 0.5) / 255.0;
}
