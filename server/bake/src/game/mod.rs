//! The three tables of a game, made into a pack.

mod roles;
mod shape;
mod skills;
mod timeline;

use hitframe_shared::limits::MAX_PACK_BYTES;
use hitframe_shared::pack::Pack;

use crate::baker::Cache;
use crate::clip::Library;
use crate::files::Texts;
use crate::problem::Report;
use crate::settings::Settings;
use crate::table::{Schema, Sources};
use crate::{Files, Problem, Problems};
use skills::Skills;

pub(crate) const SCHEMAS: [&Schema; 3] = [&roles::SCHEMA, &skills::SCHEMA, &timeline::SCHEMA];

/// Bakes a game, or lists all that is wrong with it. `overrides` are keys that win over those in `game.toml`.
pub(crate) fn bake(files: &dyn Files, overrides: &toml::Table, cache: &mut Cache) -> Result<Pack, Problems> {
    let whole_game = |cause: String| Problem::new(files.label(""), cause);
    let mut names = files.names().map_err(|error| whole_game(format!("cannot be read: {error}")))?;
    names.sort();

    let mut report = Report::default();
    let mut settings = Settings::read(files, &names, &mut report);
    settings.apply_overrides(overrides, &mut report);
    let rules = settings.rules;

    let mut sources = Sources::new(files, &names, settings.encoding);
    let mut clips = Library::new(files, settings.clip_rate);
    clips.swap_cache(&mut cache.clips);
    let mut skills = match sources.table(&skills::SCHEMA, &mut report) {
        Some(table) => Skills::read(&table, &rules, &mut clips, &mut report),
        None => Skills::unknown(),
    };
    if let Some(table) = sources.table(&timeline::SCHEMA, &mut report) {
        timeline::read(&table, &rules, &mut skills, &mut report);
    }
    let roles = sources.table(&roles::SCHEMA, &mut report).map(|table| roles::read(&table, &skills, &mut report));
    clips.swap_cache(&mut cache.clips);
    let level = settings.level.and_then(|name| report.take(cache.level.read(files, &name, settings.level_scale)));
    report.finish()?;

    let pack = Pack { rules, roles: roles.unwrap_or_default(), skills: skills.into_sorted(), level };
    pack.validate().map_err(|error| whole_game(error.to_string()))?;
    if pack.to_bytes().len() > MAX_PACK_BYTES {
        return Err(
            whole_game(format!("the pack would be larger than the limit of {} MiB", MAX_PACK_BYTES >> 20)).into()
        );
    }
    Ok(pack)
}

/// Bakes a game from pairs of file name and text.
pub fn bake_texts(files: &[(&str, &str)]) -> Result<Pack, Problems> {
    crate::bake(&Texts(files), &toml::Table::new())
}
