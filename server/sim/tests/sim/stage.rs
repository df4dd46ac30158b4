//! A small game, and short ways to play it.

use std::sync::Arc;

use glam::Vec3;
use hitframe_shared::pack::{Pack, RootTrack};
use hitframe_shared::{ActorId, Order, Pose, Shape, State, Verdict, VerdictKind};
use hitframe_sim::{Command, Join, Rejected, World};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const ROLES: &str = "name,hp,walk_speed,run_speed,body,skills
fighter,100,2,5,box 0.6 1.8 0.6,jab shove kill swipe twin dodge parry riposte guard brace feint seek vault
plank,100,2,5,box 0.3 1.8 2.4,jab
ball,100,2,5,sphere 0.5,jab swipe dodge
drum,100,2,5,cylinder 0.45 1,jab shove parry
pill,100,2,5,capsule 0.3 1.8,jab vault
wall,100,0,0,box 20 2 0.2,";

const SKILLS: &str = "id,name,frames,cooldown,lock_range,lock_angle
1,jab,30,,,
2,shove,30,,,
3,kill,30,,,
4,swipe,30,,,
5,twin,30,,,
6,dodge,20,60,,
7,parry,20,,,
8,riposte,20,,,
9,guard,40,,,
10,brace,40,,,
11,feint,40,,,
12,seek,30,,4,60
13,vault,40,,,";

const TIMELINE: &str = "skill,kind,from,to,shape,offset,arc,group,damage,stun,knockback
jab,hit,10,12,box 0.4 0.4 1,0 0.9 1,,,20,20,
shove,hit,10,12,box 0.4 0.4 1,0 0.9 1,,,5,6,2
kill,hit,10,12,box 0.4 0.4 1,0 0.9 1,,,500,,
swipe,hit,7,12,box 0.1 0.1 2,0 0.9 1.3,-90 90,,10,10,
twin,hit,10,12,sphere 0.3,0 0.9 1.2,,pair,7,,
twin,hit,14,16,sphere 0.3,0 0.9 1.2,,pair,7,,
twin,hit,20,21,sphere 0.3,0 0.9 1.2,,,1,,
dodge,invulnerable,1,6,,,,,,,
dodge,invulnerable,7,10,,,,,,,
parry,parry,1,15,,,,,,,
riposte,parry,1,15,,,,,,45,
guard,block,1,40,,,,,,,
brace,armor,1,40,,,,,,,
feint,cancel,11,20,,,,,,,
seek,hit,10,12,box 0.4 0.4 1,0 0.9 1,,,20,20,";

pub fn game(settings: &str) -> Pack {
    let files = [("game.toml", settings), ("roles.csv", ROLES), ("skills.csv", SKILLS), ("timeline.csv", TIMELINE)];
    let mut pack = hitframe_bake::bake_texts(&files).unwrap();
    // Three metres forward over a 2.2 m hump, with a whole turn on the way.
    let sample = |index: u8| {
        let share = f32::from(index) / 40.0;
        Pose { pos: Vec3::new(0.0, 8.8 * share * (1.0 - share), 3.0 * share), yaw: std::f32::consts::TAU * share }
    };
    pack.skills[12].root = Some(RootTrack { rate: 60, seconds: 40.0 / 60.0, samples: (0..=40).map(sample).collect() });
    pack.validate().unwrap();
    pack
}

pub struct Stage {
    pub world: World,
    pub verdicts: Vec<Verdict>,
}

impl Stage {
    pub fn new(settings: &str) -> Self {
        Self::of(game(settings))
    }

    pub fn of(pack: Pack) -> Self {
        let mut world = World::new(Arc::new(pack));
        world.set_watched(true);
        Self { world, verdicts: Vec::new() }
    }

    /// Two fighters, face to face and within a jab of each other.
    pub fn duel(settings: &str) -> (Self, ActorId, ActorId) {
        let mut stage = Self::new(settings);
        let (a, b) = (stage.add("fighter", [0.0, 0.0, 0.0], 0.0), stage.add("fighter", [0.0, 0.0, 1.5], 180.0));
        (stage, a, b)
    }

    pub fn add(&mut self, role: &str, pos: [f32; 3], degrees: f32) -> ActorId {
        let (role, at) =
            (self.world.pack().role_named(role).unwrap(), Pose { pos: pos.into(), yaw: degrees.to_radians() });
        self.world.join(Join { role, at: Some(at), ..Join::default() }).unwrap()
    }

    pub fn order(&mut self, actor: ActorId, order: Order) -> Result<(), Rejected> {
        self.world.apply(&Command::Order { actor, order, rewind_ms: 0.0 }).map(drop)
    }

    pub fn named(&self, skill: &str) -> Order {
        Order::skill(self.world.pack().skill_named(skill).unwrap().id)
    }

    pub fn start(&mut self, actor: ActorId, skill: &str) {
        self.order(actor, self.named(skill)).unwrap();
    }

    /// Runs through `tick`.
    pub fn until(&mut self, tick: u64) {
        while self.world.tick().0 < tick {
            self.world.step(&[]);
            self.verdicts.extend(self.world.verdicts());
        }
    }

    pub fn pose(&self, actor: ActorId) -> Pose {
        self.world.actor(actor).unwrap().motor.pose()
    }

    pub fn state(&self, actor: ActorId) -> State {
        self.world.actor(actor).unwrap().motor.state()
    }

    pub fn hp(&self, actor: ActorId) -> i32 {
        self.world.actor(actor).unwrap().hp
    }

    /// The tick and kind of each verdict on `target`.
    pub fn verdicts_on(&self, target: ActorId) -> Vec<(u64, VerdictKind)> {
        self.verdicts
            .iter()
            .filter(|verdict| verdict.target == target)
            .map(|verdict| (verdict.tick.0, verdict.kind))
            .collect()
    }

    #[track_caller]
    pub fn assert_at(&self, actor: ActorId, pos: [f32; 3], within: f32) {
        let found = self.pose(actor).pos;
        assert!(found.distance(pos.into()) <= within, "at {found}, and not within {within} of {pos:?}");
    }
}

/// The same cases in every run. `PROPTEST_CASES` asks for more.
pub fn seeded(cases: u32) -> ProptestConfig {
    let config = ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(2027),
        failure_persistence: None,
        max_shrink_iters: 100,
        ..Default::default()
    };
    proptest::test_runner::contextualize_config(config)
}

/// From a blade's edge to a barn door.
pub fn any_shape() -> impl Strategy<Value = Shape> {
    let size = || prop_oneof![0.02_f32..0.1, 0.1_f32..2.0];
    prop_oneof![
        (size(), size(), size()).prop_map(|(width, height, depth)| Shape::Box { width, height, depth }),
        size().prop_map(|width| Shape::Sphere { radius: width / 2.0 }),
        (size(), size()).prop_map(|(width, height)| Shape::Cylinder { radius: width / 2.0, height }),
        (size(), size()).prop_map(|(width, more)| Shape::Capsule { radius: width / 2.0, height: width + more }),
    ]
}

/// None, right angles, which make faces parallel, or any.
pub fn any_rotation() -> impl Strategy<Value = glam::Quat> {
    let angle = || prop_oneof![Just(0.0), Just(std::f32::consts::FRAC_PI_2), -3.2_f32..3.2];
    let euler = [angle(), angle(), angle()].prop_map(|[x, y, z]| glam::Quat::from_euler(glam::EulerRot::XYZ, x, y, z));
    prop_oneof![Just(glam::Quat::IDENTITY), euler]
}
