// What every shader of quads shares. program.rs puts each together, and gives it its switches.
// The integer encodings are described in setup/fixed.rs.

// The part of the frame that the target holds.
struct Section {
    origin: vec2<u32>,
    size: vec2<u32>,
    // WebGL2 needs a whole number of 16 bytes.
    @size(16) frame: vec2<u32>,
}

// One pixel of a quad.
struct Spot {
    is_inside: bool,
    // Where it is along each side, from 0 up to `span.xy`.
    along: vec2<u32>,
    span: vec4<u32>,
    first_texel: vec2<u32>,
    multiply: vec4<f32>,
    offset: vec4<f32>,
    // Where its record starts. setup/records.rs says what is in one.
    record: u32,
    depth: u32,
}

struct Shaded {
    @location(0) colour: vec4<f32>,
    @builtin(frag_depth) depth: f32,
}

@group(0) @binding(0) var<uniform> section: Section;
@group(0) @binding(2) var records: texture_2d<u32>;
// Linear light in 16 bits, decoded from sRGB on the CPU: samplers disagree about the curve.
@group(1) @binding(0) var image: texture_2d<u32>;
@group(3) @binding(0) var mask_image: texture_2d<u32>;

const TURN: f32 = 6.2831853;

fn strip_corner(vertex: u32) -> vec2<f32> {
    return vec2<f32>(f32(vertex & 1u), f32(vertex >> 1u));
}

fn to_clip(screen: vec2<f32>) -> vec4<f32> {
    let share: vec2<f32> = (screen - vec2<f32>(section.origin)) / vec2<f32>(section.size);
    return vec4<f32>(share.x * 2.0 - 1.0, 1.0 - share.y * 2.0, 0.5, 1.0);
}

fn pixel_at(position: vec4<f32>) -> vec2<u32> {
    return vec2<u32>(position.xy) + section.origin;
}

fn ramp(words: vec4<u32>, pixel: vec2<u32>) -> u32 {
    let low: u32 = (words.w & 0xffffu) * pixel.x + (words.w >> 16u) * pixel.y;
    return words.x * pixel.x + words.y * pixel.y + words.z + (low >> 16u);
}

// The high word of a 64-bit product, at most two too small.
fn high_product(a: vec2<u32>, b: vec2<u32>) -> vec2<u32> {
    let half: vec2<u32> = vec2<u32>(16u);
    let low: vec2<u32> = vec2<u32>(0xffffu);
    return (a >> half) * (b >> half)
        + (((a >> half) * (b & low)) >> half)
        + (((a & low) * (b >> half)) >> half);
}

fn texel_at(along: vec2<u32>, span: vec4<u32>, first: vec2<u32>) -> vec2<u32> {
    return (first & vec2<u32>(0xffffffu)) + ((span.zw + along) >> (first >> vec2<u32>(24u)));
}

fn texel_of(spot: Spot) -> vec2<u32> {
    return texel_at(spot.along, spot.span, spot.first_texel);
}

// How far across its texel a pixel is.
fn within_texel(spot: Spot) -> vec2<f32> {
    let unit: vec2<u32> = vec2<u32>(1u) << (spot.first_texel >> vec2<u32>(24u));
    return vec2<f32>((spot.span.zw + spot.along) & (unit - 1u)) / vec2<f32>(unit);
}

// How far across its quad.
fn share_of(spot: Spot) -> vec2<f32> {
    return vec2<f32>(spot.along) / vec2<f32>(spot.span.xy);
}

fn fetch(texel: vec2<u32>) -> vec4<f32> {
    return vec4<f32>(textureLoad(image, vec2<i32>(texel), 0)) * (1.0 / 65535.0);
}

fn words_at(index: u32) -> vec4<u32> {
    return textureLoad(records, vec2<i32>(vec2<u32>(index & 2047u, index >> 11u)), 0);
}

fn numbers_at(index: u32) -> vec4<f32> {
    return bitcast<vec4<f32>>(words_at(index));
}

