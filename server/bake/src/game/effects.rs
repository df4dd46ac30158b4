//! The `effects` table.

use hitframe_shared::limits::{MAX_FRAMES, MAX_HP, MAX_KINDS, MAX_MULTIPLIER};
use hitframe_shared::pack::TimedEffect;

use super::named::Named;
use crate::problem::Report;
use crate::table::{Row, Schema, Table};

pub(super) const SCHEMA: Schema =
    Schema { name: "effects", columns: &["name", "frames", "every", "damage", "heal", "speed"] };

/// A row of sums is a valid effect but for its name. In the other tables it lacks a value that is needed.
const TOTALS: [&str; 7] = ["total", "totals", "grand total", "sum", "合计", "总计", "合計"];

pub(super) type Effects = Named<TimedEffect>;

pub(super) fn read(table: &Table, report: &mut Report) -> Effects {
    let mut effects = Named::new("timed effect", MAX_KINDS);
    table.for_each_row(report, |row| effects.add(row, read_effect));
    effects
}

fn read_effect(row: &mut Row<'_>, name: Option<String>) -> Option<TimedEffect> {
    let problems = row.problems();
    let [frames, every] =
        ["frames", "every"].map(|column| row.optional(column, |field| field.whole(0..=MAX_FRAMES)).unwrap_or(0));
    let [damage, heal] =
        ["damage", "heal"].map(|column| row.optional(column, |field| field.whole(0..=MAX_HP)).unwrap_or(0));
    let speed = row.optional("speed", |field| field.real(0.0..=MAX_MULTIPLIER)).unwrap_or(1.0);
    if name.as_ref().is_some_and(|name| TOTALS.contains(&name.to_lowercase().trim_end_matches([':', '：']))) {
        row.refuse("name", "this looks like a row of totals; start it with `#`, or give the effect another name");
    } else if !row.has("frames") && (every > 0 || speed != 1.0) {
        row.refuse_missing("frames", "an effect with `every` or `speed` needs a length");
    } else if frames > 0 && every > frames {
        row.refuse("every", format!("the effect is over after {frames} frames, before its first pulse"));
    } else if (frames, damage, heal) == (0, 0, 0) && row.problems() == problems {
        // One with only a length is a mark, for a game's own rules and for clients.
        row.refuse("name", "the effect does nothing; give it `frames`, `damage` or `heal`, or start a note with `#`");
    }
    Some(TimedEffect { name: name?, frames, every: (every > 0).then_some(every), damage, heal, speed })
}
