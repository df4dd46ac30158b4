//! Hitframe's side of the crowd benchmark: the whole tick, with rewind history and verdicts.

use std::sync::Arc;

use glam::Vec3;
use hitframe_shared::pack::{Level, RootTrack};
use hitframe_shared::{ActorId, Order, Pose, SkillId};
use hitframe_sim::{Command, Join, World};

use crate::mesh::{Mesh, Point};
use crate::workload::{BLADE, BLADE_OFFSET, BODY, Crowd, LEG_TICKS, SPEED, TICK_RATE};

pub struct Ours(pub World);

impl Crowd for Ours {
    fn new(places: &[Point], level: Option<Mesh>, capsules: bool) -> Self {
        let spaced = |[x, y, z]: [f32; 3]| format!("{x} {y} {z}");
        let body =
            if capsules { format!("capsule {} {}", BODY[0] / 2.0, BODY[1]) } else { format!("box {}", spaced(BODY)) };
        let roles = format!("name,hp,run_speed,body,skills\nwalker,1000000000,{SPEED},{body},swing");
        let row = format!("swing,hit,1,{LEG_TICKS},box {},{},1", spaced(BLADE), spaced(BLADE_OFFSET));
        let mut pack = hitframe_bake::bake_texts(&[
            ("game.toml", &format!("tick_rate = {TICK_RATE}\nframe_rate = {TICK_RATE}")),
            ("roles.csv", &roles),
            ("skills.csv", &format!("id,name,frames\n1,swing,{LEG_TICKS}")),
            ("timeline.csv", &format!("skill,kind,from,to,shape,offset,damage\n{row}")),
        ])
        .expect("the tables are valid");
        // A skill ends the move order, so root motion keeps the attacker walking.
        let sample = |tick| Pose { pos: Vec3::Z * SPEED * tick as f32 / TICK_RATE as f32, yaw: 0.0 };
        let (seconds, samples) = (LEG_TICKS as f32 / TICK_RATE as f32, (0..=LEG_TICKS).map(sample).collect());
        pack.skills[0].root = Some(RootTrack { rate: TICK_RATE, seconds, samples });
        let level =
            level.map(|mesh| Level::new(mesh.vertices.into_iter().map(Vec3::from).collect(), mesh.triangles, vec![]));
        pack.level = level.map(Arc::new);

        let mut world = World::new(Arc::new(pack));
        for &place in places {
            let at = Some(Pose { pos: place.into(), yaw: 0.0 });
            world.apply(&Command::Join(Join { name: "walker".into(), at, ..Join::default() })).expect("there is room");
        }
        Self(world)
    }

    fn is_grounded(&self, actor: usize) -> bool {
        self.0.actor(ActorId::first_in(actor)).expect("nobody leaves").motor.is_grounded()
    }

    fn place(&self, actor: usize) -> [f32; 2] {
        let pos = self.0.actor(ActorId::first_in(actor)).expect("nobody leaves").motor.pose().pos;
        [pos.x, pos.z]
    }

    fn steer(&mut self, actor: usize, yaw: f32, swing: bool) {
        let order = if swing {
            Order::Skill { skill: SkillId(1), direction: Some(yaw), target: None }
        } else {
            Order::run(yaw)
        };
        self.0
            .apply(&Command::Order { actor: ActorId::first_in(actor), order, rewind_ms: 0.0 })
            .expect("its last leg is over");
    }

    fn tick(&mut self) -> usize {
        self.0.step(&[]);
        self.0.verdicts().len()
    }
}
