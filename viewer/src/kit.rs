//! What another window needs to draw with the viewer's renderer and share its event loop, as `hitframe play` does.

pub use crate::model::{Lens, Look};
pub use crate::palette::{ATTACK, legible, of_look, of_verdict};
pub use crate::scene::{Finish, Scene};
pub use crate::ui::help::key_list;
pub use crate::ui::link_panel::link_controls;
pub use crate::ui::text::{name as safe_name, safe as safe_text, verdict as verdict_name};
pub use crate::ui::theme;
pub use crate::ui::widgets::{bar, heading, note};
pub use crate::window::{Screen, run_screen};
