//! Hitframe's built-in games.
