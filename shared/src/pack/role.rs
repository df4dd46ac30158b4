//! What kind of actor something is.

use serde::{Deserialize, Serialize};

use super::Part;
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
    /// In radians a second. Left out: a move order turns it at once.
    pub turn_speed: Option<f32>,
    /// In metres a second squared. Left out: it starts and stops at once.
    pub acceleration: Option<f32>,
    /// In metres. At 0 it cannot jump.
    pub jump_height: f32,
    /// Stands on the feet and turns with the actor.
    pub body: Shape,
    /// Its rows of the `parts` table. Unless one is named `body`, it is hit on its body too.
    pub parts: Vec<Part>,
    /// The skills that it may start, in table order.
    pub skills: Vec<SkillId>,
    /// The further skills that those lead into.
    pub follow_ups: Vec<SkillId>,
    /// What skills cost. Left out: they cost it nothing.
    pub resource: Option<Pool>,
    /// What blocking wears down. Left out: its guard never breaks.
    pub guard: Option<Pool>,
    /// What hits cannot do to it.
    pub immune: Immunities,
    /// It is a monster.
    pub temper: Option<Temper>,
    /// What clients play outside skills.
    pub animations: StateAnimations,
}

/// Points that are spent and come back by themselves.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pool {
    /// When full.
    pub most: f32,
    /// Points a second.
    pub regen: f32,
}

/// What hits cannot do to a role.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the fields are the columns and the kind that they name")]
pub struct Immunities {
    pub stun: bool,
    pub knockback: bool,
    pub launch: bool,
    pub knockdown: bool,
    pub grab: bool,
}

/// When a monster fights, in metres.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Temper {
    /// It attacks the enemies that it sees this near.
    pub aggro: f32,
    /// It gives up this far from home.
    pub leash: f32,
}

impl Role {
    /// A role that stands still and has no skills.
    pub fn new(name: String, hp: i32, body: Shape) -> Self {
        let (walk_speed, run_speed, turn_speed, acceleration, jump_height) = Default::default();
        let (parts, skills, follow_ups, resource, guard, immune, temper, animations) = Default::default();
        Self {
            name,
            hp,
            walk_speed,
            run_speed,
            turn_speed,
            acceleration,
            jump_height,
            body,
            parts,
            skills,
            follow_ups,
            resource,
            guard,
            immune,
            temper,
            animations,
        }
    }

    /// Whether an order for `skill` can ever act.
    pub fn knows(&self, skill: SkillId) -> bool {
        self.skills.contains(&skill) || self.follow_ups.contains(&skill)
    }
}

/// The animation that a client plays in each state but `skill`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct StateAnimations {
    /// The states whose animation is not named after them.
    pub renamed: Vec<(State, String)>,
}

impl StateAnimations {
    /// The animation for `state`. A skill names its own.
    pub fn of(&self, state: State) -> Option<&str> {
        let renamed = self.renamed.iter().find(|(named, _)| *named == state);
        (state != State::Skill).then(|| renamed.map_or(state.name(), |(_, name)| name))
    }
}
