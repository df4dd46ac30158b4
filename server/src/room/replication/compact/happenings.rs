//! The hits, deaths, timeline events and projectiles that each client is told of.

use glam::Vec3;
use hitframe_shared::compact::{Bits, Happening, Happenings, Writer};
use hitframe_shared::wire::server_message;
use hitframe_shared::{ActorId, Tick, Verdict, VerdictKind};
use hitframe_sim::{Actor, Projectile, World};

use crate::room::replication::interest::Known;
use crate::room::replication::write;

#[derive(Clone, Copy, Debug)]
struct Noted {
    tick: Tick,
    /// Those who see this actor are told.
    subject: ActorId,
    /// The attacker or the killer, who is named to those who see it too.
    other: Option<ActorId>,
    happening: Happening,
}

/// All that has happened since the last update.
#[derive(Debug, Default)]
pub struct Chronicle(Vec<Noted>);

fn slot(id: ActorId) -> u32 {
    id.slot() as u32
}

fn steps(vector: Vec3, step: f32) -> [i32; 3] {
    (vector / step).round().as_ivec3().into()
}

impl Chronicle {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn note_tick(&mut self, world: &World) {
        let tick = world.tick();
        for event in world.events() {
            let happening = Happening::Timeline {
                actor: slot(event.actor),
                skill: event.skill.0.into(),
                event: event.index as u32,
            };
            self.0.push(Noted { tick, subject: event.actor, other: None, happening });
        }
        for verdict in world.verdicts().iter().filter(|verdict| verdict.kind != VerdictKind::Missed) {
            let (subject, other) = (verdict.target, Some(verdict.attacker));
            self.0.push(Noted { tick, subject, other, happening: touch(world, verdict) });
        }
    }

    pub fn note_death(&mut self, world: &World, dead: &Actor) {
        let happening = Happening::Died { actor: slot(dead.id), killer: None };
        self.0.push(Noted { tick: world.tick(), subject: dead.id, other: dead.killed_by, happening });
    }

    /// `flying` has the projectiles in view, and `known` those that the client knows of. Both are in order of id.
    pub fn tell(
        &self,
        world: &World,
        view: &[Known],
        flying: &[&Projectile],
        known: &mut Vec<u32>,
        stream: &mut Vec<u8>,
    ) {
        let seen = |id: ActorId| {
            let index = view.binary_search_by_key(&id.slot(), |known| known.id.slot()).ok()?;
            (view[index].id == id).then_some(slot(id))
        };
        let mut list = Vec::new();
        for &Noted { tick, other, mut happening, .. } in self.0.iter().filter(|noted| seen(noted.subject).is_some()) {
            if let Happening::Verdict { attacker: named, .. } | Happening::Died { killer: named, .. } = &mut happening {
                *named = other.and_then(seen);
            }
            list.push((world.tick().since(tick) as u32, happening));
        }
        let ended = known.iter().filter(|id| flying.binary_search_by_key(*id, |projectile| projectile.id).is_err());
        list.extend(ended.map(|&id| (0, Happening::Ended { id: id as u16 })));
        let fired = flying.iter().filter(|projectile| known.binary_search(&projectile.id).is_err());
        list.extend(fired.map(|projectile| (0, flight(world, projectile, seen(projectile.owner())))));
        known.clear();
        known.extend(flying.iter().map(|projectile| projectile.id));
        if !list.is_empty() {
            let mut out = Writer::default();
            Happenings { tick: world.tick().0 as u16, list }.write(&mut out, 0);
            write(stream, server_message::Body::Happenings(out.to_bytes().into()));
        }
    }
}

fn touch(world: &World, verdict: &Verdict) -> Happening {
    let feet = world.actor(verdict.target).map_or(verdict.at, |target| target.motor.pose().pos);
    Happening::Verdict {
        target: slot(verdict.target),
        attacker: None,
        kind: verdict.kind as u32,
        skill: verdict.skill.0.into(),
        age: verdict.tick.since(verdict.skill_started) as u32,
        swing: verdict.swing.into(),
        part: verdict.part.0.into(),
        projectile: verdict.projectile,
        damage: verdict.damage as u32,
        held: verdict.held_ticks,
        at: steps(verdict.at - feet, Happening::TOUCH_STEP),
    }
}

fn flight(world: &World, projectile: &Projectile, owner: Option<u32>) -> Happening {
    let (pack, (row, flown)) = (world.pack(), projectile.row_and_ticks());
    Happening::Fired {
        id: projectile.id as u16,
        owner,
        skill: projectile.skill.0.into(),
        row: row.into(),
        flown,
        pos: steps(projectile.position(pack), Happening::FLIGHT_STEP),
        velocity: steps(projectile.velocity(pack), Happening::FLIGHT_STEP),
    }
}
