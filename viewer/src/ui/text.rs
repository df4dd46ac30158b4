//! Names and numbers as the panels write them.

use hitframe_shared::frame::{ActorView, Frame};
use hitframe_shared::pack::Pack;
use hitframe_shared::{EffectIndex, Order, SkillIndex, VerdictKind};

use super::theme;

const MAX_NAME_CHARS: usize = 22;

/// An untrusted name made safe to show.
pub fn name(context: &egui::Context, raw: &str) -> String {
    safe(context, raw, MAX_NAME_CHARS)
}

/// Untrusted text made safe to show: short, on one line, with `?` for what is invisible or has no glyph.
pub fn safe(context: &egui::Context, raw: &str, max_chars: usize) -> String {
    let drawable = |c: char| {
        let invisible =
            matches!(c, '\u{ad}' | '\u{2000}'..='\u{200f}' | '\u{2028}'..='\u{202f}' | '\u{205f}'..='\u{206f}');
        !c.is_control() && !invisible && (c.is_ascii() || context.fonts_mut(|fonts| fonts.has_glyph(&theme::BODY, c)))
    };
    let mut chars = raw.chars().map(|c| if drawable(c) { c } else { '?' });
    let mut name: String = chars.by_ref().take(max_chars).collect();
    name.extend(chars.next().map(|_| '…'));
    name
}

pub fn skill(context: &egui::Context, frame: &Frame, index: SkillIndex) -> String {
    name(context, frame.pack.skills.get(usize::from(index.0)).map_or("unknown skill", |skill| &skill.name))
}

pub fn role(context: &egui::Context, frame: &Frame, actor: &ActorView) -> String {
    name(context, frame.pack.roles.get(usize::from(actor.role.0)).map_or("unknown role", |role| &role.name))
}

/// "core ×3", or just the name where damage is not multiplied.
pub fn part(context: &egui::Context, part: &str, multiplier: f32) -> String {
    if multiplier == 1.0 { name(context, part) } else { format!("{} ×{multiplier}", name(context, part)) }
}

pub fn effect(context: &egui::Context, pack: &Pack, index: EffectIndex) -> String {
    name(context, pack.effects.get(usize::from(index.0)).map_or("unknown effect", |effect| &effect.name))
}

/// A verdict in words.
pub fn verdict(kind: VerdictKind) -> String {
    kind.name().replace('_', " ")
}

pub fn order(order: Order) -> String {
    match order {
        Order::Stop => "stop".into(),
        Order::Jump => "jump".into(),
        Order::Release { .. } => "release".into(),
        Order::Skill { skill, .. } => format!("skill {}", skill.0),
        Order::Move { run, direction, facing, throttle } => {
            let mut parts =
                vec![format!("{} {}", if run { "run" } else { "walk" }, direction.map_or("ahead".into(), degrees))];
            parts.extend(facing.map(|facing| format!("facing {}", degrees(facing))));
            parts.extend((throttle < 1.0).then(|| percent(throttle)));
            parts.join(", ")
        }
    }
}

pub fn degrees(radians: f32) -> String {
    format!("{}°", radians.to_degrees().round() as i32)
}

pub fn percent(share: f32) -> String {
    format!("{:.0}%", share * 100.0)
}

pub fn centimetres(cm: f32) -> String {
    if cm < 9.95 { format!("{cm:.1} cm") } else { format!("{cm:.0} cm") }
}

pub fn microseconds(us: f32) -> String {
    match us {
        ..999.5 => format!("{us:.0} µs"),
        _ => format!("{:.1} ms", us / 1_000.0),
    }
}

/// "1 tick", "2 ticks".
pub fn count(count: impl Into<u64>, noun: &str) -> String {
    let count = count.into();
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
