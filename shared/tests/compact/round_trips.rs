//! What is written is read back, whatever its size and wherever in a byte it starts.

use std::f32::consts::{PI, TAU};
use std::fmt::Debug;

use hitframe_shared::compact::*;
use hitframe_shared::limits::MAX_ACTORS;
use hitframe_shared::wrap_angle;
use proptest::array::{uniform, uniform2, uniform3};
use proptest::collection::{btree_map, vec};
use proptest::num::f32::{NEGATIVE, NORMAL, POSITIVE, SUBNORMAL, ZERO};
use proptest::option::of;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{bytes_of, datagram};

/// Every length of code is as likely as any other.
fn whole() -> impl Strategy<Value = u32> {
    (prop_oneof![4 => any::<u32>(), 1 => Just(u32::MAX)], 0..32).prop_map(|(bits, shift)| bits >> shift)
}

fn signed() -> impl Strategy<Value = i32> {
    (prop_oneof![8 => any::<i32>(), 1 => Just(i32::MIN), 1 => Just(i32::MAX)], 0..32).prop_map(|(bits, by)| bits >> by)
}

fn real() -> impl Strategy<Value = f32> {
    POSITIVE | NEGATIVE | NORMAL | SUBNORMAL | ZERO
}

fn angle() -> impl Strategy<Value = Angle> {
    (-PI..PI).prop_map(Angle::new)
}

/// A strategy for a struct or a variant, from one for each field.
macro_rules! made {
    ($($name:ident)::+ { $($field:ident: $strategy:expr),* }) => {
        ($($strategy,)*).prop_map(|($($field,)*)| $($name)::+ { $($field),* }).boxed()
    };
}

fn gait() -> BoxedStrategy<Gait> {
    made!(Gait { run: any::<bool>(), direction: angle(), facing: of(angle()), throttle: of(whole()) })
}

fn spell() -> BoxedStrategy<Spell> {
    let doing = prop_oneof![
        prop::sample::select(&[Doing::Free, Doing::Held, Doing::Dead][..]),
        made!(Doing::Stunned { left: whole() }),
        made!(Doing::Skill { skill: whole(), elapsed: whole() }),
        made!(Doing::Launched { left: whole(), down: whole() }),
        made!(Doing::Down { left: whole() }),
    ];
    made!(Spell { doing: doing, age: whole(), frozen: whole() })
}

fn change() -> BoxedStrategy<Change> {
    let intent = prop_oneof![
        made!(Intent::Move { gait: gait() }),
        Just(Intent::Stop),
        made!(Intent::Skill { skill: whole(), heading: angle() }),
    ];
    let nudge = made!(Nudge { across: uniform2(signed()), up: of(signed()) });
    let rare = made!(Rare {
        yaw: of(angle()),
        spell: of(spell()),
        freeze: of(whole()),
        push: of(made!(Push { ticks: whole(), each: uniform2(signed()) })),
        momentum: of(uniform2(signed())),
        fall: of(of(signed())),
        hp: of(whole()),
        resource: of(whole()),
        guard: of(whole()),
        placed: any::<bool>()
    });
    made!(Change { intent: of(intent), nudge: of(nudge), rare: of(rare) })
}

prop_compose! {
    fn snapshot()(
        [generation, role, freeze, footing, hp] in uniform(whole()),
        (pos, yaw) in (uniform3(real()), real()),
        [heading, fall_speed, foothold] in uniform(of(real())),
        (gait, spell) in (of(gait()), spell()),
        (push, momentum) in (of((whole(), uniform2(real()))), of(uniform2(real()))),
        [grounded, passing] in any::<[bool; 2]>(),
        [resource, guard] in uniform(of(made!(Drain { lacking: real(), age: whole() }))),
    ) -> Snapshot {
        Snapshot {
            generation, role, pos, yaw, heading, gait, spell, freeze, push, momentum, fall_speed, grounded, passing,
            footing, foothold, hp, resource, guard,
        }
    }
}

fn header() -> BoxedStrategy<Header> {
    let own = made!(Own { late_orders: whole(), late_ticks: whole(), motor: vec(any::<Option<u8>>(), 0..200) });
    let (byte, short, flag) = (any::<u8>(), any::<u16>(), any::<bool>());
    let status =
        made!(Status { watched: flag, acknowledged: short, waiting: whole(), transit: of(signed()), own: of(own) });
    let sequence = uniform3(byte);
    made!(Header { sequence: sequence, tick: short, beat: short, epoch: byte, speed: of(real()), status: of(status) })
}

