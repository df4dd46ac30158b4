//! A scenario's `[[expect]]` entries.

use std::ops::Range;

use hitframe_shared::{Custom, EffectIndex, PartIndex, Tick, Value};
use toml::Spanned;

use super::expectation::{ActorExpectation, Expectation, Subject, VerdictExpectation};
use super::file::ExpectEntry;
use super::reading::{Read, Reader};

const DEFAULT_WITHIN: f32 = 0.01;
const FORMS: &str = "an expectation is either `actor` with any of hp, state, pos, yaw, skill, resource, guard, effects, \
    event and custom, or `verdict` with any of attacker, target, skill, part, damage, gap and count";

impl Reader<'_> {
    pub fn expectation(&self, entry: &Spanned<ExpectEntry>) -> Read<Expectation> {
        let (span, given) = (entry.span(), entry.get_ref());
        let within = given.within.unwrap_or(DEFAULT_WITHIN);
        let mut numbers = [given.gap, given.resource, given.guard].into_iter().flatten().chain([within]);
        let numbers_fit = numbers.all(|number| (0.0..f32::INFINITY).contains(&number));
        self.require(
            numbers_fit,
            span.clone(),
            "`within`, `gap`, `resource` and `guard` must be finite, and 0 or more",
        )?;
        let tick = given.tick.as_ref().map(|tick| self.tick(tick, 0)).transpose()?;
        let ExpectEntry { hp, state, resource, guard, damage, gap, count, .. } = *given;
        let of_actor = hp.is_some()
            || state.is_some()
            || given.pos.is_some()
            || given.yaw.is_some()
            || resource.or(guard).is_some()
            || given.effects.is_some()
            || given.event.is_some()
            || given.custom.is_some();
        let of_verdict = [&given.attacker, &given.target, &given.part].iter().any(|key| key.is_some())
            || damage.is_some()
            || gap.is_some()
            || count.is_some();
        let skill = self.skill(given.skill.as_ref())?;
        let subject = match (&given.actor, given.verdict) {
            (Some(actor), None) if (of_actor || skill.is_some()) && !of_verdict => Subject::Actor(ActorExpectation {
                tick: tick.unwrap_or(Tick(self.ticks)),
                actor: self.actor(actor)?,
                hp,
                state,
                pos: self.point(given.pos.as_deref(), span.clone(), "pos")?,
                yaw: self.angle(given.yaw, span.clone(), "yaw")?,
                skill,
                resource,
                guard,
                effects: given.effects.as_deref().map(|names| self.effects(names)).transpose()?,
                event: given.event.clone(),
                custom: given
                    .custom
                    .iter()
                    .flatten()
                    .map(|entry| self.custom(entry, span.clone()))
                    .collect::<Read<Custom>>()?,
            }),
            (None, Some(kind)) if !of_actor => Subject::Verdict(VerdictExpectation {
                tick,
                kind,
                attacker: self.optional_actor(&given.attacker)?,
                target: self.optional_actor(&given.target)?,
                skill,
                part: given.part.as_ref().map(|name| self.part(name)).transpose()?,
                damage,
                gap,
                count,
            }),
            _ => return Err(self.source.problem(span, FORMS)),
        };
        Ok(Expectation { line: self.source.line(span.start), within, subject })
    }

    fn effects(&self, names: &[Spanned<String>]) -> Read<Vec<EffectIndex>> {
        let known = || self.pack.effects.iter().map(|effect| effect.name.as_str());
        let effects = names
            .iter()
            .map(|name| self.pack.effect_named(name.get_ref()).ok_or_else(|| self.unknown("effect", name, known())));
        let mut effects = effects.collect::<Read<Vec<_>>>()?;
        effects.sort();
        Ok(effects)
    }

    fn part(&self, name: &Spanned<String>) -> Read<PartIndex> {
        let mut parts = (0..=self.pack.part_names.len() as u16).map(PartIndex);
        let known = parts.clone().map(|part| self.pack.part_name(part));
        parts.find(|&part| self.pack.part_name(part) == name.get_ref()).ok_or_else(|| self.unknown("part", name, known))
    }

    fn custom(&self, (key, value): (&String, &toml::Value), span: Range<usize>) -> Read<(String, Value)> {
        let value = match value {
            &toml::Value::Boolean(flag) => flag.into(),
            &toml::Value::Integer(whole) => whole.into(),
            &toml::Value::Float(real) => real.into(),
            toml::Value::String(text) => text.as_str().into(),
            _ => {
                return Err(self
                    .source
                    .problem(span, format!("the custom value {key:?} must be a number, a text, true or false")));
            }
        };
        Ok((key.clone(), value))
    }
}
