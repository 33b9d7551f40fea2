struct Corner {
    @builtin(position) position: vec4<f32>,
    @location(0) colour: vec3<f32>,
}

@vertex
fn corner(@builtin(vertex_index) index: u32) -> Corner {
    var places: array<vec2<f32>, 3> = array(vec2(0.0, 0.75), vec2(-0.75, -0.75), vec2(0.75, -0.75));
    let colour: vec3<f32> = vec3<f32>(vec3<u32>(index) == vec3<u32>(0u, 1u, 2u));
    return Corner(vec4<f32>(places[index], 0.0, 1.0), colour);
}

@fragment
fn fill(at: Corner) -> @location(0) vec4<f32> {
    return vec4<f32>(at.colour, 1.0);
}
