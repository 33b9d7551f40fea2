// Deciding whether a triangle covers a pixel, how far away it is there, and its colour.

// Where the line of sight through a pixel meets a triangle.
struct Hit {
    is_inside: bool,
    // The pixel's sample, from the middle of the frame.
    point: vec2<f32>,
    // Each corner's share of the point.
    weights: vec3<f32>,
    // How the weights change for one pixel right and one down, but for a multiple of themselves.
    right: vec3<f32>,
    down: vec3<f32>,
    distance: f32,
    // In whole steps of the depth buffer.
    depth: f32,
}

// A value at the hit, from its value at each corner. One that is the same at all three stays exact.
fn between(hit: Hit, values: vec3<f32>) -> f32 {
    let parts: vec2<f32> = exact2(exact2(values.yz - values.x) * hit.weights.yz);
    return exact(values.x + exact(parts.x + parts.y));
}

// Each corner is first measured from the line of sight, which depends on that corner alone. So the
// triangles around an edge or a vertex agree about it, and no pixel falls between them. Nothing is
// divided by a corner's distance, so one that is behind the camera needs no clipping.
fn hit_on(triangle: Triangle) -> Hit {
    zero = scene.view.zero;
    var hit: Hit;
    hit.point = exact2(exact2(floor(triangle.position.xy) + target_origin()) + scene.view.first_sample);
    let distances: vec3<f32> = vec3<f32>(triangle.a.z, triangle.b.z, triangle.c.z);
    let divisors: vec3<f32> = select(vec3<f32>(1.0), distances, PERSPECTIVE);
    let xs: vec3<f32> = exact3(vec3<f32>(triangle.a.x, triangle.b.x, triangle.c.x) - exact3(divisors * hit.point.x));
    let ys: vec3<f32> = exact3(vec3<f32>(triangle.a.y, triangle.b.y, triangle.c.y) - exact3(divisors * hit.point.y));
    let areas: vec3<f32> = exact_cross(xs, ys);
    let total: f32 = exact_sum(areas);
    let inverse: f32 = exact_inverse(total);
    hit.weights = exact3(areas * inverse);
    hit.right = exact3(exact_cross(ys, divisors) * inverse);
    hit.down = exact3(exact_cross(divisors, xs) * inverse);
    hit.distance = between(hit, distances);
    let measure: f32 = select(hit.distance, exact_inverse(hit.distance), PERSPECTIVE);
    hit.depth = exact(floor(exact(exact(measure * scene.view.depth.x) + scene.view.depth.y)) + scene.view.depth.z);

    // Rounding can make two areas zero anywhere on the line of a sliver, so two must be positive.
    let oriented: vec3<f32> = select(areas, -areas, total < 0.0);
    let middle: f32 = max(min(oriented.x, oriented.y), min(max(oriented.x, oriented.y), oriented.z));
    hit.is_inside = all(oriented >= vec3<f32>(0.0)) && (middle > 0.0 || is_at_a_corner(xs, ys)) && abs(total) > 1e-30
        && hit.distance >= scene.view.near && hit.distance <= scene.view.far;
    return hit;
}

fn is_at_a_corner(xs: vec3<f32>, ys: vec3<f32>) -> bool {
    return any(max(abs(xs), abs(ys)) == vec3<f32>(0.0));
}

fn depth_value(steps: f32) -> f32 {
    return clamp(steps, 0.0, DEPTH_STEPS - 1.0) * (1.0 / DEPTH_STEPS);
}

// if HAS_SURFACE
fn footprint_of(triangle: Triangle, hit: Hit) -> Footprint {
    let us: vec3<f32> = vec3<f32>(triangle.a.w, triangle.b.w, triangle.c.w);
    let vs: vec3<f32> = vec3<f32>(triangle.normal_a.w, triangle.normal_b.w, triangle.normal_c.w);
    let uv: vec2<f32> = vec2<f32>(between(hit, us), between(hit, vs));
    let from_u: vec3<f32> = exact3(us - uv.x);
    let from_v: vec3<f32> = exact3(vs - uv.y);
    return Footprint(
        uv,
        vec2<f32>(exact_dot(hit.right, from_u), exact_dot(hit.right, from_v)),
        vec2<f32>(exact_dot(hit.down, from_u), exact_dot(hit.down, from_v)),
    );
}

fn unpacked(words: vec2<u32>) -> vec4<f32> {
    return from_16_bits(vec4<f32>(vec4<u32>(words.x & 0xffffu, words.x >> 16u, words.y & 0xffffu, words.y >> 16u)));
}

// if COLOURED
fn vertex_colour_of(triangle: Triangle, hit: Hit) -> vec4<f32> {
    let a: vec4<f32> = unpacked(triangle.colours_a_b.xy);
    let b: vec4<f32> = unpacked(triangle.colours_a_b.zw);
    let c: vec4<f32> = unpacked(triangle.colour_c);
    return vec4<f32>(mat3x3<f32>(a.rgb, b.rgb, c.rgb) * hit.weights, between(hit, vec3<f32>(a.a, b.a, c.a)));
}
// end

