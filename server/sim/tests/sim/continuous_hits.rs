//! Whole swings through the world, against dense sampling of the paths that the tables describe.

use std::cell::Cell;

use glam::{DQuat, DVec3, Quat, Vec3};
use hitframe_shared::pack::{Blow, BoneKey, BoneTrack, Frames, HitWindow, Length, Placement, RootTrack};
use hitframe_shared::{Order, Pose, Shape, Verdict, VerdictKind};
use hitframe_sim::Command;
use proptest::prelude::*;
use proptest::test_runner::TestRunner;

use crate::oracle::{Bounds, Exact};
use crate::stage::{Stage, any_rotation, any_shape, game, seeded};

const PROMISE: f64 = 0.005;
const SKILL_FRAMES: u32 = 40;
const BONE_KEY_SECONDS: f32 = 0.013;
/// The attacker's own body is a crumb that is out of everyone's way, at the bottom of a swing that is raised to match.
const CRUMB: Shape = Shape::Sphere { radius: 0.001 };

#[derive(Clone, Debug)]
struct Swing {
    hit: HitWindow,
    /// Metres and radians a second, and how far the path weaves.
    root: Option<[f32; 3]>,
    facing: f32,
    body: Shape,
    /// Where the target is as the window opens, as the attacker sees it.
    target: DVec3,
    heading: f32,
    speed: f32,
    rewind_ms: f32,
}

fn any_swing() -> impl Strategy<Value = Swing> {
    let angle = || -3.1_f32..3.1;
    let window = (any_shape(), any_rotation(), [-1.0_f32..1.0, 0.2..1.5, 0.0..2.0], 20_u32..30, 0_u32..8);
    let bone = prop::option::weighted(0.4, [-0.2_f32..0.2, -0.1..0.1, -0.25..0.25]);
    let hit = (window, prop_oneof![Just([0.0; 2]), [angle(), angle()]], bone).prop_map(
        |((shape, rotation, offset, from, more), arc, bone)| {
            // Keys that fall between frames, on a path that zigzags and tumbles.
            let key = |[aside, up, tumble]: [f32; 3], index: u8| BoneKey {
                seconds: f32::from(index) * BONE_KEY_SECONDS,
                centre: Vec3::from(offset) + Vec3::new(aside, up, aside / 2.0) * f32::from(index % 3),
                rotation: Quat::from_rotation_x(tumble * f32::from(index)) * rotation,
            };
            let bone = bone.map(|path| BoneTrack { keys: (0..60).map(|index| key(path, index)).collect() }.into());
            let place = Placement { shape, offset: offset.into(), rotation, arc, bone };
            HitWindow {
                frames: Frames { from, to: from + more },
                swing: 0,
                place,
                blow: Blow { damage: 1, ..Blow::default() },
            }
        },
    );
    let root = prop::option::of([0.0_f32..6.0, -8.0..8.0, 0.0..0.3]);
    let target =
        ([-3.0..3.0, -3.0..3.0], angle(), prop_oneof![Just(0.0), 0.0_f32..8.0], prop_oneof![Just(0.0), 0.0_f32..300.0]);
    (hit, root, angle(), any_shape(), target).prop_map(
        |(hit, root, facing, body, ([x, z], heading, speed, rewind_ms))| Swing {
            hit,
            root,
            facing,
            body,
            target: DVec3::new(x, 0.0, z),
            heading,
            speed,
            rewind_ms,
        },
    )
}

impl Swing {
    fn root_sample(&self, frame: u32) -> Pose {
        let ([speed, spin, weave], seconds) = (self.root.unwrap_or_default(), frame as f32 / 60.0);
        Pose { pos: Vec3::new(weave * libm::sinf(25.0 * seconds), 0.0, speed * seconds), yaw: spin * seconds }
    }

    fn velocity(&self) -> DVec3 {
        DQuat::from_rotation_y(self.heading.into()) * DVec3::Z * f64::from(self.speed)
    }

    /// Both shapes when `share` of the window has passed.
    fn shapes(&self, share: f64) -> (Exact, Exact) {
        let HitWindow { frames, place: Placement { shape, offset, rotation, arc, ref bone }, .. } = self.hit;
        let played = share * f64::from(frames.to + 1 - frames.from);
        let frame = f64::from(frames.from - 1) + played;
        let key = bone.as_ref().map(|track| track.at(frame as f32 / 60.0));
        let (offset, rotation) = key.map_or((offset, rotation), |key| (key.centre, key.rotation));
        let (before, after) = (self.root_sample(frame as u32), self.root_sample(frame as u32 + 1));
        let between = |from: f32, to: f32, share: f64| f64::from(from) + f64::from(to - from) * share;
        let yaw =
            f64::from(self.facing) + between(before.yaw, after.yaw, frame.fract()) + between(arc[0], arc[1], share);
        let feet =
            DQuat::from_rotation_y(self.facing.into()) * before.pos.as_dvec3().lerp(after.pos.into(), frame.fract());
        let turn = DQuat::from_rotation_y(yaw);
        let attack =
            Exact { shape, centre: feet + turn * offset.as_dvec3(), rotation: turn * rotation.as_dquat().normalize() };
        let centre = self.target + self.velocity() * played / 60.0 + DVec3::Y * f64::from(self.body.half_extents().y);
        (
            attack,
            Exact { shape: self.body, centre, rotation: Quat::from_rotation_y(self.heading).as_dquat().normalize() },
        )
    }

