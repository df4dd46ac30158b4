//! One line of JSON for each tick. A key that would say nothing is left out, but for those that are always there.

use std::io::{self, Write};

use hitframe_shared::{ActorId, Value, Verdict, VerdictKind};
use hitframe_sim::{Actor, World};
use serde::Serialize;
use serde_json::{Map, json};

use super::Scenario;

#[derive(Serialize)]
struct TickLine<'a> {
    tick: u64,
    hash: String,
    actors: Vec<ActorLine<'a>>,
    verdicts: Vec<VerdictLine<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    events: Vec<serde_json::Value>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    projectiles: Vec<ProjectileLine<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    messages: Vec<serde_json::Value>,
}

#[derive(Serialize)]
struct ActorLine<'a> {
    name: &'a str,
    pos: [f32; 3],
    yaw: f32,
    state: &'static str,
    hp: i32,
    #[serde(skip_serializing_if = "Option::is_none")]
    skill: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    resource: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    guard: Option<f32>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    effects: Vec<&'a str>,
    #[serde(skip_serializing_if = "Map::is_empty")]
    custom: Map<String, serde_json::Value>,
}

#[derive(Serialize)]
struct VerdictLine<'a> {
    attacker: &'a str,
    target: &'a str,
    skill: &'a str,
    verdict: VerdictKind,
    damage: i32,
    part: &'a str,
    frame: u32,
    rewind_ms: f32,
    #[serde(skip_serializing_if = "Option::is_none")]
    gap: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    held_ticks: Option<u32>,
}

#[derive(Serialize)]
struct ProjectileLine<'a> {
    name: &'a str,
    owner: &'a str,
    pos: [f32; 3],
}

pub fn write(out: &mut dyn Write, scenario: &Scenario, world: &mut World) -> io::Result<()> {
    let sent: Vec<_> = world.take_messages().collect();
    let (world, pack) = (&*world, world.pack());
    let name = |id: ActorId| world.actor(id).map_or_else(|| scenario.name(id), |actor| &actor.name);
    let verdicts = world.verdicts().iter().map(|verdict: &Verdict| VerdictLine {
        attacker: name(verdict.attacker),
        target: name(verdict.target),
        skill: &pack[verdict.skill].name,
        verdict: verdict.kind,
        damage: verdict.damage,
        part: pack.part_name(verdict.part),
        frame: verdict.frame,
        rewind_ms: verdict.rewind_ms,
        gap: (verdict.kind == VerdictKind::Missed).then_some(verdict.gap),
        held_ticks: (verdict.held_ticks > 0).then_some(verdict.held_ticks),
    });
    let events = world.events().iter().map(|event| {
        let skill = &pack[event.skill];
        json!({ "actor": name(event.actor), "skill": skill.name, "name": skill.events[event.index].name })
    });
    let projectiles = world.projectiles().iter().map(|flying| ProjectileLine {
        name: &flying.shot(pack).name,
        owner: name(flying.owner()),
        pos: flying.position(pack).into(),
    });
    let messages = sent.iter().map(|(to, message)| {
        json!({ "to": to.map(name), "name": message.name, "data": String::from_utf8_lossy(&message.data) })
    });
    let line = TickLine {
        tick: world.tick().0,
        hash: format!("{:016x}", world.hash()),
        actors: world.actors().map(|actor| actor_line(world, actor)).collect(),
        verdicts: verdicts.collect(),
        events: events.collect(),
        projectiles: projectiles.collect(),
        messages: messages.collect(),
    };
    serde_json::to_writer(&mut *out, &line)?;
    writeln!(out)
}

fn actor_line<'a>(world: &'a World, actor: &'a Actor) -> ActorLine<'a> {
    let (pack, motor) = (world.pack(), &actor.motor);
    let custom = actor.custom.iter().map(|(key, value)| {
        let value = match value {
            Value::Bool(flag) => json!(flag),
            Value::Int(whole) => json!(whole),
            Value::Float(real) => json!(real),
            Value::Text(text) => json!(text),
        };
        (key.to_owned(), value)
    });
    ActorLine {
        name: &actor.name,
        pos: motor.pose().pos.into(),
        yaw: motor.pose().yaw,
        state: motor.state().name(),
        hp: actor.hp,
        skill: motor.playing().map(|playing| pack[playing.skill].name.as_str()),
        resource: motor.resource(pack, world.tick()),
        guard: world.guard(actor),
        effects: world.effects_on(actor.id).map(|(effect, _)| pack[effect].name.as_str()).collect(),
        custom: custom.collect(),
    }
}
