//! The Hitframe client SDK: a core with no I/O, and a QUIC transport.
