//! From keys and clicks to orders.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, PI};

use egui::{Event, Key, PointerButton};
use hitframe_shared::{Order, RoleIndex, wrap_angle};

use super::*;
use crate::input::{Button, Input};
use crate::loadout::Loadout;
use crate::pilot::{Gaze, Pilot};

const CLICK: Button = Button::Mouse(PointerButton::Primary);
const RIGHT: Button = Button::Mouse(PointerButton::Secondary);
const SHIFT: Button = Button::Key(Key::ShiftLeft);
const W: Button = Button::Key(Key::W);
const A: Button = Button::Key(Key::A);

struct Player {
    moment: Moment,
    yaw: f32,
    locked: bool,
    now: f64,
    input: Input,
    pilot: Pilot,
}

impl Player {
    fn new(role: &str, others: Vec<Fighter>) -> Self {
        let (yaw, locked, now, input, pilot) = Default::default();
        let mut player = Self { moment: moment(role, others), yaw, locked, now, input, pilot };
        assert_eq!(player.frame(&[]), [Order::Stop]);
        player
    }

    /// A tenth of a second, in which those buttons go down or up.
    fn frame(&mut self, changes: &[(Button, bool)]) -> Vec<Order> {
        let (modifiers, pos) = Default::default();
        let events = changes.iter().map(|&(button, pressed)| match button {
            // As in a layout that has other letters in those places.
            Button::Key(key) => Event::Key { key: Key::Z, physical_key: Some(key), pressed, repeat: false, modifiers },
            Button::Mouse(button) => Event::PointerButton { pos, button, pressed, modifiers },
        });
        self.take(&events.collect::<Vec<_>>())
    }

    fn take(&mut self, events: &[Event]) -> Vec<Order> {
        self.input.read(events);
        self.now += 0.1;
        let gaze = Gaze { yaw: self.yaw, target: self.moment.others.first().filter(|_| self.locked) };
        let loadout = Loadout::new(&ARENA, self.moment.me.role, 0);
        self.pilot.orders(self.now, &self.input, &loadout, &self.moment, gaze)
    }

    fn tap(&mut self, button: Button) -> Vec<Order> {
        self.frame(&[(button, true), (button, false)])
    }
}

fn start(name: &str, direction: f32, target: Option<u32>) -> Order {
    Order::Skill { skill: ARENA[skill(name)].id, direction: Some(direction), target: target.map(ActorId) }
}

#[test]
fn keys_run_relative_to_the_camera_and_each_change_is_sent_once() {
    let mut player = Player::new("knight", vec![]);
    player.yaw = 1.0;
    assert_eq!(player.frame(&[(W, true)]), [Order::run(1.0)]);
    assert_eq!(player.frame(&[(W, true)]), []);
    assert_eq!(player.frame(&[(A, true)]), [Order::run(1.0 + FRAC_PI_4)]);
    assert_eq!(player.frame(&[(W, false), (Button::Key(Key::X), true)]), [Order::walk(1.0 + FRAC_PI_2)]);
    assert_eq!(player.take(&[Event::WindowFocused(false)]), [Order::Stop]);
}

#[test]
fn a_tap_within_one_frame_acts_once_and_the_run_goes_on_after_it() {
    let mut player = Player::new("knight", vec![]);
    player.frame(&[(W, true)]);
    assert_eq!(player.tap(CLICK), [start("slash", 0.0, None), Order::run(0.0)]);
    assert_eq!(player.tap(Button::Key(Key::Space)), [Order::Jump]);
    assert!((0..10).all(|_| player.frame(&[]).is_empty()));
}

#[test]
fn a_block_stands_while_its_button_is_down_and_is_released_with_it() {
    let mut player = Player::new("knight", vec![]);
    player.frame(&[(W, true)]);
    assert_eq!(player.frame(&[(RIGHT, true)]), [start("guard", 0.0, None), Order::Stop]);
    player.moment.me.state = State::Skill;
    assert!((0..10).all(|_| player.frame(&[]).is_empty()));
    assert_eq!(player.frame(&[(RIGHT, false)]), [Order::Release { direction: Some(0.0) }, Order::run(0.0)]);
}

#[test]
fn a_button_held_through_a_cooldown_lets_the_player_run_and_then_acts() {
    let mut player = Player::new("knight", vec![]);
    player.moment.cooldowns = vec![(skill("guard"), 0.8)];
    assert_eq!(player.frame(&[(W, true), (RIGHT, true)]), [Order::run(0.0)]);
    assert!((0..7).all(|_| player.frame(&[]).is_empty()));
    player.moment.cooldowns.clear();
    assert_eq!(player.frame(&[]), [start("guard", 0.0, None), Order::Stop]);
}

#[test]
fn locked_on_the_player_strafes_strikes_at_the_target_and_dodges_along_the_keys() {
    let mut player = Player::new("monk", vec![fighter(7, "wolf", 6.0, 0.0)]);
    player.locked = true;
    let strafe = Order::Move { run: true, direction: Some(0.0), facing: Some(FRAC_PI_2), throttle: 1.0 };
    assert_eq!(player.frame(&[(W, true)]), [strafe]);
    assert_eq!(player.tap(CLICK)[0], start("flurry", FRAC_PI_2, Some(7)));
    let Order::Skill { skill: id, direction: Some(facing), target: None } = player.tap(SHIFT)[0] else { panic!() };
    assert!(id == ARENA[skill("backstep")].id && wrap_angle(facing - PI).abs() < 0.01);
}

#[test]
fn with_no_lock_a_swing_turns_only_to_an_enemy_that_is_near_and_ahead() {
    let swing = |x, z| Player::new("knight", vec![fighter(7, "wolf", x, z)]).tap(CLICK)[0];
    assert_eq!(swing(1.0, 1.0), start("slash", FRAC_PI_4, Some(7)));
    assert_eq!([swing(0.0, -1.0), swing(3.0, 3.0)], [start("slash", 0.0, None); 2]);
}

#[test]
fn every_skill_of_every_role_has_a_button_of_its_own_on_some_page() {
    let mut pack = Pack::clone(&ARENA);
    pack.roles[1].skills = pack.skills.iter().map(|skill| skill.id).collect();
    pack.roles[2].skills.clear();
    for role in (0..pack.roles.len() as u16).map(RoleIndex) {
        let pages: Vec<_> =
            (0..Loadout::new(&pack, role, 0).pages).map(|page| Loadout::new(&pack, role, page).slots).collect();
        assert!(pack[role].skills.iter().all(|&id| pages.iter().flatten().any(|slot| pack[slot.skill].id == id)));
        for slots in pages {
            assert!(slots.iter().all(|slot| slots.iter().filter(|other| other.button == slot.button).count() == 1));
        }
    }
}
