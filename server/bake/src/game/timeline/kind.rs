//! The kinds of timeline row, and which columns each uses.

use crate::table::{Field, Row, Schema};

#[rustfmt::skip]
pub(in crate::game) const SCHEMA: Schema = Schema {
    name: "timeline",
    columns: &[
        "skill", "kind", "from", "to", "shape", "offset", "rotation", "bone", "arc", "group", "every",
        "damage", "stun", "knockback", "launch", "knockdown", "hitstop", "block_stun", "guard_damage", "chip",
        "beats", "targets", "effect", "hold", "speed", "range", "gravity", "pitch", "pierce", "count",
        "part", "multiplier", "into", "on", "button", "name",
    ],
};

/// The columns at the start of the schema that every row has.
const COMMON: usize = 4;
const PLACE: &[&str] = &["shape", "offset", "rotation", "bone", "arc"];
const BLOW: &[&str] =
    &["damage", "stun", "hitstop", "block_stun", "guard_damage", "chip", "beats", "targets", "effect"];
const FORCE: &[&str] = &["knockback", "launch", "knockdown", "every"];
const FLIGHT: &[&str] = &["speed", "range", "gravity", "pitch", "pierce", "count", "name"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Hit,
    Grab,
    Projectile,
    Hurt,
    Invulnerable,
    Parry,
    Block,
    Armor,
    Cancel,
    Move,
    Pass,
    Effect,
    Event,
}

const KINDS: [(&str, Kind); 13] = [
    ("hit", Kind::Hit),
    ("grab", Kind::Grab),
    ("projectile", Kind::Projectile),
    ("hurt", Kind::Hurt),
    ("invulnerable", Kind::Invulnerable),
    ("parry", Kind::Parry),
    ("block", Kind::Block),
    ("armor", Kind::Armor),
    ("cancel", Kind::Cancel),
    ("move", Kind::Move),
    ("pass", Kind::Pass),
    ("effect", Kind::Effect),
    ("event", Kind::Event),
];

impl Kind {
    pub fn parse(field: Field<'_>) -> Result<Self, String> {
        field.one_of("kind", &KINDS)
    }

    /// Whether it happens at one moment, so that `to` may be left out.
    pub fn is_instant(self) -> bool {
        matches!(self, Self::Projectile | Self::Effect | Self::Event)
    }

    fn uses(self, column: &str) -> bool {
        let groups: &[&[&str]] = match self {
            Self::Hit => &[PLACE, BLOW, FORCE, &["group"]],
            Self::Grab => &[PLACE, BLOW, &["group", "hold"]],
            Self::Projectile => &[PLACE, BLOW, FORCE, FLIGHT],
            Self::Hurt => &[PLACE, &["part", "multiplier"]],
            Self::Parry | Self::Block => &[&["stun"]],
            Self::Cancel => &[&["into", "on", "button"]],
            Self::Move => &[&["offset"]],
            Self::Effect => &[&["effect"]],
            Self::Event => &[&["name", "group"]],
            Self::Invulnerable | Self::Armor | Self::Pass => &[],
        };
        groups.iter().any(|group| group.contains(&column))
    }

    /// Refuses the values that a row of this kind would ignore.
    pub fn refuse_unused(self, row: &mut Row<'_>) {
        for &column in SCHEMA.columns[COMMON..].iter().filter(|column| !self.uses(column)) {
            let unused = || {
                let users = KINDS.iter().filter(|(_, kind)| kind.uses(column)).map(|(name, _)| format!("`{name}`"));
                format!("only {} rows use this column; leave the cell empty", users.collect::<Vec<_>>().join(", "))
            };
            row.optional(column, |field| if field.is_zero() { Ok(()) } else { Err(unused()) });
        }
    }
}
