//! What is allowed in a game but is likely a mistake.

use hitframe_shared::pack::{BoneTrack, Pack, Role, Skill};

use crate::problem::quoted;

/// Metres from the feet. In centimetres, even a knee is further.
const FAR_BONE: f32 = 20.0;
/// Metres a second, and also metres in one skill. In centimetres, a stroll or a step is more.
const FAR_MOVE: f32 = 50.0;

/// One line for each skill or role whose clips seem to be in centimetres.
pub fn hints(pack: &Pack) -> Vec<String> {
    let skills = pack.skills.iter().filter_map(|skill| Some(("skill", &skill.name, of_skill(pack, skill)?)));
    let roles = pack.roles.iter().filter_map(|role| Some(("role", &role.name, of_role(role)?)));
    let hint = |(kind, name, finding): (&str, &String, String)| {
        format!("the {kind} {} {finding}; if its clip is in centimetres, set `scale` to 0.01", quoted(name))
    };
    skills.chain(roles).map(hint).collect()
}

fn of_skill(pack: &Pack, skill: &Skill) -> Option<String> {
    let places = skill.hits.iter().map(|hit| &hit.place).chain(skill.hurts.iter().map(|hurt| &hurt.place));
    let travel = skill.travel(&pack.rules);
    far_bone(places.filter_map(|place| place.bone.as_deref()))
        .or_else(|| (travel > FAR_MOVE).then(|| format!("travels {travel:.0} m")))
}

fn of_role(role: &Role) -> Option<String> {
    let speed = role.walk_speed.max(role.run_speed);
    far_bone(role.parts.iter().flat_map(|part| part.loops.iter().flatten()).map(|track| &**track))
        .or_else(|| (speed > FAR_MOVE).then(|| format!("moves at {speed:.0} m/s")))
}

fn far_bone<'a>(tracks: impl Iterator<Item = &'a BoneTrack>) -> Option<String> {
    let furthest = tracks.flat_map(|track| &track.keys).map(|key| key.centre.length()).fold(0.0, f32::max);
    (furthest > FAR_BONE).then(|| format!("has a shape on a bone {furthest:.0} m from its feet"))
}
