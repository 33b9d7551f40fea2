// Light in the plane, by the arithmetic of `Lighting::at`. Places are measured from the camera.

struct Lamp {
    place: vec2<f32>,
    height: f32,
    radius: f32,
    radiance: vec3<f32>,
    falloff: f32,
    beam: vec2<f32>,
    outer: f32,
    inner: f32,
    reach: f32,
    spread: f32,
    // Its shadow maps come before any quad's record, with four distances for each direction.
    first_map: u32,
    maps: u32,
}

struct Scene {
    ambient: vec3<f32>,
    count: u32,
    eye: vec3<f32>,
    time: f32,
    lamps: array<Lamp, 16>,
}

@group(0) @binding(1) var<uniform> scene: Scene;
@group(2) @binding(0) var normals: texture_2d<u32>;

fn place_of(spot: Spot) -> vec3<f32> {
    let share: vec2<f32> = share_of(spot);
    return numbers_at(spot.record + 1u).xyz
        + numbers_at(spot.record + 2u).xyz * share.x
        + numbers_at(spot.record + 3u).xyz * share.y;
}

fn normal_of(spot: Spot) -> vec3<f32> {
    let stored: vec3<f32> = vec3<f32>(textureLoad(normals, vec2<i32>(texel_of(spot)), 0).rgb);
    let own: vec3<f32> = stored * (2.0 / 65535.0) - 1.0;
    let right: vec3<f32> = normalize(numbers_at(spot.record + 2u).xyz);
    let down: vec3<f32> = normalize(numbers_at(spot.record + 3u).xyz);
    return vec3<f32>(right.xy * own.x - down.xy * own.y, own.z);
}

fn let_through(map: u32, way: vec2<f32>, reach: f32, pixel: f32) -> f32 {
    let place: f32 = turns_to(way) * 256.0 + 255.5;
    let depths: vec4<f32> = numbers_at(map * 256u + (u32(place) & 255u));
    let lit: vec4<f32> = saturate((depths + (reach - length(way))) / pixel + 0.5);
    return (lit.x + lit.y + lit.z + (lit.w - lit.x) * fract(place)) / 3.0;
}

fn light_on(spot: Spot) -> vec3<f32> {
    let point: vec2<f32> = place_of(spot).xy;
    let pixel: f32 = numbers_at(spot.record + 1u).w;
    var normal: vec3<f32> = vec3<f32>(0.0);
    if NORMAL_MAPPED {
        normal = normal_of(spot);
    }
    var total: vec3<f32> = scene.ambient;
    for (var index: u32 = 0u; index < scene.count; index += 1u) {
        let lamp: Lamp = scene.lamps[index];
        let way: vec2<f32> = point - lamp.place;
        let far: f32 = max(length(way), 1e-6);
        if far >= lamp.radius {
            continue;
        }
        var strength: f32 =
            pow(max(1.0 - far / lamp.radius, 1e-4), lamp.falloff) * saturate((lamp.radius - far) / pixel);
        let sine: f32 = sqrt(max(1.0 - lamp.outer * lamp.outer, 0.0));
        let width: f32 = max(max(lamp.inner - lamp.outer, pixel / far * sine), 1e-3);
        strength *= smoothstep(0.0, 1.0, (dot(lamp.beam, way) / far - lamp.outer) / width);
        if NORMAL_MAPPED {
            let toward: vec3<f32> = vec3<f32>(-way, lamp.height);
            strength *= max(dot(normal, toward), 0.0) / max(length(toward), pixel);
        }
        var seen: f32 = select(0.0, 1.0, lamp.maps == 0u);
        for (var map: u32 = 0u; map < lamp.maps; map += 1u) {
            let aside: vec2<f32> =
                vec2<f32>(f32(map == 1u) - f32(map == 2u), f32(map == 3u) - f32(map == 4u));
            seen += let_through(lamp.first_map + map, way - aside * lamp.spread, lamp.reach, pixel);
        }
        total += lamp.radiance * (strength * seen / f32(max(lamp.maps, 1u)));
    }
    return total;
}
