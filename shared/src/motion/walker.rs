//! Moves one body over a level and among other bodies, a short stride at a time.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::step::{ROUNDING_SHIFT, SLIP_SPEED, advanced};
use super::surroundings::{Band, Gait, Ground, SKIN};
use super::{Blocker, Crowd};
use crate::Turn;
use crate::geometry::{Sole, Terrain, Upright};
use crate::limits::WORLD_EXTENT;

/// To the level, no body is lower than this.
const LOWEST_BODY: f32 = 0.05;
/// A body this deep in another after a change of height must do something else.
const TOO_DEEP: f32 = 0.004;

/// What holds a body up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Support {
    /// Nothing that it can stand on.
    Air,
    /// A steep face that it is stepping over, or is wedged against.
    Loose,
    /// A walkable face.
    Firm,
}

/// A body's place on the level.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stance {
    pub pos: Vec3,
    pub turn: Turn,
    pub support: Support,
    /// The height that its knee is measured from: its last floor, or in the air its own underside.
    pub foothold: f32,
    /// The height of the floor under it, which tells a step from a wall.
    pub floor: f32,
}

/// What cut short a rise or a fall.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Stop {
    Ceiling,
    /// A steep face, with [`Ground::downhill`].
    Slope(Vec2),
    /// Another body, with the shift that would clear it.
    Body(Vec2),
}

/// One move.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Move {
    pub step: Vec2,
    /// It applies only in the air.
    pub rise: f32,
    /// How far it may be shifted first, to make room.
    pub shift: f32,
    /// How far a turn has swung its corners.
    pub swing: f32,
}

pub(super) struct Walker<'a, C> {
    pub terrain: &'a Terrain,
    pub gait: Gait,
    pub body: &'a Upright,
    /// Left out: it passes through bodies.
    pub crowd: Option<&'a C>,
    pub blocker: &'a mut Blocker,
}

