//! The `roles` table.

use std::collections::BTreeSet;

use hitframe_shared::State;
use hitframe_shared::limits::{MAX_AMOUNT, MAX_HP, MAX_REACH, MAX_ROLES, MAX_SPEED, WORLD_EXTENT};
use hitframe_shared::pack::{Immunities, Pool, Role, StateAnimations, Temper};

use super::named::Named;
use super::shape;
use super::skills::Skills;
use crate::clip::{ClipUse, Library, RootMoves};
use crate::limits::SCALE;
use crate::problem::{Report, quoted};
use crate::table::{Row, Schema, Table};

#[rustfmt::skip]
pub(super) const SCHEMA: Schema = Schema {
    name: "roles",
    columns: &[
        "name", "hp", "walk_speed", "run_speed", "body", "skills", "turn_speed", "acceleration", "jump_height",
        "resource", "resource_regen", "guard", "guard_regen", "immune", "aggro", "leash",
        "idle_clip", "walk_clip", "run_clip", "scale",
        "idle_animation", "walk_animation", "run_animation", "stunned_animation", "dead_animation",
        "launched_animation", "down_animation", "held_animation",
    ],
};

/// A leash that is left out is this many times the aggro.
const LEASH_PER_AGGRO: f32 = 3.0;

pub(super) type Roles = Named<Draft>;

/// A role, while the other tables are read.
pub(super) struct Draft {
    pub role: Role,
    /// Its idle, walk and run clips.
    pub loops: [Option<ClipUse>; 3],
    /// Its skills and their follow-ups, as indices among the drafts of skills.
    pub reachable: Vec<usize>,
}

pub(super) fn read(table: &Table, skills: &Skills, clips: &mut Library<'_>, report: &mut Report) -> Roles {
    if table.is_empty() {
        report.add(table.problem("a game needs at least one role"));
    }
    let mut roles = Named::new("role", MAX_ROLES);
    table.for_each_row(report, |row| roles.add(row, |row, name| read_role(row, name, skills, clips)));
    check_costs(table, &roles, skills, report);
    roles
}

/// A role must be able to pay for its own skills. A follow-up may be out of its reach, if not of every role's.
fn check_costs(table: &Table, roles: &Roles, skills: &Skills, report: &mut Report) {
    let can_pay = |role: &Role, skill: usize| role.resource.is_none_or(|pool| skills[skill].skill.cost <= pool.most);
    let mut paid_for = BTreeSet::new();
    for (_, Draft { role, reachable, .. }) in roles.rows() {
        paid_for.extend(reachable.iter().copied().filter(|&skill| can_pay(role, skill)));
    }
    for (row, Draft { role, reachable, .. }) in roles.rows() {
        let (own, follow_ups) = reachable.split_at(role.skills.len());
        let needed = own.iter().chain(follow_ups.iter().filter(|skill| !paid_for.contains(skill)));
        for &skill in needed.filter(|&&skill| !can_pay(role, skill)) {
            let (name, cost) = (quoted(&skills[skill].skill.name), skills[skill].skill.cost);
            let cause = format!("the skill {name} costs {cost}, which is more than this role can ever have");
            report.add(table.problem(cause).at_row(row).in_column("resource"));
        }
    }
}

