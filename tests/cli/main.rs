//! The command line, used as its users use it.
#![cfg(feature = "cli")]

mod bench;
mod decisions;
mod evaluation;
#[cfg(unix)]
mod faults;
mod fields;
mod inputs;
mod kinds;
mod misreads;
mod orders;
mod outputs;
#[cfg(unix)]
mod peers;
mod reports;
mod research;
mod scoring;
mod searches;
mod selecting;
mod sizes;
mod solve;
mod support;
mod tools;
mod variants;
