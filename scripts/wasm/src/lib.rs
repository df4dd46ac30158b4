//! What `replay.mjs` calls. The tape goes in and the hashes come out through one buffer.

#[path = "../../../server/tests/core/tape.rs"]
mod tape;

use std::sync::Mutex;

static BUFFER: Mutex<Vec<u8>> = Mutex::new(Vec::new());

/// Gives the buffer that length, and says where it is.
#[unsafe(no_mangle)]
pub extern "C" fn buffer(length: usize) -> *mut u8 {
    let mut buffer = BUFFER.lock().unwrap();
    buffer.resize(length, 0);
    buffer.as_mut_ptr()
}

/// Replaces the tape in the buffer with the hashes of its replay, and says how long those are.
#[unsafe(no_mangle)]
pub extern "C" fn replay() -> usize {
    let mut buffer = BUFFER.lock().unwrap();
    *buffer = tape::replay(&postcard::from_bytes(&buffer).unwrap()).into();
    buffer.len()
}
