// The light on a point of a mesh, and the fog before it. docs/three-d.md has the formulas.
// Everything is in view space, and setup/mesh_view.rs fills the uniform in.

struct Lamp {
    position: vec3<f32>,
    inverse_range_squared: f32,
    radiance: vec3<f32>,
    // One over the difference between the cosines of its cone.
    sharpness: f32,
    axis: vec3<f32>,
    outer_cosine: f32,
}

struct Lighting {
    ambient: vec3<f32>,
    lamp_count: u32,
    to_sun: vec3<f32>,
    shadow_size: i32,
    sun: vec3<f32>,
    corner_darkening: f32,
    // The rows of the transform to the shadow map: texels from the first one's middle, and steps of
    // depth less the bias.
    to_shadow: array<vec4<f32>, 3>,
    // The shadow map's least and greatest depth, less the bias.
    shadow_depths: vec4<f32>,
    fog_colour: vec4<f32>,
    // Its start, one over its distance, and its density.
    fog: vec4<f32>,
    // The row that gives how much fog a point's height adds.
    fog_by_height: vec4<f32>,
    lamps: array<Lamp, 8>,
}

struct Surface {
    position: vec3<f32>,
    normal: vec3<f32>,
    colour: vec3<f32>,
    metallic: f32,
    roughness: f32,
    // The share of the ambient light that reaches it, and the share of every light.
    occlusion: f32,
    openness: f32,
    emissive: vec3<f32>,
}

// How many steps each caster is in front of the far plane, so an empty texel is zero.
@group(0) @binding(2) var shadow_map: texture_2d<u32>;

const PI: f32 = 3.14159265;

fn is_lit_at(texel: vec2<i32>, depth: f32) -> f32 {
    let inside: vec2<i32> = clamp(texel, vec2<i32>(0), vec2<i32>(scene.lighting.shadow_size - 1));
    return step(depth, exact(DEPTH_STEPS - f32(textureLoad(shadow_map, inside, 0).x)));
}

// The share of the sun's light that reaches a point. Each comparison is exact, and so can be hard.
fn sunlight_at(position: vec3<f32>) -> f32 {
    let place: vec2<f32> = vec2<f32>(exact_row(scene.lighting.to_shadow[0], position), exact_row(scene.lighting.to_shadow[1], position));
    let depth: f32 = exact_row(scene.lighting.to_shadow[2], position);
    let last: f32 = f32(scene.lighting.shadow_size) - 0.5;
    let is_inside: bool = all(place >= vec2<f32>(-0.5)) && all(place <= vec2<f32>(last))
        && depth >= scene.lighting.shadow_depths.x && depth <= scene.lighting.shadow_depths.y;
    let corner: vec2<f32> = floor(clamp(place, vec2<f32>(-1.0), vec2<f32>(last)));
    let texel: vec2<i32> = vec2<i32>(corner);
    let share: vec2<f32> = place - corner;
    let top: f32 = mix(is_lit_at(texel, depth), is_lit_at(texel + vec2<i32>(1, 0), depth), share.x);
    let bottom: f32 = mix(is_lit_at(texel + vec2<i32>(0, 1), depth), is_lit_at(texel + 1, depth), share.x);
    return select(1.0, mix(top, bottom, share.y), is_inside);
}

// The share of a light's radiance that goes to the eye.
fn reflected(surface: Surface, to_eye: vec3<f32>, to_light: vec3<f32>) -> vec3<f32> {
    let n_l: f32 = max(dot(surface.normal, to_light), 0.0);
    if !STANDARD {
        return surface.colour * n_l;
    }
    let halfway: vec3<f32> = unit(to_light + to_eye);
    let n_v: f32 = max(dot(surface.normal, to_eye), 1e-4);
    let n_h: f32 = max(dot(surface.normal, halfway), 0.0);
    let roughness: f32 = max(surface.roughness, 0.045);
    let a: f32 = roughness * roughness * roughness * roughness;
    let k: f32 = (roughness + 1.0) * (roughness + 1.0) / 8.0;
    // Near a highlight, 1 - n_h² would lose most of its digits. The cross product keeps them.
    let aside: vec3<f32> = cross(surface.normal, halfway);
    let spread: f32 = select(1.0, dot(aside, aside) + a * n_h * n_h, n_h > 0.0);
    let distribution: f32 = a / max(PI * spread * spread, 1e-6);
    let masking: f32 = n_v / (n_v * (1.0 - k) + k) * n_l / (n_l * (1.0 - k) + k);
    let glancing: f32 = 1.0 - clamp(dot(to_eye, halfway), 0.0, 1.0);
    let head_on: vec3<f32> = mix(vec3<f32>(0.04), surface.colour, surface.metallic);
    let fresnel: vec3<f32> = head_on + (1.0 - head_on) * (glancing * glancing * glancing * glancing * glancing);
    let diffuse: vec3<f32> = (1.0 - fresnel) * (1.0 - surface.metallic) * surface.colour / PI;
    return (diffuse + distribution * masking * fresnel / max(4.0 * n_v * n_l, 1e-4)) * n_l;
}

fn lamplight(lamp: Lamp, surface: Surface, to_eye: vec3<f32>) -> vec3<f32> {
    let offset: vec3<f32> = exact3(lamp.position - surface.position);
    let squared: f32 = max(exact_dot(offset, offset), 1e-12);
    // A cone's edge may be as sharp as two floats allow, so its cosine is exact.
    let to_light: vec3<f32> = exact3(offset * exact_inverse_root(squared));
    let cone: f32 = saturate(exact(-exact_dot(to_light, lamp.axis) - lamp.outer_cosine) * lamp.sharpness);
    let window: f32 = max(1.0 - squared * lamp.inverse_range_squared, 0.0);
    let strength: f32 = window * window / max(squared, 1.0) * cone * cone * (3.0 - 2.0 * cone);
    return reflected(surface, to_eye, to_light) * lamp.radiance * strength;
}

fn fog_at(position: vec3<f32>) -> f32 {
    // Its ramp may be a hundredth of a unit long, so the distance is exact.
    let squared: f32 = max(exact_dot(position, position), 1e-12);
    let settings: vec4<f32> = scene.lighting.fog;
    let beyond: f32 = max(exact(exact(squared * exact_inverse_root(squared)) - settings.x), 0.0);
    let by_distance: f32 = max(min(beyond * settings.y, 1.0), 1.0 - exp(-min(settings.z * beyond, 50.0)));
    return saturate(by_distance + saturate(exact_row(scene.lighting.fog_by_height, position)));
}

fn shaded(surface: Surface) -> vec3<f32> {
    var colour: vec3<f32> = surface.colour;
    if LIT {
        let to_eye: vec3<f32> = -surface.position * inverseSqrt(max(dot(surface.position, surface.position), 1e-12));
        var sun: vec3<f32> = scene.lighting.sun;
        if SHADOWED {
            sun *= sunlight_at(surface.position);
        }
        colour = colour * scene.lighting.ambient * surface.occlusion + reflected(surface, to_eye, scene.lighting.to_sun) * sun;
        // A software adapter runs a loop's body once even for no lamps.
        if HAS_LAMPS {
            for (var lamp: u32 = 0u; lamp < scene.lighting.lamp_count; lamp += 1u) {
                colour += lamplight(scene.lighting.lamps[lamp], surface, to_eye);
            }
        }
        colour = colour * surface.openness + surface.emissive;
    }
    if FOGGED {
        let fog: f32 = fog_at(surface.position);
        colour = min(colour, vec3<f32>(1e30)) * (1.0 - fog) + scene.lighting.fog_colour.rgb * fog;
    }
    return saturate(colour);
}
