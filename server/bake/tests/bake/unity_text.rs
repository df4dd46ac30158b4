//! Writes small Unity clips.

/// A key's fields, as in a flow map.
pub fn key(time: f32, value: f32, slope: f32) -> String {
    format!("time: {time}, value: {value}, inSlope: {slope}, outSlope: {slope}")
}

/// An entry of `m_FloatCurves`.
pub fn curve(attribute: &str, keys: &[String]) -> String {
    let keys: String = keys.iter().map(|key| format!("      - {{{key}}}\n")).collect();
    format!("  - curve:\n      m_Curve:\n{keys}    attribute: {attribute}\n    path: \n")
}

/// A curve that runs steadily from `from` to `to` in a second.
pub fn ramp(attribute: &str, from: f32, to: f32) -> String {
    curve(attribute, &[key(0.0, from, to - from), key(1.0, to, to - from)])
}

/// A list of one transform curve that runs steadily from zero to `to` in a second.
pub fn vector_ramp(list: &str, path: &str, [x, y, z]: [f32; 3], order: u8) -> String {
    let (zero, end) = ("{x: 0, y: 0, z: 0}", format!("{{x: {x}, y: {y}, z: {z}}}"));
    let key = |time, value| format!("      - {{time: {time}, value: {value}, inSlope: {end}, outSlope: {end}}}\n");
    let keys = key(0, zero) + &key(1, &end);
    format!("  {list}:\n  - curve:\n      m_Curve:\n{keys}      m_RotationOrder: {order}\n    path: {path}\n")
}

/// `RootQ` with 31 keys over a second.
pub fn root_rotation(rotation_at: impl Fn(f32) -> glam::Quat) -> String {
    let component = |index: usize| {
        let times = (0..=30).map(|frame| frame as f32 / 30.0);
        let keys: Vec<_> = times.map(|time| key(time, rotation_at(time).to_array()[index], 0.0)).collect();
        curve(&format!("RootQ.{}", ["x", "y", "z", "w"][index]), &keys)
    };
    (0..4).map(component).collect()
}

/// A clip of one second with these lists of curves. `settings` may give another length.
pub fn clip(lists: &str, settings: &str) -> String {
    let head = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n--- !u!74 &7400000\nAnimationClip:\n  m_Name: Move\n";
    let settings = if settings.contains("m_StopTime") { settings.into() } else { format!("m_StopTime: 1, {settings}") };
    format!("{head}{lists}  m_AnimationClipSettings: {{{settings}}}\n")
}

pub fn float_clip(curves: &[String], settings: &str) -> String {
    clip(&format!("  m_FloatCurves:\n{}", curves.concat()), settings)
}
