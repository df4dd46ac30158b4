//! The test vectors in `docs/compact.md`.

use std::fmt::Debug;

use hitframe_shared::compact::{Bits, Change, Doing, Happenings, Reader, Snapshot, Update, VERSION};

use crate::{bytes_of, datagram};

const PAGE: &str = include_str!("../../../docs/compact.md");

/// What `Debug` prints, and the page leaves out.
const UNSAID: &str =
    "Some Angle Change Drain Gait Happenings Header Nudge Own Parcel ParcelHead Push Rare Spell Status";

fn words(text: &str) -> Vec<&str> {
    text.split(|it| " ,;:()[]{}".contains(it)).filter(|word| !word.is_empty()).collect()
}

/// `value` in the page's words.
fn meaning(value: &impl Debug) -> String {
    let text = format!("{value:?}").replace(": None", "!").replace(": false", "!").replace("None", "none");
    let text = text.replace("Snapshot {", "");
    let said = words(&text).into_iter().filter(|word| !word.ends_with('!') && !words(UNSAID).contains(word));
    Vec::from_iter(said).join(" ")
}

/// What the reader makes of `bytes`, and what the writer makes of that.
fn there_and_back<T: Bits + Debug>(bytes: &[u8], order: u32) -> Option<(String, Vec<u8>)> {
    T::read(&mut Reader::new(bytes), order).map(|value| (meaning(&value), bytes_of(&value, order)))
}

#[test]
fn each_vector_is_read_as_its_meaning_and_written_as_its_bytes() {
    assert!(PAGE.contains(&format!("This is version {VERSION},")));
    let (_, vectors) = PAGE.split_once("## Test vectors").unwrap();
    let rows = Vec::from_iter(vectors.lines().filter(|line| line.starts_with("| `")));
    assert!(rows.len() > 20);
    for row in rows {
        let cells = Vec::from_iter(row.split('|').map(|cell| cell.trim_matches([' ', '`'])));
        let bytes = hex::decode(cells[2].replace(' ', "")).unwrap();
        let found = match cells[1] {
            "f32" => there_and_back::<f32>(&bytes, 0),
            "Change" => there_and_back::<Change>(&bytes, 0),
            "Doing" => there_and_back::<Doing>(&bytes, 0),
            "Snapshot" => there_and_back::<Snapshot>(&bytes, 0),
            "Happenings" => there_and_back::<Happenings>(&bytes, 0),
            "Datagram" => Update::read(&bytes)
                .map(|Update { header, parcels, .. }| (meaning(&(&header, &parcels)), datagram(&header, &parcels))),
            code => match code.split_at(1) {
                ("u", order) => there_and_back::<u32>(&bytes, order.parse().unwrap()),
                ("s", order) => there_and_back::<i32>(&bytes, order.parse().unwrap()),
                _ => panic!("there is no layout {code}"),
            },
        };
        assert_eq!(found, Some((words(cells[3]).join(" "), bytes)), "{row}");
    }
}
