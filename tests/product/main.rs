//! Tests through the real binary. They are one program, so that it is linked once.

mod atomic;
mod bridge_link;
mod callbacks;
mod commands;
mod data_merge;
mod documents;
mod examples;
mod export;
mod faults;
mod history;
mod install;
mod jobs;
mod libraries;
mod limits;
mod operations;
mod path_tools;
mod placing;
mod preflight;
mod previews;
mod protocol;
mod reference;
mod script_options;
mod scripts;
mod selftest;
mod support;
