//! The look of the panels. They are grey, so that colour is left to mean something in the scene.

#![expect(missing_docs, reason = "each is named for where it is used")]

use std::sync::Arc;

use egui::{Color32, CornerRadius, FontId, Margin, Shadow, Stroke, TextStyle, vec2};

pub const BAR: Color32 = Color32::from_rgb(0x12, 0x15, 0x1b);
pub const PANEL: Color32 = crate::palette::BACKDROP;
pub const WELL: Color32 = Color32::from_rgb(0x0e, 0x10, 0x15);
pub const CONTROL: Color32 = Color32::from_rgb(0x24, 0x29, 0x34);
pub const BORDER: Color32 = Color32::from_rgb(0x2b, 0x31, 0x3e);
pub const SELECTED: Color32 = Color32::from_rgb(0x2a, 0x40, 0x68);
/// Behind text that floats over the scene.
pub const SCRIM: Color32 = Color32::from_rgba_premultiplied(0x0b, 0x0d, 0x12, 0xd8);

pub const STRONG: Color32 = Color32::from_rgb(0xf3, 0xf6, 0xfb);
pub const TEXT: Color32 = Color32::from_rgb(0xd0, 0xd6, 0xe2);
pub const WEAK: Color32 = Color32::from_rgb(0x8f, 0x99, 0xac);
pub const ACCENT: Color32 = Color32::from_rgb(0x7d, 0xab, 0xff);
pub const GOOD: Color32 = Color32::from_rgb(0x6f, 0xd6, 0x9a);
pub const WARNING: Color32 = Color32::from_rgb(0xff, 0xc2, 0x57);

pub const BODY: FontId = FontId::proportional(13.0);
pub const SMALL: FontId = FontId::proportional(11.5);
pub const NUMBER: FontId = FontId::monospace(11.5);

pub const ROW_HEIGHT: f32 = 21.0;

pub fn install(context: &egui::Context) {
    context.set_theme(egui::Theme::Dark);
    context.style_mut_of(egui::Theme::Dark, |style| {
        style.text_styles.extend([
            (TextStyle::Body, BODY),
            (TextStyle::Button, BODY),
            (TextStyle::Small, SMALL),
            (TextStyle::Monospace, NUMBER),
            (TextStyle::Heading, FontId::proportional(17.0)),
        ]);
        style.interaction.selectable_labels = false;
        style.spacing.item_spacing = vec2(6.0, 5.0);
        style.spacing.button_padding = vec2(9.0, 3.0);
        style.spacing.interact_size.y = 22.0;

        let visuals = &mut style.visuals;
        visuals.panel_fill = PANEL;
        visuals.window_fill = PANEL;
        visuals.window_stroke = Stroke::new(1.0, BORDER);
        visuals.extreme_bg_color = WELL;
        visuals.weak_text_color = Some(WEAK);
        visuals.popup_shadow = Shadow::NONE;
        visuals.selection.bg_fill = SELECTED;
        visuals.selection.stroke = Stroke::new(1.0, STRONG);
        // A blinking cursor would keep a paused viewer redrawing.
        visuals.text_cursor.blink = false;
        let widgets = &mut visuals.widgets;
        for (widget, fill, border, text) in [
            (&mut widgets.noninteractive, PANEL, BORDER, TEXT),
            (&mut widgets.inactive, CONTROL, Color32::TRANSPARENT, TEXT),
            (&mut widgets.hovered, Color32::from_rgb(0x32, 0x39, 0x48), Color32::TRANSPARENT, STRONG),
            (&mut widgets.active, SELECTED, ACCENT, STRONG),
            (&mut widgets.open, CONTROL, BORDER, STRONG),
        ] {
            (widget.bg_fill, widget.weak_bg_fill) = (fill, fill);
            (widget.bg_stroke, widget.fg_stroke) = (Stroke::new(1.0, border), Stroke::new(1.0, text));
            (widget.corner_radius, widget.expansion) = (CornerRadius::same(4), 0.0);
        }
    });
}

/// Also lets the system's fonts draw what the built-in ones cannot, such as Chinese names. Each is loaded at its first use.
pub fn install_with_system_fonts(context: &egui::Context) {
    install(context);
    context.add_font_provider(Arc::new(egui_system_font_provider::SystemFontProvider::new()));
}

pub fn bar(vertical_margin: i8) -> egui::Frame {
    egui::Frame::new().fill(BAR).inner_margin(Margin::symmetric(12, vertical_margin))
}

/// It has no fill, and shows the backdrop: clearing is much cheaper than blending on a software adapter.
pub fn panel() -> egui::Frame {
    egui::Frame::new().inner_margin(Margin::symmetric(12, 9))
}

/// A box that floats over the scene.
pub fn card() -> egui::Frame {
    egui::Frame::new().fill(BAR).stroke(Stroke::new(1.0, BORDER)).corner_radius(6).inner_margin(9)
}
