//! Hitframe's world and its phases: pure and deterministic.
