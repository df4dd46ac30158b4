//! Hands frames to viewers without ever waiting for one.

use std::sync::Arc;

use hitframe_shared::frame::Frame;

/// What became of a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Delivery {
    Taken,
    NoRoom,
    Gone,
}

/// The way to one viewer. It must not block.
pub type Watcher = Box<dyn FnMut(Arc<Frame>) -> Delivery + Send>;

#[derive(Default)]
pub struct Watchers {
    /// Each with whether it has the latest frame.
    watchers: Vec<(Watcher, bool)>,
    latest: Option<Arc<Frame>>,
}

impl Watchers {
    pub fn add(&mut self, watcher: Watcher) {
        self.watchers.push((watcher, false));
    }

    pub fn is_empty(&self) -> bool {
        self.watchers.is_empty()
    }

    pub fn latest(&self) -> Option<&Frame> {
        self.latest.as_deref()
    }

    pub fn replace_latest(&mut self, frame: Frame) {
        self.latest = Some(Arc::new(frame));
        self.watchers.iter_mut().for_each(|(_, has_it)| *has_it = false);
    }

    /// Offers the latest frame to those who lack it, so that even a slow viewer ends on the tick of a pause.
    pub fn deliver(&mut self) {
        let Some(frame) = &self.latest else { return };
        self.watchers.retain_mut(|(watcher, has_it)| {
            let delivery = if *has_it { Delivery::Taken } else { watcher(frame.clone()) };
            *has_it = delivery == Delivery::Taken;
            delivery != Delivery::Gone
        });
        if self.watchers.is_empty() {
            self.latest = None;
        }
    }
}
