//! The `roles` table.

use std::collections::{HashMap, HashSet};

use hitframe_shared::SkillId;
use hitframe_shared::limits::{MAX_HP, MAX_ROLES, MAX_SPEED};
use hitframe_shared::pack::{Role, StateAnimations};

use super::shape;
use super::skills::Skills;
use crate::problem::{Report, quoted};
use crate::table::{Row, Schema, Table};

pub(super) const SCHEMA: Schema = Schema {
    name: "roles",
    columns: &[
        "name",
        "hp",
        "walk_speed",
        "run_speed",
        "body",
        "skills",
        "idle_animation",
        "walk_animation",
        "run_animation",
        "stunned_animation",
        "dead_animation",
    ],
};

const LIST_SEPARATORS: &[char] = &[',', ';', '|', '\n', '，', '；', '、'];

pub(super) fn read(table: &Table, skills: &Skills, report: &mut Report) -> Vec<Role> {
    if table.is_empty() {
        report.add(table.problem("a game needs at least one role"));
    }
    let mut roles = Vec::new();
    let mut rows_by_name = HashMap::new();
    table.for_each_row(report, |row| {
        let name = row.required("name", |field| field.name());
        if let Some(name) = &name {
            let first = *rows_by_name.entry(name.clone()).or_insert(row.number());
            if first != row.number() {
                row.refuse("name", format!("row {first} already has a role named {}", quoted(name)));
            } else if rows_by_name.len() == MAX_ROLES + 1 {
                row.refuse("name", format!("a game has at most {MAX_ROLES} roles"));
            }
        }
        roles.extend(read_role(row, name, skills));
    });
    roles
}

fn read_role(row: &mut Row<'_>, name: Option<String>, skills: &Skills) -> Option<Role> {
    let hp = row.required("hp", |field| field.whole(1..=MAX_HP));
    let [walk, run] =
        ["walk_speed", "run_speed"].map(|column| row.optional(column, |field| field.real(0.0..=MAX_SPEED)));
    let body = row.required("body", shape::parse);
    let skills = read_skill_list(row, skills);
    let animations = read_animations(row);
    let (walk_speed, run_speed) = (walk.or(run).unwrap_or(0.0), run.or(walk).unwrap_or(0.0));
    Some(Role { name: name?, hp: hp?, walk_speed, run_speed, body: body?, skills, animations })
}

fn read_skill_list(row: &mut Row<'_>, skills: &Skills) -> Vec<SkillId> {
    let list = row.optional("skills", |field| Ok(field.text.to_owned())).unwrap_or_default();
    // A name may hold spaces, so spaces split only what is not a name as it stands.
    let names = list.split(LIST_SEPARATORS).map(str::trim).flat_map(|item| match skills.has(item) {
        true => vec![item],
        false => item.split_whitespace().collect(),
    });
    let mut seen = HashSet::new();
    let mut ids = Vec::new();
    for name in names {
        if seen.insert(name) {
            ids.extend(skills.find(name, row, "skills").map(|index| skills[index].id));
        } else {
            row.refuse("skills", format!("{} is listed twice", quoted(name)));
        }
    }
    ids
}

fn read_animations(row: &mut Row<'_>) -> StateAnimations {
    let mut named = |column, default| row.optional(column, |field| field.name()).unwrap_or(default);
    let default = StateAnimations::default();
    StateAnimations {
        idle: named("idle_animation", default.idle),
        walk: named("walk_animation", default.walk),
        run: named("run_animation", default.run),
        stunned: named("stunned_animation", default.stunned),
        dead: named("dead_animation", default.dead),
    }
}
