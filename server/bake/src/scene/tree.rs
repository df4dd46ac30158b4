//! The names and parents of a file's nodes.

use crate::limits::MAX_NODE_DEPTH;
use crate::problem::quoted;
use crate::suggest::suggestion_or_some;

/// Nodes by their place in the file. There is no cycle.
pub(crate) struct Tree {
    names: Vec<String>,
    parents: Vec<Option<usize>>,
}

impl Tree {
    /// From each node's name and parent.
    pub fn new<'a>(nodes: impl Iterator<Item = (&'a str, Option<usize>)>) -> Result<Self, String> {
        let (names, parents) = nodes.enumerate().map(|(at, (name, parent))| (name_or_index(name, at), parent)).unzip();
        let tree = Self { names, parents };
        match (0..tree.len()).find(|&node| tree.upwards(node).nth(MAX_NODE_DEPTH).is_some()) {
            Some(node) => Err(format!(
                "the parents of the node {} form a loop, or are over {MAX_NODE_DEPTH} deep",
                quoted(tree.name(node))
            )),
            None => Ok(tree),
        }
    }

    pub fn len(&self) -> usize {
        self.names.len()
    }

    pub fn name(&self, node: usize) -> &str {
        &self.names[node]
    }

    pub fn parent(&self, node: usize) -> Option<usize> {
        self.parents[node]
    }

    /// The node, its parent, and so on.
    pub fn upwards(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(node), |&node| self.parents[node])
    }

    /// The node with that name, `#INDEX`, end of a path such as `Arm.R/Hand`, or name less its namespace.
    pub fn find(&self, wanted: &str) -> Result<usize, String> {
        let ways: [&dyn Fn(usize) -> bool; 4] = [
            &|node| self.names[node] == wanted,
            &|node| wanted.strip_prefix('#').and_then(|index| index.parse().ok()) == Some(node),
            &|node| {
                let mut names = self.upwards(node).map(|node| self.name(node));
                wanted.rsplit('/').all(|part| names.next() == Some(part))
            },
            &|node| short_name(&self.names[node]) == wanted,
        ];
        for matches in ways {
            match (0..self.len()).filter(|&node| matches(node)).take(5).collect::<Vec<_>>()[..] {
                [] => {}
                [only] => return Ok(only),
                ref several => return Err(self.ambiguity(wanted, several)),
            }
        }
        let names: Vec<_> = self.names.iter().map(|name| short_name(name)).collect();
        Err(format!("the file has no joint {}{}", quoted(wanted), suggestion_or_some(short_name(wanted), &names)))
    }

    fn ambiguity(&self, wanted: &str, nodes: &[usize]) -> String {
        let described = |&node: &usize| match self.parents[node] {
            Some(parent) => format!("`#{node}` (under {})", quoted(self.name(parent))),
            None => format!("`#{node}`"),
        };
        let choices: Vec<_> = nodes.iter().map(described).collect();
        format!("several joints are named {}; write PARENT/NAME, or one of {}", quoted(wanted), choices.join(", "))
    }
}

/// What an unnamed clip or node is called.
pub(crate) fn name_or_index(name: &str, index: usize) -> String {
    if name.is_empty() { format!("#{index}") } else { name.into() }
}

/// A name without what exporters put before it, as in `mixamorig:Hips` or `Armature|Slash`.
pub(crate) fn short_name(name: &str) -> &str {
    name.rsplit([':', '|']).next().unwrap_or(name)
}
