// The camera. Points are taken relative to the eye, so that precision holds far from the origin.
struct Lens {
    eye: vec3f,
    // 1 for a perspective view, 0 for an orthographic one.
    perspective: f32,
    right: vec3f,
    // From the eye to the point that it looks at.
    distance: f32,
    up: vec3f,
    // Pixels that a metre covers, a metre from the eye.
    focal_px: f32,
    forward: vec3f,
    grid_cell: f32,
    half_size_px: vec2f,
    px_per_point: f32,
    near: f32,
    // 1 if there is a level, which stands in for the endless floor.
    has_level: f32,
    // The level is not drawn above this height.
    cut: f32,
    // The least y of the normal of a face that can be walked up.
    least_up: f32,
    unused: f32,
}

@group(0) @binding(0) var<uniform> lens: Lens;

// What sizes are divided by at that point.
fn foreshortening(from_eye: vec3f) -> f32 {
    return mix(lens.distance, dot(from_eye, lens.forward), lens.perspective);
}

fn project(from_eye: vec3f) -> vec4f {
    let across = vec2f(dot(from_eye, lens.right), dot(from_eye, lens.up)) * lens.focal_px / lens.half_size_px;
    let flat_depth = (lens.distance - dot(from_eye, lens.forward)) / 2000.0 + 0.5;
    return vec4f(across, mix(flat_depth * lens.distance, lens.near, lens.perspective), foreshortening(from_eye));
}

fn line_of_sight(from_eye: vec3f) -> vec3f {
    return normalize(mix(lens.forward, from_eye, lens.perspective));
}
