//! Logging in, losing the connection, coming back, and leaving.

use hitframe_shared::compact;
use hitframe_shared::limits::{MAX_DATAGRAM_BYTES, MAX_NAME_CHARS};
use hitframe_shared::pack::Pack;
use hitframe_shared::wire::{Login, LoginRes, server_message};
use hitframe_shared::{ActorId, Order, RoleIndex};
use hitframe_sim::{Command, Join};
use subtle::ConstantTimeEq;

use super::catalogue::Occasion;
use super::intake::{Intake, Waiting};
use super::players::Player;
use super::silence::Silence;
use super::{ConnectionId, Mail, Room};

/// Room for an update's header and one actor: in the plain encoding, and in the compact one.
const LEAST_DATAGRAM_BYTES: [usize; 2] = [128, 512];

/// What a player shows to come back. It must be beyond guessing.
#[derive(Clone, Copy)]
pub struct Secret(pub [u8; 16]);

impl std::fmt::Debug for Secret {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Secret")
    }
}

impl Room {
    pub(super) fn answer_login(&mut self, from: ConnectionId, login: &Login, datagram_bytes: usize, secret: Secret) {
        if let Err(reason) = self.log_in(from, login, datagram_bytes, secret) {
            tracing::debug!(reason, "refused a login");
            let answer = server_message::Body::LoginRes(Box::new(LoginRes { reason, ..LoginRes::default() }));
            self.mail.push(Mail { close: true, ..Mail::on_stream(from, answer) });
        }
    }

    fn log_in(
        &mut self,
        from: ConnectionId,
        login: &Login,
        datagram_bytes: usize,
        fresh: Secret,
    ) -> Result<(), String> {
        let is_compact = login.compact != 0;
        let least = LEAST_DATAGRAM_BYTES[usize::from(is_compact)];
        if datagram_bytes < least {
            return Err(format!("updates need QUIC datagrams of at least {least} bytes; switch them on"));
        } else if is_compact && login.compact != compact::VERSION {
            return Err(format!(
                "the client's SDK has version {} of the compact encoding, and the server has {}; build both from one release",
                login.compact,
                compact::VERSION
            ));
        }
        let (actor, intake, secret, lag_ms, messages_taken) = if login.resume.is_empty() {
            (self.join(login)?, Intake::default(), login.want_resume.then_some(fresh), 0.0, 0)
        } else {
            // The secret stays, since the answer with a new one could be lost too.
            let mut earlier = self.take_over(&login.resume).ok_or(
                "the session to resume is over: it timed out or left, or the server has restarted; log in anew",
            )?;
            // The new connection says what is to hold from now on.
            earlier.intake.offer(Waiting { order: Order::Stop, ..Waiting::default() });
            (earlier.actor, earlier.intake, earlier.secret, earlier.lag_ms, earlier.messages_taken)
        };
        tracing::debug!(name = ?login.name, %actor, "logged in");

        let subscriber =
            self.replication.subscribe(&self.world, actor, datagram_bytes.min(MAX_DATAGRAM_BYTES), is_compact);
        let (wants_notices, wants_pack) = (login.want_notices, login.want_pack || is_compact);
        let player = Player {
            actor,
            intake,
            silence: Silence::default(),
            subscriber,
            wants_notices,
            wants_pack,
            secret,
            messages_taken,
            lag_ms,
            picture: None,
        };
        let others = player.subscriber.actors().filter(|&other| other != actor);
        let personal = LoginRes {
            other_players: others.filter_map(|other| self.replication.info(&self.world, other)).collect(),
            resume: secret.map(|secret| secret.0.to_vec().into()).unwrap_or_default(),
            messages_taken,
            ..self.greeting(&player)
        };
        let with_pack = wants_pack && login.have_pack != self.catalogue.pack_hash;
        self.mail
            .push(Mail { stream: self.catalogue.answer(Occasion::Login, &personal, with_pack), ..Mail::empty(from) });
        self.players.insert(from, player);
        Ok(())
    }

    /// What is a player's own in the answer to its login, and in the news of a reload.
    pub(super) fn greeting(&mut self, player: &Player) -> LoginRes {
        let actor = self.world.actor(player.actor).filter(|_| player.subscriber.line.is_some());
        LoginRes {
            my_player: self.replication.info(&self.world, player.actor),
            acknowledged: player.intake.acknowledged(),
            acted: player.intake.acknowledged().wrapping_sub(player.intake.sequences_waiting()),
            own: actor.map(|actor| compact::Own::bytes_of(&actor.motor).into()).unwrap_or_default(),
            beat: self.beat,
            epoch: self.epoch,
            ..LoginRes::default()
        }
    }

    fn join(&mut self, login: &Login) -> Result<ActorId, String> {
        let (name, role) = (checked_name(&login.name)?.into(), role_of(self.world.pack(), login)?);
        self.world.join(Join { name, role, ..Join::default() }).map_err(|rejected| rejected.to_string())
    }

    /// Takes the player with that secret from its old connection, which may still be open.
    fn take_over(&mut self, shown: &[u8]) -> Option<Player> {
        let has_it = |player: &Player| {
            player.secret.is_some_and(|secret| secret.0.ct_eq(shown).into()) && self.world.actor(player.actor).is_some()
        };
        if let Some((to, player)) = self.players.extract_if(.., |_, player| has_it(player)).next() {
            self.mail.push(Mail { close: true, ..Mail::empty(to) });
            return Some(player);
        }
        let index = self.absent.iter().position(|(_, player)| has_it(player))?;
        Some(self.absent.swap_remove(index).1)
    }

    /// The actor of a player who may come back stands where it is for a while.
    pub(super) fn log_out(&mut self, from: ConnectionId, may_return: bool) {
        let Some(mut player) = self.players.remove(&from) else { return };
        tracing::debug!(actor = %player.actor, may_return, "logged out");
        self.pictures.retain(|picture| picture.client != player.actor);
        let rules = &self.world.pack().rules;
        let beats =
            if may_return && player.secret.is_some() { rules.ticks_for_ms(rules.reconnect_grace_ms) } else { 0 };
        if beats == 0 {
            let _ = self.world.apply(&Command::Leave(player.actor));
        } else {
            player.intake.offer(Waiting { order: Order::Stop, ..Waiting::default() });
            self.absent.push((self.beat + u64::from(beats), player));
        }
    }

    pub(super) fn give_up_on_the_absent(&mut self) {
        for (_, player) in self.absent.extract_if(.., |&mut (until, _)| until <= self.beat) {
            let _ = self.world.apply(&Command::Leave(player.actor));
        }
    }
}

fn checked_name(name: &str) -> Result<&str, String> {
    if name.chars().count() > MAX_NAME_CHARS {
        Err(format!("the name is longer than {MAX_NAME_CHARS} characters"))
    } else if name.contains(char::is_control) {
        Err("the name has a control character".into())
    } else {
        Ok(if name.trim().is_empty() { "player" } else { name })
    }
}

/// A monster's role is not for players, unless the game has no other.
fn role_of(pack: &Pack, login: &Login) -> Result<RoleIndex, String> {
    let mut playable = (0..).map(RoleIndex).zip(&pack.roles).filter(|(_, role)| role.temper.is_none());
    let some: Vec<_> = playable.clone().take(16).map(|(_, role)| role.name.as_str()).collect();
    match playable.find(|(_, role)| login.role.is_empty() || role.name == login.role) {
        Some((role, _)) => Ok(role),
        None if login.role.is_empty() => Ok(RoleIndex(0)),
        None => Err(format!("the game has no role {:?} for players; it has {}", login.role, some.join(", "))),
    }
}
