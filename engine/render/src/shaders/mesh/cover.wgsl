// Choosing the pixels that the rasteriser offers for a triangle.
//
// They must include every pixel that the triangle covers. The fragment shader rejects the rest, so
// nothing here has to be exact. Positions are in pixels, with each pixel's sample on whole numbers.

// How far outside a triangle its cover lies. A rasteriser may move a corner by 1/16 of a pixel.
const MARGIN: f32 = 0.125;

// Beyond this, a position has too few digits for the margin.
const FARTHEST: f32 = 8000.0;

// A cover with no more pixels than this is not worth improving on.
const SMALL_AREA: f32 = 8.0;

struct Cover {
    is_empty: bool,
    // One corner of a triangle that holds those pixels.
    corner: vec2<f32>,
}

fn pick(which: u32, a: vec2<f32>, b: vec2<f32>, c: vec2<f32>) -> vec2<f32> {
    return select(select(c, b, which == 1u), a, which == 0u);
}

// Where a corner that is in front of the camera is in the frame.
fn projected(corner: vec3<f32>) -> vec2<f32> {
    return corner.xy / select(1.0, max(corner.z, scene.view.near), PERSPECTIVE) - scene.view.first_sample;
}

// The same, unless the corner is nearer than the near plane. Then it is where the edge to `end`
// crosses that plane, or else the edge to `other`.
fn visible_end(start: vec3<f32>, end: vec3<f32>, other: vec3<f32>) -> vec2<f32> {
    let front: vec3<f32> = select(other, end, end.z >= scene.view.near);
    let share: f32 = (front.z - scene.view.near) / max(front.z - start.z, 1e-20);
    return projected(select(vec3<f32>(mix(front.xy, start.xy, share), 0.0), start, start.z >= scene.view.near));
}

fn cover_of(which: u32, a: vec3<f32>, b: vec3<f32>, c: vec3<f32>) -> Cover {
    let nearest: f32 = min(min(a.z, b.z), c.z);
    let farthest: f32 = max(max(a.z, b.z), c.z);
    let p: vec2<f32> = projected(a);
    let q: vec2<f32> = projected(b);
    let r: vec2<f32> = projected(c);
    var low: vec2<f32> = min(min(p, q), r);
    var high: vec2<f32> = max(max(p, q), r);
    var slack: f32 = 0.0;
    let is_cut: bool = PERSPECTIVE && nearest < scene.view.near;
    if is_cut {
        let from_a: vec4<f32> = vec4<f32>(visible_end(a, b, c), visible_end(a, c, b));
        let from_b: vec4<f32> = vec4<f32>(visible_end(b, c, a), visible_end(b, a, c));
        let from_c: vec4<f32> = vec4<f32>(visible_end(c, a, b), visible_end(c, b, a));
        let least: vec4<f32> = min(min(from_a, from_b), from_c);
        let greatest: vec4<f32> = max(max(from_a, from_b), from_c);
        low = min(least.xy, least.zw);
        high = max(greatest.xy, greatest.zw);
        let largest: vec3<f32> = max(max(abs(a), abs(b)), abs(c));
        slack = 1.0 + 1e-6 * (largest.x + largest.y + largest.z * (scene.view.size.x + scene.view.size.y)) / scene.view.near;
    }
    let extent: vec2<f32> = max(abs(low), abs(high)) + scene.view.size;
    let reach: f32 = max(extent.x, extent.y);
    slack += 1.0 / 64.0 + 1e-6 * reach;
    let first: vec2<f32> = max(ceil(low - slack), target_origin());
    let count: vec2<f32> = min(floor(high + slack) + 1.0, target_origin() + target_size()) - first;
    let is_empty: bool = farthest < scene.view.near || nearest > scene.view.far || any(count <= vec2<f32>(0.0));

    // One choice is a right triangle around the box of pixels.
    let legs: vec2<f32> = 2.0 * (count - 1.0 + 2.0 * MARGIN);
    var corner: vec2<f32> = first - MARGIN + select(vec2<f32>(0.0), legs, vec2<u32>(which) == vec2<u32>(1u, 2u));
    let area: f32 = 0.5 * legs.x * legs.y;
    if is_empty || is_cut || reach > FARTHEST || area < SMALL_AREA {
        return Cover(is_empty, corner);
    }
    let sides: vec3<f32> = vec3<f32>(distance(q, r), distance(r, p), distance(p, q));
    let perimeter: f32 = sides.x + sides.y + sides.z;
    let twice_area: f32 = abs((q.x - p.x) * (r.y - p.y) - (q.y - p.y) * (r.x - p.x));

    // Another is the triangle itself, grown about the centre of the circle inside it.
    let growth: f32 = 1.0 + MARGIN * perimeter / max(twice_area, 1e-12);
    if growth > 1.0 && growth < 8.0 && 0.5 * twice_area * growth * growth < area {
        let centre: vec2<f32> = p + ((q - p) * sides.y + (r - p) * sides.z) / perimeter;
        return Cover(is_empty, centre + (pick(which, p, q, r) - centre) * growth);
    }

    // A sliver would grow long spikes. It gets a triangle around the box along its longest side.
    let longest: f32 = max(max(sides.x, sides.y), sides.z);
    let apex: u32 = select(select(2u, 1u, sides.y == longest), 0u, sides.x == longest);
    let start: vec2<f32> = pick(apex, q, r, p);
    let along: vec2<f32> = (pick(apex, r, p, q) - start) / max(longest, 1e-12);
    let across: vec2<f32> = vec2<f32>(-along.y, along.x);
    let height: f32 = dot(pick(apex, p, q, r) - start, across);
    let box: vec2<f32> = vec2<f32>(longest, abs(height)) + 2.0 * MARGIN;
    if longest > 1.0 && 2.0 * box.x * box.y < area {
        let place: vec2<f32> = box * pick(which, vec2<f32>(-0.5, 0.0), vec2<f32>(1.5, 0.0), vec2<f32>(0.5, 2.0)) - MARGIN;
        corner = start + along * place.x + across * select(place.y, -place.y, height < 0.0);
    }
    return Cover(is_empty, corner);
}
