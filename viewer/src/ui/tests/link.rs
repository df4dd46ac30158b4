//! The panel of the simulated link.

use std::time::Duration;

use hitframe_shared::Link;

use super::*;

#[test]
fn with_no_clients_in_the_process_there_is_no_link_to_adjust() {
    assert!(open([duel(1)]).query_by_label_contains("Link").is_none());
}

#[test]
fn the_panel_changes_the_link_only_when_it_is_touched() {
    let odd = Link { round_trip: Duration::from_millis(1_500), loss: 0.725, ..Link::default() };
    let (mut harness, handle) = (open([duel(1)]), LinkHandle::new(odd));
    harness.state_mut().workbench.offer_link(Some(handle.clone()));
    harness.run();
    harness.get_by_label_contains("Link: 1500 ms").click();
    harness.run();
    assert_eq!(handle.get(), odd);

    click(&mut harness, "Mobile");
    assert_eq!((handle.get().round_trip, handle.get().loss), (Duration::from_millis(120), 0.05));
    harness.get_by_role_and_label(egui::Role::Slider, "Duplication").click();
    click(&mut harness, "Blackout");
    assert!(handle.get().duplication > 0.1 && handle.get().blackout && shows(&harness, "Link: blackout"));
}
