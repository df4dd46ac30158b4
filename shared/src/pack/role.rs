//! What kind of actor something is.

use serde::{Deserialize, Serialize};

use crate::{Shape, SkillId, State};

/// One row of the `roles` table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Role {
    /// Unique in the game.
    pub name: String,
    /// Hit points at spawn.
    pub hp: i32,
    /// In metres a second.
    pub walk_speed: f32,
    /// In metres a second.
    pub run_speed: f32,
    /// Stands on the feet and turns with the actor.
    pub body: Shape,
    /// The skills that it may use, in table order.
    pub skills: Vec<SkillId>,
    /// What clients play outside skills.
    pub animations: StateAnimations,
}

/// The animation that a client plays in each state but `skill`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the fields are the states that they name")]
pub struct StateAnimations {
    pub idle: String,
    pub walk: String,
    pub run: String,
    pub stunned: String,
    pub dead: String,
}

impl StateAnimations {
    /// The animation for `state`. A skill names its own.
    pub fn of(&self, state: State) -> Option<&str> {
        match state {
            State::Idle => Some(&self.idle),
            State::Walk => Some(&self.walk),
            State::Run => Some(&self.run),
            State::Stunned => Some(&self.stunned),
            State::Dead => Some(&self.dead),
            State::Skill => None,
        }
    }
}

/// Each animation is named after its state.
impl Default for StateAnimations {
    fn default() -> Self {
        let [idle, walk, run, _, stunned, dead] = State::ALL.map(|state| state.name().to_owned());
        Self { idle, walk, run, stunned, dead }
    }
}
