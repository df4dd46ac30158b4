const LINE = vec3f(0.45, 0.52, 0.66);

// Lines fade out before they are close enough to shimmer.
fn rulings(at: vec2f, pixel: vec2f, cell: f32) -> f32 {
    let to_line = abs(fract(at / cell + 0.5) - 0.5) * cell;
    let cover = saturate(1.0 - to_line / pixel) * saturate(1.2 - 6.0 * pixel / cell);
    return max(cover.x, cover.y);
}

// How much of a pixel is ink. Every fifth line is stronger.
fn grid(at: vec2f, pixel: vec2f) -> f32 {
    return max(rulings(at, pixel, lens.grid_cell) * 0.16, rulings(at, pixel, lens.grid_cell * 5.0) * 0.3);
}
