//! All that the frame says about the selected actor.

use egui::{Align, Color32, Layout, RichText, Sense, Ui, vec2};
use hitframe_shared::frame::{ActorView, ClientPicture, Frame, MonsterView, Mood, PartView};
use hitframe_shared::pack::{Pool, Role};

use super::actions::{Action, Actions};
use super::widgets::{self, field};
use super::{frame_bar, text, theme};
use crate::model::{Ghost, Look, conditions};

/// Of a custom value, which the tooltip shows if the panel is too narrow.
const MAX_VALUE_CHARS: usize = 200;

/// Sections keep their height whatever the actor does, so that nothing jumps while it fights.
pub fn show(ui: &mut Ui, frame: &Frame, actor: &ActorView, actions: &mut Actions) {
    let role = frame.pack.roles.get(usize::from(actor.role.0));
    ui.spacing_mut().item_spacing.y = 4.0;
    title(ui, frame, actor, actions);
    field(ui, "Health", &role.map_or(actor.hp.to_string(), |role| format!("{} / {}", actor.hp, role.hp)));
    let (bar, _) = ui.allocate_exact_size(vec2(ui.available_width(), 4.0), Sense::hover());
    ui.painter().extend(widgets::health_bar(bar, frame, actor));
    pool(ui, "Resource", actor.resource, role.and_then(|role| role.resource), theme::ACCENT);
    pool(ui, "Guard", actor.guard, role.and_then(|role| role.guard), theme::TEXT);
    let lasted = text::count(frame.status.tick.0.saturating_add(1).saturating_sub(actor.state_started.0), "tick");
    let left = actor.ticks_left.map(|ticks| format!(", {ticks} left")).unwrap_or_default();
    field(ui, "State", &format!("{}, {lasted}{left}", actor.state.name()));
    field(ui, "Order", &text::order(actor.order));
    field(ui, "Also", &list(conditions(actor).chain(actor.airborne.then_some("airborne")).map(String::from)));
    if !frame.pack.effects.is_empty() {
        let effect = |&(index, ticks)| format!("{} {ticks}", text::effect(ui.ctx(), &frame.pack, index));
        field(ui, "Effects", &list(actor.effects.iter().map(effect)))
            .on_hover_text("Each with the ticks that it has left.");
    }

    section(ui, "Skill");
    skill(ui, frame, actor);

    if let Some(mind) = actor.monster {
        section(ui, "Monster");
        monster(ui, frame, actor, mind, role);
    }
    if actor.custom.iter().next().is_some() {
        section(ui, "Custom");
        for (key, value) in actor.custom.iter() {
            field(ui, &text::name(ui.ctx(), key), &text::safe(ui.ctx(), &value.to_string(), MAX_VALUE_CHARS));
        }
    }

    section(ui, "Body");
    let pos = actor.pose.pos;
    field(ui, "Position", &format!("{:.2}, {:.2}, {:.2}", pos.x, pos.y, pos.z));
    field(ui, "Facing", &text::degrees(actor.pose.yaw));
    field(ui, "Speed", &format!("{:.2} m/s", actor.velocity.length()));
    field(ui, "Shape", &actor.body.shape.to_string());
    let part = |view: &PartView| text::part(ui.ctx(), frame.pack.part_name(view.part), view.multiplier);
    let mut parts: Vec<_> = actor.parts.iter().map(part).collect();
    parts.dedup();
    field(ui, "Hit on", &if parts.is_empty() { "body".into() } else { parts.join(", ") });

    section(ui, "Latency");
    field(ui, "Rewind", &format!("{:.0} ms", actor.rewind_ms))
        .on_hover_text("How far back its hits meet their targets.");
    if let Some(picture) = frame.pictures.iter().find(|picture| picture.client == actor.id) {
        client(ui, frame, picture);
    }
    if let Some(role) = role.filter(|role| !role.skills.is_empty()) {
        section(ui, "Cooldowns");
        cooldowns(ui, frame, actor, role);
    }
}

fn section(ui: &mut Ui, title: &str) {
    ui.add_space(7.0);
    widgets::heading(ui, title);
}

fn list(items: impl Iterator<Item = String>) -> String {
    items.reduce(|all, item| format!("{all}, {item}")).unwrap_or("–".into())
}

