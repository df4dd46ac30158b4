//! rapier3d's side of the crowd benchmark, as lean as it goes: its character controller on bare colliders, with no rigid
//! bodies, floor, gravity, snapping or steps. The tree is kept directly, so that no broad phase looks for pairs.

#[path = "../../../../server/sim/benches/crowd/measure.rs"]
mod measure;
#[path = "../../../../server/sim/benches/crowd/workload.rs"]
mod workload;

use rapier3d::control::{CharacterLength, KinematicCharacterController};
use rapier3d::parry::partitioning::{Bvh, BvhBuildStrategy, BvhWorkspace};
use rapier3d::parry::query::DefaultQueryDispatcher;
use rapier3d::prelude::*;

use workload::{BLADE, BLADE_OFFSET, BODY, Crowd, SPEED, TICK_RATE};

struct Actor {
    collider: ColliderHandle,
    pose: Pose,
    swinging: bool,
    already_hit: Vec<ColliderHandle>,
}

struct Scene {
    bodies: RigidBodySet,
    colliders: ColliderSet,
    tree: Bvh,
}

impl Scene {
    fn seen_by(&self, actor: &Actor) -> QueryPipeline<'_> {
        let filter = QueryFilter::default().exclude_collider(actor.collider);
        let Self { bodies, colliders, tree } = self;
        QueryPipeline { dispatcher: &DefaultQueryDispatcher, bvh: tree, bodies, colliders, filter }
    }
}

struct Rapier {
    actors: Vec<Actor>,
    scene: Scene,
    workspace: BvhWorkspace,
    controller: KinematicCharacterController,
}

fn cuboid(size: [f32; 3]) -> Cuboid {
    Cuboid::new(Vector::from(size) / 2.0)
}

impl Crowd for Rapier {
    fn new(places: &[[f32; 2]]) -> Self {
        let mut colliders = ColliderSet::new();
        let actors = places.iter().map(|&[x, z]| {
            let pose = Pose::translation(x, BODY[1] / 2.0, z);
            let collider = colliders.insert(ColliderBuilder::new(SharedShape::new(cuboid(BODY))).position(pose));
            Actor { collider, pose, swinging: false, already_hit: Vec::new() }
        });
        let actors: Vec<_> = actors.collect();
        let boxes: Vec<_> = actors.iter().map(|actor| colliders[actor.collider].compute_aabb()).collect();
        let scene =
            Scene { bodies: RigidBodySet::new(), colliders, tree: Bvh::from_leaves(BvhBuildStrategy::Binned, &boxes) };
        let offset = CharacterLength::Absolute(0.01);
        let controller = KinematicCharacterController { offset, snap_to_ground: None, ..Default::default() };
        Self { actors, scene, workspace: BvhWorkspace::default(), controller }
    }

    fn place(&self, actor: usize) -> [f32; 2] {
        let place = self.actors[actor].pose.translation;
        [place.x, place.z]
    }

    fn steer(&mut self, actor: usize, yaw: f32, swing: bool) {
        let actor = &mut self.actors[actor];
        (actor.pose.rotation, actor.swinging) = (Rotation::from_rotation_y(yaw), swing);
        actor.already_hit.clear();
    }

    fn tick(&mut self) -> usize {
        let (body, blade, seconds) = (cuboid(BODY), cuboid(BLADE), 1.0 / TICK_RATE as f32);
        for (leaf, actor) in (0..).zip(&mut self.actors) {
            let step = actor.pose.rotation * Vector::Z * SPEED * seconds;
            let moved =
                self.controller.move_shape(seconds, &self.scene.seen_by(actor), &body, &actor.pose, step, |_| {});
            actor.pose.translation += moved.translation.with_y(0.0);
            self.scene.colliders[actor.collider].set_position(actor.pose);
            self.scene.tree.insert_or_update_partially(body.aabb(&actor.pose), leaf, 0.0);
        }
        self.scene.tree.optimize_incremental(&mut self.workspace);
        self.scene.tree.refit(&mut self.workspace);
        self.scene.colliders.take_modified();

        let mut hits = 0;
        for actor in self.actors.iter_mut().filter(|actor| actor.swinging) {
            let pose = actor.pose.prepend_translation(Vector::from(BLADE_OFFSET) - Vector::Y * BODY[1] / 2.0);
            for (target, _) in self.scene.seen_by(actor).intersect_shape(pose, &blade) {
                if !actor.already_hit.contains(&target) {
                    actor.already_hit.push(target);
                    hits += 1;
                }
            }
        }
        hits
    }
}

fn main() {
    measure::main::<Rapier>();
}
