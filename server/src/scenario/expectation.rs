//! What a scenario expects, and how to say that it did not happen.

use glam::Vec3;
use hitframe_shared::{
    ActorId, Custom, EffectIndex, PartIndex, SkillId, State, Tick, Value, Verdict, VerdictKind, wrap_angle,
};
use hitframe_sim::{Actor, World};

use super::Scenario;

#[derive(Clone, Debug)]
pub struct Expectation {
    pub line: u32,
    /// Metres or degrees.
    pub within: f32,
    pub subject: Subject,
}

#[derive(Clone, Debug)]
pub enum Subject {
    Actor(ActorExpectation),
    Verdict(VerdictExpectation),
}

#[derive(Clone, Debug)]
pub struct ActorExpectation {
    pub tick: Tick,
    pub actor: ActorId,
    pub hp: Option<i32>,
    pub state: Option<State>,
    pub pos: Option<Vec3>,
    pub yaw: Option<f32>,
    pub skill: Option<SkillId>,
    pub resource: Option<f32>,
    pub guard: Option<f32>,
    /// All that it has, in rising order.
    pub effects: Option<Vec<EffectIndex>>,
    /// Its skill reaches this event in the tick.
    pub event: Option<String>,
    pub custom: Custom,
}

#[derive(Clone, Copy, Debug)]
pub struct VerdictExpectation {
    pub tick: Option<Tick>,
    pub kind: VerdictKind,
    pub attacker: Option<ActorId>,
    pub target: Option<ActorId>,
    pub skill: Option<SkillId>,
    pub part: Option<PartIndex>,
    pub damage: Option<i32>,
    pub gap: Option<f32>,
    /// Left out: at least once.
    pub count: Option<usize>,
}

/// What was expected, and what happened instead.
pub type Mismatch = (String, String);

impl ActorExpectation {
    pub fn check(&self, scenario: &Scenario, world: &World, within: f32) -> Option<Mismatch> {
        let (name, tick) = (scenario.name(self.actor), self.tick);
        let Some(actor) = world.actor(self.actor) else {
            return Some((format!("{name:?} to be there after tick {tick}"), "the rules have removed it".into()));
        };
        let wrong = self.check_motion(actor, within).into_iter().chain(self.check_combat(world, actor, within));
        let (expected, found): (Vec<_>, Vec<_>) = wrong.flatten().chain(self.check_custom(actor, within)).unzip();
        (!found.is_empty())
            .then(|| (format!("{name:?} to have {} after tick {tick}", expected.join(" and ")), found.join(" and ")))
    }

    fn check_combat(&self, world: &World, actor: &Actor, within: f32) -> [Option<Mismatch>; 5] {
        let pack = world.pack();
        let amount = |what: &str, expected: Option<f32>, found: Option<f32>| {
            let expected = expected.filter(|expected| found.is_none_or(|found| (found - expected).abs() > within))?;
            Some((format!("{what} {expected}"), found.map_or(format!("no {what}"), |found| format!("{what} {found}"))))
        };
        let playing = actor.motor.playing().map(|playing| pack[playing.skill].id);
        let skill = |id: Option<SkillId>| {
            id.and_then(|id| pack.skill(id)).map_or("no skill".into(), |skill| format!("skill {}", skill.name))
        };
        let effects: Vec<_> = world.effects_on(actor.id).map(|(effect, _)| effect).collect();
        let listed = |effects: &[EffectIndex]| {
            format!("effects {:?}", Vec::from_iter(effects.iter().map(|&effect| &pack[effect].name)))
        };
        let own = world.events().iter().filter(|event| event.actor == actor.id);
        let events: Vec<_> = own.map(|event| &pack[event.skill].events[event.index].name).collect();
        [
            self.skill.filter(|&id| Some(id) != playing).map(|id| (skill(Some(id)), skill(playing))),
            amount("resource", self.resource, actor.motor.resource(pack, world.tick())),
            amount("guard", self.guard, world.guard(actor)),
            self.effects
                .as_ref()
                .filter(|&expected| *expected != effects)
                .map(|expected| (listed(expected), listed(&effects))),
            self.event
                .as_ref()
                .filter(|event| !events.contains(event))
                .map(|event| (format!("the event {event:?}"), format!("events {events:?}"))),
        ]
    }

    fn check_custom(&self, actor: &Actor, within: f32) -> impl Iterator<Item = Mismatch> {
        let wrong = self.custom.iter().filter(move |&(key, expected)| match (expected, actor.custom.get(key)) {
            (&Value::Float(expected), Some(&Value::Float(found))) => (expected - found).abs() > within.into(),
            (&Value::Int(expected), Some(&Value::Float(found))) => (expected as f64 - found).abs() > within.into(),
            (_, found) => found != Some(expected),
        });
        wrong.map(|(key, expected)| {
            (
                format!("{key} = {expected}"),
                actor.custom.get(key).map_or(format!("no {key}"), |found| format!("{key} = {found}")),
            )
        })
    }

    fn check_motion(&self, actor: &Actor, within: f32) -> [Option<Mismatch>; 4] {
        let (pose, state) = (actor.motor.pose(), actor.motor.state());
        let point = |Vec3 { x, y, z }| format!("[{x:.3}, {y:.3}, {z:.3}]");
        [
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
        ]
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
                && self.part.is_none_or(|part| part == verdict.part)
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
            self.part.map(|part| format!("on the part {}", scenario.pack.part_name(part))),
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
