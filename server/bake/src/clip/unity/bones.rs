//! The skeleton of a generic clip. The file has no rest pose, so a bone is known only if its whole chain has curves.

use std::collections::HashMap;
use std::sync::Arc;

use super::transform::{Channels, Object, Rotation, entries};
use super::yaml::{Fault, Node};
use crate::clip::skeleton::{Curves, Path, Skeleton};
use crate::problem::quoted;
use crate::scene::{Tree, transform};

/// Every humanoid clip has curves for its spine's muscles, or for the goal of a foot.
const HUMANOID_CURVES: [&str; 3] = ["Spine Front-Back", "LeftFootT.x", "RightHandT.x"];

struct Bones {
    /// The time on the curves at which the clip starts.
    start: f64,
    /// One that cannot be placed matters only if it is asked for.
    bones: Vec<Result<Bone, String>>,
}

struct Bone {
    position: Channels,
    rotation: Rotation,
    scale: Channels,
}

/// An object of the clip, or one that a path passes through.
#[derive(Default)]
struct Branch<'n, 'a> {
    name: &'n str,
    parent: Option<usize>,
    curves: Object<'n, 'a>,
}

pub(super) fn read(clip: &Node<'_>, start: f64) -> Result<Skeleton, String> {
    let branches = branches(clip);
    let is_humanoid = entries(clip).any(|(_, entry)| HUMANOID_CURVES.contains(&entry.text("attribute")));
    if is_humanoid || branches.len() == 1 {
        return Err("this Unity clip has no skeleton (a humanoid one holds muscles, not bones), so a bone needs the \
                    glTF or FBX that it came from"
            .into());
    }
    let tree = Tree::new(branches.iter().map(|branch| (branch.name, branch.parent)))?;
    let is_compressed = !clip.items("m_CompressedRotationCurves").is_empty();
    let bones = branches.iter().map(|branch| whole_bone(branch, is_compressed)).collect();
    Ok(Skeleton { tree: Arc::new(tree), curves: Box::new(Bones { start, bones }) })
}

/// The first is the animated object itself, on the empty path.
fn branches<'n, 'a>(clip: &'n Node<'a>) -> Vec<Branch<'n, 'a>> {
    let mut branches = vec![Branch::default()];
    let mut children = HashMap::new();
    for (list, entry) in entries(clip) {
        let mut node = 0;
        for name in entry.text("path").split_terminator('/') {
            node = *children.entry((node, name)).or_insert_with(|| {
                branches.push(Branch { name, parent: Some(node), ..Branch::default() });
                branches.len() - 1
            });
        }
        branches[node].curves.0.push((list, entry));
    }
    branches
}

fn whole_bone(branch: &Branch<'_, '_>, is_compressed: bool) -> Result<Bone, String> {
    let curves = &branch.curves;
    let read = || Ok(Bone { position: curves.position()?, rotation: curves.rotation()?, scale: curves.scale()? });
    let bone = read().map_err(|fault: Fault| format!("line {}: {}", fault.line, fault.cause))?;
    let missing = match (bone.position.is_empty(), bone.rotation.is_empty()) {
        _ if branch.parent.is_none() => return Ok(bone),
        (false, false) => return Ok(bone),
        (_, true) if is_compressed => return Err(format!("the rotations are compressed; {}", super::COMPRESSION_FIX)),
        (true, true) => "position or rotation",
        (true, false) => "position",
        (false, true) => "rotation",
    };
    Err(format!(
        "the clip has no {missing} curve for {}, and holds no rest pose; key it, or use the glTF or FBX that the clip \
         came from",
        quoted(branch.name)
    ))
}

impl Curves for Bones {
    fn local(&self, node: usize) -> Result<Path<'_>, String> {
        let bone = self.bones[node].as_ref().map_err(String::clone)?;
        Ok(Box::new(move |seconds| {
            let time = self.start + seconds;
            transform(bone.position.position(time), bone.rotation.at(time), bone.scale.at(time, [1.0; 3]).into())
        }))
    }
}
