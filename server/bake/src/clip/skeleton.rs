//! A clip's nodes through time, whatever file they came from.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Affine3A;

use crate::scene::Tree;

/// A transform at each time of a clip, in seconds from its start.
pub(super) type Path<'a> = Box<dyn Fn(f64) -> Affine3A + 'a>;

/// How one clip moves the nodes of a tree.
pub(super) trait Curves: Send + Sync {
    /// The node in its parent.
    fn local(&self, node: usize) -> Result<Path<'_>, String>;
}

pub(super) struct Skeleton {
    pub tree: Arc<Tree>,
    pub curves: Box<dyn Curves>,
}

impl Skeleton {
    /// The node in the file's scene.
    pub fn path(&self, node: usize) -> Result<Path<'_>, String> {
        let chain = self.tree.upwards(node).map(|node| self.curves.local(node)).collect::<Result<Vec<_>, _>>()?;
        Ok(Box::new(move |seconds| chain.iter().fold(Affine3A::IDENTITY, |below, local| local(seconds) * below)))
    }
}

/// The topmost joints of a file. A prop, an IK target or a second character has one of its own.
pub(super) struct Tops {
    /// For each node, the highest joint at or above it.
    above: Vec<Option<usize>>,
    /// The nodes at or below each top.
    sizes: BTreeMap<usize, usize>,
}

impl Tops {
    /// In a file with no joints, the nodes that any of its clips moves stand in for them.
    pub fn new(tree: &Tree, mut joints: Vec<bool>, moved: impl Iterator<Item = usize>) -> Self {
        if !joints.contains(&true) {
            moved.for_each(|node| joints[node] = true);
        }
        let above: Vec<_> = (0..tree.len()).map(|node| tree.upwards(node).filter(|&up| joints[up]).last()).collect();
        let sizes = tally(above.iter().flatten().copied());
        Self { above, sizes }
    }

    /// The root of a clip: the top with most of the nodes that it moves, then the largest, then the first.
    pub fn root(&self, moved: impl Iterator<Item = usize>) -> Option<usize> {
        let moved = tally(moved.filter_map(|node| self.above[node]));
        let counts = if moved.is_empty() { &self.sizes } else { &moved };
        counts.iter().max_by_key(|&(top, count)| (count, self.sizes[top], Reverse(top))).map(|(&top, _)| top)
    }
}

fn tally(nodes: impl Iterator<Item = usize>) -> BTreeMap<usize, usize> {
    let mut counts = BTreeMap::new();
    nodes.for_each(|node| *counts.entry(node).or_default() += 1);
    counts
}
