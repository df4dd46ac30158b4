//! Where windows open on the monitor.

use egui::{Pos2, Rect, Vec2, vec2};

/// What a window is, and what else is open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seat {
    Viewer,
    Game,
    ViewerBeside,
    GameBeside,
}

const VIEWER_SIZE: Vec2 = vec2(1_600.0, 900.0);
const GAME_SIZE: Vec2 = vec2(1_280.0, 720.0);

impl Seat {
    pub fn is_viewer(self) -> bool {
        matches!(self, Self::Viewer | Self::ViewerBeside)
    }

    pub fn smallest(self) -> Vec2 {
        if self.is_viewer() { vec2(1_120.0, 620.0) } else { vec2(760.0, 560.0) }
    }

    /// The window's size on a monitor of that size, and its corner, unless the system may choose that.
    pub fn place(self, monitor: Option<Vec2>) -> (Vec2, Option<Pos2>) {
        let preferred = if self.is_viewer() { VIEWER_SIZE } else { GAME_SIZE };
        let Some(monitor) = monitor.filter(|monitor| monitor.x > 1.0) else { return (preferred, None) };
        let size = preferred.min(monitor);
        let game_width = (monitor.x - Self::Viewer.smallest().x).min(GAME_SIZE.x);
        let side_by_side = game_width >= Self::Game.smallest().x;
        let rect = match self {
            Self::Viewer | Self::Game => return (size, None),
            Self::GameBeside if side_by_side => Rect::from_min_size(Pos2::ZERO, vec2(game_width, size.y)),
            Self::ViewerBeside if side_by_side => {
                Rect::from_min_size(Pos2::new(game_width, 0.0), size.min(monitor - vec2(game_width, 0.0)))
            }
            // They overlap, in opposite corners, so that a click brings either to the front.
            Self::GameBeside => Rect::from_min_size(Pos2::ZERO, size),
            Self::ViewerBeside => Rect::from_min_size((monitor - size).to_pos2(), size),
        };
        (rect.size(), Some(rect.min))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_windows_fit_the_monitor_and_from_full_hd_up_neither_covers_the_other() {
        for monitor in [vec2(1_366.0, 768.0), vec2(1_920.0, 1_080.0), vec2(2_560.0, 1_440.0), vec2(3_840.0, 2_160.0)] {
            let [game, viewer] = [Seat::GameBeside, Seat::ViewerBeside].map(|seat| {
                let (size, corner) = seat.place(Some(monitor));
                assert_eq!(size.max(seat.smallest()), size);
                Rect::from_min_size(corner.unwrap(), size)
            });
            assert!(Rect::from_min_size(Pos2::ZERO, monitor).contains_rect(game.union(viewer)));
            assert_eq!(game.right() <= viewer.left(), monitor.x >= 1_920.0);
        }
    }
}
