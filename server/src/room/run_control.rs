//! Pause, step and slow motion: which beats of the clock run a tick.

use hitframe_shared::frame::{Control, Status};

#[derive(Clone, Copy, Debug)]
pub struct RunControl {
    paused: bool,
    steps_left: u32,
    speed: f32,
    /// The share of a tick that slow motion has saved up.
    credit: f32,
}

impl Default for RunControl {
    fn default() -> Self {
        Self { paused: false, steps_left: 0, speed: 1.0, credit: 0.0 }
    }
}

impl RunControl {
    pub fn apply(&mut self, control: Control) {
        match control {
            Control::Pause => (self.paused, self.steps_left) = (true, 0),
            Control::Resume => (self.paused, self.steps_left) = (false, 0),
            Control::Step(ticks) => (self.paused, self.steps_left) = (true, self.steps_left.saturating_add(ticks)),
            Control::Speed(speed) if Control::SPEED.contains(&speed) => self.speed = speed,
            Control::Speed(_) => {}
        }
    }

    /// Steps keep the pace of the clock, so that clients can follow them. A lone step never waits for slow motion.
    pub fn next_beat_ticks(&mut self) -> bool {
        if self.pace() == 0.0 {
            self.credit = 1.0 - self.speed;
            return false;
        }
        self.credit += self.speed;
        let ticks = self.credit >= 1.0 - 1e-4;
        if ticks {
            self.credit -= 1.0;
            self.steps_left = self.steps_left.saturating_sub(1);
        }
        ticks
    }

    /// The share of beats that run a tick just now.
    pub fn pace(&self) -> f32 {
        if self.paused && self.steps_left == 0 { 0.0 } else { self.speed }
    }

    pub fn status(&self) -> Status {
        Status { paused: self.paused, steps_left: self.steps_left, speed: self.speed, ..Status::default() }
    }
}
