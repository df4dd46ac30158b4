//! What a session has counted.

/// Counts since the login.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Stats {
    /// Updates received. One that was split over datagrams counts once.
    pub updates: u64,
    /// The actors that were in view, added up over those updates.
    pub actor_updates: u64,
    /// The bytes that those updates had about actors: all but their headers.
    pub actor_bytes: u64,
    /// Skill orders given.
    pub skill_orders: u64,
    /// Of those, the ones that the server has not acknowledged yet.
    pub skill_orders_unacknowledged: u64,
    /// Orders of any kind that acted after their tick, as of the last correction.
    pub late_orders: u32,
    /// By how many ticks, all together.
    pub late_ticks: u32,
    /// How often the server has had the own actor in another state than was predicted.
    pub corrections: u64,
    /// How far those have moved it on screen, all together, in metres.
    pub corrected_metres: f64,
    /// The furthest that one has.
    pub largest_correction: f32,
    /// Events that were dropped because nobody asked for them.
    pub events_dropped: u64,
}
