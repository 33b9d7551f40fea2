// Shapes, from their signed distances. A pixel's size comes from the CPU, and not from derivatives.

const RECT: f32 = 0.0;
const ELLIPSE: f32 = 1.0;
const POLYGON: f32 = 2.0;
const GRID: f32 = 4.0;

// Clockwise from the top.
fn bearing(p: vec2<f32>) -> f32 {
    return turns_to(p.yx);
}

// For up to a sixth of a turn either way. A driver's `cos` may be far rougher.
fn cosine(turns: f32) -> f32 {
    let q: f32 = turns * turns * TURN * TURN;
    return 1.0 - q / 2.0 * (1.0 - q / 12.0 * (1.0 - q / 30.0 * (1.0 - q / 56.0)));
}

fn vertex_of(record: u32, index: u32) -> vec2<f32> {
    let pair: vec4<f32> = numbers_at(record + 7u + index / 2u);
    return select(pair.xy, pair.zw, (index & 1u) == 1u);
}

fn outline_distance(p: vec2<f32>, record: u32, count: u32) -> f32 {
    var nearest: f32 = 1e9;
    var is_inside: bool = false;
    var a: vec2<f32> = vertex_of(record, count - 1u);
    for (var index: u32 = 0u; index < count; index += 1u) {
        let b: vec2<f32> = vertex_of(record, index);
        let side: vec2<f32> = b - a;
        let way: vec2<f32> = p - a;
        nearest = min(nearest, length(way - side * saturate(dot(way, side) / max(dot(side, side), 1e-12))));
        let crosses: bool = (a.y > p.y) != (b.y > p.y) && (side.x * way.y > side.y * way.x) == (b.y > a.y);
        is_inside = is_inside != crosses;
        a = b;
    }
    return select(nearest, -nearest, is_inside);
}

// `form` is the kind, a count or a corner's radius, the stroke's width and the feather.
fn edge_distance(p: vec2<f32>, form: vec4<f32>, size: vec2<f32>, record: u32) -> f32 {
    if form.x == RECT {
        let beyond: vec2<f32> = (abs(p) - 0.5) * size + form.y;
        return length(max(beyond, vec2<f32>(0.0))) + min(max(beyond.x, beyond.y), 0.0) - form.y;
    }
    if form.x == ELLIPSE {
        return length(p) - 0.5;
    }
    if form.x == POLYGON {
        return length(p) * cosine((fract(bearing(p) * form.y) - 0.5) / form.y) - 0.5 * cosine(0.5 / form.y);
    }
    return outline_distance(p, record, u32(form.y));
}

// 1 below an edge and 0 above it, softened by this much on each side.
fn below(value: f32, edge: f32, softness: f32) -> f32 {
    return 1.0 - smoothstep(-1.0, 1.0, (value - edge) / max(softness, 1e-6));
}

// Whether a place in a cycle is within the first `share` of it.
fn in_run(place: f32, share: f32, softness: f32) -> f32 {
    let run: f32 = below(abs(fract(place - share * 0.5 + 0.5) - 0.5), share * 0.5, softness);
    return select(select(run, 0.0, share <= 0.0), 1.0, share >= 1.0);
}

fn colour_of(spot: Spot) -> vec4<f32> {
    let form: vec4<f32> = numbers_at(spot.record + 4u);
    let pattern: vec4<f32> = numbers_at(spot.record + 5u);
    let sizes: vec4<f32> = numbers_at(spot.record + 6u);
    let extent: vec2<f32> = sizes.zw * vec2<f32>(2.0, -2.0);
    let p: vec2<f32> = (share_of(spot) - 0.5) * extent;
    let steps: vec4<f32> = numbers_at(spot.record) * extent.xyxy;
    let inked: f32 = select(0.0, spot.offset.a, form.z > 0.0);

    if form.x == GRID {
        let apart: vec2<f32> = abs(fract(p * form.y + 0.5) - 0.5) / form.y;
        let pixel: vec2<f32> = abs(steps.xy) + abs(steps.zw);
        let line: f32 = inked * max(below(apart.x, form.z * 0.5, pixel.x), below(apart.y, form.z * 0.5, pixel.y));
        return vec4<f32>(spot.offset.rgb * line, line);
    }
    let away: f32 = edge_distance(p, form, sizes.xy, spot.record);
    let pixel: f32 = abs(edge_distance(p + steps.xy, form, sizes.xy, spot.record) - away)
        + abs(edge_distance(p + steps.zw, form, sizes.xy, spot.record) - away);
    // On a ridge between two edges the differences can cancel, though a pixel is no smaller there.
    let softness: f32 = max(pixel, 0.5 * min(length(steps.xy * sizes.xy), length(steps.zw * sizes.xy)));
    let fill: f32 = spot.multiply.a * below(away, 0.0, max(softness, form.w));

    let turned: f32 = (abs(p.y * steps.x - p.x * steps.y) + abs(p.y * steps.z - p.x * steps.w))
        / (TURN * max(dot(p, p), 1e-9));
    let round_from_top: f32 = fract(bearing(p));
    let dash: f32 = in_run(round_from_top * pattern.x, pattern.y, min(0.25, pattern.x * turned));
    let dashed: f32 = select(1.0, dash, pattern.x > 0.0);
    let swept: f32 = in_run(round_from_top - pattern.z, pattern.w, 0.5 * turned);
    let stroke: f32 = inked * below(abs(away), form.z * 0.5, softness) * dashed * swept;
    return vec4<f32>(mix(spot.multiply.rgb, spot.offset.rgb, stroke), fill + stroke * (1.0 - fill));
}
