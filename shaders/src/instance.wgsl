// One placed shape. A capsule is a sphere whose halves are pulled `stretch` apart, each way.
struct Instance {
    @location(0) centre: vec3f,
    @location(1) stretch: f32,
    @location(2) rotation: vec4f,
    @location(3) scale: vec3f,
    @location(4) colour: vec4f,
    // Four bytes, which each shader reads in its own way.
    @location(5) style: vec4u,
}

fn rotate(rotation: vec4f, v: vec3f) -> vec3f {
    return v + 2.0 * cross(rotation.xyz, cross(rotation.xyz, v) + rotation.w * v);
}

// `point` is on the unit shape, and its w is the half that it belongs to: 1 or -1.
fn to_local(instance: Instance, point: vec4f) -> vec3f {
    return point.xyz * instance.scale + vec3f(0.0, point.w * instance.stretch, 0.0);
}
