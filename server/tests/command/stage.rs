//! A server inside the test, whose world the test can change and read while clients reach it over QUIC.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use hitframe::{ActorId, DebugLink, GameRules, Home, Join, Message, Pose, Rulebook, Server, SkillId, Vec3, World};
use hitframe_client::{Client, Dialer, Event, Link, LinkHandle, Login, Order, Picture};
use hitframe_shared::frame::Status;
use serde::{Deserialize, Serialize};

use crate::user::{User, eventually};

pub const TICK_RATE: u64 = 60;
const CROWD: &str = "one of the crowd";

type Job = Box<dyn FnMut(&mut World) + Send>;

#[derive(Default)]
struct Backstage {
    tick: u64,
    once: Vec<Job>,
    each_tick: Option<Job>,
    taps: BTreeMap<ActorId, Vec<u32>>,
    messages: Vec<Vec<u8>>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Stagehand {
    #[serde(skip)]
    backstage: Arc<Mutex<Backstage>>,
}

impl Stagehand {
    pub fn tick(&self) -> u64 {
        self.backstage.lock().unwrap().tick
    }
}

impl GameRules for Stagehand {
    fn order(&mut self, _: &World, actor: ActorId, order: Order) -> Option<Order> {
        let Order::Skill { target: Some(ActorId(number)), .. } = order else { return Some(order) };
        self.backstage.lock().unwrap().taps.entry(actor).or_default().push(number);
        None
    }

    fn message(&mut self, _: &mut World, _: ActorId, message: &Message) {
        self.backstage.lock().unwrap().messages.push(message.data.clone());
    }

    fn tick(&mut self, world: &mut World) {
        let Backstage { tick, once, each_tick, .. } = &mut *self.backstage.lock().unwrap();
        *tick = world.tick().0;
        once.drain(..).for_each(|mut job| job(world));
        each_tick.iter_mut().for_each(|job| job(world));
    }
}

/// A skill order that the stage notes down by its number.
pub fn tap(number: u32) -> Order {
    Order::Skill { skill: SkillId(1), direction: None, target: Some(ActorId(number)) }
}

pub fn lagging(round_trip_ms: u64, loss: f64) -> Link {
    Link { round_trip: Duration::from_millis(round_trip_ms), loss, ..Link::default() }
}

pub fn join(dialer: &Dialer) -> Client {
    dialer.join(Login { name: "roamer".into(), ..Login::default() }).wait().unwrap()
}

/// Takes all the events that wait.
pub fn has_resumed(client: &mut Client) -> bool {
    std::iter::from_fn(|| client.poll_event()).filter(|event| *event == Event::Resumed).count() > 0
}

/// Each actor's place and health.
pub type Truth = BTreeMap<ActorId, (Vec3, i32)>;

pub fn shows(picture: &Picture, truth: &Truth) -> bool {
    picture.actors.len() == truth.len()
        && picture.actors.iter().all(|actor| {
            truth.get(&actor.id).is_some_and(|&(pos, hp)| actor.hp == hp && actor.pose.pos.distance(pos) <= 0.02)
        })
}

pub struct Stage {
    pub server: Server,
    pub hand: Stagehand,
    pub user: User,
}

impl Stage {
    /// `settings` is the game's `game.toml`.
    pub fn new(settings: &str) -> Self {
        let pack = hitframe_bake::bake_texts(&[
            ("game.toml", settings),
            ("roles.csv", "name,hp,walk_speed,run_speed,body,skills\nknight,100,1,3,capsule 0.2 1.8,tap"),
            ("skills.csv", "id,name,frames\n1,tap,1"),
            ("timeline.csv", "skill,kind,from,to"),
        ]);
        let (user, hand) = (User::new(), Stagehand::default());
        Self { server: user.embed(pack.unwrap(), Rulebook::new(hand.clone())), hand, user }
    }

