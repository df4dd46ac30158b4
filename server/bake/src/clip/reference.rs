//! `FILE` and `FILE#NAME`, as a table names a clip.

use super::{Clip, EXTENSIONS};
use crate::files::plain_path;
use crate::problem::quoted;
use crate::scene::short_name;
use crate::suggest::{some_of, suggestion};

/// A folder or a file may have `#` in its name too, so the name starts at the `#` that follows a clip's ending.
pub(super) fn split(reference: &str) -> (String, Option<&str>) {
    let follows_a_clip = |&at: &usize| {
        let ending = reference[..at].rsplit(['.', '#']).next().unwrap_or_default();
        EXTENSIONS.contains(&ending.trim_end().to_lowercase().as_str())
    };
    let (file, name) = match reference.match_indices('#').map(|(at, _)| at).find(follows_a_clip) {
        Some(at) => (reference[..at].trim_end(), Some(reference[at + 1..].trim_start())),
        None => (reference, None),
    };
    (plain_path(file), name)
}

/// The clip with that name, `#INDEX` or name less its armature's. With no name, the only one that moves anything.
pub(super) fn pick(clips: &[Clip], name: Option<&str>) -> Result<usize, String> {
    let matching = |matches: &dyn Fn(usize, &Clip) -> bool| -> Vec<usize> {
        (0..clips.len()).filter(|&index| matches(index, &clips[index])).collect()
    };
    let names: Vec<_> = clips.iter().map(|clip| clip.name.as_str()).collect();
    if clips.is_empty() {
        return Err("the file holds no animation; export it with its animations".into());
    }
    let Some(name) = name else {
        return match matching(&|_, clip| clips.len() == 1 || !clip.is_blank)[..] {
            [only] => Ok(only),
            _ => Err(format!("the file has several clips ({}); write FILE#NAME", some_of(&names))),
        };
    };
    let ways = [
        matching(&|_, clip| clip.name == name),
        matching(&|_, clip| short_name(&clip.name) == name),
        matching(&|index, _| name.trim_start_matches('#').parse() == Ok(index)),
    ];
    match ways.iter().find(|found| !found.is_empty()).map(Vec::as_slice) {
        Some(&[only]) => Ok(only),
        Some(&[first, second, ..]) => {
            Err(format!("several clips are named {}; write FILE#{first} or FILE#{second}", quoted(name)))
        }
        _ => {
            let advice = suggestion(short_name(name), names.iter().map(|name| short_name(name)));
            Err(format!("the file has no clip {}, only {}{advice}", quoted(name), some_of(&names)))
        }
    }
}
