// style.x is the pattern, style.y is 1 for a body that shows its facing, and style.z is 1 for an unlit shape.

const DIAGONALS = 1u;
const BARS = 2u;
const MESH = 3u;
const CHECKS = 4u;
const BANDS = 5u;
const TARGET = 6u;

const PATTERN_PERIOD = 0.22;
const SUN = vec3f(0.37, 0.84, 0.4);

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) local: vec3f,
    @location(1) normal: vec3f,
    @location(2) @interpolate(flat, either) half_size: vec3f,
    @location(3) @interpolate(flat, either) colour: vec4f,
    @location(4) @interpolate(flat, either) style: vec4u,
    @location(5) from_centre: vec3f,
}

@vertex
fn vertex(instance: Instance, @location(6) point: vec4f, @location(7) normal: vec3f) -> Fragment {
    let local = to_local(instance, point);
    return Fragment(
        project(instance.centre - lens.eye + rotate(instance.rotation, local)),
        local,
        rotate(instance.rotation, normal),
        instance.scale + vec3f(0.0, instance.stretch, 0.0),
        instance.colour,
        instance.style,
        rotate(instance.rotation, local),
    );
}

// From 0 to 1 and back in each period, with edges a pixel wide.
fn stripes(along: f32, pixel: f32) -> f32 {
    return saturate((abs(fract(along / PATTERN_PERIOD) - 0.5) - 0.25) * PATTERN_PERIOD / pixel + 0.5);
}

fn pattern(kind: u32, local: vec3f, pixel: f32) -> f32 {
    let around = local.x + local.z;
    let first = stripes(select(around, around * 0.7 + local.y * 0.7, kind == DIAGONALS), pixel);
    // Adding z keeps bands in sight on the top of a body.
    let second = stripes(local.y + local.z * 0.25, pixel);
    var ink = select(0.0, first, kind == DIAGONALS || kind == BARS);
    ink = select(ink, first * second, kind == MESH);
    ink = select(ink, abs(first - second), kind == CHECKS);
    return select(ink, second, kind == BANDS);
}

fn visor(local: vec3f, half_size: vec3f, pixel: f32) -> f32 {
    let height = abs(local.y - half_size.y * 0.5) - half_size.y * 0.09;
    let outside = max(max(height, abs(local.x) - half_size.x * 0.68), -local.z);
    return saturate(0.5 - outside / pixel);
}

// An arrowhead on top, for when the visor and the arrow on the floor are both behind the body.
fn crest(local: vec3f, half_size: vec3f, pixel: f32) -> f32 {
    let size = min(half_size.x, half_size.z);
    let at = vec2f(abs(local.x), local.z) / size;
    let outside = max((at.y - 0.55 + at.x * 2.1) * 0.43, -0.18 - at.y - at.x * 0.55) * size;
    return saturate(0.5 - outside / pixel) * step(half_size.y * 0.72, local.y);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let pixel = max(length(fwidth(in.local)) * 0.6, 1e-5);
    let normal = normalize(in.normal);
    // Most light comes from the eye, so that a state's hue reads the same from every side.
    let light = 0.5 + 0.3 * saturate(-dot(normal, lens.forward)) + 0.28 * saturate(dot(normal, SUN));
    var colour = in.colour.rgb * select(light, 1.0, in.style.z == 1u);
    colour *= 1.0 - 0.34 * pattern(in.style.x, in.local, pixel);
    // The rings of a weak point face the eye.
    let rings = stripes(length(cross(in.from_centre, lens.forward)) * 1.4, pixel * 1.4);
    colour = mix(colour, vec3f(1.0), select(0.0, rings * 0.8, in.style.x == TARGET));
    let facing = max(visor(in.local, in.half_size, pixel), crest(in.local, in.half_size, pixel));
    colour = mix(colour, vec3f(0.04, 0.05, 0.07), facing * f32(in.style.y) * 0.92);
    return vec4f(colour, 1.0) * in.colour.a;
}
