//! Crowds on links that are narrow, lossy or cut.

use hitframe_client::{Client, Link, LinkHandle, Login};
use hitframe_shared::limits::{MAX_CUSTOM_BYTES, MAX_DATAGRAM_BYTES};

use crate::plain::Plain;
use crate::stage::{Stage, TICK_RATE, has_resumed, join, lagging, shows, tap};
use crate::user::eventually;

fn median(mut ages: Vec<u64>) -> u64 {
    ages.sort_unstable();
    ages[ages.len() / 2]
}

fn count_with_hp(client: &mut Client, hp: i32) -> usize {
    client.draw().unwrap().actors.iter().filter(|actor| actor.hp == hp).count()
}

#[test]
fn on_a_throttled_link_updates_stay_young_and_nobody_starves() {
    const CROWD: usize = 300;
    let stage = Stage::new("");
    stage.spawn_crowd(CROWD as u32);
    let (mut sdk, link) = stage.guest();
    let plain = Plain::join(&stage, Login::default(), link.clone());
    stage.stir();
    stage.wait_ticks(TICK_RATE / 2);
    // A sixth of the budget.
    link.set(Link { bandwidth_kbps: Some(80), ..Link::default() });
    stage.wait_ticks(3 * TICK_RATE);

    stage.scratch();
    plain.heard().ages.clear();
    let (start, mut ages) = (stage.tick(), Vec::new());
    eventually("both have heard of everyone again", || {
        ages.push(stage.tick().saturating_sub(sdk.draw().unwrap().tick as u64));
        let counts = [count_with_hp(&mut sdk, 99), plain.heard().hp.values().filter(|&&hp| hp == 99).count()];
        assert!(stage.tick() < start + 20 * TICK_RATE, "{counts:?}");
        (counts == [CROWD; 2] && stage.tick() > start + 2 * TICK_RATE).then_some(())
    });
    let [sdk_age, plain_age] = [ages, plain.heard().ages.clone()].map(median);
    // The SDK's picture also has its drawing delay. A full queue at the router alone is 12 ticks.
    assert!(sdk_age <= TICK_RATE / 2 && plain_age < 12, "{sdk_age} and {plain_age} ticks old");
}

#[test]
fn a_route_that_gets_longer_is_not_throttled_for_long() {
    let stage = Stage::new("");
    stage.spawn_crowd(200);
    let (client, link) = stage.guest();
    stage.stir();
    stage.wait_ticks(TICK_RATE / 2);
    link.set(lagging(400, 0.0));
    let bytes_an_update = || {
        let before = client.stats();
        let after = eventually("updates come", || Some(client.stats()).filter(|it| it.updates >= before.updates + 10));
        (after.actor_bytes - before.actor_bytes) / (after.updates - before.updates)
    };
    // At first it cannot be told from a queue.
    eventually("updates shrink", || (bytes_an_update() < 200).then_some(()));
    let start = client.stats().updates;
    eventually("they grow again", || (bytes_an_update() > 300).then_some(()));
    assert!(client.stats().updates < start + 400);
}

#[test]
fn a_mass_spawn_converges_and_local_drops_are_counted() {
    let stage = Stage::new("view_range = 100\nsend_budget = 0");
    let (mut client, link) = stage.guest();
    stage.spawn_crowd(2_000);
    let truth = stage.halt();
    eventually("all have come", || shows(&client.draw().unwrap(), &truth).then_some(()));

    // With no budget, a cut link soon leaves the server no room for updates.
    let dropped = stage.status().dropped_updates;
    link.set(Link { blackout: true, ..Link::default() });
    stage.stir();
    eventually("drops are counted", || (stage.status().dropped_updates > dropped + 10).then_some(()));
    let truth = stage.halt();
    link.set(Link::default());
    eventually("all stand where they do", || shows(&client.draw().unwrap(), &truth).then_some(()));
}

#[test]
fn loss_never_makes_a_datagram_too_large_in_either_direction() {
    let stage = Stage::new("send_budget = 0");
    stage.spawn_crowd(300);
    let (mut sdk, link) = stage.guest();
    let plain = Plain::join(&stage, Login::default(), link.clone());
    link.set(Link { burst: 3.0, ..lagging(20, 0.15) });
    stage.stir();
    let end = stage.tick() + 3 * TICK_RATE;
    let (mut taps, mut messages) = (0..0, 0);
    eventually("full packets have been lost each way", || {
        // The server passes over a datagram that is no message.
        plain.connection.send_datagram(vec![0xff; MAX_DATAGRAM_BYTES].into()).unwrap();
        if messages < 100 {
            sdk.send("filler", &[0; MAX_CUSTOM_BYTES]).unwrap();
            (taps.end..taps.end + 4).for_each(|number| sdk.order(tap(number)).unwrap());
            (taps.end, messages) = (taps.end + 4, messages + 1);
        }
        (stage.tick() > end && plain.connection.stats().path.lost_packets > 20).then_some(())
    });
    stage.scratch();
    eventually("full updates still come", || {
        let counts = [count_with_hp(&mut sdk, 99), plain.heard().hp.values().filter(|&&hp| hp == 99).count()];
        (counts == [300; 2] && stage.messages().len() == messages).then_some(())
    });
    stage.wait_for_last_orders(&mut sdk);
    assert_eq!(stage.taps_of(sdk.me()), Vec::from_iter(taps));
}

/// The ticks from the end of a blackout of 3 s to the first update, and to a picture that is right.
fn recovery(stage: &Stage, client: &mut Client, link: &LinkHandle) -> [u64; 2] {
    let mended = link.get();
    stage.stir();
    link.set(Link { blackout: true, ..mended });
    let end = stage.tick() + 3 * TICK_RATE;
    eventually("the blackout is over", || client.draw().map(|_| (stage.tick() >= end).then_some(())).unwrap());
    stage.scratch();
    let (truth, updates, start) = (stage.halt(), client.stats().updates, stage.tick());
    link.set(mended);
    eventually("an update comes", || client.draw().map(|_| (client.stats().updates > updates).then_some(())).unwrap());
    let flowing = stage.tick() - start;
    eventually("the picture is right", || shows(&client.draw().unwrap(), &truth).then_some(()));
    [flowing, stage.tick() - start]
}

#[test]
fn a_terrible_link_stays_connected_and_recovers_from_a_blackout_within_a_second() {
    let stage = Stage::new("");
    stage.spawn_crowd(200);
    let link = LinkHandle::new(lagging(300, 0.0));
    let mut client = join(&stage.dialer(link.clone()));
    link.set(lagging(300, 0.2));
    stage.stir();
    for number in 0..20 {
        client.order(tap(number)).and_then(|()| client.draw()).unwrap();
        stage.wait_ticks(TICK_RATE / 10);
    }
    // Bad luck or a busy machine can spoil one try. A window that is full spoils them all.
    let mut tries = Vec::<[u64; 2]>::new();
    while !tries.iter().any(|&[flowing, right]| flowing <= TICK_RATE / 3 && right <= TICK_RATE) {
        assert!(tries.len() < 8, "{tries:?}");
        tries.push(recovery(&stage, &mut client, &link));
    }
    stage.wait_for_last_orders(&mut client);
    assert_eq!((stage.taps_of(client.me()), has_resumed(&mut client)), (Vec::from_iter(0..20), false));
}
