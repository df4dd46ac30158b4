//! Which button starts which skill. It goes by what the skills do, so it suits any game.

use egui::{Key, PointerButton};
use hitframe_shared::pack::{Pack, Skill, Trigger, WindowKind};
use hitframe_shared::{RoleIndex, SkillIndex};

use crate::input::Button;

/// The first skill of each of these kinds has a button of its own.
const MAIN: [(Kind, Button); 3] = [
    (Kind::Attack, Button::Mouse(PointerButton::Primary)),
    (Kind::Defence, Button::Mouse(PointerButton::Secondary)),
    (Kind::Dodge, Button::Key(Key::ShiftLeft)),
];
/// The rest take these in table order, a page at a time.
const KEYS: [Key; 6] = [Key::Q, Key::E, Key::R, Key::F, Key::Num1, Key::Num2];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Attack,
    Defence,
    Dodge,
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slot {
    pub button: Button,
    pub skill: SkillIndex,
    pub kind: Kind,
    /// Letting go of its button does something.
    pub is_held: bool,
}

#[derive(Clone, Debug)]
pub struct Loadout {
    pub slots: Vec<Slot>,
    pub page: usize,
    pub pages: usize,
}

impl Loadout {
    pub fn new(pack: &Pack, role: RoleIndex, page: usize) -> Self {
        let slot = |skill, button| Slot {
            button,
            skill,
            kind: kind(pack, &pack[skill]),
            is_held: is_held(pack, &pack[skill]),
        };
        let mut rest: Vec<_> = pack[role].skills.iter().filter_map(|&id| pack.skill_index(id)).collect();
        let mut slots = Vec::new();
        for (wanted, button) in MAIN {
            let first = |wanted| rest.iter().position(|&skill| kind(pack, &pack[skill]) == wanted);
            // With no defence, the second mouse button is too good to leave idle.
            let found = first(wanted).or_else(|| first(Kind::Attack).filter(|_| wanted == Kind::Defence));
            slots.extend(found.map(|index| slot(rest.remove(index), button)));
        }
        let pages = rest.len().div_ceil(KEYS.len()).max(1);
        let page = page % pages;
        let shown = rest.into_iter().skip(page * KEYS.len()).zip(KEYS);
        slots.extend(shown.map(|(skill, key)| slot(skill, Button::Key(key))));
        Self { slots, page, pages }
    }
}

fn kind(pack: &Pack, skill: &Skill) -> Kind {
    let has = |is_kind: fn(WindowKind) -> bool| skill.windows.iter().any(|window| is_kind(window.kind));
    if pack.threat(skill).is_some() {
        Kind::Attack
    } else if has(|kind| matches!(kind, WindowKind::Block { .. } | WindowKind::Parry { .. })) {
        Kind::Defence
    } else if has(|kind| matches!(kind, WindowKind::Invulnerable | WindowKind::Pass)) {
        Kind::Dodge
    } else {
        Kind::Other
    }
}

/// A block may be raised by one skill and held by the one that follows.
fn is_held(pack: &Pack, skill: &Skill) -> bool {
    let following = skill.routes.iter().filter(|route| route.on == Trigger::End).flat_map(|route| &route.into);
    let mut chain = std::iter::once(skill).chain(following.filter_map(|&id| pack.skill(id)));
    chain.any(|skill| skill.routes.iter().any(|route| route.on == Trigger::Release))
}