fn parcel() -> impl Strategy<Value = Parcel> {
    (1..=128_u32).prop_flat_map(|span| {
        let changes = btree_map(0..span, change(), 1..4).prop_map(|it| Entry::Changes(Vec::from_iter(it)));
        let slot = whole().prop_map(|slot| slot as usize % MAX_ACTORS);
        let entries = btree_map(slot, prop_oneof![changes, snapshot().prop_map(Entry::Snapshot)], 0..6);
        let (last, span) = (any::<bool>(), Just(span));
        let head = made!(ParcelHead { back: whole(), before: whole(), last: last, ticks_back: whole(), span: span });
        made!(Parcel { head: head, entries: entries.prop_map(Vec::from_iter) })
    })
}

fn happenings() -> BoxedStrategy<Happenings> {
    let happening = prop_oneof![
        made!(Happening::Verdict {
            target: whole(),
            attacker: of(whole()),
            kind: whole(),
            skill: whole(),
            age: whole(),
            swing: whole(),
            part: whole(),
            projectile: any::<bool>(),
            damage: whole(),
            held: whole(),
            at: uniform3(signed())
        }),
        made!(Happening::Timeline { actor: whole(), skill: whole(), event: whole() }),
        made!(Happening::Died { actor: whole(), killer: of(whole()) }),
        made!(Happening::Fired {
            id: any::<u16>(),
            owner: of(whole()),
            skill: whole(),
            row: whole(),
            flown: whole(),
            pos: uniform3(signed()),
            velocity: uniform3(signed())
        }),
        made!(Happening::Ended { id: any::<u16>() }),
    ];
    made!(Happenings { tick: any::<u16>(), list: vec((whole(), happening), 0..8) })
}

/// Also that it takes just the bits that were written, and that it is refused when it is cut short.
fn assert_round_trip<T: Bits + Debug + PartialEq>(value: T, order: u32, offset: u32) {
    let mut out = Writer::default();
    out.put(0, offset);
    value.write(&mut out, order);
    out.put(0x5a5, 12);
    let bytes = out.to_bytes();
    let from = &mut Reader::new(&bytes);
    assert_eq!((from.get(offset), T::read(from, order).as_ref(), from.get(12)), (Some(0), Some(&value), Some(0x5a5)));
    let alone = bytes_of(&value, order);
    assert_eq!(T::read(&mut Reader::new(&alone[..alone.len() - 1]), order), None);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(2027), failure_persistence: None, ..Default::default() })]

    #[test]
    fn numbers_round_trip_in_every_order(whole in whole(), signed in signed(), real in real(), offset in 0..32_u32) {
        for order in 0..16 {
            assert_round_trip((whole, (signed, real)), order, offset);
        }
    }

    #[test]
    fn layouts_round_trip(all in (change(), snapshot(), header(), happenings()), offset in 0..32_u32) {
        assert_round_trip(all.0, 0, offset);
        assert_round_trip(all.1, 0, offset);
        assert_round_trip(all.2, 0, offset);
        assert_round_trip(all.3, 0, offset);
    }

    #[test]
    fn datagrams_round_trip(header in header(), parcels in vec(parcel(), 0..4)) {
        let read = Update::read(&datagram(&header, &parcels)).unwrap();
        prop_assert_eq!((read.header, read.parcels), (header, parcels));
    }

    #[test]
    fn an_angle_is_the_nearest_step_and_stays_it(radians in -100.0..100.0_f32) {
        let angle = Angle::new(radians);
        prop_assert!(wrap_angle(angle.radians() - radians).abs() <= TAU / 2_048.0 + 1e-5);
        prop_assert_eq!(Angle::new(angle.radians()), angle);
    }

    #[test]
    fn low_bits_give_back_a_number_that_is_near(near in 0..1_u64 << 40, off: i32, bits in 8..=24_u32) {
        let number = near.saturating_add_signed((off >> (32 - bits)).into());
        prop_assert_eq!(unwrapped(number as u32 & ((1 << bits) - 1), bits, near), number);
    }
}
