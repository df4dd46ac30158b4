//! Actors who fight by themselves. They only give the orders that a player could.

use glam::{Vec3, Vec3Swizzles};
use hitframe_shared::frame::Mood;
use hitframe_shared::motion::{Activity, Playing};
use hitframe_shared::pack::{Pack, Temper, Trigger};
use hitframe_shared::{ActorId, Order, SkillId, wrap_angle, yaw_of};
use serde::{Deserialize, Serialize};

use crate::actor::Actor;
use crate::{World, sight};

const THINK_MS: u32 = 100;
/// The chance, at each thought, that it attacks or lets go of a charge. The rest is the opening that it leaves.
const EAGERNESS: f32 = 0.3;
/// How far off its facing a target may be, for a role with a turn speed to attack it.
const AIM: f32 = 0.5;
/// It is home within this many metres.
const HOME: f32 = 0.3;
/// One that takes this much longer to get home than its leash is long is stuck, and is put there.
const STUCK_SECONDS: f32 = 5.0;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Monster {
    pub id: ActorId,
    /// Its place in the pack's spawners.
    pub spawner: Option<u16>,
    pub mood: Mood,
}

/// By role: the skills that a monster attacks with, each with its reach.
pub fn arsenals(pack: &Pack) -> Vec<Vec<(SkillId, f32)>> {
    let roles = pack.roles.iter().map(|role| role.skills.iter().filter(|_| role.temper.is_some()));
    roles.map(|skills| skills.filter_map(|&id| Some((id, pack.threat(pack.skill(id)?)?))).collect()).collect()
}

impl World {
    pub(crate) fn monster_index(&self, id: ActorId) -> Result<usize, usize> {
        self.truth.monsters.binary_search_by_key(&id, |monster| monster.id)
    }

    /// Turns a monster that was waiting on whoever has touched it.
    pub(crate) fn provoke(&mut self, id: ActorId, by: ActorId) {
        let hostile = || self.actor(id).zip(self.actor(by)).is_some_and(|(monster, by)| monster.is_hostile_to(by));
        if let Ok(index) = self.monster_index(id)
            && self.truth.monsters[index].mood == Mood::Waiting
            && hostile()
        {
            self.truth.monsters[index].mood = Mood::Chasing(by);
        }
    }

    pub(crate) fn direct_monsters(&mut self) {
        let period = u64::from(self.pack.rules.ticks_for_ms(THINK_MS));
        for index in 0..self.truth.monsters.len() {
            let Monster { id, mood, .. } = self.truth.monsters[index];
            if (self.truth.tick.0 + id.slot() as u64).is_multiple_of(period) {
                self.truth.monsters[index].mood = self.think(id, mood).unwrap_or(Mood::Waiting);
            }
        }
    }

    /// Acts on its mood, and returns the next.
    fn think(&mut self, id: ActorId, mood: Mood) -> Option<Mood> {
        let dice = [self.random(), self.random()];
        let me = self.actor(id).filter(|me| !me.motor.is_dead())?;
        let (role, home, now) = (&self.pack[me.motor.role()], me.home?, self.tick());
        let (temper, way_home) = (role.temper?, home.pos - me.motor.pose().pos);
        let (mood, order) = match mood {
            Mood::Waiting => (self.nearest_foe(me, temper).map_or(mood, Mood::Chasing), None),
            Mood::Chasing(foe) => {
                let foe = self.actor(foe).filter(|foe| !foe.motor.is_dead() && me.is_hostile_to(foe));
                let near = foe.filter(|foe| foe.motor.pose().pos.distance(me.motor.pose().pos) <= temper.aggro);
                match near.or_else(|| self.actor(self.nearest_foe(me, temper)?)).or(foe) {
                    Some(foe) if way_home.length() <= temper.leash => {
                        (Mood::Chasing(foe.id), self.fight(me, foe, dice))
                    }
                    _ => (Mood::Returning(now), None),
                }
            }
            Mood::Returning(since) => {
                let seconds = now.since(since) as f32 * self.pack.rules.tick_seconds();
                let is_stuck = seconds > STUCK_SECONDS + temper.leash / role.run_speed.max(1.0);
                if way_home.length() <= HOME || is_stuck {
                    let _ = self.order(id, Order::Stop).and(self.heal(id, i32::MAX));
                    return if is_stuck {
                        self.teleport(id, home).ok().map(|()| Mood::Waiting)
                    } else {
                        Some(Mood::Waiting)
                    };
                }
                // It slows down so as not to overshoot between two thoughts.
                let throttle = (way_home.xz().length() / (role.run_speed * 0.002 * THINK_MS as f32)).min(1.0);
                (mood, Some(go(way_home, throttle)))
            }
        };
        // As with a player, the rules may drop it.
        let _ = order.map(|order| self.order(id, order));
        Some(mood)
    }

