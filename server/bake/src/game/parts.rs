//! The `parts` table, and the names that it shares with `hurt` rows.

use std::collections::BTreeMap;

use hitframe_shared::PartIndex;
use hitframe_shared::limits::{MAX_KINDS, MAX_MULTIPLIER, MAX_PARTS};
use hitframe_shared::pack::{Part, Placement, Rules};

use super::placement::{self, Written};
use super::roles::{Draft, Roles};
use super::skills::Skills;
use crate::clip::Library;
use crate::problem::{Report, quoted};
use crate::table::{Field, Schema, Table};

pub(super) const SCHEMA: Schema =
    Schema { name: "parts", columns: &["role", "name", "shape", "offset", "rotation", "bone", "multiplier"] };

/// Numbers the names of parts as they are met.
#[derive(Default)]
pub(super) struct PartNames(BTreeMap<String, PartIndex>);

impl PartNames {
    pub fn index(&mut self, field: Field<'_>) -> Result<PartIndex, String> {
        if field.keyword() == PartIndex::BODY_NAME {
            return Ok(PartIndex::BODY);
        } else if self.0.len() == MAX_KINDS && !self.0.contains_key(field.text) {
            return Err(format!("a game has at most {MAX_KINDS} names of parts"));
        }
        let next = PartIndex(self.0.len() as u16 + 1);
        Ok(*self.0.entry(field.name()?).or_insert(next))
    }

    pub fn into_vec(self) -> Vec<String> {
        let by_index: BTreeMap<_, _> = self.0.into_iter().map(|(name, index)| (index, name)).collect();
        by_index.into_values().collect()
    }
}

pub(super) struct Context<'a, 'files> {
    pub rules: &'a Rules,
    pub skills: &'a Skills,
    pub names: &'a mut PartNames,
    pub clips: &'a mut Library<'files>,
}

/// Gives each role its rows.
pub(super) fn read(table: &Table, roles: &mut Roles, mut context: Context<'_, '_>, report: &mut Report) {
    table.for_each_row(report, |row| {
        let role = roles.required(row, "role");
        let name = row.required("name", |field| context.names.index(field));
        let written = placement::read(row);
        let multiplier = row.optional("multiplier", |field| field.real(0.0..=MAX_MULTIPLIER)).unwrap_or(1.0);
        let (Some(role), Some(name), Some(written)) = (role, name, written) else { return };
        let (loops, in_skills) = Default::default();
        let mut part = Part { name, multiplier, place: written.place.clone(), loops, in_skills };
        if written.bone.is_some()
            && let Err(cause) = context.follow_bone(&mut part, &written, &roles[role])
        {
            row.refuse("bone", cause);
        }
        roles[role].role.parts.push(part);
        if roles[role].role.parts.len() == MAX_PARTS + 1 {
            row.refuse("role", format!("a role has at most {MAX_PARTS} parts"));
        }
    });
}

impl Context<'_, '_> {
    fn follow_bone(&mut self, part: &mut Part, written: &Written, role: &Draft) -> Result<(), String> {
        for (track, clip) in part.loops.iter_mut().zip(&role.loops) {
            if let Some(clip) = clip {
                *track = written.track(self.clips, clip, 0.0..clip.seconds())?;
            }
        }
        let idle =
            part.loops[0].as_ref().ok_or("a part on a bone needs its role's `idle_clip`, to know where it rests")?;
        part.place = Placement::at_key(part.place.shape, idle.at(0.0));
        for draft in role.reachable.iter().map(|&index| &self.skills[index]) {
            let (skill, Some(clip)) = (&draft.skill, &draft.clip) else { continue };
            let seconds = self.rules.frames_for(skill.length) as f32 / self.rules.frame_rate as f32;
            match written.track(self.clips, clip, 0.0..seconds) {
                Ok(track) => part.in_skills.extend(track.map(|track| (skill.id, track))),
                Err(_) if skill.hurts.iter().any(|hurt| hurt.part == part.name) => {}
                Err(cause) => {
                    return Err(format!(
                        "in the skill {}: {cause} (or give that skill a `hurt` row for this part)",
                        quoted(&skill.name)
                    ));
                }
            }
        }
        part.in_skills.sort_by_key(|&(id, _)| id);
        Ok(())
    }
}
