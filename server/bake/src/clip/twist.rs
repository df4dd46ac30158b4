//! How far a root has turned about the up axis, whole turns included.

use std::f64::consts::TAU;

use glam::Quat;

/// The rotation is followed at least this often, so that a low sample rate loses no turn.
const LOOKS_PER_SECOND: f64 = 240.0;

/// The squared length that a quaternion's twist part has when the root is tilted by 120 degrees.
const LEAST_TWIST_PART: f32 = 0.25;

/// The twist at each of the rising `times`, in radians since the first.
///
/// A root that is upside down has no twist to speak of, and following it through a somersault would add a turn that
/// nobody made. The same goes between two keys of opposite sign. Such a stretch is bridged at a steady rate.
pub(super) fn yaws(times: &[f64], rotation_at: impl Fn(f64) -> Quat) -> Vec<f64> {
    let first = rotation_at(times[0]);
    let undo_first = if first.length_squared() > 0.0 { first.normalize().conjugate() } else { Quat::IDENTITY };
    let mut yaws = vec![0.0];
    let (mut known_time, mut known_yaw) = (times[0], 0.0);
    for pair in times.windows(2) {
        let looks = ((pair[1] - pair[0]) * LOOKS_PER_SECOND).ceil().max(1.0);
        for look in (0..looks as usize).rev() {
            let time = pair[1] - (pair[1] - pair[0]) * look as f64 / looks;
            let turned = rotation_at(time) * undo_first;
            if turned.y * turned.y + turned.w * turned.w < LEAST_TWIST_PART {
                continue;
            }
            let change = libm::remainder(2.0 * libm::atan2(turned.y.into(), turned.w.into()) - known_yaw, TAU);
            let passed = times[yaws.len()..].iter().take_while(|&&sample| sample <= time);
            yaws.extend(passed.map(|sample| known_yaw + change * (sample - known_time) / (time - known_time)));
            (known_time, known_yaw) = (time, known_yaw + change);
        }
    }
    yaws.resize(times.len(), known_yaw);
    yaws
}
