//! Coming back as the same actor, and what is left when a client does not.

use std::sync::Arc;

use hitframe::{ActorId, State};
use hitframe_client::quic::{crypto_provider, digest_of, write_message};
use hitframe_client::{Address, Client, Dialer, Error, Link, Login, Order, Session};
use hitframe_shared::wire::{ALPN, LoginRes, ServerMessage, server_message};
use prost::Message;
use quinn::crypto::rustls::QuicServerConfig;
use quinn::{ConnectionError, Endpoint, ServerConfig};

use crate::network::player;
use crate::plain::Plain;
use crate::stage::{Stage, has_resumed, join, lagging, shows, tap};
use crate::user::{User, eventually};

/// So that an actor who waits for its player cannot pass for one that has gone.
const LONG_GRACE: &str = "reconnect_grace_ms = 600000";

fn state_of(stage: &Stage, actor: ActorId) -> Option<State> {
    stage.with_world(move |world| world.actor(actor).map(|actor| actor.motor.state()))
}

fn cut() -> Link {
    Link { blackout: true, ..Link::default() }
}

#[test]
fn a_login_takes_over_from_a_connection_that_lives_and_sees_what_a_newcomer_does() {
    let stage = Stage::new("");
    stage.spawn_crowd(20);
    let (mut old, leaver) = (join(&stage.dialer(None)), join(&stage.dialer(None)));
    old.order(tap(0)).and_then(|()| old.send("note", &[0])).unwrap();
    eventually("both have come", || (stage.taps_of(old.me()).len() + stage.messages().len() == 2).then_some(()));
    stage.stir();
    stage.scratch();
    drop(leaver);

    let mut heir = Client::connect(stage.server.address(), old.login_to_resume()).unwrap();
    let reason = eventually("the old client ends", || old.draw().err()).to_string();
    assert!(heir.me() == old.me() && reason.contains("come back on another connection"), "{reason}");
    drop(old);

    let mut newcomer = join(&stage.dialer(None));
    let truth = stage.halt();
    assert_eq!(truth.len(), 22);
    eventually("both pictures are the truth", || {
        [&mut heir, &mut newcomer].into_iter().all(|client| shows(&client.draw().unwrap(), &truth)).then_some(())
    });
    heir.order(tap(1)).and_then(|()| heir.send("note", &[1])).unwrap();
    stage.wait_for_last_orders(&mut heir);
    assert_eq!((stage.taps_of(heir.me()), stage.messages()), (vec![0, 1], vec![vec![0], vec![1]]));
}

#[test]
fn a_long_outage_resumes_the_same_actor_and_orders_and_messages_act_once() {
    let stage = Stage::new(LONG_GRACE);
    let (mut client, link) = stage.guest();
    let mut walker = join(&stage.dialer(link.clone()));
    walker.order(Order::walk(0.0)).unwrap();
    let (me, note) = (client.me(), |number: u32| number.to_le_bytes().to_vec());
    // More than a client keeps, and the last have arrived without its hearing so.
    link.set(lagging(200, 0.0));
    (0..270).for_each(|number| eventually("there is room", || client.send("note", &note(number)).ok()));
    client.order(tap(0)).and_then(|()| client.order(Order::walk(0.0))).unwrap();
    eventually("they arrive", || (stage.messages().len() == 270).then_some(()));
    eventually("both walk", || {
        [me, walker.me()].iter().all(|&it| state_of(&stage, it) == Some(State::Walk)).then_some(())
    });

    link.set(cut());
    (270..280).for_each(|number| client.send("note", &note(number)).unwrap());
    client.order(tap(1)).unwrap();
    eventually("the server gives both connections up", || (stage.status().clients == 0).then_some(()));
    for actor in [me, walker.me()] {
        eventually("the server stops it", || state_of(&stage, actor).filter(|&state| state == State::Idle));
    }
    stage.wait_ticks(30);
    client.send("note", &note(280)).and_then(|()| client.order(tap(2))).unwrap();
    link.set(Link::default());
    eventually("it resumes", || client.draw().map(|_| has_resumed(&mut client)).unwrap().then_some(()));
    eventually("a walk that is held goes on", || state_of(&stage, walker.me()).filter(|&state| state == State::Walk));
    eventually("the messages arrive", || (stage.messages().len() > 280).then_some(()));
    stage.wait_for_last_orders(&mut client);
    assert_eq!((client.me(), stage.status().actors, stage.taps_of(me)), (me, 2, vec![0, 1, 2]));
    assert_eq!(stage.messages(), Vec::from_iter((0..=280).map(note)));
}

