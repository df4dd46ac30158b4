//! The crate as its users see it: files in, a pack or problems out.

mod clips;
mod corpus;
mod fixtures;
mod folders;
mod mistakes;
mod mutations;
mod saved_forms;
mod settings;
mod tables;
mod unity_text;
mod workbooks;
