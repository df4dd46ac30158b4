//! `game.toml`, and the overrides that stand in for its keys.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use encoding_rs::Encoding;
use hitframe_shared::limits::{
    GRAVITY, MAX_INPUT_BUFFER_MS, MAX_RESPAWN_MS, MAX_REWIND_MS, RATE, STEP_HEIGHT, TICK_RATE, WORLD_EXTENT,
};
use hitframe_shared::pack::{Rules, Tie};
use toml::{Spanned, Value};

use crate::limits::{MAX_TOML_BYTES, SCALE};
use crate::problem::{Report, quoted};
use crate::suggest::{nearest, suggestion_or_list};
use crate::{Files, Problem, files, text, toml_file};

pub(crate) const FILE_NAME: &str = "game.toml";
/// Where the problems of overrides are placed.
pub(crate) const OVERRIDES: &str = "rules";

const KEYS: &[&str] = &[
    "tick_rate",
    "send_rate",
    "frame_rate",
    "tie",
    "max_rewind_ms",
    "view_range",
    "movement",
    "level",
    "level_scale",
    "respawn",
    "respawn_ms",
    "input_buffer_ms",
    "defence_grace_ms",
    "reconnect_grace_ms",
    "send_budget",
    "step_height",
    "max_slope",
    "gravity",
    "kill_height",
    "clip_rate",
    "encoding",
];

/// The rules of the running game, and what only baking needs.
pub(crate) struct Settings {
    pub rules: Rules,
    pub clip_rate: u32,
    /// The name of the level's file.
    pub level: Option<String>,
    pub level_scale: f32,
    /// Of text tables that are not Unicode.
    pub encoding: &'static Encoding,
    /// A problem keeps it from being known which level was meant, or at what scale.
    pub is_level_in_doubt: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            rules: Rules::default(),
            clip_rate: 60,
            level: None,
            level_scale: 1.0,
            encoding: encoding_rs::UTF_8,
            is_level_in_doubt: false,
        }
    }
}

impl Settings {
    /// The settings in the `game.toml` among `names`, or the defaults if there is none.
    pub fn read(files: &dyn Files, names: &[String], report: &mut Report) -> Self {
        let mut settings = Self::default();
        if let Some(name) = names.iter().find(|name| name.eq_ignore_ascii_case(FILE_NAME)) {
            let read = settings.apply_file(files, name, report);
            settings.is_level_in_doubt |= report.take(read).is_none();
        } else if let Some(name) = names.iter().find(|name| is_misnamed(name)) {
            settings.is_level_in_doubt = true;
            report.add(Problem::new(files.label(name), format!("settings are read from `{FILE_NAME}`; rename this")));
        }
        settings
    }

    pub fn apply_overrides(&mut self, overrides: &toml::Table, report: &mut Report) {
        for (key, value) in overrides {
            report.take(self.set(key, value).map_err(|cause| Problem::new(OVERRIDES, cause)));
        }
    }

    fn apply_file(&mut self, files: &dyn Files, name: &str, report: &mut Report) -> Result<(), Problem> {
        let (file, bytes) = (files.label(name), files::read(files, name, MAX_TOML_BYTES)?);
        let text = toml_file::decode(&file, &bytes)?;
        let mut entries = Vec::from_iter(toml_file::parse::<BTreeMap<Spanned<String>, Value>>(&file, &text)?);
        entries.sort_by_key(|(key, _)| key.span().start);
        for (key, value) in entries {
            if let Err(cause) = self.set(key.get_ref(), &value)
                && !report.is_full()
            {
                self.is_level_in_doubt |= nearest(key.get_ref(), ["level", "level_scale"]).is_some();
                report.add(Problem::new(&file, cause).at_row(text::line_at(&text, key.span().start)));
            }
        }
        Ok(())
    }

