//! The `timeline` table.

mod attacks;
mod kind;
mod when;

use std::collections::HashMap;

use hitframe_shared::limits::{MAX_FRAMES, MAX_MULTIPLIER, MAX_WINDOWS};
use hitframe_shared::pack::{Frames, HurtWindow, Placement, Route, Rules, TimelineEvent, Trigger, Window, WindowKind};
use hitframe_shared::{EffectIndex, PartIndex};

use attacks::{Attack, Swings};
use kind::Kind;
pub(super) use kind::SCHEMA;

use super::effects::Effects;
use super::parts::PartNames;
use super::placement;
use super::skills::Skills;
use crate::clip::Library;
use crate::problem::Report;
use crate::table::{Row, Table};

const TRIGGERS: [(&str, Trigger); 6] = [
    ("press", Trigger::Press),
    ("confirm", Trigger::Confirm),
    ("hit", Trigger::Hit),
    ("grab", Trigger::Grab),
    ("release", Trigger::Release),
    ("end", Trigger::End),
];

pub(super) struct Reader<'a, 'files> {
    pub rules: &'a Rules,
    pub effects: &'a Effects,
    pub skills: &'a mut Skills,
    pub part_names: &'a mut PartNames,
    pub clips: &'a mut Library<'files>,
}

/// A row's skill and windows. If either is wrong there are no windows, and the other cells are only checked.
struct Slot {
    skill: usize,
    windows: Vec<Frames>,
}

impl Reader<'_, '_> {
    /// Gives each skill its rows.
    pub fn read(mut self, table: &Table, report: &mut Report) {
        let mut swings: HashMap<usize, Swings> = HashMap::new();
        table.for_each_row(report, |row| {
            let skill = self.skills.required(row, "skill");
            let kind = row.required("kind", Kind::parse);
            let windows = when::read(row, kind, skill.map(|skill| &self.skills[skill]), self.rules);
            let Some(kind) = kind else { return };
            kind.refuse_unused(row);
            let has_room = |skills: &Skills, skill: usize| skills[skill].skill.row_count() <= MAX_WINDOWS;
            let slot = skill.filter(|&skill| has_room(self.skills, skill)).map(|skill| Slot { skill, windows });
            self.read_row(row, kind, slot.as_ref(), &mut swings);
            if slot.is_some_and(|slot| !has_room(self.skills, slot.skill)) {
                row.refuse(
                    "skill",
                    format!("a skill has at most {MAX_WINDOWS} rows, with each repeat and event counted"),
                );
            }
        });
    }

    fn read_row(
        &mut self,
        row: &mut Row<'_>,
        kind: Kind,
        slot: Option<&Slot>,
        swings: &mut HashMap<usize, Swings>,
    ) -> Option<()> {
        let mut stun_frames = || row.optional("stun", |field| field.whole(0..=MAX_FRAMES));
        match kind {
            Kind::Hit | Kind::Grab | Kind::Projectile => {
                let (windows, attack) = (self.placed(row, slot), Attack::read(row, kind, self.effects));
                let skill = slot?.skill;
                attack.add(&mut self.skills[skill].skill, swings.entry(skill).or_default(), windows?, self.rules);
            }
            Kind::Hurt => {
                let windows = self.placed(row, slot);
                let part = row.optional("part", |field| self.part_names.index(field)).unwrap_or(PartIndex::BODY);
                let multiplier = row.optional("multiplier", |field| field.real(0.0..=MAX_MULTIPLIER));
                let hurts = windows?.into_iter().map(|(frames, place)| HurtWindow { frames, part, multiplier, place });
                self.skills[slot?.skill].skill.hurts.extend(hurts);
            }
            Kind::Invulnerable => self.add_windows(WindowKind::Invulnerable, slot?),
            Kind::Parry => self.add_windows(WindowKind::Parry { stun_frames: stun_frames() }, slot?),
            Kind::Block => {
                self.add_windows(WindowKind::Block { stun_frames: stun_frames().filter(|&stun| stun > 0) }, slot?)
            }
            Kind::Armor => self.add_windows(WindowKind::Armor, slot?),
            Kind::Pass => self.add_windows(WindowKind::Pass, slot?),
            Kind::Cancel => self.read_route(row, slot)?,
            Kind::Move => self.read_move(row, slot)?,
            Kind::Effect => {
                let (effect, slot) = (EffectIndex(self.effects.required(row, "effect")? as u16), slot?);
                self.skills[slot.skill].skill.effects.extend(slot.windows.iter().map(|frames| (frames.from, effect)));
            }
            Kind::Event => {
                let [name, group] = ["name", "group"].map(|column| row.optional(column, |field| field.name()));
                let (name, slot) = (name.or(group).unwrap_or_else(|| "event".into()), slot?);
                let events = &mut self.skills[slot.skill].skill.events;
                events
                    .extend(slot.windows.iter().map(|frames| TimelineEvent { frame: frames.from, name: name.clone() }));
                events.sort_by_key(|event| event.frame);
            }
        }
        Some(())
    }

