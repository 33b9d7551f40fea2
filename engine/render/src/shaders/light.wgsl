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
    // Its shadow maps' numbers. setup/lighting.rs says how a map is stored.
    first_map: u32,
    maps: u32,
}

struct Sight {
    eye: vec2<f32>,
    radius: f32,
    reach: f32,
    
    unseen: f32,
    map: u32,
    unused: vec2<f32>,
}

struct Clouds {
    // Where the camera is in the pattern.
    origin: vec2<f32>,
    size: f32,
    threshold: f32,
    
    darkness: f32,
}

struct Scene {
    ambient: vec3<f32>,
    count: u32,
    eye: vec3<f32>,
    time: f32,
    lamps: array<Lamp, 16>,
    @align(16) sight: Sight,
    @align(16) @size(32) clouds: Clouds,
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

// As `ShadowMap::lets_through`. It adds up the spans that cross the pixel, each by its share of it.
fn let_through(map: u32, offset: vec2<f32>, reach: f32, pixel: f32) -> f32 {
    let way: vec2<f32> = select(offset, vec2<f32>(1e-6, 0.0), length(offset) < 1e-6);
    let far: f32 = length(way);
    let width: f32 = min(pixel, far);
    let across: f32 = way.x / (abs(way.x) + abs(way.y));
    let start: f32 = select(3.0 + across, 1.0 - across, way.y >= 0.0) - 0.53 * width / far - 1e-5;
    // The first span to look at, and the start and the end of all the map's spans.
    let sector: vec4<u32> = words_at(map * 64u + (u32((start + 4.0) * 16.0) & 63u));
    var next: u32 = sector.x;
    var total: f32 = 0.0;
    var uncounted: f32 = 1.0;
    for (var count: u32 = sector.y; count < sector.z && uncounted > 0.0; count += 1u) {
        // The direction in which it ends, and the line of its edge.
        let arc: vec4<f32> = numbers_at(next);
        let beyond: f32 = smoothstep(0.0, 1.0, (arc.x * way.y - arc.y * way.x) / width + 0.5);
        let before_edge: f32 = 1.0 - (far - reach) * max(dot(arc.zw, way) / far, 0.0);
        total += (uncounted - beyond) * smoothstep(0.0, 1.0, before_edge / max(length(arc.zw) * pixel, 1e-20) + 0.5);
        uncounted = beyond;
        next = select(next + 1u, sector.y, next + 1u == sector.z);
    }
    return total;
}

fn cloud_noise(point: vec2<f32>, layer: u32) -> f32 {
    let place: vec2<f32> = point * f32(1u << layer) + 0.375 * f32(layer);
    let cell: vec2<u32> = bitcast<vec2<u32>>(vec2<i32>(floor(place)));
    let last: vec4<u32> = vec4<u32>((256u << layer) - 1u);
    let x: vec4<u32> = (cell.x + vec4<u32>(0u, 1u, 0u, 1u)) & last;
    let y: vec4<u32> = (cell.y + vec4<u32>(0u, 0u, 1u, 1u)) & last;
    var hash: vec4<u32> = (x + y * 1024u + ((layer + 1u) << 20u)) * 0x9e3779b9u;
    hash = (hash ^ (hash >> vec4<u32>(16u))) * 0x85ebca6bu;
    hash = (hash ^ (hash >> vec4<u32>(13u))) * 0xc2b2ae35u;
    let corners: vec4<f32> = vec4<f32>(hash >> vec4<u32>(16u)) / 65535.0;
    let within: vec2<f32> = smoothstep(vec2<f32>(0.0), vec2<f32>(1.0), place - floor(place));
    let rows: vec2<f32> = mix(corners.xz, corners.yw, within.x);
    return mix(rows.x, rows.y, within.y);
}

// As `Clouds::daylight_at`.
fn daylight_at(point: vec2<f32>) -> f32 {
    let place: vec2<f32> = scene.clouds.origin + point / scene.clouds.size;
    let height: f32 = (4.0 * cloud_noise(place, 0u) + 2.0 * cloud_noise(place, 1u) + cloud_noise(place, 2u)) / 7.0;
    return 1.0 - scene.clouds.darkness * smoothstep(0.0, 1.0, (scene.clouds.threshold - height) / 0.16 + 0.5);
}

// As `Sight::factor`.
fn sight_factor(point: vec2<f32>, pixel: f32) -> f32 {
    let way: vec2<f32> = point - scene.sight.eye;
    let radius: f32 = scene.sight.radius;
    let in_range: f32 = smoothstep(0.0, 1.0, (radius - length(way)) / max(0.25 * radius, pixel));
    let seen: f32 = let_through(scene.sight.map, way, scene.sight.reach, pixel) * select(1.0, in_range, radius > 0.0);
    return mix(scene.sight.unseen, 1.0, seen);
}

fn light_on(spot: Spot) -> vec3<f32> {
    let point: vec2<f32> = place_of(spot).xy;
    let pixel: f32 = numbers_at(spot.record + 1u).w;
    var normal: vec3<f32> = vec3<f32>(0.0);
    if NORMAL_MAPPED {
        normal = normal_of(spot);
    }
    // Where shadows and sight are judged.
    var judged: vec2<f32> = point;
    if LIT_FROM_BASE {
        judged = vec2<f32>(numbers_at(spot.record + 2u).w, numbers_at(spot.record + 3u).w);
    }
    var total: vec3<f32> = scene.ambient;
    if CLOUDED {
        total *= daylight_at(point);
    }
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
            seen += let_through(lamp.first_map + map, judged - lamp.place - aside * lamp.spread, lamp.reach, pixel);
        }
        total += lamp.radiance * (strength * seen / f32(max(lamp.maps, 1u)));
    }
    if SIGHTED {
        total *= sight_factor(judged, pixel);
    }
    return total;
}
