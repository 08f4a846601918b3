//! Runs a command from inputs to outputs.

use std::time::Instant;

use super::command::{Command, SideInputs};
use super::engine::{Engine, Outcome};
use super::needs::Needs;
use super::observer::{Observer, Progress};
use super::reader::{InputSpec, Reader};
use super::records::{MadeWork, RecordWork};
use super::request::Request;
use super::router::Router;
use super::slices::{self, Puzzles};
use super::worker::drive;
use super::writer::{Journal, Scribe};
use crate::input::{Hints, Profile};
use crate::output::{self, Buffers, Encoder, Plan, Sink};
use crate::pipeline::Feeder;
use crate::report::{InputNote, ShardPart, Stats};
use crate::support::error::{Error, Result};
use crate::support::shard::Shard;
use crate::table::columns::Columns;
use crate::table::format::Format;

#[derive(Default)]
pub(crate) struct Inputs {
    pub records: Vec<InputSpec>,
    /// See [`SideInputs`].
    pub side: Vec<InputSpec>,
    pub hints: Hints,
}

pub(crate) struct Output<'a> {
    pub request: &'a Request,
    pub sink: Sink<'a>,
}

pub(crate) struct Run<'a> {
    pub engine: &'a Engine,
    pub shard: Option<Shard>,
    pub outputs: Vec<Output<'a>>,
    pub observer: &'a mut dyn Observer,
}

impl<'a> Run<'a> {
    /// Runs a command on the records of some inputs.
    pub fn read(self, command: &dyn Command, inputs: Inputs) -> Outcome {
        self.report_on(command, |pass| {
            let mut side = SidePass {
                engine: pass.engine,
                journal: pass.journal,
                inputs: inputs.side,
                hints: &inputs.hints,
            };
            let mut router = command.router(&mut side)?;
            let result = pass.read(
                command,
                inputs.records,
                &inputs.hints,
                router.as_deref_mut().map(|router| router as _),
            );
            let mut stats = Stats::default();
            router.inspect(|router| router.tally(&mut stats));
            pass.stats.push(stats);
            result
        })
    }

    /// Runs a command on puzzles that are made as it goes.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub fn make(self, command: &dyn Command, puzzles: &dyn Puzzles) -> Outcome {
        self.report_on(command, |pass| pass.make(command, puzzles))
    }

    fn report_on(self, command: &dyn Command, work: impl FnOnce(&mut Pass<'_, 'a>) -> Result<()>) -> Outcome {
        let Run { engine, shard, outputs, observer } = self;
        let (began, mut journal) = (Instant::now(), Journal::new(observer));
        let checked = outputs.iter().try_for_each(|output| output.request.check(command, shard));
        let mut pass = Pass { shard, outputs, ..Pass::new(engine, &mut journal) };
        let result = checked.and_then(|()| work(&mut pass));
        let lines = Stats::lines_by_input(&pass.stats);
        let mut report = engine.report(command.spec().name, began, pass.stats);
        (report.shard, report.seed, report.inputs) = (shard, command.spec().seed, pass.notes);
        report.input_fingerprint = pass.fingerprint;
        report.parts.extend(shard.map(|shard| ShardPart { shard, puzzles: report.puzzles, lines }));
        journal.complete(&mut report);
        Outcome { report, result }
    }
}

/// One trip through the pipeline.
struct Pass<'a, 'run> {
    engine: &'a Engine,
    shard: Option<Shard>,
    outputs: Vec<Output<'run>>,
    journal: &'a mut Journal<'run>,
    /// What it leaves for the report.
    stats: Vec<Stats>,
    notes: Vec<InputNote>,
    fingerprint: Option<String>,
}

impl<'a, 'run> Pass<'a, 'run> {
    fn new(engine: &'a Engine, journal: &'a mut Journal<'run>) -> Self {
        Pass {
            engine,
            shard: None,
            outputs: Vec::new(),
            journal,
            stats: Vec::new(),
            notes: Vec::new(),
            fingerprint: None,
        }
    }