impl<C: Crowd> Walker<'_, C> {
    fn height(&self) -> f32 {
        (2.0 * self.body.half_height()).max(LOWEST_BODY)
    }

    fn band(&self, stance: &Stance, travel: f32) -> Band {
        let head = stance.pos.y + self.height() - SKIN;
        let kerb = (stance.foothold + SKIN).max(stance.floor + self.gait.step);
        Band { foothold: stance.foothold, kerb, highest_knee: head - 3.0 * SKIN, head, travel }
    }

    /// The stance of a body that is put at `pos`. It is lifted out of a floor, and lowered onto one within `depth`.
    pub fn put(&mut self, pos: Vec3, turn: Turn, depth: f32) -> Stance {
        let foothold = pos.y + self.body.ball();
        let mut stance = Stance { pos, turn, support: Support::Air, foothold, floor: foothold };
        let band = self.band(&stance, self.body.radius());
        let heights = [pos.y - depth.max(self.gait.step), band.head];
        self.terrain.gather(pos, self.body.radius(), heights, &mut self.blocker.faces);
        let ground = self.ground(turn, Vec2::ZERO, &band);
        if ground.rest >= pos.y - depth {
            stance.pos.y = ground.rest;
            stance.support = if ground.is_firm() { Support::Firm } else { Support::Air };
        }
        self.footed(stance, &ground)
    }

    /// Makes `one`, and slips off what it then rests on if that cannot be stood on. True if its rise or fall is over.
    pub fn advance(&mut self, stance: &mut Stance, one: Move, seconds: f32) -> bool {
        let wanted = stance.pos.y + one.rise;
        let stop = self.stride_or_stay(stance, one);
        let (rise, fastest) = (wanted - stance.pos.y, (SLIP_SPEED * seconds).min(self.gait.stride));
        let step = match stop {
            None | Some(Stop::Ceiling) => return stop.is_some() || stance.support != Support::Air,
            Some(Stop::Body(out)) => out.clamp_length_max(fastest),
            Some(Stop::Slope(downhill)) => {
                let run = (1.0 / downhill.length_squared() - 1.0).max(0.0).sqrt();
                downhill.normalize_or_zero() * (-rise * run).clamp(fastest / 4.0, fastest)
            }
        };
        let before = stance.pos;
        match self.stride_or_stay(stance, Move { step, rise, ..Move::default() }) {
            Some(Stop::Slope(_)) if stance.pos.distance(before) < step.length() / 10.0 => {
                (stance.support, stance.floor) = (Support::Loose, stance.foothold);
                true
            }
            Some(Stop::Body(_)) => true,
            _ => stance.support != Support::Air,
        }
    }

    fn stride_or_stay(&mut self, stance: &mut Stance, one: Move) -> Option<Stop> {
        let shift = ROUNDING_SHIFT + one.step.length();
        let in_place = Move { rise: one.rise, ..Move::default() };
        let (after, stop) = self.stride(stance, Move { shift, ..one }).or_else(|| self.stride(stance, in_place))?;
        *stance = after;
        stop
    }

    /// The stance after `one`, if it leaves the body any room.
    pub fn stride(&mut self, from: &Stance, one: Move) -> Option<(Stance, Option<Stop>)> {
        let (body, pos, reach) = (self.body, from.pos, one.step.length() + one.shift);
        let (footprint, height) = (body.footprint(from.turn), self.height());
        let whole = self.band(from, reach + one.swing);
        let climb = self.gait.step.max(whole.travel * self.gait.max_slope) + body.ball();
        let heights = [from.foothold.min(pos.y + one.rise.min(0.0)) - climb, pos.y + height + one.rise.max(climb)];
        let radius = body.radius() + reach + 2.0 * SKIN;
        self.terrain.gather(pos, radius, heights, &mut self.blocker.faces);
        if self.blocker.faces.iter().any(|face| self.gait.slips_on(face) && face.high > from.foothold + SKIN) {
            // To tell a bank from a step, it must see as far as the slope takes to reach its knee.
            let run = self.gait.step / self.gait.max_slope.max(0.5);
            self.terrain.gather(pos, radius + run, heights, &mut self.blocker.faces);
        }

        // A move is planned at the height that it starts at. If it does not fit at the height that it ends at, it is
        // planned again with what was in the way there.
        let (mut band, mut span) = (whole, [pos.y; 2]);
        for attempt in 0..3 {
            let company = self.blocker.gather_between(body, pos, span, reach, self.crowd);
            self.blocker.raise_walls(body, from.turn, reach, &self.gait, &band);
            let shift = match self.blocker.make_room(footprint, one.shift) {
                None if one.step == Vec2::ZERO && one.shift > ROUNDING_SHIFT => return None,
                shift => shift.unwrap_or_default(),
            };
            let moved = advanced(pos, shift + self.blocker.slide(footprint, shift, one.step));
            let ground = self.ground(from.turn, (moved - pos).xz(), &whole);
            let (to, stop) = self.land(Stance { pos: moved, ..*from }, one, &ground, whole.travel);

            let headroom = ground.ceiling + SKIN - height;
            if to.pos.y > headroom {
                // Either a ceiling comes down to meet it, or the floor goes up under a ceiling that it was already below.
                let knee = from.foothold + (headroom - SKIN - pos.y).max(SKIN / 2.0);
                band = match attempt {
                    0 => Band { head: whole.head.max(to.pos.y + height), ..whole },
                    _ => Band { highest_knee: whole.highest_knee.min(knee), ..whole },
                };
                continue;
            }
            if !company || to.pos.y == pos.y {
                return Some((to, stop));
            }
            self.blocker.gather_between(body, to.pos, [to.pos.y; 2], 0.0, self.crowd);
            let Some(out) = self.blocker.way_out(footprint).filter(|out| out.length() > TOO_DEEP) else {
                return Some((to, stop));
            };
            if ground.rest <= pos.y && pos.y <= headroom && (from.support == Support::Air || attempt == 2) {
                let held = Stance { pos: moved, support: Support::Air, ..*from };
                return Some((self.footed(held, &ground), Some(Stop::Body(out))));
            }
            span = [span[0].min(to.pos.y), span[1].max(to.pos.y)];
        }
        None
    }

    #[inline]
    fn ground(&self, turn: Turn, at: Vec2, band: &Band) -> Ground {
        Ground::under(Sole::new(self.body, turn, at), at, &self.blocker.faces, &self.gait, band)
    }

    /// Follows the floor, or rises or falls, once a body has been moved across.
    #[inline]
    fn land(&self, mut stance: Stance, one: Move, ground: &Ground, travel: f32) -> (Stance, Option<Stop>) {
        let down_slope = (one.step.length() * self.gait.max_slope.min(2.0)).max(travel * ground.slope);
        let lowest_step = stance.foothold - self.gait.step.max(down_slope);
        let follows = stance.support != Support::Air && ground.top >= lowest_step;
        let wanted = (stance.pos.y + one.rise).clamp(-WORLD_EXTENT, WORLD_EXTENT);
        let highest = (ground.ceiling - self.height()).max(stance.pos.y.min(wanted));
        let slack = if one.rise > 0.0 { 0.0 } else { SKIN / 5.0 };

        let mut stop = (wanted > highest).then_some(Stop::Ceiling);
        (stance.pos.y, stance.support) = (wanted.min(highest), Support::Air);
        if follows || stance.pos.y <= ground.rest + slack {
            stance.pos.y = ground.rest;
            if one.rise > 0.0 && !follows {
                // A slope that rises faster than a jump carries it along, and does not end it.
            } else if ground.is_firm() {
                stance.support = Support::Firm;
            } else if follows && one.step != Vec2::ZERO {
                let foothold = if ground.floor >= lowest_step { ground.floor } else { stance.foothold };
                let foothold = foothold.max(ground.top - self.gait.step);
                return (Stance { support: Support::Loose, foothold, floor: foothold, ..stance }, None);
            } else {
                stop = Some(Stop::Slope(ground.downhill));
            }
        }
        (self.footed(stance, ground), stop)
    }

    #[inline]
    fn footed(&self, stance: Stance, ground: &Ground) -> Stance {
        if stance.support == Support::Air {
            return Stance { foothold: stance.pos.y.max(ground.top), floor: ground.floor, ..stance };
        }
        let foothold = ground.floor.max(ground.top - self.gait.step);
        Stance { foothold, floor: foothold, ..stance }
    }
}
