//! Finds scenario files, and turns each into a [`Scenario`] or into all that is wrong with it.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::Vec3;
use hitframe_bake::{Problem, Problems, TomlFile, suggestion};
use hitframe_shared::limits::{MAX_ACTORS, MAX_SCENARIO_TICKS, WORLD_EXTENT};
use hitframe_shared::pack::Pack;
use hitframe_shared::{ActorId, Order, Pose, RoleIndex, SkillId, Tick};
use hitframe_sim::Join;
use toml::Spanned;

use super::expectation::{ActorExpectation, Expectation, Subject, VerdictExpectation};
use super::file::{Action, ActorEntry, ExpectEntry, OrderEntry, ScenarioFile};

use super::{Cast, Cue, Scenario};

const DEFAULT_WITHIN: f32 = 0.01;

/// The scenario that `path` is, or those in its `tests` folder, or those in it.
pub fn find(path: &Path) -> Result<Vec<PathBuf>, Problem> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let folder = Some(path.join("tests")).filter(|tests| tests.is_dir()).unwrap_or_else(|| path.to_owned());
    let problem = |message: String| Problem::new(path.display().to_string(), message);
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
        let names =
            file.actor.iter().enumerate().rev().map(|(slot, actor)| (actor.get_ref().name.as_str(), slot)).collect();
        Reader { source: &source, pack, names, ticks: *file.ticks.get_ref() }.read(&file)
    }
}

struct Reader<'a> {
    source: &'a TomlFile,
    pack: Arc<Pack>,
    names: BTreeMap<&'a str, usize>,
    ticks: u64,
}

type Read<T> = Result<T, Problem>;

