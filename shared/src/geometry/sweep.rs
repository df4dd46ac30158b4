//! Continuous tests between two shapes that move and turn.

use glam::{Vec3, Vec3Swizzles};

use super::{Circle, Mount, Separation, separation};
use crate::frame::Solid;
use crate::pack::BoneKey;
use crate::{Pose, Turn};

/// A gap this small is a touch.
const TOUCH: f32 = 0.001;
/// How deep a contact may be and still slip between two samples. With `TOUCH`, it is well within the promised 5 mm.
const SLACK: f32 = 0.002;
/// How much nearer than reported a closest approach may be, without and with turning.
const GAP_ERROR: [f32; 2] = [0.0002, 0.001];

/// A mounted shape whose actor moves and turns at a steady rate, as time runs from 0 to 1.
#[derive(Clone, Copy, Debug)]
pub struct Sweep<'a> {
    /// The shape.
    pub mount: &'a Mount,
    /// The pose at 0.
    pub from: Pose,
    /// The pose at 1. Its yaw is not wrapped: the difference is the whole angle turned.
    pub to: Pose,
    /// Where a bone has the shape at 0 and at 1, instead of where the mount has it.
    pub bone: Option<[BoneKey; 2]>,
}

impl<'a> Sweep<'a> {
    /// A shape that is fixed in its actor's frame.
    pub fn rigid(mount: &'a Mount, from: Pose, to: Pose) -> Self {
        Self { mount, from, to, bone: None }
    }

    /// The shape at `time`.
    pub fn solid(&self, time: f32) -> Solid {
        let Some([from, to]) = self.bone else { return self.mount.solid(self.pose(time)) };
        let key = BoneKey { seconds: 0.0, ..from }.towards(BoneKey { seconds: 1.0, ..to }, time);
        self.mount.at(key).solid(self.pose(time))
    }

    /// How far its surface can move in all.
    pub fn travel(&self) -> f32 {
        self.from.pos.distance(self.to.pos) + self.swing() + self.flail()
    }

    /// A circle on the ground that holds all of it.
    #[inline]
    pub fn circle(&self) -> Circle {
        if self.bone.is_some() {
            return Circle { centre: self.solid(0.5).centre.xz(), radius: self.mount.bulk() + self.travel() / 2.0 };
        }
        let middle = self.pose(0.5);
        let half_step = self.from.pos.xz().distance(self.to.pos.xz()) / 2.0;
        let arm = self.mount.offset.xz().length();
        let half_turn = self.turned().abs() / 2.0;
        if arm == 0.0 || half_turn >= 1.0 {
            return Circle { centre: middle.pos.xz(), radius: arm + self.mount.radius + half_step };
        }
        let centre = middle.pos + Turn::new(middle.yaw).apply(self.mount.offset);
        Circle { centre: centre.xz(), radius: self.mount.radius + half_step + arm * half_turn }
    }

    /// The first time at which the two touch.
    #[inline]
    pub fn first_touch(&self, other: &Sweep) -> Option<f32> {
        let pair = Pair::new(self, other);
        if pair.room_in_height() > TOUCH {
            return None;
        }
        let mut time = 0.0;
        loop {
            let Separation { gap, normal } = pair.separation(time);
            if gap <= TOUCH {
                return Some(time);
            }
            // Neither can cross the plane between them faster than this.
            let closing = pair.swing * normal.xz().length() + pair.flail - pair.velocity.dot(normal);
            if closing * (1.0 - time) <= gap - TOUCH {
                return None;
            }
            time = (time + (gap + SLACK) / closing).max(time.next_up()).min(1.0);
        }
    }

    /// The time and the gap of their closest approach, if it is nearer than `within`.
    pub fn closest_approach(&self, other: &Sweep, within: f32) -> Option<(f32, f32)> {
        let pair = Pair::new(self, other);
        let mut best = (0.0, within);
        if pair.room_in_height() < within {
            for time in [0.0, 1.0] {
                pair.try_time(time, &mut best);
            }
            pair.search(0.0, 1.0, &mut best);
        }
        (best.1 < within).then_some((best.0, best.1.max(0.0)))
    }

    fn pose(&self, time: f32) -> Pose {
        Pose { pos: self.from.pos + (self.to.pos - self.from.pos) * time, yaw: self.from.yaw + self.turned() * time }
    }

    fn turned(&self) -> f32 {
        self.to.yaw - self.from.yaw
    }

