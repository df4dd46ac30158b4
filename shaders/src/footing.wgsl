// style.x is 1 for the selected actor. The instance's centre is at the feet.

// How far past the body the marks reach, in metres.
const MARGIN = 0.62;

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) at: vec2f,
    @location(1) @interpolate(flat, either) body: vec3f,
    @location(2) @interpolate(flat, either) colour: vec4f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, instance: Instance) -> Fragment {
    let radius = max(instance.scale.x, instance.scale.z);
    let at = (vec2f(f32(index & 1u), f32(index >> 1u)) * 2.0 - 1.0) * (radius + MARGIN);
    let from_eye = instance.centre - lens.eye + rotate(instance.rotation, vec3f(at.x, 0.0, at.y));
    return Fragment(project(from_eye), at, vec3f(radius, instance.scale.z, f32(instance.style.x)), instance.colour);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let radius = in.body.x;
    let pixel = length(fwidth(in.at)) * 0.7;
    let out = length(in.at) - radius;
    let shadow = vec4f(0.0, 0.0, 0.0, 0.5 * (1.0 - smoothstep(-0.1, 0.3, out)));

    let ahead = in.at.y - in.body.y;
    let outside = max((ahead - 0.48 + abs(in.at.x) * 1.5) * 0.55, 0.2 - ahead - abs(in.at.x) * 0.45);
    let arrow = saturate(0.5 - outside / pixel) * in.colour.a;
    let ring = saturate(0.5 - (abs(out - 0.54) - 0.015) / pixel) * in.body.z;
    return mix(mix(shadow, vec4f(in.colour.rgb, 1.0), arrow), vec4f(1.0), ring);
}
