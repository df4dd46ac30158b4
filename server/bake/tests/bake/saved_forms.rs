//! Text tables as people and spreadsheets save them.

use hitframe_bake::inspect;
use serde_json::json;

use crate::fixtures::*;

#[track_caller]
fn assert_same_game(change: impl Fn(&str) -> String) {
    let changed = TABLES.map(|(name, text)| (name, change(text)));
    assert_eq!(load_plain(folder(changed)), Ok(clean()));
}

fn each_line(text: &str, change: impl Fn(usize, &str) -> String) -> String {
    text.lines().enumerate().map(|(index, line)| change(index, line) + "\n").collect()
}

#[test]
fn semicolons_and_tabs_may_come_with_decimal_commas() {
    for delimiter in [";", "\t"] {
        assert_same_game(|text| text.replace(',', delimiter));
        assert_same_game(|text| text.replace(',', delimiter).replace('.', ","));
    }
}

#[test]
fn a_sep_line_names_the_delimiter() {
    assert_same_game(|text| format!("sep=~\r\n{}", text.replace(',', "~")));
}

#[test]
fn line_ends_byte_order_marks_quotes_and_padding_change_nothing() {
    assert_same_game(|text| format!("\u{feff}{}", text.replace('\n', "\r\n")));
    assert_same_game(|text| text.trim_end().replace('\n', "\r"));
    assert_same_game(|text| each_line(text, |_, line| format!("\"{}\"", line.replace(',', "\", \""))));
    assert_same_game(|text| each_line(text, |_, line| format!(" {} ,,", line.replace(',', "\u{a0}, "))));
    let utf16 = TABLES.map(|(name, text)| (name, utf16(&text.replace(',', "\t"))));
    assert_eq!(load_plain(folder(utf16)), Ok(clean()));
}

#[test]
fn titles_comments_notes_and_empty_rows_are_skipped() {
    assert_same_game(|text| {
        format!("Skills\nBalance pass; by Kim, May\n\n{}", text.replace('\n', "\n,,\n\n# no, yes\n"))
    });
    assert_same_game(|text| format!("# id, name, hp, skill, kind, from, and so on\n{text}"));
    assert_same_game(|text| each_line(text, |index, line| format!("{},{line}", ["#why", "\"a,\nb\""][index.min(1)])));
    assert_same_game(|text| format!("{text}{}", text.lines().next().unwrap()));
}

#[test]
fn a_header_may_start_with_a_hash_and_be_in_any_case() {
    let header = |change: fn(&str) -> String| {
        move |text: &str| each_line(text, |index, line| if index == 0 { change(line) } else { line.into() })
    };
    assert_same_game(header(|line| format!("#{line}")));
    assert_same_game(header(|line| format!("# {}", line.to_uppercase().replace('_', " "))));
    assert_same_game(header(|line| line.replace("_s", "S").replace("_r", "R")));
}

#[test]
fn luban_headers_are_understood() {
    let skills = "##var,id,name,frames,cooldown,lock_range,\n##type,int,string,int,int?,float?\n\
                  ##,编号,名字,,,,备注\n,2,duck,20,60,,蹲下\n##,9,old,1\n,1,jab,30,,2.5";
    assert_eq!(bake_with(&[("skills.csv", skills)]), Ok(clean()));
}

#[test]
fn et_headers_are_understood() {
    let skills = "AppType.Server\n,,,,,,,#\n,,Id,Name,Length,Wait,Reach,Plan,备注\n,,Id,Name,Frames,Cooldown,LockRange,Plan\n\
                  ,,int,string,int,int,float,string\n,,2,duck,20,60,,soon,蹲下\n,#,9,old,1\n,s,1,jab,30,,2.5";
    assert_eq!(bake_with(&[("skills.csv", skills)]), Ok(clean()));
}

#[test]
fn lists_and_vectors_may_be_split_by_commas() {
    assert_same_game(|text| text.replace("jab duck", "\"jab, duck\"").replace("0 1.2 -0.5", "\"(0, 1.2, −0.5)\""));
    assert_same_game(|text| text.replace("jab duck", "\"jab,duck\"").replace("box 0.4 0.5 1", "\"Box 0.4,0.5,1\""));
}

#[test]
fn full_width_digits_and_words_are_their_ascii_twins() {
    assert_same_game(|text| {
        text.replace("hit,10", "ｈｉｔ,１０").replace("box 0.4 ", "ｂｏｘ　０．４　").replace("hp", "ＨＰ")
    });
}