    /// Bounds on the closest approach, and whether a contact was deeper than the promise, from samples 2 mm apart.
    fn sample(&self) -> (Bounds, bool) {
        let Frames { from, to } = self.hit.frames;
        let ([speed, spin, weave], seconds) = (self.root.unwrap_or_default(), (to + 1 - from) as f32 / 60.0);
        let turned = (self.hit.place.arc[1] - self.hit.place.arc[0]).abs() + spin.abs() * seconds;
        let lever = self.hit.place.offset.length() + self.hit.place.shape.half_extents().length();
        let flail = self.hit.place.bone.as_ref().map_or(0.0, |_| (0.5 + 0.25 * lever) / BONE_KEY_SECONDS);
        let samples = (((speed + 25.0 * weave + flail + self.speed) * seconds + turned * lever) / 0.002) as u32 + 1;
        let (mut nearest, mut deep) = (Bounds { least: 9.0, most: 9.0, normal: DVec3::Y }, false);
        for sample in 0..=samples {
            let (attack, body) = self.shapes(f64::from(sample) / f64::from(samples));
            if deep || attack.is_far_from(&body, nearest.most) {
                continue;
            }
            let bounds = attack.distance(&body, nearest.most);
            nearest = Bounds {
                least: nearest.least.min(bounds.least),
                ..if bounds.most < nearest.most { bounds } else { nearest }
            };
            deep = bounds.least <= 0.0 && attack.is_deeper_than(&body, PROMISE);
        }
        (nearest, deep)
    }

    /// The one verdict that the world gives, if any. None at all if the two bodies bumped.
    fn play(&self, tick_rate: u32, origin: Vec3) -> Option<Option<Verdict>> {
        let mut pack = game(&format!("tick_rate = {tick_rate}"));
        let samples = (0..=SKILL_FRAMES).map(|frame| self.root_sample(frame)).collect();
        pack.skills[0].root = self.root.map(|_| RootTrack { rate: 60, seconds: SKILL_FRAMES as f32 / 60.0, samples });
        (pack.skills[0].hits, pack.skills[0].length) = (vec![self.hit.clone()], Length::Frames(SKILL_FRAMES));
        (pack.roles[0].body, pack.roles[1].body, pack.roles[1].run_speed) = (CRUMB, self.body, self.speed);
        let mut stage = Stage::of(pack);

        let lead = f64::from(self.hit.frames.from - 1) / 60.0 - f64::from(self.rewind_ms) / 1_000.0;
        let start = self.target - self.velocity() * lead;
        let attacker = stage.add("fighter", origin.into(), self.facing.to_degrees());
        let target = stage.add("plank", (origin + start.as_vec3()).into(), self.heading.to_degrees());
        stage.order(target, Order::run(self.heading)).unwrap();
        stage
            .world
            .apply(&Command::Order { actor: attacker, order: stage.named("jab"), rewind_ms: self.rewind_ms })
            .unwrap();
        stage.until(tick_rate.into());

        let root_end = Quat::from_rotation_y(self.facing) * self.root_sample(SKILL_FRAMES).pos;
        let strayed = |actor, end: Vec3| (stage.pose(actor).pos - origin).distance(end) > 0.001;
        assert!(stage.verdicts.len() <= 1, "one swing gave {:?}", stage.verdicts);
        (!strayed(attacker, root_end) && !strayed(target, (start + self.velocity()).as_vec3()))
            .then(|| stage.verdicts.pop())
    }
}

#[test]
fn deep_contacts_hit_and_wide_gaps_miss_at_every_tick_rate() {
    let (hits, misses) = (Cell::new(0), Cell::new(0));
    let outcome = TestRunner::new(seeded(400)).run(&(any_swing(), -0.012..0.012), |(mut swing, wanted_gap)| {
        // A random swing is seldom a close call, so the target is first brought to the edge of it.
        for _ in 0..2 {
            let (nearest, _) = swing.sample();
            if nearest.most > 0.001 && nearest.normal.y.abs() < 0.9 {
                let aside = nearest.normal.with_y(0.0);
                swing.target += aside / aside.length_squared() * (nearest.most - wanted_gap);
            }
        }
        let (nearest, deep) = swing.sample();
        // Far out, an `f32` position rounds at each step, so a moving actor is not quite where the tables say.
        let far = (swing.speed == 0.0 && swing.root.is_none()).then_some((60, Vec3::new(5_000.0, 0.0, -5_000.0)));
        for (tick_rate, origin) in [10, 30, 60, 128].map(|rate| (rate, Vec3::ZERO)).into_iter().chain(far) {
            let Some(verdict) = swing.play(tick_rate, origin) else { continue };
            let context = format!("at {tick_rate} Hz from {origin}: {verdict:?}, and truly {nearest:?}");
            if deep {
                hits.update(|count| count + 1);
                prop_assert!(verdict.is_some_and(|verdict| verdict.kind == VerdictKind::Hit), "{context}");
            } else if nearest.least > PROMISE && nearest.most < 0.99 {
                misses.update(|count| count + 1);
                let gap =
                    verdict.filter(|verdict| verdict.kind == VerdictKind::Missed).map(|verdict| f64::from(verdict.gap));
                prop_assert!(
                    gap.is_some_and(|gap| nearest.least - 0.002 <= gap && gap <= nearest.most + 0.002),
                    "{context}"
                );
            } else if nearest.least > 1.01 {
                prop_assert!(verdict.is_none(), "{context}");
            }
        }
        Ok(())
    });
    outcome.unwrap();
    assert!(hits.get() > 200 && misses.get() > 200, "too few close calls: {hits:?} hits and {misses:?} misses");
}
