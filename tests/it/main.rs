//! Provender as its users meet it. One binary, because each one links polars.
