//! A game by its path: a folder to bake, or a pack that is baked already.

use std::path::Path;

use hitframe_shared::limits::MAX_PACK_BYTES;
use hitframe_shared::pack::{Length, Pack};

use crate::problem::Report;
use crate::settings::{self, OVERRIDES, Settings};
use crate::sheet::workbook;
use crate::{Folder, Problem, Problems, bake, clip, files, level, table};

/// Loads a game folder, the folder of a `game.toml`, or a pack file.
///
/// `overrides` are keys of `game.toml` that win over the game's own. Their problems are placed at `rules`.
pub fn load(game: &Path, overrides: &toml::Table) -> Result<Pack, Problems> {
    if let Some(folder) = folder_of(game) {
        return bake(&folder, overrides);
    }
    let pack = Pack::from_bytes(&files::read_path(game, MAX_PACK_BYTES)?)
        .map_err(|error| Problem::new(game.display().to_string(), error.to_string()))?;
    override_rules(pack, overrides)
}

/// The folder that `game` stands for, unless it must be a pack.
pub(crate) fn folder_of(game: &Path) -> Option<Folder> {
    let is_settings = || game.file_name().is_some_and(|name| name.eq_ignore_ascii_case(settings::FILE_NAME));
    if game.is_dir() {
        Some(Folder::new(game))
    } else {
        (is_settings() && game.is_file()).then(|| Folder::around(game))
    }
}

/// Whether `file` is named like something that a game is made from: settings, a table, a clip, a level or a buffer.
pub fn is_source_name(file: &Path) -> bool {
    let (_, extension) = files::stem_and_extension(&file.file_name().unwrap_or_default().to_string_lossy());
    let kinds =
        [&["toml", "bin"][..], &table::TEXT_EXTENSIONS, workbook::EXTENSIONS, &clip::EXTENSIONS, &level::EXTENSIONS];
    kinds.concat().contains(&extension.as_str())
}

fn override_rules(pack: Pack, overrides: &toml::Table) -> Result<Pack, Problems> {
    let mut report = Report::default();
    let mut settings = Settings { rules: pack.rules, ..Settings::default() };
    settings.apply_overrides(overrides, &mut report);

    // Clips and moves are matched to frames as they are baked.
    let has_clips = pack.skills.iter().any(|skill| {
        let mut places = skill.hits.iter().map(|hit| &hit.place).chain(skill.hurts.iter().map(|hurt| &hurt.place));
        skill.root.is_some() || matches!(skill.length, Length::Seconds(_)) || places.any(|place| place.bone.is_some())
    });
    let baked_in = [
        ("clip_rate", overrides.contains_key("clip_rate")),
        ("level", overrides.contains_key("level")),
        ("level_scale", overrides.contains_key("level_scale")),
        ("encoding", overrides.contains_key("encoding")),
        ("frame_rate", has_clips && settings.rules.frame_rate != pack.rules.frame_rate),
    ];
    for (key, _) in baked_in.iter().filter(|(_, changed)| *changed) {
        report
            .add(Problem::new(OVERRIDES, format!("`{key}` is baked into this pack; use the game folder to change it")));
    }
    report.finish()?;
    Ok(Pack { rules: settings.rules, ..pack })
}
