//! Tests through the real binary. They are one program, so that it is linked once.

mod bridge_link;
mod commands;
mod documents;
mod operations;
mod install;
mod export;
mod history;
mod limits;
mod protocol;
mod script_options;
mod scripts;
mod selftest;
mod support;