    fn add_windows(&mut self, kind: WindowKind, slot: &Slot) {
        self.skills[slot.skill].skill.windows.extend(slot.windows.iter().map(|&frames| Window { frames, kind }));
    }

    /// The row's shape in each of its windows.
    fn placed(&mut self, row: &mut Row<'_>, slot: Option<&Slot>) -> Option<Vec<(Frames, Placement)>> {
        let (written, slot) = (placement::read(row)?, slot?);
        let (clip, rate) = (self.skills[slot.skill].clip.as_ref(), self.rules.frame_rate as f32);
        let windows = slot.windows.iter().map(|&frames| {
            let bone = match clip {
                Some(clip) => {
                    written.track(self.clips, clip, (frames.from - 1) as f32 / rate..frames.to as f32 / rate)?
                }
                None if written.bone.is_some() => {
                    return Err("a shape on a bone needs its skill to have a `clip`".to_owned());
                }
                None => None,
            };
            Ok((frames, Placement { bone, ..written.place.clone() }))
        });
        windows.collect::<Result<_, _>>().map_err(|cause| row.refuse("bone", cause)).ok()
    }

    fn read_route(&mut self, row: &mut Row<'_>, slot: Option<&Slot>) -> Option<()> {
        let into = self.skills.list(row, "into");
        let on = row.optional("on", |field| field.one_of("trigger", &TRIGGERS)).unwrap_or(Trigger::Press);
        let button = self.skills.optional(row, "button").map(|button| self.skills[button].skill.id);
        if button.is_some() && (!matches!(on, Trigger::Press | Trigger::Confirm) || !row.has("into") || into.len() > 1)
        {
            row.refuse("button", "a button goes with one skill in `into`, on `press` or `confirm`");
        }
        let (slot, ids) = (slot?, into.iter().map(|&into| self.skills[into].skill.id).collect::<Vec<_>>());
        let draft = &mut self.skills[slot.skill];
        draft.skill.routes.extend(slot.windows.iter().map(|&frames| Route { frames, on, into: ids.clone(), button }));
        draft.leads_into.extend(into);
        Some(())
    }

    fn read_move(&mut self, row: &mut Row<'_>, slot: Option<&Slot>) -> Option<()> {
        if !row.has("offset") {
            row.refuse_missing("offset", "a `move` needs the way that it goes, as `X Y Z`");
        }
        let (way, slot, rate) = (placement::read_offset(row, "offset")?, slot?, self.rules.frame_rate as f32);
        let root = &mut self.skills[slot.skill].skill.root;
        for frames in &slot.windows {
            let moved = self.clips.moved(root.as_ref(), way, (frames.from - 1) as f32 / rate..frames.to as f32 / rate);
            *root = Some(moved.map_err(|cause| row.refuse("offset", cause)).ok()?);
        }
        Some(())
    }
}
