//! What a scenario expects, and how to say that it did not happen.

use glam::Vec3;
use hitframe_shared::{ActorId, SkillId, State, Tick, Verdict, VerdictKind, wrap_angle};
use hitframe_sim::Actor;

use super::Scenario;

#[derive(Clone, Copy, Debug)]
pub struct Expectation {
    pub line: u32,
    /// Metres or degrees.
    pub within: f32,
    pub subject: Subject,
}

#[derive(Clone, Copy, Debug)]
pub enum Subject {
    Actor(ActorExpectation),
    Verdict(VerdictExpectation),
}

#[derive(Clone, Copy, Debug)]
pub struct ActorExpectation {
    pub tick: Tick,
    pub actor: ActorId,
    pub hp: Option<i32>,
    pub state: Option<State>,
    pub pos: Option<Vec3>,
    pub yaw: Option<f32>,
}

#[derive(Clone, Copy, Debug)]
pub struct VerdictExpectation {
    pub tick: Option<Tick>,
    pub kind: VerdictKind,
    pub attacker: Option<ActorId>,
    pub target: Option<ActorId>,
    pub skill: Option<SkillId>,
    pub damage: Option<i32>,
    pub gap: Option<f32>,
    /// Left out: at least once.
    pub count: Option<usize>,
}

/// What was expected, and what happened instead.
pub type Mismatch = (String, String);

impl ActorExpectation {
    pub fn check(&self, actor: &Actor, within: f32) -> Option<Mismatch> {
        let (pose, state) = (actor.motor.pose(), actor.motor.state());
        let point = |Vec3 { x, y, z }| format!("[{x:.3}, {y:.3}, {z:.3}]");
        let wrong = [
            self.hp.filter(|&hp| hp != actor.hp).map(|hp| (format!("hp {hp}"), format!("hp {}", actor.hp))),
            self.state
                .filter(|&expected| expected != state)
                .map(|expected| (format!("state {}", expected.name()), format!("state {}", state.name()))),
            self.pos.filter(|pos| pos.distance(pose.pos) > within).map(|pos| {
                let found = format!("pos {}, {:.4} m away", point(pose.pos), pos.distance(pose.pos));
                (format!("pos {} within {within} m", point(pos)), found)
            }),
            self.yaw.filter(|yaw| wrap_angle(yaw - pose.yaw).abs().to_degrees() > within).map(|yaw| {
                (format!("yaw {:.2}° within {within}°", yaw.to_degrees()), format!("yaw {:.2}°", pose.yaw.to_degrees()))
            }),
        ];
        let (expected, found): (Vec<_>, Vec<_>) = wrong.into_iter().flatten().unzip();
        let (name, tick) = (&actor.name, self.tick);
        (!found.is_empty())
            .then(|| (format!("{name:?} to have {} after tick {tick}", expected.join(" and ")), found.join(" and ")))
    }
}

impl VerdictExpectation {
    /// `verdicts` are in order of tick.
    pub fn check(&self, scenario: &Scenario, verdicts: &[Verdict], within: f32) -> Option<Mismatch> {
        let in_tick = self.tick.map_or(verdicts, |tick| {
            &verdicts[verdicts.partition_point(|verdict| verdict.tick < tick)
                ..verdicts.partition_point(|verdict| verdict.tick <= tick)]
        });
        let fits = |verdict: &&Verdict| {
            self.concerns(verdict)
                && verdict.kind == self.kind
                && self.skill.is_none_or(|skill| skill == scenario.pack[verdict.skill].id)
                && self.damage.is_none_or(|damage| damage == verdict.damage)
                && self.gap.is_none_or(|gap| (gap - verdict.gap).abs() <= within)
        };
        let given = in_tick.iter().filter(fits).count();
        if self.count.map_or(given > 0, |count| count == given) {
            return None;
        }
        let nearest = verdicts.iter().filter(|verdict| self.concerns(verdict)).min_by_key(|verdict| {
            (verdict.kind != self.kind, self.tick.map_or(0, |tick| tick.0.abs_diff(verdict.tick.0)))
        });
        let found = match nearest {
            _ if given > 0 => format!("it was given {}", times(given)),
            Some(verdict) => format!("no such verdict; the nearest is in {}", scenario.describe(verdict)),
            None => "no verdict at all between them: no swing came within 1 m".into(),
        };
        Some((self.describe(scenario, within), found))
    }

    fn concerns(&self, verdict: &Verdict) -> bool {
        self.attacker.is_none_or(|id| id == verdict.attacker) && self.target.is_none_or(|id| id == verdict.target)
    }

    fn describe(&self, scenario: &Scenario, within: f32) -> String {
        let skill = self.skill.and_then(|skill| scenario.pack.skill_index(skill));
        let parts = [
            Some(format!("the verdict {}", self.kind.name())),
            self.attacker.map(|id| format!("from {:?}", scenario.name(id))),
            self.target.map(|id| format!("on {:?}", scenario.name(id))),
            skill.map(|skill| format!("by {}", scenario.pack[skill].name)),
            self.damage.map(|damage| format!("with damage {damage}")),
            self.gap.map(|gap| format!("with gap {gap} within {within} m")),
            self.count.map(times),
            Some(self.tick.map_or("in any tick".into(), |tick| format!("in tick {tick}"))),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }
}

fn times(count: usize) -> String {
    if count == 1 { "once".into() } else { format!("{count} times") }
}
