//! Turns a Hitframe game folder of tables and clips into a pack.
