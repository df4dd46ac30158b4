//! A bot that plays through the SDK's core, and judges what its screen showed against what the server decided.

use std::ops::AddAssign;
use std::sync::Arc;
use std::time::Duration;

use hitframe_client::{ActorPicture, Error, Event, Picture, Session};
use hitframe_shared::geometry::Figures;
use hitframe_shared::pack::Pack;
use hitframe_shared::{ActorId, Order, State, are_hostile};

use super::brain::{Brain, Fighter, SIGHT};
use super::defences::Defences;
use super::playbook::Playbook;
use super::residents::fighting_roles;
use super::swings::Swings;

/// What all the bots of one game know about it.
#[derive(Debug)]
pub struct Study {
    pub(super) playbook: Playbook,
    pub(super) figures: Figures,
}

impl Study {
    /// That of `pack`.
    pub fn new(pack: &Arc<Pack>) -> Self {
        Self { playbook: Playbook::new(pack), figures: Figures::new(pack) }
    }

    /// The game.
    pub fn pack(&self) -> &Arc<Pack> {
        &self.playbook.pack
    }

    /// The name of the role for the bot with that number.
    pub fn role_for(&self, number: usize) -> &str {
        let roles = fighting_roles(self.pack(), &self.playbook);
        &self.pack()[roles[number % roles.len()]].name
    }
}

/// Counts of the swings and the defences that are over.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    /// All of the bots' own swings.
    pub swings: u64,
    /// Those that touched a body on the attacker's screen and on the server.
    pub touched_on_both: u64,
    /// Those that did only on the screen.
    pub touched_on_screen_only: u64,
    /// Those that did only on the server.
    pub touched_on_server_only: u64,
    /// Those that did on the screen after the server had ended their skill, which are not among the others.
    pub swings_interrupted: u64,
    /// Those that on the server touched only someone who had died since.
    pub swings_too_late: u64,
    /// Touches that met a defence on the target's screen, and on the server.
    pub defences_honoured: u64,
    /// Those that landed on the server.
    pub defences_overruled: u64,
    /// Those that landed after something else had thrown the target off, which are not among the others.
    pub defences_interrupted: u64,
}

impl Tally {
    /// Of the swings that touched a body on the attacker's screen or on the server, the share that did on both.
    pub fn hit_agreement(&self) -> f64 {
        share(self.touched_on_both, self.touched_on_screen_only + self.touched_on_server_only)
    }

    /// Of the defences that were in time on their own screen, the share that the server honoured.
    pub fn defence_agreement(&self) -> f64 {
        share(self.defences_honoured, self.defences_overruled)
    }
}

fn share(agreed: u64, disagreed: u64) -> f64 {
    if disagreed == 0 { 1.0 } else { agreed as f64 / (agreed + disagreed) as f64 }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.swings += other.swings;
        self.touched_on_both += other.touched_on_both;
        self.touched_on_screen_only += other.touched_on_screen_only;
        self.touched_on_server_only += other.touched_on_server_only;
        self.swings_interrupted += other.swings_interrupted;
        self.swings_too_late += other.swings_too_late;
        self.defences_honoured += other.defences_honoured;
        self.defences_overruled += other.defences_overruled;
        self.defences_interrupted += other.defences_interrupted;
    }
}

/// One bot, with no I/O and no clock.
#[derive(Clone, Debug)]
pub struct ClientBot {
    brain: Brain,
    swings: Swings,
    defences: Defences,
    picture: Option<Picture>,
    /// Its counts so far.
    pub tally: Tally,
}

impl ClientBot {
    /// The bot of the actor `me`.
    pub fn new(me: ActorId) -> Self {
        let (swings, defences, picture, tally) = Default::default();
        Self { brain: Brain::new(me.0.into()), swings, defences, picture, tally }
    }

    /// Draws a frame and judges it, and if it `fights`, gives the order that is due.
    pub fn frame(&mut self, session: &mut Session, now: Duration, study: &Study, fights: bool) -> Result<(), Error> {
        let (picture, pack) = (session.draw(now), study.pack());
        session.report_drawn(now, picture.poses());
        while let Some(event) = session.poll_event() {
            match event {
                Event::Verdict(touch) if touch.target == picture.me => _ = self.defences.hear(pack, touch, &picture),
                Event::Verdict(touch) if touch.attacker == Some(picture.me) => {
                    self.swings.hear(pack, &touch, picture.own_tick);
                }
                Event::Overruled { tick } => {
                    self.swings.overrule(tick);
                    self.defences.overrule(tick);
                }
                _ => {}
            }
        }
        self.picture.iter().for_each(|before| _ = self.swings.watch(study, before, &picture));
        self.defences.watch(pack, &picture);
        self.swings.settle(pack, picture.own_tick, &mut self.tally);
        self.defences.settle(pack, picture.tick, &mut self.tally);

        let order = fights.then(|| self.think(&study.playbook, &picture)).flatten();
        self.picture = Some(picture);
        match order.map(|order| session.order(now, order)) {
            // The study is of another pack for a moment, when the game is reloaded.
            None | Some(Err(Error::UnknownSkill(_))) => Ok(()),
            Some(outcome) => outcome,
        }
    }

    fn think(&mut self, playbook: &Playbook, picture: &Picture) -> Option<Order> {
        let now = picture.own_tick / f64::from(playbook.pack.rules.tick_rate);
        let me = picture.actor(picture.me).filter(|_| self.brain.is_due(now))?;
        let distance = |other: &ActorPicture| other.pose.pos.distance(me.pose.pos);
        let foes = picture
            .actors
            .iter()
            .filter(|other| other.id != me.id && other.state != State::Dead && are_hostile(me.team, other.team));
        let foe = foes.min_by(|a, b| distance(a).total_cmp(&distance(b))).filter(|foe| distance(foe) <= SIGHT);
        self.brain.think(playbook, now, fighter(&playbook.pack, me)?, foe.and_then(|foe| fighter(&playbook.pack, foe)))
    }
}

fn fighter(pack: &Pack, actor: &ActorPicture) -> Option<Fighter> {
    let skill = actor.skill.and_then(|skill| pack.skill_index(skill)).map(|skill| (skill, actor.animation_seconds));
    Some(Fighter {
        id: actor.id,
        role: pack.role_named(&actor.role)?,
        pose: actor.pose,
        state: actor.state,
        skill,
        hp: actor.hp,
        resource: actor.resource as f32,
        airborne: actor.airborne,
    })
}
