//! What a client draws, and how that reaches the debug frame.

use std::f32::consts::{FRAC_PI_2, PI};

use hitframe_client::{Error, Link, Order, Pose, SkillId, Smoothing, State};
use hitframe_shared::frame::Control;

use crate::rig::{Rig, lagging};

const RUN_STEP: f32 = 5.0 / 60.0;

/// A runner and someone who watches it over `link`.
fn chase(link: Link, seed: u64) -> (Rig, usize, usize) {
    let mut rig = Rig::new("view_range = 1000", 0, seed);
    let (watcher, runner) = (rig.join("watcher", link), rig.join("runner", Link::default()));
    rig.run(20);
    (rig, watcher, runner)
}

/// How far the runner's drawn position goes along +Z in each of the next frames.
fn drawn_steps(rig: &mut Rig, watcher: usize, runner: usize, frames: usize) -> Vec<f32> {
    let z = |rig: &mut Rig| rig.draw(watcher).actor(rig.id(runner)).unwrap().pose.pos.z;
    let step = |_| {
        let before = z(rig);
        rig.run(1);
        z(rig) - before
    };
    (0..frames).map(step).collect()
}

#[track_caller]
fn assert_no_jump(steps: &[f32]) {
    assert!(steps.iter().all(|step| (0.0..=1.26 * RUN_STEP).contains(step)), "{steps:?}");
}

#[test]
fn a_runner_is_drawn_at_a_steady_pace_and_where_it_truly_was() {
    let (mut rig, watcher, runner) = chase(lagging(80, 10, 0.02), 1);
    drawn_steps(&mut rig, watcher, runner, 100);
    rig.order(runner, Order::run(0.0));
    rig.run(5);
    let set_off = rig.actor(runner).motor.state_started().0 as f64 - 1.0;
    assert_no_jump(&drawn_steps(&mut rig, watcher, runner, 30));
    // The first loss makes it fall further behind, gently.
    let steps = drawn_steps(&mut rig, watcher, runner, 300);
    assert!(steps.iter().all(|&step| (step / RUN_STEP - 1.0).abs() < 0.15), "{steps:?}");

    let picture = rig.draw(watcher);
    let drawn = picture.actor(rig.id(runner)).unwrap();
    assert!((drawn.pose.pos.z - 3.0 - (picture.tick - set_off) as f32 * RUN_STEP).abs() < 0.02);
    assert_eq!((drawn.state, &*drawn.animation), (State::Run, "Sprint"));
}

#[test]
fn pauses_steps_and_slow_motion_make_no_jump() {
    for seed in 0..5 {
        let (mut rig, watcher, runner) = chase(lagging(80, 20, 0.0), seed);
        rig.order(runner, Order::run(0.0));
        drawn_steps(&mut rig, watcher, runner, 60);
        let (pause, resume) = (Control::Pause, Control::Resume);
        for control in [
            pause,
            Control::Step(1),
            Control::Step(40),
            resume,
            Control::Speed(0.1),
            pause,
            resume,
            Control::Speed(1.0),
            pause,
        ] {
            rig.room.control(control);
            assert_no_jump(&drawn_steps(&mut rig, watcher, runner, 200));
            let lag = rig.room.status().tick.0 as f64 - rig.draw(watcher).tick;
            assert!(lag <= if rig.room.status().paused { 0.0 } else { 9.0 }, "{lag} ticks behind after {control:?}");
        }
        let drawn = rig.draw(watcher).actor(rig.id(runner)).unwrap().pose;
        assert!(drawn.pos.distance(rig.actor(runner).motor.pose().pos) < 0.02);
    }
}

#[test]
fn after_a_blackout_the_picture_is_current_within_a_second() {
    let (mut rig, watcher, runner) = chase(lagging(80, 0, 0.0), 0);
    rig.seats[watcher].link.blackout = true;
    rig.order(runner, Order::run(0.0));
    drawn_steps(&mut rig, watcher, runner, 180);
    rig.seats[watcher].link.blackout = false;
    drawn_steps(&mut rig, watcher, runner, 60);
    assert!(rig.room.status().tick.0 as f64 - rig.draw(watcher).tick < 9.0);
}

