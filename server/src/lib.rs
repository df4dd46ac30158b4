//! An authoritative server for 3D action combat, with a live hitbox debugger.
