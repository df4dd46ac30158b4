//! Sessions on a simulated link that changes under them, over real sockets.

use std::time::Duration;

use hitframe_client::{Client, Dialer, Link, LinkHandle, Order, State};

use crate::network::player;
use crate::stage::{Stage, join, lagging, tap};
use crate::user::{User, eventually};

/// Proves both directions: `witness` sees the order obeyed, and `client` hears from the server afterwards.
fn is_obeyed(client: &mut Client, witness: &mut Client, order: Order, state: State) {
    client.order(order).unwrap();
    eventually("the order is obeyed", || {
        client.draw().unwrap();
        witness.draw().unwrap().actor(client.me()).filter(|actor| actor.state == state).map(drop)
    });
    let updates = client.stats().updates;
    eventually("updates come", || client.draw().map(|_| client.stats().updates > updates + 3).unwrap().then_some(()));
}

#[test]
fn a_changed_address_does_not_drop_the_session() {
    let user = User::new();
    let server = user.serve();
    let mut witness = player(&server, "witness");
    for link in [Link::default(), Link { round_trip: Duration::from_millis(60), loss: 0.05, ..Link::default() }] {
        let dialer = Dialer::new(&server.address, link).unwrap();
        let mut client = join(&dialer);
        for (order, state) in [(Order::walk(0.0), State::Walk), (Order::Stop, State::Idle)] {
            dialer.rebind().unwrap();
            is_obeyed(&mut client, &mut witness, order, state);
        }
    }
}

#[test]
fn a_link_is_slowed_cut_and_mended_while_it_is_in_use() {
    let user = User::new();
    let server = user.serve();
    let (link, mut witness) = (LinkHandle::new(Link::default()), player(&server, "witness"));
    let mut client = join(&Dialer::new(&server.address, link.clone()).unwrap());
    link.set(Link { round_trip: Duration::from_millis(200), ..Link::default() });
    eventually("the round trip grows", || {
        // QUIC times only what is acknowledged, so the client must have something to say.
        client.order(Order::Stop).and_then(|()| client.draw()).unwrap();
        (client.round_trip().as_millis() > 150).then_some(())
    });

    link.set(Link { blackout: true, ..Link::default() });
    eventually("updates stop", || {
        let (before, witnessed) = (client.stats().updates, witness.stats().updates);
        eventually("others get theirs", || (witness.stats().updates > witnessed + 10).then_some(()));
        (client.stats().updates == before).then_some(())
    });
    link.set(Link::default());
    is_obeyed(&mut client, &mut witness, Order::walk(0.0), State::Walk);
}

#[test]
fn each_tap_acts_once_at_no_latency_and_under_loss_duplication_and_reordering() {
    const TAPS: u32 = 90;
    let stage = Stage::new("");
    for link in [
        Link::default(),
        Link { jitter: Duration::from_millis(30), duplication: 0.2, reordering: 0.2, ..lagging(60, 0.2) },
    ] {
        let mut client = join(&stage.dialer(link));
        for number in 0..TAPS {
            client.order(tap(number)).unwrap();
            // Some share a tick, and some have a move order between them.
            if number % 3 == 0 {
                client.order(Order::walk(number as f32)).unwrap();
                stage.wait_ticks(2);
            }
        }
        eventually("all are acknowledged", || (client.stats().skill_orders_unacknowledged == 0).then_some(()));
        stage.wait_for_last_orders(&mut client);
        assert_eq!(stage.taps_of(client.me()), Vec::from_iter(0..TAPS));
    }
}

#[test]
fn an_update_takes_one_packet_each_way_and_the_round_trip_stays_true() {
    let stage = Stage::new("");
    // So that every update has bytes on the stream too.
    stage.each_tick(|world| {
        if world.tick().0.is_multiple_of(2) {
            world.send(None, "news", [0; 20]).unwrap();
        }
    });
    let mut client = join(&stage.dialer(lagging(100, 0.0)));
    // A thread that was held up sends late, and its acknowledgements then leave alone.
    eventually("sixty updates take few more packets", || {
        let (before, updates) = (client.traffic(), client.stats().updates);
        eventually("updates come", || (client.stats().updates >= updates + 60).then_some(()));
        let (after, most) = (client.traffic(), (client.stats().updates - updates) * 11 / 10);
        (after.packets_down - before.packets_down <= most && after.packets_up - before.packets_up <= most).then_some(())
    });
    let frames = stage.server.tap().frames;
    eventually("the server does not count the wait of an acknowledgement", || {
        let picture = client.draw().unwrap();
        client.report_drawn(picture.poses());
        frames.try_iter().last()?.pictures.iter().any(|it| (100.0..110.0).contains(&it.round_trip_ms)).then_some(())
    });
}
