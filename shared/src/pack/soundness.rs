//! What the simulation relies on in a pack. Baking checks each cell; this guards packs that come from elsewhere.

use std::f32::consts::{PI, TAU};

use super::{Effect, Frames, HitWindow, Length, Pack, PackError, Role, RootTrack, Rules, Skill};
use crate::limits::*;

type Checked = Result<(), String>;

fn require(holds: bool, what: &str) -> Checked {
    if holds { Ok(()) } else { Err(format!("{what} is out of range")) }
}

impl Pack {
    /// Checks that every number is finite and within its limit, and that every reference leads somewhere.
    pub fn validate(&self) -> Result<(), PackError> {
        check_pack(self).map_err(PackError::Unsound)
    }
}

fn check_pack(pack: &Pack) -> Checked {
    check_rules(&pack.rules)?;
    if let Some(fault) = pack.level.as_ref().and_then(|level| level.fault()) {
        return Err(format!("the level: {fault}"));
    }
    require((1..=MAX_ROLES).contains(&pack.roles.len()), "the number of roles")?;
    require(pack.skills.len() <= MAX_SKILLS, "the number of skills")?;
    require(pack.skills.is_sorted_by(|a, b| a.id < b.id), "the order of skill ids")?;
    for role in &pack.roles {
        check_role(pack, role).map_err(|fault| format!("role {:?}: {fault}", role.name))?;
    }
    for skill in &pack.skills {
        check_skill(skill).map_err(|fault| format!("skill {:?}: {fault}", skill.name))?;
    }
    Ok(())
}

fn check_rules(rules: &Rules) -> Checked {
    require(TICK_RATE.contains(&rules.tick_rate), "tick_rate")?;
    require(RATE.contains(&rules.send_rate), "send_rate")?;
    require(RATE.contains(&rules.frame_rate), "frame_rate")?;
    require(rules.max_rewind_ms <= MAX_REWIND_MS, "max_rewind_ms")?;
    require(rules.respawn_ms <= MAX_RESPAWN_MS, "respawn_ms")?;
    require(rules.view_range > 0.0 && rules.view_range.is_finite(), "view_range")
}

fn check_role(pack: &Pack, role: &Role) -> Checked {
    require((1..=MAX_HP).contains(&role.hp), "hp")?;
    require([role.walk_speed, role.run_speed].iter().all(|speed| (0.0..=MAX_SPEED).contains(speed)), "a speed")?;
    require(role.body.fault().is_none(), "the body")?;
    require(role.skills.iter().all(|&id| pack.skill_index(id).is_some()), "a skill id")
}

fn check_skill(skill: &Skill) -> Checked {
    let length_fits = match skill.length {
        Length::Frames(frames) => (1..=MAX_FRAMES).contains(&frames),
        Length::Seconds(seconds) => (0.0..=MAX_CLIP_SECONDS).contains(&seconds),
    };
    require(length_fits, "the length")?;
    require(skill.cooldown_frames <= MAX_FRAMES, "the cooldown")?;
    require(skill.hits.len() + skill.windows.len() <= MAX_WINDOWS, "the number of windows")?;
    if let Some(lock) = skill.lock_on {
        require((0.0..=MAX_REACH).contains(&lock.range) && (0.0..=PI).contains(&lock.angle), "lock-on")?;
    }
    for window in &skill.windows {
        check_frames(window.frames)?;
        require(!matches!(window.effect, Effect::Parry { stun_frames: Some(stun) } if stun > MAX_FRAMES), "a stun")?;
    }
    skill.hits.iter().try_for_each(check_hit)?;
    skill.root.iter().try_for_each(check_root)
}

fn check_frames(frames: Frames) -> Checked {
    require(1 <= frames.from && frames.from <= frames.to && frames.to <= MAX_FRAMES, "a window")
}

fn check_hit(hit: &HitWindow) -> Checked {
    check_frames(hit.frames)?;
    require(hit.shape.fault().is_none(), "a shape")?;
    require(hit.offset.to_array().iter().all(|part| part.abs() <= MAX_REACH), "an offset")?;
    require(hit.rotation.is_normalized(), "a rotation")?;
    require(hit.arc.iter().all(|end| end.abs() <= (MAX_ARC_TURNS + 0.001) * TAU), "an arc")?;
    require((0..=MAX_HP).contains(&hit.damage), "a damage")?;
    require(hit.stun_frames <= MAX_FRAMES, "a stun")?;
    require(hit.knockback.abs() <= MAX_REACH, "a knockback")
}

fn check_root(root: &RootTrack) -> Checked {
    require(RATE.contains(&root.rate) && root.samples.len() >= 2, "the root track's size")?;
    let last_step = root.last_place() - (root.samples.len() - 2) as f64;
    require(root.seconds <= MAX_CLIP_SECONDS && last_step > 0.0, "the root track's length")?;
    require(root.samples[0] == Default::default(), "the root track's start")?;
    let longest_step = MAX_SPEED / root.rate as f32;
    let steady = root.samples.windows(2).all(|pair| {
        pair[0].pos.distance(pair[1].pos) <= longest_step && (pair[1].yaw - pair[0].yaw).abs() <= MAX_ARC_TURNS * TAU
    });
    require(steady, "the root track's speed")
}
