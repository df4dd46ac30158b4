//! Bots that are real QUIC clients, built on the SDK.

use std::sync::Arc;
use std::time::{Duration, Instant};

use hitframe_client::{ActorPicture, Client, Dialer, Error, Event, LinkHandle, Login, Picture};
use hitframe_shared::geometry::Figures;
use hitframe_shared::pack::Pack;
use hitframe_shared::{Address, Order, State};
use serde::Serialize;

use super::agreement::Agreement;
use super::brain::{Brain, Fighter, SIGHT};
use super::playbook::Playbook;
use super::residents::fighting_roles;

/// Bots that share a socket and a network thread, and log in together.
const BOTS_PER_SOCKET: usize = 100;
const FRAME: Duration = Duration::from_micros(16_667);
/// How long the last orders get to be acknowledged.
const GRACE: Duration = Duration::from_secs(5);

/// What a swarm met with.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Report {
    /// Bots that logged in.
    pub connected: usize,
    /// Bots that could not.
    pub failed: usize,
    /// Bots that lost their connection before the end.
    pub dropped: usize,
    /// Updates received, by all bots together.
    pub updates: u64,
    /// Skill orders sent.
    pub orders: u64,
    /// Those that never reached the server.
    pub orders_lost: u64,
    /// Swings that the bots saw themselves make.
    pub swings: u64,
    /// Of the swings that touched a body on the attacker's screen or on the server, the share that did on both. It is 1
    /// if none touched.
    pub hit_agreement: f64,
    /// The mean of the bots' round trips at the end.
    pub round_trip_ms: f64,
    /// Why the first bot that failed or dropped did.
    pub first_error: Option<String>,
}

struct Bot {
    client: Client,
    brain: Brain,
    agreement: Agreement,
    picture: Option<Picture>,
    dropped: Option<Error>,
}

/// Bots on one server. Dropping it logs them out.
pub struct Swarm {
    pack: Arc<Pack>,
    playbook: Playbook,
    figures: Figures,
    bots: Vec<Bot>,
    failures: Vec<Error>,
}

impl Swarm {
    /// Logs `count` bots in, and at least one. It fails if the first cannot; later failures are counted.
    pub fn join(address: &Address, count: usize, link: Option<LinkHandle>) -> Result<Self, Error> {
        let login =
            |number: usize| Login { name: format!("client {}", number + 1), want_notices: true, ..Login::default() };
        let mut dialer = Dialer::new(address, link.clone())?;
        let first = dialer.join(Login { want_pack: true, ..login(0) }).wait()?;
        let pack = first.catalogue().pack.ok_or_else(|| Error::Protocol("the server sent no pack".into()))?;
        let mut swarm = Self {
            playbook: Playbook::new(&pack),
            figures: Figures::new(&pack),
            pack,
            bots: Vec::new(),
            failures: Vec::new(),
        };
        swarm.add(Ok(first));

        let roles = fighting_roles(&swarm.pack, &swarm.playbook);
        for start in (0..count).step_by(BOTS_PER_SOCKET) {
            if start > 0 {
                dialer = Dialer::new(address, link.clone())?;
            }
            let join = |number: usize| {
                dialer.join(Login { role: swarm.pack[roles[number % roles.len()]].name.clone(), ..login(number) })
            };
            let joining: Vec<_> = (start.max(1)..count.min(start + BOTS_PER_SOCKET)).map(join).collect();
            joining.into_iter().for_each(|joining| swarm.add(joining.wait()));
        }
        Ok(swarm)
    }

    fn add(&mut self, joined: Result<Client, Error>) {
        match joined {
            Ok(client) => {
                let brain = Brain::new(client.me().0.into());
                self.bots.push(Bot { client, brain, agreement: Agreement::default(), picture: None, dropped: None });
            }
            Err(error) => self.failures.push(error),
        }
    }

    /// Plays at 60 frames a second while `go_on` says so and any bot is connected.
    pub fn fight(&mut self, mut go_on: impl FnMut() -> bool) {
        self.play(true, |_| go_on());
    }

