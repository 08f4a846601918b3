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
mod ids;
mod made;
mod needs;
mod new_puzzles;
mod observer;
mod pairing;
mod places;
mod position;
mod reader;
mod records;
mod remarks;
mod request;
mod router;
mod schedule;
mod select;
mod slices;
mod solved;
mod source;
mod spec;
#[cfg(test)]
mod tests;
mod unread;
mod worker;
mod writer;

pub(crate) use command::{Command, SideInputs, refuse_pencilmarks, refuse_rules};
pub(crate) use emitter::Emitter;
pub(crate) use engine::{Engine, Outcome};
pub(crate) use files::{Inputs, Output, Run};
pub(crate) use needs::Needs;
pub(crate) use new_puzzles::NewPuzzles;
pub(crate) use observer::{Observer, Progress};
#[cfg(feature = "cli")]
pub(crate) use pairing::Join;
pub(crate) use places::{GridPlaces, Places, Several};
pub(crate) use request::Request;
pub(crate) use router::{Route, Router};
pub(crate) use schedule::Schedule;
pub(crate) use select::{Condition, number_in, with_text};
pub(crate) use slices::{Puzzles, SliceRun};
pub(crate) use solved::SolvedChunk;
pub(crate) use source::InputSpec;
pub(crate) use spec::{RowPuzzles, Spec};
