//! What a lagging player hits is what it saw.

use std::sync::Arc;

use hitframe::room::Room;
use hitframe::{ActorId, Join, Pose, Rulebook};
use hitframe_client::{Link, Order, SkillId};
use hitframe_sim::Command;

use crate::rig::{Rig, lagging};

const JAB: SkillId = SkillId(1);

/// A player at the origin with a jab at head height, and a target that is 1.5 m ahead and `aside`.
fn duel(settings: &str, link: Link, aside: f32) -> (Rig, usize, ActorId) {
    let timeline = "skill,kind,from,to,shape,offset,damage
jab,hit,6,6,sphere 0.1,0 1.5 1.5,1
crouch,hurt,1,30,sphere 0.3,0 0.3 0,";
    let roles = "name,hp,run_speed,body,skills\nboxer,100,6,capsule 0.3 1.8,jab crouch";
    let files = [
        ("game.toml", settings),
        ("roles.csv", roles),
        ("skills.csv", "id,name,frames\n1,jab,10\n2,crouch,30"),
        ("timeline.csv", timeline),
    ];
    let room = Room::new(Arc::new(hitframe_bake::bake_texts(&files).unwrap()), Rulebook::default(), 0);
    let mut rig = Rig::around(room.unwrap(), 1);
    let seat = rig.join("boxer", link);
    let at = Some(Pose { pos: [aside, 0.0, 1.5].into(), yaw: 0.0 });
    rig.room.apply(&Command::Join(Join { at, ..Join::default() })).unwrap();
    rig.room.set_watched(true);
    rig.run(180);
    (rig, seat, ActorId::first_in(1))
}

fn order(rig: &mut Rig, actor: ActorId, order: Order) {
    rig.room.apply(&Command::Order { actor, order, rewind_ms: 0.0 }).unwrap();
}

#[test]
fn the_rewound_pose_is_within_2_cm_of_the_drawn_pose() {
    let clean = [0, 33, 85, 120, 190].map(|round_trip_ms| ("", round_trip_ms, 0.0));
    for (settings, round_trip_ms, loss) in clean.into_iter().chain([("send_rate = 10", 120, 0.1), ("", 215, 0.1)]) {
        let (mut rig, seat, target) = duel(settings, lagging(round_trip_ms, 10, loss), -3.0);
        order(&mut rig, target, Order::run(1.57));
        let (mut drawn, mut rewound) = (Vec::new(), None);
        for beat in 0..70 {
            if beat == 30 {
                rig.order(seat, Order::skill(JAB));
            }
            rig.run(1);
            let (picture, frame) = (rig.draw(seat), rig.room.frame());
            drawn.push((picture.own_tick, picture.actor(target).unwrap().pose.pos.x));
            let tested = frame.attacks.first().and_then(|attack| attack.rewound.first());
            rewound = rewound.or(tested.map(|(_, solid)| (frame.status.tick.0 as f64, solid.centre.x)));
        }
        let (tick, x) = rewound.unwrap();
        let &[(before, from), (after, to)] = drawn.array_windows().find(|[_, next]| next.0 >= tick).unwrap();
        let seen = from + (to - from) * ((tick - before) / (after - before)) as f32;
        assert!((seen - x).abs() < 0.02, "{seen} was drawn and {x} tested, at {round_trip_ms} ms");
    }
}

#[test]
fn a_target_is_met_crouching_or_upright_as_the_screen_showed_it() {
    for wait in (0..50).step_by(3) {
        let (mut rig, seat, target) = duel("", lagging(150, 10, 0.0), 0.0);
        order(&mut rig, target, Order::skill(SkillId(2)));
        rig.run(wait);
        rig.order(seat, Order::skill(JAB));
        let mut crouched = Vec::new();
        for _ in 0..40 {
            rig.run(1);
            let picture = rig.draw(seat);
            if (4.0..7.0).contains(&(picture.actors[0].animation_seconds * 60.0)) && picture.actors[0].skill.is_some() {
                crouched.push(picture.actor(target).unwrap().skill.is_some());
            }
        }
        // A jab that is out just as the target ducks or rises may go either way.
        let is_hurt = rig.room.world().actor(target).unwrap().hp < 100;
        assert!(crouched.contains(&!is_hurt), "{crouched:?} after {wait}");
    }
}
