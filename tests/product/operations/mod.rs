mod generated;
mod registry;