fn read_role(row: &mut Row<'_>, name: Option<String>, skills: &Skills, clips: &mut Library<'_>) -> Option<Draft> {
    let hp = row.required("hp", |field| field.whole(1..=MAX_HP));
    let loops = read_loops(row, clips);
    let walk = read_speed(row, "walk", loops[1].as_ref(), clips);
    let run = read_speed(row, "run", loops[2].as_ref(), clips);
    let body = row.required("body", shape::parse);
    let mut reachable = skills.list(row, "skills");
    let own = reachable.len();
    add_follow_ups(&mut reachable, skills);
    let ids = |indices: &[usize]| indices.iter().map(|&index| skills[index].skill.id).collect();
    let immune = row.optional("immune", |field| field.flags(["stun", "knockback", "launch", "knockdown", "grab"]));
    let [stun, knockback, launch, knockdown, grab] = immune.unwrap_or_default();
    let role = Role {
        walk_speed: walk.or(run).unwrap_or(0.0),
        run_speed: run.or(walk).unwrap_or(0.0),
        turn_speed: amount(row, "turn_speed", MAX_AMOUNT).map(f32::to_radians),
        acceleration: amount(row, "acceleration", MAX_AMOUNT),
        jump_height: amount(row, "jump_height", MAX_REACH).unwrap_or(0.0),
        skills: ids(&reachable[..own]),
        follow_ups: ids(&reachable[own..]),
        resource: read_pool(row, "resource"),
        guard: read_pool(row, "guard"),
        immune: Immunities { stun, knockback, launch, knockdown, grab },
        temper: read_temper(row),
        animations: read_animations(row),
        ..Role::new(name?, hp?, body?)
    };
    Some(Draft { role, loops, reachable })
}

/// People type 0 for "none".
fn amount(row: &mut Row<'_>, column: &str, most: f32) -> Option<f32> {
    row.optional(column, |field| field.real(0.0..=most)).filter(|&amount| amount > 0.0)
}

fn read_loops(row: &mut Row<'_>, clips: &mut Library<'_>) -> [Option<ClipUse>; 3] {
    const COLUMNS: [&str; 3] = ["idle_clip", "walk_clip", "run_clip"];
    let scale = row.optional("scale", |field| field.real(SCALE)).unwrap_or(1.0);
    if scale != 1.0 && !COLUMNS.iter().any(|column| row.has(column)) {
        row.refuse("scale", "a scale does nothing without an `idle_clip`, a `walk_clip` or a `run_clip`");
    }
    // The move order takes the place of a cycle's travel. All else stays in the bones.
    let moves = |column| RootMoves { level: column != "idle_clip", up: false, turns: false };
    COLUMNS.map(|column| row.optional(column, |field| clips.clip(field.text, scale, moves(column))))
}

fn read_speed(row: &mut Row<'_>, gait: &str, clip: Option<&ClipUse>, clips: &mut Library<'_>) -> Option<f32> {
    let column = format!("{gait}_speed");
    if row.has(&column) {
        return row.optional(&column, |field| field.real(0.0..=MAX_SPEED));
    }
    clips.speed(clip?).map_err(|cause| row.refuse(&format!("{gait}_clip"), cause)).ok()
}

fn add_follow_ups(reachable: &mut Vec<usize>, skills: &Skills) {
    let (mut seen, mut next) = (BTreeSet::from_iter(reachable.iter().copied()), 0);
    while let Some(&index) = reachable.get(next) {
        reachable.extend(skills[index].leads_into.iter().filter(|&&into| seen.insert(into)));
        next += 1;
    }
}

fn read_pool(row: &mut Row<'_>, column: &str) -> Option<Pool> {
    let most = row.optional(column, |field| field.points(0.0..=MAX_AMOUNT)).filter(|&most| most > 0.0);
    let regen = amount(row, &format!("{column}_regen"), MAX_AMOUNT);
    if regen.is_some() && !row.has(column) {
        row.refuse_missing(column, &format!("`{column}_regen` does nothing without it"));
    }
    Some(Pool { most: most?, regen: regen.unwrap_or(0.0) })
}

fn read_temper(row: &mut Row<'_>) -> Option<Temper> {
    let (aggro, leash) = (amount(row, "aggro", MAX_REACH), amount(row, "leash", WORLD_EXTENT));
    // With a leash alone, it fights only those who hit it.
    let leash = leash.or(aggro.map(|aggro| aggro * LEASH_PER_AGGRO))?;
    Some(Temper { aggro: aggro.unwrap_or(0.0), leash })
}

fn read_animations(row: &mut Row<'_>) -> StateAnimations {
    let renamed = State::ALL.into_iter().filter_map(|state| {
        let name = row.optional(&format!("{}_animation", state.name()), |field| field.name());
        Some((state, name.filter(|name| name != state.name())?))
    });
    StateAnimations { renamed: renamed.collect() }
}
