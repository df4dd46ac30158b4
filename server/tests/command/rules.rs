//! A game's own rules, on the example that ships.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use hitframe::room::Room;
use hitframe::scenario::{self, Games};
use hitframe::{Command, Join, Rejected, Rulebook, Value, World};
use hitframe_client::{Client, Event, Login, Order};

use self::capture::Capture;
use crate::user::{User, eventually};

#[path = "../../examples/capture.rs"]
#[expect(dead_code, reason = "its `main`")]
mod capture;

fn rules() -> Rulebook {
    Rulebook::new(Capture::default())
}

#[test]
fn the_examples_scenarios_pass_with_its_rules_and_fail_without() {
    let files = scenario::find(&Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/capture")).unwrap();
    for file in files {
        let scenario = Games::default().read(&file).unwrap();
        let failures = scenario.run(rules(), None).unwrap();
        assert!(failures.is_empty(), "{}: {failures:#?}", file.display());
        assert!(!scenario.run(Rulebook::default(), None).unwrap().is_empty(), "{}", file.display());
    }
}

#[test]
fn a_checkpoint_holds_the_state_of_the_rules_and_of_the_actors() {
    let pack = Arc::new(hitframe_demo::arena());
    let mut world = World::with_rules(pack.clone(), rules());
    let red = world.join(Join { at: Some(Default::default()), ..Join::default() }).unwrap();
    world.step(&[Command::Join(Join::default())]);
    (1..300).for_each(|_| world.step(&[]));

    let mut restored = World::restore(pack, rules(), &world.checkpoint()).unwrap();
    assert_ne!(restored.rules(), Some(&Capture::default()));
    assert_eq!(restored.rules::<Capture>(), world.rules());
    assert_eq!(restored.actor(red).unwrap().custom.int("score"), 3);
    // On through the end of the round.
    for _ in 0..1_800 {
        [&mut world, &mut restored].into_iter().for_each(|world| world.step(&[]));
        assert_eq!(restored.hash(), world.hash());
    }
    assert!(restored.take_messages().any(|(_, message)| message.name == "won"));
}

#[test]
fn the_rules_can_refuse_a_join() {
    let mut world = World::with_rules(Arc::new(hitframe_demo::arena()), rules());
    let refusal = Rejected::ByRules("the teams are 0 and 1".into());
    assert_eq!((world.join(Join { team: Some(2), ..Join::default() }), world.actor_count()), (Err(refusal), 0));
}

#[test]
fn bots_take_the_point_and_win_rounds() {
    let mut room = Room::new(Arc::new(hitframe_demo::arena()), rules(), 14).unwrap();
    let (mut owners, mut best) = (BTreeSet::<String>::new(), 0);
    for beat in 0..3 * 60 * 60 {
        room.beat(beat, &mut Vec::new(), || 0.0);
        for actor in room.world().actors() {
            owners.extend(actor.custom.get("point").map(Value::to_string));
            best = best.max(actor.custom.int("score"));
        }
    }
    assert_eq!((Vec::from_iter(owners), best), (["blue", "nobody", "red"].map(String::from).into(), 29));
}

/// The next custom message, as text.
fn hear(client: &mut Client) -> String {
    eventually("a message comes", || {
        client.draw().unwrap();
        std::iter::from_fn(|| client.poll_event()).find_map(|event| match event {
            Event::Message(message) => Some(format!("{} {}", message.name, String::from_utf8_lossy(&message.data))),
            _ => None,
        })
    })
}

#[test]
fn clients_get_teams_see_custom_state_and_exchange_messages() {
    let user = User::new();
    let server = user.embed(hitframe_demo::arena(), rules());
    let [mut ada, mut bo, mut cy] = ["ada", "bo", "cy"]
        .map(|name| Client::connect(server.address(), Login { name: name.into(), ..Login::default() }).unwrap());
    let ids = [&ada, &bo, &cy].map(Client::me);
    let picture = cy.draw().unwrap();
    assert_eq!(ids.map(|id| picture.actor(id).unwrap().team), [Some(0), Some(1), Some(0)]);

    ada.send("rally", &[]).unwrap();
    assert_eq!([hear(&mut ada), hear(&mut cy)], ["rally ada"; 2]);
    bo.send("score", &[]).unwrap();
    assert_eq!(hear(&mut bo), "score 0:0", "the other team hears no rally");

    // Crossing the point at this pace takes 5 s.
    bo.order(Order::Move { run: false, direction: None, facing: None, throttle: 0.5 }).unwrap();
    assert_eq!([hear(&mut bo), hear(&mut ada)], ["captured blue"; 2]);
    let custom = eventually("ada sees that bo has scored", || {
        ada.draw().unwrap().actor(ids[1]).map(|bo| bo.custom.clone()).filter(|custom| custom.int("score") > 0)
    });
    assert_eq!(custom.get("point"), Some(&Value::from("blue")));
}
