//! Pause, step and speed: commands for the server, and what it should be doing once they arrive.

use std::collections::VecDeque;

use hitframe_shared::frame::Control;

/// How long a command is believed without a frame that shows it.
const PATIENCE_SECONDS: f64 = 1.0;

#[derive(Default)]
pub struct Transport {
    now: f64,
    server_paused: bool,
    /// The changes of `paused` that were asked for and not yet seen, each with when it was asked.
    awaited: VecDeque<(bool, f64)>,
    outbox: Vec<Control>,
}

impl Transport {
    /// Takes what the latest frame says, at `now` seconds.
    pub fn observe(&mut self, paused: bool, now: f64) {
        (self.server_paused, self.now) = (paused, now);
        self.awaited.retain(|&(_, asked)| now - asked < PATIENCE_SECONDS);
        self.awaited.pop_front_if(|(wanted, _)| *wanted == paused);
    }

    /// Whether the server is paused, or will be once the commands under way arrive.
    pub fn expects_pause(&self) -> bool {
        self.awaited.back().map_or(self.server_paused, |&(paused, _)| paused)
    }

    /// Seconds until an unanswered command is given up.
    pub fn patience_left(&self) -> Option<f64> {
        self.awaited.front().map(|&(_, asked)| asked + PATIENCE_SECONDS - self.now)
    }

    pub fn toggle_pause(&mut self) {
        let pause = !self.expects_pause();
        self.awaited.push_back((pause, self.now));
        self.outbox.push(if pause { Control::Pause } else { Control::Resume });
    }

    pub fn step(&mut self, ticks: u32) {
        if !self.expects_pause() {
            self.awaited.push_back((true, self.now));
        }
        self.outbox.push(Control::Step(ticks));
    }

    pub fn set_speed(&mut self, speed: f32) {
        self.outbox.push(Control::Speed(speed));
    }

    pub fn take_controls(&mut self) -> Vec<Control> {
        std::mem::take(&mut self.outbox)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn presses_alternate_however_late_the_frames_are() {
        let mut transport = Transport::default();
        for (paused, now) in [(false, 0.0), (false, 0.1), (true, 0.2), (false, 0.3)] {
            transport.observe(paused, now);
            transport.toggle_pause();
        }
        assert_eq!(transport.take_controls(), [Control::Pause, Control::Resume, Control::Pause, Control::Resume]);
    }

    #[test]
    fn a_press_straight_after_a_step_resumes() {
        let mut transport = Transport::default();
        transport.step(1);
        transport.toggle_pause();
        assert_eq!(transport.take_controls(), [Control::Step(1), Control::Resume]);
    }

    #[test]
    fn a_resume_from_elsewhere_is_believed_at_once() {
        let mut transport = Transport::default();
        transport.toggle_pause();
        transport.observe(true, 0.1);
        transport.observe(false, 0.2);
        assert!(!transport.expects_pause());
    }

    #[test]
    fn a_pause_that_never_took_effect_is_given_up() {
        let mut transport = Transport::default();
        transport.toggle_pause();
        transport.observe(false, 0.5);
        assert!(transport.expects_pause());
        transport.observe(false, 1.5);
        assert!(!transport.expects_pause());
    }
}
