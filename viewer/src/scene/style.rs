//! The four style bytes of an instance, as each shader reads them.

use crate::model::Pattern;

/// Whose word a line is. The numbers are those in `outline.wgsl`.
#[derive(Clone, Copy)]
pub enum Source {
    /// Solid.
    Server = 0,
    /// Dashed.
    Client = 1,
    /// Dotted.
    Rewind = 2,
}

pub const LIT: [u8; 4] = [0; 4];
pub const UNLIT: [u8; 4] = [0, 0, 1, 0];

pub fn body(pattern: Pattern, shows_facing: bool) -> [u8; 4] {
    [pattern as u8, shows_facing.into(), 0, 0]
}

/// A line that bodies hide. Its width is in points.
pub fn line(source: Source, width: f32) -> [u8; 4] {
    [source as u8, (width * 10.0) as u8, 0, 0]
}

/// A line that shows through bodies.
pub fn line_on_top(source: Source, width: f32) -> [u8; 4] {
    [source as u8, (width * 10.0) as u8, 1, 0]
}

pub fn footing(selected: bool) -> [u8; 4] {
    [selected.into(), 0, 0, 0]
}
