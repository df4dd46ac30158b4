//! Turns a Hitframe game folder of settings, tables and clips into a pack. `docs/games.md` describes the folder.
//!
//! ```
//! let pack = hitframe_bake::bake_texts(&[
//!     ("roles.csv", "name,hp,body,skills\nknight,100,capsule 0.3 1.8,jab"),
//!     ("skills.csv", "id,name,frames\n1,jab,30"),
//!     ("timeline.csv", "skill,kind,from,to,shape,offset,damage\njab,hit,10,12,sphere 0.3,0 1.2 1,20"),
//! ])?;
//! assert_eq!(pack.skills[0].hits[0].blow.damage, 20);
//! # Ok::<(), hitframe_bake::Problems>(())
//! ```
//!
//! A file becomes a `sheet` of cells, a sheet a `table` with named columns, and three tables a `game`.

pub mod limits;

mod baker;
mod cache;
mod clip;
mod files;
mod game;
mod hints;
mod inspect;
mod level;
mod load;
mod problem;
mod scene;
mod settings;
mod sheet;
mod suggest;
mod table;
mod text;
mod toml_file;
mod watched;

pub use baker::{Baker, bake};
pub use files::{Files, Folder};
pub use game::bake_texts;
pub use hints::hints;
pub use inspect::{ClipEvent, ClipSummary, Inspection, LevelSummary, RowSummary, SceneSummary, TableSummary, inspect};
pub use load::{is_source_name, load};
pub use problem::{Problem, Problems};
pub use suggest::suggestion;
pub use toml_file::TomlFile;
pub use watched::{Snapshot, WatchedGame};
