//! The animations of a glTF file. Their keys are decoded when a joint is asked for.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use glam::{Quat, Vec3, Vec4};
use gltf::json::animation::{Interpolation, Sampler};
use gltf::json::validation::Checked::Valid;
use serde_json::Value;

use super::skeleton::{Curves, Path, Skeleton, Tops};
use super::{Clip, Playback, Root};
use crate::ClipEvent;
use crate::scene::gltf::{Gltf, entry, json};
use crate::scene::{name_or_index, transform};

const PROPERTIES: [&str; 3] = ["translation", "rotation", "scale"];

/// For each node that an animation moves, the sampler of each of `PROPERTIES`.
type Channels = BTreeMap<usize, [Option<Sampler>; 3]>;

struct Animation {
    file: Arc<Gltf>,
    channels: Channels,
}

/// One property through time.
struct Keys {
    /// At least one, in order.
    times: Vec<f32>,
    /// One for each time, or for a spline three: the tangent in, the value and the tangent out.
    values: Vec<Vec4>,
    interpolation: Interpolation,
}

pub(super) fn read(file: Gltf) -> Result<Vec<Clip>, String> {
    let file = Arc::new(file);
    let animations = &file.json.animations;
    let channels = animations.iter().map(|animation| channels(&file, animation)).collect::<Result<Vec<_>, _>>()?;
    let tops = Tops::new(&file.tree, file.joints(), channels.iter().flat_map(|moved| moved.keys().copied()));
    let mut ends = HashMap::new();
    let clip = |(index, (animation, channels)): (usize, (&json::Animation, Channels))| {
        Ok(Clip {
            name: name_or_index(animation.name.as_deref().unwrap_or_default(), index),
            seconds: last_key(&file, animation, &mut ends)?,
            events: events(&animation.extras["events"]),
            is_blank: channels.is_empty(),
            root: Root::Joint(tops.root(channels.keys().copied())),
            skeleton: Ok(Skeleton {
                tree: file.tree.clone(),
                curves: Box::new(Animation { file: file.clone(), channels }),
            }),
            playback: Playback::default(),
        })
    };
    animations.iter().zip(channels).enumerate().map(clip).collect()
}

fn channels(file: &Gltf, animation: &json::Animation) -> Result<Channels, String> {
    let mut channels = Channels::new();
    for channel in &animation.channels {
        let property = PROPERTIES.iter().position(|&known| known == channel.target.path);
        if let (Some(node), Some(property)) = (channel.target.node, property) {
            entry(&file.json.nodes, node, "node")?;
            let sampler = entry(&animation.samplers, channel.sampler, "sampler")?;
            channels.entry(node).or_default()[property] = Some(sampler.clone());
        }
    }
    Ok(channels)
}

/// `ends` holds the last time of each accessor, since most samplers share a few.
fn last_key(file: &Gltf, animation: &json::Animation, ends: &mut HashMap<usize, f32>) -> Result<f32, String> {
    animation.samplers.iter().map(|sampler| sampler.input.value()).try_fold(0.0, |last: f32, input| {
        let end = match ends.get(&input) {
            Some(&end) => end,
            None => file.vectors(input)?.last().map_or(0.0, |&[time]| time),
        };
        ends.insert(input, end);
        Ok(last.max(end))
    })
}

/// From `[{"name": "Hit", "time": 0.3}]` or `{"Hit": 0.3, "Step": [0.1, 0.6]}`. Extras of another form are not ours.
fn events(extra: &Value) -> Vec<ClipEvent> {
    let listed = extra.as_array().into_iter().flatten();
    let listed = listed.filter_map(|event| Some((event["name"].as_str()?, &event["time"])));
    let named = extra.as_object().into_iter().flatten().flat_map(|(name, times)| {
        times.as_array().map_or(std::slice::from_ref(times), Vec::as_slice).iter().map(|time| (name.as_str(), time))
    });
    let event = |(name, time): (&str, &Value)| {
        Some(ClipEvent { name: name.into(), parameter: None, time: time.as_f64()? as f32 })
    };
    let mut events: Vec<_> = listed.chain(named).filter_map(event).filter(|event| event.time.is_finite()).collect();
    events.sort_by(|a, b| a.time.total_cmp(&b.time));
    events
}

impl Curves for Animation {
    fn local(&self, index: usize) -> Result<Path<'_>, String> {
        let node = &self.file.json.nodes[index];
        let Some([moves, turns, grows]) = self.channels.get(&index) else {
            let rest = node.rest();
            return Ok(Box::new(move |_| rest));
        };
        let (translation, rotation, scale) = node.rest_parts();
        let moves = moves.as_ref().map(|sampler| Keys::read::<3>(&self.file, sampler)).transpose()?;
        let turns = turns.as_ref().map(|sampler| Keys::read::<4>(&self.file, sampler)).transpose()?;
        let grows = grows.as_ref().map(|sampler| Keys::read::<3>(&self.file, sampler)).transpose()?;
        Ok(Box::new(move |seconds| {
            let vector = |keys: &Keys| -> Vec3 { keys.at(seconds as f32, Vec4::lerp).truncate() };
            transform(
                moves.as_ref().map_or(translation, vector),
                turns.as_ref().map_or(rotation, |keys| Quat::from_vec4(keys.at(seconds as f32, slerp))),
                grows.as_ref().map_or(scale, vector),
            )
        }))
    }
}

fn slerp(from: Vec4, to: Vec4, share: f32) -> Vec4 {
    let unit = |parts: Vec4| Quat::from_vec4(parts.normalize_or(Vec4::W));
    unit(from).slerp(unit(to), share).into()
}

impl Keys {
    fn read<const N: usize>(file: &Gltf, sampler: &Sampler) -> Result<Self, String> {
        let (input, output) = (sampler.input.value(), sampler.output.value());
        let Valid(interpolation) = sampler.interpolation else {
            return Err("an interpolation is none of LINEAR, STEP and CUBICSPLINE".into());
        };
        let times = file.vectors::<1>(input)?.into_flattened();
        let widened = |parts: [f32; N]| Vec4::from_array(std::array::from_fn(|at| *parts.get(at).unwrap_or(&0.0)));
        let values: Vec<_> = file.vectors(output)?.into_iter().map(widened).collect();
        let for_each_time = if interpolation == Interpolation::CubicSpline { 3 } else { 1 };
        if times.is_empty() || !times.is_sorted() {
            return Err(format!("the key times in accessor {input} are missing or out of order"));
        } else if values.len() != times.len() * for_each_time {
            return Err(format!("accessor {output} has {} values for {} keys", values.len(), times.len()));
        }
        Ok(Self { times, values, interpolation })
    }

    /// The first and last keys hold beyond the ends.
    fn at(&self, time: f32, linear: impl Fn(Vec4, Vec4, f32) -> Vec4) -> Vec4 {
        let is_spline = self.interpolation == Interpolation::CubicSpline;
        let value = |key: usize| self.values[if is_spline { 3 * key + 1 } else { key }];
        let next = self.times.partition_point(|&key| key <= time);
        if next == 0 || next == self.times.len() || self.interpolation == Interpolation::Step {
            return value(next.saturating_sub(1));
        }
        let span = self.times[next] - self.times[next - 1];
        let (from, to, share) = (value(next - 1), value(next), (time - self.times[next - 1]) / span);
        if !is_spline {
            return linear(from, to, share);
        }
        let (leaving, arriving, left) = (self.values[3 * next - 1], self.values[3 * next], 1.0 - share);
        from.lerp(to, share * share * (3.0 - 2.0 * share)) + (leaving * left - arriving * share) * (span * share * left)
    }
}