#[test]
fn past_the_grace_the_actor_is_gone_and_the_client_is_told_why() {
    let stage = Stage::new("reconnect_grace_ms = 300");
    let (mut client, link) = stage.guest();
    link.set(cut());
    assert_eq!(
        eventually("the client gives up", || client.draw().err()),
        Error::Disconnected("the other end stopped answering, and was not reached again within 300 ms".into())
    );
    eventually("the actor has gone", || state_of(&stage, client.me()).is_none().then_some(()));
    let refused = Client::connect(stage.server.address(), client.login_to_resume()).unwrap_err();
    assert!(matches!(&refused, Error::Refused(reason) if reason.contains("is over")), "{refused}");
}

#[test]
fn a_restarted_server_tells_its_old_clients_without_their_waiting_for_a_timeout() {
    let user = User::new();
    let server = user.serve();
    let (mut client, place) = (player(&server, "guest"), server.address.place());
    drop(server);
    let mut restarted = user.spawn(&["serve", "--headless", "--listen", &place]);
    restarted.first_line();
    let refused = eventually("the client ends", || client.draw().err());
    assert!(matches!(&refused, Error::Refused(reason) if reason.contains("restarted")), "{refused}");
    let tick = user.run(&["ctl", &place, "status", "--json"]).json()["tick"].as_u64().unwrap();
    assert!(tick < 8 * 60, "it took {tick} ticks");
}

#[test]
fn dropping_a_client_or_a_login_frees_its_actor_though_the_dialer_lives() {
    let stage = Stage::new(LONG_GRACE);
    let dialer = stage.dialer(None);
    let (client, joining) = (join(&dialer), dialer.join(Login::default()));
    eventually("both are in", || (stage.status().clients == 2).then_some(()));
    drop((client, joining, join(&stage.dialer(lagging(50, 0.0)))));
    eventually("all have gone", || (stage.status().actors == 0).then_some(()));
}

/// Stands in for a server of another release: gives one client `answer`, and returns how the connection ends.
fn answer_once(answer: LoginRes, visit: impl FnOnce(Address) + Send) -> ConnectionError {
    let made = rcgen::generate_simple_self_signed(["localhost".into()]).unwrap();
    let mut tls = rustls::ServerConfig::builder_with_provider(crypto_provider())
        .with_safe_default_protocol_versions()
        .and_then(|tls| {
            tls.with_no_client_auth().with_single_cert(vec![made.cert.der().clone()], made.signing_key.into())
        })
        .unwrap();
    tls.alpn_protocols = vec![ALPN.to_vec()];
    let config = ServerConfig::with_crypto(Arc::new(QuicServerConfig::try_from(tls).unwrap()));
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    let endpoint = runtime.block_on(async { Endpoint::server(config, "127.0.0.1:0".parse().unwrap()) }).unwrap();
    let (port, digest) = (endpoint.local_addr().unwrap().port(), Some(digest_of(made.cert.der())));
    std::thread::scope(|scope| {
        scope.spawn(move || visit(Address { host: "127.0.0.1".into(), port, digest }));
        runtime.block_on(async {
            let connection = endpoint.accept().await.unwrap().await.unwrap();
            let (mut send, _receive) = connection.accept_bi().await.unwrap();
            let answer = ServerMessage::from(server_message::Body::LoginRes(answer.into()));
            write_message(&mut send, &answer.encode_to_vec()).await.unwrap();
            connection.closed().await
        })
    })
}

#[test]
fn an_sdk_whose_motion_differs_says_so_and_leaves_no_actor_behind() {
    let stage = Stage::new(LONG_GRACE);
    let real = Plain::join(&stage, Session::login(Login::default(), None), None);
    let mut dialer = None;
    let ended = answer_once(LoginRes { motion: !real.answer.motion, ..real.answer.clone() }, |address| {
        // It is kept, since dropping it would close the connection anyway.
        let refused = dialer.insert(Dialer::new(&address, None).unwrap()).join(Login::default()).wait().unwrap_err();
        assert!(matches!(&refused, Error::Refused(reason) if reason.contains("its motion is")), "{refused}");
    });
    let ConnectionError::ApplicationClosed(close) = ended else { panic!("{ended}") };
    assert_eq!(stage.status().actors, 1);
    real.connection.close(close.error_code, &close.reason);
    eventually("the actor has gone", || (stage.status().actors == 0).then_some(()));
}