    pub fn dialer(&self, link: impl Into<Option<LinkHandle>>) -> Dialer {
        Dialer::new(self.server.address(), link).unwrap()
    }

    /// A client that has come in over a clean link, which the test can then spoil.
    pub fn guest(&self) -> (Client, LinkHandle) {
        let link = LinkHandle::new(Link::default());
        (join(&self.dialer(link.clone())), link)
    }

    pub fn status(&self) -> Status {
        DebugLink::connect(self.server.address(), &Home(self.user.path("home")), None).unwrap().ask(None).unwrap()
    }

    pub fn tick(&self) -> u64 {
        self.hand.tick()
    }

    pub fn wait_ticks(&self, ticks: u64) {
        let end = self.tick() + ticks;
        eventually("the ticks have run", || (self.tick() >= end).then_some(()));
    }

    /// Runs `job` at the end of the next tick.
    pub fn with_world<T: Send + 'static>(&self, mut job: impl FnMut(&mut World) -> T + Send + 'static) -> T {
        let (done, outcome) = crossbeam_channel::bounded(1);
        self.hand.backstage.lock().unwrap().once.push(Box::new(move |world| _ = done.send(job(world))));
        eventually("a tick runs", || outcome.try_recv().ok())
    }

    /// Runs `job` at the end of each tick, in place of the one before.
    pub fn each_tick(&self, job: impl FnMut(&mut World) + Send + 'static) {
        self.hand.backstage.lock().unwrap().each_tick = Some(Box::new(job));
    }

    /// Adds `count` actors in one tick, a metre apart and clear of the spawn points.
    pub fn spawn_crowd(&self, count: u32) {
        self.with_world(move |world| {
            for index in 0..count {
                let pos = Vec3::new((index % 50) as f32 - 25.0, 0.0, (index / 50) as f32 + 8.0);
                world.join(Join { name: CROWD.into(), at: Some(Pose { pos, yaw: 0.0 }), ..Join::default() }).unwrap();
            }
        });
    }

    /// Has each of the crowd turn somewhere else for every update.
    pub fn stir(&self) {
        self.each_tick(|world| {
            let turn = world.tick().0 as usize % 2;
            for actor in crowd(world).into_iter().filter(|actor| actor.slot() % 2 == turn) {
                let direction = world.random() * std::f32::consts::TAU;
                world.order(actor, Order::run(direction)).unwrap();
            }
        });
    }

    /// Takes a hit point from each of the crowd.
    pub fn scratch(&self) {
        self.with_world(|world| crowd(world).into_iter().for_each(|actor| world.hurt(actor, 1, None).unwrap()));
    }

    /// Stops the crowd, and says how everyone then stands.
    pub fn halt(&self) -> Truth {
        self.each_tick(|_| {});
        self.with_world(|world| crowd(world).into_iter().for_each(|actor| world.order(actor, Order::Stop).unwrap()));
        self.with_world(|world| world.actors().map(|actor| (actor.id, (actor.motor.pose().pos, actor.hp))).collect())
    }

    /// Waits until all that `client` has ordered has acted, and any repeat has had the time to.
    pub fn wait_for_last_orders(&self, client: &mut Client) {
        let me = client.me();
        client.order(Order::run(0.0)).unwrap();
        eventually("it runs", || {
            self.with_world(move |world| (world.actor(me)?.motor.state() == hitframe::State::Run).then_some(()))
        });
        self.wait_ticks(TICK_RATE / 4);
    }

    pub fn taps_of(&self, actor: ActorId) -> Vec<u32> {
        self.hand.backstage.lock().unwrap().taps.get(&actor).cloned().unwrap_or_default()
    }

    /// The data of the custom messages that players have sent.
    pub fn messages(&self) -> Vec<Vec<u8>> {
        self.hand.backstage.lock().unwrap().messages.clone()
    }
}

fn crowd(world: &World) -> Vec<ActorId> {
    world.actors().filter(|actor| &*actor.name == CROWD).map(|actor| actor.id).collect()
}
