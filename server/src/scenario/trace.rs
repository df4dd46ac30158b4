//! One line of JSON for each tick.

use std::io::{self, Write};

use glam::Vec3;
use hitframe_shared::{State, VerdictKind};
use hitframe_sim::World;
use serde::Serialize;

use super::Scenario;

#[derive(Serialize)]
struct TickLine<'a> {
    tick: u64,
    hash: String,
    actors: Vec<ActorLine<'a>>,
    verdicts: Vec<VerdictLine<'a>>,
}

#[derive(Serialize)]
struct ActorLine<'a> {
    name: &'a str,
    pos: Vec3,
    yaw: f32,
    state: State,
    hp: i32,
    #[serde(skip_serializing_if = "Option::is_none")]
    skill: Option<&'a str>,
}

#[derive(Serialize)]
struct VerdictLine<'a> {
    attacker: &'a str,
    target: &'a str,
    skill: &'a str,
    verdict: VerdictKind,
    damage: i32,
    frame: u32,
    rewind_ms: f32,
    #[serde(skip_serializing_if = "Option::is_none")]
    gap: Option<f32>,
}

pub fn write(out: &mut dyn Write, scenario: &Scenario, world: &World) -> io::Result<()> {
    let pack = world.pack();
    let actors = world.actors().map(|actor| ActorLine {
        name: &actor.name,
        pos: actor.motor.pose().pos,
        yaw: actor.motor.pose().yaw,
        state: actor.motor.state(),
        hp: actor.hp,
        skill: actor.motor.playing().map(|playing| pack[playing.skill].name.as_str()),
    });
    let verdicts = world.verdicts().iter().map(|verdict| VerdictLine {
        attacker: scenario.name(verdict.attacker),
        target: scenario.name(verdict.target),
        skill: &pack[verdict.skill].name,
        verdict: verdict.kind,
        damage: verdict.damage,
        frame: verdict.frame,
        rewind_ms: verdict.rewind_ms,
        gap: (verdict.kind == VerdictKind::Missed).then_some(verdict.gap),
    });
    let hash = format!("{:016x}", world.hash());
    let line = TickLine { tick: world.tick().0, hash, actors: actors.collect(), verdicts: verdicts.collect() };
    serde_json::to_writer(&mut *out, &line)?;
    writeln!(out)
}
