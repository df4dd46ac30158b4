//! What came of saving the game's files.

use egui::{Align, Color32, Layout, Panel, Rect, RichText, ScrollArea, Ui, UiBuilder, vec2};
use hitframe_shared::frame::Frame;

use super::{text, theme};

const NOTICE_SECONDS: f64 = 2.5;
/// More than the problems of one bake.
const MAX_LINES: usize = 200;
const MAX_LINE_CHARS: usize = 500;
const BANNER: Color32 = Color32::from_rgb(0x45, 0x32, 0x0e);

/// It stays for as long as the saved files are not the ones that are running.
pub fn banner(ui: &mut Ui, error: &str) {
    Panel::top("reload error").frame(theme::bar(8).fill(BANNER)).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        let title = "The saved files were not loaded. The game runs on as it was.";
        ui.label(RichText::new(title).size(15.0).color(theme::WARNING));
        let area = ScrollArea::vertical().max_height(100.0).min_scrolled_height(100.0).auto_shrink([false, true]);
        area.show(ui, |ui| {
            for line in error.lines().take(MAX_LINES) {
                let line = RichText::new(text::safe(ui.ctx(), line, MAX_LINE_CHARS)).monospace().color(theme::STRONG);
                ui.add(egui::Label::new(line).wrap().selectable(true));
            }
        });
    });
}

/// Says for a moment that a reload went through. It is timed by the wall clock, so that it also goes during a pause.
#[derive(Default)]
pub struct ReloadNotice {
    seen: Option<u32>,
    until: f64,
}

impl ReloadNotice {
    /// `frame` is the latest, if any has come. Reloads from before the first are not news.
    pub fn show(&mut self, ui: &mut Ui, frame: Option<&Frame>, viewport: Rect) {
        let (Some(frame), now) = (frame, ui.input(|input| input.time)) else { return };
        let before = self.seen.replace(frame.status.reloads);
        if frame.status.reload_failed {
            self.until = 0.0;
        } else if before.is_some_and(|before| frame.status.reloads > before) {
            self.until = now + NOTICE_SECONDS;
        }
        if now < self.until {
            ui.ctx().request_repaint_after_secs((self.until - now) as f32);
            let room = Rect::from_center_size(viewport.center_top() + vec2(0.0, 64.0), vec2(120.0, 40.0));
            let mut ui = ui.new_child(UiBuilder::new().max_rect(room).layout(Layout::top_down(Align::Center)));
            let card = theme::card().stroke((1.0, theme::GOOD));
            card.show(&mut ui, |ui| ui.label(RichText::new("Reloaded").size(15.0).color(theme::GOOD)));
        }
    }
}
