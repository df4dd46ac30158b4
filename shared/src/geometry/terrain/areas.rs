//! Where the floors are, in a level that does not say.

use glam::Vec3;
use parry3d::query::PointQuery;
use parry3d::shape::Triangle;

use super::{Face, Terrain};
use crate::limits::WORLD_EXTENT;

impl Terrain {
    /// Points on the faces whose normal rises by `least_up` or more, likeliest floor first: those wound to face up, then
    /// those in a connected area at least half as large as the largest, then the nearest to the origin.
    pub fn likely_floors(&self, least_up: f32) -> Vec<Vec3> {
        let (upward, downward): (Vec<&Face>, _) =
            self.faces.iter().filter(|face| face.up.y >= least_up).partition(|face| face.front().y > 0.0);
        [upward, downward].iter().flat_map(|faces| ranked(faces)).collect()
    }

    /// Whether `point` sees only the backs of faces, all round it and overhead.
    pub fn encloses(&self, point: Vec3) -> bool {
        [Vec3::Y, Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z].into_iter().all(|way| {
            self.cast_ray(point, point + way * 2.0 * WORLD_EXTENT).is_some_and(|(_, face)| face.front().dot(way) > 0.0)
        })
    }
}

fn ranked(faces: &[&Face]) -> Vec<Vec3> {
    let areas = connected_areas(faces);
    let largest = areas.iter().copied().fold(0.0, f32::max);
    let mut points = Vec::with_capacity(4 * faces.len());
    for (&&Face { corners: [a, b, c], .. }, area) in faces.iter().zip(areas) {
        let (nearest, centre) = (Triangle::new(a, b, c).project_local_point(Vec3::ZERO, true).point, (a + b + c) / 3.0);
        // The nearest point may be under a wall or a building, so others lead away from it.
        let away = [0.0, 2.0, 20.0, f32::MAX].map(|metres| nearest.move_towards(centre, metres));
        points.extend(away.map(|point| (area.min(largest / 2.0), point)));
    }
    points.dedup();
    // Height counts for more, so that a roof over the origin comes after the floor round it.
    let remoteness = |point: Vec3| (point * Vec3::new(1.0, 10.0, 1.0)).length_squared();
    points.sort_by(|a, b| b.0.total_cmp(&a.0).then(remoteness(a.1).total_cmp(&remoteness(b.1))));
    points.into_iter().map(|(_, point)| point).collect()
}

/// For each face, the area of all that it is joined to by corners in the same centimetre.
fn connected_areas(faces: &[&Face]) -> Vec<f32> {
    fn root(leaders: &mut [usize], mut face: usize) -> usize {
        while leaders[face] != face {
            leaders[face] = leaders[leaders[face]];
            face = leaders[face];
        }
        face
    }
    let welded = |corner: Vec3| (corner * 100.0).round().to_array().map(|part| part as i32);
    let mut corners: Vec<_> =
        faces.iter().enumerate().flat_map(|(index, face)| face.corners.map(|corner| (welded(corner), index))).collect();
    corners.sort_unstable();
    let mut leaders: Vec<_> = (0..faces.len()).collect();
    for pair in corners.windows(2).filter(|pair| pair[0].0 == pair[1].0) {
        let (a, b) = (root(&mut leaders, pair[0].1), root(&mut leaders, pair[1].1));
        leaders[a.max(b)] = a.min(b);
    }
    let mut areas = vec![0.0; faces.len()];
    for (index, face) in faces.iter().enumerate() {
        areas[root(&mut leaders, index)] += face.front().length() / 2.0;
    }
    (0..faces.len()).map(|index| areas[root(&mut leaders, index)]).collect()
}
