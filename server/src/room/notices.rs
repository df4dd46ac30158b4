//! What players hear on their streams beside comings and goings: verdicts, custom messages and reloads.

use std::collections::BTreeMap;
use std::sync::Arc;

use bytes::Bytes;
use hitframe_shared::VerdictKind;
use hitframe_shared::pack::Pack;
use hitframe_shared::wire::{self, ServerMessage, server_message};
use hitframe_sim::Command;
use prost::Message;

use super::catalogue::{Catalogue, Occasion};
use super::{Mail, Room};

impl Room {
    /// Replaces the game between two ticks, or says why the old one runs on. Viewers are shown that reason.
    pub fn reload(&mut self, baked: Result<Arc<Pack>, String>) -> Result<(), String> {
        let outcome = baked.and_then(|pack| self.adopt(pack));
        self.reload_error = outcome.as_ref().err().map(|error| error.as_str().into());
        self.reloads += 1;
        outcome
    }

    /// Why the last reload was refused, if it was.
    pub fn reload_error(&self) -> Option<Arc<str>> {
        self.reload_error.clone()
    }

    fn adopt(&mut self, pack: Arc<Pack>) -> Result<(), String> {
        if pack == *self.world.pack() {
            return Ok(());
        }
        self.world.apply(&Command::Reload(pack.clone())).map_err(|rejected| rejected.to_string())?;
        self.catalogue = Catalogue::new(&pack);
        self.epoch += 1;
        self.replication.reload(&self.world, self.players.iter_mut(), &mut self.mail);
        self.residents.study(&pack);
        let players = std::mem::take(&mut self.players);
        for (&to, player) in &players {
            let personal = self.greeting(player);
            let stream = self.catalogue.answer(Occasion::Reload, &personal, player.wants_pack);
            self.mail.push(Mail { stream, ..Mail::empty(to) });
        }
        self.players = players;
        Ok(())
    }

    /// Passes on what the game's own rules have sent, and hangs up on the players whose actors they have removed.
    pub(super) fn forward_from_rules(&mut self) {
        let mut by_actor = None;
        for (to, message) in self.world.take_messages() {
            let body =
                server_message::Body::Custom(wire::CustomMessage { name: message.name, data: message.data.into() });
            let bytes = Bytes::from(ServerMessage::from(body).encode_length_delimited_to_vec());
            let by_actor: &BTreeMap<_, _> =
                by_actor.get_or_insert_with(|| self.players.iter().map(|(&to, player)| (player.actor, to)).collect());
            let addressees = to.map_or(by_actor.range(..), |actor| by_actor.range(actor..=actor));
            self.mail.extend(addressees.map(|(_, &to)| Mail { stream: vec![bytes.clone()], ..Mail::empty(to) }));
        }
        let removed = self.players.extract_if(.., |_, player| self.world.actor(player.actor).is_none());
        self.mail.extend(removed.map(|(to, _)| Mail { close: true, ..Mail::empty(to) }));
    }

    pub(super) fn notify_verdicts(&mut self) {
        let mut listeners = self.players.iter().filter(|(_, player)| player.wants_notices).peekable();
        if listeners.peek().is_none() {
            return;
        }
        let touches = self.world.verdicts().iter().filter(|verdict| verdict.kind != VerdictKind::Missed);
        let mut by_party: Vec<_> =
            touches.flat_map(|verdict| [(verdict.attacker, verdict), (verdict.target, verdict)]).collect();
        by_party.sort_by_key(|&(party, _)| party);
        for (&to, player) in listeners {
            let first = by_party.partition_point(|&(party, _)| party < player.actor);
            for (_, verdict) in by_party[first..].iter().take_while(|&&(party, _)| party == player.actor) {
                let notice = wire::VerdictNotice {
                    tick: verdict.tick.0,
                    attacker: verdict.attacker.into(),
                    target: verdict.target.into(),
                    skill_id: self.world.pack()[verdict.skill].id.0,
                    verdict: verdict.kind.name().into(),
                    damage: verdict.damage,
                    started_tick: verdict.skill_started.0,
                    swing: verdict.swing.into(),
                    part: self.world.pack().part_name(verdict.part).into(),
                    projectile: verdict.projectile,
                };
                self.mail.push(Mail::on_stream(to, server_message::Body::Verdict(notice)));
            }
        }
    }
}
