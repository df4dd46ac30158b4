// The level is grey, since hue is state: floors are dark and squared, walls pale, and steep slopes hatched.

const FLOOR = vec3f(0.128, 0.143, 0.18);
const WALL = vec3f(0.26, 0.282, 0.335);
const STEEP = vec3f(0.3, 0.275, 0.235);
const CUT_EDGE = vec3f(0.62, 0.68, 0.8);
const SUN = vec3f(0.5, 0.83, 0.25);
// A face within 5 degrees of upright is a wall rather than a slope.
const UPRIGHT = 0.087;

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) from_eye: vec3f,
}

@vertex
fn vertex(@location(0) corner: vec3f) -> Fragment {
    return Fragment(project(corner - lens.eye), corner - lens.eye);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let at = in.from_eye + lens.eye;
    let pixel = max(fwidth(in.from_eye) * lens.px_per_point, vec3f(1e-6));
    // Taken from the screen and turned to the eye, the normal is flat and the same for either winding.
    let either = normalize(cross(dpdx(in.from_eye), dpdy(in.from_eye)));
    let normal = faceForward(either, line_of_sight(in.from_eye), either);
    if at.y > lens.cut {
        discard;
    }

    var colour: vec3f;
    if normal.y >= lens.least_up - 1e-4 {
        // Higher floors are paler, which tells storeys and steps apart from straight above.
        let rise = in.from_eye.y - lens.forward.y * lens.distance + 1.0;
        let tone = (1.0 + select(0.4, 0.8, rise > 0.0) * rise / (abs(rise) + 2.5)) * (0.3 + 0.84 * dot(normal, SUN));
        colour = mix(FLOOR * tone, LINE, grid(at.xz, pixel.xz));
    } else if normal.y > UPRIGHT {
        let period = 0.4 * lens.grid_cell;
        let width = (pixel.x + pixel.y + pixel.z) / period;
        let hatch = abs(fract((at.x + at.y * 1.7 + at.z * 0.6) / period) - 0.5) - 0.25;
        colour = STEEP * (0.72 + 0.3 * dot(normal, SUN)) * (0.8 + 0.2 * clamp(hatch / width, -1.0, 1.0));
    } else {
        colour = mix(WALL * (0.88 + 0.42 * dot(normal, SUN)), LINE, grid(at.yy, pixel.yy));
    }
    return vec4f(mix(colour, CUT_EDGE, saturate(2.0 - (lens.cut - at.y) / pixel.y)), 1.0);
}
