//! Whether a body that is put somewhere on a level comes to stand.

use glam::Vec3;
use hitframe_shared::geometry::Upright;
use hitframe_shared::motion::{Blocker, Scout};
use hitframe_shared::pack::{Level, Rules};
use hitframe_shared::{Pose, Shape, Turn};

/// Refuses a place from which `body` would fall to its death, and names one that would do.
pub(super) fn check(level: &Level, rules: &Rules, body: Shape, at: Pose) -> Result<(), String> {
    let (body, turn, mut blocker) = (Upright::new(body), Turn::new(at.yaw), Blocker::default());
    let mut scout = Scout::new(level, rules, &body, &mut blocker);
    let is_alive = |height: f32| rules.kill_height.is_none_or(|deadly| height >= deadly);

    // A body that does not fit is moved aside by the server, so anything under its waist will do.
    let waist = at.pos + Vec3::Y * body.half_height();
    let bottom = waist.with_y(waist.y.min(level.lowest()) - 1.0);
    let under = level.cast_ray(waist, bottom).map(|share| waist.lerp(bottom, share));
    let cause = match under.or_else(|| scout.stand(at.pos, turn)) {
        Some(floor) if is_alive(floor.y) => return Ok(()),
        Some(_) => "the floor there is below `kill_height`",
        None => "the level has no floor under that place",
    };

    let spawn_points = level.spawn_points();
    let floors = scout.likely_floors();
    let good = spawn_points.map(|marker| marker.pose.pos).chain(floors).find_map(|pos| {
        let pos = scout.stand(pos, turn)?;
        (is_alive(pos.y) && !scout.is_in_a_solid(pos)).then_some(pos)
    });
    let advice = good.map(|Vec3 { x, y, z }| format!("; there is room to stand at `{x:.2} {y:.2} {z:.2}`"));
    Err(format!("{cause}, so whoever starts there falls and dies{}", advice.unwrap_or_default()))
}
