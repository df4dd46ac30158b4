//! The `skills` table.

use std::collections::{BTreeMap, HashMap};
use std::ops::{Index, IndexMut};

use hitframe_shared::SkillId;
use hitframe_shared::limits::{MAX_FRAMES, MAX_REACH, MAX_SKILLS};
use hitframe_shared::pack::{Length, LockOn, RootTrack, Rules, Skill};

use crate::clip::Library;
use crate::limits::SCALE;
use crate::problem::{Report, quoted};
use crate::suggestion;
use crate::table::{Row, Schema, Table};

pub(super) const SCHEMA: Schema = Schema {
    name: "skills",
    columns: &["id", "name", "frames", "clip", "scale", "cooldown", "lock_range", "lock_angle", "animation"],
};

/// The skills, for the other tables to refer to.
pub(super) struct Skills {
    sound: Vec<Skill>,
    by_name: BTreeMap<String, Entry>,
    /// If a name could not be read, a reference that leads nowhere may be right, and is not reported.
    has_every_name: bool,
}

struct Entry {
    row: u32,
    /// Into the sound skills, unless the row is wrong.
    index: Option<usize>,
}

impl Skills {
    /// Stands for a table that could not be read.
    pub fn unknown() -> Self {
        Self { sound: Vec::new(), by_name: BTreeMap::new(), has_every_name: false }
    }

    pub fn read(table: &Table, rules: &Rules, clips: &mut Library<'_>, report: &mut Report) -> Self {
        let mut skills = Self { has_every_name: true, ..Self::unknown() };
        let mut rows_by_id = HashMap::new();
        table.for_each_row(report, |row| {
            let id = row.required("id", |field| field.whole(0..=u32::MAX));
            if let Some(id) = id {
                let first = *rows_by_id.entry(id).or_insert(row.number());
                if first != row.number() {
                    row.refuse("id", format!("row {first} already has the id {id}"));
                } else if rows_by_id.len() == MAX_SKILLS + 1 {
                    row.refuse("id", format!("a game has at most {MAX_SKILLS} skills"));
                }
            }
            let name = row.required("name", |field| field.name());
            let skill = read_skill(row, id.map(SkillId), name.as_deref(), rules, clips);
            match name {
                Some(name) => skills.add(name, skill, row),
                None => skills.has_every_name = false,
            }
        });
        skills
    }

    pub fn has(&self, name: &str) -> bool {
        self.by_name.contains_key(name)
    }

    /// The index of the skill that a cell names. If there is none, a problem has been reported, here or at its row.
    pub fn find(&self, name: &str, row: &mut Row<'_>, column: &str) -> Option<usize> {
        let entry = self.by_name.get(name);
        if entry.is_none() && self.has_every_name && !row.is_report_full() {
            let advice = suggestion(name, self.by_name.keys().map(String::as_str));
            row.refuse(column, format!("no skill is named {}{advice}", quoted(name)));
        }
        entry?.index
    }

    pub fn into_sorted(mut self) -> Vec<Skill> {
        self.sound.sort_by_key(|skill| skill.id);
        self.sound
    }

    fn add(&mut self, name: String, skill: Option<Skill>, row: &mut Row<'_>) {
        if let Some(first) = self.by_name.get(&name) {
            return row.refuse("name", format!("row {} already has a skill named {}", first.row, quoted(&name)));
        }
        self.by_name.insert(name, Entry { row: row.number(), index: skill.is_some().then_some(self.sound.len()) });
        self.sound.extend(skill);
    }
}

impl Index<usize> for Skills {
    type Output = Skill;

    fn index(&self, index: usize) -> &Skill {
        &self.sound[index]
    }
}

impl IndexMut<usize> for Skills {
    fn index_mut(&mut self, index: usize) -> &mut Skill {
        &mut self.sound[index]
    }
}

fn read_skill(
    row: &mut Row<'_>,
    id: Option<SkillId>,
    name: Option<&str>,
    rules: &Rules,
    clips: &mut Library<'_>,
) -> Option<Skill> {
    let motion = read_length_and_root(row, rules, clips);
    let cooldown_frames = row.optional("cooldown", |field| field.whole(0..=MAX_FRAMES)).unwrap_or(0);
    let lock_on = read_lock_on(row);
    let animation = row.optional("animation", |field| field.name());
    let (name, (length, root)) = (name?.to_owned(), motion?);
    let animation = animation.unwrap_or_else(|| name.clone());
    Some(Skill {
        id: id?,
        name,
        animation,
        length,
        cooldown_frames,
        lock_on,
        root,
        hits: Vec::new(),
        windows: Vec::new(),
    })
}

fn read_length_and_root(
    row: &mut Row<'_>,
    rules: &Rules,
    clips: &mut Library<'_>,
) -> Option<(Length, Option<RootTrack>)> {
    let frames = row.optional("frames", |field| field.whole(1..=MAX_FRAMES));
    let scale = row.optional("scale", |field| field.real(SCALE)).unwrap_or(1.0);
    if !row.has("clip") {
        if !row.has("frames") {
            row.refuse_missing("frames", "a skill with no `clip` needs its length in frames");
        } else if scale != 1.0 {
            row.refuse("scale", "a scale does nothing without a `clip`");
        }
        return Some((Length::Frames(frames?), None));
    }
    let cut = frames.map(|frames| frames as f32 / rules.frame_rate as f32);
    let motion = row.optional("clip", |field| clips.motion(field.text, scale, cut))?;
    let length = if row.has("frames") { Length::Frames(frames?) } else { Length::Seconds(motion.clip_seconds) };
    Some((length, motion.root))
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
