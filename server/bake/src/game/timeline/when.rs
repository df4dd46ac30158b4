//! The columns `from` and `to`: frames, or the names of a clip's events.

use std::collections::BTreeSet;

use hitframe_shared::limits::MAX_FRAMES;
use hitframe_shared::pack::{Frames, Rules};

use super::kind::Kind;
use crate::game::skills::{Draft, EVENT_SLACK, timed_events};
use crate::problem::quoted;
use crate::suggest::suggestion_or_some;
use crate::table::{Field, Row};

/// The windows that a row opens: one, or one for each time that its events come. None if it is wrong.
pub(super) fn read(row: &mut Row<'_>, kind: Option<Kind>, draft: Option<&Draft>, rules: &Rules) -> Vec<Frames> {
    let last = draft.map_or(MAX_FRAMES, |draft| rules.frames_for(draft.skill.length));
    // A window opens with the frame that holds its event, and closes with the frame that ends on it or after it.
    let opening = |time: f32| ((time + EVENT_SLACK) as u32 + 1).min(last);
    let closing = |time: f32| ((time - EVENT_SLACK).ceil() as u32).clamp(1, last);
    let opens = row.required("from", |field| edges(field, draft, rules, last, opening)).unwrap_or_default();
    if !row.has("to") && kind.is_none_or(Kind::is_instant) {
        return opens.into_iter().filter(|&frame| fits(row, "from", frame, draft, last)).map(Frames::only).collect();
    }
    let closes = row.required("to", |field| edges(field, draft, rules, last, closing)).unwrap_or_default();
    let (Some(&first), Some(&latest)) = (opens.first(), closes.last()) else { return Vec::new() };
    if latest < first {
        row.refuse("to", format!("the window ends at frame {latest}, before it starts at frame {first}"));
    }
    let mut windows: Vec<Frames> = Vec::new();
    for from in opens {
        let to = closes.get(closes.partition_point(|&to| to < from)).filter(|&&to| fits(row, "to", to, draft, last));
        windows.extend(to.filter(|_| windows.last().is_none_or(|open| open.to < from)).map(|&to| Frames { from, to }));
    }
    windows
}

fn fits(row: &mut Row<'_>, column: &str, frame: u32, draft: Option<&Draft>, last: u32) -> bool {
    if let Some(draft) = draft.filter(|_| frame > last) {
        let name = quoted(&draft.skill.name);
        row.refuse(column, format!("the window ends at frame {frame}, but {name} has only {last} frames"));
    }
    frame <= last
}

/// The frames that a cell stands for, in rising order. `frame_of` takes a time in frames.
fn edges(
    field: Field<'_>,
    draft: Option<&Draft>,
    rules: &Rules,
    last: u32,
    frame_of: impl Fn(f32) -> u32,
) -> Result<Vec<u32>, String> {
    let events = draft.and_then(|draft| draft.clip.as_ref()).into_iter().flat_map(|clip| timed_events(clip, rules));
    let times = events.clone().filter(|(_, event)| event.is_called(field.text)).map(|(time, _)| time);
    let frames: Vec<_> = times.clone().filter(|&time| time <= last as f32 + EVENT_SLACK).map(frame_of).collect();
    let number = field.whole(1..=MAX_FRAMES);
    match number {
        Ok(frame) => Ok(vec![frame]),
        Err(_) if !frames.is_empty() => Ok(frames),
        Err(_) if times.count() > 0 => {
            Err(format!("the event {} comes after the skill's last frame", quoted(field.text)))
        }
        Err(_) if field.keyword() == "end" => Ok(vec![last]),
        Err(cause) if !field.text.starts_with(char::is_alphabetic) => Err(cause),
        // The skill is wrong, so this may well be an event of its clip.
        Err(_) if draft.is_none() => Ok(Vec::new()),
        Err(cause) => {
            let names = events.flat_map(|(_, event)| event.parameter.iter().chain([&event.name]));
            let names = Vec::from_iter(BTreeSet::from_iter(names.map(String::as_str)));
            Err(format!("{cause}, nor an event of the skill's clip{}", suggestion_or_some(field.text, &names)))
        }
    }
}
