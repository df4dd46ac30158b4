//! The picture for a frame, and the report of what was really drawn.

use std::time::Duration;

use hitframe_shared::limits::MAX_DRAWN_ACTORS;
use hitframe_shared::{ActorId, Pose, wire};

use super::prediction::Step;
use super::track::Shown;
use super::{Picture, Session};

impl Session {
    /// What to draw at `now`: the own actor as it is predicted, and the others a little behind the newest update.
    pub fn draw(&mut self, now: Duration) -> Picture {
        self.advance(now);
        let seconds = now.saturating_sub(std::mem::replace(&mut self.drawn_at, now)).as_secs_f32();
        let tick = self.playheads.others;
        let mut picture = Picture {
            tick,
            own_tick: tick,
            speed: self.playheads.anchor.speed as f32,
            me: self.me,
            actors: self.actors.draw(tick, seconds, self.smoothing, &self.catalogue, &mut self.blocker),
            projectiles: self.projectiles.draw(tick, self.catalogue.tick_rate),
            cooldowns: Vec::new(),
        };
        self.draw_predicted(&mut picture, seconds);
        picture
    }

    fn draw_predicted(&mut self, picture: &mut Picture, seconds: f32) -> Option<()> {
        let (prediction, (identity, track)) = (self.prediction.as_mut()?, self.actors.get(self.me)?);
        let (Step { tick, look, motor }, pack) = (prediction.last(), &*self.catalogue.pack);
        let share = (self.playheads.own + 1.0 - tick.0 as f64).clamp(0.0, 1.0);
        picture.own_tick = tick.0 as f64 - 1.0 + share;
        let cooling = motor.cooldowns().iter().filter(|(_, ready)| ready > tick);
        let left = |ready: u64| ((ready as f64 - 1.0 - picture.own_tick) / f64::from(pack.rules.tick_rate)) as f32;
        picture.cooldowns = cooling.map(|&(skill, ready)| (pack[skill].id, left(ready.0))).collect();

        let (newest, _) = track.foresee(self.actors.complete, &self.catalogue, &mut self.blocker);
        let [resource, guard] = [motor.resource(pack, *tick), newest.guard(pack)].map(Option::unwrap_or_default);
        let shown = Shown { look: *look, hp: newest.hp(), resource, guard };
        let pose = prediction.glide.apply(shown.look.stride.at(pack, share as f32), seconds);
        let mut me = identity.picture(self.me, track, &shown, pose, share as f32, &self.catalogue);
        // A hit-stop is only heard of afterwards. The animation waits for it then, and does not go back.
        if me.skill.is_some() && me.started_tick == self.own_animation.0 {
            me.animation_seconds = me.animation_seconds.max(self.own_animation.1);
        }
        self.own_animation = if me.skill.is_some() { (me.started_tick, me.animation_seconds) } else { (0, 0.0) };
        *picture.actors.iter_mut().find(|actor| actor.id == self.me)? = me;
        Some(())
    }

    /// Says where the game really drew the actors, for the viewer's ghosts. It costs nothing while nobody looks.
    pub fn report_drawn(&mut self, now: Duration, poses: impl IntoIterator<Item = (ActorId, Pose)>) {
        if !self.watched || now < self.next_report {
            return;
        }
        self.next_report = (self.next_report + Duration::from_secs(1) / self.catalogue.tick_rate).max(now);
        let mut poses: Vec<_> = poses.into_iter().collect();
        let centre = poses.iter().find(|(id, _)| *id == self.me).map(|(_, pose)| pose.pos).unwrap_or_default();
        poses.sort_unstable_by(|(_, a), (_, b)| {
            a.pos.distance_squared(centre).total_cmp(&b.pos.distance_squared(centre))
        });
        let actors = poses.into_iter().take(MAX_DRAWN_ACTORS).map(|(id, pose)| wire::DrawnActor {
            actor_id: id.into(),
            transform: Some(pose.pos.into()),
            direction: pose.yaw,
        });
        self.report = Some(wire::Drawn { tick: self.playheads.others, actors: actors.collect() });
    }
}
