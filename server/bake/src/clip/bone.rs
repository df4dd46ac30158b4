//! A shape on a bone, in the frame of the actor who plays the clip.

use std::ops::Range;

use glam::{Quat, Vec3};
use hitframe_shared::limits::MAX_REACH;
use hitframe_shared::pack::{BoneKey, BoneTrack, RootTrack};
use hitframe_shared::{Shape, Turn};

use super::{Clip, fit, mirror};
use crate::problem::quoted;
use crate::scene::rotation_of;

/// The path is looked at this often, and between each two looks. The usual frame rates all divide it.
const LOOKS_PER_SECOND: u32 = 240;

/// A shape, and where it sits on its bone.
pub(super) struct Attachment<'a> {
    pub bone: &'a str,
    pub shape: Shape,
    pub offset: Vec3,
    pub rotation: Quat,
}

/// The shape through `seconds`, relative to the `played` root. `spend` is told of the samples that it takes.
pub(super) fn track(
    clip: &Clip,
    scale: f32,
    played: Option<&RootTrack>,
    attachment: &Attachment<'_>,
    seconds: Range<f32>,
    spend: &mut dyn FnMut(usize) -> Result<(), String>,
) -> Result<BoneTrack, String> {
    let (skeleton, playback) = (clip.skeleton.as_ref().map_err(String::clone)?, clip.playback);
    let node = skeleton.tree.find(attachment.bone)?;
    let path = skeleton.path(if playback.mirrored { mirror::counterpart(&skeleton.tree, node) } else { node })?;
    let origin = clip.origin()?;
    // A sphere is the same however it is turned.
    let is_round = matches!(attachment.shape, Shape::Sphere { .. });

    let key_at = |seconds: f32| {
        let scene_from_bone = path(seconds.into());
        let place = playback.place(Vec3::from(scene_from_bone.translation) - origin) * scale;
        let turn = Quat::from_rotation_y(playback.heading) * rotation_of(&scene_from_bone);
        let turn = if playback.mirrored { Quat::from_xyzw(turn.x, -turn.y, -turn.z, turn.w) } else { turn };
        let actor = played.map(|root| root.at(seconds.into())).unwrap_or_default();
        let centre = Turn::new(-actor.yaw).apply(place + turn * attachment.offset - actor.pos);
        if !centre.abs().cmple(Vec3::splat(MAX_REACH)).all() {
            return Err(format!(
                "the shape on {} is over {MAX_REACH} m from its actor at {seconds:.2} s; if the clip is in \
                 centimetres, set `scale` to 0.01",
                quoted(attachment.bone)
            ));
        }
        let rotation = (Quat::from_rotation_y(-actor.yaw) * turn * attachment.rotation).normalize();
        Ok(BoneKey { seconds, centre, rotation: if is_round { Quat::IDENTITY } else { rotation } })
    };

    let start = seconds.start.clamp(0.0, clip.seconds);
    let end = seconds.end.clamp(start, clip.seconds);
    // The played root has a corner at each of its samples, and so has the path relative to it.
    let rates = [LOOKS_PER_SECOND].into_iter().chain(played.map(|root| root.rate));
    let mut times: Vec<_> = rates.flat_map(|rate| multiples_within(start, end, rate)).chain([start, end]).collect();
    times.sort_by(f32::total_cmp);
    times.dedup();
    Ok(BoneTrack { keys: fit::keys(&times, attachment.shape.half_extents().length(), &key_at, spend)? })
}

fn multiples_within(start: f32, end: f32, rate: u32) -> impl Iterator<Item = f32> {
    let steps = (start * rate as f32) as u32..=(end * rate as f32) as u32;
    steps.map(move |step| step as f32 / rate as f32).filter(move |&time| start < time && time < end)
}
