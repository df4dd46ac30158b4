//! The crate as its users see it: files in, a pack or problems out.

mod clips;
mod combat_tables;
mod corpus;
mod fixtures;
mod folders;
mod gltf_text;
mod headers;
mod levels;
mod mistakes;
mod mutations;
mod reloads;
mod rigs;
mod saved_forms;
mod settings;
mod spawners;
mod tables;
mod unity_text;
mod workbooks;
