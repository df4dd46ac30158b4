//! The one state that an actor is shown in.

use hitframe_shared::State;
use hitframe_shared::frame::{ActorView, SkillView};
use hitframe_shared::pack::Phase;

/// An actor's state, skill phase and defence, folded into what matters most to a swing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is a state, a phase or a window of the same name")]
pub enum Look {
    Idle,
    Moving,
    Startup,
    Active,
    Recovery,
    Invulnerable,
    Parrying,
    Blocking,
    Stunned,
    Launched,
    Down,
    Held,
    Dead,
}

/// What a body wears besides its colour. The numbers are those in `surface.wgsl`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    Plain = 0,
    Diagonals = 1,
    Bars = 2,
    Mesh = 3,
    Checks = 4,
    Bands = 5,
    /// Rings, for a weak point.
    Target = 6,
}

impl Look {
    pub(crate) const ALL: [Self; 13] = [
        Self::Idle,
        Self::Moving,
        Self::Startup,
        Self::Active,
        Self::Recovery,
        Self::Invulnerable,
        Self::Parrying,
        Self::Blocking,
        Self::Stunned,
        Self::Launched,
        Self::Down,
        Self::Held,
        Self::Dead,
    ];

    pub(crate) fn of(actor: &ActorView) -> Self {
        Self::new(actor.state, actor.skill)
    }

    /// A defence wins over the phase, since an open attack shows as its own red shape anyway.
    pub fn new(state: State, skill: Option<SkillView>) -> Self {
        match (state, skill) {
            (State::Dead, _) => Self::Dead,
            (State::Stunned, _) => Self::Stunned,
            (State::Launched, _) => Self::Launched,
            (State::Down, _) => Self::Down,
            (State::Held, _) => Self::Held,
            (_, Some(skill)) if skill.invulnerable => Self::Invulnerable,
            (_, Some(skill)) if skill.parrying => Self::Parrying,
            (_, Some(skill)) if skill.blocking => Self::Blocking,
            (_, Some(skill)) => Self::of_phase(skill.phase),
            (State::Skill, None) => Self::Startup,
            (State::Walk | State::Run, None) => Self::Moving,
            (State::Idle, None) => Self::Idle,
        }
    }

    pub(crate) fn of_phase(phase: Phase) -> Self {
        match phase {
            Phase::Startup => Self::Startup,
            Phase::Active => Self::Active,
            Phase::Recovery => Self::Recovery,
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Idle => "idle",
            Self::Moving => "moving",
            Self::Startup => "startup",
            Self::Active => "active",
            Self::Recovery => "recovery",
            Self::Invulnerable => "invulnerable",
            Self::Parrying => "parrying",
            Self::Blocking => "blocking",
            Self::Stunned => "stunned",
            Self::Launched => "launched",
            Self::Down => "down",
            Self::Held => "held",
            Self::Dead => "dead",
        }
    }

    pub(crate) fn pattern(self) -> Pattern {
        match self {
            Self::Recovery | Self::Down => Pattern::Bands,
            Self::Invulnerable | Self::Launched => Pattern::Diagonals,
            Self::Parrying | Self::Held => Pattern::Bars,
            Self::Blocking => Pattern::Mesh,
            Self::Stunned => Pattern::Checks,
            Self::Idle | Self::Moving | Self::Startup | Self::Active | Self::Dead => Pattern::Plain,
        }
    }
}

/// What else holds for an actor, whatever its look.
pub fn conditions(actor: &ActorView) -> impl Iterator<Item = &'static str> {
    let armored = actor.skill.is_some_and(|skill| skill.armored);
    let all = [(actor.frozen_ticks > 0, "hit-stop"), (armored, "armor"), (actor.passing, "passing")];
    all.into_iter().filter_map(|(holds, name)| holds.then_some(name))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures;

    #[test]
    fn each_state_phase_and_defence_has_its_own_look() {
        for look in Look::ALL {
            assert_eq!(Look::of(&fixtures::looking(fixtures::actor(0, 0.0, 0.0), look)), look);
        }
    }

    #[test]
    fn a_stun_wins_over_the_skill_that_it_ended() {
        let mut actor = fixtures::looking(fixtures::actor(0, 0.0, 0.0), Look::Parrying);
        actor.state = State::Stunned;
        assert_eq!(Look::of(&actor), Look::Stunned);
    }
}
