//! Who is in view, and who gets the bytes.

use std::collections::BTreeMap;
use std::f32::consts::PI;
use std::time::Duration;

use hitframe::{ActorId, Join, Pose};
use hitframe_client::{Event, Link, Order, SkillId};
use hitframe_shared::wire::server_message::Body;
use hitframe_sim::Command;

use crate::rig::{Rig, lagging};
use crate::truth::{Truth, worst};

fn add(rig: &mut Rig, x: f32, z: f32) -> ActorId {
    let at = Some(Pose { pos: [x, 0.0, z].into(), yaw: 0.0 });
    rig.room.apply(&Command::Join(Join { at, ..Join::default() })).unwrap();
    rig.room.world().actors().last().unwrap().id
}

fn order(rig: &mut Rig, actor: ActorId, order: Order) {
    let _ = rig.room.apply(&Command::Order { actor, order, rewind_ms: 0.0 });
}

/// Actors in rows along +Z, each further off than the one before.
fn crowd(rig: &mut Rig, count: usize) -> Vec<ActorId> {
    (0..count).map(|index| add(rig, (index % 10) as f32 * 3.0 - 13.5, 6.0 + (index / 10) as f32 * 3.0)).collect()
}

/// Each runs in a small circle, so it has news in every update.
fn stir(rig: &mut Rig, crowd: &[ActorId]) {
    let turn = rig.beat as f32 * 0.1;
    crowd.iter().for_each(|&actor| order(rig, actor, Order::run(turn)));
}

#[test]
fn an_actor_who_paces_across_the_edge_of_view_comes_once() {
    let mut rig = Rig::new("view_range = 10", 0, 0);
    let seat = rig.join("watcher", Link::default());
    let pacer = add(&mut rig, 0.0, 10.5);
    rig.run(10);
    assert_eq!(rig.events(seat).len(), 1);
    for leg in 0..10 {
        order(&mut rig, pacer, Order::walk(if leg % 2 == 0 { PI } else { 0.0 }));
        rig.run(30);
    }
    assert_eq!(rig.events(seat), [Event::Came { actor: pacer, joined: false }]);
    rig.run(30);
    assert_eq!(rig.events(seat), [Event::Went { actor: pacer, quit: false }]);
}

#[test]
fn what_a_client_is_sent_does_not_depend_on_those_out_of_view() {
    let [quiet, busy] = [false, true].map(|fight| {
        let mut rig = Rig::new("view_range = 10", 0, 0);
        let seats = [rig.join("sdk", Link::default()), rig.join_plainly("plain", Link::default())];
        let far = [add(&mut rig, 0.0, 30.0), add(&mut rig, 0.0, 32.5)];
        for beat in 0..300 {
            if fight {
                order(&mut rig, far[0], Order::skill(SkillId([1, 4, 2][beat / 40 % 3])));
            }
            rig.run(1);
        }
        assert_eq!(rig.room.world().actor(far[1]).unwrap().hp < 100, fight);
        seats.map(|seat| (rig.seats[seat].sent_down.clone(), rig.seats[seat].heard.clone()))
    });
    assert_eq!(quiet, busy);
}

#[test]
fn past_the_budget_the_near_stay_true_and_the_far_are_late_but_never_starve() {
    let mut rig = Rig::new("view_range = 1000\nsend_budget = 15000", 0, 0);
    let seats = [rig.join("sdk", lagging(60, 0, 0.0)), rig.join_plainly("plain", Link::default())];
    let (crowd, mut truth) = (crowd(&mut rig, 400), Truth::default());
    let (mut near, mut last_true) = (Vec::new(), BTreeMap::<ActorId, u64>::new());
    for beat in 0..900 {
        stir(&mut rig, &crowd);
        rig.run(1);
        truth.note(&rig);
        let errors = truth.errors(&rig.draw(seats[0]));
        if beat > 300 {
            // The first is the plain client, who stands.
            near.extend(&errors[4..8]);
            last_true
                .extend(crowd.iter().zip(&errors[1..]).filter(|(_, error)| **error < 0.3).map(|(&id, _)| (id, beat)));
        }
    }
    assert!(worst(&near) < 0.02, "{}", worst(&near));
    assert!(crowd.iter().all(|id| last_true.get(id).is_some_and(|&beat| beat > 450)), "{last_true:?}");

    let mut listed = BTreeMap::<ActorId, usize>::new();
    for body in &rig.seats[seats[1]].heard {
        let Body::Update(update) = body else { continue };
        update.actors.iter().for_each(|actor| *listed.entry(actor.actor_id.into()).or_default() += 1);
    }
    assert!(listed.len() == 402 && listed[&crowd[4]] > 5 * listed[&crowd[399]], "{listed:?}");
    assert!(rig.seats.iter().flat_map(|seat| &seat.sent_down).all(|&bytes| bytes <= 500));
}

#[test]
fn on_a_narrow_link_updates_shrink_until_they_no_longer_queue() {
    let mut rig = Rig::new("view_range = 1000", 0, 0);
    let seat = rig.join("narrow", Link { bandwidth_kbps: Some(100), ..lagging(60, 0, 0.0) });
    let crowd = crowd(&mut rig, 400);
    let mut ages = Vec::new();
    for _ in 0..1_200 {
        stir(&mut rig, &crowd);
        rig.run(1);
        ages.push(Duration::from_secs_f64((rig.room.status().tick.0 as f64 - rig.draw(seat).tick) / 60.0));
    }
    let sent = &rig.seats[seat].sent_down;
    let lately = sent[sent.len() - 300..].iter().sum::<usize>() / 10;
    assert!((5_000..12_500).contains(&lately), "{lately} bytes a second");
    assert!(ages[300..].iter().all(|&age| age < Duration::from_millis(400)), "{ages:?}");
}

#[test]
fn a_mass_spawn_converges_through_loss_and_reordering() {
    for budget in [0, 64_000] {
        let mut rig = Rig::new(&format!("view_range = 1000\nsend_budget = {budget}"), 0, 0);
        let (seat, mut truth) = (rig.join("watcher", lagging(100, 30, 0.1)), Truth::default());
        let crowd = crowd(&mut rig, 2_000);
        crowd.iter().for_each(|&actor| order(&mut rig, actor, Order::walk(0.0)));
        rig.run(240);
        let errors = truth.watch(&mut rig, seat, 15);
        assert!(rig.draw(seat).actors.len() == 2_001 && worst(&errors) < 0.02, "{} at {budget}", worst(&errors));
    }
}

#[test]
fn a_projectile_names_its_owner_only_to_those_who_see_that_actor() {
    let mut rig = Rig::new("view_range = 5", 0, 0);
    let seat = rig.join_plainly("plain", Link::default());
    let shooters = [add(&mut rig, 2.0, -8.0), add(&mut rig, -2.0, -3.0)];
    shooters.iter().for_each(|&shooter| order(&mut rig, shooter, Order::skill(SkillId(4))));
    rig.run(60);
    let updates =
        rig.seats[seat].heard.iter().filter_map(|body| if let Body::Update(it) = body { Some(it) } else { None });
    let owners = BTreeMap::from_iter(updates.flat_map(|update| &update.projectiles).map(|it| (it.id, it.owner)));
    assert_eq!(Vec::from_iter(owners.into_values()), [0, shooters[1].into()]);
}
