//! Provender as its users meet it. One binary, because each one links polars.
mod command_line;
mod run;
mod shards;
mod support;
