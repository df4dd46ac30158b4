const SKY = vec3f(0.047, 0.055, 0.075);
const FLOOR = vec3f(0.086, 0.098, 0.128);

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

@fragment
fn fragment(ray: Ray) -> @location(0) vec4f {
    if lens.has_level == 1.0 {
        return vec4f(SKY, 1.0);
    }
    let travel = (lens.eye.y + ray.origin.y) / max(-ray.direction.y, 1e-5);
    let from_eye = ray.origin.xz + ray.direction.xz * travel;
    let pixel = max(fwidth(from_eye) * lens.px_per_point, vec2f(1e-6));
    let at = from_eye + lens.eye.xz;

    let axes = saturate(1.3 - abs(at) / pixel);
    let colour = mix(FLOOR, LINE, max(grid(at, pixel), max(axes.x, axes.y) * 0.42));

    let from_focus = (from_eye - lens.forward.xz * lens.distance) / (lens.distance * 1.1 + 12.0);
    let haze = 1.0 + dot(from_focus, from_focus);
    return vec4f(mix(SKY, colour, select(0.0, 1.0 / (haze * haze), travel > 0.0)), 1.0);
}
