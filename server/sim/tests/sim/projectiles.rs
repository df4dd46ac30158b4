//! Projectiles.

use hitframe_shared::VerdictKind::*;
use hitframe_shared::{Order, State};
use hitframe_sim::Command;
use proptest::prelude::*;

use crate::dojo::{WALLED, dojo_with};
use crate::stage::{Stage, seeded};

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_fast_bolt_hits_what_it_grazes_and_measures_what_it_misses(
        rate in 10_u64..=128,
        distance in 2.0_f32..55.0,
        gap in prop_oneof![-0.02_f32..-0.005, 0.005_f32..0.9],
    ) {
        let mut stage = Stage::dojo(&format!("tick_rate = {rate}"));
        let (a, b) = (stage.add("hero", [0.0; 3], 0.0), stage.add("hero", [0.32 + gap, 0.0, distance], 0.0));
        stage.start(a, "bolt");
        stage.until(rate);
        let [verdict] = stage.verdicts[..] else { panic!("{:?}", stage.verdicts) };
        prop_assert_eq!((verdict.kind, verdict.target, verdict.projectile), (if gap < 0.0 { Hit } else { Missed }, b, true));
        prop_assert!((verdict.gap - gap.max(0.0)).abs() < 0.001 && stage.world.projectiles().is_empty());
    }
}

#[test]
fn a_projectile_pierces_as_many_as_it_may_passes_a_dodge_and_outlives_its_shooter() {
    let mut stage = Stage::dojo("");
    let [a, dodger, first, second, third] = [0.0, 2.0, 4.0, 6.0, 8.0].map(|z| stage.add("hero", [0.0, 0.0, z], 0.0));
    stage.start(a, "lance");
    stage.start(dodger, "dodge");
    stage.until(2);
    stage.world.apply(&Command::Leave(a)).unwrap();
    stage.until(90);
    assert_eq!([dodger, first, second, third].map(|actor| stage.hp(actor)), [100, 95, 95, 100]);
}

#[test]
fn a_parry_or_a_block_ends_a_projectile_and_stuns_nobody() {
    for (defence, verdict) in [("parry", Parried), ("guard", Blocked)] {
        let (mut stage, a, b) = Stage::spar("");
        let behind = stage.add("hero", [0.0, 0.0, 4.0], 0.0);
        stage.start(a, "lance");
        stage.start(b, defence);
        stage.until(25);
        assert_eq!((stage.touches_on(b)[0].1, stage.hp(behind), stage.state(a)), (verdict, 100, State::Skill));
    }
}

#[test]
fn a_wall_stops_a_projectile_even_from_a_muzzle_that_is_beyond_it() {
    for from in [0.0, 2.69] {
        let mut stage = Stage::dojo(WALLED);
        let (a, b) = (stage.add("hero", [0.0, 0.0, from], 0.0), stage.add("hero", [0.0, 0.0, 3.5], 0.0));
        stage.start(a, "bolt");
        stage.until(30);
        assert_eq!((stage.touches_on(b), stage.world.projectiles().len()), (vec![], 0));
    }
}

#[test]
fn a_lob_clears_what_is_near_and_comes_down_where_gravity_says() {
    for rate in [10, 60] {
        let mut stage = Stage::dojo(&format!("tick_rate = {rate}"));
        let [a, near, far, beyond] = [0.0, 5.0, 10.0, 12.0].map(|z| stage.add("hero", [0.0, 0.0, z], 0.0));
        stage.start(a, "lob");
        stage.until(2 * rate);
        assert_eq!([near, far, beyond].map(|actor| stage.hp(actor)), [100, 95, 100]);
        let lob = stage.world.pack().skill_named("lob").unwrap();
        assert!((lob.reach(&stage.world.pack().rules).unwrap() - 11.016).abs() < 0.01);
    }
}

#[test]
fn a_fan_spreads_over_its_arc() {
    let mut stage = Stage::dojo("");
    let a = stage.add("hero", [0.0; 3], 0.0);
    let targets = [-5.0, 0.0, 2.0, 5.0].map(|x| stage.add("hero", [x, 0.0, 5.0], 0.0));
    stage.start(a, "fan");
    stage.until(60);
    assert_eq!(targets.map(|actor| stage.hp(actor)), [95, 95, 100, 95]);
}

#[test]
fn lock_on_aims_a_projectile_up_at_a_target_in_the_air() {
    let edits = [
        ("frames,cost\n", "frames,cost,lock_range\n"),
        (",lance,30,0", ",lance,30,0,30"),
        ("speed=10; pierce", "speed=200; pierce"),
    ];
    let mut stage = Stage::of(dojo_with("", &edits));
    let (a, b) = (stage.add("hero", [0.0; 3], 0.0), stage.add("hero", [3.0, 6.0, 10.0], 0.0));
    stage.order(b, Order::Stop).unwrap();
    stage.start(a, "lance");
    stage.until(10);
    assert_eq!(stage.hp(b), 95);
}
