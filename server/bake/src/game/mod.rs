//! The tables of a game, made into a pack.

mod effects;
mod footing;
mod named;
mod parts;
mod placement;
mod roles;
mod shape;
mod skills;
mod spawners;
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
use named::Named;
use parts::PartNames;
use spawners::Ground;

pub(crate) const SCHEMAS: [&Schema; 6] =
    [&roles::SCHEMA, &skills::SCHEMA, &timeline::SCHEMA, &parts::SCHEMA, &effects::SCHEMA, &spawners::SCHEMA];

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
    let mut part_names = PartNames::default();
    let table = sources.optional_table(&effects::SCHEMA, &mut report);
    let effects = table.map_or_else(Named::unknown, |table| effects::read(&table, &mut report));
    let table = sources.table(&skills::SCHEMA, &mut report);
    let mut skills = table.map_or_else(Named::unknown, |table| skills::read(&table, &rules, &mut clips, &mut report));
    if let Some(table) = sources.table(&timeline::SCHEMA, &mut report) {
        let (rules, effects, skills, part_names, clips) = (&rules, &effects, &mut skills, &mut part_names, &mut clips);
        timeline::Reader { rules, effects, skills, part_names, clips }.read(&table, &mut report);
    }
    let table = sources.table(&roles::SCHEMA, &mut report);
    let mut roles = table.map_or_else(Named::unknown, |table| roles::read(&table, &skills, &mut clips, &mut report));
    if let Some(table) = sources.optional_table(&parts::SCHEMA, &mut report) {
        let context = parts::Context { rules: &rules, skills: &skills, names: &mut part_names, clips: &mut clips };
        parts::read(&table, &mut roles, context, &mut report);
    }
    clips.swap_cache(&mut cache.clips);

    let level = settings.level.map(|name| report.take(cache.level.read(files, &name, settings.level_scale)));
    let ground = match &level {
        Some(Some(level)) if !settings.is_level_in_doubt => Ground::Level(level),
        None if !settings.is_level_in_doubt => Ground::Flat,
        _ => Ground::Unknown,
    };
    let table = sources.optional_table(&spawners::SCHEMA, &mut report);
    let spawners = table.map(|table| spawners::read(&table, &roles, ground, &rules, &mut report)).unwrap_or_default();
    report.finish()?;

    let mut pack = Pack {
        rules,
        roles: roles.into_vec().into_iter().map(|draft| draft.role).collect(),
        skills: skills.into_vec().into_iter().map(|draft| draft.skill).collect(),
        effects: effects.into_vec(),
        part_names: part_names.into_vec(),
        spawners,
        level: level.flatten().map(|read| read.level),
    };
    pack.skills.sort_by_key(|skill| skill.id);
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
