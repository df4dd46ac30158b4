//! The takes of an FBX file.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::skeleton::{Curves, Path, Skeleton, Tops};
use super::{Clip, Playback, Root};
use crate::scene::{fbx, name_or_index};

struct Take {
    scene: Arc<ufbx::SceneRoot>,
    stack: usize,
    /// The file's time at which the clip starts.
    start: f64,
}

pub(super) fn read(bytes: &[u8]) -> Result<Vec<Clip>, String> {
    let (scene, tree) = fbx::load(bytes, fbx::Part::Animation)?;
    let (scene, tree) = (Arc::new(scene), Arc::new(tree));
    let moved: Vec<_> = scene.anim_stacks.iter().map(|stack| moved_nodes(stack)).collect();
    let tops = Tops::new(&tree, fbx::joints(&scene), moved.iter().flatten().copied());
    let clip = |(index, (stack, moved)): (usize, (&ufbx::Ref<ufbx::AnimStack>, &BTreeSet<usize>))| {
        let (start, end) = span(stack);
        let curves = Box::new(Take { scene: scene.clone(), stack: index, start });
        Clip {
            name: name_or_index(&stack.element.name, index),
            seconds: (end - start) as f32,
            events: Vec::new(),
            is_blank: moved.is_empty(),
            root: Root::Joint(tops.root(moved.iter().copied())),
            skeleton: Ok(Skeleton { tree: tree.clone(), curves }),
            playback: Playback::default(),
        }
    };
    Ok(scene.anim_stacks.iter().zip(&moved).enumerate().map(clip).collect())
}

/// The nodes that have keys for their transform.
fn moved_nodes(stack: &ufbx::AnimStack) -> BTreeSet<usize> {
    let properties = stack.layers.iter().flat_map(|layer| layer.anim_props.iter());
    properties
        .filter(|property| property.element.type_ == ufbx::ElementType::Node && property.prop_name.starts_with("Lcl "))
        .filter(|property| property.anim_value.curves.iter().any(Option::is_some))
        .map(|property| property.element.typed_id as usize)
        .collect()
}

/// The take's own start and end, or if it states none, those of its keys.
fn span(stack: &ufbx::AnimStack) -> (f64, f64) {
    if stack.time_end > stack.time_begin {
        return (stack.time_begin, stack.time_end);
    }
    let values = stack.layers.iter().flat_map(|layer| layer.anim_values.iter());
    let keys = values.flat_map(|value| value.curves.iter().flatten()).flat_map(|curve| curve.keyframes.iter());
    keys.map(|key| (key.time, key.time)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default()
}

impl Curves for Take {
    fn local(&self, node: usize) -> Result<Path<'_>, String> {
        let (node, animation) = (&self.scene.nodes[node], &self.scene.anim_stacks[self.stack].anim);
        Ok(Box::new(move |seconds| fbx::transform(node.evaluate_transform(animation, self.start + seconds))))
    }
}
