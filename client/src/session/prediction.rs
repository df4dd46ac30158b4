//! The player's own actor, run ahead of the server by the same motion step.

use std::collections::VecDeque;

use hitframe_shared::compact::{Change, Digester};
use hitframe_shared::motion::{Activity, Aiming, Blocker, Look, Motor, Replica, Standing, Started, Stride};
use hitframe_shared::{ActorId, Pose, State, Tick, are_hostile, wrap_angle};

use super::Catalogue;
use super::actors::Actors;
use super::outbox::Outbox;
use super::smoothing::Glide;
use super::track::within;

/// Bodies within this gap are run ahead too, since they may be in the way by then.
const NEIGHBOURHOOD: f32 = 2.5;
const MOST_NEIGHBOURS: usize = 5;
/// More than an actor moves between what is drawn of it and the newest update.
const DRIFT: f32 = 3.0;

/// All that a prediction reads.
pub struct Scene<'a> {
    pub me: ActorId,
    pub catalogue: &'a Catalogue,
    pub actors: &'a Actors,
    pub outbox: &'a Outbox,
}

#[derive(Clone, Debug)]
pub struct Step {
    pub tick: Tick,
    pub look: Look,
    /// After it.
    pub motor: Motor,
}

/// How the server's word differed from the prediction.
#[derive(Clone, Copy, Debug)]
pub struct Correction {
    /// How far the actor on screen has to glide.
    pub metres: f32,
    /// The tick in which it was thrown off or killed, if that is news.
    pub overruled: Option<Tick>,
}

#[derive(Clone, Debug)]
pub struct Prediction {
    /// From the tick of the newest update on. It is never empty.
    steps: VecDeque<Step>,
    /// As of the last step, in order of slot.
    neighbours: Vec<(ActorId, Replica)>,
    /// By how many ticks the others were drawn behind at the latest tap.
    rewind: f64,
    pub glide: Glide,
    digester: Digester,
}

impl Step {
    fn new(tick: Tick, motor: Motor) -> Self {
        Self { tick, look: motor.look(tick.after(1), Stride::still(motor.pose())), motor }
    }
}

impl Prediction {
    pub fn new(tick: Tick, motor: Motor) -> Self {
        let (neighbours, rewind, glide, digester) = Default::default();
        Self { steps: [Step::new(tick, motor)].into(), neighbours, rewind, glide, digester }
    }

    pub fn first_tick(&self) -> Tick {
        self.steps[0].tick
    }

    pub fn last(&self) -> &Step {
        &self.steps[self.steps.len() - 1]
    }

    /// Two bytes for each of the last `count` ticks, newest first.
    pub fn digests(&mut self, count: usize) -> Vec<u8> {
        self.steps.iter().rev().take(count).flat_map(|step| self.digester.digest(&step.motor).to_le_bytes()).collect()
    }

    /// Takes the update after tick `tick`, with the actor's true `motor` if the server holds the prediction to be wrong.
    pub fn reconcile(
        &mut self,
        tick: Tick,
        motor: Option<Motor>,
        scene: &Scene,
        blocker: &mut Blocker,
    ) -> Option<Correction> {
        while self.steps.len() > 1 && self.steps.pop_front_if(|step| step.tick < tick).is_some() {}
        let Step { tick: reached, motor: before, .. } = self.last().clone();
        let (had_neighbours, first) = (!self.neighbours.is_empty(), &mut self.steps[0]);
        let mut correction = None;
        let motor = motor.filter(|motor| first.tick < tick || (first.tick == tick && *motor != first.motor));
        let is_changed = motor.is_some();
        if let Some(motor) = motor {
            let is_reeling = !matches!(motor.activity(), Activity::Free | Activity::Skill(_));
            let is_news = (motor.state(), motor.state_started()) != (first.motor.state(), first.motor.state_started());
            let overruled = (is_reeling && is_news).then_some(motor.state_started());
            // Neither a respawn nor a tick that was never predicted is a mistake.
            correction =
                (first.tick == tick && !first.motor.is_dead()).then_some(Correction { metres: 0.0, overruled });
            *first = Step::new(tick, motor);
        }
        self.meet_neighbours(scene, blocker);
        if is_changed || had_neighbours || !self.neighbours.is_empty() {
            self.steps.truncate(1);
            while self.last().tick < reached {
                self.step(scene, blocker);
            }
        }
        let (before, after) = (before.pose(), self.last().motor.pose());
        if self.glide.add(before.pos - after.pos) {
            self.glide.add_turn(wrap_angle(before.yaw - after.yaw));
        }
        correction.map(|correction| Correction { metres: before.pos.distance(after.pos), ..correction })
    }

