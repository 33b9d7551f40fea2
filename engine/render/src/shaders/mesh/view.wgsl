// What every stage of a mesh's shader shares. meshes/program.rs puts the shader together, gives it
// its switches, and drops the lines from `// if SWITCH` to `// end` when that switch is off.

// The part of the frame that the target holds.
struct Section {
    origin: vec2<u32>,
    size: vec2<u32>,
    @size(16) frame: vec2<u32>,
}

// The camera, or the sun. setup/mesh_view.rs fills it in.
struct View {
    // The rows of its rotation.
    right: vec3<f32>,
    near: f32,
    up: vec3<f32>,
    // Units to a pixel.
    inverse_scale: f32,
    back: vec3<f32>,
    zero: u32,
    // Its position, rounded to whole numbers. That is subtracted from an instance's position exactly,
    // so neighbouring instances that share a corner put it in the same place.
    anchor: vec3<f32>,
    far: f32,
    // The rows of the transform from a point, relative to the anchor, to a corner of a `Triangle`.
    to_corner: array<vec4<f32>, 3>,
    // Where pixel (0, 0) is sampled, from the middle of the frame.
    first_sample: vec2<f32>,
    size: vec2<f32>,
    // A depth, in steps, is `floor(x * (the distance, or with perspective its inverse) + y) + z`.
    depth: vec4<f32>,
}

// These share a uniform because Mesa 22.3 can crash on a shader that has more than three.
struct Scene {
    view: View,
    lighting: Lighting,
}

// All that a fragment knows of its triangle. The same values are at each of the three vertices.
struct Triangle {
    @builtin(position) position: vec4<f32>,
    // Each corner: right and down from the middle of the frame, in pixels before the perspective
    // divide, and then its distance along the view. Last is its U.
    @location(0) @interpolate(flat, either) a: vec4<f32>,
    @location(1) @interpolate(flat, either) b: vec4<f32>,
    @location(2) @interpolate(flat, either) c: vec4<f32>,
    // Metallic, roughness, the normal map's scale and the occlusion's strength. For a shadow, the
    // first is instead how many steps deeper it is drawn.
    @location(3) @interpolate(flat, either) factors: vec4<f32>,
    // if HAS_SURFACE
    // Each corner's normal in view space, and its V.
    @location(4) @interpolate(flat, either) normal_a: vec4<f32>,
    @location(5) @interpolate(flat, either) normal_b: vec4<f32>,
    @location(6) @interpolate(flat, either) normal_c: vec4<f32>,
    @location(7) @interpolate(flat, either) base_colour: vec4<f32>,
    @location(8) @interpolate(flat, either) emissive_and_cutoff: vec4<f32>,
    // end
    // if COLOURED
    // Each corner's colour, at 16 bits a channel.
    @location(9) @interpolate(flat, either) colours_a_b: vec4<u32>,
    @location(10) @interpolate(flat, either) colour_c: vec2<u32>,
    // end
    // if NORMAL_MAP
    @location(11) @interpolate(flat, either) tangent_a: vec4<f32>,
    @location(12) @interpolate(flat, either) tangent_b: vec4<f32>,
    @location(13) @interpolate(flat, either) tangent_c: vec4<f32>,
    // end
}

@group(0) @binding(0) var<uniform> section: Section;
@group(0) @binding(1) var<uniform> scene: Scene;

// The depth buffer has this many steps, each of which a 32-bit float holds exactly.
const DEPTH_STEPS: f32 = 16777216.0;

// The first pixel that the target holds. A shadow map is never cut into sections.
fn target_origin() -> vec2<f32> {
    return select(vec2<f32>(section.origin), vec2<f32>(0.0), IS_SHADOW);
}

fn target_size() -> vec2<f32> {
    return select(vec2<f32>(section.size), scene.view.size, IS_SHADOW);
}

// A vector of length one, or a shorter one if it is too short to have a reliable direction.
fn unit(vector: vec3<f32>) -> vec3<f32> {
    return vector * inverseSqrt(max(dot(vector, vector), 1e-6));
}
