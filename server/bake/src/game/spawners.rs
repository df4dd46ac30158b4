//! The `spawners` table.

use glam::Vec3;
use hitframe_shared::limits::{MAX_ACTORS, MAX_FRAMES, MAX_KINDS, WORLD_EXTENT};
use hitframe_shared::pack::{Rules, Spawner};
use hitframe_shared::{Pose, RoleIndex, wrap_angle};

use super::footing;
use super::placement::DEGREES;
use super::roles::Roles;
use crate::level::LevelFile;
use crate::problem::{Report, quoted};
use crate::suggest::suggestion_or_some;
use crate::table::{Field, Schema, Table};

pub(super) const SCHEMA: Schema =
    Schema { name: "spawners", columns: &["role", "at", "yaw", "count", "team", "respawn"] };

/// What the places in the table are on.
#[derive(Clone, Copy)]
pub(super) enum Ground<'a> {
    Flat,
    Level(&'a LevelFile),
    /// The level could not be read, so a marker's name may be right.
    Unknown,
}

pub(super) fn read(
    table: &Table,
    roles: &Roles,
    ground: Ground<'_>,
    rules: &Rules,
    report: &mut Report,
) -> Vec<Spawner> {
    let (mut spawners, mut monsters) = (Vec::new(), 0);
    table.for_each_row(report, |row| {
        let role = roles.required(row, "role");
        let at = row.required("at", |field| place(field, ground));
        let yaw = row.optional("yaw", |field| field.real(DEGREES)).map(|degrees| wrap_angle(degrees.to_radians()));
        let count = row.optional("count", |field| field.whole(0..=MAX_ACTORS as u32)).unwrap_or(1);
        let team = row.optional("team", |field| field.whole(0..=u32::MAX)).unwrap_or(Spawner::MONSTERS);
        let respawn_frames = row.optional("respawn", |field| field.whole(0..=MAX_FRAMES));
        let before = monsters;
        monsters += count as usize;
        if (before <= MAX_ACTORS && monsters > MAX_ACTORS) || spawners.len() == MAX_KINDS {
            row.refuse("count", format!("a game has at most {MAX_KINDS} spawners, with {MAX_ACTORS} monsters in all"));
        }
        spawners.extend(role.zip(at).map(|(role, at)| {
            let at = Pose { yaw: yaw.unwrap_or(at.yaw), ..at };
            if let Ground::Level(file) = ground
                && count > 0
                && let Err(cause) = footing::check(&file.level, rules, roles[role].role.body, at)
            {
                row.refuse("at", cause);
            }
            Spawner { role: RoleIndex(role as u16), at, count, team, respawn_frames }
        }));
    });
    spawners
}

/// `X Y Z`, or the name of a marker or a mesh in the level.
fn place(field: Field<'_>, ground: Ground<'_>) -> Result<Pose, String> {
    if !field.text.contains(char::is_alphabetic) {
        let pos = Vec3::from(field.reals("X Y Z", -WORLD_EXTENT..=WORLD_EXTENT)?);
        let is_buried = pos.y < 0.0 && matches!(ground, Ground::Flat);
        return if is_buried {
            Err("that is below the floor, which is at y = 0".into())
        } else {
            Ok(Pose { pos, yaw: 0.0 })
        };
    }
    match ground {
        Ground::Unknown => Ok(Pose::default()),
        Ground::Flat => Err(format!("write `X Y Z`, not {}; only a `level` has named places", quoted(field.text))),
        Ground::Level(file) => file.place(field.text).ok_or_else(|| {
            let names: Vec<_> = file.places().map(|marker| marker.name.as_str()).collect();
            format!("the level has no marker or mesh {}{}", quoted(field.text), suggestion_or_some(field.text, &names))
        }),
    }
}