#[test]
fn counts_may_have_a_zero_fraction_or_clear_grouping() {
    assert_same_game(|text| text.replace(",1500,", ",\"1,500\",").replace(",100,", ",100.0,"));
    let doubtful = ROLES.replace(',', ";").replace("1500", "1.500");
    assert_says(refusal(&[("roles.csv", &doubtful)]), "roles.csv:3: column `hp`: `1.500` may have decimals or a thous");
}

#[test]
fn text_that_is_not_unicode_needs_its_encoding_named() {
    let roles = ROLES.replace("post", "剑客");
    let game = folder_with("roles.csv", encoding_rs::GBK.encode(&roles).0);
    assert_says(load_plain(&game).unwrap_err(), "roles.csv:3: the text is not UTF-8; save it as UTF-8");

    std::fs::write(game.path().join("game.toml"), "encoding = 'GB2312'").unwrap();
    assert_eq!(load_plain(&game).unwrap().roles[1].name, "剑客");
    assert_says(inspect(&game.path().join("roles.csv"), 60, &[]).unwrap(), "剑客");
}

#[test]
fn utf16_without_a_byte_order_mark_is_named_as_the_cause() {
    assert_says(
        load_plain(folder_with("roles.csv", &utf16(ROLES)[2..])).unwrap_err(),
        "UTF-16 with no byte order mark",
    );
}

#[test]
fn inspect_finds_the_header_of_a_table_that_is_not_a_games() {
    let files = folder([("loot.txt", "Loot\n\nitem;weight;#note\nsword;1,5;old\n")]);
    let rows = [json!({"row": 4, "cells": ["sword", "1,5"]})];
    assert_eq!(
        json!(inspect(&files.path().join("loot.txt"), 60, &[]).unwrap()),
        json!({"tables": [{"name": "loot", "header_row": 3, "columns": ["item", "weight"], "rows": rows}]})
    );
}

#[test]
fn lists_may_be_arrays_of_strings() {
    assert_same_game(|text| text.replace("jab duck", r#""""jab"",""duck""""#));
    assert_same_game(|text| text.replace("jab duck", r#""[""jab"", ""duck""]""#));
    let roles = bake_with(&[("roles.csv", "name;hp;body;immune\na;1;sphere 1;[\"stun\",\"grab\"]")]).unwrap().roles;
    assert!(roles[0].immune.stun && roles[0].immune.grab);
}

#[test]
fn a_thousands_separator_is_never_taken_for_a_decimal_mark() {
    let role = |roles| bake_with(&[("roles.csv", roles)]).map(|mut pack| pack.roles.remove(0));
    let rich = role("name,hp,body,guard,resource\na,1,sphere 1,\"1,500\",\"2,000\"").unwrap();
    assert_eq!([rich.guard, rich.resource].map(|pool| pool.unwrap().most), [1500.0, 2000.0]);
    for roles in [
        "name;hp;body;guard\na;1;sphere 1;1.500",
        "name\thp\tbody\tresource\na\t1\tsphere 1\t2,000",
        "name,hp,body,turn_speed\na,1,sphere 1,\"1,080\"",
    ] {
        assert_says(role(roles).unwrap_err(), "may have decimals or a thousands separator");
    }
    assert_eq!(role("name;hp;body;jump_height\na;1;sphere 1;1,125").unwrap().jump_height, 1.125);
}

#[test]
fn utf8_is_read_as_such_whatever_encoding_is_named() {
    let name_in = |encoding: &str, roles: &[u8]| {
        let game = folder_with("roles.csv", roles);
        hitframe_bake::load(game.path(), &toml::toml! { encoding = encoding }).map(|mut pack| pack.roles.remove(1).name)
    };
    for (encoding, name) in [("gbk", "英雄"), ("gbk", "héros"), ("windows-1252", "héros"), ("windows-1251", "герой")]
    {
        assert_eq!(name_in(encoding, ROLES.replace("post", name).as_bytes()).as_deref(), Ok(name));
    }
    let both = name_in("gbk", &encoding_rs::GBK.encode(&ROLES.replace("post", "拳")).0);
    assert_says(both.unwrap_err(), "roles.csv:3: the text reads both as GBK and as UTF-8");
}
