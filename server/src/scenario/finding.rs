//! Finds scenario files, and the games that they name.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use hitframe_bake::{Problem, Problems, TomlFile};
use hitframe_shared::pack::Pack;

use super::file::ScenarioFile;
use super::{Scenario, reading};

/// The scenario that `path` is, or those in its `tests` folder, or those in it.
pub fn find(path: &Path) -> Result<Vec<PathBuf>, Problem> {
    let problem = |message: String| Problem::new(path.display().to_string(), message);
    if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pack")) {
        return Err(problem("a pack holds no scenarios; give a scenario whose `game` is this pack".into()));
    } else if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let folder = Some(path.join("tests")).filter(|tests| tests.is_dir()).unwrap_or_else(|| path.to_owned());
    let mut found = Vec::new();
    for entry in walkdir::WalkDir::new(folder).follow_links(true).sort_by_file_name() {
        let entry = entry.map_err(|error| problem(error.to_string()))?;
        let name = entry.file_name().to_string_lossy().to_lowercase();
        if name.ends_with(".toml") && name != "game.toml" && !name.starts_with('.') {
            found.push(entry.into_path());
        }
    }
    if found.is_empty() {
        Err(problem("it has no scenario; put .toml files in its tests folder".into()))
    } else {
        Ok(found)
    }
}

/// Reads scenarios, and bakes each game that they name only once.
#[derive(Debug, Default)]
pub struct Games {
    baked: BTreeMap<(PathBuf, String), Result<Arc<Pack>, Problems>>,
}

impl Games {
    /// Reads the scenario at `path`.
    pub fn read(&mut self, path: &Path) -> Result<Scenario, Problems> {
        let source = TomlFile::read(path)?;
        let file: ScenarioFile = source.parse()?;
        let game = path.with_file_name(file.game.as_ref().map_or("..", |game| game.get_ref()));
        if !game.exists() {
            let span = file.game.map_or(0..0, |game| game.span());
            return Err(source.problem(span, format!("there is no game at {}", game.display())).into());
        }
        let key = (game.clone(), file.rules.to_string());
        let pack =
            self.baked.entry(key).or_insert_with(|| hitframe_bake::load(&game, &file.rules).map(Arc::new)).clone()?;
        reading::read(&source, &file, pack)
    }
}
