//! One frame of the game, from input to picture.

use egui::{CursorIcon, Key, Ui, vec2};
use hitframe_client::{Address, Error, LinkHandle};
use hitframe_viewer::kit::{self, Scene, Screen};

use crate::camera::Camera;
use crate::connection::Connection;
use crate::feedback::Feedback;
use crate::hud::{Hud, menu};
use crate::input::{self, Button, Input};
use crate::loadout::Loadout;
use crate::moment::Moment;
use crate::pilot::{Gaze, Pilot};
use crate::scene::Stage;
use crate::targeting::Lock;

const RADIANS_PER_COUNT: f32 = 0.003;
const RADIANS_PER_SECOND: f32 = 2.4;
/// After a stall, effects pick up where they were.
const LONGEST_FRAME: f32 = 0.25;
/// What fits the notice. The menu has the whole of it.
const MAX_TROUBLE_CHARS: usize = 90;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mode {
    /// The keys play, and the pointer is free.
    Loose,
    Steering,
    Menu,
}

/// A player on a server, as the contents of a window.
pub struct Game {
    place: String,
    connection: Connection,
    moment: Moment,
    mode: Mode,
    input: Input,
    page: usize,
    pilot: Pilot,
    lock: Lock,
    camera: Camera,
    feedback: Feedback,
    stage: Stage,
}

impl Game {
    /// Logs in over `link`, which the menu can adjust. An empty `role` is the game's first.
    pub fn join(address: &Address, name: &str, role: &str, link: LinkHandle) -> Result<Self, Error> {
        let (connection, moment) = Connection::open(address, name, role, link)?;
        let (input, page, pilot, lock, feedback, stage) = Default::default();
        let (place, camera) = (address.place(), Camera::behind(&moment.me));
        Ok(Self { place, connection, moment, mode: Mode::Loose, input, page, pilot, lock, camera, feedback, stage })
    }

    fn frame(&mut self, ui: &mut Ui) -> Scene {
        let (now, seconds) = ui.input(|input| (input.time, input.unstable_dt.min(LONGEST_FRAME)));
        self.catch_up(now, seconds);
        self.take_input(ui, seconds);

        let (moment, target) = (&self.moment, self.lock.target(&self.moment));
        let loadout = Loadout::new(&moment.pack, moment.me.role, self.page);
        for order in self.pilot.orders(now, &self.input, &loadout, moment, Gaze { yaw: self.camera.yaw, target }) {
            self.connection.order(order);
        }

        let mut lens = self.camera.follow(moment, target, seconds, ui.max_rect());
        let shake = self.feedback.shake(moment.me.id);
        lens.eye += lens.right * shake.x + lens.up * shake.y;
        let trouble =
            self.connection.trouble().map(|trouble| kit::safe_text(ui.ctx(), &trouble.to_string(), MAX_TROUBLE_CHARS));
        let notice = match self.mode {
            Mode::Menu => None,
            _ if trouble.is_some() => trouble.as_deref(),
            _ if self.connection.is_silent() => Some("Waiting for the server"),
            _ if self.connection.is_paused => Some("The server is paused"),
            Mode::Loose => Some("Click to take the mouse. W A S D run, Tab locks on, Esc has roles and keys"),
            Mode::Steering => None,
        };
        let (feedback, input, readout) = (&self.feedback, &self.input, &self.connection.readout());
        Hud { painter: ui.painter(), lens: &lens, moment, target, feedback, loadout: &loadout, input, readout, notice }
            .paint();
        match self.mode {
            Mode::Steering => ui.ctx().set_cursor_icon(CursorIcon::None),
            Mode::Menu if !menu::show(ui.ctx(), moment, &mut self.connection) => self.mode = Mode::Steering,
            Mode::Menu | Mode::Loose => {}
        }
        ui.ctx().request_repaint();
        self.stage.draw(moment, feedback, seconds, lens)
    }

    /// Without a connection, the last moment stays on the screen.
    fn catch_up(&mut self, now: f64, seconds: f32) {
        self.feedback.age(seconds);
        let Some((moment, happenings)) = self.connection.frame(now) else { return };
        if moment.me.id != self.moment.me.id || (moment.me.is_alive() && !self.moment.me.is_alive()) {
            self.camera.yaw = moment.me.pose.yaw;
            (self.pilot, self.lock) = Default::default();
        }
        happenings.into_iter().for_each(|happening| self.feedback.note(&moment, happening));
        self.moment = moment;
    }

    fn take_input(&mut self, ui: &Ui, seconds: f32) {
        let (input, is_click) = (&mut self.input, |button| matches!(button, Button::Mouse(_)));
        let (is_focused, scroll) = ui.input(|state| {
            input.read(&state.events);
            (state.focused, state.smooth_scroll_delta.y)
        });
        let before = self.mode;
        self.mode = match before {
            Mode::Menu if input.has_pressed(input::MENU) => Mode::Steering,
            _ if input.has_pressed(input::MENU) => Mode::Menu,
            Mode::Loose if input.pressed.iter().copied().any(is_click) => Mode::Steering,
            Mode::Steering if !is_focused => Mode::Loose,
            mode => mode,
        };
        // Neither the click that takes the mouse nor anything done in the menu is an order.
        match before {
            Mode::Menu => return input.forget(|button| button != input::MENU),
            Mode::Loose => input.forget(is_click),
            Mode::Steering => {}
        }

        if input::LOCK.iter().any(|&button| input.has_pressed(button)) {
            self.lock.toggle(&self.moment, self.camera.yaw);
        } else if input.has_pressed(input::NEXT_TARGET) {
            self.lock.advance(&self.moment, self.camera.yaw);
        }
        self.lock.review(&self.moment, self.camera.yaw);
        self.page += usize::from(input.has_pressed(input::NEXT_PAGE));
        self.connection.predicts ^= input.has_pressed(input::PREDICTION);
        self.connection.smoothing += usize::from(input.has_pressed(input::SMOOTHING));
        let arrows = vec2(input.axis(Key::ArrowLeft, Key::ArrowRight), input.axis(Key::ArrowUp, Key::ArrowDown));
        let turn = input.motion * RADIANS_PER_COUNT + arrows * RADIANS_PER_SECOND * seconds;
        self.camera.turn(if self.lock.target(&self.moment).is_some() { vec2(0.0, turn.y) } else { turn });
        self.camera.zoom((-0.003 * scroll).exp());
    }
}

impl Screen for Game {
    fn title(&self) -> String {
        format!("Play Hitframe - {}", self.place.escape_debug())
    }

    fn run(&mut self, context: &egui::Context, input: egui::RawInput) -> (egui::FullOutput, Scene) {
        // A second pass would take the same frame's time again.
        context.options_mut(|options| options.max_passes = std::num::NonZeroUsize::MIN);
        let mut scene = None;
        let output = context.run_ui(input, |ui| scene = Some(self.frame(ui)));
        (output, scene.expect("egui runs a pass"))
    }

    fn holds_pointer(&self) -> bool {
        self.mode == Mode::Steering
    }
}
