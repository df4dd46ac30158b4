//! The menu: roles, the keys, and the network's settings. The game goes on behind it.

use egui::{Button, Id, Modal, RichText, ScrollArea, Ui};
use hitframe_viewer::kit::{self, theme};

use crate::connection::Connection;
use crate::input::HELP;
use crate::moment::Moment;

const MAX_TROUBLE_CHARS: usize = 300;

/// Returns whether it should stay open.
pub fn show(context: &egui::Context, moment: &Moment, connection: &mut Connection) -> bool {
    let frame = theme::card().fill(theme::PANEL).inner_margin(20);
    let modal = Modal::new(Id::unique("menu")).frame(frame).show(context, |ui| {
        ui.set_width(680.0);
        let chose = roles(ui, moment, connection);
        if let Some(trouble) = connection.trouble() {
            ui.colored_label(theme::WARNING, kit::safe_text(context, &trouble.to_string(), MAX_TROUBLE_CHARS));
        }
        ui.columns(2, |columns| {
            kit::key_list(&mut columns[0], "Keys", HELP.into_iter());
            columns[1].add_space(12.0);
            kit::link_controls(&mut columns[1], connection.link());
        });
        ui.add_space(10.0);
        chose | ui.vertical_centered(|ui| ui.button(RichText::new("Back to the fight").size(16.0)).clicked()).inner
    });
    !modal.inner && !modal.backdrop_response.clicked()
}

/// Returns whether one was chosen.
fn roles(ui: &mut Ui, moment: &Moment, connection: &mut Connection) -> bool {
    kit::heading(ui, "Start again as");
    let (pack, mut chose) = (&*moment.pack, false);
    let own = &pack[moment.me.role];
    ScrollArea::vertical().max_height(100.0).show(ui, |ui| {
        ui.horizontal_wrapped(|ui| {
            for role in pack.roles.iter().filter(|role| role.temper.is_none() || role.name == own.name) {
                let name = RichText::new(kit::safe_name(ui.ctx(), &role.name)).size(17.0);
                let button = ui.add(Button::new(name).selected(role.name == own.name)).on_hover_ui(|ui| {
                    let skills = role.skills.iter().filter_map(|&id| pack.skill(id)).take(20);
                    let skills: Vec<_> = skills.map(|skill| kit::safe_name(ui.ctx(), &skill.name)).collect();
                    ui.label(format!("{} health; {}", role.hp, skills.join(", ")));
                });
                if button.clicked() {
                    connection.join_as(&role.name);
                    chose = true;
                }
            }
        });
    });
    chose
}