    /// A plan for each output, and what the workers must do for all of them.
    fn plan(&self, command: &dyn Command, input: Option<&Profile>) -> (Vec<Plan>, Needs) {
        let bare = Columns::bare();
        let columns = input.map_or(&bare, |input| &input.columns);
        let plan =
            |output: &Output<'_>| Plan::new(&output.request.shape(command, self.shard, input), columns);
        let plans: Vec<Plan> = self.outputs.iter().map(plan).collect();
        let mut needs = Needs::for_fields(plans.iter().flat_map(|plan| plan.shape.fields.iter().copied()));
        needs.wants.kept = plans.iter().any(|plan| plan.shape.keep);
        needs.wants.native = plans.iter().any(Plan::is_native);
        needs.wants.echoes = plans.iter().any(|plan| plan.shape.keep && plan.shape.changes_grids);
        // The first grid of all has no blank line before it.
        needs.index |= plans.iter().any(|plan| plan.shape.format == Format::Grid);
        let mut needs = command.needs(needs);
        needs.wants.stored |= plans.iter().any(Plan::needs_stored);
        (plans, needs)
    }

    fn scribe<'s>(&'s mut self, plans: &[Plan], buffers: &Buffers) -> Result<Scribe<'s, 'run>> {
        if plans.iter().any(Plan::is_native) && plans.iter().any(|plan| plan.shape.keep && !plan.is_native())
        {
            return Err(Error::options(
                "a binary input's columns cannot be kept in its own format and in another at once",
            ));
        }
        let threads = self.engine.threads();
        let open = |(Output { request, sink }, plan): (Output<'run>, &Plan)| match output::new_writer(
            plan, sink, buffers, threads,
        ) {
            Ok(writer) => Ok((request.name.clone(), writer)),
            Err(error) => Err(Error::output(&request.name, error)),
        };
        let writers = self.outputs.drain(..).zip(plans).map(open).collect::<Result<_>>()?;
        Ok(Scribe { writers, router: None, journal: self.journal, progress: Progress::default() })
    }

    fn read(
        &mut self,
        command: &dyn Command,
        inputs: Vec<InputSpec>,
        hints: &Hints,
        router: Option<&mut dyn Router>,
    ) -> Result<()> {
        let (engine, buffers) = (self.engine, Buffers::default());
        let wants = self.plan(command, None).1.wants;
        let hints = &Hints { reads_solutions: wants.stored || wants.echoes, ..hints.clone() };
        let mut reader = Reader::new(engine, hints, self.shard, inputs)?;
        let (plans, needs) = self.plan(command, reader.first_profile()?.as_deref());
        let mut scribe =
            Scribe { router: router.map(|router| router as _), ..self.scribe(&plans, &buffers)? };
        let work = RecordWork { command, needs: &needs, buffers: &buffers };
        let threads = reader.useful_threads(&needs);
        let (stats, result) = drive(
            &work,
            (engine, threads),
            &needs,
            |feeder| reader.feed(feeder, &plans, &needs),
            &mut scribe,
        );
        let result = result.and_then(|()| scribe.finish());
        (self.stats, self.notes, self.fingerprint) = (stats, reader.notes, reader.fingerprint);
        result
    }

    fn make(&mut self, command: &dyn Command, puzzles: &dyn Puzzles) -> Result<()> {
        let (engine, buffers, (plans, needs)) = (self.engine, Buffers::default(), self.plan(command, None));
        let encoders = plans.iter().map(|plan| Encoder::new(plan, &Columns::bare()).map_err(Error::Options));
        let rows = RecordWork { command, needs: &needs, buffers: &buffers };
        let work = MadeWork { rows, puzzles, encoders: encoders.collect::<Result<_>>()? };
        let mut scribe = self.scribe(&plans, &buffers)?;
        let read =
            |feeder: &Feeder<_, _>| slices::chunks(puzzles, engine).try_for_each(|chunk| feeder.feed(chunk));
        let (stats, result) =
            drive(&work, (engine, slices::useful_threads(puzzles, engine)), &needs, read, &mut scribe);
        let result = result.and_then(|()| scribe.finish());
        self.stats = stats;
        result
    }
}

struct SidePass<'a, 'run> {
    engine: &'a Engine,
    journal: &'a mut Journal<'run>,
    inputs: Vec<InputSpec>,
    hints: &'a Hints,
}

impl SideInputs for SidePass<'_, '_> {
    fn read(&mut self, command: &dyn Command, router: &mut dyn Router) -> Result<()> {
        if self.inputs.is_empty() {
            return Ok(());
        }
        let inputs = std::mem::take(&mut self.inputs);
        let hints = Hints { column: self.hints.column.clone(), column_is_optional: true, ..Hints::default() };
        Pass::new(self.engine, self.journal).read(command, inputs, &hints, Some(router))
    }
}
