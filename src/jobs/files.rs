//! Runs a job from inputs to an output.

use std::time::Instant;

use super::reader::Reader;
use super::task::Needs;
use super::worker::RecordWorker;
use super::writer::Scribe;
use super::{Engine, InputSpec, Observer, Outcome, Progress, Request, Task};
use crate::columns::Columns;
use crate::error::{Error, Result};
use crate::output::{self, Plan, Sink};
use crate::pipeline;
use crate::report::{InputNote, Stats};
use crate::tools::dedup::Seen;

#[derive(Default)]
pub(crate) struct Inputs {
    pub records: Vec<InputSpec>,
    /// For `dedup`: puzzles whose twins are dropped.
    pub held_out: Vec<InputSpec>,
}

/// What one pass over some inputs leaves for the report.
#[derive(Default)]
struct Pass {
    workers: Vec<Stats>,
    notes: Vec<InputNote>,
}

pub(crate) fn run(
    engine: &Engine,
    request: &Request,
    inputs: Inputs,
    sink: Sink<'_>,
    observer: &mut dyn Observer,
) -> Outcome {
    let began = Instant::now();
    let (mut scribe, mut pass) = (Scribe::new(&request.output, observer), Pass::default());
    let result = request.check().and_then(|()| {
        if let Task::Dedup { .. } = request.task {
            learn_held_out(engine, request, inputs.held_out, &mut scribe)?;
        }
        pass.run(engine, request, inputs.records, Some(sink), &mut scribe)?;
        scribe.finish_output()
    });
    let mut report = engine.report(request.task.name(), began, pass.workers);
    (report.shard, report.seed, report.inputs) = (request.shard, request.task.seed(), pass.notes);
    scribe.complete(&mut report);
    Outcome { report, result }
}

fn learn_held_out(
    engine: &Engine,
    request: &Request,
    inputs: Vec<InputSpec>,
    scribe: &mut Scribe<'_>,
) -> Result<()> {
    scribe.seen = Some(Seen::default());
    if !inputs.is_empty() {
        Pass::default().run(engine, &Request::new(request.task), inputs, None, scribe)?;
    }
    scribe.seen.iter_mut().for_each(Seen::hold_out_all);
    scribe.progress = Progress::default();
    Ok(())
}

impl Pass {
    fn run<'a>(
        &mut self,
        engine: &Engine,
        request: &Request,
        inputs: Vec<InputSpec>,
        sink: Option<Sink<'a>>,
        scribe: &mut Scribe<'a>,
    ) -> Result<()> {
        let mut reader = Reader::new(engine, request, inputs)?;
        let first = reader.first_profile()?;
        let plan = Plan::new(
            &request.shape(first.as_deref()),
            first.as_ref().map_or(&Columns::bare(), |first| &first.columns),
        );
        let needs = Needs::new(request, &plan);
        scribe.writer = sink
            .map(|sink| output::new_writer(&plan, sink))
            .transpose()
            .map_err(|error| Error::output(&request.output, error))?;

        let buffers = scribe.buffers.clone();
        let (workers, result) = pipeline::run(
            reader.useful_threads(&needs),
            &engine.cancel,
            |feeder| reader.feed(feeder, &plan, &needs),
            || RecordWorker::new(engine, request.task, needs, &buffers),
            scribe,
        );
        *self = Pass { workers, notes: reader.notes };
        result
    }
}
