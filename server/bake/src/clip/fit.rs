//! Few keys that follow a shape's path closely. The path is sampled until it is straight between samples, and then the
//! samples that say nothing new are dropped.

use hitframe_shared::pack::BoneKey;

/// How far the middle of two samples may be from the path. A corner elsewhere between them is at most twice as far.
const SAMPLING_METRES: f32 = 0.000_5;
/// How far the keys may be from the samples. With the above, every point of the shape is within 3 mm.
const THINNING_METRES: f32 = 0.002;
/// Samples this close are not split again: the path jumps there.
const LEAST_GAP_SECONDS: f32 = 0.000_6;
/// The turn from one key to the next, in radians. Within it, a blend of two rotations turns nearly steadily.
const MOST_TURN: f32 = 0.29;
/// Samples that are thinned together, so that the time taken stays linear.
const STRETCH: usize = 1_024;

/// The keys for a shape that reaches `reach` from its centre. `times` rise, and are near enough to miss no wiggle.
pub(super) fn keys(
    times: &[f32],
    reach: f32,
    key_at: &dyn Fn(f32) -> Result<BoneKey, String>,
    spend: &mut dyn FnMut(usize) -> Result<(), String>,
) -> Result<Vec<BoneKey>, String> {
    spend(2 * times.len())?;
    let mut samples = vec![key_at(times[0])?];
    let mut ahead = Vec::new();
    for &time in &times[1..] {
        ahead.push(key_at(time)?);
        while let Some(next) = ahead.pop() {
            let last = samples[samples.len() - 1];
            let next = same_hemisphere(next, last);
            let time = last.seconds.midpoint(next.seconds);
            if next.seconds - last.seconds <= LEAST_GAP_SECONDS {
                bridge(&mut samples, next);
                continue;
            }
            let middle = key_at(time)?;
            if turn(last, next) <= MOST_TURN && distance(last.towards(next, time), middle, reach) <= SAMPLING_METRES {
                samples.push(next);
            } else {
                spend(2)?;
                ahead.extend([next, middle]);
            }
        }
    }
    let mut keys = vec![samples[0]];
    for first in (0..samples.len() - 1).step_by(STRETCH) {
        thin(&samples[first..samples.len().min(first + STRETCH + 1)], reach, &mut keys);
    }
    Ok(keys)
}

/// Adds `next`, after as many samples as a jump in rotation needs.
fn bridge(samples: &mut Vec<BoneKey>, next: BoneKey) {
    let last = samples[samples.len() - 1];
    let parts = (turn(last, next) / MOST_TURN).ceil();
    for part in 1..parts as u32 {
        let share = part as f32 / parts;
        let seconds = last.seconds + (next.seconds - last.seconds) * share;
        if samples[samples.len() - 1].seconds < seconds && seconds < next.seconds {
            let rotation = last.rotation.slerp(next.rotation, share).normalize();
            samples.push(BoneKey { rotation, ..last.towards(next, seconds) });
        }
    }
    samples.push(next);
}

/// Adds those of `samples` that are needed, but for the first, by splitting at the one that is furthest off.
fn thin(samples: &[BoneKey], reach: f32, keys: &mut Vec<BoneKey>) {
    let (first, last) = (samples[0], samples[samples.len() - 1]);
    let off = |at: usize| (distance(first.towards(last, samples[at].seconds), samples[at], reach), at);
    let split = match (1..samples.len() - 1).map(off).max_by(|a, b| a.0.total_cmp(&b.0)) {
        Some(_) if turn(first, last) > MOST_TURN || first.rotation.dot(last.rotation) < 0.0 => samples.len() / 2,
        Some((metres, at)) if metres > THINNING_METRES => at,
        _ => return keys.push(last),
    };
    thin(&samples[..=split], reach, keys);
    thin(&samples[split..], reach, keys);
}

fn same_hemisphere(key: BoneKey, like: BoneKey) -> BoneKey {
    if key.rotation.dot(like.rotation) < 0.0 { BoneKey { rotation: -key.rotation, ..key } } else { key }
}

/// The angle between two keys. It comes from the sine, since the cosine of a small angle is lost in rounding.
fn turn(a: BoneKey, b: BoneKey) -> f32 {
    2.0 * libm::asinf((a.rotation.conjugate() * b.rotation).xyz().length().min(1.0))
}

/// The furthest that any point of the shape is from itself in the other key, or more.
fn distance(a: BoneKey, b: BoneKey, reach: f32) -> f32 {
    a.centre.distance(b.centre) + turn(a, b) * reach
}
