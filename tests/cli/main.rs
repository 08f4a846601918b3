//! The command line, used as its users use it.
#![cfg(feature = "cli")]

mod decisions;
mod evaluation;
#[cfg(unix)]
mod faults;
mod fields;
mod inputs;
mod kinds;
mod misreads;
mod outputs;
mod reports;
mod research;
mod scoring;
mod searches;
mod selecting;
mod solve;
mod support;
mod tools;
