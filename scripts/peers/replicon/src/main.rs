//! bevy_replicon's side of the replication benchmark, as lean as it goes: one packed component, one thread, and no
//! plugin that the server can do without.
//!
//! The first client is a real one, and is checked after every update. The others only acknowledge, with the same bytes
//! as it does, so that a thousand client worlds do not push the server out of the processor's cache.

mod interest;
#[path = "../../../../server/benches/replication/measure.rs"]
mod measure;
mod pose;
#[path = "../../../../server/benches/replication/workload.rs"]
mod workload;

use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;
use bevy::state::app::StatesPlugin;
use bevy::time::TimePlugin;
use bevy_replicon::bytes::Bytes;
use bevy_replicon::prelude::*;
use bevy_replicon::shared::backend::channels::{ClientChannel, ServerChannel};
use bevy_replicon::shared::server_entity_map::ServerEntityMap;

use interest::{Interest, View};
use pose::Pose;
use workload::{DATAGRAM_BYTES, Delivered, Replication, SPEED, UPDATE_RATE, Work};

struct Replicon {
    server: App,
    witness: App,
    range: Option<f32>,
    actors: Vec<Entity>,
    clients: Vec<Entity>,
    sent: Vec<(Entity, usize, Bytes)>,
    acks: Vec<(Entity, Bytes)>,
}

fn app(plugins: impl PluginGroup) -> App {
    let mut app = App::new();
    let plugins = plugins.build().set(RepliconSharedPlugin { auth_method: AuthMethod::None });
    app.add_plugins((TimePlugin, StatesPlugin, plugins)).replicate::<Pose>().finish();
    app
}

impl Replicon {
    fn pose(&self, actor: usize) -> Pose {
        *self.server.world().get(self.actors[actor]).expect("every actor has one")
    }

    /// Has the real client take its messages, and checks what it acknowledges and what it then sees.
    fn check_witness(&mut self, acks: &[u8]) {
        let mut messages = self.witness.world_mut().resource_mut::<ClientMessages>();
        for (_, channel, message) in self.sent.iter().filter(|(to, ..)| *to == self.clients[0]) {
            messages.insert_received(*channel, message.clone());
        }
        self.witness.update();
        let mut messages = self.witness.world_mut().resource_mut::<ClientMessages>();
        assert_eq!(messages.drain_sent().flat_map(|(_, bytes)| bytes).collect::<Vec<_>>(), acks);

        let (world, eye) = (self.witness.world(), self.pose(0).place);
        let copies = world.resource::<ServerEntityMap>().to_client();
        for (actor, entity) in self.actors.iter().enumerate() {
            let (truth, seen) = (self.pose(actor), copies.get(entity).and_then(|&copy| world.get::<Pose>(copy)));
            let in_view = self.range.is_none_or(|range| truth.place.distance_squared(eye) <= range * range);
            assert_eq!(seen.map(|seen| seen.is_within_2_cm_of(truth)), in_view.then_some(true), "actor {actor}");
        }
    }
}

impl Replication for Replicon {
    fn new(work: Work, places: &[[f32; 2]]) -> Self {
        let plugins = RepliconPlugins.set(ServerPlugin::new(PostUpdate));
        let mut server = app(plugins.disable::<ClientPlugin>().disable::<ClientMessagePlugin>());
        let mut witness = app(RepliconPlugins.build().disable::<ServerPlugin>().disable::<ServerMessagePlugin>());
        server.world_mut().resource_mut::<NextState<ServerState>>().set(ServerState::Running);
        witness.world_mut().resource_mut::<NextState<ClientState>>().set(ClientState::Connected);
        server.update();
        witness.update();

        let world = server.world_mut();
        let actors = places.iter().map(|&place| (Replicated, Pose { place: place.into(), yaw: 0.0 }));
        let actors: Vec<_> = world.spawn_batch(actors).collect();
        let clients = (0..work.clients).map(|_| world.spawn(ConnectedClient { max_size: DATAGRAM_BYTES }).id());
        let clients: Vec<_> = clients.collect();
        if let Some(range) = work.range {
            Interest::add_to(&mut server, range, &actors, &clients);
        }
        Self { server, witness, range: work.range, actors, clients, sent: Vec::new(), acks: Vec::new() }
    }

    fn place(&self, actor: usize) -> [f32; 2] {
        self.pose(actor).place.into()
    }

    fn run(&mut self, yaws: &[f32]) {
        for (&actor, &yaw) in self.actors.iter().zip(yaws) {
            let mut pose = self.server.world_mut().get_mut::<Pose>(actor).expect("every actor has one");
            *pose = Pose { place: pose.place + Vec2::from(yaw.sin_cos()) * SPEED / UPDATE_RATE as f32, yaw };
        }
    }

    fn replicate(&mut self) {
        let mut messages = self.server.world_mut().resource_mut::<ServerMessages>();
        for (client, acks) in self.acks.drain(..) {
            messages.insert_received(client, ClientChannel::MutationAcks, acks);
        }
        self.server.update();
        self.sent.extend(self.server.world_mut().resource_mut::<ServerMessages>().drain_sent());
    }

    fn deliver(&mut self) -> Delivered {
        let mut acks = EntityHashMap::<Vec<u8>>::default();
        for (to, _, message) in self.sent.iter().filter(|sent| sent.1 == usize::from(ServerChannel::Mutations)) {
            assert!(message.len() <= DATAGRAM_BYTES);
            // A message's index follows its byte of flags.
            acks.entry(*to).or_default().extend(&message[1..3]);
        }
        self.check_witness(acks.get(&self.clients[0]).map_or(&[], Vec::as_slice));
        self.acks.extend(acks.into_iter().map(|(client, acks)| (client, acks.into())));

        let views = self.clients.iter().map(|&client| self.server.world().get::<View>(client));
        let visible = views.map(|view| view.map_or(self.actors.len(), |view| view.seen.len())).sum();
        Delivered { bytes: self.sent.drain(..).map(|(.., message)| message.len()).sum(), visible }
    }
}

fn main() {
    measure::main::<Replicon>();
}
