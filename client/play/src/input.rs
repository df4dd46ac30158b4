//! Keys and the mouse. Keys go by their place on the keyboard, so that W, A, S and D sit together in every layout.

use egui::{Event, Key, PointerButton, Vec2};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Key(Key),
    Mouse(PointerButton),
}

pub const JUMP: Button = Button::Key(Key::Space);
pub const WALK: Button = Button::Key(Key::X);
pub const LOCK: [Button; 2] = [Button::Key(Key::Tab), Button::Mouse(PointerButton::Middle)];
pub const NEXT_TARGET: Button = Button::Key(Key::T);
pub const NEXT_PAGE: Button = Button::Key(Key::Backtick);
pub const PREDICTION: Button = Button::Key(Key::P);
pub const SMOOTHING: Button = Button::Key(Key::O);
pub const MENU: Button = Button::Key(Key::Escape);

pub const HELP: [(&str, &str); 10] = [
    ("W A S D", "Run; with X held, walk"),
    ("Mouse", "Look; so do the arrow keys"),
    ("Wheel", "Zoom"),
    ("Space", "Jump, if the role can"),
    ("Tab", "Lock on or let go; or middle click"),
    ("T", "Lock on to the next enemy"),
    ("Hold", "Keep a block or a charge up"),
    ("Repeat", "Carry a combo on"),
    ("P, O", "Switch prediction, and smoothing"),
    ("Esc", "Open or close this menu"),
];

impl Button {
    pub fn label(self) -> &'static str {
        match self {
            Self::Mouse(PointerButton::Primary) => "Click",
            Self::Mouse(PointerButton::Secondary) => "Right",
            Self::Mouse(_) => "Middle",
            Self::Key(Key::ShiftLeft) => "Shift",
            Self::Key(key) => key.symbol_or_name(),
        }
    }
}

#[derive(Debug, Default)]
pub struct Input {
    /// Those that went down in this frame, even if they are up again.
    pub pressed: Vec<Button>,
    /// How far the mouse moved in this frame.
    pub motion: Vec2,
    held: Vec<Button>,
}

impl Input {
    /// Starts a frame.
    pub fn read(&mut self, events: &[Event]) {
        self.pressed.clear();
        self.motion = Vec2::ZERO;
        for event in events {
            match *event {
                Event::Key { key, physical_key, pressed, .. } => {
                    self.set(Button::Key(physical_key.unwrap_or(key)), pressed)
                }
                Event::PointerButton { button, pressed, .. } => self.set(Button::Mouse(button), pressed),
                Event::MouseMoved(motion) => self.motion += motion,
                // Another window will get the releases.
                Event::WindowFocused(false) => self.held.clear(),
                _ => {}
            }
        }
    }

    fn set(&mut self, button: Button, down: bool) {
        if !down {
            self.held.retain(|&held| held != button);
        } else if !self.holds(button) {
            self.held.push(button);
            self.pressed.push(button);
        }
    }

    /// Makes it as though nothing were touched.
    pub fn forget(&mut self, which: impl Fn(Button) -> bool) {
        self.held.retain(|&button| !which(button));
        self.pressed.retain(|&button| !which(button));
    }

    pub fn holds(&self, button: Button) -> bool {
        self.held.contains(&button)
    }

    pub fn has_pressed(&self, button: Button) -> bool {
        self.pressed.contains(&button)
    }

    /// From -1 to 1.
    pub fn axis(&self, less: Key, more: Key) -> f32 {
        f32::from(self.holds(Button::Key(more))) - f32::from(self.holds(Button::Key(less)))
    }
}
