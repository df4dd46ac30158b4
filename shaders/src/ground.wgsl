const SKY = vec3f(0.047, 0.055, 0.075);
const FLOOR = vec3f(0.086, 0.098, 0.128);
const LINE = vec3f(0.45, 0.52, 0.66);

struct Ray {
    @builtin(position) clip: vec4f,
    @location(0) origin: vec3f,
    @location(1) direction: vec3f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Ray {
    let corner = vec2f(f32(index & 1u), f32(index >> 1u)) * 4.0 - 1.0;
    let slope = corner * lens.half_size_px / lens.focal_px;
    let across = lens.right * slope.x + lens.up * slope.y;
    return Ray(
        vec4f(corner, 0.0, 1.0),
        across * lens.distance * (1.0 - lens.perspective),
        lens.forward + across * lens.perspective,
    );
}

// Lines fade out before they are close enough to shimmer.
fn grid(at: vec2f, pixel: vec2f, cell: f32) -> f32 {
    let to_line = abs(fract(at / cell + 0.5) - 0.5) * cell;
    let cover = saturate(1.0 - to_line / pixel) * saturate(1.2 - 6.0 * pixel / cell);
    return max(cover.x, cover.y);
}

@fragment
fn fragment(ray: Ray) -> @location(0) vec4f {
    let travel = (lens.eye.y + ray.origin.y) / max(-ray.direction.y, 1e-5);
    let from_eye = ray.origin.xz + ray.direction.xz * travel;
    let pixel = max(fwidth(from_eye) * lens.px_per_point, vec2f(1e-6));
    let at = from_eye + lens.eye.xz;

    let axes = saturate(1.3 - abs(at) / pixel);
    let lines = max(grid(at, pixel, lens.grid_cell) * 0.16, grid(at, pixel, lens.grid_cell * 5.0) * 0.3);
    let colour = mix(FLOOR, LINE, max(lines, max(axes.x, axes.y) * 0.42));

    let from_focus = (from_eye - lens.forward.xz * lens.distance) / (lens.distance * 1.1 + 12.0);
    let haze = 1.0 + dot(from_focus, from_focus);
    return vec4f(mix(SKY, colour, select(0.0, 1.0 / (haze * haze), travel > 0.0)), 1.0);
}
