//! The command line, used as its users use it.
#![cfg(feature = "cli")]

#[cfg(unix)]
mod decisions;
mod faults;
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
