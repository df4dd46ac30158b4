//! Times baking, by CPU time, and prints one line of JSON. `scripts/bench` runs it.
//!
//! `baking csv|xlsx SKILLS` bakes a game of tables alone. `baking reload CLIPS TRIANGLES` bakes one with that many clip
//! files and a level, and again after one table is saved.

use std::fmt::Write;
use std::fs;
use std::path::Path;

use hitframe_bake::WatchedGame;
use rustix::time::{ClockId, clock_gettime};
use serde_json::{Value, json};

const RIG: &[u8] = include_bytes!("../tests/fixtures/fighter.fbx");

fn main() {
    let arguments: Vec<_> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let number = |text: &str| text.parse().expect("a whole number");
    let folder = tempfile::tempdir().unwrap();
    let figures = match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [form @ ("csv" | "xlsx"), skills] => bake_tables(folder.path(), form, number(skills)),
        ["reload", clips, triangles] => reload(folder.path(), number(clips), number(triangles)),
        _ => return eprintln!("usage: baking csv|xlsx SKILLS, or baking reload CLIPS TRIANGLES"),
    };
    println!("{figures}");
}

fn bake_tables(folder: &Path, form: &str, skills: usize) -> Value {
    let tables = tables(skills, false, 10);
    if form == "csv" {
        save_as_text(folder, &tables)
    } else {
        save_as_workbook(folder, &tables)
    }
    json!({ "bake_ms": time_a_load(&mut WatchedGame::new(folder), skills, 10) })
}

fn reload(folder: &Path, clips: usize, triangles: usize) -> Value {
    for index in 0..clips {
        fs::write(folder.join(format!("{index}.fbx")), RIG).unwrap();
    }
    fs::write(folder.join("hills.obj"), hills(triangles)).unwrap();
    fs::write(folder.join("game.toml"), "level = 'hills.obj'").unwrap();
    let mut game = WatchedGame::new(folder);
    let [bake_ms, reload_ms] = [10, 11].map(|damage| {
        save_as_text(folder, &tables(clips, true, damage));
        time_a_load(&mut game, clips, damage)
    });
    json!({ "bake_ms": bake_ms, "reload_ms": reload_ms })
}

/// All that the server does before it swaps the game.
fn time_a_load(game: &mut WatchedGame, skills: usize, damage: i32) -> f64 {
    let now_ms = || {
        let time = clock_gettime(ClockId::ProcessCPUTime);
        time.tv_sec as f64 * 1e3 + time.tv_nsec as f64 / 1e6
    };
    let start = now_ms();
    let pack = game.load().unwrap_or_else(|problems| panic!("{problems}"));
    pack.level.iter().for_each(|level| level.prepare());
    let taken = now_ms() - start;
    assert_eq!((pack.skills.len(), pack.skills[skills - 1].hits[0].blow.damage), (skills, damage));
    taken
}

/// Each skill has a hit, a dodge and a combo into the next, and each role has ten skills.
fn tables(skills: usize, on_clips: bool, damage: i32) -> [(&'static str, String); 3] {
    let mut roles = String::from("name,hp,body,skills\n");
    let mut rows = String::from("id,name,frames,clip\n");
    let mut timeline = String::from("skill,kind,from,to,shape,offset,bone,damage,stun,into\n");
    for id in 0..skills {
        let (clip, bone) = if on_clips { (format!("{id}.fbx#Slash"), "hand.R") } else { Default::default() };
        writeln!(rows, "{id},s{id},48,{clip}").unwrap();
        writeln!(timeline, "s{id},hit,14,26,capsule 0.06 1,0 0.5 0,{bone},{damage},20,").unwrap();
        writeln!(timeline, "s{id},invulnerable,1,4,,,,,,").unwrap();
        writeln!(timeline, "s{id},cancel,30,end,,,,,,s{}", if id % 10 == 9 { id } else { (id + 1) % skills }).unwrap();
    }
    for first in (0..skills).step_by(10) {
        let own: Vec<_> = (first..skills.min(first + 10)).map(|id| format!("s{id}")).collect();
        writeln!(roles, "r{first},100,capsule 0.3 1.8,{}", own.join(" ")).unwrap();
    }
    [("roles", roles), ("skills", rows), ("timeline", timeline)]
}

fn save_as_text(folder: &Path, tables: &[(&str, String)]) {
    tables.iter().for_each(|(name, text)| fs::write(folder.join(format!("{name}.csv")), text).unwrap());
}

fn save_as_workbook(folder: &Path, tables: &[(&str, String)]) {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    for (name, text) in tables {
        let sheet = workbook.add_worksheet().set_name(*name).unwrap();
        for (row, line) in (0..).zip(text.lines()) {
            for (column, cell) in (0..).zip(line.split(',')) {
                match cell.parse::<f64>() {
                    Ok(number) => sheet.write(row, column, number).unwrap(),
                    Err(_) => sheet.write(row, column, cell).unwrap(),
                };
            }
        }
    }
    workbook.save(folder.join("game.xlsx")).unwrap();
}

/// A square of rolling ground, as OBJ text, with about that many triangles.
fn hills(triangles: usize) -> String {
    let (cells, mut text) = ((triangles / 2).isqrt(), String::new());
    let grid = |side| (0..side).flat_map(move |x| (0..side).map(move |z| (x, z)));
    for (x, z) in grid(cells + 1) {
        writeln!(text, "v {x} {:.3} {z}", (x as f32 / 7.0).sin() + (z as f32 / 5.0).cos()).unwrap();
    }
    for (x, z) in grid(cells) {
        let (near, far) = (x * (cells + 1) + z + 1, (x + 1) * (cells + 1) + z + 1);
        writeln!(text, "f {near} {} {}\nf {near} {} {far}", near + 1, far + 1, far + 1).unwrap();
    }
    text
}
