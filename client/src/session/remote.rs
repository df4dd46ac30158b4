//! One actor's recent updates, and its pose between them.

use std::collections::VecDeque;
use std::sync::Arc;

use hitframe_shared::wire::{PlayerInfo, Pos, ServerOrder};
use hitframe_shared::{ActorId, Pose, SkillId, State};

use super::{ActorPicture, Catalogue};

/// More than the playhead can lag, so it only matters to a game that has stopped drawing.
const MOST_KEYS: usize = 128;

#[derive(Clone, Copy, Debug)]
struct Key {
    tick: f64,
    pose: Pose,
    hp: i32,
    state: State,
    skill: SkillId,
    started_tick: u64,
}

impl Key {
    fn new(tick: u64, pos: Option<Pos>, yaw: f32, hp: i32, state: &str, skill: u32, started_tick: u64) -> Self {
        let (pose, state) =
            (Pose { pos: pos.unwrap_or_default().into(), yaw }, State::named(state).unwrap_or_default());
        Self { tick: tick as f64, pose, hp, state, skill: SkillId(skill), started_tick }
    }

    /// The moment at which its state began.
    fn began(&self) -> f64 {
        self.started_tick as f64 - 1.0
    }
}

#[derive(Clone, Debug)]
pub struct Remote {
    name: Arc<str>,
    role: Arc<str>,
    team: Option<u32>,
    animations: [Arc<str>; State::ALL.len()],
    /// Oldest first, and never empty.
    keys: VecDeque<Key>,
    /// The last two keys have the same pose.
    resting: bool,
}

impl Remote {
    pub fn new(player: PlayerInfo, catalogue: &Catalogue) -> Self {
        let PlayerInfo { tick, transform, direction, hp, state, skill_id, started_tick, name, role, team, .. } = player;
        let keys = [Key::new(tick, transform, direction, hp, &state, skill_id, started_tick)].into();
        Self {
            animations: catalogue.state_animations(&role),
            name: name.into(),
            role: role.into(),
            team,
            keys,
            resting: false,
        }
    }

    /// Takes an update. `drawn` is the tick on screen, and `interval` the most ticks between two updates.
    pub fn hear(&mut self, tick: u64, heard: &ServerOrder, drawn: f64, interval: u32) {
        let key = Key::new(
            tick,
            heard.transform,
            heard.direction,
            heard.hp,
            &heard.state,
            heard.skill_id,
            heard.started_tick,
        );
        let last = self.keys[self.keys.len() - 1];
        if key.tick <= last.tick || !key.pose.is_finite() {
            return;
        }
        // The server is silent about an actor at rest, so it set off only just now. And what is on screen stays put.
        let set_off = if self.resting { key.tick - f64::from(interval) } else { last.tick }.max(drawn);
        if last.tick < set_off && set_off < key.tick {
            self.keys.push_back(Key { tick: set_off, ..last });
        }
        self.resting = key.pose == last.pose;
        self.keys.push_back(key);
        self.keys.drain(..self.keys.len().saturating_sub(MOST_KEYS));
    }

    pub fn draw(&mut self, id: ActorId, tick: f64, catalogue: &Catalogue) -> ActorPicture {
        while self.keys.get(1).is_some_and(|next| next.tick <= tick) {
            self.keys.pop_front();
        }
        let (mut shown, mut pose) = (self.keys[0], self.keys[0].pose);
        // A respawn is a jump, and not a slide across the arena.
        if let Some(next) = self.keys.get(1).filter(|next| shown.state != State::Dead || next.state == State::Dead) {
            pose = pose.lerp(next.pose, ((tick - shown.tick) / (next.tick - shown.tick)).max(0.0) as f32);
            if next.started_tick != shown.started_tick && next.began() <= tick {
                shown = *next;
            }
        }
        let skill = (shown.state == State::Skill).then_some(shown.skill);
        let animation = skill.and_then(|skill| catalogue.skill_animation(skill));
        ActorPicture {
            id,
            name: self.name.clone(),
            role: self.role.clone(),
            team: self.team,
            pose,
            hp: shown.hp,
            state: shown.state,
            skill,
            started_tick: shown.started_tick,
            animation: animation.unwrap_or(&self.animations[shown.state as usize]).clone(),
            animation_seconds: ((tick - shown.began()).max(0.0) / f64::from(catalogue.tick_rate)) as f32,
        }
    }
}