    /// How far the actor's turn can move its surface.
    fn swing(&self) -> f32 {
        let arm = |[from, to]: [BoneKey; 2]| from.centre.xz().length().max(to.centre.xz().length());
        self.turned().abs() * self.bone.map_or(self.mount.lever, |keys| arm(keys) + self.mount.own_lever())
    }

    /// How far its bone can move its surface.
    fn flail(&self) -> f32 {
        self.bone.map_or(0.0, |[from, to]| from.centre.distance(to.centre) + self.tumble() * self.mount.own_lever())
    }

    /// The fastest that its bone turns it, in radians.
    fn tumble(&self) -> f32 {
        let ends = self
            .bone
            .map(|[from, to]| ((to.rotation - from.rotation).length(), (to.rotation + from.rotation).length()));
        ends.map_or(0.0, |(apart, together)| 4.0 * apart.min(together) / apart.max(together))
    }

    /// How far a point's path can be from its chord, for the whole of the time.
    fn bow(&self) -> f32 {
        let turned = self.turned().abs();
        (self.swing() * turned + self.flail() * (2.0 * turned + 2.0 * self.tumble())) / 8.0
    }

    fn moved_by(&self, shift: Vec3) -> Self {
        let moved = |pose: Pose| Pose { pos: pose.pos + shift, ..pose };
        Self { from: moved(self.from), to: moved(self.to), ..*self }
    }
}

/// Two sweeps, taken to the origin so that they are as exact kilometres out as at home.
struct Pair<'a> {
    a: Sweep<'a>,
    b: Sweep<'a>,
    velocity: Vec3,
    swing: f32,
    flail: f32,
    /// Neither is on a bone.
    rigid: bool,
}

impl<'a> Pair<'a> {
    #[inline]
    fn new(a: &Sweep<'a>, b: &Sweep<'a>) -> Self {
        let (a, b) = (a.moved_by(-a.from.pos), b.moved_by(-a.from.pos));
        let (velocity, rigid) = (a.to.pos - (b.to.pos - b.from.pos), a.bone.is_none() && b.bone.is_none());
        Self { a, b, velocity, swing: a.swing() + b.swing(), flail: a.flail() + b.flail(), rigid }
    }

    fn room_in_height(&self) -> f32 {
        if !self.rigid {
            return 0.0;
        }
        let rise = self.a.mount.offset.y - self.b.mount.offset.y - self.b.from.pos.y;
        let least_rise = (rise + self.velocity.y / 2.0).abs() - self.velocity.y.abs() / 2.0;
        least_rise - self.a.mount.half_height - self.b.mount.half_height
    }

    #[inline]
    fn separation(&self, time: f32) -> Separation {
        let (Some(upright_a), Some(upright_b), true) = (&self.a.mount.upright, &self.b.mount.upright, self.rigid)
        else {
            return separation(&self.a.solid(time), &self.b.solid(time));
        };
        let (a, b) = (self.a.pose(time), self.b.pose(time));
        let (turn_a, turn_b) = (Turn::new(a.yaw), Turn::new(b.yaw));
        let offset = a.pos + turn_a.apply(self.a.mount.offset) - b.pos - turn_b.apply(self.b.mount.offset);
        upright_a.separation(turn_a, upright_b, turn_b, offset)
    }

    fn try_time(&self, time: f32, best: &mut (f32, f32)) -> Separation {
        let found = self.separation(time);
        if found.gap < best.1 {
            *best = (time, found.gap);
        }
        found
    }

    /// Halves the interval until each part is proven to hold nothing nearer than `best`.
    fn search(&self, start: f32, end: f32, best: &mut (f32, f32)) {
        let (middle, length) = ((start + end) / 2.0, end - start);
        let found = self.try_time(middle, best);
        let enough = best.1 - GAP_ERROR[usize::from(self.swing + self.flail > 0.0)];
        if enough <= 0.0 || found.gap - (self.velocity.length() + self.swing + self.flail) * length / 2.0 >= enough {
            return;
        }
        // Across a fixed plane the room is least at an end, but for how far the arcs bow out from their chords.
        let room = |time| self.a.solid(time).room_along(&self.b.solid(time), found.normal);
        let bow = self.a.bow() + self.b.bow();
        let (at_start, at_end) = (room(start), room(end));
        if at_start.min(at_end) - bow * length * length >= enough || length < 1e-5 {
            return;
        }
        let halves = [(start, middle), (middle, end)];
        let nearer = usize::from(at_end < at_start);
        for (start, end) in [halves[nearer], halves[1 - nearer]] {
            self.search(start, end, best);
        }
    }
}
