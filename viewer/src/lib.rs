//! Hitframe's live hitbox viewer: frames in, commands out.
