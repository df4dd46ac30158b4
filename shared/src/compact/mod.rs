//! The compact encoding of updates, which the SDK asks for at login. `docs/compact.md` specifies it.

mod bits;
mod change;
mod happening;
mod own;
mod snapshot;
mod update;

pub use bits::{Bits, Reader, Writer};
pub use change::{Angle, Change, Doing, Gait, Intent, Nudge, Push, Rare, Spell};
pub use happening::{Happening, Happenings};
pub use own::{Digester, Own};
pub use snapshot::{Drain, Snapshot};
pub use update::{Entry, EntryWriter, Header, Parcel, ParcelHead, ParcelWriter, Status, Update, unwrapped};

/// What a login names to ask for this encoding. Any change to the encoding takes a new number.
pub const VERSION: u32 = 1;

/// For how many updates each end remembers which parcels were lost.
pub const REMEMBERED_UPDATES: u32 = 64;
