//! What a window shows.

use super::intake::Intake;
use crate::Feed;
use crate::scene::Scene;
use crate::ui::Workbench;

/// The contents of one window. It is redrawn on input, and when it asks egui for a repaint.
pub trait Screen {
    /// For the window.
    fn title(&self) -> String;

    /// Takes input, and gives the panels and the scene beneath them.
    fn run(&mut self, context: &egui::Context, input: egui::RawInput) -> (egui::FullOutput, Scene);

    /// Whether the pointer is kept in the window, with its motion reported as [`egui::Event::MouseMoved`].
    fn holds_pointer(&self) -> bool {
        false
    }
}

/// The viewer itself.
pub struct Debugger<'a> {
    feed: &'a Feed,
    intake: &'a Intake,
    workbench: Workbench,
}

impl<'a> Debugger<'a> {
    pub fn new(feed: &'a Feed, intake: &'a Intake) -> Self {
        let mut workbench = Workbench::new(feed.address.clone());
        workbench.offer_link(feed.link.clone());
        Self { feed, intake, workbench }
    }
}

impl Screen for Debugger<'_> {
    fn title(&self) -> String {
        let place = self.feed.address.split('#').next().unwrap_or_default().trim_start_matches("hitframe://");
        format!("Hitframe - {}", place.escape_debug())
    }

    fn run(&mut self, context: &egui::Context, input: egui::RawInput) -> (egui::FullOutput, Scene) {
        let mut history = self.intake.look();
        let drawn = self.workbench.run(context, input, &history);
        history.mark_drawn();
        for control in self.workbench.take_controls() {
            // A command that finds the queue full is dropped, and the toolbar soon shows the server's state again.
            _ = self.feed.controls.try_send(control);
        }
        drawn
    }
}
