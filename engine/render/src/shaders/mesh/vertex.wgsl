// Placing a triangle. Each of its three vertices does all of this, and takes one corner of its cover.

// setup/meshes.rs fills it in.
struct Instance {
    // The rows of its transform to the world.
    @location(0) x: vec4<f32>,
    @location(1) y: vec4<f32>,
    @location(2) z: vec4<f32>,
    @location(3) base_colour: vec4<f32>,
    @location(4) emissive_and_cutoff: vec4<f32>,
    @location(5) factors: vec4<f32>,
    @location(6) silhouette: vec4<f32>,
    // Where its mesh's tangents start in `vertices`, or zero, and where its colours start. Then
    // its `Sides`, and whether it is mirrored.
    @location(7) words: vec4<u32>,
}

// Two entries for each vertex: its position and U, and its normal and V. Tangents and colours follow.
@group(1) @binding(0) var vertices: texture_2d<u32>;
@group(1) @binding(1) var triangles: texture_2d<u32>;

const FRONT_ONLY: u32 = 0u;
const BACK_REVERSED: u32 = 1u;

fn entry_at(table: texture_2d<u32>, index: u32) -> vec4<u32> {
    return textureLoad(table, vec2<i32>(vec2<u32>(index & 2047u, index >> 11u)), 0);
}

fn vertex_entry(index: u32) -> vec4<f32> {
    return bitcast<vec4<f32>>(entry_at(vertices, index));
}

fn corner_of(instance: Instance, position: vec3<f32>) -> vec3<f32> {
    let origin: vec3<f32> = exact3(vec3<f32>(instance.x.w, instance.y.w, instance.z.w) - scene.view.anchor);
    let offset: vec3<f32> = vec3<f32>(
        exact_dot(instance.x.xyz, position), exact_dot(instance.y.xyz, position), exact_dot(instance.z.xyz, position),
    );
    let point: vec3<f32> = exact3(origin + offset);
    return vec3<f32>(
        exact_row(scene.view.to_corner[0], point), exact_row(scene.view.to_corner[1], point), exact_row(scene.view.to_corner[2], point),
    );
}

// A vector with the same direction, whose largest part is 1. Zero stays zero.
fn rescaled(vector: vec3<f32>) -> vec3<f32> {
    let size: vec3<f32> = abs(vector);
    return vector / max(max(size.x, size.y), max(size.z, 1e-30));
}

// A direction of the world, in view space and with a length of one. Zero stays zero.
fn direction_in_view(direction: vec3<f32>) -> vec3<f32> {
    let seen: vec3<f32> = direction * mat3x3<f32>(scene.view.right, scene.view.up, scene.view.back);
    return seen * inverseSqrt(max(dot(seen, seen), 1e-36));
}

// By the inverse transpose, which but for its length is the matrix of cofactors.
fn normal_in_view(instance: Instance, normal: vec3<f32>) -> vec3<f32> {
    let x: vec3<f32> = instance.x.xyz;
    let y: vec3<f32> = instance.y.xyz;
    let z: vec3<f32> = instance.z.xyz;
    return direction_in_view(normal * mat3x3<f32>(cross(y, z), cross(z, x), cross(x, y)));
}

// `side` is -1 for a back that is shaded reversed, and `mirror` is -1 for a mirrored instance.
fn tangent_in_view(instance: Instance, tangent: vec4<f32>, side: f32, mirror: f32) -> vec4<f32> {
    let turned: vec3<f32> = vec3<f32>(
        exact_dot(instance.x.xyz, tangent.xyz), exact_dot(instance.y.xyz, tangent.xyz), exact_dot(instance.z.xyz, tangent.xyz),
    );
    return vec4<f32>(direction_in_view(rescaled(turned)), select(mirror, -mirror, tangent.w < 0.0)) * side;
}

// The way that the normal map's U grows along a triangle, and the sign of its bitangent.
fn derived_tangent(first_edge: vec3<f32>, second_edge: vec3<f32>, us: vec3<f32>, vs: vec3<f32>) -> vec4<f32> {
    let first: vec2<f32> = map_offset(maps.normal, exact2(vec2<f32>(us.y, vs.y) - vec2<f32>(us.x, vs.x)));
    let second: vec2<f32> = map_offset(maps.normal, exact2(vec2<f32>(us.z, vs.z) - vec2<f32>(us.x, vs.x)));
    let turn: f32 = select(1.0, -1.0, exact(first.x * second.y) < exact(first.y * second.x));
    // V grows down the image, and a normal map's +Y is up.
    return vec4<f32>(exact3(exact3(first_edge * second.y) - exact3(second_edge * first.y)), -1.0) * turn;
}

