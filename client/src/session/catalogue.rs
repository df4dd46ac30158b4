//! What the server says about its game at login.

use std::sync::Arc;

use hitframe_shared::geometry::Upright;
use hitframe_shared::motion::fingerprint;
use hitframe_shared::pack::Pack;
use hitframe_shared::wire::{LoginRes, RoleInfo, SkillInfo};
use hitframe_shared::{RoleIndex, SkillId, SkillIndex, State};

use crate::Error;

/// It is longer than a connection can be silent.
const HORIZON_SECONDS: u32 = 15;
/// Thousands of years of ticks, and an `f64` still holds fractions of one.
const LAST_TICK: u64 = 1 << 44;

/// The game's rates, roles and skills. It is cheap to clone.
#[derive(Clone, Debug)]
pub struct Catalogue {
    /// Ticks in a second.
    pub tick_rate: u32,
    /// Updates in a second.
    pub send_rate: u32,
    /// How far the player sees, in metres.
    pub view_range: f32,
    /// Every role.
    pub roles: Arc<[RoleInfo]>,
    /// Every skill.
    pub skills: Arc<[SkillInfo]>,
    /// The whole game.
    pub pack: Arc<Pack>,
    my_role: RoleIndex,
    derived: Arc<Derived>,
}

/// What is worked out once for a pack.
#[derive(Debug)]
struct Derived {
    pack_hash: u64,
    motion: u64,
    /// By role: its body, its name, and what it plays in each of [`State::ALL`].
    bodies: Vec<Upright>,
    roles: Vec<(Arc<str>, [Arc<str>; State::ALL.len()])>,
    skill_animations: Vec<Arc<str>>,
}

impl Derived {
    fn new(pack: &Pack, pack_hash: u64) -> Self {
        let roles = pack.roles.iter().map(|role| {
            (role.name.as_str().into(), State::ALL.map(|state| role.animations.of(state).unwrap_or_default().into()))
        });
        let skill_animations = pack.skills.iter().map(|skill| skill.animation.as_str().into()).collect();
        Self { pack_hash, motion: fingerprint(pack), bodies: pack.bodies(), roles: roles.collect(), skill_animations }
    }
}

impl Catalogue {
    /// `known` is what the login said that it had.
    pub(super) fn new(answer: &LoginRes, known: Option<&Self>) -> Result<Self, Error> {
        let (pack, derived) = match known.filter(|known| known.pack_hash() == answer.pack_hash) {
            Some(known) => (known.pack.clone(), known.derived.clone()),
            None => {
                let pack = Pack::from_bytes(&answer.pack).map_err(|error| Error::Protocol(error.to_string()))?;
                let derived = Derived::new(&pack, answer.pack_hash);
                (Arc::new(pack), Arc::new(derived))
            }
        };
        if derived.motion != answer.motion {
            return Err(Error::Refused(format!(
                "this SDK moves the game's actors otherwise than the server does (its motion is {:016x}, and the \
                 server's {:016x}); build both from one release",
                derived.motion, answer.motion
            )));
        }
        if answer.beat > LAST_TICK || answer.my_player.as_ref().is_some_and(|me| me.tick > LAST_TICK) {
            return Err(Error::Protocol("the server's time is out of range".into()));
        }
        let my_role = answer.my_player.as_ref().and_then(|me| pack.role_named(&me.role));
        Ok(Self {
            tick_rate: pack.rules.tick_rate,
            send_rate: pack.rules.updates_per_second(),
            view_range: pack.rules.view_range,
            roles: answer.roles.as_slice().into(),
            skills: answer.skills.as_slice().into(),
            my_role: my_role
                .filter(|_| answer.roles.len() == pack.roles.len())
                .ok_or_else(|| Error::Protocol("the login's answer lacks the player or its role".into()))?,
            pack,
            derived,
        })
    }

    /// The player's own role.
    pub fn my_role(&self) -> &RoleInfo {
        &self.roles[usize::from(self.my_role.0)]
    }

    /// The id of the skill with that name.
    pub fn skill_id(&self, name: &str) -> Option<SkillId> {
        self.pack.skill_named(name).map(|skill| skill.id)
    }

    pub(super) fn pack_hash(&self) -> u64 {
        self.derived.pack_hash
    }

    pub(super) fn can_order(&self, skill: SkillId) -> bool {
        self.pack[self.my_role].knows(skill)
    }

    /// More ticks than an honest server leaves between any two things that it says. No more are ever run in one go.
    pub(super) fn horizon(&self) -> u32 {
        HORIZON_SECONDS * self.tick_rate
    }

    /// The most ticks between two updates.
    pub(super) fn ticks_per_update(&self) -> u32 {
        self.tick_rate.div_ceil(self.send_rate)
    }

    /// The most ticks between two datagrams to the server. Orders would wait too long for rare updates.
    pub(super) fn ticks_per_receipt(&self) -> u32 {
        self.tick_rate.div_ceil(self.send_rate.max(30))
    }

    pub(super) fn body(&self, role: RoleIndex) -> &Upright {
        &self.derived.bodies[usize::from(role.0)]
    }

    pub(super) fn role_name(&self, role: RoleIndex) -> &Arc<str> {
        &self.derived.roles[usize::from(role.0)].0
    }

    pub(super) fn animation(&self, role: RoleIndex, state: State, skill: Option<SkillIndex>) -> &Arc<str> {
        let of_state = &self.derived.roles[usize::from(role.0)].1[state as usize];
        skill.map_or(of_state, |skill| &self.derived.skill_animations[usize::from(skill.0)])
    }
}
