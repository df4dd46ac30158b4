//! The panels, and how they are laid out around the scene.

mod actions;
mod frame_bar;
pub mod help;
mod inspector;
pub mod link_panel;
mod reloads;
mod roster;
mod status_bar;
#[cfg(test)]
mod tests;
pub mod text;
pub mod theme;
mod tick_plot;
mod toolbar;
mod verdict_list;
mod viewport;
pub mod widgets;

use std::sync::Arc;

use egui::{CentralPanel, Panel, ScrollArea, Ui};
use hitframe_shared::LinkHandle;
use hitframe_shared::frame::{Control, Frame};

use crate::model::{History, Lens, Transport, View};
use crate::scene::Scene;
use actions::{Action, Actions};
use link_panel::LinkPanel;
use reloads::ReloadNotice;
use verdict_list::VerdictList;

/// The least height that the inspector leaves to the list of actors.
const ROSTER_HEIGHT: f32 = 110.0;

/// One window's panels, and what the user has chosen in them.
pub struct Workbench {
    address: String,
    view: View,
    transport: Transport,
    verdict_list: VerdictList,
    reload_notice: ReloadNotice,
    link_panel: Option<LinkPanel>,
    step_count: u32,
    help_open: bool,
    /// Shown until the first frame comes.
    blank: Arc<Frame>,
}

impl Workbench {
    pub fn new(address: String) -> Self {
        Self {
            address,
            view: View::default(),
            transport: Transport::default(),
            verdict_list: VerdictList::default(),
            reload_notice: ReloadNotice::default(),
            link_panel: None,
            step_count: 10,
            help_open: false,
            blank: Arc::default(),
        }
    }

    /// With a link, the toolbar has a button for its panel.
    pub fn offer_link(&mut self, link: Option<LinkHandle>) {
        self.link_panel = link.map(LinkPanel::new);
    }

    /// Takes input, and gives all that one redraw needs.
    pub fn run(
        &mut self,
        context: &egui::Context,
        input: egui::RawInput,
        history: &History,
    ) -> (egui::FullOutput, Scene) {
        let mut lens = self.view.camera.lens(egui::Rect::ZERO);
        let output = context.run_ui(input, |ui| lens = self.show(ui, history));
        (output, Scene::new(history.latest().unwrap_or(&self.blank), history, &self.view, lens))
    }

    /// The commands for the server that the user has given since the last call.
    pub fn take_controls(&mut self) -> Vec<Control> {
        self.transport.take_controls()
    }

    fn show(&mut self, ui: &mut Ui, history: &History) -> Lens {
        let frame = &*history.latest().unwrap_or(&self.blank).clone();
        self.transport.observe(frame.status.paused, ui.input(|input| input.time));
        let mut actions = Actions::from_keys(ui.ctx());
        self.act(&mut actions, frame, history);
        let selected = self.view.selected;

        Panel::top("toolbar").frame(theme::bar(8)).show(ui, |ui| {
            toolbar::show(ui, history, &self.transport, &mut self.step_count, self.link_panel.as_mut(), &mut actions);
        });
        if let Some(error) = &frame.reload_error {
            reloads::banner(ui, error);
        }
        Panel::bottom("status").frame(theme::bar(3)).show(ui, |ui| status_bar::show(ui, history, &self.address));
        let side = Panel::right("actors").frame(theme::panel()).default_size(300.0).size_range(280.0..=480.0);
        side.show(ui, |ui| self.actors(ui, frame, &mut actions));
        let height = ui.available_height();
        let dock = Panel::bottom("dock").frame(egui::Frame::NONE).resizable(true).default_size(height * 0.235);
        dock.size_range(120.0..=(height * 0.6).max(120.0)).show(ui, |ui| self.dock(ui, frame, history));
        let centre = CentralPanel::no_frame();
        let lens = centre.show(ui, |ui| viewport::show(ui, frame, history, &mut self.view, &mut actions)).inner;
        self.reload_notice.show(ui, history.latest().map(Arc::as_ref), lens.viewport);
        if let Some(panel) = &self.link_panel {
            panel.show(ui.ctx(), lens.viewport);
        }
        self.help_open = self.help_open && help::show(ui.ctx());

        // Panels that were laid out before a click have yet to show what it did.
        if self.act(&mut actions, frame, history) || self.view.selected != selected {
            ui.ctx().request_repaint();
        }
        if let Some(seconds) = self.transport.patience_left() {
            ui.ctx().request_repaint_after_secs(seconds as f32);
        }
        lens
    }

    fn actors(&mut self, ui: &mut Ui, frame: &Frame, actions: &mut Actions) {
        if let Some(actor) = self.view.selected.and_then(|id| frame.actor(id)) {
            let area = ScrollArea::vertical().id_salt("inspector").max_height(ui.available_height() - ROSTER_HEIGHT);
            area.show(ui, |ui| inspector::show(ui, frame, actor, actions));
            ui.separator();
        }
        roster::show(ui, frame, &mut self.view);
        ui.take_available_space();
    }

    fn dock(&mut self, ui: &mut Ui, frame: &Frame, history: &History) {
        let width = (ui.available_width() * 0.33).max(270.0);
        let plot = Panel::right("tick time").frame(theme::panel()).resizable(false).exact_size(width);
        plot.show(ui, |ui| tick_plot::show(ui, frame, history));
        let rest = CentralPanel::no_frame().frame(theme::panel());
        rest.show(ui, |ui| self.verdict_list.show(ui, frame, history, &mut self.view));
    }

    /// Returns whether there was anything to do.
    fn act(&mut self, actions: &mut Actions, frame: &Frame, history: &History) -> bool {
        let (actions, view) = (actions.take(), &mut self.view);
        for &action in &actions {
            match action {
                Action::TogglePause | Action::Step | Action::StepMany | Action::Speed(_)
                    if history.is_disconnected() => {}
                Action::TogglePause => self.transport.toggle_pause(),
                Action::Step => self.transport.step(1),
                Action::StepMany => self.transport.step(self.step_count),
                Action::Speed(speed) => self.transport.set_speed(speed),
                Action::TopDown => view.camera.top_down ^= true,
                Action::Follow => view.toggle_following(frame),
                Action::FrameAll => view.wants_framing = true,
                Action::Cutaway => view.cutaway.toggle(),
                Action::MoveCut(metres) => view.cutaway.raise(metres),
                Action::SelectNext => view.select_next(frame),
                Action::Deselect if self.help_open => self.help_open = false,
                Action::Deselect => view.selected = None,
                Action::Ghosts => view.show_ghosts ^= true,
                Action::Labels => view.show_labels ^= true,
                Action::Legend => view.show_legend ^= true,
                Action::Help => self.help_open ^= true,
            }
        }
        !actions.is_empty()
    }
}
