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
/// A Unity clip.
pub const MAX_CLIP_BYTES: usize = 128 << 20;
/// Lists and maps inside each other in a clip file. Unity writes fewer than ten.
pub const MAX_CLIP_NESTING: usize = 32;
/// Root motion samples of all clips and skills together.
pub const MAX_ROOT_SAMPLES: usize = 6_000_000;
/// Places at which the bones of all shapes together are evaluated. A second of a shape takes about 500.
pub const MAX_BONE_SAMPLES: usize = 10_000_000;
/// A glTF, FBX or OBJ file, and also the buffers of a glTF together.
pub const MAX_SCENE_BYTES: usize = 1 << 30;
/// The memory for parsing an FBX file, and again for the result.
pub const MAX_FBX_MEMORY_BYTES: usize = 3 << 30;
/// Nodes above one another in a scene.
pub const MAX_NODE_DEPTH: usize = 512;
/// Elements of a glTF accessor that has no buffer view, and so takes no room in its file.
pub const MAX_UNSTORED_ELEMENTS: u64 = 1_000_000;
/// Triangles of a level, with each instance of a mesh counted.
pub const MAX_LEVEL_TRIANGLES: usize = hitframe_shared::limits::MAX_LEVEL_TRIANGLES;
/// Corners of one face of a level.
pub const MAX_FACE_CORNERS: usize = 10_000;
/// A skill's `scale`, and `level_scale`.
pub const SCALE: RangeInclusive<f32> = 0.000_001..=1_000.0;
/// Problems that one run reports.
pub const MAX_PROBLEMS: usize = 100;
/// Characters of a wrong value that a message repeats.
pub const MAX_QUOTED_CHARS: usize = 80;
