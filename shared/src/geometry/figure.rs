//! Which shapes an actor is hit on, moment by moment.

use std::ops::Range;

use glam::Vec3Swizzles;

use super::{Carried, Clip, Mount, Posture};
use crate::pack::{BoneTrack, Pack, Part, Placement};
use crate::{PartIndex, RoleIndex};

/// One shape on which an actor is hit.
#[derive(Clone, Copy, Debug)]
pub struct HurtShape<'a> {
    /// Its name.
    pub part: PartIndex,
    /// What damage on it is multiplied by.
    pub multiplier: f32,
    /// The shape.
    pub carried: Carried<'a>,
}

/// A pack's bodies, parts and `hurt` rows, ready for queries.
#[derive(Clone, Debug, Default)]
pub struct Figures {
    /// By role: the body, and each part.
    roles: Vec<(Mount, Vec<Mount>)>,
    /// By skill, then by `hurt` row.
    hurts: Vec<Vec<Mount>>,
    overhang: f32,
    animated: bool,
}

impl Figures {
    /// Those of `pack`.
    pub fn new(pack: &Pack) -> Self {
        let roles = pack
            .roles
            .iter()
            .map(|role| (Mount::body(role.body), role.parts.iter().map(|part| Mount::placed(&part.place)).collect()));
        let hurts = pack.skills.iter().map(|skill| skill.hurts.iter().map(|hurt| Mount::placed(&hurt.place)).collect());
        let rows = || pack.skills.iter().flat_map(|skill| &skill.hurts);
        let of_rows = rows().map(|hurt| reach(&hurt.place, hurt.place.bone.as_deref())).fold(0.0, f32::max);
        let overhangs = pack.roles.iter().map(|role| {
            let of_parts = role.parts.iter().map(|part| reach(&part.place, part.tracks())).fold(of_rows, f32::max);
            of_parts - Mount::body(role.body).reach()
        });
        let mut tracks = pack.roles.iter().flat_map(|role| &role.parts).flat_map(Part::tracks);
        let animated = rows().next().is_some() || tracks.next().is_some();
        Self { roles: roles.collect(), hurts: hurts.collect(), overhang: overhangs.fold(0.0, f32::max), animated }
    }

    /// The body of `role`.
    pub fn body(&self, role: RoleIndex) -> &Mount {
        &self.roles[usize::from(role.0)].0
    }

    /// The furthest that any shape sticks out of the circle round its actor's body.
    pub fn overhang(&self) -> f32 {
        self.overhang
    }

    /// Whether any shape depends on the posture.
    pub fn is_animated(&self) -> bool {
        self.animated
    }

    /// Visits each shape of an actor, with a stretch of `time` in which it is hit on that shape.
    #[inline]
    pub fn each_shape<'a>(
        &'a self,
        pack: &'a Pack,
        role: RoleIndex,
        posture: Posture,
        mut time: Range<f32>,
        mut visit: impl FnMut(HurtShape<'a>, Range<f32>),
    ) {
        let (parts, (body, part_mounts)) = (&pack[role].parts, &self.roles[usize::from(role.0)]);
        let (hurts, hurt_mounts) = match posture.clip {
            Clip::Skill(skill) => (&pack[skill].hurts[..], &self.hurts[usize::from(skill.0)][..]),
            Clip::Rest | Clip::Loop(_) => Default::default(),
        };
        let body = HurtShape { part: PartIndex::BODY, multiplier: 1.0, carried: Carried::on_bone(body, None, posture) };
        let rows = hurts.iter().zip(hurt_mounts);
        let rows = rows.filter_map(|(hurt, mount)| Some((hurt, mount, posture.open(&pack.rules, hurt.frames)?)));
        while time.start < time.end {
            let start = time.start;
            let edges = rows.clone().flat_map(|(.., open)| [open.start, open.end]);
            time.start = edges.filter(|&edge| edge > start).fold(time.end, f32::min);
            let open = rows.clone().filter(|(.., open)| open.contains(&start));
            let stays = |name| open.clone().all(|(hurt, ..)| hurt.part != name);

            let body = (stays(body.part) && parts.iter().all(|part| part.name != body.part)).then_some(body);
            let of_role = parts.iter().zip(part_mounts).filter(|(part, _)| stays(part.name)).map(|(part, mount)| {
                let carried = Carried::on_bone(mount, track(pack, part, posture.clip), posture);
                HurtShape { part: part.name, multiplier: part.multiplier, carried }
            });
            let of_skill = open.clone().map(|(hurt, mount, _)| {
                let usual = parts.iter().find(|part| part.name == hurt.part).map_or(1.0, |part| part.multiplier);
                let carried = Carried::in_window(mount, &hurt.place, hurt.frames, posture);
                HurtShape { part: hurt.part, multiplier: hurt.multiplier.unwrap_or(usual), carried }
            });
            body.into_iter().chain(of_role).chain(of_skill).for_each(|shape| visit(shape, start..time.start));
        }
    }
}

fn track<'a>(pack: &Pack, part: &'a Part, clip: Clip) -> Option<&'a BoneTrack> {
    match clip {
        Clip::Rest => None,
        Clip::Loop(gait) => part.loops.get(usize::from(gait))?.as_deref(),
        Clip::Skill(skill) => {
            let index = part.in_skills.binary_search_by_key(&pack[skill].id, |&(id, _)| id).ok()?;
            Some(&part.in_skills[index].1)
        }
    }
}

/// How far from the actor's axis the shape gets.
fn reach<'a>(place: &Placement, tracks: impl IntoIterator<Item = &'a BoneTrack>) -> f32 {
    let mount = Mount::placed(place);
    let keys = tracks.into_iter().flat_map(|track| &track.keys);
    keys.map(|key| key.centre.xz().length() + mount.bulk()).fold(mount.reach(), f32::max)
}
