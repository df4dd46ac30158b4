//! Turns input into orders.

use egui::Key;
use glam::{Vec2, Vec3Swizzles};
use hitframe_shared::{Order, State, wrap_angle, yaw_of};

use crate::input::{Input, JUMP, WALK};
use crate::loadout::{Kind, Loadout, Slot};
use crate::moment::{Fighter, Moment};
use crate::targeting;

/// A move that only turns is sent no more often than this, in seconds.
const STEERING_PAUSE: f64 = 1.0 / 30.0;
/// A button that stays down starts its skill again, if the actor is free this long after the press.
const REPEAT_PAUSE: f64 = 0.35;

/// Where the player is looking, and at whom.
#[derive(Clone, Copy)]
pub struct Gaze<'a> {
    pub yaw: f32,
    pub target: Option<&'a Fighter>,
}

#[derive(Debug, Default)]
pub struct Pilot {
    /// The move order that holds on the server, unless a skill may have ended it, and when it was given.
    moving: Option<(Order, f64)>,
    /// The last skill that was pressed, while its button is down, and when.
    pressing: Option<(Slot, f64)>,
    /// The block or charge that has yet to be let go, and when it was pressed.
    holding: Option<(Slot, f64)>,
}

impl Pilot {
    pub fn orders(
        &mut self,
        now: f64,
        input: &Input,
        loadout: &Loadout,
        moment: &Moment,
        gaze: Gaze<'_>,
    ) -> Vec<Order> {
        let stick = Vec2::new(input.axis(Key::D, Key::A), input.axis(Key::S, Key::W));
        let way = (stick != Vec2::ZERO).then(|| wrap_angle(gaze.yaw + yaw_of(stick)));
        let mut orders = Vec::new();

        self.pressing.take_if(|(slot, _)| !input.holds(slot.button) || !loadout.slots.contains(slot));
        let is_free = matches!(moment.me.state, State::Idle | State::Walk | State::Run);
        let repeated = self.pressing.filter(|&(_, since)| is_free && now - since > REPEAT_PAUSE).map(|(slot, _)| slot);
        let pressed =
            input.pressed.iter().filter_map(|&button| loadout.slots.iter().find(|slot| slot.button == button));
        for slot in repeated.into_iter().chain(pressed.copied()) {
            self.pressing = Some((slot, now));
            // In a skill, the same button may carry a combo on.
            if is_free && !moment.is_ready(slot.skill) {
                self.pressing = Some((slot, f64::NEG_INFINITY));
                continue;
            }
            let target = gaze.target.or_else(|| targeting::within_reach(moment, way.unwrap_or(gaze.yaw)));
            let facing = target.map_or(way.unwrap_or(gaze.yaw), |target| moment.me.yaw_to(target));
            let skill = &moment.pack[slot.skill];
            orders.push(match way.filter(|_| slot.kind == Kind::Dodge) {
                // A backstep goes backwards, so it faces away from where the player wants to go.
                Some(way) => {
                    let travel = skill.root.as_ref().map_or(0.0, |root| yaw_of(root.at(root.seconds.into()).pos.xz()));
                    Order::Skill { skill: skill.id, direction: Some(wrap_angle(way - travel)), target: None }
                }
                None => Order::Skill { skill: skill.id, direction: Some(facing), target: target.map(|foe| foe.id) },
            });
            self.moving = None;
            self.holding = slot.is_held.then_some((slot, now)).or(self.holding);
        }
        if self.holding.take_if(|(slot, _)| !input.holds(slot.button)).is_some() {
            let direction = gaze.target.map_or(way.unwrap_or(gaze.yaw), |target| moment.me.yaw_to(target));
            orders.push(Order::Release { direction: Some(direction) });
        }
        if input.has_pressed(JUMP) && moment.pack[moment.me.role].jump_height > 0.0 {
            orders.push(Order::Jump);
        }

        // A move would end a block at its first cancel window, though its button is still down.
        let is_planted = self.holding.is_some_and(|(_, since)| !is_free || now - since <= REPEAT_PAUSE);
        let wanted = way.filter(|_| !is_planted).map_or(Order::Stop, |way| Order::Move {
            run: !input.holds(WALK),
            direction: Some(way),
            facing: gaze.target.map(|target| moment.me.yaw_to(target)),
            throttle: 1.0,
        });
        let is_news = self.moving.is_none_or(|(sent, since)| {
            let only_turns = sent != Order::Stop && wanted != Order::Stop && input.pressed.is_empty();
            sent != wanted && !(only_turns && now - since < STEERING_PAUSE)
        });
        if is_news {
            self.moving = Some((wanted, now));
            orders.push(wanted);
        }
        orders
    }
}
