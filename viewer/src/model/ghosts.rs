//! What clients drew, set against what the server has.

use glam::Quat;
use hitframe_shared::frame::{ActorView, ClientPicture, Frame, Solid};
use hitframe_shared::{ActorId, Pose};

/// One actor as one client drew it.
pub struct Ghost<'a> {
    pub client: ActorId,
    pub truth: &'a ActorView,
    pub drawn: Pose,
    /// Shown whole and labelled. The others are only footprints, or a few clients would hide the fight.
    pub prominent: bool,
}

impl<'a> Ghost<'a> {
    /// The actors of a picture that the server still has.
    pub fn all_in(picture: &'a ClientPicture, frame: &'a Frame) -> impl Iterator<Item = Self> {
        let client = picture.client;
        let ghost = move |&(id, drawn)| Some(Self { client, truth: frame.actor(id)?, drawn, prominent: false });
        picture.actors.iter().filter_map(ghost)
    }

    pub fn is_own(&self) -> bool {
        self.client == self.truth.id
    }

    /// From the server's position in this tick. It includes the distance that the client's delay accounts for.
    pub fn error_cm(&self) -> f32 {
        self.drawn.pos.distance(self.truth.pose.pos) * 100.0
    }

    /// The server's body, moved to the drawn pose.
    pub fn body(&self) -> Solid {
        let turn = Quat::from_rotation_y(self.drawn.yaw - self.truth.pose.yaw);
        let Solid { shape, centre, rotation } = self.truth.body;
        Solid { shape, centre: self.drawn.pos + turn * (centre - self.truth.pose.pos), rotation: turn * rotation }
    }
}

/// With a client selected, its whole picture alone. Otherwise every picture, in which the client's own actor and the
/// selected actor stand out.
pub fn ghosts(frame: &Frame, selected: Option<ActorId>) -> impl Iterator<Item = Ghost<'_>> {
    let viewpoint = selected.filter(|&id| frame.pictures.iter().any(|picture| picture.client == id));
    let pictures = frame.pictures.iter().filter(move |picture| viewpoint.is_none_or(|id| id == picture.client));
    pictures.flat_map(|picture| Ghost::all_in(picture, frame)).map(move |ghost| Ghost {
        prominent: viewpoint.is_some() || ghost.is_own() || selected == Some(ghost.truth.id),
        ..ghost
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::{duel, id, picture};

    fn prominent(selected: Option<ActorId>) -> Vec<(usize, usize)> {
        let mut frame = duel(1);
        frame.pictures = vec![picture(&frame, 0), picture(&frame, 1)];
        let prominent = ghosts(&frame, selected).filter(|ghost| ghost.prominent);
        prominent.map(|ghost| (ghost.client.slot(), ghost.truth.id.slot())).collect()
    }

    #[test]
    fn each_clients_own_actor_stands_out() {
        assert_eq!(prominent(None), [(0, 0), (1, 1)]);
    }

    #[test]
    fn selecting_a_client_shows_its_whole_picture_alone() {
        assert_eq!(prominent(Some(id(1))), [(1, 0), (1, 1), (1, 2)]);
    }

    #[test]
    fn selecting_another_actor_shows_where_each_client_drew_it() {
        assert_eq!(prominent(Some(id(2))), [(0, 0), (0, 2), (1, 1), (1, 2)]);
    }

    #[test]
    fn a_ghost_stands_at_the_drawn_pose_and_knows_its_distance() {
        let frame = duel(1);
        let ghost = ghosts(&frame, None).next().unwrap();
        assert!((ghost.error_cm() - 50.0).abs() < 1e-3);
        assert!(ghost.body().centre.abs_diff_eq(ghost.drawn.pos.with_y(ghost.truth.body.centre.y), 1e-5));
    }
}
