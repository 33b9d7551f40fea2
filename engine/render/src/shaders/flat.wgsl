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
    @location(8) depth: u32,
}

struct Covered {
    @builtin(position) position: vec4<f32>,
    @location(0) @interpolate(flat, either) first_texel_and_depth: vec3<u32>,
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
        to_clip(screen), vec3<u32>(quad.first_texel, quad.depth), quad.span,
        quad.u, quad.v, quad.multiply, quad.offset,
    );
}

// A pixel outside the quad blends nothing in, which leaves the target exactly as it was.
fn shade(quad: Covered) -> vec4<f32> {
    let pixel: vec2<u32> = pixel_at(quad.position);
    let position: vec2<u32> = vec2<u32>(ramp(quad.u, pixel), ramp(quad.v, pixel));
    // A negative position has wrapped round to a large one.
    let inside: bool = all(position < quad.span.xy);
    let safe: vec2<u32> = select(vec2<u32>(0u), position, inside);
    let texel: vec4<f32> = fetch(texel_at(safe, quad.span, quad.first_texel_and_depth.xy));
    return select(vec4<f32>(0.0), premultiplied(texel * quad.multiply + quad.offset), inside);
}

@fragment
fn blended(quad: Covered) -> @location(0) vec4<f32> {
    return shade(quad);
}

@fragment
fn depth_tested(quad: Covered) -> Shaded {
    return Shaded(shade(quad), depth_value(quad.first_texel_and_depth.z));
}
