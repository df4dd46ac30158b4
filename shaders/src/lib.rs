//! WGSL for the Hitframe viewer.
