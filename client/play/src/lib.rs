//! A playable client of any Hitframe game, on the SDK and the viewer's renderer.
//!
//! In each frame `connection` gives the `moment` to draw, `pilot` turns `input` into orders, and `scene` and `hud` draw
//! what the `camera` sees. Only `connection` talks to the SDK, so the rest is tested with no server and no window.

mod camera;
mod connection;
mod feedback;
mod game;
mod hud;
mod input;
mod loadout;
mod moment;
mod pilot;
mod scene;
mod targeting;
#[cfg(test)]
mod tests;

pub use game::Game;