impl Reader<'_> {
    fn read(self, file: &ScenarioFile) -> Result<Scenario, Problems> {
        fn keep<T>(entries: impl Iterator<Item = Read<T>>, problems: &mut Vec<Problem>) -> Vec<T> {
            const MOST_PROBLEMS: usize = 50;
            let mut kept = Vec::new();
            for entry in entries {
                match entry {
                    Ok(entry) => kept.push(entry),
                    Err(_) if problems.len() == MOST_PROBLEMS => break,
                    Err(problem) => problems.push(problem),
                }
            }
            kept
        }
        let limit =
            format!("`ticks` must be from 1 to {MAX_SCENARIO_TICKS}, and there can be {MAX_ACTORS} actors at most");
        self.require(
            (1..=MAX_SCENARIO_TICKS).contains(&self.ticks) && file.actor.len() <= MAX_ACTORS,
            file.ticks.span(),
            &limit,
        )?;

        let mut problems = Vec::new();
        let actors = keep(file.actor.iter().enumerate().map(|(slot, entry)| self.cast(slot, entry)), &mut problems);
        let mut orders = keep(file.order.iter().map(|entry| self.cue(entry)), &mut problems);
        let expectations = keep(file.expect.iter().map(|entry| self.expectation(entry)), &mut problems);
        orders.sort_by_key(|cue| cue.tick);
        let scenario = Scenario { pack: self.pack, ticks: self.ticks, actors, orders, expectations };
        if problems.is_empty() { Ok(scenario) } else { Err(Problems(problems)) }
    }

    fn cast(&self, slot: usize, entry: &Spanned<ActorEntry>) -> Read<Cast> {
        let (span, actor) = (entry.span(), entry.get_ref());
        self.require(
            self.names[&*actor.name] == slot,
            span.clone(),
            &format!("two actors are named {:?}", actor.name),
        )?;
        self.require(actor.rewind_ms >= 0.0, span.clone(), "`rewind_ms` must be 0 or more")?;
        self.require(actor.at.is_some() || actor.yaw.is_none(), span.clone(), "`yaw` needs `at`")?;
        let role = actor.role.as_ref().map_or(Ok(RoleIndex(0)), |name| {
            let known = self.pack.roles.iter().map(|role| role.name.as_str());
            self.pack.role_named(name.get_ref()).ok_or_else(|| self.unknown("role", name, known))
        })?;
        let pos = self.point(actor.at.as_deref(), span.clone(), "at")?;
        self.require(pos.is_none_or(|pos| pos.y >= 0.0), span.clone(), "`at` is below the floor, which is at y = 0")?;
        let yaw = self.angle(actor.yaw, span, "yaw")?.unwrap_or(0.0);
        let join =
            Join { name: actor.name.as_str().into(), role, team: actor.team, at: pos.map(|pos| Pose { pos, yaw }) };
        Ok(Cast { join, rewind_ms: actor.rewind_ms })
    }

    fn cue(&self, entry: &Spanned<OrderEntry>) -> Read<Cue> {
        let (span, given) = (entry.span(), entry.get_ref());
        let (moves, is_skill) = (matches!(given.action, Action::Walk | Action::Run), given.action == Action::Skill);
        let for_skills = given.skill.is_some() || given.target.is_some();
        self.require(is_skill || !for_skills, span.clone(), "`skill` and `target` go with do = \"skill\"")?;
        let for_moves = given.facing.is_some() || given.throttle.is_some();
        self.require(moves || !for_moves, span.clone(), "`facing` and `throttle` go with do = \"walk\" or \"run\"")?;
        let direction = self.angle(given.direction, span.clone(), "direction")?;
        let order = match (given.action, self.skill(given.skill.as_ref())?) {
            (Action::Stop, _) => Order::Stop,
            (Action::Skill, None) => return Err(self.source.problem(span, "do = \"skill\" needs `skill`")),
            (Action::Skill, Some(skill)) => {
                Order::Skill { skill, direction, target: self.optional_actor(&given.target)? }
            }
            (action, _) => {
                let (facing, throttle) =
                    (self.angle(given.facing, span.clone(), "facing")?, given.throttle.unwrap_or(1.0));
                Order::Move { run: action == Action::Run, direction, facing, throttle }
            }
        };
        self.require(order.is_sound(), span.clone(), "`throttle` must be from 0 to 1")?;
        let (tick, actor) = (self.tick(&given.tick, 1)?, self.actor(&given.actor)?.slot());
        Ok(Cue { tick, actor, order, line: self.source.line(span.start) })
    }

    fn expectation(&self, entry: &Spanned<ExpectEntry>) -> Read<Expectation> {
        let (span, given) = (entry.span(), entry.get_ref());
        let within = given.within.unwrap_or(DEFAULT_WITHIN);
        let distances_fit =
            [within, given.gap.unwrap_or(0.0)].iter().all(|distance| (0.0..f32::INFINITY).contains(distance));
        self.require(distances_fit, span.clone(), "`within` and `gap` must be finite, and 0 or more")?;
        let tick = given.tick.as_ref().map(|tick| self.tick(tick, 0)).transpose()?;
        let of_actor = given.hp.is_some() || given.state.is_some() || given.pos.is_some() || given.yaw.is_some();
        let of_verdict = [&given.attacker, &given.target, &given.skill].iter().any(|key| key.is_some())
            || given.damage.is_some()
            || given.gap.is_some()
            || given.count.is_some();
        let subject = match (&given.actor, given.verdict) {
            (Some(actor), None) if of_actor && !of_verdict => Subject::Actor(ActorExpectation {
                tick: tick.unwrap_or(Tick(self.ticks)),
                actor: self.actor(actor)?,
                hp: given.hp,
                state: given.state,
                pos: self.point(given.pos.as_deref(), span.clone(), "pos")?,
                yaw: self.angle(given.yaw, span.clone(), "yaw")?,
            }),
            (None, Some(kind)) if !of_actor => Subject::Verdict(VerdictExpectation {
                tick,
                kind,
                attacker: self.optional_actor(&given.attacker)?,
                target: self.optional_actor(&given.target)?,
                skill: self.skill(given.skill.as_ref())?,
                damage: given.damage,
                gap: given.gap,
                count: given.count,
            }),
            _ => {
                let forms = "an expectation is either `actor` with any of hp, state, pos and yaw, \
                    or `verdict` with any of attacker, target, skill, damage, gap and count";
                return Err(self.source.problem(span, forms));
            }
        };
        Ok(Expectation { line: self.source.line(span.start), within, subject })
    }

    fn tick(&self, tick: &Spanned<u64>, first: u64) -> Read<Tick> {
        let outside =
            format!("tick {} is not in the scenario, which runs from {first} to {}", tick.get_ref(), self.ticks);
        self.require((first..=self.ticks).contains(tick.get_ref()), tick.span(), &outside)
            .map(|()| Tick(*tick.get_ref()))
    }

    fn actor(&self, name: &Spanned<String>) -> Read<ActorId> {
        let slot = self.names.get(name.get_ref().as_str());
        slot.map(|&slot| ActorId::first_in(slot)).ok_or_else(|| self.unknown("actor", name, self.names.keys().copied()))
    }

    fn optional_actor(&self, name: &Option<Spanned<String>>) -> Read<Option<ActorId>> {
        name.as_ref().map(|name| self.actor(name)).transpose()
    }

    fn skill(&self, name: Option<&Spanned<String>>) -> Read<Option<SkillId>> {
        let Some(name) = name else { return Ok(None) };
        let known = self.pack.skills.iter().map(|skill| skill.name.as_str());
        self.pack
            .skill_named(name.get_ref())
            .map(|skill| Some(skill.id))
            .ok_or_else(|| self.unknown("skill", name, known))
    }

    fn point(&self, numbers: Option<&[f32]>, span: Range<usize>, key: &str) -> Read<Option<Vec3>> {
        match numbers {
            None => Ok(None),
            Some(&[x, y, z]) if [x, y, z].iter().all(|part| part.abs() <= WORLD_EXTENT) => Ok(Some(Vec3::new(x, y, z))),
            Some(_) => {
                Err(self.source.problem(span, format!("`{key}` must be [x, y, z], each within {WORLD_EXTENT} of 0")))
            }
        }
    }

    /// Degrees as written, to radians.
    fn angle(&self, degrees: Option<f64>, span: Range<usize>, key: &str) -> Read<Option<f32>> {
        self.require(degrees.is_none_or(f64::is_finite), span, &format!("`{key}` must be a finite number of degrees"))?;
        Ok(degrees.map(|degrees| (degrees % 360.0).to_radians() as f32))
    }

    fn unknown<'a>(&self, kind: &str, name: &Spanned<String>, known: impl Iterator<Item = &'a str>) -> Problem {
        self.source.problem(
            name.span(),
            format!("there is no {kind} {:?}{}", name.get_ref(), suggestion(name.get_ref(), known)),
        )
    }

    fn require(&self, holds: bool, span: Range<usize>, message: &str) -> Read<()> {
        if holds { Ok(()) } else { Err(self.source.problem(span, message)) }
    }
}
