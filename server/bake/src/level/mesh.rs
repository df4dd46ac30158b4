//! Triangles in a mesh's own frame, made from faces of any number of corners.

use glam::Vec3;

use crate::limits::{MAX_FACE_CORNERS, MAX_LEVEL_TRIANGLES};

#[derive(Default)]
pub(super) struct Mesh {
    pub vertices: Vec<Vec3>,
    /// Each as three places that are in `vertices`.
    pub triangles: Vec<[u32; 3]>,
}

/// Refuses a level once this many of its triangles are known.
pub(super) fn check_count(triangles: usize) -> Result<(), String> {
    match triangles <= MAX_LEVEL_TRIANGLES {
        true => Ok(()),
        false => {
            Err(format!("the level has over {MAX_LEVEL_TRIANGLES} triangles; export a simpler mesh for collision"))
        }
    }
}

impl Mesh {
    /// Adds a face by its places in `vertices`. A point or a line adds nothing.
    pub fn add_face(&mut self, corners: &[u32]) -> Result<(), String> {
        if let Some(corner) = corners.iter().find(|&&corner| corner as usize >= self.vertices.len()) {
            return Err(format!("a face uses vertex {corner}, and there are only {}", self.vertices.len()));
        }
        match *corners {
            [] | [_] | [_, _] => {}
            [a, b, c] => self.triangles.push([a, b, c]),
            _ if corners.len() <= MAX_FACE_CORNERS => self.add_polygon(corners),
            _ => return Err(format!("a face has over {MAX_FACE_CORNERS} corners; triangulate the mesh")),
        }
        check_count(self.triangles.len())
    }

    fn add_polygon(&mut self, corners: &[u32]) {
        let place = |corner: u32| self.vertices[corner as usize] - self.vertices[corners[0] as usize];
        let facing = |[a, b, c]: [u32; 3]| (place(b) - place(a)).cross(place(c) - place(a));
        let fan = corners[1..].windows(2).map(|edge| [corners[0], edge[0], edge[1]]);
        let normal = fan.clone().map(facing).sum::<Vec3>().try_normalize();
        // A fan is right unless one of its triangles folds back, which takes a concave face.
        let Some(normal) = normal.filter(|&normal| fan.clone().any(|triangle| facing(triangle).dot(normal) < 0.0))
        else {
            return self.triangles.extend(fan);
        };
        let (across, along) = normal.any_orthonormal_pair();
        let flat = corners.iter().map(|&corner| [across, along].map(|axis| f64::from(place(corner).dot(axis))));
        let mut ears = Vec::<usize>::new();
        earcut::Earcut::new().earcut(flat, &[], &mut ears);
        for ear in ears.as_chunks::<3>().0 {
            let [a, b, c] = ear.map(|at| corners[at]);
            self.triangles.push(if facing([a, b, c]).dot(normal) < 0.0 { [a, c, b] } else { [a, b, c] });
        }
    }
}
