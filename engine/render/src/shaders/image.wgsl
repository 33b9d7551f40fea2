// A picture, tinted.

fn colour_of(spot: Spot) -> vec4<f32> {
    return fetch(texel_of(spot)) * spot.multiply + spot.offset;
}
