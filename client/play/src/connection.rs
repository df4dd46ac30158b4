//! All that the game asks of the SDK.

use hitframe_client::{
    ActorPicture, Address, Client, Dialer, Error, Event, Joining, LinkHandle, Login, Order, Picture, Smoothing, Touch,
    VerdictKind,
};
use hitframe_shared::pack::Pack;

use crate::moment::{Fighter, Happening, Moment};

/// Rates are counted over this many seconds.
const RATE_SECONDS: f64 = 1.0;
const SMOOTHINGS: [(Smoothing, &str); 4] = [
    (Smoothing::Interpolate, "interpolation"),
    (Smoothing::Lerp { half_life: 0.05 }, "lerp"),
    (Smoothing::MoveTowards { speed: 10.0 }, "move-towards"),
    (Smoothing::SmoothDamp { seconds: 0.08 }, "smooth-damp"),
];

pub struct Connection {
    dialer: Dialer,
    link: LinkHandle,
    name: String,
    client: Client,
    /// The old actor plays on until the new one is in.
    joining: Option<Joining>,
    trouble: Option<Error>,
    pub is_paused: bool,
    pub predicts: bool,
    /// Counts through [`SMOOTHINGS`].
    pub smoothing: usize,
    frames: Rate,
    updates: Rate,
}

impl Connection {
    pub fn open(address: &Address, name: &str, role: &str, link: LinkHandle) -> Result<(Self, Moment), Error> {
        let dialer = Dialer::new(address, link.clone())?;
        let client = dialer.join(login(name, role)).wait()?;
        let (joining, trouble, smoothing, frames, updates) = Default::default();
        let mut connection = Self {
            dialer,
            link,
            name: name.into(),
            client,
            joining,
            trouble,
            is_paused: false,
            predicts: true,
            smoothing,
            frames,
            updates,
        };
        let (moment, _) = connection.draw()?;
        Ok((connection, moment))
    }

    pub fn join_as(&mut self, role: &str) {
        (self.joining, self.trouble) = (Some(self.dialer.join(login(&self.name, role))), None);
    }

    pub fn order(&mut self, order: Order) {
        // A lost connection shows in the next frame, and a skill that a reload took away is gone from the next bar.
        let _ = self.client.order(order);
    }

    /// What to draw now, and what has happened since the last call.
    pub fn frame(&mut self, now: f64) -> Option<(Moment, Vec<Happening>)> {
        if let Some(joined) = self.joining.as_mut().and_then(Joining::poll) {
            self.joining = None;
            self.trouble = joined.map(|client| (self.client, self.updates) = (client, Rate::default())).err();
        }
        self.frames.observe(now, self.frames.total + 1);
        self.updates.observe(now, self.client.stats().updates);
        self.draw().map_err(|error| _ = self.trouble.get_or_insert(error)).ok()
    }

    fn draw(&mut self) -> Result<(Moment, Vec<Happening>), Error> {
        self.client.set_prediction(self.predicts);
        self.client.set_smoothing(SMOOTHINGS[self.smoothing % SMOOTHINGS.len()].0)?;
        let (picture, pack) = (self.client.draw()?, self.client.catalogue().pack);
        self.client.report_drawn(picture.poses());
        self.is_paused = picture.speed == 0.0;
        let Picture { me, actors, projectiles, cooldowns, .. } = picture;
        let mut others: Vec<_> = actors.into_iter().filter_map(|actor| fighter(&pack, actor)).collect();
        let own = others.iter().position(|fighter| fighter.id == me);
        let me = others.remove(own.ok_or_else(|| Error::Protocol("the player's actor is not in view".into()))?);
        let cooldowns = cooldowns.into_iter().filter_map(|(id, left)| Some((pack.skill_index(id)?, left))).collect();
        let moment = Moment { pack, me, others, projectiles, cooldowns };
        let events = std::iter::from_fn(|| self.client.poll_event());
        let happenings = events.filter_map(|event| happening(&moment, event)).collect();
        Ok((moment, happenings))
    }

    pub fn link(&self) -> &LinkHandle {
        &self.link
    }

    /// Why the connection ended, or the last role could not be taken.
    pub fn trouble(&self) -> Option<&Error> {
        self.trouble.as_ref()
    }

    pub fn is_silent(&self) -> bool {
        self.updates.per_second == Some(0.0)
    }

    pub fn readout(&self) -> Vec<String> {
        let rates = [(&self.updates, "updates"), (&self.frames, "frames")];
        let rates = rates.into_iter().filter_map(|(rate, name)| Some(format!("{:.0} {name}/s", rate.per_second?)));
        let (prediction, smoothing) =
            (if self.predicts { "" } else { "no " }, SMOOTHINGS[self.smoothing % SMOOTHINGS.len()].1);
        let round_trip = format!("{} ms round trip", self.client.round_trip().as_millis());
        [round_trip].into_iter().chain(rates).chain([format!("{prediction}prediction, {smoothing}")]).collect()
    }
}

fn login(name: &str, role: &str) -> Login {
    Login { name: name.into(), role: role.into(), ..Login::default() }
}

fn happening(moment: &Moment, event: Event) -> Option<Happening> {
    match event {
        Event::Verdict(Touch { attacker, target, kind, damage, offset, .. }) if kind != VerdictKind::TooLate => {
            let at = moment.fighter(target)?.pose.pos + offset;
            Some(Happening::Touch { attacker, target, kind, damage: damage as i32, at })
        }
        Event::Died { actor, killer } => Some(Happening::Death { actor, killer }),
        _ => None,
    }
}

fn fighter(pack: &Pack, actor: ActorPicture) -> Option<Fighter> {
    let ActorPicture { id, name, team, pose, hp, state, effects, animation_seconds: seconds, .. } = actor;
    let (role, skill) = (pack.role_named(&actor.role)?, actor.skill.and_then(|skill| pack.skill_index(skill)));
    let (resource, guard) = (actor.resource as f32, actor.guard as f32);
    Some(Fighter { id, name, role, team, pose, hp, resource, guard, state, skill, seconds, effects })
}

/// How fast a count grows.
#[derive(Debug, Default)]
struct Rate {
    total: u64,
    since: Option<(f64, u64)>,
    per_second: Option<f64>,
}

impl Rate {
    fn observe(&mut self, now: f64, total: u64) {
        self.total = total;
        let (then, before) = *self.since.get_or_insert((now, total));
        if now - then >= RATE_SECONDS {
            (self.per_second, self.since) =
                (Some(total.saturating_sub(before) as f64 / (now - then)), Some((now, total)));
        }
    }
}
