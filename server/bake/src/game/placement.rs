//! The columns that put a shape on an actor, in the `timeline` and in `parts`.

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use glam::{Quat, Vec3};
use hitframe_shared::limits::{MAX_ARC_TURNS, MAX_REACH};
use hitframe_shared::pack::{BoneTrack, Placement};

use super::shape;
use crate::clip::{ClipUse, Library};
use crate::table::{Field, Row};

pub(super) const DEGREES: RangeInclusive<f32> = -360.0 * MAX_ARC_TURNS..=360.0 * MAX_ARC_TURNS;

/// A shape as a row has it: in the frame of the bone, if it names one.
#[derive(Clone)]
pub(super) struct Written {
    pub place: Placement,
    pub bone: Option<String>,
}

pub(super) fn read(row: &mut Row<'_>) -> Option<Written> {
    let shape = row.required("shape", shape::parse);
    let offset = read_offset(row, "offset").unwrap_or_default();
    let rotation = row.optional("rotation", |field| zero_or_reals(field, "X Y Z", DEGREES));
    let arc = row.optional("arc", |field| zero_or_reals(field, "FROM TO", DEGREES)).unwrap_or_default();
    let bone = row.optional("bone", |field| Ok(field.text.to_owned()));
    let [x, y, z] = rotation.unwrap_or_default().map(f32::to_radians);
    let rotation = Quat::from_rotation_z(z) * Quat::from_rotation_y(y) * Quat::from_rotation_x(x);
    Some(Written {
        place: Placement { shape: shape?, offset, rotation, arc: arc.map(f32::to_radians), bone: None },
        bone,
    })
}

pub(super) fn read_offset(row: &mut Row<'_>, column: &str) -> Option<Vec3> {
    row.optional(column, |field| zero_or_reals(field, "X Y Z", -MAX_REACH..=MAX_REACH)).map(Vec3::from)
}

fn zero_or_reals<const N: usize>(field: Field<'_>, form: &str, range: RangeInclusive<f32>) -> Result<[f32; N], String> {
    if field.is_zero() { Ok([0.0; N]) } else { field.reals(form, range) }
}

impl Written {
    /// Its path through `seconds` of `clip`, if it is on a bone.
    pub fn track(
        &self,
        clips: &mut Library<'_>,
        clip: &ClipUse,
        seconds: Range<f32>,
    ) -> Result<Option<Arc<BoneTrack>>, String> {
        let Placement { shape, offset, rotation, .. } = self.place;
        self.bone.as_ref().map(|bone| clips.bone(clip, bone, shape, offset, rotation, seconds)).transpose()
    }
}
