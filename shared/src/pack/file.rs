//! The pack file.
//!
//! ```text
//! "HITFRAME" | format version, u32 | XXH3-64 of the body, u64 | body: the Pack as CBOR
//! ```
//!
//! Numbers are little-endian. CBOR names its fields, so a field that is added with a default needs no migration.

use xxhash_rust::xxh3::xxh3_64;

use super::Pack;

const MAGIC: &[u8] = b"HITFRAME";

/// The pack format that this release writes.
pub const FORMAT_VERSION: u32 = 1;

/// Why bytes are not a usable pack.
#[derive(Debug, thiserror::Error)]
pub enum PackError {
    /// It is some other kind of file.
    #[error("not a Hitframe pack; give a game folder, or a file that `hitframe bake` wrote")]
    NotAPack,
    /// A later release wrote it.
    #[error("the pack has format {0}, and this Hitframe reads up to {FORMAT_VERSION}; upgrade, or bake it again")]
    TooNew(u32),
    /// It was cut short or changed.
    #[error("the pack is damaged or cut short; bake it again")]
    Damaged,
    /// It holds a value that no game can have.
    #[error("the pack is not valid: {0}")]
    Unsound(String),
}

impl Pack {
    /// The bytes of the pack file. The same game always gives the same bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut body = Vec::new();
        ciborium::into_writer(self, &mut body).expect("writing to memory cannot fail");
        [MAGIC, &FORMAT_VERSION.to_le_bytes(), &xxh3_64(&body).to_le_bytes(), &body].concat()
    }

    /// A digest of a pack file, by which a client says that it has that one.
    pub fn digest_of(file: &[u8]) -> u64 {
        xxh3_64(file)
    }

    /// Reads and validates a pack file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, PackError> {
        let rest = bytes.strip_prefix(MAGIC).ok_or(PackError::NotAPack)?;
        let (version, rest) = rest.split_first_chunk().ok_or(PackError::Damaged)?;
        let version = u32::from_le_bytes(*version);
        if version > FORMAT_VERSION {
            return Err(PackError::TooNew(version));
        }
        let (checksum, body) = rest.split_first_chunk().ok_or(PackError::Damaged)?;
        if u64::from_le_bytes(*checksum) != xxh3_64(body) {
            return Err(PackError::Damaged);
        }
        let pack: Self = ciborium::from_reader(body).map_err(|error| PackError::Unsound(error.to_string()))?;
        pack.validate()?;
        Ok(pack)
    }
}
