//! What clients are told about the game, at login and after a reload.

use bytes::Bytes;
use hitframe_shared::State;
use hitframe_shared::motion::fingerprint;
use hitframe_shared::pack::Pack;
use hitframe_shared::wire::{LoginRes, RoleInfo, SkillEvent, SkillInfo, StateAnimation};
use prost::Message;
use prost::encoding::{WireType, encode_key, encode_varint};

/// Each is its field of `ServerMessage`.
#[derive(Clone, Copy, Debug)]
pub enum Occasion {
    Login = 1,
    Reload = 8,
}

/// The parts of the answer that are the same for everyone. They are encoded once, since a pack can be megabytes.
#[derive(Clone, Debug)]
pub struct Catalogue {
    game: Bytes,
    pack: Bytes,
    pub pack_hash: u64,
}

impl Catalogue {
    pub fn new(pack: &Pack) -> Self {
        let rules = &pack.rules;
        let skills = pack.skills.iter().map(|skill| SkillInfo {
            id: skill.id.0,
            name: skill.name.clone(),
            animation: skill.animation.clone(),
            seconds: rules.ticks_for(skill.length) as f32 * rules.tick_seconds(),
            cooldown_seconds: rules.ticks_for_frames(skill.cooldown_frames) as f32 * rules.tick_seconds(),
            cost: skill.cost,
            events: skill
                .events
                .iter()
                .map(|event| SkillEvent {
                    name: event.name.clone(),
                    seconds: (event.frame - 1) as f32 / rules.frame_rate as f32,
                })
                .collect(),
        });
        let roles = pack.roles.iter().map(|role| {
            let animation = |state: State| {
                Some(StateAnimation { state: state.name().into(), animation: role.animations.of(state)?.into() })
            };
            RoleInfo {
                name: role.name.clone(),
                max_hp: role.hp,
                skill_ids: role.skills.iter().map(|id| id.0).collect(),
                follow_up_ids: role.follow_ups.iter().map(|id| id.0).collect(),
                max_resource: role.resource.map_or(0.0, |pool| pool.most),
                max_guard: role.guard.map_or(0.0, |pool| pool.most),
                monster: role.temper.is_some(),
                animations: State::ALL.into_iter().filter_map(animation).collect(),
            }
        });
        let file = pack.to_bytes();
        let game = LoginRes {
            pack_hash: Pack::digest_of(&file),
            motion: fingerprint(pack),
            result: true,
            tick_rate: rules.tick_rate,
            send_rate: rules.updates_per_second(),
            view_range: rules.view_range,
            skills: skills.collect(),
            roles: roles.collect(),
            ..LoginRes::default()
        };
        let pack = LoginRes { pack: file.into(), ..LoginRes::default() };
        Self { game: game.encode_to_vec().into(), pack: pack.encode_to_vec().into(), pack_hash: game.pack_hash }
    }

    /// The stream bytes of one whole answer. The fields of a Protobuf message may simply be laid end to end.
    pub fn answer(&self, occasion: Occasion, personal: &LoginRes, with_pack: bool) -> Vec<Bytes> {
        let pack = if with_pack { self.pack.clone() } else { Bytes::new() };
        let length = personal.encoded_len() + self.game.len() + pack.len();
        let mut field = Vec::new();
        encode_key(occasion as u32, WireType::LengthDelimited, &mut field);
        encode_varint(length as u64, &mut field);
        let mut head = Vec::new();
        encode_varint((field.len() + length) as u64, &mut head);
        head.extend(field);
        personal.encode_raw(&mut head);
        vec![head.into(), self.game.clone(), pack]
    }
}
