//! The one state that an actor is shown in.

use hitframe_shared::State;
use hitframe_shared::frame::ActorView;
use hitframe_shared::pack::Phase;

/// An actor's state, skill phase and defence, folded into what matters most to a swing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
}

impl Look {
    pub const ALL: [Self; 10] = [
        Self::Idle,
        Self::Moving,
        Self::Startup,
        Self::Active,
        Self::Recovery,
        Self::Invulnerable,
        Self::Parrying,
        Self::Blocking,
        Self::Stunned,
        Self::Dead,
    ];

    /// A defence wins over the phase, since an open attack shows as its own red shape anyway.
    pub fn of(actor: &ActorView) -> Self {
        match (actor.state, actor.skill) {
            (State::Dead, _) => Self::Dead,
            (State::Stunned | State::Launched | State::Down | State::Held, _) => Self::Stunned,
            (_, Some(skill)) if skill.invulnerable => Self::Invulnerable,
            (_, Some(skill)) if skill.parrying => Self::Parrying,
            (_, Some(skill)) if skill.blocking => Self::Blocking,
            (_, Some(skill)) => Self::of_phase(skill.phase),
            (State::Skill, None) => Self::Startup,
            (State::Walk | State::Run, None) => Self::Moving,
            (State::Idle, None) => Self::Idle,
        }
    }

    pub fn of_phase(phase: Phase) -> Self {
        match phase {
            Phase::Startup => Self::Startup,
            Phase::Active => Self::Active,
            Phase::Recovery => Self::Recovery,
        }
    }

    pub fn name(self) -> &'static str {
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
            Self::Dead => "dead",
        }
    }

    pub fn pattern(self) -> Pattern {
        match self {
            Self::Recovery => Pattern::Bands,
            Self::Invulnerable => Pattern::Diagonals,
            Self::Parrying => Pattern::Bars,
            Self::Blocking => Pattern::Mesh,
            Self::Stunned => Pattern::Checks,
            Self::Idle | Self::Moving | Self::Startup | Self::Active | Self::Dead => Pattern::Plain,
        }
    }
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
