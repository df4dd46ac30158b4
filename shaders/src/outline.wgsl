// Each segment of an outline becomes a quad on the screen.
// style.x is the line style, style.y the width in tenths of a point, and style.z is 1 to show through bodies.

const SOLID = 0u;
const DASHED = 1u;
const DOTTED = 2u;

// A segment is fixed to the shape, or turns about the shape's axis to face the eye, or faces it squarely.
const FIXED = 0.0;
const FACING = 2.0;

struct Corner {
    @location(6) start: vec4f,
    @location(7) end: vec4f,
    // Which end (0 or 1), which side (-1 or 1), the radians of arc before the segment, and how it turns.
    @location(8) place: vec4f,
}

struct Fragment {
    @builtin(position) clip: vec4f,
    // Along the line and across it, in points.
    @location(0) at: vec2f,
    @location(1) @interpolate(flat, either) colour: vec4f,
    @location(2) @interpolate(flat, either) style: vec4u,
}

fn place(instance: Instance, point: vec4f, turning: f32) -> vec3f {
    let centre = instance.centre - lens.eye;
    if turning == FIXED {
        return centre + rotate(instance.rotation, to_local(instance, point));
    }
    let axis = rotate(instance.rotation, vec3f(0.0, 1.0, 0.0));
    let sight = line_of_sight(centre);
    // The nudge settles the side when the eye looks along the axis.
    let side = normalize(cross(sight, axis) + lens.right * 1e-4);
    let up = select(axis, cross(side, sight), turning == FACING);
    return centre + side * point.x * instance.scale.x + up * point.y * instance.scale.y
        + axis * point.w * instance.stretch;
}

@vertex
fn vertex(instance: Instance, corner: Corner) -> Fragment {
    let start = place(instance, corner.start, corner.place.w);
    let end = place(instance, corner.end, corner.place.w);
    let start_clip = project(start);
    let end_clip = project(end);
    if min(start_clip.w, end_clip.w) < lens.near {
        return Fragment(vec4f(0.0, 0.0, -1.0, 1.0), vec2f(0.0), vec4f(0.0), instance.style);
    }
    let span = (end_clip.xy / end_clip.w - start_clip.xy / start_clip.w) * lens.half_size_px;
    let normal = vec2f(-span.y, span.x) / max(length(span), 1e-4);
    let across = corner.place.y * (f32(instance.style.y) / 20.0 + 1.5);

    // Drawn a little towards the eye, so that a body does not swallow its own outline.
    let here = mix(start, end, corner.place.x);
    let clip = project(here - line_of_sight(here) * select(0.14, 0.05, corner.place.w == FIXED));
    let screen = clip.xy / clip.w + normal * across * lens.px_per_point / lens.half_size_px;
    let depth = select(clip.z / clip.w, 1.0, instance.style.z == 1u);

    let metres = corner.place.z * instance.scale.x + distance(start, end) * corner.place.x;
    let along = metres * lens.focal_px / max(foreshortening(instance.centre - lens.eye), lens.near);
    // With w at 1, dashes are spaced evenly on the screen.
    let at = vec2f(along / lens.px_per_point, across);
    return Fragment(vec4f(screen, depth, 1.0), at, instance.colour, instance.style);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let dash = vec2f(max(abs(fract(in.at.x / 11.0) - 0.5) * 11.0 - 2.6, 0.0), in.at.y);
    let spot = vec2f((fract(in.at.x / 5.5) - 0.5) * 5.5, in.at.y);
    let to_ink = select(select(vec2f(0.0, in.at.y), dash, in.style.x == DASHED), spot, in.style.x == DOTTED);
    let inside = (f32(in.style.y) / 20.0 - length(to_ink)) * lens.px_per_point + 0.5;
    // Dashes and dots are pale, so they have a dark edge, or they would vanish on a pale body.
    let casing = vec4f(0.0, 0.0, 0.0, saturate(inside + lens.px_per_point) * select(0.6, 0.0, in.style.x == SOLID));
    return mix(casing, vec4f(in.colour.rgb, 1.0), saturate(inside)) * in.colour.a;
}
