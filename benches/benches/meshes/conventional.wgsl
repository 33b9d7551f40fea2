// The usual way to draw what the benchmark draws: the hardware covers, interpolates and filters.

struct Scene {
    to_clip: mat4x4<f32>,
    to_shadow: mat4x4<f32>,
    eye: vec4<f32>,
    to_sun: vec4<f32>,
}

struct Point {
    @builtin(position) clip: vec4<f32>,
    @location(0) world: vec3<f32>,
    @location(1) normal: vec3<f32>,
    @location(2) uv: vec2<f32>,
}

@group(0) @binding(0) var<uniform> scene: Scene;
@group(0) @binding(1) var image: texture_2d<f32>;
@group(0) @binding(2) var nearest: sampler;
@group(0) @binding(3) var shadow_map: texture_depth_2d;
@group(0) @binding(4) var comparing: sampler_comparison;

@vertex
fn caster(@location(0) position: vec3<f32>) -> @builtin(position) vec4<f32> {
    return scene.to_shadow * vec4<f32>(position, 1.0);
}

@vertex
fn place(@location(0) position: vec3<f32>, @location(1) normal: vec3<f32>, @location(2) uv: vec2<f32>) -> Point {
    return Point(scene.to_clip * vec4<f32>(position, 1.0), position, normal, uv);
}

// A surface that is no metal, with a roughness of 0.5, under a sun of 3 and an ambient light of 0.2.
@fragment
fn shade(point: Point) -> @location(0) vec4<f32> {
    let base: vec3<f32> = textureSample(image, nearest, point.uv).rgb;
    let seen: vec4<f32> = scene.to_shadow * vec4<f32>(point.world, 1.0);
    let sunlight: f32 = textureSampleCompare(shadow_map, comparing, seen.xy * vec2<f32>(0.5, -0.5) + 0.5, seen.z - 0.002);
    let n: vec3<f32> = normalize(point.normal);
    let v: vec3<f32> = normalize(scene.eye.xyz - point.world);
    let h: vec3<f32> = normalize(scene.to_sun.xyz + v);
    let n_l: f32 = max(dot(n, scene.to_sun.xyz), 0.0);
    let n_v: f32 = max(dot(n, v), 1e-4);
    let n_h: f32 = max(dot(n, h), 0.0);
    let spread: f32 = n_h * n_h * (0.0625 - 1.0) + 1.0;
    let masking: f32 = n_v / (n_v * 0.71875 + 0.28125) * n_l / (n_l * 0.71875 + 0.28125);
    let fresnel: f32 = 0.04 + 0.96 * pow(1.0 - saturate(dot(v, h)), 5.0);
    let highlight: f32 = 0.0625 / (3.14159265 * spread * spread) * masking * fresnel / max(4.0 * n_v * n_l, 1e-4);
    return vec4<f32>(base * 0.2 + ((1.0 - fresnel) * base / 3.14159265 + highlight) * 3.0 * n_l * sunlight, 1.0);
}
