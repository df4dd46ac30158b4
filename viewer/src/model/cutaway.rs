//! The height above which the level is left out, so that roofs and upper storeys do not hide the fight.

use glam::Vec3;
use hitframe_shared::frame::{ActorView, Frame};
use hitframe_shared::pack::Pack;

/// How far a roof or a floor is looked for, in metres.
const REACH: f32 = 100.0;
/// From an actor's head to the cut, and from the camera's focus, which is at the middle of a body.
const OVER_HEAD: f32 = 0.5;
const OVER_FOCUS: f32 = 1.4;
/// Actors that are asked whether the fight is indoors.
const SAMPLE: usize = 64;

#[derive(Default)]
pub struct Cutaway {
    /// Left out: it cuts when there is a roof to take off.
    chosen: Option<bool>,
    fight_is_indoors: bool,
    /// Metres that the user has moved it up.
    lift: f32,
    height: Option<f32>,
}

impl Cutaway {
    /// Metres that a key moves it.
    pub const STEP: f32 = 0.5;

    pub fn height(&self) -> Option<f32> {
        self.height
    }

    /// Whether something that stands at `feet` stands on what was cut away.
    pub fn removes(&self, feet: Vec3) -> bool {
        self.height.is_some_and(|height| feet.y > height)
    }

    pub fn toggle(&mut self) {
        (self.chosen, self.lift) = (Some(self.height.is_none()), 0.0);
    }

    pub fn raise(&mut self, metres: f32) {
        (self.chosen, self.lift) = (Some(true), self.lift + metres);
    }

    /// The fight is indoors if a quarter of its actors have a roof over them.
    pub fn survey(&mut self, frame: &Frame) {
        let sample = frame.actors.iter().step_by(frame.actors.len() / SAMPLE + 1);
        let covered = sample.clone().filter(|actor| roof_over(&frame.pack, actor.body.centre).is_some());
        self.fight_is_indoors = covered.count() * 4 >= sample.count();
    }

    /// Puts the cut over `subject`, or else over the camera's focus, and always under the roof that is there.
    pub fn place(&mut self, pack: &Pack, subject: Option<&ActorView>, focus: Vec3) {
        let middle = subject.map_or(focus, |actor| actor.body.centre);
        let roof = roof_over(pack, middle);
        let wanted = self.chosen.unwrap_or(self.fight_is_indoors || (subject.is_some() && roof.is_some()));
        let clear = subject.map_or(focus.y + OVER_FOCUS, |actor| {
            // Measured from the floor, it holds still through a jump.
            let floor = floor_under(pack, middle).unwrap_or(actor.pose.pos.y);
            floor + actor.body.shape.half_extents().y * 2.0 + OVER_HEAD
        });
        let height = roof.map_or(clear, |roof| clear.min(roof - 0.05)).max(middle.y) + self.lift;
        self.height = (wanted && pack.level.is_some() && height.is_finite()).then_some(height);
    }
}

/// The height of what `point` would fall onto.
pub fn floor_under(pack: &Pack, point: Vec3) -> Option<f32> {
    if pack.level.is_some() { surface(pack, point, -REACH) } else { Some(0.0) }
}

fn roof_over(pack: &Pack, point: Vec3) -> Option<f32> {
    surface(pack, point, REACH)
}

fn surface(pack: &Pack, from: Vec3, rise: f32) -> Option<f32> {
    let level = pack.level.as_ref().filter(|_| from.is_finite())?;
    Some(from.y + rise * level.cast_ray(from, from + Vec3::Y * rise)?)
}

#[cfg(test)]
mod tests {
    use crate::fixtures::{VIEWPORT, actor, at_height, frame, house, id};
    use crate::model::View;

    #[test]
    fn a_fight_indoors_is_cut_under_its_roof_and_one_outdoors_is_not_cut() {
        for (x, cut) in [(0.0, true), (30.0, false)] {
            let mut view = View::default();
            view.aim(&house(frame(1, vec![actor(0, x, 0.0)])), VIEWPORT);
            assert_eq!(view.cutaway.height().is_some_and(|height| (1.8..3.0).contains(&height)), cut);
        }
    }

    #[test]
    fn the_cut_goes_to_the_storey_of_the_selected_actor_and_holds_still_through_a_jump() {
        let mut view = View { selected: Some(id(0)), ..Default::default() };
        let cuts = [0.0, 0.6, 3.0].map(|y| {
            view.aim(&house(frame(1, vec![at_height(actor(0, 0.0, 0.0), y)])), VIEWPORT);
            (view.cutaway.height().unwrap() * 10.0).round()
        });
        assert_eq!(cuts, [23.0, 23.0, 53.0]);
    }

    #[test]
    fn with_no_level_there_is_nothing_to_cut() {
        let mut view = View::default();
        view.cutaway.toggle();
        view.aim(&frame(1, vec![actor(0, 0.0, 0.0)]), VIEWPORT);
        assert_eq!(view.cutaway.height(), None);
    }
}
