//! Bounds on what is read. Those on what a game may hold are in [`hitframe_shared::limits`].

use std::ops::RangeInclusive;

/// `game.toml` or a scenario.
pub const MAX_TOML_BYTES: usize = 16 << 20;
/// A text table or a workbook, and also the text in its cells.
pub const MAX_TABLE_BYTES: usize = 64 << 20;
/// A workbook once it is unzipped.
pub const MAX_UNZIPPED_BYTES: usize = 512 << 20;
/// Cells of one file that hold something.
pub const MAX_CELLS: usize = 5_000_000;
/// Rows that hold something, in which the header is looked for.
pub const MAX_ROWS_TO_HEADER: usize = 200;
/// A clip file.
pub const MAX_CLIP_BYTES: usize = 128 << 20;
/// Lists and maps inside each other in a clip file. Unity writes fewer than ten.
pub const MAX_CLIP_NESTING: usize = 32;
/// Root motion samples of all clips and skills together.
pub const MAX_ROOT_SAMPLES: usize = 6_000_000;
/// A skill's `scale`.
pub const SCALE: RangeInclusive<f32> = 0.000_001..=1_000.0;
/// Problems that one run reports.
pub const MAX_PROBLEMS: usize = 100;
/// Characters of a wrong value that a message repeats.
pub const MAX_QUOTED_CHARS: usize = 80;
