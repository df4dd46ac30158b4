//! Custom messages, from when they are given until the server has said that it has them.

use std::collections::VecDeque;

use hitframe_shared::wire::CustomMessage;

use crate::Error;

/// Those that wait for a stream that is not moving.
const MOST_KEPT: usize = 256;

#[derive(Clone, Debug)]
pub struct Messages {
    kept: VecDeque<CustomMessage>,
    /// How many came before those.
    taken: u64,
    /// How many of those have gone to the present stream.
    written: usize,
}

impl Messages {
    /// For a server that has `taken` so many.
    pub fn after(taken: u64) -> Self {
        Self { kept: VecDeque::new(), taken, written: 0 }
    }

    pub fn push(&mut self, message: CustomMessage) -> Result<(), Error> {
        (self.kept.len() < MOST_KEPT).then(|| self.kept.push_back(message)).ok_or(Error::Backlog)
    }

    pub fn poll(&mut self) -> Option<CustomMessage> {
        self.kept.get(self.written).cloned().inspect(|_| self.written += 1)
    }

    pub fn hear(&mut self, taken: u64) {
        let arrived = taken.saturating_sub(self.taken).min(self.written as u64) as usize;
        self.kept.drain(..arrived);
        (self.taken, self.written) = (taken, self.written - arrived);
    }

    /// Takes on what the stream of `old` did not deliver.
    pub fn take_over(&mut self, mut old: Self) {
        old.hear(self.taken);
        self.kept = old.kept;
    }
}
