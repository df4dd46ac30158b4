//! Events reach the game once, as its picture reaches them.

use std::collections::BTreeMap;
use std::sync::Arc;

use hitframe::room::Room;
use hitframe::{Rulebook, VerdictKind};
use hitframe_client::{Event, Link, Order, SkillId};
use hitframe_shared::frame::Control;
use proptest::prelude::*;

use crate::rig::{Rig, lagging, seeded};

proptest! {
    #![proptest_config(seeded(4))]

    #[test]
    fn every_verdict_death_and_timeline_event_in_view_comes_once_and_never_early(seed: u64) {
        let mut pack = hitframe_demo::arena();
        pack.rules.view_range = 200.0;
        let mut rig = Rig::around(Room::new(Arc::new(pack), Rulebook::default(), 30).unwrap(), seed);
        rig.room.control(Control::Pause);
        let seat = rig.join("watcher", lagging(150, 40, 0.15));
        rig.room.control(Control::Resume);
        rig.session(seat).set_prediction(false);
        let (mut truth, mut heard) = (BTreeMap::<String, usize>::new(), BTreeMap::<String, usize>::new());
        for beat in 0..1_500 {
            if beat == 1_300 {
                rig.room.control(Control::Pause);
            }
            let before = rig.room.status().tick;
            rig.run(1);
            let world = rig.room.world();
            let touches = world.verdicts().iter().filter(|verdict| verdict.kind != VerdictKind::Missed);
            let touches = touches.map(|it| format!("{} {} {} {}", it.tick, it.attacker, it.target, it.damage));
            let dead = world.actors().filter(|actor| actor.motor.is_dead() && actor.motor.state_started() == world.tick());
            let deaths = dead.map(|actor| format!("{} by {:?}", actor.id, actor.killed_by));
            let cues = world.events().iter().map(|it| format!("{} {}", it.actor, world.pack()[it.skill].events[it.index].name));
            touches.chain(deaths).chain(cues).filter(|_| world.tick() > before).for_each(|it| *truth.entry(it).or_default() += 1);

            let picture = rig.draw(seat);
            for event in rig.events(seat) {
                let told = match event {
                    Event::Verdict(it) => {
                        prop_assert!(it.tick as f64 <= picture.tick);
                        format!("{} {} {} {}", it.tick, it.attacker.unwrap(), it.target, it.damage)
                    }
                    Event::Died { actor, killer } => format!("{actor} by {killer:?}"),
                    Event::Timeline { actor, name, .. } => format!("{actor} {name}"),
                    _ => continue,
                };
                *heard.entry(told).or_default() += 1;
            }
        }
        prop_assert!(truth.len() > 100 && truth.keys().any(|told| told.contains("by")));
        let wrong = truth.keys().chain(heard.keys()).filter(|&told| truth.get(told) != heard.get(told));
        prop_assert_eq!(Vec::from_iter(wrong), Vec::<&String>::new());
    }

    #[test]
    fn the_own_timeline_events_come_at_once_and_only_once_though_orders_are_late(seed: u64) {
        let mut rig = Rig::new("", 0, seed);
        let seat = rig.join("tapper", Link { burst: 4.0, ..lagging(150, 40, 0.2) });
        let mut names = Vec::new();
        for round in 0..40 {
            rig.events(seat);
            rig.order(seat, Order::skill(SkillId(1 + round % 2)));
            for wait in [8, 60] {
                (0..wait).for_each(|_| rig.run_beat(|_, session, now| drop(session.draw(now))));
                let cues = rig.events(seat).into_iter().filter(|event| matches!(event, Event::Timeline { .. }));
                names.push(cues.count());
            }
        }
        prop_assert!(names.chunks(2).all(|pair| pair[0] + pair[1] == 1), "{names:?}");
        prop_assert!(names.iter().step_by(2).sum::<usize>() > 35 && rig.session(seat).stats().late_orders > 0);
    }
}

#[test]
fn a_projectile_is_drawn_where_it_was_for_as_long_as_it_flew() {
    let mut rig = Rig::new("", 0, 0);
    let (shooter, watcher) = (rig.join("shooter", Link::default()), rig.join("target", lagging(100, 0, 0.0)));
    rig.run(30);
    rig.order(shooter, Order::skill(SkillId(4)));
    let (mut fired, mut frames) = (None, 0);
    for _ in 0..60 {
        rig.run(1);
        fired = fired.or(rig.room.world().projectiles().first().map(|_| rig.room.status().tick.0 as f64 - 1.0));
        let picture = rig.draw(watcher);
        for drawn in &picture.projectiles {
            let z = 0.5 + 10.0 * (picture.tick - fired.unwrap()) as f32 / 60.0;
            assert!((drawn.position.z - z).abs() < 0.02 && z < 2.9, "{drawn:?} is truly at {z}");
            assert_eq!((&*drawn.name, drawn.owner), ("spark", Some(rig.id(shooter))));
            frames += 1;
        }
    }
    assert!((11..=14).contains(&frames), "{frames}");
}

#[test]
fn an_own_event_that_was_predicted_in_an_outage_does_not_come_again_when_its_skill_plays_late() {
    for beats in [20, 50, 180] {
        let mut rig = Rig::new("", 0, 0);
        let seat = rig.join("tapper", lagging(120, 0, 0.0));
        for round in 0..2 {
            rig.run(60);
            rig.order(seat, Order::skill(SkillId(1)));
            for beat in 0..beats + 90 {
                rig.seats[seat].link.blackout = beat < beats;
                rig.run_beat(|_, session, now| drop(session.draw(now)));
            }
            let cues = rig.events(seat).into_iter().filter(|event| matches!(event, Event::Timeline { .. }));
            assert_eq!(cues.count(), 1, "round {round} of {beats} beats");
        }
    }
}
