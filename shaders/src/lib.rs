//! WGSL for the Hitframe viewer. Each constant is a whole module, with the entry points `vertex` and `fragment`.
//!
//! Colours go in and come out gamma-encoded and premultiplied, as egui's do. Depth is reversed: 1 is nearest.

macro_rules! module {
    ($($file:literal),+) => {
        concat!($(include_str!($file)),+)
    };
}

/// The endless floor and its grid, as one triangle that covers the viewport. With a level, only the sky.
pub const GROUND: &str = module!("lens.wgsl", "grid.wgsl", "ground.wgsl");
/// A level's mesh: flat shaded by its slope, and cut away above a height.
pub const LEVEL: &str = module!("lens.wgsl", "grid.wgsl", "level.wgsl");
/// An actor's shadow, facing arrow and selection ring, on the floor beneath it.
pub const FOOTING: &str = module!("lens.wgsl", "instance.wgsl", "footing.wgsl");
/// The surfaces of shapes: lit, patterned, with a visor at the front of a body.
pub const SURFACE: &str = module!("lens.wgsl", "instance.wgsl", "surface.wgsl");
/// The outlines of shapes: solid, dashed or dotted, and of one width on the screen.
pub const OUTLINE: &str = module!("lens.wgsl", "instance.wgsl", "outline.wgsl");
