//! Guesses what a misspelt name was meant to be.

use crate::problem::quoted;

/// "; did you mean `x`?" for the known name nearest to `wrong`, or nothing if none is near.
pub fn suggestion<'a>(wrong: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    nearest(wrong, known).map(|name| format!("; did you mean {}?", quoted(name))).unwrap_or_default()
}

/// The suggestion if there is one, else the whole of a short list.
pub(crate) fn suggestion_or_list(wrong: &str, known: &[&str]) -> String {
    match suggestion(wrong, known.iter().copied()) {
        near if near.is_empty() => format!("; use one of {}", known.join(", ")),
        near => near,
    }
}

/// The suggestion if there is one, else the start of what may be a long list.
pub(crate) fn suggestion_or_some(wrong: &str, known: &[&str]) -> String {
    match suggestion(wrong, known.iter().copied()) {
        near if near.is_empty() && !known.is_empty() => format!("; it has {}", some_of(known)),
        near => near,
    }
}

/// The first few names, quoted.
pub(crate) fn some_of(names: &[&str]) -> String {
    const LISTED: usize = 10;
    let listed = names.iter().take(LISTED).map(|name| quoted(name)).collect::<Vec<_>>().join(", ");
    if names.len() > LISTED { format!("{listed} and {} more", names.len() - LISTED) } else { listed }
}

/// The name that differs least from `wrong`, in at most a third of its letters. Case does not count.
pub(crate) fn nearest<'a>(wrong: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let wrong = wrong.to_lowercase();
    let length = wrong.chars().count();
    let most_edits = (length / 3).clamp(1, 4);
    known
        .into_iter()
        .filter(|name| name.chars().count().abs_diff(length) <= most_edits)
        .map(|name| (strsim::osa_distance(&wrong, &name.to_lowercase()), name))
        .filter(|&(edits, _)| edits <= most_edits && edits < length)
        .min()
        .map(|(_, name)| name)
}
