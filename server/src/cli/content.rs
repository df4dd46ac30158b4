//! `check`, `bake` and `inspect`.

use std::fmt;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use hitframe_shared::PartIndex;
use hitframe_shared::limits::{MAX_PACK_BYTES, RATE};
use hitframe_shared::pack::{FORMAT_VERSION, Pack};
use serde::Serialize;
use serde_json::{Value, json};

use super::Outcome;
use super::output::{Output, counted};

#[derive(Debug, Args)]
pub struct Check {
    /// A game folder or a pack
    game: PathBuf,
}

#[derive(Debug, Args)]
pub struct Bake {
    /// A game folder
    game: PathBuf,
    /// The pack to write. It is replaced whole or not at all
    #[arg(short, long, value_name = "PACK")]
    output: PathBuf,
    /// Samples a second of root motion, instead of clip_rate in game.toml
    #[arg(long, value_name = "HZ", value_parser = whole_rate)]
    rate: Option<u32>,
}

#[derive(Debug, Args)]
pub struct Inspect {
    /// A clip or a level (.anim, .gltf, .glb, .fbx, .obj), or a .csv, .tsv, .txt or .xlsx table
    file: PathBuf,
    /// Samples a second
    #[arg(long, value_name = "HZ", default_value_t = 60.0, value_parser = rate)]
    rate: f64,
    /// A joint to sample too
    #[arg(long, value_name = "NAME")]
    joint: Vec<String>,
}

fn rate(text: &str) -> Result<f64, String> {
    let (least, most) = (*RATE.start(), *RATE.end());
    let rate = text.parse().ok().filter(|rate| (least.into()..=most.into()).contains(rate));
    rate.ok_or_else(|| format!("give a number from {least} to {most}"))
}

fn whole_rate(text: &str) -> Result<u32, String> {
    let rate = rate(text)?;
    if rate.fract() == 0.0 { Ok(rate as u32) } else { Err("a pack has a whole number of samples a second".into()) }
}

/// Warns of what is likely a mistake in a valid game.
pub(super) fn show_hints(pack: &Pack) -> Vec<String> {
    let hints = hitframe_bake::hints(pack);
    hints.iter().for_each(|hint| tracing::warn!("{hint}"));
    hints
}

pub fn check(arguments: Check, output: Output) -> Result<Outcome> {
    let pack = hitframe_bake::load(&arguments.game, &toml::Table::new())?;
    let (summary, hints) = (Summary::of(&pack), show_hints(&pack));
    let report = Report { outcome: json!({ "ok": true, "problems": [], "hints": hints }), summary: &summary };
    output.report(&report, format_args!("{} is valid: {summary}", arguments.game.display()))?;
    Ok(Outcome::Done)
}

pub fn bake(arguments: Bake, output: Output) -> Result<Outcome> {
    let file = &arguments.output;
    ensure!(
        !hitframe_bake::is_source_name(file),
        "{}: that is the name of a game's own file; give the pack one such as game.pack",
        file.display()
    );

    let overrides = arguments.rate.map(|rate| ("clip_rate".to_owned(), rate.into())).into_iter().collect();
    let pack = hitframe_bake::load(&arguments.game, &overrides)?;
    show_hints(&pack);
    let bytes = pack.to_bytes();
    ensure!(
        bytes.len() <= MAX_PACK_BYTES,
        "the pack would be past the limit of {MAX_PACK_BYTES} bytes; lower clip_rate"
    );
    replace(file, &bytes).with_context(|| format!("cannot write {}", file.display()))?;

    let (summary, bytes) = (Summary::of(&pack), bytes.len());
    let report = Report { outcome: json!({ "ok": true, "bytes": bytes, "format": FORMAT_VERSION }), summary: &summary };
    output.report(&report, format_args!("wrote {} ({bytes} bytes): {summary}", file.display()))?;
    Ok(Outcome::Done)
}

pub fn inspect(arguments: Inspect, output: Output) -> Result<Outcome> {
    let inspection = hitframe_bake::inspect(&arguments.file, arguments.rate, &arguments.joint)?;
    output.report(&inspection, &inspection)?;
    Ok(Outcome::Done)
}

#[derive(Serialize)]
struct Report<'a> {
    #[serde(flatten)]
    outcome: Value,
    #[serde(flatten)]
    summary: &'a Summary,
}

/// What a game holds.
#[derive(Serialize)]
struct Summary {
    roles: usize,
    skills: usize,
    skills_with_root_motion: usize,
    parts: usize,
    effects: usize,
    spawners: usize,
    level: Option<LevelSummary>,
}

#[derive(Serialize)]
struct LevelSummary {
    triangles: usize,
    markers: usize,
    spawn_points: usize,
}

impl Summary {
    fn of(pack: &Pack) -> Self {
        let parts = pack.roles.iter().flat_map(|role| &role.parts);
        Self {
            roles: pack.roles.len(),
            skills: pack.skills.len(),
            skills_with_root_motion: pack.skills.iter().filter(|skill| skill.root.is_some()).count(),
            parts: parts.filter(|part| pack.part_name(part.name) != PartIndex::BODY_NAME).count(),
            effects: pack.effects.len(),
            spawners: pack.spawners.len(),
            level: pack.level.as_ref().map(|level| LevelSummary {
                triangles: level.triangles.len(),
                markers: level.markers.len(),
                spawn_points: level.spawn_points().count(),
            }),
        }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (roles, skills) = (counted(self.roles, "role"), counted(self.skills, "skill"));
        write!(f, "{roles}, {skills} ({} with root motion)", self.skills_with_root_motion)?;
        for (count, noun) in [(self.parts, "part"), (self.effects, "effect"), (self.spawners, "spawner")] {
            if count > 0 {
                write!(f, ", {}", counted(count, noun))?;
            }
        }
        let Some(level) = &self.level else { return f.write_str(", no level") };
        let (triangles, spawn_points) =
            (counted(level.triangles, "triangle"), counted(level.spawn_points, "spawn point"));
        write!(f, ", a level of {triangles} with {spawn_points}")
    }
}

/// Writes beside `file` and renames, so that a failure leaves the old pack as it was.
fn replace(file: &Path, bytes: &[u8]) -> Result<()> {
    ensure!(!file.exists() || file.is_file(), "it is not a plain file");
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    let folder = std::path::absolute(file)?.with_file_name("");
    ensure!(folder.is_dir(), "its folder does not exist");
    let mut draft = builder.tempfile_in(folder)?;
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(file).map(drop).map_err(|failed| failed.error.into())
}
