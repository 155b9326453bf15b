//! Tests through the real binary. They are one program, so that it is linked once.

mod bridge_link;
mod commands;
mod data_merge;
mod documents;
mod export;
mod faults;
mod history;
mod install;
mod jobs;
mod limits;
mod operations;
mod placing;
mod preflight;
mod protocol;
mod script_options;
mod scripts;
mod selftest;
mod support;
