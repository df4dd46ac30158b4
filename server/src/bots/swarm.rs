//! Bots that are real QUIC clients, built on the SDK.

use std::sync::Arc;
use std::time::{Duration, Instant};

use hitframe_client::{Client, Dialer, Error, LinkHandle, Login, Traffic};
use hitframe_shared::{Address, Order};

use super::report::Counts;
use super::{ClientBot, Report, Study, Tally};

/// Bots that share a socket and a network thread, and log in together.
const BOTS_PER_SOCKET: usize = 100;
const FRAME: Duration = Duration::from_micros(16_667);
/// How long the last orders get to be acknowledged.
const GRACE: Duration = Duration::from_secs(5);

struct Member {
    client: Client,
    bot: ClientBot,
    dropped: Option<Error>,
}

/// Bots on one server. Dropping it logs them out.
pub struct Swarm {
    study: Study,
    members: Vec<Member>,
    failures: Vec<Error>,
    /// Of all bots while they fought, and for how long that was.
    traffic: Traffic,
    fought: Duration,
}

impl Swarm {
    /// Logs `count` bots in, and at least one. It fails if the first cannot; later failures are counted.
    pub fn join(address: &Address, count: usize, link: Option<LinkHandle>) -> Result<Self, Error> {
        let login = |number: usize| Login { name: format!("client {}", number + 1), ..Login::default() };
        let mut dialer = Dialer::new(address, link.clone())?;
        let first = dialer.join(login(0)).wait()?;
        let (members, failures, traffic, fought) = Default::default();
        let mut swarm = Self { study: Study::new(&first.catalogue().pack), members, failures, traffic, fought };
        swarm.add(Ok(first));

        for start in (0..count).step_by(BOTS_PER_SOCKET) {
            if start > 0 {
                dialer = Dialer::new(address, link.clone())?;
            }
            let numbers = start.max(1)..count.min(start + BOTS_PER_SOCKET);
            let logins = numbers.map(|number| Login { role: swarm.study.role_for(number).into(), ..login(number) });
            let mut logins = Vec::from_iter(logins).into_iter();
            // The first of a socket fetches the pack for the rest.
            logins.by_ref().take((start > 0).into()).for_each(|login| swarm.add(dialer.join(login).wait()));
            Vec::from_iter(logins.map(|login| dialer.join(login))).into_iter().for_each(|it| swarm.add(it.wait()));
        }
        Ok(swarm)
    }

    fn add(&mut self, joined: Result<Client, Error>) {
        match joined {
            Ok(client) => self.members.push(Member { bot: ClientBot::new(client.me()), client, dropped: None }),
            Err(error) => self.failures.push(error),
        }
    }

    /// Switches every bot's prediction on or off.
    pub fn set_prediction(&mut self, predicts: bool) {
        self.members.iter_mut().for_each(|member| member.client.set_prediction(predicts));
    }

    /// Plays at 60 frames a second while `go_on` says so and any bot is connected.
    pub fn fight(&mut self, mut go_on: impl FnMut() -> bool) {
        let (start, before) = (Instant::now(), Vec::from_iter(self.members.iter().map(|it| it.client.traffic())));
        self.play(true, |_| go_on());
        self.fought += start.elapsed();
        for (after, before) in self.members.iter().map(|member| member.client.traffic()).zip(before) {
            self.traffic.bytes_down += after.bytes_down.saturating_sub(before.bytes_down);
            self.traffic.bytes_up += after.bytes_up.saturating_sub(before.bytes_up);
            self.traffic.packets_down += after.packets_down.saturating_sub(before.packets_down);
            self.traffic.packets_up += after.packets_up.saturating_sub(before.packets_up);
        }
    }

    /// Gives the last orders a moment to arrive, and reports.
    pub fn finish(mut self) -> Report {
        // Standing still lightens the updates, so that an overloaded link can bring the acknowledgements.
        self.members.iter_mut().for_each(|member| _ = member.client.order(Order::Stop));
        let end = Instant::now() + GRACE;
        self.play(false, |member| member.client.stats().skill_orders_unacknowledged > 0 && Instant::now() < end);
        let mut tally = Tally::default();
        self.members.iter().for_each(|member| tally += member.bot.tally);
        let counts =
            self.members.iter().map(|it| Counts { stats: it.client.stats(), round_trip: it.client.round_trip() });
        let drops = Vec::from_iter(self.members.iter().filter_map(|member| member.dropped.clone()));
        Report::new(&Vec::from_iter(counts), tally, self.traffic, self.fought.as_secs_f64(), [&self.failures, &drops])
    }

    fn play(&mut self, fights: bool, mut wants_more: impl FnMut(&Member) -> bool) {
        let mut next_frame = Instant::now();
        while self.members.iter().any(|member| member.dropped.is_none() && wants_more(member)) {
            let pack = self.members[0].client.catalogue().pack;
            if !Arc::ptr_eq(&pack, self.study.pack()) {
                self.study = Study::new(&pack);
            }
            for Member { client, bot, dropped } in self.members.iter_mut().filter(|it| it.dropped.is_none()) {
                *dropped =
                    client.with_session(|session, now| bot.frame(session, now, &self.study, fights)).flatten().err();
            }
            next_frame = (next_frame + FRAME).max(Instant::now());
            std::thread::sleep(next_frame.saturating_duration_since(Instant::now()));
        }
    }
}
