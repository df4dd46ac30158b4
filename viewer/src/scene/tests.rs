use super::*;
use crate::fixtures::{VIEWPORT, actor, at_height, boss, crowd, duel, frame, history_of, house};
use crate::model::Pattern;

fn scene_of(history: &History, mut view: View) -> Scene {
    let frame = history.latest().unwrap();
    let lens = view.aim(frame, VIEWPORT);
    Scene::new(frame, history, &view, lens)
}

fn instances(layer: &Layer) -> impl Iterator<Item = &Instance> {
    ShapeKind::ALL.into_iter().flat_map(|kind| layer.of_kind(kind))
}

fn lines_from(scene: &Scene, source: Source) -> usize {
    instances(&scene.outlines).filter(|line| line.style[0] == source as u8).count()
}

#[test]
fn an_attack_that_has_ended_glows_more_weakly_than_a_live_one_and_has_no_outline() {
    let live = scene_of(&history_of([duel(1)]), View::default());
    let ended = scene_of(&history_of([duel(1), Frame { attacks: vec![], ..duel(2) }]), View::default());
    let opacity = |layer| instances(layer).map(|shape| f32::from(shape.colour[3])).reduce(f32::max).unwrap();
    assert!(opacity(&ended.trails) < opacity(&live.translucent) * 0.6);
    assert_eq!(ended.translucent.count(), 0);
    assert_eq!(lines_from(&ended, Source::Server), duel(2).actors.len());
}

#[test]
fn ghosts_are_dashed_until_hidden_and_rewound_bodies_are_dotted() {
    let history = history_of([duel(1)]);
    let scene = scene_of(&history, View::default());
    assert_eq!((lines_from(&scene, Source::Client), lines_from(&scene, Source::Rewind)), (3, 1));
    assert_eq!(lines_from(&scene_of(&history, View { show_ghosts: false, ..Default::default() }), Source::Client), 0);
}

#[test]
fn an_actor_with_parts_is_filled_where_it_is_hit_and_its_weak_point_wears_rings() {
    let mut boss = boss(0, 0.0, 0.0);
    boss.parts.remove(0);
    let scene = scene_of(&history_of([frame(1, vec![boss])]), View::default());
    assert_eq!(instances(&scene.opaque).map(|part| part.style[0]).collect::<Vec<_>>(), [Pattern::Target as u8]);
    assert_eq!(scene.outlines.of_kind(ShapeKind::Capsule).len(), 1);
}

#[test]
fn an_actor_on_a_storey_that_is_cut_away_is_only_a_shade() {
    let actors = vec![actor(0, 0.0, 0.0), at_height(actor(1, 0.0, 0.0), 3.0)];
    let scene = scene_of(&history_of([house(frame(1, actors))]), View::default());
    assert_eq!((scene.opaque.count(), scene.translucent.count(), scene.footings.len()), (1, 1, 1));
}

#[test]
fn spawn_points_are_marked_and_other_markers_are_not() {
    let scene = scene_of(&history_of([house(frame(1, vec![]))]), View::default());
    assert_eq!(scene.outlines.of_kind(ShapeKind::Cylinder).len(), 1);
}

#[test]
fn bodies_out_of_view_are_left_out() {
    let history = history_of([frame(1, vec![actor(0, 0.0, 0.0), actor(1, 500.0, 0.0), actor(2, f32::NAN, 0.0)])]);
    assert_eq!(scene_of(&history, View { wants_framing: false, ..Default::default() }).opaque.count(), 1);
}

#[test]
fn a_distant_crowd_is_drawn_whole_but_without_detail() {
    let scene = scene_of(&history_of([crowd(1, 10_000)]), View::default());
    assert_eq!(scene.opaque.count() + scene.translucent.count(), 10_000 + crowd(1, 10_000).attacks.len());
    assert_eq!(scene.outlines.count() + scene.footings.len(), 0);
}