    fn sees(&self, me: &Actor, other: &Actor) -> bool {
        !sight::is_hidden(&self.pack, (me, me.motor.pose().pos), (other, other.motor.pose().pos))
    }

    fn nearest_foe(&self, me: &Actor, temper: Temper) -> Option<ActorId> {
        let (pos, mut nearest) = (me.motor.pose().pos, None);
        self.living_near(pos, temper.aggro, |other| {
            let rank = (other.motor.pose().pos.distance(pos), other.id);
            let is_nearer = rank.0 <= temper.aggro && nearest.is_none_or(|nearest| rank < nearest);
            if is_nearer && other.id != me.id && me.is_hostile_to(other) && self.sees(me, other) {
                nearest = Some(rank);
            }
        });
        nearest.map(|(_, id)| id)
    }

    fn fight(&self, me: &Actor, foe: &Actor, [whim, choice]: [f32; 2]) -> Option<Order> {
        let (pack, role) = (&*self.pack, me.motor.role());
        let way = foe.motor.pose().pos - me.motor.pose().pos;
        let (yaw, gap) = (yaw_of(way.xz()), way.length() - self.figures.body(foe.motor.role()).reach() / 2.0);
        let off = wrap_angle(yaw - me.motor.pose().yaw).abs();
        let direction = Some(yaw).filter(|_| pack[role].turn_speed.is_none() || off <= AIM);
        let press = |skill| Order::Skill { skill, direction, target: Some(foe.id) };
        match me.motor.activity() {
            Activity::Free => {}
            Activity::Skill(playing) if is_charging(pack, playing) => {
                return (whim < EAGERNESS).then_some(Order::Release { direction });
            }
            Activity::Skill(playing) => return playing.combo_press(pack, &pack[role].skills).map(press),
            _ => return None,
        }

        let arsenal = &self.arsenals[usize::from(role.0)];
        let in_reach = arsenal.iter().filter(|&&(_, reach)| gap <= reach);
        let usable = in_reach.clone().filter(|&&(skill, _)| me.motor.ready(pack, self.tick().after(1), skill).is_ok());
        let sees = self.sees(me, foe);
        if let Some(&(skill, _)) = usable.clone().nth((choice * usable.count() as f32) as usize)
            && whim < EAGERNESS
            && direction.is_some()
            && sees
        {
            return Some(press(skill));
        }
        let is_close = sees && in_reach.count() == arsenal.len();
        Some(if is_close && off <= AIM / 2.0 { Order::Stop } else { go(way, if is_close { 0.0 } else { 1.0 }) })
    }
}

fn go(way: Vec3, throttle: f32) -> Order {
    Order::Move { run: throttle > 0.0, direction: Some(yaw_of(way.xz())), facing: None, throttle }
}

fn is_charging(pack: &Pack, playing: Playing) -> bool {
    pack[playing.skill].routes.iter().any(|route| route.on == Trigger::Release)
}
