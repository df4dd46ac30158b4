//! Free places on a level.

use std::f32::consts::TAU;

use glam::{Vec3, Vec3Swizzles};
use hitframe_shared::geometry::{Circle, Upright};
use hitframe_shared::motion::Scout;
use hitframe_shared::pack::{Level, Marker};
use hitframe_shared::{ActorId, Pose, RoleIndex, Turn, wrap_angle};

use super::flood::Flood;
use crate::World;

/// The space that is left between those who start beside a spawn point, while the level has it to spare.
const ELBOW_ROOM: f32 = 1.0;
/// A floor that holds this many bodies is good enough to start on.
const ROOMY: usize = 2_000;
/// The work that may go into finding such a floor, in places tried.
const MOST_TRIES: usize = 100_000;
/// The rings round a home that does not fit, and the places on each.
const AROUND: u8 = 16;

impl World {
    pub(super) fn find_place_on(&mut self, level: &Level, id: ActorId, role: RoleIndex, home: Option<Pose>) -> Pose {
        let near_home = home.and_then(|home| self.place_near(level, id, role, home));
        near_home.or_else(|| self.place_in_flood(level, id, role, None)).unwrap_or(home.unwrap_or_default())
    }

    fn place_near(&mut self, level: &Level, id: ActorId, role: RoleIndex, home: Pose) -> Option<Pose> {
        let (body, turn, rules) = (&self.roles[usize::from(role.0)], Turn::new(home.yaw), &self.pack.rules);
        let pos = nearest_fit(level, &mut Scout::new(level, rules, body, &mut self.blocker), body, home)?;
        let (crowd, footprint, width) =
            (self.bodies.crowd(&self.roles, id), body.footprint(turn), 2.01 * body.radius());
        self.blocker.gather(body, pos, width, &crowd);
        if let Some(shift) = self.blocker.make_room(footprint, width) {
            if shift.length() == 0.0 {
                return Some(Pose { pos, ..home });
            }
            let (pos, _) = Scout::new(level, rules, body, &mut self.blocker).walk(pos, turn, shift);
            self.blocker.gather(body, pos, 0.0, &crowd);
            if self.blocker.way_out(footprint).is_none() {
                return Some(Pose { pos, ..home });
            }
        }
        drop(crowd);
        self.place_in_flood(level, id, role, Some(Pose { pos, ..home }))
    }

    /// The first free place that can be walked to from the floor below `start`, or else from a spawn point. If all are
    /// taken it is one of them, and the actor passes through bodies until it has room.
    fn place_in_flood(&mut self, level: &Level, id: ActorId, role: RoleIndex, start: Option<Pose>) -> Option<Pose> {
        let body = &self.roles[usize::from(role.0)];
        let scout = &mut Scout::new(level, &self.pack.rules, body, &mut self.blocker);
        let flood = self.spiral.floods.get(&self.pack, (role, start), || match start {
            Some(start) => Flood::new(body, standing(scout, start).into_iter().collect()),
            None => spawn_points(level, scout, body),
        });
        let is_free = |place: &Pose, spare: f32| {
            let mut free = true;
            self.bodies.near(Circle { centre: place.pos.xz(), radius: body.radius() + spare }, None, |other| {
                let height = 2.0 * self.roles[usize::from(other.role.0)].half_height();
                free &= other.pos.y >= place.pos.y + 2.0 * body.half_height() || other.pos.y + height <= place.pos.y;
            });
            free
        };
        if flood.taken == [0; 2] {
            // Each slot has its own first choice, so that players are spread out even when all points are free.
            let player = id.slot().saturating_sub(self.truth.monsters.len());
            let (last, first) = flood.seeds().split_at(player.checked_rem(flood.seeds().len())?);
            if let Some(&seed) = first.iter().chain(last).find(|seed| is_free(seed, 0.0)) {
                return Some(seed);
            }
        }
        for (pass, spare) in [ELBOW_ROOM, 0.0].into_iter().enumerate().skip(start.is_some().into()) {
            while let Some(place) = flood.place(flood.taken[pass], scout) {
                if is_free(&place, spare) {
                    return Some(place);
                }
                flood.taken[pass] += 1;
            }
        }
        flood.place(id.slot().checked_rem(flood.len())?, scout)
    }
}

fn standing(scout: &mut Scout, pose: Pose) -> Option<Pose> {
    scout.stand(pose.pos, Turn::new(pose.yaw)).map(|pos| Pose { pos, ..pose })
}

/// `home`, or the nearest place to it that the level has room at: on the same side of every wall, if there is one.
fn nearest_fit(level: &Level, scout: &mut Scout, body: &Upright, home: Pose) -> Option<Vec3> {
    let (turn, waist, spacing) = (Turn::new(home.yaw), Vec3::Y * body.half_height(), body.radius().max(0.25));
    let ring = |ring: u8| {
        let ways = (0..AROUND).map(|way| Turn::new(TAU * f32::from(way) / f32::from(AROUND)));
        ways.map(move |way| home.pos + way.apply(Vec3::Z * spacing * f32::from(ring)))
    };
    let mut beyond_a_wall = None;
    for pos in [home.pos].into_iter().chain((1..=AROUND).flat_map(ring)) {
        let Some(pos) = scout.fit(pos, turn).or_else(|| scout.stand(pos + waist, turn)) else { continue };
        if pos == home.pos || level.cast_ray(home.pos + waist, pos + waist).is_none() {
            return Some(pos);
        }
        beyond_a_wall = beyond_a_wall.or(Some(pos));
    }
    beyond_a_wall
}

/// A flood from the level's spawn points, or from its main floor if it has none that a body can stand on.
fn spawn_points(level: &Level, scout: &mut Scout, body: &Upright) -> Flood {
    let markers = level.spawn_points();
    let seeds = markers.filter_map(|&Marker { pose, .. }| {
        let pos = nearest_fit(level, scout, body, pose)?;
        standing(scout, Pose { pos, yaw: wrap_angle(pose.yaw) })
    });
    let seeds: Vec<_> = seeds.collect();
    if seeds.is_empty() { main_floor(scout, body) } else { Flood::new(body, seeds) }
}

/// The first likely floor that is roomy, or else the roomiest. One inside a solid is taken only if there is no other.
fn main_floor(scout: &mut Scout, body: &Upright) -> Flood {
    let (mut tried, mut tries) = (Vec::<(bool, Flood)>::new(), 0);
    for pos in scout.likely_floors() {
        tries += 1;
        let is_new = |seed: &Pose| !tried.iter().any(|(_, flood)| flood.covers(seed.pos));
        if let Some(seed) = standing(scout, Pose { pos, yaw: 0.0 }).filter(is_new) {
            let (open, mut flood) = (!scout.is_in_a_solid(seed.pos), Flood::new(body, vec![seed]));
            if flood.place(ROOMY, scout).is_some() && open {
                return flood;
            }
            tries += flood.len() + tried.len();
            tried.push((open, flood));
        }
        if tries > MOST_TRIES && !tried.is_empty() {
            break;
        }
    }
    // Among floors of about one size the likeliest wins, so a room does over its roof.
    let best = tried.iter().map(|(open, flood)| (*open, flood.len() / 2)).max().unwrap_or_default();
    let chosen = tried.into_iter().find(|(open, flood)| (*open, flood.len()) >= best);
    chosen.map_or_else(|| Flood::new(body, Vec::new()), |(_, flood)| flood)
}
