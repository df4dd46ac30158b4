//! What the viewer knows and what the user chose. Nothing here needs a window, a graphics adapter or a clock.

mod camera;
mod cutaway;
mod ghosts;
mod history;
mod lens;
mod look;
mod picking;
mod places;
mod transport;
mod verdict_log;
mod view;

pub use camera::Camera;
pub use cutaway::{Cutaway, floor_under};
pub use ghosts::{Ghost, ghosts};
pub use history::History;
pub use lens::Lens;
pub use look::{Look, Pattern, conditions};
pub use picking::pick;
pub use places::{Place, Places};
pub use transport::Transport;
pub use verdict_log::{LoggedVerdict, VerdictFilter};
pub use view::View;
