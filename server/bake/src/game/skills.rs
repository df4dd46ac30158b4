//! The `skills` table.

use std::collections::HashMap;

use hitframe_shared::SkillId;
use hitframe_shared::limits::{MAX_AMOUNT, MAX_FRAMES, MAX_REACH, MAX_SKILLS, MAX_WINDOWS};
use hitframe_shared::pack::{Length, LockOn, RootTrack, Rules, Skill, TimelineEvent};

use super::named::Named;
use crate::ClipEvent;
use crate::clip::{ClipUse, Library, RootMoves};
use crate::limits::SCALE;
use crate::problem::Report;
use crate::table::{Row, Schema, Table};

pub(super) const SCHEMA: Schema = Schema {
    name: "skills",
    columns: &[
        "id",
        "name",
        "frames",
        "clip",
        "scale",
        "root",
        "cooldown",
        "cost",
        "lock_range",
        "lock_angle",
        "animation",
    ],
};

/// Frames by which the time of a clip's event may miss a frame's edge, and still be on it.
pub(super) const EVENT_SLACK: f32 = 0.01;

pub(super) type Skills = Named<Draft>;

/// A skill, while the other tables are read.
pub(super) struct Draft {
    pub skill: Skill,
    pub clip: Option<ClipUse>,
    /// The skills that its `cancel` rows name, as indices among the drafts.
    pub leads_into: Vec<usize>,
}

pub(super) fn read(table: &Table, rules: &Rules, clips: &mut Library<'_>, report: &mut Report) -> Skills {
    let (mut skills, mut rows_by_id) = (Named::new("skill", MAX_SKILLS), HashMap::new());
    table.for_each_row(report, |row| {
        let id = row.required("id", |field| field.whole(0..=u32::MAX));
        if let Some(id) = id {
            let first = *rows_by_id.entry(id).or_insert(row.number());
            if first != row.number() {
                row.refuse("id", format!("row {first} already has the id {id}"));
            }
        }
        skills.add(row, |row, name| read_skill(row, id.map(SkillId), name, rules, clips));
    });
    skills
}

fn read_skill(
    row: &mut Row<'_>,
    id: Option<SkillId>,
    name: Option<String>,
    rules: &Rules,
    clips: &mut Library<'_>,
) -> Option<Draft> {
    let motion = read_motion(row, rules, clips);
    let cooldown_frames = row.optional("cooldown", |field| field.whole(0..=MAX_FRAMES)).unwrap_or(0);
    let cost = row.optional("cost", |field| field.points(0.0..=MAX_AMOUNT)).unwrap_or(0.0);
    let lock_on = read_lock_on(row);
    let animation = row.optional("animation", |field| field.name());
    let (name, (length, clip, root)) = (name?, motion?);
    let animation = animation.unwrap_or_else(|| name.clone());
    let events = clip.as_ref().map(|clip| events_of(clip, rules, rules.frames_for(length))).unwrap_or_default();
    if events.len() > MAX_WINDOWS {
        row.refuse("clip", format!("the clip has {} events, and the limit is {MAX_WINDOWS}", events.len()));
    }
    let skill = Skill { animation, cooldown_frames, cost, lock_on, root, events, ..Skill::new(id?, name, length) };
    Some(Draft { skill, clip, leads_into: Vec::new() })
}

fn read_motion(
    row: &mut Row<'_>,
    rules: &Rules,
    clips: &mut Library<'_>,
) -> Option<(Length, Option<ClipUse>, Option<RootTrack>)> {
    let frames = row.optional("frames", |field| field.whole(1..=MAX_FRAMES));
    let scale = row.optional("scale", |field| field.real(SCALE)).unwrap_or(1.0);
    let moves = row.optional("root", |field| field.flags(["xz", "y", "yaw"]));
    if !row.has("clip") {
        if !row.has("frames") {
            row.refuse_missing("frames", "a skill with no `clip` needs its length in frames");
        } else if scale != 1.0 {
            row.refuse("scale", "a scale does nothing without a `clip`");
        } else if moves.is_some_and(|moves| moves.contains(&true)) {
            row.refuse("root", "there is no root motion without a `clip`; a `move` row of the timeline gives some");
        }
        return Some((Length::Frames(frames?), None, None));
    }
    let moves = moves.map_or(RootMoves::ALL, |[level, up, turns]| RootMoves { level, up, turns });
    let cut = frames.map(|frames| frames as f32 / rules.frame_rate as f32);
    let (root, clip) = row.optional("clip", |field| {
        let clip = clips.clip(field.text, scale, moves)?;
        Ok((clips.root(&clip, cut)?, clip))
    })?;
    let length = if row.has("frames") { Length::Frames(frames?) } else { Length::Seconds(clip.seconds()) };
    Some((length, Some(clip), root))
}

/// An event at the very end is in the last frame, and a later one is cut off with the clip.
fn events_of(clip: &ClipUse, rules: &Rules, frames: u32) -> Vec<TimelineEvent> {
    let kept = timed_events(clip, rules).filter(|&(time, _)| time <= frames as f32 + EVENT_SLACK);
    let frame = |time: f32| ((time + EVENT_SLACK) as u32 + 1).min(frames);
    kept.map(|(time, event)| TimelineEvent { frame: frame(time), name: event.full_name() }).collect()
}

/// The clip's events, each with its time in frames.
pub(super) fn timed_events<'a>(clip: &'a ClipUse, rules: &Rules) -> impl Iterator<Item = (f32, &'a ClipEvent)> + Clone {
    let rate = rules.frame_rate as f32;
    clip.events().iter().map(move |event| (event.time.clamp(0.0, clip.seconds()) * rate, event))
}

fn read_lock_on(row: &mut Row<'_>) -> Option<LockOn> {
    let range = row.optional("lock_range", |field| field.real(0.0..=MAX_REACH));
    let degrees = row.optional("lock_angle", |field| field.real(0.0..=180.0));
    if !row.has("lock_range") && degrees.is_some_and(|degrees| degrees > 0.0) {
        row.refuse_missing("lock_range", "a `lock_angle` does nothing without a range");
    }
    let angle = degrees.unwrap_or(180.0).to_radians().min(std::f32::consts::PI);
    Some(LockOn { range: range.filter(|&range| range > 0.0)?, angle })
}
