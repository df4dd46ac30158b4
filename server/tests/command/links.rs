//! Sessions on a simulated link that changes under them, over real sockets.

use std::time::Duration;

use hitframe_client::{Client, Dialer, Link, LinkHandle, Login, Order, State};

use crate::network::player;
use crate::user::{User, eventually};

fn join(dialer: &Dialer) -> Client {
    dialer.join(Login { name: "roamer".into(), ..Login::default() }).wait().unwrap()
}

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
