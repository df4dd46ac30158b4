//! Puts actors into the world, when they join and after they die.

use hitframe_shared::limits::{MAX_ACTORS, WORLD_EXTENT};
use hitframe_shared::motion::{Motor, Stride};
use hitframe_shared::{ActorId, Pose, wrap_angle};

use crate::actor::Actor;
use crate::hits::Ledger;
use crate::{Join, Rejected, World};

impl World {
    pub(crate) fn join(&mut self, join: &Join) -> Result<ActorId, Rejected> {
        let role = self.pack.roles.get(usize::from(join.role.0)).ok_or(Rejected::NoSuchRole)?;
        let in_world = |at: Pose| {
            at.is_finite()
                && (self.pack.level.is_some() || at.pos.y >= 0.0)
                && at.pos.abs().max_element() <= WORLD_EXTENT
        };
        if !join.at.is_none_or(in_world) {
            return Err(Rejected::OutOfWorld);
        } else if self.actor_count() >= MAX_ACTORS {
            return Err(Rejected::Full);
        }
        let (hp, id) = (role.hp, self.truth.actors.claim());
        let home = join.at.map(|at| Pose { yaw: wrap_angle(at.yaw), ..at });
        let (pose, spawned) = (self.find_place(id, join.role, home), self.truth.tick);
        let (motor, ledger) = (Motor::new(&self.pack, join.role, pose, spawned.after(1)), Ledger::new());
        let (name, team) = (join.name.clone(), join.team);
        self.truth.actors.slots[id.slot()] =
            Some(Actor { id, motor, hp, team, name, rewind_ms: 0.0, spawned, home, ledger });
        self.arrive(id, pose);
        Ok(id)
    }

    /// Brings back the dead whose time has come.
    pub(crate) fn respawn(&mut self) {
        let tick = self.truth.tick;
        while let Some((_, id)) = self.truth.returning.pop_front_if(|(due, _)| *due <= tick) {
            let Some((role, home)) = self.actor(id).map(|actor| (actor.motor.role(), actor.home)) else { continue };
            let pose = self.find_place(id, role, home);
            if let Some(actor) = self.truth.actors.get_mut(id) {
                (actor.hp, actor.spawned) = (self.pack[role].hp, tick);
                actor.motor.revive(pose, tick.after(1));
            }
            self.arrive(id, pose);
        }
    }

    fn arrive(&mut self, id: ActorId, pose: Pose) {
        let actors = &self.truth.actors;
        self.truth.history.row_mut(self.truth.tick, actors.slots.len()).strides[id.slot()] = Stride::still(pose);
        if let Some(actor) = actors.get(id) {
            self.bodies.add(actor, actors, &self.roles);
        }
    }
}
