//! Provender as its users meet it. One binary, because each one links polars.
mod bestiary;
mod command_line;
mod odds;
mod run;
mod shards;
mod support;
