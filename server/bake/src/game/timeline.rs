//! The `timeline` table.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use glam::{Quat, Vec3};
use hitframe_shared::limits::{MAX_ARC_TURNS, MAX_FRAMES, MAX_HP, MAX_REACH, MAX_WINDOWS};
use hitframe_shared::pack::{Effect, Frames, HitWindow, Rules, Skill, Window};

use super::shape;
use super::skills::Skills;
use crate::problem::{Report, quoted};
use crate::suggest::suggestion_or_list;
use crate::table::{Field, Row, Schema, Table};

pub(super) const SCHEMA: Schema = Schema {
    name: "timeline",
    columns: &[
        "skill",
        "kind",
        "from",
        "to",
        "shape",
        "offset",
        "rotation",
        "bone",
        "arc",
        "group",
        "damage",
        "stun",
        "knockback",
    ],
};

const KINDS: &[&str] = &["hit", "invulnerable", "parry", "block", "armor", "cancel"];
const HIT_COLUMNS: &[&str] = &["shape", "offset", "rotation", "arc", "group", "damage", "stun", "knockback"];
const DEGREES: RangeInclusive<f32> = -360.0 * MAX_ARC_TURNS..=360.0 * MAX_ARC_TURNS;

#[derive(Clone, Copy)]
enum Kind {
    Hit,
    Window(Effect),
}

/// Gives each skill its rows.
pub(super) fn read(table: &Table, rules: &Rules, skills: &mut Skills, report: &mut Report) {
    let mut swings: HashMap<usize, Swings> = HashMap::new();
    table.for_each_row(report, |row| {
        let index = row.required("skill", |field| field.name()).and_then(|name| skills.find(&name, row, "skill"));
        let kind = row.required("kind", parse_kind);
        let frames = read_frames(row, index.map(|index| &skills[index]), rules);
        let Some(kind) = kind else { return };
        if row.has("bone") {
            row.refuse("bone", "this version does not support shapes on bones yet; place it with `offset` and `arc`");
        }
        match kind {
            Kind::Hit => {
                let group = row.optional("group", |field| field.name());
                let swing = index.map_or(0, |index| swings.entry(index).or_default().number(group));
                if let (Some(hit), Some(index)) = (read_hit(row, frames, swing), index) {
                    skills[index].hits.push(hit);
                }
            }
            Kind::Window(effect) => {
                if let (effect, Some(frames), Some(index)) = (read_effect(row, effect), frames, index) {
                    skills[index].windows.push(Window { frames, effect });
                }
            }
        }
        if index.is_some_and(|index| skills[index].hits.len() + skills[index].windows.len() == MAX_WINDOWS + 1) {
            row.refuse("skill", format!("a skill has at most {MAX_WINDOWS} rows"));
        }
    });
}

/// Numbers the swings of one skill in the order in which they first appear.
#[derive(Default)]
struct Swings {
    count: u16,
    by_group: HashMap<String, u16>,
}

impl Swings {
    fn number(&mut self, group: Option<String>) -> u16 {
        let number = group.map_or(self.count, |group| *self.by_group.entry(group).or_insert(self.count));
        self.count = self.count.max(number.saturating_add(1));
        number
    }
}

fn parse_kind(field: Field<'_>) -> Result<Kind, String> {
    match field.keyword().as_str() {
        "hit" => Ok(Kind::Hit),
        "invulnerable" => Ok(Kind::Window(Effect::Invulnerable)),
        "parry" => Ok(Kind::Window(Effect::Parry { stun_frames: None })),
        "block" => Ok(Kind::Window(Effect::Block)),
        "armor" => Ok(Kind::Window(Effect::Armor)),
        "cancel" => Ok(Kind::Window(Effect::Cancel)),
        kind @ ("hurt" | "projectile" | "event") => Err(format!("this version does not support `{kind}` rows yet")),
        _ => Err(format!("unknown kind {}{}", quoted(field.text), suggestion_or_list(field.text, KINDS))),
    }
}

fn read_frames(row: &mut Row<'_>, skill: Option<&Skill>, rules: &Rules) -> Option<Frames> {
    let [from, to] = ["from", "to"].map(|column| row.required(column, |field| field.whole(1..=MAX_FRAMES)));
    let (from, to) = (from?, to?);
    if to < from {
        row.refuse("to", format!("the window ends at frame {to}, before it starts at frame {from}"));
    } else if let Some(skill) = skill
        && to > rules.frames_for(skill.length)
    {
        let (name, last) = (quoted(&skill.name), rules.frames_for(skill.length));
        row.refuse("to", format!("the window ends at frame {to}, but {name} has only {last} frames"));
    }
    Some(Frames { from, to })
}

fn read_hit(row: &mut Row<'_>, frames: Option<Frames>, swing: u16) -> Option<HitWindow> {
    let shape = row.required("shape", shape::parse);
    let offset = row.optional("offset", |field| zero_or_reals(field, "X Y Z", -MAX_REACH..=MAX_REACH));
    let rotation = row.optional("rotation", |field| zero_or_reals(field, "X Y Z", DEGREES));
    let arc = row.optional("arc", |field| zero_or_reals(field, "FROM TO", DEGREES));
    let damage = row.optional("damage", |field| field.whole(0..=MAX_HP));
    let stun = row.optional("stun", |field| field.whole(0..=MAX_FRAMES));
    let knockback = row.optional("knockback", |field| field.real(-MAX_REACH..=MAX_REACH));
    let [x, y, z] = rotation.unwrap_or_default().map(f32::to_radians);
    Some(HitWindow {
        frames: frames?,
        swing,
        shape: shape?,
        offset: Vec3::from(offset.unwrap_or_default()),
        rotation: Quat::from_rotation_z(z) * Quat::from_rotation_y(y) * Quat::from_rotation_x(x),
        arc: arc.unwrap_or_default().map(f32::to_radians),
        damage: damage.unwrap_or(0),
        stun_frames: stun.unwrap_or(0),
        knockback: knockback.unwrap_or(0.0),
    })
}

fn zero_or_reals<const N: usize>(field: Field<'_>, form: &str, range: RangeInclusive<f32>) -> Result<[f32; N], String> {
    if field.is_zero() { Ok([0.0; N]) } else { field.reals(form, range) }
}

/// Completes the effect from its row, and refuses the values that it would ignore.
fn read_effect(row: &mut Row<'_>, effect: Effect) -> Effect {
    let is_parry = matches!(effect, Effect::Parry { .. });
    for &column in HIT_COLUMNS.iter().filter(|&&column| !(is_parry && column == "stun")) {
        let users = if column == "stun" { "`hit` and `parry`" } else { "`hit`" };
        let unused = || format!("only {users} rows use this column; leave the cell empty");
        row.optional(column, |field| if field.is_zero() { Ok(()) } else { Err(unused()) });
    }
    match effect {
        Effect::Parry { .. } => {
            Effect::Parry { stun_frames: row.optional("stun", |field| field.whole(0..=MAX_FRAMES)) }
        }
        other => other,
    }
}
