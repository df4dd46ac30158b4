//! Swaps the game under a running world.

use std::sync::Arc;

use hitframe_shared::pack::{Pack, Spawner};
use hitframe_shared::{ActorId, RoleIndex};

use crate::history::History;
use crate::{Rejected, World};

impl World {
    /// Roles and effects are matched by name, and skills by id. What is playing or flying goes on if it is unchanged.
    pub(crate) fn reload(&mut self, new: Arc<Pack>) -> Result<(), Rejected> {
        if new.rules.tick_rate != self.pack.rules.tick_rate {
            return Err(Rejected::TickRateChanged);
        }
        let old = self.pack.clone();
        let roles: Vec<_> = old.roles.iter().map(|role| new.role_named(&role.name)).collect();
        let unmanned = self.rehome_monsters(&new, &roles);

        let (now, truth) = (self.tick(), &mut self.truth);
        let same_level = old.level == new.level;
        let mut misplaced = Vec::new();
        for actor in truth.actors.slots.iter_mut().flatten() {
            let was = &old[actor.motor.role()];
            let role = roles[usize::from(actor.motor.role().0)].unwrap_or_default();
            actor.motor.reload(&old, &new, role, now.after(1));
            actor.hp = if actor.hp == was.hp { new[role].hp } else { actor.hp.min(new[role].hp) };
            actor.placed = now;
            if !actor.motor.is_dead() && (!same_level || was.body != new[role].body) {
                misplaced.push((actor.id, actor.motor.pose()));
            }
        }
        truth
            .projectiles
            .retain_mut(|flying| new.same_skill(&old, flying.skill).map(|skill| flying.skill = skill).is_some());
        truth.held.reload(&old, &new);

        truth
            .afflictions
            .retain_mut(|active| new.same_effect(&old, active.effect).map(|effect| active.effect = effect).is_some());
        truth.afflictions.sort_by_key(|active| (active.target, active.effect));

        self.adopt(new);
        // Old strides point into the old pack.
        self.truth.history = History::new(&self.pack.rules, self.figures.is_animated());
        let actors = &self.truth.actors;
        actors.iter().for_each(|actor| self.truth.history.begin(actor, actors.slots.len()));

        for (id, pose) in misplaced {
            // With the level gone, a place below the floor is none.
            let lifted = hitframe_shared::Pose { pos: pose.pos.with_y(0.0), ..pose };
            let _ = self.teleport(id, pose).or_else(|_| self.teleport(id, lifted));
        }
        // A world that is too full for a spawner's monsters runs on without them.
        unmanned.into_iter().for_each(|spawner| _ = self.man_spawner(spawner));
        Ok(())
    }

    /// Keeps the monsters of spawners that are unchanged, removes the others, and returns the spawners that have none.
    fn rehome_monsters(&mut self, new: &Pack, roles: &[Option<RoleIndex>]) -> Vec<usize> {
        let mut unmanned: Vec<_> = (0..new.spawners.len()).filter(|_| self.truth.spawning).collect();
        let successor = |was: &Spawner| {
            let same = Spawner { role: roles[usize::from(was.role.0)]?, ..*was };
            unmanned.iter().position(|&index| new.spawners[index] == same).map(|place| unmanned.remove(place) as u16)
        };
        let successors: Vec<_> = self.pack.spawners.iter().map(successor).collect();
        let successor = |spawner: u16| successors[usize::from(spawner)];
        let orphans =
            self.truth.monsters.iter().filter(|monster| monster.spawner.is_some_and(|old| successor(old).is_none()));
        for id in orphans.map(|monster| monster.id).collect::<Vec<ActorId>>() {
            let _ = self.remove(id);
        }
        self.truth.monsters.iter_mut().for_each(|monster| monster.spawner = monster.spawner.and_then(successor));
        unmanned
    }
}
