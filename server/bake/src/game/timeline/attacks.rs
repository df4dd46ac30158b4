//! `hit`, `grab` and `projectile` rows.

use std::collections::HashMap;

use hitframe_shared::EffectIndex;
use hitframe_shared::limits::{
    GRAVITY, MAX_FLIGHT_SECONDS, MAX_FRAMES, MAX_HP, MAX_REACH, MAX_SPEED, MAX_WINDOWS, WORLD_EXTENT,
};
use hitframe_shared::pack::{Beats, Blow, Frames, Grab, HitWindow, Placement, Rules, Shot, Skill, Targets};
use hitframe_shared::wrap_angle;

use super::kind::Kind;
use crate::game::effects::Effects;
use crate::game::placement::read_offset;
use crate::table::Row;

const DEFAULT_SPEED: f32 = 20.0;
const DEFAULT_RANGE: f32 = 30.0;

/// Numbers the swings of one skill in the order in which they first appear.
#[derive(Default)]
pub(super) struct Swings {
    count: u16,
    by_group: HashMap<(String, usize), u16>,
}

impl Swings {
    /// The `repeat`th window of each row in a group is one swing.
    fn number(&mut self, group: Option<&String>, repeat: usize) -> u16 {
        let number =
            group.map_or(self.count, |group| *self.by_group.entry((group.clone(), repeat)).or_insert(self.count));
        self.count = self.count.max(number.saturating_add(1));
        number
    }
}

/// What a row that attacks says, apart from when and where.
pub(super) struct Attack {
    blow: Blow,
    group: Option<String>,
    every: Option<u32>,
    flight: Option<Flight>,
}

struct Flight {
    name: Option<String>,
    speed: f32,
    range: f32,
    gravity: f32,
    pitch: f32,
    pierce: u32,
    count: u32,
}

impl Attack {
    pub fn read(row: &mut Row<'_>, kind: Kind, effects: &Effects) -> Self {
        Self {
            group: row.optional("group", |field| field.name()),
            every: row.optional("every", |field| field.whole(0..=MAX_FRAMES)).filter(|&every| every > 0),
            blow: read_blow(row, kind, effects),
            flight: (kind == Kind::Projectile).then(|| read_flight(row)),
        }
    }

    /// Adds the swings or projectiles of each window, stopping just past the limit of rows.
    pub fn add(&self, skill: &mut Skill, swings: &mut Swings, windows: Vec<(Frames, Placement)>, rules: &Rules) {
        let repeats = windows.iter().flat_map(|(window, place)| {
            let every = self.every.unwrap_or(MAX_FRAMES);
            let starts = (window.from..=window.to).step_by(every as usize);
            starts.map(move |from| (Frames { from, to: window.to.min(from + every - 1) }, *window, place))
        });
        for (repeat, (frames, window, place)) in repeats.enumerate() {
            let arc_at = |frame_time: f32| place.arc_at(window, || frame_time.into());
            if skill.row_count() > MAX_WINDOWS {
                return;
            }
            let Some(flight) = &self.flight else {
                let arc = if frames == window {
                    place.arc
                } else {
                    [frames.from - 1, frames.to].map(|edge| arc_at(edge as f32))
                };
                let (swing, place) = (swings.number(self.group.as_ref(), repeat), Placement { arc, ..place.clone() });
                skill.hits.push(HitWindow { frames, swing, place, blow: self.blow });
                continue;
            };
            let key = place.bone.as_ref().map(|track| track.at((frames.from - 1) as f32 / rules.frame_rate as f32));
            let Flight { speed, range, gravity, pitch, pierce, count, .. } = *flight;
            let (name, [first, last]) = (flight.name.as_ref().unwrap_or(&skill.name).clone(), place.arc);
            // A fan spreads over the arc at once. Single shots work their way along it.
            let fan = |shot: u32| first + (last - first) * shot as f32 / (count - 1) as f32;
            skill.shots.extend((0..count).map(|shot| Shot {
                frame: frames.from,
                swing: swings.number(None, repeat),
                name: name.clone(),
                shape: place.shape,
                muzzle: key.map_or(place.offset, |key| key.centre),
                rotation: place.rotation,
                yaw: wrap_angle(if count > 1 { fan(shot) } else { arc_at((frames.from - 1) as f32) }),
                pitch,
                speed,
                range,
                gravity,
                pierce,
                blow: self.blow,
            }));
        }
    }
}

fn read_blow(row: &mut Row<'_>, kind: Kind, effects: &Effects) -> Blow {
    let [damage, chip, guard_damage] =
        ["damage", "chip", "guard_damage"].map(|column| row.optional(column, |field| field.whole(0..=MAX_HP)));
    let [stun_frames, knockdown_frames, hitstop_frames, block_stun_frames] =
        ["stun", "knockdown", "hitstop", "block_stun"]
            .map(|column| row.optional(column, |field| field.whole(0..=MAX_FRAMES)).unwrap_or(0));
    let is_grab = kind == Kind::Grab;
    let beats = row.optional("beats", |field| field.flags(["invulnerable", "parry", "block", "armor"]));
    let [invulnerable, parry, block, armor] = beats.unwrap_or([false, is_grab, is_grab, is_grab]);
    let targets = [("enemies", Targets::Enemies), ("allies", Targets::Allies), ("all", Targets::All)];
    Blow {
        damage: damage.unwrap_or(0),
        stun_frames,
        knockback: row.optional("knockback", |field| field.real(-MAX_REACH..=MAX_REACH)).unwrap_or(0.0),
        launch: row.optional("launch", |field| field.real(0.0..=MAX_REACH)).unwrap_or(0.0),
        knockdown_frames,
        hitstop_frames,
        chip: chip.unwrap_or(0),
        guard_damage: guard_damage.or(damage).unwrap_or(0),
        block_stun_frames,
        beats: Beats { invulnerable, parry, block, armor },
        targets: row.optional("targets", |field| field.one_of("target", &targets)).unwrap_or_default(),
        effect: effects.optional(row, "effect").map(|index| EffectIndex(index as u16)),
        grab: is_grab.then(|| Grab { hold: read_offset(row, "hold").filter(|hold| hold.length() > 0.0) }),
    }
}

fn read_flight(row: &mut Row<'_>) -> Flight {
    let speed = row.optional("speed", |field| field.real(0.01..=MAX_SPEED)).unwrap_or(DEFAULT_SPEED);
    let range = row.optional("range", |field| field.real(0.01..=WORLD_EXTENT)).unwrap_or(DEFAULT_RANGE);
    if range / speed > MAX_FLIGHT_SECONDS {
        row.refuse("range", format!("{range} m at {speed} m/s takes longer than the limit of {MAX_FLIGHT_SECONDS} s"));
    }
    Flight {
        name: row.optional("name", |field| field.name()),
        speed,
        range,
        gravity: row.optional("gravity", |field| field.real(0.0..=*GRAVITY.end())).unwrap_or(0.0),
        pitch: row.optional("pitch", |field| field.real(-90.0..=90.0)).unwrap_or(0.0).to_radians(),
        pierce: row.optional("pierce", |field| field.whole(0..=u32::MAX)).unwrap_or(0),
        count: row.optional("count", |field| field.whole(1..=MAX_WINDOWS as u32)).unwrap_or(1),
    }
}
