//! rapier3d's side of the crowd benchmark, as lean as it goes: its character controller on bare colliders, with no rigid
//! bodies. The tree is kept directly, so that no broad phase looks for pairs. With no level it has no floor, gravity,
//! snapping or steps.

#[path = "../../../../server/sim/benches/crowd/land.rs"]
mod land;
#[path = "../../../../server/sim/benches/crowd/measure.rs"]
mod measure;
#[path = "../../../../server/sim/benches/crowd/mesh.rs"]
mod mesh;
#[path = "../../../../server/sim/benches/crowd/workload.rs"]
mod workload;

use rapier3d::control::{CharacterAutostep, CharacterLength, KinematicCharacterController};
use rapier3d::parry::partitioning::{Bvh, BvhBuildStrategy, BvhWorkspace};
use rapier3d::parry::query::DefaultQueryDispatcher;
use rapier3d::prelude::*;

use mesh::{Mesh, Point};
use workload::{BLADE, BLADE_OFFSET, BODY, Crowd, SPEED, TICK_RATE};

/// Hitframe's defaults.
const GRAVITY: f32 = 9.81;
const STEP_HEIGHT: f32 = 0.35;
const MAX_SLOPE: f32 = 50_f32.to_radians();

struct Actor {
    collider: ColliderHandle,
    pose: Pose,
    fall_speed: f32,
    grounded: bool,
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
    body: SharedShape,
    level: Option<ColliderHandle>,
}

fn cuboid(size: [f32; 3]) -> Cuboid {
    Cuboid::new(Vector::from(size) / 2.0)
}

impl Crowd for Rapier {
    fn new(places: &[Point], level: Option<Mesh>, capsules: bool) -> Self {
        let capsule = SharedShape::capsule_y((BODY[1] - BODY[0]) / 2.0, BODY[0] / 2.0);
        let (body, mut colliders) =
            (if capsules { capsule } else { SharedShape::new(cuboid(BODY)) }, ColliderSet::new());
        let actors = places.iter().map(|&[x, y, z]| {
            let pose = Pose::translation(x, y + BODY[1] / 2.0, z);
            let collider = colliders.insert(ColliderBuilder::new(body.clone()).position(pose));
            Actor { collider, pose, fall_speed: 0.0, grounded: true, swinging: false, already_hit: Vec::new() }
        });
        let actors: Vec<_> = actors.collect();
        let level = level.map(|Mesh { vertices, triangles }| {
            let vertices = vertices.into_iter().map(Vector::from).collect();
            colliders.insert(ColliderBuilder::trimesh(vertices, triangles).expect("it has triangles"))
        });
        let boxes: Vec<_> = colliders.iter().map(|(_, collider)| collider.compute_aabb()).collect();
        let scene =
            Scene { bodies: RigidBodySet::new(), colliders, tree: Bvh::from_leaves(BvhBuildStrategy::Binned, &boxes) };
        let (step, min_width) = (CharacterLength::Absolute(STEP_HEIGHT), CharacterLength::Absolute(0.1));
        let mut controller = KinematicCharacterController {
            offset: CharacterLength::Absolute(0.01),
            snap_to_ground: level.map(|_| step),
            autostep: level.map(|_| CharacterAutostep { max_height: step, min_width, include_dynamic_bodies: true }),
            ..Default::default()
        };
        if level.is_some() {
            (controller.max_slope_climb_angle, controller.min_slope_slide_angle) = (MAX_SLOPE, MAX_SLOPE);
        }
        Self { actors, scene, workspace: BvhWorkspace::default(), controller, body, level }
    }

    fn is_grounded(&self, actor: usize) -> bool {
        self.actors[actor].grounded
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
        let (body, blade, seconds) = (&*self.body, cuboid(BLADE), 1.0 / TICK_RATE as f32);
        for (leaf, actor) in (0..).zip(&mut self.actors) {
            let step = (actor.pose.rotation * Vector::Z * SPEED).with_y(-actor.fall_speed) * seconds;
            let moved =
                self.controller.move_shape(seconds, &self.scene.seen_by(actor), body, &actor.pose, step, |_| {});
            if self.level.is_some() {
                // Snapping keeps a walker down. Pressing it into the floor as well would only cost more casts.
                actor.fall_speed = if moved.grounded { 0.0 } else { actor.fall_speed + GRAVITY * seconds };
                actor.grounded = moved.grounded;
                actor.pose.translation += moved.translation;
            } else {
                actor.pose.translation += moved.translation.with_y(0.0);
            }
            self.scene.colliders[actor.collider].set_position(actor.pose);
            self.scene.tree.insert_or_update_partially(body.compute_aabb(&actor.pose), leaf, 0.0);
        }
        self.scene.tree.optimize_incremental(&mut self.workspace);
        self.scene.tree.refit(&mut self.workspace);
        self.scene.colliders.take_modified();

        let mut hits = 0;
        for actor in self.actors.iter_mut().filter(|actor| actor.swinging) {
            let pose = actor.pose.prepend_translation(Vector::from(BLADE_OFFSET) - Vector::Y * BODY[1] / 2.0);
            let (seen, is_body) = (self.scene.seen_by(actor), |handle, _: &Collider| Some(handle) != self.level);
            let seen = if self.level.is_some() { seen.with_filter(seen.filter.predicate(&is_body)) } else { seen };
            for (target, _) in seen.intersect_shape(pose, &blade) {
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
