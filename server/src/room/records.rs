//! What clients have been told about each actor, in the plain protocol's terms.

use std::ops::Range;
use std::sync::Arc;

use hitframe_shared::wire::{ActorDetails, OrderType, PlayerInfo, ServerOrder};
use hitframe_shared::{Custom, EffectIndex, RoleIndex, State};
use hitframe_sim::{Actor, World};

/// What the last update knew about the actor in one slot.
#[derive(Clone, Debug, Default)]
pub struct Record {
    /// Its `actor_id` is 0 while the slot is empty.
    pub state: ServerOrder,
    name: Arc<str>,
    role: RoleIndex,
    team: Option<u32>,
    effects: Vec<EffectIndex>,
    custom: Custom,
    /// Where it is among the encoded actors.
    pub bytes: Range<usize>,
    /// The updates in which it first appeared, and in which its state and its details last changed.
    pub appeared: u64,
    pub changed: u64,
    pub detailed: u64,
}

impl Record {
    /// Catches up with `actor` for the update numbered `update`. `scratch` only saves an allocation.
    pub fn follow(&mut self, world: &World, actor: &Actor, update: u64, scratch: &mut ServerOrder) {
        describe(world, actor, scratch);
        if self.state.actor_id != scratch.actor_id {
            (self.appeared, self.name) = (update, actor.name.clone());
        }
        if self.state != *scratch {
            std::mem::swap(&mut self.state, scratch);
            self.changed = update;
        }
        let effects = world.effects_on(actor.id).map(|(effect, _)| effect);
        let same = (self.role, self.team, &self.custom) == (actor.motor.role(), actor.team, &actor.custom);
        if !same || !self.effects.iter().copied().eq(effects.clone()) {
            (self.role, self.team, self.effects) = (actor.motor.role(), actor.team, effects.collect());
            self.detailed = update;
        }
        self.custom.clone_from(&actor.custom);
    }

    /// Forgets what points into a pack that has been replaced.
    pub fn forget_details(&mut self, update: u64) {
        (self.role, self.effects, self.detailed) = (RoleIndex(0), Vec::new(), update);
    }

    pub fn details(&self, world: &World) -> ActorDetails {
        let pack = world.pack();
        ActorDetails {
            actor_id: self.state.actor_id,
            role: pack[self.role].name.clone(),
            team: self.team,
            effects: self.effects.iter().map(|&effect| pack[effect].name.clone()).collect(),
            custom: self.custom.to_wire(),
        }
    }

    pub fn info(&self, world: &World) -> PlayerInfo {
        let ActorDetails { actor_id, role, team, effects, custom } = self.details(world);
        let ServerOrder { skill_id, direction, transform, hp, state, started_tick, frozen_ticks, placed_tick, .. } =
            self.state.clone();
        let (name, tick) = (self.name.to_string(), world.tick().0);
        PlayerInfo {
            actor_id,
            name,
            role,
            transform,
            direction,
            hp,
            state,
            skill_id,
            started_tick,
            tick,
            team,
            effects,
            custom,
            frozen_ticks,
            placed_tick,
        }
    }
}

/// Fills `message` in, keeping its string's memory.
fn describe(world: &World, actor: &Actor, message: &mut ServerOrder) {
    let (motor, mut state) = (&actor.motor, std::mem::take(&mut message.state));
    state.replace_range(.., motor.state().name());
    let order = match motor.state() {
        State::Walk => OrderType::Walk,
        State::Run => OrderType::Run,
        State::Skill => OrderType::Skill,
        _ => OrderType::Stop,
    };
    *message = ServerOrder {
        actor_id: actor.id.into(),
        order: order.into(),
        skill_id: motor.playing().map_or(0, |playing| world.pack()[playing.skill].id.0),
        direction: motor.pose().yaw,
        transform: Some(motor.pose().pos.into()),
        hp: actor.hp,
        state,
        started_tick: motor.state_started().0,
        frozen_ticks: motor.frozen_ticks(),
        airborne: motor.is_airborne(),
        placed_tick: actor.placed.0,
        resource: motor.resource(world.pack(), world.tick()).unwrap_or(0.0) as u32,
        guard: world.guard(actor).unwrap_or(0.0) as u32,
    };
}
