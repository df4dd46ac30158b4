//! What a client's core works out from what it is sent.

mod hostile;
mod mangling;
mod recording;
mod replicas;
mod tape;