fn base_colour_of(triangle: Triangle, hit: Hit) -> vec4<f32> {
    var colour: vec4<f32> = triangle.base_colour;
    if BASE_COLOUR_MAP {
        colour = exact4(colour * read_map(base_colour_map, maps.base_colour, footprint_of(triangle, hit)));
    }
    // if COLOURED
    if !BAKED_LIGHT {
        colour = exact4(colour * vertex_colour_of(triangle, hit));
    }
    // end
    return colour;
}

fn normal_of(triangle: Triangle, hit: Hit) -> vec3<f32> {
    var normal: vec3<f32> = unit(mat3x3<f32>(triangle.normal_a.xyz, triangle.normal_b.xyz, triangle.normal_c.xyz) * hit.weights);
    // if NORMAL_MAP
    let along: vec3<f32> = mat3x3<f32>(triangle.tangent_a.xyz, triangle.tangent_b.xyz, triangle.tangent_c.xyz) * hit.weights;
    let tangent: vec3<f32> = unit(along - normal * dot(normal, along));
    let bent: vec3<f32> = read_map(normal_map, maps.normal, footprint_of(triangle, hit)).xyz * 2.0 - 1.0;
    let aside: vec3<f32> = tangent * bent.x + cross(normal, tangent) * (triangle.tangent_a.w * bent.y);
    normal = unit(aside * triangle.factors.z + normal * bent.z);
    // end
    return normal;
}

fn surface_of(triangle: Triangle, hit: Hit, colour: vec3<f32>) -> Surface {
    let size: f32 = exact(select(1.0, hit.distance, PERSPECTIVE) * scene.view.inverse_scale);
    let position: vec3<f32> = vec3<f32>(exact2(vec2<f32>(hit.point.x, -hit.point.y) * size), -hit.distance);
    let factors: vec4<f32> = triangle.factors;
    var surface: Surface = Surface(position, normal_of(triangle, hit), colour, factors.x, factors.y, 1.0, 1.0, triangle.emissive_and_cutoff.rgb);
    let footprint: Footprint = footprint_of(triangle, hit);
    if METALLIC_ROUGHNESS_MAP {
        let texel: vec4<f32> = read_map(metallic_roughness_map, maps.metallic_roughness, footprint);
        surface.metallic *= texel.b;
        surface.roughness *= texel.g;
    }
    if OCCLUSION_MAP {
        surface.occlusion = mix(1.0, read_map(occlusion_map, maps.occlusion, footprint).r, factors.w);
    }
    if EMISSIVE_MAP {
        surface.emissive *= read_map(emissive_map, maps.emissive, footprint).rgb;
    }
    // if BAKED_LIGHT
    let baked: vec4<f32> = vertex_colour_of(triangle, hit);
    surface.openness = mix(1.0, baked.r, scene.lighting.corner_darkening);
    surface.emissive += colour * (baked.g * 64.0);
    // end
    return surface;
}

@fragment
fn lit(triangle: Triangle) -> Shaded {
    let hit: Hit = hit_on(triangle);
    if !hit.is_inside {
        discard;
    }
    let colour: vec4<f32> = base_colour_of(triangle, hit);
    if MASKED && colour.a < triangle.emissive_and_cutoff.w {
        discard;
    }
    let alpha: f32 = select(1.0, saturate(colour.a), BLENDED);
    return Shaded(vec4<f32>(shaded(surface_of(triangle, hit, colour.rgb)) * alpha, alpha), depth_value(hit.depth));
}
// end

struct Shaded {
    @location(0) colour: vec4<f32>,
    @builtin(frag_depth) depth: f32,
}

struct Cast {
    @location(0) steps_from_far: u32,
    @builtin(frag_depth) depth: f32,
}

fn is_solid(triangle: Triangle, hit: Hit) -> bool {
    var is_kept: bool = hit.is_inside;
    // if MASKED
    is_kept = is_kept && base_colour_of(triangle, hit).a >= triangle.emissive_and_cutoff.w;
    // end
    return is_kept;
}

@fragment
fn silhouette(triangle: Triangle) -> Shaded {
    let hit: Hit = hit_on(triangle);
    if !is_solid(triangle, hit) {
        discard;
    }
    return Shaded(vec4<f32>(triangle.factors.rgb * triangle.factors.a, triangle.factors.a), depth_value(hit.depth));
}

@fragment
fn shadow(triangle: Triangle) -> Cast {
    let hit: Hit = hit_on(triangle);
    if !is_solid(triangle, hit) {
        discard;
    }
    let steps: f32 = clamp(floor(exact(hit.depth + triangle.factors.x)), 0.0, DEPTH_STEPS - 1.0);
    return Cast(u32(DEPTH_STEPS - steps), depth_value(steps));
}
