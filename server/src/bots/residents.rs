//! Bots that run inside the server.

use std::sync::Arc;

use hitframe_shared::pack::Pack;
use hitframe_shared::{ActorId, RoleIndex};
use hitframe_sim::{Actor, Join, Rejected, World};

use super::brain::{Brain, Fighter, SIGHT};
use super::playbook::Playbook;

#[derive(Debug)]
pub struct Residents {
    playbook: Playbook,
    bots: Vec<(ActorId, Brain)>,
}

/// The players' roles that can attack, which bots take in turn. If none can, the first.
pub(super) fn fighting_roles(pack: &Pack, playbook: &Playbook) -> Vec<RoleIndex> {
    let roles = (0..pack.roles.len() as u16).map(RoleIndex);
    let roles: Vec<_> = roles
        .filter(|&role| pack[role].temper.is_none() && playbook.of_role(role).any(|skill| skill.reach.is_some()))
        .collect();
    if roles.is_empty() { vec![RoleIndex(0)] } else { roles }
}

impl Residents {
    pub fn join(world: &mut World, count: usize) -> Result<Self, Rejected> {
        let playbook = Playbook::new(world.pack());
        let roles = fighting_roles(world.pack(), &playbook);
        let bots = roles.into_iter().cycle().zip(1..=count).map(|(role, number)| {
            let join = Join { name: format!("bot {number}").into(), role, ..Join::default() };
            Ok((world.join(join)?, Brain::new(number as u64)))
        });
        Ok(Self { bots: bots.collect::<Result<_, Rejected>>()?, playbook })
    }

    pub fn study(&mut self, pack: &Arc<Pack>) {
        self.playbook = Playbook::new(pack);
    }

    pub fn give_orders(&mut self, world: &mut World) {
        let now = world.tick().0 as f64 / f64::from(world.pack().rules.tick_rate);
        for (id, brain) in self.bots.iter_mut().filter(|(_, brain)| brain.is_due(now)) {
            let Some(me) = world.actor(*id) else { continue };
            let foe = nearest_foe(world, me).map(|foe| fighter(world, foe));
            if let Some(order) = brain.think(&self.playbook, now, fighter(world, me), foe) {
                // Like a player's, its order may come at a moment when the rules drop it.
                let _ = world.order(*id, order);
            }
        }
    }
}

fn nearest_foe<'a>(world: &'a World, me: &Actor) -> Option<&'a Actor> {
    let pos = me.motor.pose().pos;
    // In a crowd the short look is enough.
    [SIGHT / 4.0, SIGHT].into_iter().find_map(|radius| {
        let mut nearest: Option<((f32, ActorId), &Actor)> = None;
        world.living_near(pos, radius, |other| {
            let rank = (other.motor.pose().pos.distance_squared(pos), other.id);
            if other.id != me.id && me.is_hostile_to(other) && nearest.is_none_or(|(best, _)| rank < best) {
                nearest = Some((rank, other));
            }
        });
        nearest.map(|(_, foe)| foe)
    })
}

fn fighter(world: &World, actor: &Actor) -> Fighter {
    let (motor, tick_seconds) = (&actor.motor, world.pack().rules.tick_seconds());
    let skill = motor.playing().map(|playing| (playing.skill, playing.elapsed as f32 * tick_seconds));
    Fighter {
        id: actor.id,
        role: motor.role(),
        pose: motor.pose(),
        state: motor.state(),
        skill,
        hp: actor.hp,
        resource: motor.resource(world.pack(), world.tick()).unwrap_or(0.0),
        airborne: motor.is_airborne(),
    }
}
