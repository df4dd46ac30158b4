//! What the simulation relies on in a pack. Baking checks each cell; this guards packs that come from elsewhere.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::Vec3;

use super::*;
use crate::limits::*;

type Checked = Result<(), String>;

fn require(holds: bool, what: &str) -> Checked {
    if holds { Ok(()) } else { Err(format!("{what} is out of range")) }
}

fn up_to(most: f32, values: impl IntoIterator<Item = f32>, what: &str) -> Checked {
    require(values.into_iter().all(|value| (0.0..=most).contains(&value)), what)
}

fn check_frame_counts(counts: impl IntoIterator<Item = u32>) -> Checked {
    require(counts.into_iter().all(|count| count <= MAX_FRAMES), "a count of frames")
}

fn check_offset(offset: Vec3) -> Checked {
    up_to(MAX_REACH, offset.abs().to_array(), "an offset")
}

fn check_frames(frames: Frames) -> Checked {
    require(1 <= frames.from && frames.from <= frames.to && frames.to <= MAX_FRAMES, "a window")
}

impl Pack {
    /// Checks that every number is finite and within its limit, and that every reference leads somewhere.
    pub fn validate(&self) -> Result<(), PackError> {
        self.check().map_err(PackError::Unsound)
    }

    fn check(&self) -> Checked {
        check_rules(&self.rules)?;
        if let Some(fault) = self.level.as_ref().and_then(|level| level.fault()) {
            return Err(format!("the level: {fault}"));
        }
        require((1..=MAX_ROLES).contains(&self.roles.len()), "the number of roles")?;
        require(self.skills.len() <= MAX_SKILLS, "the number of skills")?;
        require(self.skills.is_sorted_by(|a, b| a.id < b.id), "the order of skill ids")?;
        let most_kinds = self.effects.len().max(self.spawners.len()).max(self.part_names.len());
        require(most_kinds <= MAX_KINDS, "the number of effects, spawners or parts")?;
        for role in &self.roles {
            self.check_role(role).map_err(|fault| format!("role {:?}: {fault}", role.name))?;
        }
        for skill in &self.skills {
            self.check_skill(skill).map_err(|fault| format!("skill {:?}: {fault}", skill.name))?;
        }
        for effect in &self.effects {
            check_effect(effect).map_err(|fault| format!("effect {:?}: {fault}", effect.name))?;
        }
        let monsters: u64 = self.spawners.iter().map(|spawner| u64::from(spawner.count)).sum();
        require(monsters <= MAX_ACTORS as u64, "the number of monsters")?;
        self.spawners.iter().try_for_each(|spawner| self.check_spawner(spawner))
    }

    fn check_role(&self, role: &Role) -> Checked {
        require((1..=MAX_HP).contains(&role.hp), "hp")?;
        up_to(MAX_SPEED, [role.walk_speed, role.run_speed], "a speed")?;
        let pools = role.resource.iter().chain(&role.guard).flat_map(|pool| [pool.most, pool.regen]);
        up_to(MAX_AMOUNT, pools.chain(role.turn_speed).chain(role.acceleration), "an amount")?;
        up_to(MAX_REACH, [role.jump_height], "the jump")?;
        up_to(MAX_REACH, role.temper.iter().map(|temper| temper.aggro), "the aggro")?;
        up_to(WORLD_EXTENT, role.temper.iter().map(|temper| temper.leash), "the leash")?;
        require(role.body.fault().is_none(), "the body")?;
        require(role.parts.len() <= MAX_PARTS, "the number of parts")?;
        for part in &role.parts {
            up_to(MAX_MULTIPLIER, [part.multiplier], "a multiplier")?;
            check_placement(&part.place)?;
            part.tracks().try_for_each(check_bone)?;
        }
        self.check_skill_ids(role.skills.iter().chain(&role.follow_ups))
    }

