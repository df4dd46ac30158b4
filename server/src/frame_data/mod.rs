//! The figures by which designers compare skills. `docs/designing.md` defines each.

mod sparring;

use std::collections::{BTreeMap, BTreeSet};

use hitframe_shared::pack::{Blow, Pack, Skill, Targets, Trigger};
use serde::Serialize;

use sparring::{Sparring, Stance};

/// One skill's figures. Times are in the tables' frames, and lengths in metres.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct FrameData {
    /// The skill's name.
    pub name: String,
    /// Its id.
    pub id: u32,
    /// The frames before the first active one, or all of them if none is active.
    pub startup: u32,
    /// From the first active frame to the last, gaps included.
    pub active: u32,
    /// The frames after the last active one.
    pub recovery: u32,
    /// Those three together.
    pub frames: u32,
    /// How much sooner than a target that it hits the attacker can act again. Left out: it hits no enemy.
    pub on_hit: Option<i32>,
    /// The same against a block. Left out: nothing of it can be blocked.
    pub on_block: Option<i32>,
    /// How far ahead of the starting point its attacks get. Left out: it has none.
    pub reach: Option<f32>,
    /// How far from the starting point it ends.
    pub travel: f32,
    /// Of all its swings on one body.
    pub damage: i64,
    /// Its swings and projectiles.
    pub hits: usize,
    /// The first frame in which a press can cut it short.
    pub cancel: Option<u32>,
    /// From one start to the earliest next.
    pub cooldown: u32,
}

/// The figures of every skill, in rising order of id.
pub fn frame_data(pack: &Pack) -> Vec<FrameData> {
    let mut sparring = Sparring::new(pack);
    pack.skills.iter().map(|skill| of_skill(pack, skill, &mut sparring)).collect()
}

fn of_skill(pack: &Pack, skill: &Skill, sparring: &mut Sparring) -> FrameData {
    let frames = pack.rules.frames_for(skill.length);
    let startup = skill.active_frames().map(|active| active.from - 1).min().unwrap_or(frames);
    let last_active = skill.active_frames().map(|active| active.to).max().unwrap_or(frames);

    let mut damage_by_swing = BTreeMap::new();
    for (swing, blow) in blows(skill) {
        let most = damage_by_swing.entry(swing).or_insert(0);
        *most = i64::from(blow.damage).max(*most);
    }
    let attacks = comes_to_an_attack(pack, skill);
    let mut advantage = |stance| attacks.then(|| sparring.advantage(skill.id, stance)).flatten();
    let presses = skill.routes.iter().filter(|route| matches!(route.on, Trigger::Press | Trigger::Confirm));
    FrameData {
        name: skill.name.clone(),
        id: skill.id.0,
        startup,
        active: last_active - startup,
        recovery: frames - last_active,
        frames,
        on_hit: advantage(Stance::Standing),
        on_block: advantage(Stance::Blocking),
        reach: skill.reach(&pack.rules).map(to_millimetres),
        travel: to_millimetres(skill.travel(&pack.rules)),
        damage: damage_by_swing.values().sum(),
        hits: damage_by_swing.len(),
        cancel: presses.map(|route| route.frames.from).min(),
        cooldown: skill.cooldown_frames,
    }
}

/// Each with the number of its swing.
fn blows(skill: &Skill) -> impl Iterator<Item = (u16, &Blow)> {
    let hits = skill.hits.iter().map(|hit| (hit.swing, &hit.blow));
    hits.chain(skill.shots.iter().map(|shot| (shot.swing, &shot.blow)))
}

/// Whether the skill attacks enemies, or one does that it runs on into with no press.
fn comes_to_an_attack(pack: &Pack, skill: &Skill) -> bool {
    let (mut waiting, mut seen) = (vec![skill], BTreeSet::from([skill.id]));
    while let Some(skill) = waiting.pop() {
        if blows(skill).any(|(_, blow)| blow.targets != Targets::Allies) {
            return true;
        }
        let next = skill.routes.iter().filter(|route| route.on == Trigger::End).flat_map(|route| &route.into);
        waiting.extend(next.filter(|&&id| seen.insert(id)).filter_map(|&id| pack.skill(id)));
    }
    false
}

fn to_millimetres(metres: f32) -> f32 {
    (metres * 1_000.0).round() / 1_000.0
}
