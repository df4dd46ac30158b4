//! The camera, lock-on and the score.

use egui::{Pos2, Rect, vec2};
use hitframe_shared::pack::Level;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::camera::Camera;
use crate::feedback::Feedback;
use crate::moment::Happening;
use crate::targeting::Lock;

const WINDOW: Rect = Rect::from_min_max(Pos2::ZERO, Pos2::new(1_280.0, 720.0));

/// With nothing in the level but a wide wall across z = -2.
fn walled(mut moment: Moment) -> Moment {
    let corners = vec![Vec3::new(-50.0, -1.0, -2.0), Vec3::new(50.0, -1.0, -2.0), Vec3::new(0.0, 50.0, -2.0)];
    Arc::make_mut(&mut moment.pack).level = Some(Arc::new(Level::new(corners, vec![[0, 1, 2]], Vec::new())));
    moment
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_level_never_comes_between_the_camera_and_the_player(
        path in prop::collection::vec((-20.0..20.0_f32, -20.0..20.0_f32, -3.0..3.0_f32, -1.0..1.0_f32), 1..20),
    ) {
        let mut moment = moment("knight", vec![]);
        let mut camera = Camera::behind(&moment.me);
        for (x, z, right, down) in path {
            moment.me.pose.pos = Vec3::new(x, 0.0, z);
            camera.turn(vec2(right, down));
            let lens = camera.follow(&moment, None, 0.05, WINDOW);
            prop_assert!(moment.is_clear(moment.point_on(&moment.me, 0.85), lens.eye));
        }
    }
}

#[test]
fn the_camera_gives_way_to_a_wall_at_once_and_comes_back_slowly() {
    let (near, mut clear) = (walled(moment("knight", vec![])), walled(moment("knight", vec![])));
    clear.me.pose.pos.z = 20.0;
    let mut camera = Camera::behind(&near.me);
    let mut behind =
        |moment: &Moment, seconds| moment.me.pose.pos.z - camera.follow(moment, None, seconds, WINDOW).eye.z;
    let (usual, squeezed) = (behind(&clear, 0.02), behind(&near, 0.02));
    assert!(usual > 5.0 && (1.4..1.9).contains(&squeezed), "{usual} {squeezed}");
    assert!(behind(&clear, 0.02) < squeezed + 0.5 && behind(&clear, 5.0) > usual - 0.01);
}

#[test]
fn a_locked_camera_turns_alike_at_any_frame_rate_and_shows_both_fighters() {
    let moment = moment("knight", vec![fighter(1, "brute", 3.0, -2.0)]);
    let target = &moment.others[0];
    let [slow, fast] = [10, 120].map(|frames| {
        let mut camera = Camera::behind(&moment.me);
        (0..frames).map(|_| camera.follow(&moment, Some(target), 0.5 / frames as f32, WINDOW)).last().unwrap()
    });
    assert!(slow.forward.distance(fast.forward) < 1e-3);
    assert!(moment.everyone().all(|fighter| fast.off_centre(moment.point_on(fighter, 0.5)).unwrap() < 200.0));
}

#[test]
fn lock_on_passes_over_the_hidden_the_dead_and_friends_and_moves_on_when_its_target_dies() {
    let mut moment = walled(moment(
        "knight",
        vec![
            fighter(1, "wolf", 0.0, -3.0),
            Fighter { state: State::Dead, ..fighter(2, "wolf", 0.0, 1.0) },
            Fighter { team: Some(1), ..fighter(3, "monk", 0.0, 2.0) },
            fighter(4, "monk", 0.0, 5.0),
            fighter(5, "monk", 4.0, 0.0),
        ],
    ));
    moment.me.team = Some(1);
    let mut lock = Lock::default();
    let mut after = |act: fn(&mut Lock, &Moment, f32), moment: &Moment| {
        act(&mut lock, moment, 0.0);
        lock.target(moment).map(|target| target.id.0)
    };
    assert_eq!(
        [Lock::toggle, Lock::advance, Lock::advance].map(|act| after(act, &moment)),
        [Some(4), Some(5), Some(4)]
    );
    moment.others[3].state = State::Dead;
    assert_eq!([Lock::review, Lock::toggle].map(|act| after(act, &moment)), [Some(5), None]);
}

#[test]
fn the_score_counts_only_the_players_kills_and_a_death_ends_the_streak() {
    let (moment, mut feedback) = (moment("knight", vec![]), Feedback::default());
    for (actor, killer) in [(1, 0), (2, 1), (0, 0), (2, 0)] {
        feedback.note(&moment, Happening::Death { actor: ActorId(actor), killer: Some(ActorId(killer)) });
    }
    assert_eq!((feedback.kills, feedback.deaths, feedback.streak), (2, 1, 1));
}

#[test]
fn the_deaths_of_a_crowd_do_not_push_the_players_own_off_the_screen() {
    let (moment, mut feedback) = (moment("knight", vec![fighter(1, "wolf", 0.0, 1.0)]), Feedback::default());
    for actor in std::iter::once(0).chain([1; 20]) {
        feedback.note(&moment, Happening::Death { actor: ActorId(actor), killer: None });
    }
    assert!(feedback.obituaries.len() < 10 && feedback.obituaries[0].is_mine);
}
