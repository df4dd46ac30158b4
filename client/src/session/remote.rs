//! One actor's recent updates, and its pose between them.

use std::collections::VecDeque;
use std::sync::Arc;

use hitframe_shared::wire::{ActorDetails, PlayerInfo, ServerOrder};
use hitframe_shared::{ActorId, Custom, Pose, SkillId, State};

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
    frozen_ticks: f64,
    placed_tick: u64,
    airborne: bool,
    resource: u32,
    guard: u32,
}

impl Key {
    fn new(tick: u64, heard: &ServerOrder) -> Self {
        let ServerOrder { hp, started_tick, placed_tick, airborne, resource, guard, .. } = *heard;
        let pose = Pose { pos: heard.transform.unwrap_or_default().into(), yaw: heard.direction };
        let (state, skill) = (State::named(&heard.state).unwrap_or_default(), SkillId(heard.skill_id));
        let (tick, frozen_ticks) = (tick as f64, heard.frozen_ticks.into());
        Self { tick, pose, hp, state, skill, started_tick, frozen_ticks, placed_tick, airborne, resource, guard }
    }

    /// The moment at which its state began.
    fn began(&self) -> f64 {
        self.started_tick as f64 - 1.0
    }
}

#[derive(Clone, Debug, Default)]
pub struct Remote {
    name: Arc<str>,
    role: Arc<str>,
    team: Option<u32>,
    effects: Arc<[String]>,
    custom: Custom,
    animations: [Arc<str>; State::ALL.len()],
    /// Oldest first, and never empty.
    keys: VecDeque<Key>,
    /// The last two keys have the same pose.
    resting: bool,
}

impl Remote {
    pub fn new(player: PlayerInfo, catalogue: &Catalogue) -> Self {
        let PlayerInfo { actor_id, role, team, effects, custom, name, tick, .. } = player;
        let PlayerInfo { transform, direction, hp, state, skill_id, started_tick, frozen_ticks, placed_tick, .. } =
            player;
        let heard = ServerOrder {
            transform,
            direction,
            hp,
            state,
            skill_id,
            started_tick,
            frozen_ticks,
            placed_tick,
            ..ServerOrder::default()
        };
        let mut remote = Self { name: name.into(), keys: [Key::new(tick, &heard)].into(), ..Self::default() };
        remote.hear_details(ActorDetails { actor_id, role, team, effects, custom }, catalogue);
        remote
    }

    pub fn hear_details(&mut self, details: ActorDetails, catalogue: &Catalogue) {
        self.animations = catalogue.state_animations(&details.role);
        (self.role, self.team) = (details.role.into(), details.team);
        (self.effects, self.custom) = (details.effects.into(), Custom::from_wire(details.custom));
    }

    /// Takes an update. `drawn` is the tick on screen, and `interval` the most ticks between two updates.
    pub fn hear(&mut self, tick: u64, heard: &ServerOrder, drawn: f64, interval: u32) {
        let (key, last) = (Key::new(tick, heard), self.keys[self.keys.len() - 1]);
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
        // A respawn or a teleport is a jump, and not a slide across the arena.
        if let Some(next) = self.keys.get(1).filter(|next| next.placed_tick == shown.placed_tick) {
            let share = ((tick - shown.tick) / (next.tick - shown.tick)).max(0.0);
            pose = pose.lerp(next.pose, share as f32);
            if next.started_tick == shown.started_tick {
                shown.frozen_ticks += (next.frozen_ticks - shown.frozen_ticks) * share;
            } else if next.began() <= tick {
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
            animation_seconds: ((tick - shown.began() - shown.frozen_ticks).max(0.0) / f64::from(catalogue.tick_rate))
                as f32,
            airborne: shown.airborne,
            resource: shown.resource,
            guard: shown.guard,
            effects: self.effects.clone(),
            custom: self.custom.clone(),
        }
    }
}
