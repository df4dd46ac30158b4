//! Who is in the world and where, as of the update that is being sent.

use std::sync::Arc;

use glam::{Vec3, Vec3Swizzles};
use hitframe_shared::geometry::{Circle, Grid};
use hitframe_shared::pack::Rules;
use hitframe_shared::wire::{ActorDetails, PlayerInfo};
use hitframe_shared::{ActorId, Custom, EffectIndex, RoleIndex, Tick};
use hitframe_sim::{Actor, World};

/// No actor has this id.
pub const NOBODY: ActorId = ActorId(0);

/// What every client's update reads about one slot.
#[derive(Clone, Copy, Debug)]
pub struct Spot {
    pub id: ActorId,
    pub pos: Vec3,
    /// The last update in which its details changed.
    pub detailed: u64,
    /// The last of the roster's `visits` that had it in view.
    pub visited: u64,
}

/// What seldom changes about the actor in one slot.
#[derive(Clone, Debug, Default)]
struct Card {
    name: Arc<str>,
    role: RoleIndex,
    team: Option<u32>,
    effects: Vec<EffectIndex>,
    custom: Custom,
    placed: Option<Tick>,
    /// The update in which it first appeared.
    appeared: u64,
}

#[derive(Debug)]
pub struct Roster {
    /// Both by slot.
    pub spots: Vec<Spot>,
    cards: Vec<Card>,
    pub places: Grid<u32>,
    /// Their places in the world's list.
    projectiles: Grid<(Vec3, usize)>,
    /// The slots of those who have joined, respawned or been teleported since the last update.
    pub arrivals: Vec<u32>,
    /// Those who quit since the last update, in order of id once it is being sent.
    quitters: Vec<PlayerInfo>,
    /// Counts the views that have been refreshed, and those before this update.
    pub visits: u64,
    earlier_visits: u64,
}

fn grid<T>(rules: &Rules) -> Grid<T> {
    Grid::new((rules.view_range / 2.0).max(1.0))
}

pub fn circle(centre: Vec3, radius: f32) -> Circle {
    Circle { centre: centre.xz(), radius }
}

impl Roster {
    pub fn new(rules: &Rules) -> Self {
        let (spots, cards, arrivals, quitters, visits, earlier_visits) = Default::default();
        Self { spots, cards, places: grid(rules), projectiles: grid(rules), arrivals, quitters, visits, earlier_visits }
    }

    /// Forgets what points into a pack that has been replaced.
    pub fn reload(&mut self, rules: &Rules, update: u64) {
        (self.places, self.projectiles) = (grid(rules), grid(rules));
        self.cards.iter_mut().for_each(|card| (card.role, card.effects) = Default::default());
        self.spots.iter_mut().for_each(|spot| spot.detailed = update);
    }

    /// Catches up with `actor` for the update numbered `update`.
    #[inline]
    pub fn follow(&mut self, world: &World, actor: &Actor, update: u64) {
        let slot = actor.id.slot();
        if self.spots.get(slot).is_none_or(|spot| spot.id != actor.id) {
            self.admit(world, actor, update);
        }
        let (spot, card) = (&mut self.spots[slot], &mut self.cards[slot]);
        spot.pos = actor.motor.pose().pos;
        if card.placed.replace(actor.placed) != Some(actor.placed) {
            self.arrivals.push(slot as u32);
        }
        let effects = world.effects_on(actor.id).map(|(effect, _)| effect);
        let same = (card.role, card.team, &card.custom) == (actor.motor.role(), actor.team, &actor.custom);
        if !same || !card.effects.iter().copied().eq(effects.clone()) {
            (card.role, card.team, card.effects) = (actor.motor.role(), actor.team, effects.collect());
            (card.custom, spot.detailed) = (actor.custom.clone(), update);
        }
    }

    #[cold]
    fn admit(&mut self, world: &World, actor: &Actor, update: u64) {
        let (slot, empty) = (actor.id.slot(), Spot { id: NOBODY, pos: Vec3::ZERO, detailed: 0, visited: 0 });
        if self.spots.len() <= slot {
            self.spots.resize(slot + 1, empty);
            self.cards.resize(slot + 1, Card::default());
        }
        self.vacate(world, slot);
        self.spots[slot] = Spot { id: actor.id, ..empty };
        self.cards[slot] = Card { name: actor.name.clone(), appeared: update, ..Card::default() };
    }