    /// Gives the last orders a moment to arrive, and reports.
    pub fn finish(mut self) -> Report {
        // Standing still lightens the updates, so that an overloaded link can bring the acknowledgements.
        self.bots.iter_mut().for_each(|bot| _ = bot.client.order(Order::Stop));
        let end = Instant::now() + GRACE;
        self.play(false, |bot| bot.client.stats().skill_orders_unacknowledged > 0 && Instant::now() < end);
        let sum = |count: fn(&Bot) -> u64| self.bots.iter().map(count).sum::<u64>();
        let touched = sum(|bot| bot.agreement.tally.touched_somewhere);
        let drops = self.bots.iter().filter_map(|bot| bot.dropped.as_ref());
        Report {
            connected: self.bots.len(),
            failed: self.failures.len(),
            dropped: drops.clone().count(),
            updates: sum(|bot| bot.client.stats().updates),
            orders: sum(|bot| bot.client.stats().skill_orders),
            orders_lost: sum(|bot| bot.client.stats().skill_orders_unacknowledged),
            swings: sum(|bot| bot.agreement.tally.swings),
            hit_agreement: if touched == 0 {
                1.0
            } else {
                sum(|bot| bot.agreement.tally.touched_on_both) as f64 / touched as f64
            },
            round_trip_ms: (sum(|bot| bot.client.round_trip().as_micros() as u64) / self.bots.len() as u64) as f64
                / 1e3,
            first_error: self.failures.iter().chain(drops).next().map(Error::to_string),
        }
    }

    fn play(&mut self, thinking: bool, mut wants_more: impl FnMut(&Bot) -> bool) {
        let mut next_frame = Instant::now();
        while self.bots.iter().any(|bot| bot.dropped.is_none() && wants_more(bot)) {
            // Only the first asked for the pack, and is sent it again after a reload.
            if let Some(pack) = self.bots[0].client.catalogue().pack.filter(|pack| !Arc::ptr_eq(pack, &self.pack)) {
                (self.playbook, self.figures, self.pack) = (Playbook::new(&pack), Figures::new(&pack), pack);
            }
            for bot in self.bots.iter_mut().filter(|bot| bot.dropped.is_none()) {
                bot.dropped = bot.frame(&self.pack, &self.figures, thinking.then_some(&self.playbook)).err();
            }
            next_frame = (next_frame + FRAME).max(Instant::now());
            std::thread::sleep(next_frame.saturating_duration_since(Instant::now()));
        }
    }
}

impl Bot {
    fn frame(&mut self, pack: &Pack, figures: &Figures, playbook: Option<&Playbook>) -> Result<(), Error> {
        let picture = self.client.draw()?;
        self.client.report_drawn(picture.poses());
        while let Some(event) = self.client.poll_event() {
            match event {
                Event::Verdict(notice) if notice.attacker == i32::from(picture.me) => self.agreement.hear(&notice),
                _ => {}
            }
        }
        if let Some(before) = &self.picture {
            self.agreement.watch(pack, figures, before, &picture);
        }
        let order = playbook.and_then(|playbook| self.think(pack, playbook, &picture));
        self.picture = Some(picture);
        order.map_or(Ok(()), |order| self.client.order(order))
    }

    fn think(&mut self, pack: &Pack, playbook: &Playbook, picture: &Picture) -> Option<Order> {
        let now = picture.tick / f64::from(pack.rules.tick_rate);
        let me = picture.actor(picture.me).filter(|_| self.brain.is_due(now))?;
        let distance = |other: &ActorPicture| other.pose.pos.distance(me.pose.pos);
        let foes = picture.actors.iter().filter(|other| {
            other.id != me.id && other.state != State::Dead && (me.team.is_none() || me.team != other.team)
        });
        let foe = foes.min_by(|a, b| distance(a).total_cmp(&distance(b))).filter(|foe| distance(foe) <= SIGHT);
        self.brain.think(playbook, now, fighter(pack, me)?, foe.and_then(|foe| fighter(pack, foe)))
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
