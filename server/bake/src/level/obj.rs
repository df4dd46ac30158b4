//! Wavefront OBJ: its vertices, faces, objects and groups. Materials, normals and curves are passed over.

use std::ops::Range;
use std::rc::Rc;

use glam::{Affine3A, Vec3};
use hitframe_shared::pack::Marker;

use super::assemble::Object;
use super::mesh::Mesh;
use super::naming::{has_meaning, without_mesh_name};
use crate::Problem;
use crate::problem::quoted;

#[derive(Default)]
struct Reader {
    /// The whole file, since any face may use any vertex before it.
    mesh: Mesh,
    parts: Vec<Part>,
    /// The current object's name decides what its groups are.
    ignores_groups: bool,
    corners: Vec<u32>,
}

/// An object or a group, with the counts of vertices and triangles at its start.
#[derive(Default)]
struct Part {
    name: String,
    vertices: usize,
    triangles: usize,
}

pub(super) fn read(file: &str, bytes: &[u8]) -> Result<Vec<Object>, Problem> {
    // Only names and comments can be in another encoding, and no number depends on them.
    let text = encoding_rs::UTF_8.decode(bytes).0;
    if text.trim_end_matches('\0').contains('\0') {
        return Err(Problem::new(
            file,
            "the file is binary, or UTF-16 with no byte order mark; export it as OBJ again",
        ));
    }
    let mut reader = Reader { parts: vec![Part::default()], ..Reader::default() };
    let mut joined = String::new();
    for (index, line) in text.lines().flat_map(|line| line.split('\r')).chain([""]).enumerate() {
        let line = line.trim_matches(|letter: char| letter.is_whitespace() || "\0\u{1a}\u{feff}".contains(letter));
        if line.starts_with('#') {
            continue;
        }
        joined.push_str(line);
        if joined.ends_with('\\') && matches!(joined.split_whitespace().next(), Some("v" | "f")) {
            joined.replace_range(joined.len() - 1.., " ");
            continue;
        }
        reader.statement(&joined).map_err(|cause| Problem::new(file, cause).at_row(index as u32 + 1))?;
        joined.clear();
    }
    Ok(reader.objects())
}

impl Reader {
    fn statement(&mut self, line: &str) -> Result<(), String> {
        let (keyword, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let mut words = rest.split('#').next().unwrap_or_default().split_whitespace();
        match keyword {
            "v" => {
                let mut next = || coordinate(words.next().ok_or("a vertex needs three numbers")?);
                self.mesh.vertices.push(Vec3::new(next()?, next()?, next()?));
            }
            "f" | "fo" => {
                self.corners.clear();
                for word in words {
                    self.corners.push(corner(word, self.mesh.vertices.len())?);
                }
                self.mesh.add_face(&self.corners)?;
            }
            "o" => {
                self.ignores_groups = meant(rest.trim()).is_some();
                self.begin(meant(rest.trim()).unwrap_or(rest.trim()));
            }
            "g" => {
                // A face can be in several groups, and Maya lists an object's parents so.
                let name = [rest.trim()].into_iter().chain(words).find_map(meant).unwrap_or(rest.trim());
                if !self.ignores_groups && self.parts.last().is_none_or(|part| part.name != name) {
                    self.begin(name);
                }
            }
            "" => {}
            // Programs add statements of their own. These two would be a vertex or a face that is lost.
            _ if keyword.starts_with(char::is_alphabetic) && !["V", "F"].contains(&keyword) => {}
            _ => return Err(format!("{} is not a statement of an OBJ file", quoted(keyword))),
        }
        Ok(())
    }

    fn begin(&mut self, name: &str) {
        let (vertices, triangles) = (self.mesh.vertices.len(), self.mesh.triangles.len());
        self.parts.push(Part { name: name.into(), vertices, triangles });
    }

    fn objects(mut self) -> Vec<Object> {
        self.begin("");
        let mut places = vec![0; self.mesh.vertices.len()];
        let object = |pair: &[Part]| {
            let (part, next) = (&pair[0], &pair[1]);
            let mesh = self.extract(part.triangles..next.triangles, &mut places);
            let own = &self.mesh.vertices[part.vertices..next.vertices];
            let points = match mesh.triangles.is_empty() {
                true if Marker::names_a_spawn_point(&part.name) => own,
                _ => &mesh.vertices,
            };
            let (low, high) = (points.iter().copied().reduce(Vec3::min)?, points.iter().copied().reduce(Vec3::max)?);
            Some(Object {
                name: part.name.clone(),
                place: Affine3A::from_translation(low.midpoint(high).with_y(low.y)),
                is_bare: false,
                mesh: Some(Rc::new(mesh)),
                copies: vec![Affine3A::IDENTITY],
            })
        };
        self.parts.windows(2).filter_map(object).collect()
    }

    /// Some of the triangles, with the vertices that they use. `places` has where each vertex went when last used.
    fn extract(&self, triangles: Range<usize>, places: &mut [u32]) -> Mesh {
        let mut used = Vec::new();
        let mut renumber = |corner: u32| {
            let place = &mut places[corner as usize];
            if used.get(*place as usize) != Some(&corner) {
                *place = used.len() as u32;
                used.push(corner);
            }
            *place
        };
        let triangles = self.mesh.triangles[triangles].iter().map(|triangle| triangle.map(&mut renumber)).collect();
        Mesh { vertices: used.iter().map(|&corner| self.mesh.vertices[corner as usize]).collect(), triangles }
    }
}

/// The form of a name that makes its object a spawn point or a collider, if there is one.
fn meant(name: &str) -> Option<&str> {
    [name, without_mesh_name(name)].into_iter().find(|name| has_meaning(name))
}

fn coordinate(word: &str) -> Result<f32, String> {
    // An exporter that follows its user's locale writes decimal commas, which can mean nothing else between spaces.
    let number = word.parse::<f32>().or_else(|_| word.replacen(',', ".", 1).parse());
    number.ok().filter(|number| number.is_finite()).ok_or_else(|| format!("{} is not a finite number", quoted(word)))
}

/// The place of a face's corner among the `known` vertices. The file counts from 1, or back from the last.
fn corner(word: &str, known: usize) -> Result<u32, String> {
    let written = word.split('/').next().unwrap_or_default();
    let number: i64 = written.parse().map_err(|_| format!("{} is not the number of a vertex", quoted(word)))?;
    match if number < 0 { known as i64 + number } else { number - 1 } {
        place if (0..known as i64).contains(&place) => Ok(place as u32),
        _ => Err(format!("a face uses vertex {number}, and those before it are numbered from 1 to {known}")),
    }
}
