//! Turns a scenario file into a [`Scenario`], or into all that is wrong with it.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use glam::Vec3;
use hitframe_bake::{Problem, Problems, TomlFile, suggestion};
use hitframe_shared::limits::{MAX_ACTORS, MAX_SCENARIO_TICKS, WORLD_EXTENT};
use hitframe_shared::pack::Pack;
use hitframe_shared::{ActorId, Order, Pose, RoleIndex, SkillId, Tick};
use hitframe_sim::{Join, Message};
use toml::Spanned;

use super::file::{Action, ActorEntry, OrderEntry, ScenarioFile};
use super::{Cast, Cue, Deed, Scenario};

pub(super) fn read(source: &TomlFile, file: &ScenarioFile, pack: Arc<Pack>) -> Result<Scenario, Problems> {
    let monsters = pack.spawners.iter().enumerate().filter(|_| file.spawners).flat_map(|(index, spawner)| {
        let (role, first) = (&pack[spawner.role].name, pack.first_monster_number(index));
        (first..first + spawner.count).map(move |number| format!("{role} {number}"))
    });
    let by_slot: Vec<_> = file.actor.iter().map(|actor| actor.get_ref().name.clone()).chain(monsters).collect();
    let names = by_slot.iter().enumerate().rev().map(|(slot, name)| (name.as_str(), slot)).collect();
    Reader { source, pack, names, ticks: *file.ticks.get_ref() }.read(file, by_slot.clone())
}

pub(super) struct Reader<'a> {
    pub source: &'a TomlFile,
    pub pack: Arc<Pack>,
    names: BTreeMap<&'a str, usize>,
    pub ticks: u64,
}

pub(super) type Read<T> = Result<T, Problem>;

impl Reader<'_> {
    fn read(self, file: &ScenarioFile, names: Vec<String>) -> Result<Scenario, Problems> {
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
        let scenario = Scenario {
            pack: self.pack,
            ticks: self.ticks,
            actors,
            spawners: file.spawners,
            names,
            orders,
            expectations,
        };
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
        self.require(actor.lag_ms >= 0.0, span.clone(), "`lag_ms` must be 0 or more")?;
        self.require(actor.at.is_some() || actor.yaw.is_none(), span.clone(), "`yaw` needs `at`")?;
        let role = actor.role.as_ref().map_or(Ok(RoleIndex(0)), |name| {
            let known = self.pack.roles.iter().map(|role| role.name.as_str());
            self.pack.role_named(name.get_ref()).ok_or_else(|| self.unknown("role", name, known))
        })?;
        let pos = self.point(actor.at.as_deref(), span.clone(), "at")?;
        self.require(
            self.pack.level.is_some() || pos.is_none_or(|pos| pos.y >= 0.0),
            span.clone(),
            "`at` is below the floor, which is at y = 0",
        )?;
        let has_temper = self.pack[role].temper.is_some();
        let monster = actor.monster.unwrap_or(has_temper);
        self.require(has_temper || !monster, span.clone(), "a monster needs a role with `aggro` or `leash`")?;
        let yaw = self.angle(actor.yaw, span, "yaw")?.unwrap_or(0.0);
        let join = Join {
            name: actor.name.as_str().into(),
            role,
            team: actor.team,
            at: pos.map(|pos| Pose { pos, yaw }),
            monster,
        };
        Ok(Cast { join, rewind_ms: actor.rewind_ms, lag_ms: actor.lag_ms })
    }

    fn cue(&self, entry: &Spanned<OrderEntry>) -> Read<Cue> {
        let (span, given) = (entry.span(), entry.get_ref());
        let (moves, is_skill) = (matches!(given.action, Action::Walk | Action::Run), given.action == Action::Skill);
        let for_skills = given.skill.is_some() || given.target.is_some();
        self.require(is_skill || !for_skills, span.clone(), "`skill` and `target` go with do = \"skill\"")?;
        let for_moves = given.facing.is_some() || given.throttle.is_some();
        self.require(moves || !for_moves, span.clone(), "`facing` and `throttle` go with do = \"walk\" or \"run\"")?;
        let direction = self.angle(given.direction, span.clone(), "direction")?;
        let is_message = given.action == Action::Message;
        let says = "`name` and `data` go with do = \"message\", which needs `name`";
        self.require(given.name.is_some() == is_message && (is_message || given.data.is_none()), span.clone(), says)?;
        let aims = !matches!(given.action, Action::Jump | Action::Message);
        self.require(aims || direction.is_none(), span.clone(), "a jump and a message have no `direction`")?;
        let order = match (given.action, self.skill(given.skill.as_ref())?) {
            (Action::Stop | Action::Message, _) => Order::Stop,
            (Action::Jump, _) => Order::Jump,
            (Action::Release, _) => Order::Release { direction },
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
        let message = |name| Deed::Message(Message { name, data: given.data.clone().unwrap_or_default().into() });
        let deed = given.name.clone().map_or(Deed::Order(order), message);
        Ok(Cue { tick, actor, deed, line: self.source.line(span.start) })
    }

    pub fn tick(&self, tick: &Spanned<u64>, first: u64) -> Read<Tick> {
        let outside =
            format!("tick {} is not in the scenario, which runs from {first} to {}", tick.get_ref(), self.ticks);
        self.require((first..=self.ticks).contains(tick.get_ref()), tick.span(), &outside)
            .map(|()| Tick(*tick.get_ref()))
    }

    pub fn actor(&self, name: &Spanned<String>) -> Read<ActorId> {
        let slot = self.names.get(name.get_ref().as_str());
        slot.map(|&slot| ActorId::first_in(slot)).ok_or_else(|| self.unknown("actor", name, self.names.keys().copied()))
    }

    pub fn optional_actor(&self, name: &Option<Spanned<String>>) -> Read<Option<ActorId>> {
        name.as_ref().map(|name| self.actor(name)).transpose()
    }

    pub fn skill(&self, name: Option<&Spanned<String>>) -> Read<Option<SkillId>> {
        let Some(name) = name else { return Ok(None) };
        let known = self.pack.skills.iter().map(|skill| skill.name.as_str());
        self.pack
            .skill_named(name.get_ref())
            .map(|skill| Some(skill.id))
            .ok_or_else(|| self.unknown("skill", name, known))
    }

    pub fn point(&self, numbers: Option<&[f32]>, span: Range<usize>, key: &str) -> Read<Option<Vec3>> {
        match numbers {
            None => Ok(None),
            Some(&[x, y, z]) if [x, y, z].iter().all(|part| part.abs() <= WORLD_EXTENT) => Ok(Some(Vec3::new(x, y, z))),
            Some(_) => {
                Err(self.source.problem(span, format!("`{key}` must be [x, y, z], each within {WORLD_EXTENT} of 0")))
            }
        }
    }

    /// Degrees as written, to radians.
    pub fn angle(&self, degrees: Option<f64>, span: Range<usize>, key: &str) -> Read<Option<f32>> {
        self.require(degrees.is_none_or(f64::is_finite), span, &format!("`{key}` must be a finite number of degrees"))?;
        Ok(degrees.map(|degrees| (degrees % 360.0).to_radians() as f32))
    }

    pub fn unknown<'a>(&self, kind: &str, name: &Spanned<String>, known: impl Iterator<Item = &'a str>) -> Problem {
        self.source.problem(
            name.span(),
            format!("there is no {kind} {:?}{}", name.get_ref(), suggestion(name.get_ref(), known)),
        )
    }

    pub fn require(&self, holds: bool, span: Range<usize>, message: &str) -> Read<()> {
        if holds { Ok(()) } else { Err(self.source.problem(span, message)) }
    }
}
