//! Animation clips, and the root motion and bone paths that skills take from them.

mod bone;
mod fbx;
mod fit;
mod gltf;
mod library;
mod mirror;
mod playback;
mod reference;
mod skeleton;
#[cfg(test)]
mod tests;
mod twist;
mod unity;

use glam::{Quat, Vec3};
use hitframe_shared::Pose;
use hitframe_shared::limits::MAX_CLIP_SECONDS;

pub(crate) use library::{ClipCache, ClipUse, Library};
pub(crate) use playback::RootMoves;

use crate::cache::Reading;
use crate::files::stem_and_extension;
use crate::limits::{MAX_CLIP_BYTES, MAX_SCENE_BYTES};
use crate::problem::quoted;
use crate::scene::gltf::Gltf;
use crate::scene::rotation_of;
use crate::{ClipEvent, Problem};
use playback::Playback;
use skeleton::Skeleton;

/// The endings of clip files, in lower case.
pub(crate) const EXTENSIONS: [&str; 4] = ["anim", "gltf", "glb", "fbx"];

/// How far a stored length may overshoot a whole sample and still end on it.
const LENGTH_SLACK_SECONDS: f64 = 2e-5;

/// One clip, in our axes. A Unity clip is in its own units, and the others in their file's metres.
pub(crate) struct Clip {
    pub name: String,
    pub seconds: f32,
    /// In order of time.
    pub events: Vec<ClipEvent>,
    /// It moves no node, like the take that some exporters add to every file.
    is_blank: bool,
    root: Root,
    /// Or why it has none.
    skeleton: Result<Skeleton, String>,
    playback: Playback,
}

enum Root {
    Curves(Box<unity::Root>),
    /// A node of the skeleton, unless nothing in the file moves.
    Joint(Option<usize>),
}

/// The clips in the file `name`. A glTF or an FBX may have none.
pub(crate) fn read(reading: &mut Reading<'_>, name: &str) -> Result<Vec<Clip>, Problem> {
    let file = reading.files.label(name);
    let placed = |cause: String| Problem::new(&file, cause);
    let clips = match stem_and_extension(name).1.as_str() {
        "anim" => unity::read(&file, &reading.read(name, MAX_CLIP_BYTES)?)?,
        "gltf" | "glb" => {
            Gltf::load(name, &reading.read(name, MAX_SCENE_BYTES)?, reading).and_then(gltf::read).map_err(placed)?
        }
        "fbx" => fbx::read(&reading.read(name, MAX_SCENE_BYTES)?).map_err(placed)?,
        _ => {
            let kinds = "a clip is a Unity .anim file, or in a .gltf, .glb or .fbx";
            return Err(placed(format!("{kinds}; what clients play goes in the column `animation`")));
        }
    };
    match clips.iter().find(|clip| !(0.0..=MAX_CLIP_SECONDS).contains(&clip.seconds)) {
        Some(Clip { name, seconds, .. }) => {
            Err(placed(format!("the clip {} lasts {seconds} s; the limit is {MAX_CLIP_SECONDS}", quoted(name))))
        }
        None => Ok(clips),
    }
}

impl Clip {
    /// The root less its first sample: `rate` times a second, and at the clip's end.
    pub fn authored_root(&self, rate: impl Into<f64> + Copy) -> Result<Vec<Pose>, String> {
        let (root, times) = (self.root()?, self.sample_times(rate));
        let start = root(0.0).0;
        let yaws = twist::yaws(&times, |seconds| root(seconds).1);
        // Adding 0 turns -0 into 0.
        let pose = |(&seconds, yaw): (&f64, f64)| Pose { pos: root(seconds).0 - start + 0.0, yaw: yaw as f32 + 0.0 };
        let samples: Vec<_> = times.iter().zip(yaws).map(pose).collect();
        match samples.iter().all(|sample| sample.is_finite()) {
            true => Ok(samples),
            false => Err("the root curve reaches values too large to be a place".into()),
        }
    }

    /// Where a joint is in the file's scene, at the times of the root's samples.
    pub fn authored_joint(&self, name: &str, rate: impl Into<f64> + Copy) -> Result<Vec<Vec3>, String> {
        let skeleton = self.skeleton.as_ref().map_err(String::clone)?;
        let path = skeleton.path(skeleton.tree.find(name)?)?;
        let places = self.sample_times(rate).into_iter().map(|seconds| Vec3::from(path(seconds).translation) + 0.0);
        let places: Option<_> = places.map(|place| place.is_finite().then_some(place)).collect();
        places.ok_or_else(|| format!("the joint {} reaches values too large to be a place", quoted(name)))
    }

    /// The names of its nodes.
    pub fn joint_names(&self) -> Vec<String> {
        let trees = self.skeleton.iter().map(|skeleton| &skeleton.tree);
        trees.flat_map(|tree| (0..tree.len()).map(|node| tree.name(node).into())).collect()
    }

    /// The joint that is the root, if the root is one.
    pub fn root_joint(&self) -> Option<&str> {
        let (Root::Joint(Some(node)), Ok(skeleton)) = (&self.root, &self.skeleton) else { return None };
        Some(skeleton.tree.name(*node))
    }

    pub fn sample_count(&self, rate: impl Into<f64> + Copy) -> usize {
        step_count(self.seconds, rate) + 1
    }

    fn sample_times(&self, rate: impl Into<f64> + Copy) -> Vec<f64> {
        let between = (0..step_count(self.seconds, rate)).map(|step| step as f64 / rate.into());
        between.chain([f64::from(self.seconds)]).collect()
    }

    /// Where in the file's scene the actor's feet are as the clip starts: on the ground under the root.
    fn origin(&self) -> Result<Vec3, String> {
        let ground = match (&self.root, &self.skeleton) {
            // A Unity clip's first node is the animated object itself, which may have stood at any height.
            (Root::Curves(_), Ok(skeleton)) => skeleton.path(0)?(0.0).translation.y,
            _ => 0.0,
        };
        Ok(self.root()?(0.0).0.with_y(ground))
    }

    fn root(&self) -> Result<RootPath<'_>, String> {
        Ok(match (&self.root, &self.skeleton) {
            (Root::Curves(curves), _) => Box::new(|seconds| curves.at(seconds)),
            (&Root::Joint(Some(node)), Ok(skeleton)) => {
                let path = skeleton.path(node)?;
                Box::new(move |seconds| {
                    let place = path(seconds);
                    (place.translation.into(), rotation_of(&place))
                })
            }
            _ => Box::new(|_| (Vec3::ZERO, Quat::IDENTITY)),
        })
    }
}

/// The root in the file's scene at each time. Its rotation is interpolated, and need not be normalised.
type RootPath<'a> = Box<dyn Fn(f64) -> (Vec3, Quat) + 'a>;

/// The gaps between the samples of a curve that lasts `seconds`.
fn step_count(seconds: f32, rate: impl Into<f64> + Copy) -> usize {
    ((f64::from(seconds) - LENGTH_SLACK_SECONDS) * rate.into()).ceil() as usize
}
