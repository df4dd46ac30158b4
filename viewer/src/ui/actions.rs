//! All that a key or a button can do. One table drives the keys, the tooltips and the help.

use egui::{Event, Key, Response, Ui};

use crate::model::Cutaway;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    TogglePause,
    Step,
    StepMany,
    Speed(f32),
    TopDown,
    Follow,
    FrameAll,
    Cutaway,
    MoveCut(f32),
    SelectNext,
    Deselect,
    Ghosts,
    Labels,
    Legend,
    Help,
}

pub struct Binding {
    pub action: Action,
    pub key: Key,
    /// On its button.
    pub label: &'static str,
    pub help: &'static str,
}

const fn bind(action: Action, key: Key, label: &'static str, help: &'static str) -> Binding {
    Binding { action, key, label, help }
}

pub const BINDINGS: [(&str, &[Binding]); 3] = [
    (
        "Time",
        &[
            bind(Action::TogglePause, Key::Space, "Pause", "Pause or resume the server"),
            bind(Action::Step, Key::Period, "Step", "Step one tick; hold to repeat"),
            bind(Action::StepMany, Key::N, "Step N", "Step N ticks"),
            bind(Action::Speed(1.0), Key::Num1, "100%", "Run at full speed"),
            bind(Action::Speed(0.5), Key::Num2, "50%", "Run at half speed"),
            bind(Action::Speed(0.25), Key::Num3, "25%", "Run at a quarter speed"),
            bind(Action::Speed(0.1), Key::Num4, "10%", "Run at a tenth speed"),
        ],
    ),
    (
        "Camera",
        &[
            bind(Action::TopDown, Key::T, "Top-down", "Look straight down, or orbit again"),
            bind(Action::Follow, Key::F, "Follow", "Follow the selected actor"),
            bind(Action::FrameAll, Key::A, "Frame all", "Bring all actors into view"),
            bind(Action::Cutaway, Key::C, "Cut away", "Cut roofs away, or put them back"),
            bind(Action::MoveCut(Cutaway::STEP), Key::PageUp, "Up", "Raise the cut; hold to repeat"),
            bind(Action::MoveCut(-Cutaway::STEP), Key::PageDown, "Down", "Lower the cut"),
        ],
    ),
    (
        "View",
        &[
            bind(Action::SelectNext, Key::S, "Next", "Select the next actor"),
            bind(Action::Deselect, Key::Escape, "Close", "Select nobody"),
            bind(Action::Ghosts, Key::G, "Ghosts", "Show what clients drew"),
            bind(Action::Labels, Key::L, "Labels", "Show names, health and verdict marks"),
            bind(Action::Legend, Key::K, "Legend", "Show the legend"),
            bind(Action::Help, Key::Questionmark, "Keys", "List the keys"),
        ],
    ),
];

pub fn bindings() -> impl Iterator<Item = &'static Binding> {
    BINDINGS.into_iter().flat_map(|(_, group)| group)
}

impl Binding {
    pub fn key_name(&self) -> &'static str {
        self.key.symbol_or_name()
    }
}

/// The actions that were asked for in this pass, in order.
#[derive(Default)]
pub struct Actions(Vec<Action>);

impl Actions {
    /// Takes bound keys out of the input, so that Space does not also press the button that has the focus.
    pub fn from_keys(context: &egui::Context) -> Self {
        let typing = context.text_edit_focused();
        let mut actions = Self::default();
        context.input_mut(|input| {
            input.events.retain(|event| {
                let &Event::Key { key, pressed: true, repeat, modifiers, .. } = event else {
                    return !matches!(event, Event::Text(text) if text == " ");
                };
                let free = !(modifiers.ctrl || modifiers.alt || modifiers.command || typing) || key == Key::Space;
                let Some(binding) = bindings().find(|binding| free && binding.key == key) else { return true };
                if !repeat
                    || matches!(
                        binding.action,
                        Action::Step | Action::StepMany | Action::SelectNext | Action::MoveCut(_)
                    )
                {
                    actions.0.push(binding.action);
                }
                false
            });
        });
        actions
    }

    /// The action's own button, lit if `on`.
    pub fn button(&mut self, ui: &mut Ui, action: Action, on: bool) {
        let label = bindings().find(|binding| binding.action == action).map_or("", |binding| binding.label);
        self.attach(ui.add(egui::Button::new(label).selected(on)), action);
    }

    /// Gives a widget the action's tooltip, and makes a click on it ask for the action.
    pub fn attach(&mut self, response: Response, action: Action) {
        if response.clicked() {
            self.0.push(action);
        }
        if let Some(binding) = bindings().find(|binding| binding.action == action) {
            response.on_hover_text(format!("{}  [ {} ]", binding.help, binding.key_name()));
        }
    }

    pub fn take(&mut self) -> Vec<Action> {
        std::mem::take(&mut self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_key_and_no_action_is_bound_twice() {
        for binding in bindings() {
            let alike = bindings().filter(|other| other.key == binding.key || other.action == binding.action);
            assert_eq!(alike.count(), 1, "{}", binding.label);
        }
    }
}
