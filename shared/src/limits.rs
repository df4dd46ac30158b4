//! Every bound on what a game or a client may bring. `docs/games.md` and `docs/server.md` list them for users.

use std::ops::RangeInclusive;

/// Actors in one world.
pub const MAX_ACTORS: usize = 200_000;
/// How far from the origin an actor can be along each axis, in metres. An `f32` still holds millimetres there.
pub const WORLD_EXTENT: f32 = 16_000.0;

/// Ticks in a second.
pub const TICK_RATE: RangeInclusive<u32> = 10..=128;
/// Updates in a second, table frames in a second, and baked clip samples in a second.
pub const RATE: RangeInclusive<u32> = 1..=1_000;
/// The largest `max_rewind_ms` and `defence_grace_ms`.
pub const MAX_REWIND_MS: u32 = 2_000;
/// The largest `respawn_ms` and `reconnect_grace_ms`.
pub const MAX_RESPAWN_MS: u32 = 86_400_000;
/// The largest `input_buffer_ms`.
pub const MAX_INPUT_BUFFER_MS: u32 = 2_000;
/// Gravity, on actors and on projectiles, in metres a second squared.
pub const GRAVITY: RangeInclusive<f32> = 0.1..=1_000.0;
/// The highest step that is climbed, in metres.
pub const STEP_HEIGHT: RangeInclusive<f32> = 0.0..=10.0;
/// Timed effects, spawners, and names of body parts in a game.
pub const MAX_KINDS: usize = 10_000;
/// Parts of one role.
pub const MAX_PARTS: usize = 100;
/// The multiplier of a part's damage, or of an effect's speed.
pub const MAX_MULTIPLIER: f32 = 100.0;
/// A resource, a guard, a cost, what comes back in a second, a turn speed in radians or an acceleration.
pub const MAX_AMOUNT: f32 = 1_000_000.0;
/// Projectiles in the air. One more is not fired.
pub const MAX_PROJECTILES: usize = 200_000;
/// How long a projectile flies.
pub const MAX_FLIGHT_SECONDS: f32 = 600.0;
/// Custom values on one actor.
pub const MAX_CUSTOM_VALUES: usize = 256;
/// A custom text value, or the data of a custom message from a player.
pub const MAX_CUSTOM_BYTES: usize = 3_072;
/// The data of a custom message from the rules.
pub const MAX_SENT_BYTES: usize = 1 << 20;
/// Roles in a game.
pub const MAX_ROLES: usize = 10_000;
/// Skills in a game.
pub const MAX_SKILLS: usize = 60_000;
/// Timeline rows of one skill, with each repeat and each event counted.
pub const MAX_WINDOWS: usize = 1_000;
/// Any count of frames: a length, a cooldown, a stun.
pub const MAX_FRAMES: u32 = 10_000_000;
/// The length of a clip.
pub const MAX_CLIP_SECONDS: f32 = 3_600.0;
/// Hit points and damage.
pub const MAX_HP: i32 = 1_000_000_000;
/// Each size of a shape, in metres.
pub const SHAPE_SIZE: RangeInclusive<f32> = 0.001..=200.0;
/// An offset, a knockback or a lock-on range, in metres.
pub const MAX_REACH: f32 = 500.0;
/// Walking, running and root motion, in metres a second.
pub const MAX_SPEED: f32 = 500.0;
/// Either end of an arc, in whole turns.
pub const MAX_ARC_TURNS: f32 = 20.0;
/// Triangles in a level.
pub const MAX_LEVEL_TRIANGLES: usize = 5_000_000;
/// Named places in a level.
pub const MAX_LEVEL_MARKERS: usize = 1_000_000;
/// A pack file.
pub const MAX_PACK_BYTES: usize = 256 << 20;

/// The ticks of one scenario.
pub const MAX_SCENARIO_TICKS: u64 = 10_000_000;

/// The name of a player, role, skill or animation, in characters.
pub const MAX_NAME_CHARS: usize = 64;
/// One message from a player.
pub const MAX_CLIENT_MESSAGE_BYTES: usize = 4_096;
/// Messages a second from one player, and also the burst that is allowed.
pub const MAX_CLIENT_MESSAGES_PER_SECOND: u32 = 500;
/// Orders of one player that wait for their tick.
pub const MAX_WAITING_ORDERS: usize = 64;
/// How far ahead that tick can be.
pub const MAX_ORDER_LEAD_MS: u32 = 2_000;
/// Actors in one report of what a client drew.
pub const MAX_DRAWN_ACTORS: usize = 32;
/// Connections to one server, players and viewers together.
pub const MAX_CONNECTIONS: usize = 10_000;
/// The time for the handshake, and then for the login. On a link with 20% loss, QUIC's tries back off to seconds.
pub const LOGIN_SECONDS: u64 = 15;
/// Silence after which a connection is dropped. Keep-alives are sent well within it.
pub const IDLE_SECONDS: u64 = 10;
/// Ticks' worth of stream messages that wait for a player who does not read them.
pub const MAX_UNREAD_BATCHES: usize = 600;
/// One message from a server. The answer to a login can hold a pack.
pub const MAX_SERVER_MESSAGE_BYTES: usize = MAX_PACK_BYTES + (64 << 20);
/// The payload of a datagram. It fits the smallest packet that QUIC allows, so a shrinking path never refuses one.
pub const MAX_DATAGRAM_BYTES: usize = 1_100;
