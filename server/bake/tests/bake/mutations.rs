//! Damaged files give a sound pack or located problems, and never a panic.

use hitframe_bake::Problems;
use hitframe_shared::pack::Pack;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::clips::stride;
use crate::fixtures::*;
use crate::workbooks::{game_workbook, rewritten};

const PIECES: &[&str] = &[
    "",
    ",",
    ";",
    "\t",
    "\n",
    "\r",
    "\"",
    "#",
    "##var",
    "-",
    "0",
    "9",
    "99999999999",
    "1e38",
    "1e-38",
    "e9",
    "NaN",
    "inf",
    ".",
    " ",
    ":",
    "{",
    "[",
    "*a",
    "=",
    "剑",
    "\u{feff}",
    "A",
    "ZZZZZZZZ",
    "<",
    "sep=",
];

/// Where to cut, how many bytes, and what to put there.
type Edit = (Index, usize, &'static str);

fn edits() -> impl Strategy<Value = Vec<Edit>> {
    prop::collection::vec((any::<Index>(), 0..4_usize, select(PIECES)), 1..4)
}

fn edited(bytes: impl Into<Vec<u8>>, edits: &[Edit]) -> Vec<u8> {
    let mut bytes = bytes.into();
    for (at, cut, piece) in edits {
        let at = at.index(bytes.len() + 1);
        bytes.splice(at..(at + cut).min(bytes.len()), piece.bytes());
    }
    bytes
}

fn assert_sound_or_located(result: Result<Pack, Problems>) {
    match result {
        Ok(pack) => assert_eq!(Pack::from_bytes(&pack.to_bytes()).unwrap(), pack),
        Err(problems) => assert!(!problems.to_string().contains("the pack is not valid"), "{problems}"),
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_damaged_text_file_never_panics(file in 0..4_usize, edits in edits()) {
        let (name, text) = *TABLES.get(file).unwrap_or(&("game.toml", "tick_rate = 30\nview_range = 9.5\n"));
        assert_sound_or_located(load_plain(folder_with(name, edited(text, &edits))));
    }

    #[test]
    fn a_damaged_clip_never_panics(edits in edits(), frames in 1..90_u32, rate in 1..200_u32) {
        let game = folder_with("a.anim", edited(stride("m_OrientationOffsetY: 10"), &edits));
        let skills = format!("id,name,clip,frames\n1,jab,a.anim\n2,duck,a.anim,30\n3,cut,a.anim,{frames}");
        std::fs::write(game.path().join("skills.csv"), skills).unwrap();
        assert_sound_or_located(hitframe_bake::load(game.path(), &toml::toml! { clip_rate = rate }));
    }

    #[test]
    fn a_damaged_workbook_never_panics(
        part in select(&["sheet2.xml", "sheet4.xml", "sharedStrings.xml", "workbook.xml", "styles.xml", "zip"][..]),
        edits in edits(),
    ) {
        let workbook = match part {
            "zip" => edited(game_workbook(), &edits),
            _ => rewritten(&game_workbook(), |name, xml| if name.ends_with(part) { edited(xml, &edits) } else { xml }),
        };
        assert_sound_or_located(load_plain(folder([("game.xlsx", workbook)])));
    }
}
