//! A game's settings, and the exact arithmetic between its frames and its ticks.

use serde::{Deserialize, Serialize};

use super::{Frames, Length};

/// Who wins when a defence starts in the tick in which a hit lands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Tie {
    /// The defence holds for that whole tick.
    #[default]
    Defender,
    /// The defence holds from the next tick.
    Attacker,
}

/// The settings that the running game needs.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rules {
    /// Ticks in a second.
    pub tick_rate: u32,
    /// Updates in a second to each client. More than `tick_rate` means `tick_rate`.
    pub send_rate: u32,
    /// Table frames in a second.
    pub frame_rate: u32,
    /// The tie rule.
    pub tie: Tie,
    /// How far back a hit may meet its target.
    pub max_rewind_ms: u32,
    /// How far a client sees, in metres.
    pub view_range: f32,
    /// Whether the dead come back.
    pub respawn: bool,
    /// How long they stay dead first.
    pub respawn_ms: u32,
    /// The highest step that is climbed, in metres.
    pub step_height: f32,
    /// The steepest slope that is climbed, in radians.
    pub max_slope: f32,
    /// In metres a second squared.
    pub gravity: f32,
    /// An actor who falls below this height dies. Left out: some way below the level's lowest point.
    pub kill_height: Option<f32>,
    /// How long an order for a skill or a jump waits for its turn. At 0 it is dropped.
    pub input_buffer_ms: u32,
    /// How long a hit on a lagging player may wait for a defence that is still on its way.
    pub defence_grace_ms: u32,
    /// How long the actor of a player whose connection was lost waits for it to come back.
    pub reconnect_grace_ms: u32,
    /// The bytes of updates that one client is sent in a second. At 0 there is no limit.
    pub send_budget: u32,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            tick_rate: 60,
            send_rate: 30,
            frame_rate: 60,
            tie: Tie::Defender,
            max_rewind_ms: 300,
            view_range: 40.0,
            respawn: true,
            respawn_ms: 5_000,
            step_height: 0.35,
            max_slope: 50_f32.to_radians(),
            gravity: 9.81,
            kill_height: None,
            input_buffer_ms: 0,
            defence_grace_ms: 0,
            reconnect_grace_ms: 15_000,
            send_budget: 64_000,
        }
    }
}

/// The part of one tick that a window covers. The tick runs from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Span {
    /// Where it starts to act.
    pub start: f32,
    /// Where it stops.
    pub end: f32,
    /// This is the first tick in which the window acts.
    pub opens: bool,
    /// This is the last.
    pub closes: bool,
}

impl Rules {
    /// The length of a tick in seconds.
    pub fn tick_seconds(&self) -> f32 {
        1.0 / self.tick_rate as f32
    }

    /// Updates in a second, as they are really sent.
    pub fn updates_per_second(&self) -> u32 {
        self.send_rate.min(self.tick_rate)
    }

    /// The ticks that it takes for `frames` to pass.
    pub fn ticks_for_frames(&self, frames: u32) -> u32 {
        (u64::from(frames) * u64::from(self.tick_rate)).div_ceil(self.frame_rate.into()) as u32
    }

    /// The ticks that it takes for `ms` to pass.
    pub fn ticks_for_ms(&self, ms: u32) -> u32 {
        (u64::from(ms) * u64::from(self.tick_rate)).div_ceil(1_000) as u32
    }

    /// The ticks that a skill of this length lasts: at least one.
    pub fn ticks_for(&self, length: Length) -> u32 {
        match length {
            Length::Frames(frames) => self.ticks_for_frames(frames).max(1),
            Length::Seconds(seconds) => whole_steps(seconds, self.tick_rate).max(1),
        }
    }

    /// The frames that a skill of this length lasts: at least one.
    pub fn frames_for(&self, length: Length) -> u32 {
        match length {
            Length::Frames(frames) => frames.max(1),
            Length::Seconds(seconds) => whole_steps(seconds, self.frame_rate).max(1),
        }
    }

    /// Skill time in frames, at `share` of the tick that follows `elapsed` whole ticks of the skill.
    pub fn frame_time(&self, elapsed: u32, share: f32) -> f64 {
        (f64::from(elapsed) + f64::from(share)) * f64::from(self.frame_rate) / f64::from(self.tick_rate)
    }

    /// When `frame` begins in the tick that follows `elapsed` whole ticks of the skill, if it begins in that tick.
    #[inline]
    pub fn start_of(&self, frame: u32, elapsed: u32) -> Option<f32> {
        self.span(Frames::only(frame), elapsed).filter(|span| span.opens).map(|span| span.start)
    }

    /// What `frames` covers of the tick that follows `elapsed` whole ticks of the skill.
    #[inline]
    pub fn span(&self, frames: Frames, elapsed: u32) -> Option<Span> {
        // Whole numbers of 1 / (tick_rate × frame_rate) seconds, so that no edge is lost to rounding.
        let tick_length = u64::from(self.frame_rate);
        let tick_start = u64::from(elapsed) * tick_length;
        let tick_end = tick_start + tick_length;
        let open = u64::from(frames.from - 1) * u64::from(self.tick_rate);
        let close = u64::from(frames.to) * u64::from(self.tick_rate);
        (open < tick_end && close > tick_start).then(|| Span {
            start: (open.max(tick_start) - tick_start) as f32 / tick_length as f32,
            end: (close.min(tick_end) - tick_start) as f32 / tick_length as f32,
            opens: open >= tick_start,
            closes: close <= tick_end,
        })
    }
}

/// Rounds up, except for the 20 µs by which a clip's stored length may overshoot a whole step.
fn whole_steps(seconds: f32, rate: u32) -> u32 {
    ((f64::from(seconds) - 2e-5) * f64::from(rate)).ceil() as u32
}