fn pool(ui: &mut Ui, name: &str, left: Option<f32>, pool: Option<Pool>, colour: Color32) {
    let Some((left, Pool { most, .. })) = left.zip(pool) else { return };
    // Rounded down, so that it never seems to cover a cost that it does not.
    field(ui, name, &format!("{} / {most}", (left * 10.0).floor() / 10.0));
    let (bar, _) = ui.allocate_exact_size(vec2(ui.available_width(), 4.0), Sense::hover());
    ui.painter().extend(widgets::bar(bar, left / most, colour));
}

fn monster(ui: &mut Ui, frame: &Frame, actor: &ActorView, mind: MonsterView, role: Option<&Role>) {
    let mood = match mind.mood {
        Mood::Waiting => "waiting".into(),
        Mood::Chasing(foe) => {
            format!("chasing {}", frame.actor(foe).map_or(format!("#{foe}"), |foe| text::name(ui.ctx(), &foe.name)))
        }
        Mood::Returning(since) => format!("returning, {}", text::count(frame.status.tick.since(since), "tick")),
    };
    field(ui, "Mood", &mood);
    field(ui, "From home", &format!("{:.1} m", actor.pose.pos.distance(mind.home)));
    if let Some(temper) = role.and_then(|role| role.temper) {
        field(ui, "Aggro, leash", &format!("{} m, {} m", temper.aggro, temper.leash));
    }
}

fn title(ui: &mut Ui, frame: &Frame, actor: &ActorView, actions: &mut Actions) {
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            actions.button(ui, Action::Deselect, false);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let (swatch, _) = ui.allocate_exact_size(vec2(15.0, 15.0), Sense::hover());
                widgets::swatch(ui.painter(), swatch, Look::of(actor));
                let name = RichText::new(text::name(ui.ctx(), &actor.name)).heading().color(theme::STRONG);
                ui.add(egui::Label::new(name).truncate());
            });
        });
    });
    let team = actor.team.map_or("no team".into(), |team| format!("team {team}"));
    widgets::note(ui, format!("{} · {team} · id {}", text::role(ui.ctx(), frame, actor), actor.id));
    ui.add_space(3.0);
}

fn skill(ui: &mut Ui, frame: &Frame, actor: &ActorView) {
    let known = actor.skill.and_then(|view| Some((frame.pack.skills.get(usize::from(view.skill.0))?, view.frame)));
    let Some(view) = actor.skill else {
        field(ui, "None", "");
        return frame_bar::show(ui, &frame.pack, None);
    };
    let defences = [(view.invulnerable, "invulnerable"), (view.parrying, "parrying"), (view.blocking, "blocking")];
    let doing = defences.into_iter().find(|&(on, _)| on).map_or(Look::of_phase(view.phase).name(), |(_, name)| name);
    field(ui, &text::skill(ui.ctx(), frame, view.skill), &format!("{doing}, frame {}", view.frame));
    frame_bar::show(ui, &frame.pack, known);
}

fn client(ui: &mut Ui, frame: &Frame, picture: &ClientPicture) {
    field(ui, "Round trip", &format!("{:.0} ms", picture.round_trip_ms));
    let behind = frame.status.tick.0 as f64 - picture.drawn_tick;
    field(ui, "Picture age", &format!("{:.0} ms", behind * f64::from(frame.pack.rules.tick_seconds()) * 1e3))
        .on_hover_text("From the tick that it last reported drawing to this one.");
    let (own, others): (Vec<_>, Vec<_>) = Ghost::all_in(picture, frame).partition(Ghost::is_own);
    let worst = |ghosts: &[Ghost<'_>]| {
        ghosts.iter().map(Ghost::error_cm).reduce(f32::max).map_or("not drawn".into(), text::centimetres)
    };
    let meaning = "From where it drew the actor to where the server has it now. The picture's age is part of this.";
    field(ui, "Own error", &worst(&own)).on_hover_text(meaning);
    field(ui, "Worst of others", &worst(&others)).on_hover_text(meaning);
}

fn cooldowns(ui: &mut Ui, frame: &Frame, actor: &ActorView, role: &Role) {
    for index in role.skills.iter().filter_map(|&id| frame.pack.skill_index(id)) {
        let left = actor.cooldowns.iter().find(|&&(skill, _)| skill == index);
        let value = left.map_or("ready".into(), |&(_, ticks)| text::count(ticks, "tick"));
        field(ui, &text::skill(ui.ctx(), frame, index), &value);
    }
}
