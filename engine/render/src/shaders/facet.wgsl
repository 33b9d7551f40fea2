// Tilted quads. The instance is built in setup/facet.rs.

struct Instance {
    @location(0) cover: vec4<f32>,
    @location(1) edge_0: vec4<u32>,
    @location(2) edge_1: vec4<u32>,
    @location(3) edge_2: vec4<u32>,
    @location(4) edge_3: vec4<u32>,
    @location(5) near: vec4<u32>,
    @location(6) far: vec4<u32>,
    @location(7) u: vec4<u32>,
    @location(8) v: vec4<u32>,
    @location(9) divisor: vec4<u32>,
    @location(10) depth: vec4<u32>,
    @location(11) span: vec4<u32>,
    @location(12) multiply: vec4<f32>,
    @location(13) offset: vec4<f32>,
    @location(14) first_texel_flipped_and_record: vec4<u32>,
}

struct Covered {
    @builtin(position) position: vec4<f32>,
    @location(0) @interpolate(flat, either) edge_0: vec4<u32>,
    @location(1) @interpolate(flat, either) edge_1: vec4<u32>,
    @location(2) @interpolate(flat, either) edge_2: vec4<u32>,
    @location(3) @interpolate(flat, either) edge_3: vec4<u32>,
    @location(4) @interpolate(flat, either) near: vec4<u32>,
    @location(5) @interpolate(flat, either) far: vec4<u32>,
    @location(6) @interpolate(flat, either) u: vec4<u32>,
    @location(7) @interpolate(flat, either) v: vec4<u32>,
    @location(8) @interpolate(flat, either) divisor: vec4<u32>,
    @location(9) @interpolate(flat, either) depth: vec4<u32>,
    @location(10) @interpolate(flat, either) span: vec4<u32>,
    @location(11) @interpolate(flat, either) multiply: vec4<f32>,
    @location(12) @interpolate(flat, either) offset: vec4<f32>,
    @location(13) @interpolate(flat, either) first_texel_flipped_and_record: vec4<u32>,
}

@vertex
fn cover(@builtin(vertex_index) vertex: u32, facet: Instance) -> Covered {
    return Covered(
        to_clip(mix(facet.cover.xy, facet.cover.zw, strip_corner(vertex))),
        facet.edge_0, facet.edge_1, facet.edge_2, facet.edge_3, facet.near, facet.far,
        facet.u, facet.v, facet.divisor, facet.depth, facet.span,
        facet.multiply, facet.offset, facet.first_texel_flipped_and_record,
    );
}

// ⌊2³² · numerator / divisor⌋ to 24 bits, by long division: float division differs by driver.
fn fraction(numerator: vec2<u32>, divisor: u32) -> vec2<u32> {
    let whole: i32 = max(bitcast<i32>(divisor), 1);
    let limit: vec2<u32> = vec2<u32>(u32(whole));
    var rest: vec2<u32> =
        vec2<u32>(clamp(bitcast<vec2<i32>>(numerator), vec2<i32>(0), vec2<i32>(whole - 1)));
    var quotient: vec2<u32> = vec2<u32>(0u);
    for (var bit: u32 = 0u; bit < 24u; bit += 1u) {
        rest += rest;
        let fits: vec2<u32> = vec2<u32>(rest >= limit);
        rest -= limit * fits;
        quotient += quotient + fits;
    }
    return quotient << vec2<u32>(8u);
}

fn locate(facet: Covered) -> Spot {
    let pixel: vec2<u32> = pixel_at(facet.position);
    let negative: u32 = (ramp(facet.edge_0, pixel) >> 31u)
        | ((ramp(facet.edge_1, pixel) >> 31u) << 1u)
        | ((ramp(facet.edge_2, pixel) >> 31u) << 2u)
        | ((ramp(facet.edge_3, pixel) >> 31u) << 3u)
        | ((ramp(facet.near, pixel) >> 31u) << 4u)
        | ((ramp(facet.far, pixel) >> 31u) << 5u);
    let numerator: vec2<u32> = vec2<u32>(ramp(facet.u, pixel), ramp(facet.v, pixel));
    let share: vec2<u32> = fraction(numerator, ramp(facet.divisor, pixel));
    let rest: vec4<u32> = facet.first_texel_flipped_and_record;
    return Spot(
        negative == rest.z, high_product(share, facet.span.xy), facet.span, rest.xy,
        facet.multiply, facet.offset, rest.w, ramp(facet.depth, pixel),
    );
}