// The angle from +X to a way, in turns from -0.5 to 0.5. A driver's `atan2` may be far rougher.
fn turns_to(way: vec2<f32>) -> f32 {
    let size: vec2<f32> = abs(way);
    let t: f32 = min(size.x, size.y) / max(max(size.x, size.y), 1e-20);
    // Folded to below 22.5 degrees, where the series is short.
    let is_steep: bool = t > 0.41421356;
    let x: f32 = select(t, (t - 1.0) / (t + 1.0), is_steep);
    let q: f32 = x * x;
    let series: f32 = 1.0 - q * (1.0 / 3.0 - q * (0.2 - q * (1.0 / 7.0 - q * (1.0 / 9.0 - q * (1.0 / 11.0 - q / 13.0)))));
    var turns: f32 = x * series / TURN + select(0.0, 0.125, is_steep);
    turns = select(turns, 0.25 - turns, size.y > size.x);
    turns = select(turns, 0.5 - turns, way.x < 0.0);
    return select(turns, -turns, way.y < 0.0);
}

// The top 24 bits, which a 32-bit float holds exactly, so that every driver compares the same.
fn depth_value(depth: u32) -> f32 {
    return f32(clamp(bitcast<i32>(depth), 0, 0x3fffffff) >> 6u) * (1.0 / 16777216.0);
}

// Every mode is the one premultiplied blend. A colour is clamped first, as an 8-bit target would
// clamp it. A pixel outside the quad blends nothing in, which leaves the target exactly as it was.
fn to_blend(spot: Spot) -> vec4<f32> {
    var straight: vec4<f32> = colour_of(spot);
    if LIT {
        straight = vec4<f32>(straight.rgb * light_on(spot), straight.a);
    }
    var shown: f32 = 1.0;
    if MASKED {
        shown = mask_at(spot);
    }
    let colour: vec4<f32> = clamp(straight, vec4<f32>(0.0), vec4<f32>(1.0));
    var result: vec4<f32> = vec4<f32>(colour.rgb * colour.a, select(colour.a, 0.0, ADDITIVE));
    if PREMULTIPLIED {
        result = colour;
    }
    if REPLACING {
        result = vec4<f32>(colour.rgb, 1.0);
        shown = step(0.5, shown);
    }
    if SOLID {
        // Just under a half, so that an alpha of exactly 0.5 is kept however a driver rounds it.
        shown = step(0.49993, colour.a * shown);
        result = vec4<f32>(colour.rgb, 1.0);
    }
    return select(vec4<f32>(0.0), result * shown, spot.is_inside);
}

// The mask's place is a linear function of `along`, in fixed point with a whole and a fractional slope.
fn mask_at(spot: Spot) -> f32 {
    let u: vec4<u32> = words_at(spot.record + 4u);
    let v: vec4<u32> = words_at(spot.record + 5u);
    let fractions: vec4<u32> = words_at(spot.record + 6u);
    let span: vec4<u32> = words_at(spot.record + 7u);
    let of_u: vec2<u32> = u.xy * spot.along + high_product(fractions.xy, spot.along);
    let of_v: vec2<u32> = v.xy * spot.along + high_product(fractions.zw, spot.along);
    let along: vec2<u32> = vec2<u32>(u.z + of_u.x + of_u.y, v.z + of_v.x + of_v.y);
    let is_inside: bool = all(along < span.xy);
    let texel: vec2<u32> = texel_at(select(vec2<u32>(0u), along, is_inside), span, vec2<u32>(u.w, v.w));
    let alpha: f32 = select(0.0, f32(textureLoad(mask_image, vec2<i32>(texel), 0).a) / 65535.0, is_inside);
    return select(alpha, 1.0 - alpha, INVERTED);
}

@fragment
fn blended(covered: Covered) -> @location(0) vec4<f32> {
    return to_blend(locate(covered));
}

@fragment
fn depth_tested(covered: Covered) -> Shaded {
    let spot: Spot = locate(covered);
    return Shaded(to_blend(spot), depth_value(spot.depth));
}

// A solid image's depth is one step behind its true one. So an image at the same distance that is
// drawn later still shows over it, and a mesh at that distance still hides it.
@fragment
fn depth_written(covered: Covered) -> Shaded {
    let spot: Spot = locate(covered);
    let colour: vec4<f32> = to_blend(spot);
    if colour.a < 0.5 {
        discard;
    }
    return Shaded(colour, depth_value(spot.depth) + 1.0 / 16777216.0);
}

// Blended by taking the lesser, this clamps what has just been added to a float target.
@fragment
fn ceiling(covered: Covered) -> @location(0) vec4<f32> {
    return vec4<f32>(1.0);
}