    fn vacate(&mut self, world: &World, slot: usize) {
        if self.spots[slot].id != NOBODY {
            self.quitters.push(self.name_tag(world, slot));
            self.spots[slot].id = NOBODY;
        }
    }

    pub fn survey(&mut self, world: &World, update: u64) {
        world.actors().for_each(|actor| self.follow(world, actor, update));
        for slot in 0..self.spots.len() {
            if world.actor(self.spots[slot].id).is_none() {
                self.vacate(world, slot);
            }
        }
        self.arrivals.sort_unstable();
        self.arrivals.dedup();
        self.quitters.sort_by_key(|quitter| quitter.actor_id);
        let present = self.spots.iter().zip(0..).filter(|(spot, _)| spot.id != NOBODY);
        self.places.refile(world.actor_count(), present.map(|(spot, slot)| (circle(spot.pos, 0.0), slot)));
        let flying = world.projectiles().iter().map(|flying| flying.position(world.pack())).zip(0..);
        self.projectiles.refile(world.projectiles().len(), flying.map(|(pos, index)| (circle(pos, 0.0), (pos, index))));
    }

    /// Call this before the views of an update are refreshed.
    pub fn forget_visits(&mut self) {
        self.earlier_visits = self.visits;
    }

    /// Whether any client had the actor in `slot` in view at the last update.
    pub fn was_seen(&self, slot: usize) -> bool {
        self.spots[slot].visited > self.earlier_visits
    }

    /// Whether `id` is in the view that was refreshed last.
    pub fn is_in_last_view(&self, id: ActorId) -> bool {
        self.spots.get(id.slot()).is_some_and(|spot| spot.id == id && spot.visited == self.visits)
    }

    /// Visits the place in the world's list of each projectile in view from `eye`.
    pub fn projectiles_near(&self, world: &World, eye: Vec3, mut visit: impl FnMut(usize)) {
        let range = world.pack().rules.view_range;
        if !world.projectiles().is_empty() {
            self.projectiles.near(circle(eye, range), None, |&(pos, index)| {
                if pos.distance(eye) <= range {
                    visit(index);
                }
            });
        }
    }

    pub fn quitter(&self, id: ActorId) -> Option<&PlayerInfo> {
        let index = self.quitters.binary_search_by_key(&id.into(), |quitter| quitter.actor_id).ok()?;
        Some(&self.quitters[index])
    }

    pub fn forget_comings_and_goings(&mut self) {
        self.arrivals.clear();
        self.quitters.clear();
    }

    pub fn appeared(&self, slot: usize) -> u64 {
        self.cards[slot].appeared
    }

    /// Who it is, and nothing that a client which no longer sees it should not learn.
    pub fn name_tag(&self, world: &World, slot: usize) -> PlayerInfo {
        let (card, actor_id) = (&self.cards[slot], self.spots[slot].id.into());
        let (name, role) = (card.name.to_string(), world.pack()[card.role].name.clone());
        PlayerInfo { actor_id, name, role, ..PlayerInfo::default() }
    }

    pub fn details(&self, world: &World, slot: usize) -> ActorDetails {
        let (pack, card) = (world.pack(), &self.cards[slot]);
        ActorDetails {
            actor_id: self.spots[slot].id.into(),
            role: pack[card.role].name.clone(),
            team: card.team,
            effects: card.effects.iter().map(|&effect| pack[effect].name.clone()).collect(),
            custom: card.custom.to_wire(),
        }
    }

    pub fn info(&self, world: &World, actor: &Actor) -> PlayerInfo {
        let (ActorDetails { actor_id, role, team, effects, custom }, motor) =
            (self.details(world, actor.id.slot()), &actor.motor);
        PlayerInfo {
            actor_id,
            name: actor.name.to_string(),
            role,
            transform: Some(motor.pose().pos.into()),
            direction: motor.pose().yaw,
            hp: actor.hp,
            state: motor.state().name().into(),
            skill_id: motor.playing().map_or(0, |playing| world.pack()[playing.skill].id.0),
            started_tick: motor.state_started().0,
            tick: world.tick().0,
            team,
            effects,
            custom,
            frozen_ticks: motor.frozen_ticks(),
            placed_tick: actor.placed.0,
        }
    }
}
