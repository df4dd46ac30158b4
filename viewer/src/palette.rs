//! The colours that carry meaning. Hue is state, line style is source, and only attacks are red.

use egui::Color32;
use hitframe_shared::VerdictKind;
use hitframe_shared::pack::WindowKind;

use crate::model::Look;

/// What the window is cleared to, around the scene.
pub const BACKDROP: Color32 = Color32::from_rgb(0x18, 0x1b, 0x23);
/// Attack shapes.
pub const ATTACK: Color32 = Color32::from_rgb(0xfb, 0x38, 0x36);
/// A client's picture has no state, so it has no hue.
pub const GHOST: Color32 = Color32::from_rgb(0xe6, 0xed, 0xf7);
pub const REWOUND: Color32 = Color32::from_rgb(0xff, 0xe4, 0xdc);
/// What belongs to the game's layout and not to any state: spawn points, spawners and a monster's ranges.
pub const PLACE: Color32 = Color32::from_rgb(0xa4, 0xb2, 0xcc);

/// The states in which an actor cannot act share a hue, and differ in pattern.
pub fn of_look(look: Look) -> Color32 {
    match look {
        Look::Idle => Color32::from_rgb(0x92, 0x9b, 0x9c),
        Look::Moving => Color32::from_rgb(0x53, 0x8d, 0xfb),
        Look::Startup => Color32::from_rgb(0xff, 0xe8, 0x70),
        Look::Active => Color32::from_rgb(0xff, 0x98, 0x09),
        Look::Recovery => Color32::from_rgb(0x66, 0x40, 0xea),
        Look::Invulnerable => Color32::from_rgb(0xea, 0xff, 0xff),
        Look::Parrying => Color32::from_rgb(0x5b, 0xee, 0xa0),
        Look::Blocking => Color32::from_rgb(0x28, 0x6e, 0x58),
        Look::Stunned | Look::Launched | Look::Down | Look::Held => Color32::from_rgb(0xd2, 0x92, 0xdd),
        Look::Dead => Color32::from_rgb(0x32, 0x37, 0x4b),
    }
}

/// A defended swing takes the colour of the defence, and a broken guard that of its stun.
pub fn of_verdict(kind: VerdictKind) -> Color32 {
    match kind {
        VerdictKind::Hit | VerdictKind::Grabbed => ATTACK,
        VerdictKind::GuardBroken => of_look(Look::Stunned),
        VerdictKind::Dodged => of_look(Look::Invulnerable),
        VerdictKind::Parried => of_look(Look::Parrying),
        VerdictKind::Blocked => of_look(Look::Blocking),
        VerdictKind::Friendly => of_look(Look::Moving),
        VerdictKind::Missed | VerdictKind::Occluded | VerdictKind::TooLate => of_look(Look::Idle),
    }
}

pub fn of_window(kind: WindowKind) -> Color32 {
    of_look(match kind {
        WindowKind::Invulnerable => Look::Invulnerable,
        WindowKind::Parry { .. } => Look::Parrying,
        WindowKind::Block { .. } => Look::Blocking,
        WindowKind::Armor => Look::Idle,
        WindowKind::Pass => Look::Moving,
    })
}

/// The same hue, light enough for text and thin lines on a dark ground.
pub fn legible(colour: Color32) -> Color32 {
    colour.lerp_to_gamma(Color32::WHITE, ((0.62 - colour.intensity()) * 1.3).max(0.0))
}

#[cfg(test)]
mod tests {
    use glam::{Mat3, Vec3};

    use super::*;

    /// Rows of Machado, Oliveira and Fernandes' (2009) matrices on linear RGB, at full severity.
    const EYES: [(&str, [[f32; 3]; 3]); 4] = [
        ("normal sight", [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]]),
        ("protanopia", [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]]),
        ("deuteranopia", [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]]),
        ("tritanopia", [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]]),
    ];
    const WHITE_RELATIVE_XYZ: [[f32; 3]; 3] =
        [[0.4339, 0.3762, 0.1899], [0.2126, 0.7152, 0.0722], [0.0177, 0.1095, 0.8728]];

    fn cielab(colour: Color32, eye: [[f32; 3]; 3]) -> Vec3 {
        let by_rows = |rows| Mat3::from_cols_array_2d(&rows).transpose();
        let linear = Vec3::from_slice(&egui::Rgba::from(colour).to_array());
        let seen = (by_rows(eye) * linear).clamp(Vec3::ZERO, Vec3::ONE);
        let f = (by_rows(WHITE_RELATIVE_XYZ) * seen).map(|t| if t > 0.008856 { t.cbrt() } else { 7.787 * t + 0.138 });
        Vec3::new(116.0 * f.y - 16.0, 500.0 * (f.x - f.y), 200.0 * (f.y - f.z))
    }

    #[test]
    fn states_of_one_colour_differ_in_pattern() {
        for look in Look::ALL {
            let alike = |other: &Look| of_look(*other) == of_look(look) && other.pattern() == look.pattern();
            assert_eq!(Look::ALL.into_iter().filter(alike).count(), 1, "{}", look.name());
        }
    }

    #[test]
    fn states_and_attacks_stay_apart_for_colour_blind_eyes() {
        let mut colours = Look::ALL.map(|look| (look.name(), of_look(look))).to_vec();
        colours.dedup_by_key(|&mut (_, colour)| colour);
        colours.push(("attack", ATTACK));
        for (sight, eye) in EYES {
            for (index, &(name, colour)) in colours.iter().enumerate() {
                for &(other_name, other) in &colours[..index] {
                    let difference = cielab(colour, eye).distance(cielab(other, eye));
                    assert!(difference >= 20.0, "{name} and {other_name} differ by {difference} with {sight}");
                }
            }
        }
    }
}
