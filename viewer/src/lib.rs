//! Hitframe's live hitbox viewer: frames in, commands out.
//!
//! It cannot reach the simulation, so it draws only what the server published. `model` holds what is known and what
//! the user chose, `ui` lays out the panels, `scene` lists the shapes to draw, and `render` draws both, for `window`
//! or for a [`screenshot()`]. Only `render` and what calls it need a graphics adapter.

pub mod kit;

mod error;
mod feed;
#[cfg(test)]
mod fixtures;
mod model;
mod palette;
mod render;
mod scene;
mod screenshot;
mod ui;
mod window;

pub use error::ViewerError;
pub use feed::Feed;
pub use screenshot::screenshot;
pub use window::run;