    fn check_skill_ids<'a>(&self, ids: impl IntoIterator<Item = &'a SkillId>) -> Checked {
        require(ids.into_iter().all(|&id| self.skill_index(id).is_some()), "a skill id")
    }

    fn check_effect_index(&self, effect: EffectIndex) -> Checked {
        require(usize::from(effect.0) < self.effects.len(), "an effect")
    }

    fn check_skill(&self, skill: &Skill) -> Checked {
        let length_fits = match skill.length {
            Length::Frames(frames) => (1..=MAX_FRAMES).contains(&frames),
            Length::Seconds(seconds) => (0.0..=MAX_CLIP_SECONDS).contains(&seconds),
        };
        require(length_fits, "the length")?;
        check_frame_counts([skill.cooldown_frames])?;
        up_to(MAX_AMOUNT, [skill.cost], "the cost")?;
        require(skill.row_count() <= MAX_WINDOWS, "the number of windows")?;
        if let Some(lock) = skill.lock_on {
            require((0.0..=MAX_REACH).contains(&lock.range) && (0.0..=PI).contains(&lock.angle), "lock-on")?;
        }
        for window in &skill.windows {
            check_frames(window.frames)?;
            if let WindowKind::Parry { stun_frames } | WindowKind::Block { stun_frames } = window.kind {
                check_frame_counts(stun_frames)?;
            }
        }
        for hit in &skill.hits {
            check_frames(hit.frames).and(check_placement(&hit.place)).and(self.check_blow(&hit.blow))?;
        }
        for shot in &skill.shots {
            check_shot(shot).and(self.check_blow(&shot.blow))?;
        }
        for hurt in &skill.hurts {
            check_frames(hurt.frames).and(check_placement(&hurt.place))?;
            up_to(MAX_MULTIPLIER, hurt.multiplier, "a multiplier")?;
        }
        for route in &skill.routes {
            check_frames(route.frames).and(self.check_skill_ids(route.into.iter().chain(&route.button)))?;
        }
        for &(frame, effect) in &skill.effects {
            check_frames(Frames::only(frame)).and(self.check_effect_index(effect))?;
        }
        skill.events.iter().try_for_each(|event| check_frames(Frames::only(event.frame)))?;
        skill.root.iter().try_for_each(check_root)
    }

    fn check_blow(&self, blow: &Blow) -> Checked {
        require([blow.damage, blow.chip, blow.guard_damage].iter().all(|hp| (0..=MAX_HP).contains(hp)), "a damage")?;
        check_frame_counts([blow.stun_frames, blow.knockdown_frames, blow.hitstop_frames, blow.block_stun_frames])?;
        up_to(MAX_REACH, [blow.knockback.abs(), blow.launch], "a knockback or a launch")?;
        blow.grab.and_then(|grab| grab.hold).into_iter().try_for_each(check_offset)?;
        blow.effect.into_iter().try_for_each(|effect| self.check_effect_index(effect))
    }

    fn check_spawner(&self, spawner: &Spawner) -> Checked {
        require(usize::from(spawner.role.0) < self.roles.len() && spawner.at.is_finite(), "a spawner")?;
        up_to(WORLD_EXTENT, spawner.at.pos.abs().to_array(), "a spawner's place")?;
        check_frame_counts(spawner.respawn_frames)
    }
}

fn check_rules(rules: &Rules) -> Checked {
    require(TICK_RATE.contains(&rules.tick_rate), "tick_rate")?;
    require(RATE.contains(&rules.send_rate), "send_rate")?;
    require(RATE.contains(&rules.frame_rate), "frame_rate")?;
    require(rules.max_rewind_ms <= MAX_REWIND_MS, "max_rewind_ms")?;
    require(rules.respawn_ms <= MAX_RESPAWN_MS, "respawn_ms")?;
    require(rules.input_buffer_ms <= MAX_INPUT_BUFFER_MS, "input_buffer_ms")?;
    require(rules.defence_grace_ms <= MAX_REWIND_MS, "defence_grace_ms")?;
    require(rules.reconnect_grace_ms <= MAX_RESPAWN_MS, "reconnect_grace_ms")?;
    require(STEP_HEIGHT.contains(&rules.step_height), "step_height")?;
    require((0.0..FRAC_PI_2).contains(&rules.max_slope), "max_slope")?;
    require(GRAVITY.contains(&rules.gravity), "gravity")?;
    up_to(WORLD_EXTENT, rules.kill_height.map(f32::abs), "kill_height")?;
    require(rules.view_range > 0.0 && rules.view_range.is_finite(), "view_range")
}

fn check_effect(effect: &TimedEffect) -> Checked {
    check_frame_counts([effect.frames])?;
    require(effect.every.is_none_or(|every| (1..=MAX_FRAMES).contains(&every)), "its pulse")?;
    require([effect.damage, effect.heal].iter().all(|hp| (0..=MAX_HP).contains(hp)), "a damage")?;
    up_to(MAX_MULTIPLIER, [effect.speed], "its speed")
}

fn check_placement(place: &Placement) -> Checked {
    require(place.shape.fault().is_none(), "a shape")?;
    check_offset(place.offset)?;
    require(place.rotation.is_normalized(), "a rotation")?;
    up_to((MAX_ARC_TURNS + 0.001) * TAU, place.arc.map(f32::abs), "an arc")?;
    place.bone.as_deref().into_iter().try_for_each(check_bone)
}

fn check_bone(track: &BoneTrack) -> Checked {
    let follows = |a: &BoneKey, b: &BoneKey| a.seconds < b.seconds && a.rotation.dot(b.rotation) > 0.0;
    require(!track.keys.is_empty() && track.keys.is_sorted_by(follows), "the order of a bone's keys")?;
    track.keys.iter().try_for_each(|key| {
        require(key.seconds >= 0.0 && key.seconds.is_finite() && key.rotation.is_normalized(), "a bone's key")?;
        check_offset(key.centre)
    })
}

fn check_shot(shot: &Shot) -> Checked {
    check_frames(Frames::only(shot.frame))?;
    let (rotation, arc) = (shot.rotation, [shot.yaw, shot.pitch]);
    check_placement(&Placement { rotation, arc, ..Placement::fixed(shot.shape, shot.muzzle) })?;
    up_to(MAX_SPEED, [shot.speed], "a projectile's speed")?;
    up_to(MAX_FLIGHT_SECONDS, [shot.seconds()], "a projectile's range")?;
    up_to(*GRAVITY.end(), [shot.gravity], "a projectile's gravity")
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
