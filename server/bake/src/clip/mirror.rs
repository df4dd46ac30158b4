//! The bone on the other side of the body.

use crate::scene::Tree;

const SIDES: [[&str; 2]; 5] = [["Left", "Right"], ["left", "right"], ["LEFT", "RIGHT"], ["L", "R"], ["l", "r"]];

/// The node whose path is that of `node` with left and right swapped, or `node` itself if there is none.
pub(super) fn counterpart(tree: &Tree, node: usize) -> usize {
    let wanted: Vec<_> = tree.upwards(node).map(|up| swap_sides(tree.name(up))).collect();
    let is_wanted = |&other: &usize| tree.upwards(other).map(|up| tree.name(up)).eq(wanted.iter().map(String::as_str));
    (0..tree.len()).find(is_wanted).unwrap_or(node)
}

fn swap_sides(name: &str) -> String {
    let swapped = |word| {
        let pair = SIDES.iter().find(|pair| pair.contains(&word));
        pair.map_or(word, |pair| pair[usize::from(pair[0] == word)])
    };
    words(name).into_iter().map(swapped).collect()
}

/// The pieces of a name such as `LeftHand`, `hand.L`, `LHand` or `Bip01 L Hand`, with what lies between them.
fn words(name: &str) -> Vec<&str> {
    let bytes = name.as_bytes();
    let starts_a_word = |&at: &usize| {
        let (before, letter) = (bytes[at - 1], bytes[at]);
        let lower_follows = bytes.get(at + 1).is_some_and(u8::is_ascii_lowercase);
        before.is_ascii_alphabetic() != letter.is_ascii_alphabetic()
            || (letter.is_ascii_uppercase() && (before.is_ascii_lowercase() || lower_follows))
    };
    let cuts: Vec<_> = [0].into_iter().chain((1..name.len()).filter(starts_a_word)).chain([name.len()]).collect();
    cuts.windows(2).map(|cut| &name[cut[0]..cut[1]]).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_whole_words_change_sides() {
        let names = ["LeftHand", "hand.L", "Bip01 R Hand", "RHand", "leg_l2", "Lip", "Bright", "左Right手"];
        let swapped = ["RightHand", "hand.R", "Bip01 L Hand", "LHand", "leg_r2", "Lip", "Bright", "左Left手"];
        assert_eq!(names.map(super::swap_sides), swapped);
    }
}
