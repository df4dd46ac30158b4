//! Unity's `.anim` files.

mod bones;
mod curve;
mod root;
mod transform;
mod yaml;

pub(super) use root::Root;

use super::{Clip, Playback, RootMoves};
use crate::scene::name_or_index;
use crate::{ClipEvent, Problem, text};
use yaml::{Fault, Node};

const COMPRESSION_FIX: &str = "in Unity, set Anim. Compression to Off and extract the clip again";
const TEXT_FIX: &str = "in Unity, set Edit > Project Settings > Editor > Asset Serialization > Mode to Force Text, and save the clip again";

/// The lists of curves that the player uses.
const CURVE_LISTS: &[&str] =
    &["m_PositionCurves", "m_RotationCurves", "m_EulerCurves", "m_ScaleCurves", "m_FloatCurves"];
/// The editor's copies of those curves.
const EDITOR_LISTS: &[&str] = &["m_EditorCurves", "m_EulerEditorCurves"];

pub(super) fn read(file: &str, bytes: &[u8]) -> Result<Vec<Clip>, Problem> {
    let text = text::decode(file, bytes, encoding_rs::UTF_8, TEXT_FIX)?;
    let placed = |fault: Fault| Problem::new(file, fault.cause).at_row(fault.line);
    let documents = yaml::parse(&text, EDITOR_LISTS).map_err(placed)?;
    let nodes = documents.iter().filter_map(|document| document.get("AnimationClip"));
    let clips =
        nodes.enumerate().map(|(index, node)| clip(index, node)).collect::<Result<Vec<_>, _>>().map_err(placed)?;
    if clips.is_empty() {
        return Err(Problem::new(file, "the file holds no Unity AnimationClip"));
    }
    Ok(clips)
}

fn clip(index: usize, node: &Node<'_>) -> Result<Clip, Fault> {
    // Unity 4.0 to 4.2 used the second name.
    let settings = node.get("m_AnimationClipSettings").or(node.get("m_MuscleClipInfo"));
    check_whole(node, settings)?;
    let setting = |key| settings.map_or(Ok(0.0), |settings| settings.finite_or(key, 0.0));
    let (start, stop) = (setting("m_StartTime")?, setting("m_StopTime")?);
    let stop = if stop > start { stop } else { last_key_time(node)?.max(start) };
    Ok(Clip {
        name: name_or_index(node.text("m_Name"), index),
        seconds: stop - start,
        events: events(node, start)?,
        is_blank: false,
        root: super::Root::Curves(Box::new(Root::read(node, start.into())?)),
        skeleton: bones::read(node, start.into()),
        playback: Playback {
            moves: RootMoves {
                level: setting("m_LoopBlendPositionXZ")? == 0.0,
                up: setting("m_LoopBlendPositionY")? == 0.0,
                turns: setting("m_LoopBlendOrientation")? == 0.0,
            },
            // The offset turns the root to the right under the motion, so the path swings to the actor's left.
            heading: setting("m_OrientationOffsetY")?.to_radians(),
            mirrored: setting("m_Mirror")? != 0.0,
        },
    })
}

/// Refuses the clips that would otherwise read as standing still.
fn check_whole(node: &Node<'_>, settings: Option<&Node<'_>>) -> Result<(), Fault> {
    // YAML that stops after any line is still YAML, but these follow the curves in every version.
    if settings.or(node.get("m_SampleRate")).or(node.get("m_Events")).is_none() {
        return Err(node.fault("the clip has no settings after its curves, so the file was cut short"));
    }
    let has_curves = CURVE_LISTS.iter().any(|list| !node.items(list).is_empty());
    if !has_curves && node.finite_or("m_MuscleClipSize", 0.0)? > 0.0 {
        return Err(node.fault("the clip holds only the packed data of a built game; use the .anim from the project"));
    }
    Ok(())
}

/// The length of a clip whose settings give none.
fn last_key_time(node: &Node<'_>) -> Result<f32, Fault> {
    let mut keys = CURVE_LISTS.iter().flat_map(|list| node.items(list)).flat_map(curve::keys);
    keys.try_fold(0.0, |last, key| Ok(key.finite("time")?.max(last)))
}

fn events(node: &Node<'_>, start: f32) -> Result<Vec<ClipEvent>, Fault> {
    let event = |event: &Node<'_>| {
        let parameter = Some(event.text("data").trim()).filter(|data| !data.is_empty()).map(Into::into);
        Ok(ClipEvent { name: event.text("functionName").into(), parameter, time: event.finite("time")? - start })
    };
    let mut events = node.items("m_Events").iter().map(event).collect::<Result<Vec<_>, Fault>>()?;
    events.sort_by(|a, b| a.time.total_cmp(&b.time));
    Ok(events)
}
