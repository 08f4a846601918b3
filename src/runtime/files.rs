//! Runs a command from inputs to outputs.

use std::sync::atomic::AtomicU64;
use std::time::Instant;

use super::command::{Command, SideInputs};
use super::engine::{Engine, Outcome};
use super::needs::Needs;
use super::observer::{Observer, Progress};
use super::reader::{Brief, InputSpec, Reader};
use super::records::{MadeWork, RecordWork};
use super::request::Request;
use super::router::Router;
use super::select::{Condition, Selection};
use super::slices::{self, Puzzles};
use super::worker::drive;
use super::writer::{Journal, Scribe};
use crate::input::{self, Hints, Meter, Predictions, Profile};
use crate::output::{self, Buffers, Encoder, Field, Plan, Sink};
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
    /// Takes the place of the records' stored solutions. The hint for their column is for this input.
    pub predictions: Option<InputSpec>,
    pub hints: Hints,
    /// Only the records that pass all of them reach the command.
    pub conditions: Vec<Condition>,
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
    pub fn read(self, command: &dyn Command, mut inputs: Inputs) -> Outcome {
        self.report_on(command, |pass| {
            pass.selection = Selection::new(&inputs.conditions, command)?;
            let mut side = SidePass {
                engine: pass.engine,
                journal: pass.journal,
                inputs: std::mem::take(&mut inputs.side),
                hints: &inputs.hints,
            };
            let mut router = command.router(&mut side)?;
            let result = pass.read(command, inputs, router.as_deref_mut().map(|router| router as _));
            let mut stats = Stats::default();
            router.as_ref().inspect(|router| router.tally(&mut stats));
            let warnings =
                pass.selection.warnings().filter(|_| pass.stats.iter().any(|stats| stats.puzzles > 0));
            for warning in
                warnings.chain(router.and_then(|router| router.warning())).filter(|_| result.is_ok())
            {
                pass.journal.warn(warning);
            }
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
    selection: Selection,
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
            selection: Selection::default(),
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
        let written: Vec<Field> =
            plans.iter().flat_map(|plan| &plan.shape.fields).map(|written| written.field).collect();
        let mut needs = Needs::for_fields(&written, &self.selection.fields().collect::<Vec<_>>());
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
        Ok(Scribe {
            writers,
            router: None,
            journal: self.journal,
            progress: Progress::default(),
            held: Vec::new(),
        })
    }

    /// With the input's name.
    fn read_predictions(&mut self, spec: InputSpec, column: Option<String>) -> Result<(String, Predictions)> {
        let (name, hints) =
            (spec.name(), Hints { solution_column: column, has_only_predictions: true, ..Hints::default() });
        let input = input::open(&name, spec.into_origin(), &hints, &Meter::default(), &self.engine.cancel);
        match input.and_then(Predictions::read) {
            Ok(predictions) => Ok((name, predictions)),
            Err(_) if self.engine.cancel.is_set() => Err(Error::Interrupted),
            Err(error) => Err(Error::input(&name, error)),
        }
    }

    fn read(&mut self, command: &dyn Command, inputs: Inputs, router: Option<&mut dyn Router>) -> Result<()> {
        let (engine, buffers, Inputs { records, predictions, mut hints, .. }) =
            (self.engine, Buffers::default(), inputs);
        let predictions =
            predictions.map(|spec| self.read_predictions(spec, hints.solution_column.take())).transpose()?;
        let wants = self.plan(command, None).1.wants;
        hints.reads_solutions = wants.stored || wants.echoes;
        hints.prefers_predictions = command.spec().takes_predictions && predictions.is_none();
        let mut reader = Reader::new(engine, &hints, self.shard, records)?;
        let (plans, needs) = self.plan(command, reader.first_profile()?.as_deref());
        let (selection, is_last) =
            (std::mem::take(&mut self.selection), self.shard.is_none_or(Shard::is_last));
        let mut scribe =
            Scribe { router: router.map(|router| router as _), ..self.scribe(&plans, &buffers)? };
        let brief = Brief { command, selection: &selection, plans: &plans, needs: &needs };
        let work = RecordWork { brief, buffers: &buffers, predictions, seen: AtomicU64::new(0) };
        let threads = reader.useful_threads(&needs);
        let (stats, mut result) =
            drive(&work, (engine, threads), &needs, |feeder| reader.feed(feeder, brief), &mut scribe);
        if let (Some((name, predictions)), Ok(()), true) = (work.predictions, &result, is_last) {
            result =
                predictions.check_count(work.seen.into_inner()).map_err(|error| Error::input(&name, error));
        }
        let result = result.and_then(|()| scribe.finish());
        (self.stats, self.notes, self.fingerprint, self.selection) =
            (stats, reader.notes, reader.fingerprint, selection);
        result
    }

    fn make(&mut self, command: &dyn Command, puzzles: &dyn Puzzles) -> Result<()> {
        let (engine, buffers, (plans, needs)) = (self.engine, Buffers::default(), self.plan(command, None));
        let encoders = plans.iter().map(|plan| Encoder::new(plan, &Columns::bare()).map_err(Error::Options));
        let brief = Brief { command, selection: &Selection::default(), plans: &plans, needs: &needs };
        let work = MadeWork { brief, buffers: &buffers, puzzles, encoders: encoders.collect::<Result<_>>()? };
        command.warning().into_iter().for_each(|warning| self.journal.warn(warning));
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
        Pass::new(self.engine, self.journal).read(
            command,
            Inputs { records: inputs, hints, ..Inputs::default() },
            Some(router),
        )
    }
}
