//! A client with nothing but QUIC and Protobuf, which only reads.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard};

use hitframe_client::quic::{Network, read_message, write_message};
use hitframe_client::{ActorId, LinkHandle, Login};
use hitframe_shared::limits::MAX_SERVER_MESSAGE_BYTES;
use hitframe_shared::wire::{ALPN, ClientMessage, LoginRes, ServerMessage, client_message, server_message};
use prost::Message;
use quinn::Connection;

use crate::stage::Stage;
use crate::user::eventually;

#[derive(Default)]
pub struct Heard {
    /// For each datagram, by how many ticks the server was ahead of it as it arrived.
    pub ages: Vec<u64>,
    pub hp: BTreeMap<ActorId, i32>,
}

pub struct Plain {
    pub answer: LoginRes,
    pub connection: Connection,
    heard: Arc<Mutex<Heard>>,
    _network: Network,
}

impl Plain {
    pub fn join(stage: &Stage, login: Login, link: impl Into<Option<LinkHandle>>) -> Self {
        let network = Network::new(stage.server.address(), ALPN, link).unwrap();
        let (dialling, (done, joined)) = (network.dial(), crossbeam_channel::bounded(1));
        let (heard, hand) = (Arc::<Mutex<Heard>>::default(), stage.hand.clone());
        let notes = heard.clone();
        network.spawn(async move {
            let connection = dialling.await.unwrap();
            let (mut send, mut receive) = connection.open_bi().await.unwrap();
            let login = ClientMessage::from(client_message::Body::Login(login));
            write_message(&mut send, &login.encode_to_vec()).await.unwrap();
            let answer = read_message(&mut receive, MAX_SERVER_MESSAGE_BYTES).await.unwrap();
            done.send((ServerMessage::decode(&*answer).unwrap().body, connection.clone())).unwrap();
            while let Ok(bytes) = connection.read_datagram().await {
                if let Ok(ServerMessage { body: Some(server_message::Body::Update(update)) }) = Message::decode(bytes) {
                    let mut notes = notes.lock().unwrap();
                    notes.ages.push(hand.tick().saturating_sub(update.tick));
                    notes.hp.extend(update.actors.iter().map(|actor| (actor.actor_id.into(), actor.hp)));
                }
            }
        });
        let (body, connection) = eventually("the login is answered", || joined.try_recv().ok());
        let Some(server_message::Body::LoginRes(answer)) = body else { panic!("{body:?}") };
        Self { answer: *answer, connection, heard, _network: network }
    }

    pub fn heard(&self) -> MutexGuard<'_, Heard> {
        self.heard.lock().unwrap()
    }
}
