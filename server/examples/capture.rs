//! Capture the point. Two teams fight over the middle of the arena, and score for as long as they own it.
//!
//! ```sh
//! cargo run --example capture                                   # with the viewer and bots
//! cargo run --example capture -- test server/examples/capture   # its scenarios
//! ```

use std::f32::consts::FRAC_PI_2;

use hitframe::{Actor, ActorId, GameRules, Join, Message, Order, Pose, Tick, Vec3, Verdict, World};
use serde::{Deserialize, Serialize};

/// The point is this far round the origin.
const RADIUS: f32 = 2.5;
const CAPTURE_MS: u32 = 2_000;
const BREAK_MS: u32 = 2_000;
/// A team gets one for each second that it owns the point, and one for each kill.
const WINNING_SCORE: u32 = 30;
const TEAMS: [&str; 2] = ["red", "blue"];

/// The state of the match. It is hashed and kept in checkpoints.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Capture {
    score: [u32; 2],
    /// The team that owns the point, and since when.
    owner: Option<(usize, Tick)>,
    /// The team that is taking it, and for how many ticks it has been.
    claim: Option<(usize, u32)>,
    /// The wolf that fights for the owner.
    guardian: Option<ActorId>,
    /// Between two rounds, nobody acts until this tick.
    resumes: Tick,
}

/// Left out for the game's monsters.
fn team_of(actor: &Actor) -> Option<usize> {
    actor.team.map(|team| team as usize).filter(|&team| team < TEAMS.len())
}

fn base(team: usize) -> Pose {
    let side = [1.0, -1.0][team];
    Pose { pos: Vec3::X * 7.0 * side, yaw: -FRAC_PI_2 * side }
}

fn is_on_point(actor: &Actor) -> bool {
    !actor.motor.is_dead() && actor.motor.pose().pos.length() <= RADIUS
}

fn tally(world: &mut World, actor: ActorId, key: &str, more: i32) {
    let so_far = world.actor(actor).map_or(0, |actor| actor.custom.int(key));
    let _ = world.set_custom(actor, key, so_far + i64::from(more));
}

impl Capture {
    fn players<'a>(&self, world: &'a World) -> impl Iterator<Item = (&'a Actor, usize)> {
        world
            .actors()
            .filter(|actor| Some(actor.id) != self.guardian)
            .filter_map(|actor| Some((actor, team_of(actor)?)))
    }

    /// Gives the point to a team, or to nobody.
    fn hand_over(&mut self, world: &mut World, team: Option<usize>) {
        (self.owner, self.claim) = (team.map(|team| (team, world.tick())), None);
        let _ = self.guardian.take().map(|guardian| world.remove(guardian));
        let Some(team) = team else { return };
        let _ = world.send(None, "captured", TEAMS[team]);
        self.guardian = world.pack().role_named("wolf").and_then(|role| {
            let (name, team, at) = ("guardian".into(), Some(team as u32), Some(Pose::default()));
            world.join(Join { name, role, team, at, monster: true }).ok()
        });
    }

    fn end_round(&mut self, world: &mut World, winner: usize) {
        self.hand_over(world, None);
        (self.score, self.resumes) = ([0; 2], world.tick().after(world.pack().rules.ticks_for_ms(BREAK_MS)));
        let _ = world.send(None, "won", TEAMS[winner]);
        for (id, team) in self.players(world).map(|(actor, team)| (actor.id, team)).collect::<Vec<_>>() {
            let _ = world.teleport(id, base(team)).and(world.heal(id, i32::MAX)).and(world.order(id, Order::Stop));
        }
    }
}

impl GameRules for Capture {
    /// The smaller team gets the newcomer. A scenario may choose the team and the place itself.
    fn join(&mut self, world: &World, join: &mut Join) -> Result<(), String> {
        let size = |team: usize| self.players(world).filter(|&(_, other)| other == team).count();
        let team = *join.team.get_or_insert((size(1) < size(0)).into()) as usize;
        if team >= TEAMS.len() {
            return Err("the teams are 0 and 1".into());
        }
        join.at.get_or_insert(base(team));
        Ok(())
    }

    fn order(&mut self, world: &World, _: ActorId, order: Order) -> Option<Order> {
        (world.tick() >= self.resumes).then_some(order)
    }

    /// Those who stand on their own point take half.
    fn damage(&mut self, world: &World, verdict: &Verdict) -> i32 {
        let holder = world.actor(verdict.target).filter(|target| is_on_point(target)).and_then(team_of);
        let is_at_home = self.owner.is_some_and(|(owner, _)| holder == Some(owner));
        if is_at_home { verdict.damage / 2 } else { verdict.damage }
    }

    fn hit(&mut self, world: &mut World, verdict: &Verdict) {
        tally(world, verdict.attacker, "dealt", verdict.damage);
    }

    fn death(&mut self, world: &mut World, _: ActorId, killer: Option<ActorId>) {
        if let Some((killer, team)) = killer.and_then(|id| Some((id, team_of(world.actor(id)?)?))) {
            self.score[team] += 1;
            tally(world, killer, "kills", 1);
        }
    }

    /// Players ask for the `score`, and call a `rally`, which only their team hears.
    fn message(&mut self, world: &mut World, from: ActorId, message: &Message) {
        let Some((name, team)) = world.actor(from).map(|actor| (actor.name.clone(), team_of(actor))) else { return };
        match message.name.as_str() {
            "score" => _ = world.send(Some(from), "score", format!("{}:{}", self.score[0], self.score[1])),
            "rally" => {
                let mates = self.players(world).filter(|&(_, other)| Some(other) == team).map(|(mate, _)| mate.id);
                for mate in mates.collect::<Vec<_>>() {
                    let _ = world.send(Some(mate), "rally", &*name);
                }
            }
            _ => {}
        }
    }

    fn tick(&mut self, world: &mut World) {
        let players: Vec<_> = self.players(world).map(|(actor, team)| (actor.id, team, is_on_point(actor))).collect();
        let present = [0, 1].map(|team| players.iter().filter(|player| player.1 == team && player.2).count());
        let (second, capture) = (world.pack().rules.tick_rate, world.pack().rules.ticks_for_ms(CAPTURE_MS));

        // The team with more players on the point takes it. A tie holds the claim where it is.
        let leader = (present[0] != present[1]).then_some(usize::from(present[1] > present[0]));
        if let Some(team) = leader {
            let so_far = self.claim.filter(|&(claimant, _)| claimant == team).map_or(0, |(_, ticks)| ticks);
            self.claim = Some((team, so_far + 1)).filter(|_| self.owner.is_none_or(|(owner, _)| owner != team));
        }
        match (self.claim, self.owner) {
            (Some((team, ticks)), _) if ticks >= capture => self.hand_over(world, Some(team)),
            (_, Some((team, since))) if world.tick().since(since).is_multiple_of(second.into()) => {
                self.score[team] += 1
            }
            _ => {}
        }
        if let Some(winner) = self.score.iter().position(|&score| score >= WINNING_SCORE) {
            self.end_round(world, winner);
        }
        // Clients are told only of the values that have changed.
        for (id, team, _) in players {
            let _ = world.set_custom(id, "point", self.owner.map_or("nobody", |(owner, _)| TEAMS[owner]));
            let _ = world.set_custom(id, "score", self.score[team]);
        }
    }
}

fn main() -> std::process::ExitCode {
    hitframe::main(Capture::default())
}