@vertex
fn cover(@builtin(vertex_index) vertex: u32, instance: Instance) -> Triangle {
    zero = scene.view.zero;
    let number: u32 = vertex / 3u;
    let indices: vec3<u32> = entry_at(triangles, number).xyz;
    let own_a: vec4<f32> = vertex_entry(indices.x * 2u);
    let own_b: vec4<f32> = vertex_entry(indices.y * 2u);
    let own_c: vec4<f32> = vertex_entry(indices.z * 2u);
    let a: vec3<f32> = corner_of(instance, own_a.xyz);
    let b: vec3<f32> = corner_of(instance, own_b.xyz);
    let c: vec3<f32> = corner_of(instance, own_c.xyz);
    let plane: vec3<f32> = exact_cross(exact3(b - a), exact3(c - a));
    let mirror: f32 = select(1.0, -1.0, instance.words.w != 0u);
    // It is negative for a front, because Y points down here.
    let facing: f32 = select(plane.z, exact_dot(plane, a), PERSPECTIVE) * mirror;
    let is_drawn: bool = facing < 0.0 || (facing > 0.0 && instance.words.z != FRONT_ONLY);
    let covered: Cover = cover_of(vertex - number * 3u, a, b, c);

    var triangle: Triangle;
    if !is_drawn || covered.is_empty {
        triangle.position = vec4<f32>(2.0, 2.0, 0.5, 1.0);
        return triangle;
    }
    let share: vec2<f32> = (covered.corner + 0.5 - target_origin()) / target_size();
    triangle.position = vec4<f32>(share.x * 2.0 - 1.0, 1.0 - share.y * 2.0, 0.5, 1.0);
    triangle.a = vec4<f32>(a, own_a.w);
    triangle.b = vec4<f32>(b, own_b.w);
    triangle.c = vec4<f32>(c, own_c.w);
    triangle.factors = select(instance.factors, instance.silhouette, IS_SILHOUETTE);
    if IS_SHADOW {
        // Two steps, and twice what its depth changes by from one texel to the next.
        let slope: f32 = exact(max(abs(plane.x), abs(plane.y)) * exact_inverse(max(abs(plane.z), 1e-20)));
        triangle.factors.x = exact(exact(min(slope, 1e12) * exact(2.0 * scene.view.depth.x)) + 2.0);
    }

    // if HAS_SURFACE
    let normal_a: vec4<f32> = vertex_entry(indices.x * 2u + 1u);
    let normal_b: vec4<f32> = vertex_entry(indices.y * 2u + 1u);
    let normal_c: vec4<f32> = vertex_entry(indices.z * 2u + 1u);
    let first_edge: vec3<f32> = exact3(own_b.xyz - own_a.xyz);
    let second_edge: vec3<f32> = exact3(own_c.xyz - own_a.xyz);
    let face: vec3<f32> = rescaled(exact_cross(first_edge, second_edge));
    let is_flat: bool = all(normal_a.xyz == vec3<f32>(0.0));
    let side: f32 = select(1.0, -1.0, facing > 0.0 && (is_flat || instance.words.z == BACK_REVERSED));
    triangle.normal_a = vec4<f32>(normal_in_view(instance, select(normal_a.xyz, face, is_flat)) * (side * mirror), normal_a.w);
    triangle.normal_b = vec4<f32>(normal_in_view(instance, select(normal_b.xyz, face, is_flat)) * (side * mirror), normal_b.w);
    triangle.normal_c = vec4<f32>(normal_in_view(instance, select(normal_c.xyz, face, is_flat)) * (side * mirror), normal_c.w);
    triangle.base_colour = instance.base_colour;
    triangle.emissive_and_cutoff = instance.emissive_and_cutoff;
    // end

    // if COLOURED
    let colours: vec3<u32> = indices + instance.words.y;
    triangle.colours_a_b = vec4<u32>(entry_at(vertices, colours.x).xy, entry_at(vertices, colours.y).xy);
    triangle.colour_c = entry_at(vertices, colours.z).xy;
    // end

    // if NORMAL_MAP
    let us: vec3<f32> = vec3<f32>(own_a.w, own_b.w, own_c.w);
    let derived: vec4<f32> = derived_tangent(first_edge, second_edge, us, vec3<f32>(normal_a.w, normal_b.w, normal_c.w));
    let tangents: vec3<u32> = indices + instance.words.x;
    let is_derived: bool = instance.words.x == 0u;
    triangle.tangent_a = tangent_in_view(instance, select(vertex_entry(tangents.x), derived, is_derived), side, mirror);
    triangle.tangent_b = tangent_in_view(instance, select(vertex_entry(tangents.y), derived, is_derived), side, mirror);
    triangle.tangent_c = tangent_in_view(instance, select(vertex_entry(tangents.z), derived, is_derived), side, mirror);
    // end
    return triangle;
}
