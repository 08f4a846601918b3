//! Runs any command, and knows none of them.
//!
//! A [`Command`] says what must be worked out ([`Needs`]), and turns each [`SolvedChunk`] into rows
//! through an [`Emitter`]. A [`Run`] takes it from inputs to outputs, and a [`SliceRun`] works on
//! puzzles in memory. Both use the one worker in `worker.rs`, on the threads of an [`Engine`].

mod command;
mod derived;
mod emitter;
pub(crate) mod engine;
mod files;
mod filter;
mod needs;
mod observer;
mod position;
mod reader;
mod records;
mod remarks;
mod request;
mod router;
mod select;
mod slices;
mod solved;
#[cfg(test)]
mod tests;
mod unread;
mod worker;
mod writer;

pub(crate) use command::{Command, SideInputs, Spec, refuse_pencilmarks};
pub(crate) use derived::{Derivations, Derived};
pub(crate) use emitter::Emitter;
pub(crate) use engine::{Engine, Outcome};
pub(crate) use files::{Inputs, Output, Run};
pub(crate) use needs::Needs;
pub(crate) use observer::{Observer, Progress};
pub(crate) use reader::InputSpec;
pub(crate) use request::Request;
pub(crate) use router::{Route, Router};
#[cfg(feature = "cli")]
pub(crate) use select::Condition;
pub(crate) use slices::{Places, Puzzles, SliceRun};
pub(crate) use solved::SolvedChunk;