    fn meet_neighbours(&mut self, scene: &Scene, blocker: &mut Blocker) {
        let (Step { tick, motor, .. }, catalogue) = (&self.steps[0], scene.catalogue);
        let places = [motor.pose().pos, self.last().motor.pose().pos];
        let gap = |pose: Pose, role| {
            let apart = places.map(|place| place.distance(pose.pos));
            apart[0].min(apart[1]) - catalogue.body(motor.role()).radius() - catalogue.body(role).radius()
        };
        let others = scene.actors.iter().filter(|&(id, ..)| id != scene.me && !motor.is_dead());
        let mut near: Vec<_> =
            others.map(|(id, _, track)| (gap(track.whereabouts(), track.role()), id, track)).collect();
        near.retain(|&(gap, ..)| gap < NEIGHBOURHOOD);
        near.sort_by(|a, b| a.0.total_cmp(&b.0));
        let foreseen = near.into_iter().map(|(_, id, track)| (id, track.foresee(*tick, catalogue, blocker).0));
        self.neighbours = foreseen.filter(|(_, replica)| !replica.motor().is_dead()).take(MOST_NEIGHBOURS).collect();
        self.neighbours.sort_by_key(|(id, _)| id.slot());
    }

    /// Predicts one more tick, as the server will run it.
    pub fn step(&mut self, scene: &Scene, blocker: &mut Blocker) {
        let (catalogue, pack) = (scene.catalogue, &*scene.catalogue.pack);
        let (now, mut motor) = (self.last().tick.after(1), self.last().motor.clone());
        for given in scene.outbox.orders() {
            // One that is late will act as soon as it arrives.
            let is_due = |&(tick, _): &(Tick, f64)| tick == now || (tick < now && self.steps.len() == 1);
            let Some((_, rewind)) = given.predicted.filter(is_due) else { continue };
            let Ok(started) = motor.take(pack, now, given.order) else { continue };
            self.rewind = if given.order.is_tap() { rewind } else { self.rewind };
            started.into_iter().for_each(|started| self.lock_on(&mut motor, now, started, scene, blocker));
        }
        if let Some(started) = motor.follow_through(pack, now) {
            self.lock_on(&mut motor, now, started, scene, blocker);
        }

        // Each moves in the order of its slot, blocked by the others where they are by then.
        let turn = self.neighbours.partition_point(|(id, _)| id.slot() < scene.me.slot());
        (0..turn).for_each(|index| self.move_neighbour(index, &motor, catalogue, blocker));
        let crowd = standing(self.neighbours.iter().map(|(_, replica)| replica.motor()), catalogue);
        let stride = motor.advance(pack, now, catalogue.body(motor.role()), &crowd.as_slice(), blocker);
        (turn..self.neighbours.len()).for_each(|index| self.move_neighbour(index, &motor, catalogue, blocker));

        let look = motor.look(now, stride);
        for &(frame, effect) in look.skill.iter().filter(|_| !look.frozen).flat_map(|&skill| &pack[skill].effects) {
            if pack.rules.start_of(frame, look.played).is_some() {
                motor.hasten(pack, effect, now);
            }
        }
        motor.finish_tick(pack, now);
        self.steps.push_back(Step { tick: now, look, motor });
    }

    fn move_neighbour(&mut self, index: usize, me: &Motor, catalogue: &Catalogue, blocker: &mut Blocker) {
        let others = self.neighbours.iter().enumerate().filter(|&(other, _)| other != index);
        let crowd = standing(others.map(|(_, (_, replica))| replica.motor()).chain([me]), catalogue);
        let replica = &mut self.neighbours[index].1;
        let body = catalogue.body(replica.motor().role());
        replica.step(&catalogue.pack, &Change::default(), body, &crowd.as_slice(), blocker);
    }

    fn lock_on(&self, motor: &mut Motor, now: Tick, started: Started, scene: &Scene, blocker: &mut Blocker) {
        let (catalogue, rules) = (scene.catalogue, &scene.catalogue.pack.rules);
        let Some(mut aiming) = Aiming::new(&catalogue.pack, motor, started.target) else { return };
        let longest = f64::from(rules.max_rewind_ms) * f64::from(rules.tick_rate) / 1_000.0;
        let (tick, share) = within(now.0 as f64 - 1.0 - self.rewind.min(longest));
        let team = scene.actors.get(scene.me).and_then(|(identity, _)| identity.team);
        for (id, identity, track) in scene.actors.iter() {
            let is_near = track.whereabouts().pos.distance(motor.pose().pos) < aiming.range() + DRIFT;
            if is_near && id != scene.me && are_hostile(team, identity.team) {
                let look = track.shown(tick, catalogue, blocker).look;
                let is_dead_by_now = track.foresee(scene.actors.complete, catalogue, blocker).0.motor().is_dead();
                if look.state != State::Dead && !is_dead_by_now {
                    aiming.offer(id, track.role(), look.stride.at(&catalogue.pack, share).pos);
                }
            }
        }
        aiming.finish().into_iter().for_each(|(yaw, _)| motor.aim(yaw));
    }
}

fn standing<'a, 'b>(motors: impl Iterator<Item = &'a Motor>, catalogue: &'b Catalogue) -> Vec<Standing<'b>> {
    let solid = motors.filter(|motor| !motor.is_dead() && !motor.is_passing());
    solid
        .map(|motor| Standing { body: catalogue.body(motor.role()), pos: motor.pose().pos, turn: motor.turn() })
        .collect()
}
