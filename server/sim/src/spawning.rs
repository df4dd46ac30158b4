//! Puts actors into the world, moves them about in it, and takes them out.

use hitframe_shared::frame::Mood;
use hitframe_shared::limits::{MAX_ACTORS, WORLD_EXTENT};
use hitframe_shared::motion::Motor;
use hitframe_shared::pack::Spawner;
use hitframe_shared::{ActorId, Pose, wrap_angle};

use crate::actor::Actor;
use crate::hits::Ledger;
use crate::monsters::Monster;
use crate::{Join, Rejected, World};

impl World {
    /// Adds an actor, who first acts in the coming tick.
    pub fn join(&mut self, mut join: Join) -> Result<ActorId, Rejected> {
        self.consult(|rules, world| rules.join(world, &mut join)).transpose().map_err(Rejected::ByRules)?;
        self.spawn(join, None)
    }

    fn spawn(&mut self, join: Join, spawner: Option<u16>) -> Result<ActorId, Rejected> {
        let Join { name, role, team, at, monster } = join;
        let hp = self.pack.roles.get(usize::from(role.0)).ok_or(Rejected::NoSuchRole)?.hp;
        let home = at.map(|at| self.checked_place(at)).transpose()?;
        if self.actor_count() >= MAX_ACTORS {
            return Err(Rejected::Full);
        }
        let id = self.truth.actors.claim();
        let (pose, placed) = (self.find_place(id, role, home), self.truth.tick);
        let (motor, ledger) = (Motor::new(&self.pack, role, pose, placed.after(1)), Ledger::roomy());
        // Monsters that share a spawner each keep a place of their own.
        let home = if monster { Some(pose) } else { home };
        let (custom, rewind_ms, next_rewind_ms, lag_ms, pitch, guard, returns, revived, killed_by) = Default::default();
        self.truth.actors.slots[id.slot()] = Some(Actor {
            id,
            motor,
            hp,
            team,
            name,
            custom,
            rewind_ms,
            next_rewind_ms,
            lag_ms,
            pitch,
            guard,
            placed,
            returns,
            revived,
            killed_by,
            home,
            ledger,
        });
        if let Some(index) = self.monster_index(id).err().filter(|_| monster) {
            self.truth.monsters.insert(index, Monster { id, spawner, mood: Mood::Waiting });
        }
        self.arrive(id);
        self.consult(|rules, world| rules.spawned(world, id));
        Ok(id)
    }

    /// Takes an actor out of the world.
    pub fn remove(&mut self, id: ActorId) -> Result<(), Rejected> {
        self.actor(id).ok_or(Rejected::NoSuchActor)?;
        self.consult(|rules, world| rules.leave(world, id));
        self.truth.actors.remove(id);
        if let Ok(index) = self.monster_index(id) {
            self.truth.monsters.remove(index);
        }
        self.bodies.remove(id);
        self.spiral.forget();
        Ok(())
    }

    /// Puts an actor at `to`, or at the nearest place with room. No hit is rewound to before this.
    pub fn teleport(&mut self, id: ActorId, to: Pose) -> Result<(), Rejected> {
        let (role, to) = (self.actor_mut(id)?.motor.role(), self.checked_place(to)?);
        self.bodies.remove(id);
        self.spiral.forget();
        let pose = self.find_place(id, role, Some(to));
        self.actor_mut(id)?.motor.place(pose);
        self.arrive(id);
        Ok(())
    }

    /// Brings back the dead whose time has come.
    pub(crate) fn respawn(&mut self) {
        let tick = self.truth.tick;
        while let Some((_, id)) = self.truth.returning.pop_front_if(|(due, _)| *due <= tick) {
            let Some((role, home)) = self.actor(id).map(|actor| (actor.motor.role(), actor.home)) else { continue };
            let pose = self.find_place(id, role, home);
            if let Some(actor) = self.truth.actors.get_mut(id) {
                (actor.hp, actor.guard, actor.returns) = (self.pack[role].hp, Default::default(), None);
                actor.revived = Some(tick);
                actor.motor.revive(pose, tick.after(1));
            }
            self.arrive(id);
            self.consult(|rules, world| rules.spawned(world, id));
        }
    }

    pub(crate) fn start_spawners(&mut self) -> Result<(), Rejected> {
        let idle = if std::mem::replace(&mut self.truth.spawning, true) { 0 } else { self.pack.spawners.len() };
        (0..idle).try_for_each(|spawner| self.man_spawner(spawner))
    }

    /// Its monsters are named after their role, and numbered through the table.
    pub(crate) fn man_spawner(&mut self, index: usize) -> Result<(), Rejected> {
        let Spawner { role, at, count, team, .. } = self.pack.spawners[index];
        let first = self.pack.first_monster_number(index);
        (first..first + count).try_for_each(|number| {
            let name = format!("{} {number}", self.pack[role].name).into();
            self.spawn(Join { name, role, team: Some(team), at: Some(at), monster: true }, Some(index as u16)).map(drop)
        })
    }

    pub(crate) fn spawner_of(&self, id: ActorId) -> Option<&Spawner> {
        let spawner = self.truth.monsters[self.monster_index(id).ok()?].spawner?;
        Some(&self.pack.spawners[usize::from(spawner)])
    }

    fn checked_place(&self, at: Pose) -> Result<Pose, Rejected> {
        let has_floor = self.pack.level.is_some() || at.pos.y >= 0.0;
        let fits = at.is_finite() && has_floor && at.pos.abs().max_element() <= WORLD_EXTENT;
        if fits { Ok(Pose { yaw: wrap_angle(at.yaw), ..at }) } else { Err(Rejected::OutOfWorld) }
    }

    fn arrive(&mut self, id: ActorId) {
        self.truth.actors.get_mut(id).into_iter().for_each(|actor| actor.placed = self.truth.tick);
        self.truth.held.lose_track_of(id);
        let actors = &self.truth.actors;
        let Some(actor) = actors.get(id) else { return };
        self.truth.history.begin(actor, actors.slots.len());
        if !actor.motor.is_dead() {
            self.bodies.add(actor, actors, &self.roles);
        }
    }
}