#[test]
fn a_skill_is_drawn_with_its_animation_and_time_and_a_respawn_as_a_jump() {
    let mut rig = Rig::new("respawn_ms = 500", 0, 0);
    let (attacker, victim) = (rig.join("attacker", Link::default()), rig.join("victim", Link::default()));
    rig.session(attacker).set_prediction(false);
    let (mut seconds, mut places) = (Vec::new(), Vec::new());
    for beat in 0..200 {
        match beat {
            10 | 50 => rig.order(attacker, Order::skill(SkillId(1))),
            // Once the victim is dead, the attacker frees the origin for it.
            81 => rig.order(attacker, Order::run(PI)),
            _ => {}
        }
        rig.run(1);
        let picture = rig.draw(attacker);
        let me = picture.actor(picture.me).unwrap();
        seconds.extend((&*me.animation == "Poke_01" && beat < 50).then_some(me.animation_seconds));
        places.push(picture.actor(rig.id(victim)).unwrap().pose.pos.z);
    }
    assert!(seconds.is_sorted() && seconds[0] < 0.02 && (0.48..=0.5).contains(seconds.last().unwrap()), "{seconds:?}");
    places.dedup_by(|a, b| (*a - *b).abs() < 0.02);
    assert!(matches!(places[..], [3.0, last] if last.abs() < 0.02), "{places:?}");
}

#[test]
fn what_a_client_drew_reaches_the_frame_only_while_watched_and_never_the_world() {
    let hashes = [false, true].map(|watched| {
        let mut rig = Rig::new("", 0, 0);
        rig.room.set_watched(watched);
        let seat = rig.join("artist", lagging(80, 0, 0.0));
        let (me, drawn) = (rig.id(seat), Pose { pos: [1.0, 2.0, 3.0].into(), yaw: FRAC_PI_2 });
        for _ in 0..20 {
            let now = rig.now;
            rig.session(seat).report_drawn(now, [(me, drawn)]);
            rig.run(1);
        }
        let pictures: Vec<_> =
            rig.room.frame().pictures.into_iter().map(|picture| (picture.client, picture.actors)).collect();
        assert_eq!(pictures, if watched { vec![(me, vec![(me, drawn)])] } else { Vec::new() });
        rig.room.world().hash()
    });
    assert_eq!(hashes[0], hashes[1]);
}

#[test]
fn each_way_of_smoothing_gives_one_path_at_any_frame_rate_and_ends_on_the_truth() {
    let (half_life, speed, seconds) = (0.1, 4.0, 0.2);
    let ways = [Smoothing::Lerp { half_life }, Smoothing::MoveTowards { speed }, Smoothing::SmoothDamp { seconds }];
    for (way, behind) in [(Smoothing::Interpolate, 0.0)].into_iter().chain(ways.into_iter().zip([0.68, 2.0, 0.96])) {
        let [often, seldom] = [1, 6].map(|beats_per_frame| {
            let (mut rig, watcher, runner) = chase(lagging(80, 0, 0.0), 0);
            rig.session(watcher).set_smoothing(way).unwrap();
            rig.run(120);
            rig.draw(watcher);
            let mut path = Vec::new();
            for beat in 1..=360 {
                [(1, Order::run(0.0)), (121, Order::Stop)]
                    .iter()
                    .filter(|it| it.0 == beat)
                    .for_each(|it| rig.order(runner, it.1));
                rig.run(1);
                let picture = (beat % beats_per_frame == 0).then(|| rig.draw(watcher));
                path.extend(
                    picture.filter(|_| beat % 6 == 0).map(|it| (it.tick, it.actor(rig.id(runner)).unwrap().pose.pos.z)),
                );
            }
            assert!((path[59].1 - rig.actor(runner).motor.pose().pos.z).abs() < 0.02, "{way:?}");
            path
        });
        assert!(often.iter().zip(&seldom).all(|(a, b)| (a.1 - b.1).abs() < 0.02), "{way:?}: {often:?} {seldom:?}");
        // After two seconds of running, each lags as its formula says.
        let truth = 3.0 + (often[19].0 - often[0].0) as f32 * RUN_STEP;
        assert!((truth - often[19].1 - behind).abs() < 0.25, "{way:?} is {} behind", truth - often[19].1);
    }
    let (mut rig, watcher, _) = chase(Link::default(), 0);
    assert_eq!(rig.session(watcher).set_smoothing(Smoothing::Lerp { half_life: 0.0 }), Err(Error::UnsoundSmoothing));
}
