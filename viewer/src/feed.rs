//! What connects a viewer to a server.

use std::sync::Arc;

use crossbeam_channel::{Receiver, Sender};
use hitframe_shared::LinkHandle;
use hitframe_shared::frame::{Control, Frame};

/// Frames in, commands out. The viewer never blocks on either channel.
pub struct Feed {
    /// A frame for each tick. Ticks that never arrive are counted as lost.
    pub frames: Receiver<Arc<Frame>>,
    /// Pause, step and speed.
    pub controls: Sender<Control>,
    /// The join address, which is shown and can be copied.
    pub address: String,
    /// When `frames` disconnects: close the window, or else keep the last frame and say "disconnected".
    pub close_on_end: bool,
    /// The simulated link of the clients that run in this process, if there are any.
    pub link: Option<LinkHandle>,
}
