//! What comes on the stream.

use glam::IVec3;
use hitframe_shared::compact::{Bits, Happening, Happenings, Own, Reader, unwrapped};
use hitframe_shared::wire::{LoginRes, PlayerInfo, PlayerOnlineSync, ServerMessage, server_message};
use hitframe_shared::{PartIndex, SkillIndex, Tick, VerdictKind};

use super::events::timeline;
use super::prediction::Prediction;
use super::projectiles::Flight;
use super::{Catalogue, Event, ProjectilePicture, Session, Touch};
use crate::Error;

impl Session {
    /// Takes a message from the stream. After an error the session cannot go on.
    pub fn handle_stream(&mut self, message: ServerMessage) -> Result<(), Error> {
        match message.body {
            Some(server_message::Body::Online(PlayerOnlineSync { in_or_out, player: Some(player), view_only })) => {
                let actor = player.actor_id.into();
                if in_or_out {
                    self.add(player, !view_only);
                } else if self.actors.go(actor) {
                    self.events.note(Event::Went { actor, quit: !view_only });
                }
            }
            Some(server_message::Body::Happenings(bytes)) => {
                let happenings = Happenings::read(&mut Reader::new(&bytes), 0);
                let Happenings { tick, list } =
                    happenings.ok_or_else(|| Error::Protocol("unreadable events".into()))?;
                let tick = unwrapped(tick.into(), 16, self.playheads.anchor.tick);
                list.into_iter().for_each(|(age, it)| _ = self.happen(Tick(tick.saturating_sub(age.into())), it));
            }
            Some(server_message::Body::Custom(message)) => self.events.note(Event::Message(message)),
            Some(server_message::Body::MessagesTaken(taken)) => self.messages.hear(taken),
            Some(server_message::Body::Details(details)) => self.actors.hear_details(details),
            Some(server_message::Body::Reloaded(game)) => self.reload(&game)?,
            _ => {}
        }
        Ok(())
    }

    pub(super) fn add(&mut self, player: PlayerInfo, joined: bool) {
        self.events.note(Event::Came { actor: player.actor_id.into(), joined });
        self.actors.come(player, &self.catalogue);
    }

    fn reload(&mut self, game: &LoginRes) -> Result<(), Error> {
        let (catalogue, tick) = (Catalogue::new(game, None)?, Tick(game.my_player.as_ref().map_or(0, |me| me.tick)));
        self.actors.reload(&self.catalogue, &catalogue, tick, &mut self.blocker);
        let motor = Own::motor_in(&game.own, &catalogue.pack).filter(|_| self.predicts);
        self.outbox.forget_acted(game.acted);
        self.prediction = motor.map(|motor| Prediction::new(tick, motor));
        (self.catalogue, self.epoch) = (catalogue, game.epoch);
        self.events.forget_cues();
        self.events.note(Event::Reloaded);
        Ok(())
    }

    /// Nothing if it names what the client does not know.
    fn happen(&mut self, tick: Tick, happening: Happening) -> Option<()> {
        let (pack, actors) = (&*self.catalogue.pack, &self.actors);
        let skill_at = |place: u32| pack.skills.get(place as usize).map(|skill| (SkillIndex(place as u16), skill));
        let named = |slot: Option<u32>| actors.in_slot(slot?);
        let (parties, event) = match happening {
            Happening::Verdict { target, attacker, kind, skill, age, swing, part, projectile, damage, held, at } => {
                let touch = Touch {
                    tick: tick.0,
                    held_ticks: held,
                    kind: *VerdictKind::ALL.get(kind as usize)?,
                    attacker: named(attacker),
                    target: actors.in_slot(target)?,
                    skill: skill_at(skill)?.1.id,
                    started_tick: tick.0.saturating_sub(age.into()),
                    swing,
                    part: pack.part_name(PartIndex(part as u16)).into(),
                    projectile,
                    damage,
                    offset: IVec3::from(at).as_vec3() * Happening::TOUCH_STEP,
                };
                ([Some(touch.target), touch.attacker.filter(|_| !projectile)], Event::Verdict(touch))
            }
            Happening::Died { actor, killer } => {
                let (actor, killer) = (actors.in_slot(actor)?, named(killer));
                ([Some(actor), None], Event::Died { actor, killer })
            }
            Happening::Timeline { actor, skill, event } => {
                let (actor, index) = (actors.in_slot(actor)?, event as usize);
                let (skill, _) = skill_at(skill).filter(|(_, skill)| index < skill.events.len())?;
                if actor == self.me && self.events.confirm(skill, index) {
                    return Some(());
                }
                ([Some(actor), None], timeline(pack, actor, skill, index))
            }
            Happening::Fired { id, owner, skill, row, flown, pos, velocity } => {
                let (shot, tick) = (skill_at(skill)?.1.shots.get(row as usize)?, tick.0 as f64);
                let [position, velocity] = [pos, velocity].map(|it| IVec3::from(it).as_vec3() * Happening::FLIGHT_STEP);
                let (id, owner, name) = (id.into(), named(owner), shot.name.as_str().into());
                let known = (tick, ProjectilePicture { id, owner, name, position, velocity });
                let during = tick - f64::from(flown)..f64::INFINITY;
                self.projectiles.add(Flight { during, known, gravity: shot.gravity });
                return Some(());
            }
            Happening::Ended { id } => {
                // It ended somewhere between two updates.
                self.projectiles.end(id.into(), tick.0 as f64 - f64::from(self.catalogue.ticks_per_update()) / 2.0);
                return Some(());
            }
        };
        // The own actor is drawn ahead of the server, so its events are already due.
        if self.prediction.is_some() && parties.contains(&Some(self.me)) {
            self.events.note(event);
        } else {
            self.events.note_at(tick, event);
        }
        Some(())
    }
}
