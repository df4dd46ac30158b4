//! The one replicated component, in as few bytes as keep it within 2 cm.

use std::f32::consts::TAU;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

/// In metres. Rounding both axes is off by at most 1.8 cm, and 16 bits reach 819 m from the origin.
const PLACE_STEP: f32 = 0.025;
/// In radians. Rounding is off by at most 1.2 cm at a metre.
const YAW_STEP: f32 = TAU / 256.0;

#[derive(Clone, Copy, Component, Debug, Deserialize, Serialize)]
#[serde(from = "[u8; 5]", into = "[u8; 5]")]
pub struct Pose {
    pub place: Vec2,
    pub yaw: f32,
}

impl Pose {
    pub fn is_within_2_cm_of(self, truth: Self) -> bool {
        self.place.distance(truth.place).max(Vec2::from_angle(self.yaw).distance(Vec2::from_angle(truth.yaw))) <= 0.02
    }
}

impl From<Pose> for [u8; 5] {
    fn from(Pose { place, yaw }: Pose) -> Self {
        let [x, z] = place.to_array().map(|metres| ((metres / PLACE_STEP).round() as i16).to_le_bytes());
        [x[0], x[1], z[0], z[1], (yaw / YAW_STEP).round() as i32 as u8]
    }
}

impl From<[u8; 5]> for Pose {
    fn from([x0, x1, z0, z1, yaw]: [u8; 5]) -> Self {
        let place = [[x0, x1], [z0, z1]].map(|bytes| f32::from(i16::from_le_bytes(bytes)) * PLACE_STEP);
        Self { place: place.into(), yaw: f32::from(yaw) * YAW_STEP }
    }
}
