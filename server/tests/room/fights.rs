//! Forty bots on the SDK's core, fighting in view of each other over a bad link.

use std::sync::Arc;

use hitframe::bots::{ClientBot, Study, Tally};
use hitframe::pack::Rules;
use hitframe::room::Room;
use hitframe::{Pack, Rulebook};
use hitframe_client::{Link, Stats};

use crate::rig::{Rig, lagging};

const BOTS: usize = 40;
const SECONDS: usize = 120;

#[derive(Debug)]
struct Outcome {
    tally: Tally,
    stats: Vec<Stats>,
    bytes_per_actor_update: f64,
}

fn bad_link() -> Link {
    Link { duplication: 0.0, ..lagging(120, 20, 0.05) }
}

fn fight(link: Link, predicts: bool, change: impl FnOnce(&mut Rules)) -> Outcome {
    let mut pack = Pack { spawners: Vec::new(), ..hitframe_demo::arena() };
    pack.rules.view_range = 200.0;
    change(&mut pack.rules);
    let study = Study::new(&Arc::new(pack));
    let mut rig = Rig::around(Room::new(study.pack().clone(), Rulebook::default(), 0).unwrap(), 1);
    let seats = Vec::from_iter((0..BOTS).map(|number| rig.join_as("bot", study.role_for(number), link)));
    let mut bots = Vec::from_iter(seats.iter().map(|&seat| ClientBot::new(rig.id(seat))));
    seats.iter().for_each(|&seat| rig.session(seat).set_prediction(predicts));
    let before = Vec::from_iter(seats.iter().map(|&seat| rig.session(seat).stats()));
    for beat in 0..60 * (SECONDS + 3) {
        rig.run_beat(|seat, session, now| bots[seat].frame(session, now, &study, beat < 60 * SECONDS).unwrap());
    }
    let (stats, mut tally) = (Vec::from_iter(seats.iter().map(|&seat| rig.session(seat).stats())), Tally::default());
    bots.iter().for_each(|bot| tally += bot.tally);
    let sum =
        |count: fn(&Stats) -> u64| stats.iter().zip(&before).map(|(a, b)| count(a) - count(b)).sum::<u64>() as f64;
    let bytes_per_actor_update = sum(|it| it.actor_bytes) / sum(|it| it.actor_updates);
    let (hits, defences) = (tally.hit_agreement(), tally.defence_agreement());
    println!(
        "hit agreement {hits:.3}, defence agreement {defences:.3}, {bytes_per_actor_update:.2} bytes each, {tally:?}"
    );
    Outcome { tally, stats, bytes_per_actor_update }
}

#[test]
fn on_a_bad_link_what_the_attacker_saw_is_what_counts_in_few_bytes() {
    let Outcome { tally, stats, bytes_per_actor_update } = fight(bad_link(), true, |_| ());
    assert!(tally.touched_on_both > 500 && tally.hit_agreement() >= 0.98, "{tally:?}");
    assert!(tally.defences_overruled > 20 && tally.defence_agreement() < 0.8, "{tally:?}");
    assert!(stats.iter().all(|stats| stats.skill_orders > 10 && stats.skill_orders_unacknowledged == 0));
    assert!(stats.iter().all(|stats| stats.largest_correction < 4.0), "{stats:?}");
    assert!(bytes_per_actor_update <= 2.0, "{bytes_per_actor_update}");
}

#[test]
fn with_no_rewind_the_same_bots_often_miss_what_they_saw_themselves_hit() {
    let Outcome { tally, .. } = fight(bad_link(), true, |rules| rules.max_rewind_ms = 0);
    assert!(tally.touched_on_both > 300 && tally.hit_agreement() < 0.8, "{tally:?}");
}

#[test]
fn with_grace_a_defence_that_was_in_time_on_its_screen_is_honoured() {
    let Outcome { tally, .. } = fight(bad_link(), true, |rules| rules.defence_grace_ms = 300);
    assert!(tally.defences_honoured > 100 && tally.defence_agreement() >= 0.95, "{tally:?}");
    assert!(tally.hit_agreement() >= 0.98, "{tally:?}");
}

#[test]
fn with_prediction_off_the_screen_is_the_server_a_little_later() {
    let Outcome { tally, stats, .. } = fight(bad_link(), false, |_| ());
    // Here a hit shows at once, so a graze that the server counts may never go deep enough to touch on screen.
    assert!(tally.touched_on_both > 300 && tally.hit_agreement() >= 0.97, "{tally:?}");
    assert!(stats.iter().all(|stats| stats.corrections == 0));
}
