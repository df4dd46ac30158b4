//! Who fights whom.

/// Whether actors of those teams are enemies. One with no team is hostile to all.
#[inline]
pub fn are_hostile(team: Option<u32>, other: Option<u32>) -> bool {
    team.is_none() || team != other
}
