// Choosing the pixels that the rasteriser offers for a triangle.
//
// They must include every pixel that the triangle covers. The fragment shader rejects the rest, so
// nothing here has to be exact. Positions are in pixels, with each pixel's sample on whole numbers.

// How far outside a triangle its cover lies. A rasteriser may move a corner by 1/16 of a pixel.
const MARGIN: f32 = 0.25;

// Beyond this, a position has too few digits for the margin.
const FARTHEST: f32 = 20000.0;

struct Cover {
    is_empty: bool,
    // One corner of a triangle that holds those pixels.
    corner: vec2<f32>,
}

fn pick(which: u32, a: vec2<f32>, b: vec2<f32>, c: vec2<f32>) -> vec2<f32> {
    return select(select(c, b, which == 1u), a, which == 0u);
}

// Where a corner is in the frame. For one that is nearer than the near plane, it is where the edge
// to `end` crosses that plane, or else the edge to `other`.
fn visible_end(start: vec3<f32>, end: vec3<f32>, other: vec3<f32>) -> vec2<f32> {
    if !PERSPECTIVE {
        return start.xy - scene.view.first_sample;
    }
    let front: vec3<f32> = select(other, end, end.z >= scene.view.near);
    let crossing: vec2<f32> = mix(front.xy, start.xy, (front.z - scene.view.near) / max(front.z - start.z, 1e-20));
    return select(crossing, start.xy, start.z >= scene.view.near) / max(start.z, scene.view.near) - scene.view.first_sample;
}

fn cover_of(which: u32, a: vec3<f32>, b: vec3<f32>, c: vec3<f32>) -> Cover {
    let nearest: f32 = min(min(a.z, b.z), c.z);
    let farthest: f32 = max(max(a.z, b.z), c.z);
    let p: vec2<f32> = visible_end(a, b, c);
    let q: vec2<f32> = visible_end(b, c, a);
    let r: vec2<f32> = visible_end(c, a, b);
    var low: vec2<f32> = min(min(p, q), r);
    var high: vec2<f32> = max(max(p, q), r);
    var slack: f32 = 0.0;
    let is_cut: bool = PERSPECTIVE && nearest < scene.view.near;
    if is_cut {
        let others: array<vec2<f32>, 3> = array(visible_end(a, c, b), visible_end(b, a, c), visible_end(c, b, a));
        low = min(min(low, others[0]), min(others[1], others[2]));
        high = max(max(high, others[0]), max(others[1], others[2]));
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
    var corner: vec2<f32> = first - 0.5 + 2.0 * pick(which, vec2<f32>(0.0), vec2<f32>(count.x, 0.0), vec2<f32>(0.0, count.y));
    var area: f32 = 2.0 * count.x * count.y;
    if is_cut || reach > FARTHEST {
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
