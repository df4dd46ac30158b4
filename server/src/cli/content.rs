//! `check`, `bake` and `inspect`.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use hitframe_shared::limits::MAX_PACK_BYTES;
use hitframe_shared::pack::{FORMAT_VERSION, Pack};
use serde_json::json;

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
    #[arg(long, value_name = "HZ", value_parser = rate())]
    rate: Option<u32>,
}

#[derive(Debug, Args)]
pub struct Inspect {
    /// A clip or a level (.anim, .gltf, .glb, .fbx, .obj), or a .csv, .tsv, .txt or .xlsx table
    file: PathBuf,
    /// Samples a second
    #[arg(long, value_name = "HZ", default_value_t = 60, value_parser = rate())]
    rate: u32,
    /// A joint to sample too
    #[arg(long, value_name = "NAME")]
    joint: Vec<String>,
}

fn rate() -> clap::builder::RangedI64ValueParser<u32> {
    let rates = hitframe_shared::limits::RATE;
    clap::value_parser!(u32).range(i64::from(*rates.start())..=i64::from(*rates.end()))
}

pub fn check(arguments: Check, output: Output) -> Result<Outcome> {
    let pack = hitframe_bake::load(&arguments.game, &toml::Table::new())?;
    let data = json!({ "ok": true, "roles": pack.roles.len(), "skills": pack.skills.len(), "problems": [] });
    output.report(&data, format_args!("{} is valid: {}", arguments.game.display(), summary(&pack)))?;
    Ok(Outcome::Done)
}

pub fn bake(arguments: Bake, output: Output) -> Result<Outcome> {
    let file = &arguments.output;
    let extension = file.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_source = ["toml", "csv", "xlsx", "anim", "gltf", "glb", "fbx", "obj"].contains(&&*extension);
    ensure!(
        !is_source,
        "{}: that is the name of a game's own file; give the pack one such as game.pack",
        file.display()
    );

    let overrides = arguments.rate.map(|rate| ("clip_rate".to_owned(), rate.into())).into_iter().collect();
    let pack = hitframe_bake::load(&arguments.game, &overrides)?;
    let bytes = pack.to_bytes();
    ensure!(
        bytes.len() <= MAX_PACK_BYTES,
        "the pack would be past the limit of {MAX_PACK_BYTES} bytes; lower clip_rate"
    );
    replace(file, &bytes).with_context(|| format!("cannot write {}", file.display()))?;

    let (roles, skills) = (pack.roles.len(), pack.skills.len());
    let data = json!({ "ok": true, "roles": roles, "skills": skills, "bytes": bytes.len(), "format": FORMAT_VERSION });
    output.report(&data, format_args!("wrote {}: {}, {} bytes", file.display(), summary(&pack), bytes.len()))?;
    Ok(Outcome::Done)
}

pub fn inspect(arguments: Inspect, output: Output) -> Result<Outcome> {
    let inspection = hitframe_bake::inspect(&arguments.file, arguments.rate, &arguments.joint)?;
    output.report(&inspection, &inspection)?;
    Ok(Outcome::Done)
}

fn summary(pack: &Pack) -> String {
    let with_motion = pack.skills.iter().filter(|skill| skill.root.is_some()).count();
    format!(
        "{}, {} ({with_motion} with root motion)",
        counted(pack.roles.len(), "role"),
        counted(pack.skills.len(), "skill")
    )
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
