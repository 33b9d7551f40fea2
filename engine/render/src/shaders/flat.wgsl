// Quads that face the camera. The instance is built in setup/flat.rs.

struct Instance {
    @location(0) cover_sides: vec4<f32>,
    @location(1) cover_corner: vec2<f32>,
    @location(2) first_texel: vec2<u32>,
    @location(3) span: vec4<u32>,
    @location(4) u: vec4<u32>,
    @location(5) v: vec4<u32>,
    @location(6) multiply: vec4<f32>,
    @location(7) offset: vec4<f32>,
    @location(8) depth_and_record: vec2<u32>,
}

struct Covered {
    @builtin(position) position: vec4<f32>,
    @location(0) @interpolate(flat, either) first_texel_depth_and_record: vec4<u32>,
    @location(1) @interpolate(flat, either) span: vec4<u32>,
    @location(2) @interpolate(flat, either) u: vec4<u32>,
    @location(3) @interpolate(flat, either) v: vec4<u32>,
    @location(4) @interpolate(flat, either) multiply: vec4<f32>,
    @location(5) @interpolate(flat, either) offset: vec4<f32>,
}

@vertex
fn cover(@builtin(vertex_index) vertex: u32, quad: Instance) -> Covered {
    let corner: vec2<f32> = strip_corner(vertex);
    let screen: vec2<f32> =
        quad.cover_corner + quad.cover_sides.xy * corner.x + quad.cover_sides.zw * corner.y;
    return Covered(
        to_clip(screen), vec4<u32>(quad.first_texel, quad.depth_and_record), quad.span,
        quad.u, quad.v, quad.multiply, quad.offset,
    );
}

fn locate(quad: Covered) -> Spot {
    let pixel: vec2<u32> = pixel_at(quad.position);
    let along: vec2<u32> = vec2<u32>(ramp(quad.u, pixel), ramp(quad.v, pixel));
    // A negative place has wrapped round to a large one.
    let is_inside: bool = all(along < quad.span.xy);
    let rest: vec4<u32> = quad.first_texel_depth_and_record;
    return Spot(
        is_inside, select(vec2<u32>(0u), along, is_inside), quad.span, rest.xy,
        quad.multiply, quad.offset, rest.w, rest.z,
    );
}
