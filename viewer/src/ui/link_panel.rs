//! Adjusts the simulated link of the clients that run in this process.

use std::time::Duration;

use egui::{Align2, Area, Button, Id, Rect, Slider, SliderClamping, Ui, vec2};
use hitframe_shared::{Link, LinkHandle};

use super::{text, theme, widgets};

/// The bandwidth slider's far end, which stands for no limit.
const UNLIMITED_KBPS: f64 = 10_000.0;
/// A name, the round trip and the jitter in milliseconds, the loss, and the length of its bursts.
const PRESETS: [(&str, u64, u64, f64, f64); 4] = [
    ("Clean", 0, 0, 0.0, 0.0),
    ("Cable", 40, 4, 0.0, 0.0),
    ("Mobile", 120, 20, 0.05, 0.0),
    ("Awful", 300, 60, 0.2, 3.0),
];

pub struct LinkPanel {
    handle: LinkHandle,
    open: bool,
}

impl LinkPanel {
    pub fn new(handle: LinkHandle) -> Self {
        Self { handle, open: false }
    }

    pub fn button(&mut self, ui: &mut Ui) {
        let label = format!("Link: {}", summary(self.handle.get()));
        let button = ui.add(Button::new(label).selected(self.open));
        self.open ^= button.on_hover_text("Adjust the link of the clients in this process").clicked();
    }

    pub fn show(&self, context: &egui::Context, viewport: Rect) {
        if self.open {
            let area = Area::new(Id::unique("link")).pivot(Align2::RIGHT_TOP);
            area.fixed_pos(viewport.right_top() + vec2(-10.0, 48.0)).show(context, |ui| {
                theme::card().show(ui, |ui| link_controls(ui, &self.handle));
            });
        }
    }
}

fn summary(link: Link) -> String {
    let round_trip = link.round_trip.as_millis();
    match link {
        Link { blackout: true, .. } => "blackout".into(),
        _ if link.is_clean() => "clean".into(),
        Link { loss: 0.0, .. } => format!("{round_trip} ms"),
        Link { loss, .. } => format!("{round_trip} ms, {}", text::percent(loss as f32)),
    }
}

/// Presets and sliders that change the link at once.
pub fn link_controls(ui: &mut Ui, handle: &LinkHandle) {
    let mut link = handle.get();
    ui.spacing_mut().slider_width = 150.0;
    widgets::heading(ui, "Simulated link");
    ui.horizontal(|ui| {
        for (name, round_trip, jitter, loss, burst) in PRESETS {
            let [round_trip, jitter] = [round_trip, jitter].map(Duration::from_millis);
            let preset = Link { round_trip, jitter, loss, burst, seed: link.seed, ..Link::default() };
            if ui.add(Button::new(name).selected(link == preset)).clicked() {
                link = preset;
            }
        }
    });
    for (name, time, most) in [("Round trip", &mut link.round_trip, 1_000.0), ("Jitter", &mut link.jitter, 200.0)] {
        let mut ms = time.as_secs_f64() * 1e3;
        if slide(ui, name, Slider::new(&mut ms, 0.0..=most).suffix(" ms")) {
            *time = Duration::from_secs_f64(ms / 1e3);
        }
    }
    percentage(ui, "Loss", &mut link.loss);
    let mut burst = link.burst.max(1.0);
    if slide(ui, "Lost in a row", Slider::new(&mut burst, 1.0..=30.0)) {
        link.burst = burst;
    }
    percentage(ui, "Duplication", &mut link.duplication);
    percentage(ui, "Reordering", &mut link.reordering);
    let mut kbps = link.bandwidth_kbps.map_or(UNLIMITED_KBPS, f64::from);
    let words = |kbps, _| if kbps == UNLIMITED_KBPS { "any".into() } else { format!("{kbps:.0}") };
    if slide(ui, "kbit/s", Slider::new(&mut kbps, 10.0..=UNLIMITED_KBPS).logarithmic(true).custom_formatter(words)) {
        link.bandwidth_kbps = (kbps < UNLIMITED_KBPS).then_some(kbps as u32);
    }
    ui.checkbox(&mut link.blackout, "Blackout");
    handle.set(link);
}

fn percentage(ui: &mut Ui, name: &str, share: &mut f64) {
    let mut percent = *share * 100.0;
    if slide(ui, name, Slider::new(&mut percent, 0.0..=50.0).suffix("%")) {
        *share = percent / 100.0;
    }
}

/// A flag can ask for more than a slider reaches, and that holds until the slider is touched.
fn slide(ui: &mut Ui, name: &str, slider: Slider<'_>) -> bool {
    ui.add(slider.text(name).clamping(SliderClamping::Edits).max_decimals(0)).changed()
}
