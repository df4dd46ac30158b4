//! What hits and deaths leave on the screen for a moment, and the score.

use std::collections::VecDeque;
use std::sync::Arc;

use glam::Vec3;
use hitframe_shared::{ActorId, VerdictKind};

use crate::moment::{Happening, Moment};

pub const IMPACT_SECONDS: f32 = 0.9;
pub const OBITUARY_SECONDS: f32 = 5.0;
const MOST_IMPACTS: usize = 64;
const MOST_OBITUARIES: usize = 5;
/// Hits that come within this many seconds of each other are one combo.
const COMBO_SECONDS: f32 = 1.5;

#[derive(Clone, Copy, Debug)]
pub struct Impact {
    pub attacker: Option<ActorId>,
    pub target: ActorId,
    pub kind: VerdictKind,
    pub damage: i32,
    pub at: Vec3,
    pub age: f32,
    /// Counts up for each target, so that each scatters differently.
    pub number: u32,
}

#[derive(Clone, Debug)]
pub struct Obituary {
    pub name: Arc<str>,
    pub killer: Option<Arc<str>>,
    pub is_mine: bool,
    pub by_me: bool,
    pub age: f32,
}

#[derive(Debug, Default)]
pub struct Feedback {
    pub impacts: VecDeque<Impact>,
    pub obituaries: VecDeque<Obituary>,
    pub kills: u32,
    pub deaths: u32,
    /// Kills since the last death.
    pub streak: u32,
    /// The player's hits in a row, and their damage.
    pub combo: (u32, i64),
    since_hit: f32,
}

impl Feedback {
    pub fn age(&mut self, seconds: f32) {
        self.impacts.iter_mut().for_each(|impact| impact.age += seconds);
        self.impacts.retain(|impact| impact.age < IMPACT_SECONDS);
        self.obituaries.iter_mut().for_each(|obituary| obituary.age += seconds);
        self.obituaries.retain(|obituary| obituary.age < OBITUARY_SECONDS);
        self.since_hit += seconds;
        if self.since_hit > COMBO_SECONDS {
            self.combo = (0, 0);
        }
    }

    pub fn note(&mut self, moment: &Moment, happening: Happening) {
        let me = moment.me.id;
        match happening {
            Happening::Touch { attacker, target, kind, damage, at } => {
                let is_mine = attacker == Some(me) || target == me;
                if attacker == Some(me) && kind.landed() {
                    (self.combo, self.since_hit) = ((self.combo.0 + 1, self.combo.1 + i64::from(damage)), 0.0);
                }
                // In a crowd, the fights of others must not push the player's own off the screen.
                if self.impacts.len() < MOST_IMPACTS / if is_mine { 1 } else { 2 } {
                    let last = self.impacts.iter().rfind(|impact| impact.target == target);
                    let number = last.map_or(0, |last| last.number.wrapping_add(1));
                    self.impacts.push_back(Impact { attacker, target, kind, damage, at, age: 0.0, number });
                }
            }
            Happening::Death { actor, killer } => {
                let (is_mine, by_me) = (actor == me, killer == Some(me) && actor != me);
                self.kills += u32::from(by_me);
                self.deaths += u32::from(is_mine);
                self.streak = if is_mine { 0 } else { self.streak + u32::from(by_me) };
                let name_of = |id| moment.fighter(id).map(|fighter| fighter.name.clone());
                let killer = killer.and_then(name_of);
                self.obituaries.extend(name_of(actor).map(|name| Obituary { name, killer, is_mine, by_me, age: 0.0 }));
                if self.obituaries.len() > MOST_OBITUARIES {
                    // The banners read the player's own, which must outlast those of a crowd.
                    let oldest = self.obituaries.iter().position(|obituary| !obituary.is_mine && !obituary.by_me);
                    self.obituaries.remove(oldest.unwrap_or(0));
                }
            }
        }
    }

    /// From 1 as `actor` is hurt, to 0 `seconds` later.
    pub fn sting(&self, actor: ActorId, seconds: f32) -> f32 {
        let wounds = self.impacts.iter().filter(|impact| impact.target == actor && impact.damage > 0);
        wounds.map(|impact| 1.0 - impact.age / seconds).fold(0.0, f32::max)
    }

    /// What `actor` has lost lately, fading, for the pale end of its health bar.
    pub fn fresh_damage(&self, actor: ActorId) -> f32 {
        let wounds = self.impacts.iter().filter(|impact| impact.target == actor);
        wounds.map(|impact| impact.damage as f32 * (2.0 - 2.0 * impact.age / IMPACT_SECONDS).min(1.0)).sum()
    }

    /// How far the player's own hits and wounds throw the view, in metres along its right and up.
    pub fn shake(&self, me: ActorId) -> egui::Vec2 {
        let mine = self
            .impacts
            .iter()
            .filter(|impact| impact.kind.landed() && [impact.attacker, Some(impact.target)].contains(&Some(me)));
        let throws = mine.map(|impact| {
            let strength = if impact.target == me { 0.09 } else { 0.04 };
            egui::Vec2::angled(impact.age * 70.0) * strength * (1.0 - impact.age / 0.2).max(0.0)
        });
        throws.max_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or_default()
    }
}