    fn set(&mut self, key: &str, value: &Value) -> Result<(), String> {
        let rules = &mut self.rules;
        let wrong = |wanted: &str| format!("`{key}` must be {wanted}, not {}", quoted(&value.to_string()));
        let number = value.as_float().or(value.as_integer().map(|integer| integer as f64));
        let word = value.as_str().map(|word| word.trim().to_lowercase());
        let whole = |range: RangeInclusive<u32>| {
            number
                .filter(|&number| f64::from(number as u32) == number && range.contains(&(number as u32)))
                .map(|number| number as u32)
                .ok_or_else(|| wrong(&format!("a whole number from {} to {}", range.start(), range.end())))
        };
        let real = |range: RangeInclusive<f32>| {
            let real = number.map(|number| number as f32).filter(|real| range.contains(real));
            real.ok_or_else(|| wrong(&format!("from {} to {}", range.start(), range.end())))
        };
        match key {
            "tick_rate" => rules.tick_rate = whole(TICK_RATE)?,
            "send_rate" => rules.send_rate = whole(RATE)?,
            "frame_rate" => rules.frame_rate = whole(RATE)?,
            "clip_rate" => self.clip_rate = whole(RATE)?,
            "max_rewind_ms" => rules.max_rewind_ms = whole(0..=MAX_REWIND_MS)?,
            "respawn_ms" => rules.respawn_ms = whole(0..=MAX_RESPAWN_MS)?,
            "input_buffer_ms" => rules.input_buffer_ms = whole(0..=MAX_INPUT_BUFFER_MS)?,
            "defence_grace_ms" => rules.defence_grace_ms = whole(0..=MAX_REWIND_MS)?,
            "reconnect_grace_ms" => rules.reconnect_grace_ms = whole(0..=MAX_RESPAWN_MS)?,
            "send_budget" => rules.send_budget = whole(0..=u32::MAX)?,
            "step_height" => rules.step_height = real(STEP_HEIGHT)?,
            "max_slope" => rules.max_slope = real(0.0..=85.0)?.to_radians(),
            "gravity" => rules.gravity = real(GRAVITY)?,
            "kill_height" => rules.kill_height = Some(real(-WORLD_EXTENT..=WORLD_EXTENT)?),
            "respawn" => rules.respawn = value.as_bool().ok_or_else(|| wrong("true or false"))?,
            "view_range" => {
                let metres = number.map(|metres| metres as f32).filter(|&metres| metres > 0.0 && metres.is_finite());
                rules.view_range = metres.ok_or_else(|| wrong("a number of metres above 0"))?;
            }
            "tie" => match word.as_deref() {
                Some("defender") => rules.tie = Tie::Defender,
                Some("attacker") => rules.tie = Tie::Attacker,
                _ => return Err(wrong(r#""defender" or "attacker""#)),
            },
            "movement" => match word.as_deref() {
                Some("free") => {}
                Some("grid") => return Err(r#"this version does not support `movement = "grid"` yet"#.into()),
                _ => return Err(wrong(r#""free""#)),
            },
            "level" => self.level = Some(value.as_str().ok_or_else(|| wrong("the name of a file"))?.trim().into()),
            "level_scale" => self.level_scale = real(SCALE)?,
            "encoding" => {
                let named = word.and_then(|label| Encoding::for_label_no_replacement(label.as_bytes()));
                let wanted = r#"the name of a text encoding, such as "gbk", "shift_jis" or "windows-1252""#;
                self.encoding = named.ok_or_else(|| wrong(wanted))?;
            }
            _ => return Err(format!("unknown key {}{}", quoted(key), suggestion_or_list(key, KEYS))),
        }
        Ok(())
    }
}

/// Whether the file was surely meant to be `game.toml`. Notepad adds `.txt`.
fn is_misnamed(name: &str) -> bool {
    let (stem, extension) = files::stem_and_extension(name);
    (stem == FILE_NAME && ["txt", "toml"].contains(&extension.as_str()))
        || (extension == "toml" && nearest(&stem, ["game"]).is_some())
}
