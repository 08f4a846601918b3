//! Runs a command from inputs to outputs.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::time::Instant;

use super::command::{Command, SideInputs};
use super::engine::{Engine, Outcome};
use super::made::{MadeWork, check_reach};
use super::needs::Needs;
use super::observer::{Observer, Progress};
use super::pairing::{Join, Pairing};
use super::reader::{ReadSettings, Reader};
use super::records::RecordWork;
use super::request::Request;
use super::router::Router;
use super::schedule::Schedule;
use super::select::{Condition, Selection};
use super::slices::{self, Puzzles};
use super::source::InputSpec;
use super::worker::drive;
use super::writer::{PartWriter, ProblemLog};
use crate::input::{Hints, Mode, Profile};
use crate::output::{self, Buffers, Encoder, Field, Plan, Sink};
use crate::pipeline::Feeder;
use crate::puzzle::kind::PuzzleKind;
use crate::report::{InputNote, ShardPart, Stats};
use crate::support::error::{Error, Result, bad_data};
use crate::support::shard::Shard;
use crate::table::columns::Columns;
use crate::table::format::Format;

#[derive(Default)]
pub(crate) struct Inputs {
    pub records: Vec<InputSpec>,
    /// See [`SideInputs`].
    pub side: Vec<InputSpec>,
    /// Takes the place of the records' stored solutions. The hint for their column is for this input.
    pub predictions: Vec<InputSpec>,
    /// Pairs those with the records by an id, and not by position.
    pub join: Option<Join>,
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
            let router = pass.prepare(command, &mut inputs)?;
            pass.with_router(router, |pass, router| pass.read(command, inputs, router))
        })
    }

    /// Runs a command on puzzles that are made as it goes. `inputs` has no records.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub fn make(self, command: &dyn Command, puzzles: &dyn Puzzles, mut inputs: Inputs) -> Outcome {
        self.report_on(command, |pass| {
            let router = pass.prepare(command, &mut inputs)?;
            pass.with_router(router, |pass, router| pass.make(command, puzzles, router))
        })
    }

    fn report_on(self, command: &dyn Command, work: impl FnOnce(&mut Pass<'_, 'a>) -> Result<()>) -> Outcome {
        let Run { engine, shard, outputs, observer } = self;
        let began = Instant::now();
        let mut log = ProblemLog::new(observer);
        let checked = outputs.iter().try_for_each(|output| output.request.check(command, shard));
        let mut pass = Pass { shard, outputs, ..Pass::new(engine, &mut log) };
        let result = checked.and_then(|()| work(&mut pass));
        let lines = Stats::lines_by_input(&pass.stats);
        let mut report = engine.report((command.spec().name, pass.kind), began, pass.stats);
        report.shard = shard;
        report.seed = command.spec().seed;
        if command.spec().takes_predictions {
            report.breakdown.per = command.groupings().into_iter().map(str::to_owned).collect();
        }
        report.inputs = pass.notes;
        report.input_fingerprint = pass.fingerprint;
        report.parts.extend(shard.map(|shard| ShardPart { shard, puzzles: report.puzzles, lines }));
        if result.is_ok() {
            command.closing_problems(&report).into_iter().for_each(|problem| log.problem(|| problem));
            command.closing_warning(&report).into_iter().for_each(|warning| log.warn(warning));
        }
        log.complete(&mut report);
        Outcome { report, result }
    }
}

/// One trip through the pipeline.
struct Pass<'a, 'run> {
    engine: &'a Engine,
    shard: Option<Shard>,
    outputs: Vec<Output<'run>>,
    log: &'a mut ProblemLog<'run>,
    selection: Selection,
    kind: PuzzleKind,
    /// The name and the kind of the first input that held puzzles, in this pass or the side pass before it.
    first_input: Option<(String, PuzzleKind)>,
    /// What it leaves for the report.
    stats: Vec<Stats>,
    notes: Vec<InputNote>,
    fingerprint: Option<String>,
}

impl<'a, 'run> Pass<'a, 'run> {
    fn new(engine: &'a Engine, log: &'a mut ProblemLog<'run>) -> Self {
        Pass {
            engine,
            shard: None,
            outputs: Vec::new(),
            log,
            selection: Selection::default(),
            kind: PuzzleKind::default(),
            first_input: None,
            stats: Vec::new(),
            notes: Vec::new(),
            fingerprint: None,
        }
    }

    /// Takes the tests, and lets the command's router read the side inputs.
    fn prepare(&mut self, command: &dyn Command, inputs: &mut Inputs) -> Result<Option<Box<dyn Router>>> {
        self.selection = Selection::new(&inputs.conditions, command.groupings(), &command.spec())?;
        let mut side = SidePass {
            engine: self.engine,
            log: self.log,
            inputs: std::mem::take(&mut inputs.side),
            hints: &inputs.hints,
            found: None,
        };
        let router = command.router(&mut side)?;
        self.first_input = side.found;
        Ok(router)
    }

    /// Does the work, and then hears what the router and the tests have to say.
    fn with_router(
        &mut self,
        mut router: Option<Box<dyn Router>>,
        work: impl FnOnce(&mut Self, Option<&mut dyn Router>) -> Result<()>,
    ) -> Result<()> {
        let result = work(self, router.as_deref_mut().map(|router| router as _));
        let has_records = self.stats.iter().any(|stats| stats.puzzles > 0);
        let mut stats = Stats::default();
        router.as_ref().inspect(|router| router.tally(&mut stats));
        let has_rows = stats.puzzles > 0;
        self.stats.push(stats);
        result?;
        for complaint in self.selection.complaints().filter(|_| has_records) {
            self.log.problem(|| complaint);
        }
        let Some(router) = router else { return Ok(()) };
        router.warning().into_iter().for_each(|warning| self.log.warn(warning));
        match router.shortfall() {
            // They may have taken hours, so they are kept.
            Some(shortfall) if has_rows => self.log.problem(|| shortfall),
            Some(shortfall) => return Err(Error::Options(shortfall)),
            None => {}
        }
        Ok(())
    }

    /// A plan for each output, and what the workers must do for all of them.
    fn plan(&self, command: &dyn Command, input: Option<&Profile>) -> (Vec<Plan>, Needs) {
        let bare = Columns::bare(self.kind);
        let columns = input.map_or(&bare, |input| &input.columns);
        let plan = |output: &Output<'_>| {
            Plan::new(&output.request.shape(command, self.shard, (input, self.kind)), columns)
        };
        let plans: Vec<Plan> = self.outputs.iter().map(plan).collect();
        let written = plans.iter().flat_map(|plan| &plan.shape.fields).map(|written| written.field);
        let mut needs = Needs::for_fields(self.kind, written.collect(), self.selection.fields());
        needs.wants.kept = plans.iter().any(|plan| plan.shape.keep);
        needs.wants.writes_kept = needs.wants.kept;
        needs.wants.native = plans.iter().any(Plan::is_native);
        needs.wants.kept_grids = plans.iter().any(|plan| plan.shape.keep && plan.shape.changes_grids);
        // The first grid of all has no blank line before it.
        needs.index |= plans.iter().any(|plan| plan.shape.format == Format::Grid);
        let mut needs = command.needs(needs);
        needs.wants.stored |= plans.iter().any(Plan::needs_stored);
        (plans, needs)
    }

    /// Refuses all that does not apply to the run's kind of puzzle.
    fn check_kind(&self, command: &dyn Command, plans: &[Plan]) -> Result<()> {
        command.check_kind(self.kind)?;
        let mut written = plans.iter().flat_map(|plan| &plan.shape.fields).map(|written| written.field);
        written.try_for_each(|field| field.check_kind(self.kind))?;
        for field in self.selection.fields().iter() {
            let advise =
                |error| Error::Options(format!("{error}; for the input's own column, write input.{field}"));
            field.check_kind(self.kind).map_err(advise)?;
        }
        plans.iter().try_for_each(|plan| plan.shape.check())
    }

    fn part_writer<'s>(&'s mut self, plans: &[Plan], buffers: &Buffers) -> Result<PartWriter<'s, 'run>> {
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
        Ok(PartWriter {
            writers,
            router: None,
            log: self.log,
            progress: Progress::default(),
            workload: &self.engine.workload,
            held: Vec::new(),
            has_enough: false,
        })
    }

    fn read(&mut self, command: &dyn Command, inputs: Inputs, router: Option<&mut dyn Router>) -> Result<()> {
        let Inputs { records, predictions, join, mut hints, .. } = inputs;
        // What is said about the solutions is meant for the file of predictions, if there is one.
        let solution_column = hints.solution_column.take_if(|_| !predictions.is_empty());
        let hints_for_predictions = command.hints(Hints { solution_column, ..Hints::default() });
        if predictions.is_empty() {
            hints = command.hints(hints);
        }

        // What cannot work is refused before any input is waited for.
        self.kind = hints.asked_kind().unwrap_or_default();
        let (plans, Needs { wants, .. }) = self.plan(command, None);
        if hints.asked_kind().is_some() {
            self.check_kind(command, &plans)?;
        }
        hints.mode = if command.spec().takes_predictions && predictions.is_empty() {
            Mode::PuzzlesAndPredictions
        } else if wants.stored || wants.kept_grids {
            Mode::PuzzlesAndSolutions
        } else {
            Mode::Puzzles
        };

        // Whether the rules are written is not known yet.
        let rules = plans.iter().any(|plan| plan.shape.keep).then(|| Field::Rules.name().to_owned());
        hints.watched = plans.iter().flat_map(Plan::replacing_names).chain(rules).collect();

        let mut reader = Reader::new(self.engine, hints, self.shard, records)?;
        let first = reader.first_profile()?;
        let (plans, mut needs) = self.plan_for_first_input(command, first.as_deref())?;
        needs.wants.earlier_shards = join.is_some();
        let hints = Hints { run_kind: Some(self.kind), ..hints_for_predictions };
        let pairing = Pairing::read(predictions, (hints, join), &command.spec(), self.engine)?;

        let selection = std::mem::take(&mut self.selection);
        let schedule = command.schedule(Schedule::for_fields(&needs));
        let settings = ReadSettings {
            command,
            selection: &selection,
            plans: &plans,
            needs: &needs,
            schedule,
            pairing: pairing.as_ref(),
        };
        // Not even a header is written for an input that will be refused.
        if let Some(first) = first.filter(|first| !first.is_idle()) {
            settings
                .open_input(Arc::clone(&first), 0, 0)
                .map_err(|error| Error::input(&first.name, error))?;
        }
        let buffers = Buffers::default();
        let work = RecordWork { settings, buffers: &buffers, seen: AtomicU64::new(0) };
        let pool = (self.engine, reader.useful_threads(&needs, schedule));
        let sees_last_record = self.shard.is_none_or(Shard::is_last);
        let mut part_writer = self.part_writer(&plans, &buffers)?;
        part_writer.router = router.map(|router| router as _);
        let job = (needs.kind, needs.goal, schedule);
        let (stats, mut result) =
            drive(&work, pool, job, |feeder| reader.feed(feeder, settings), &mut part_writer);
        if let Some(pairing) = pairing.as_ref().filter(|_| result.is_ok() && sees_last_record) {
            result = pairing.finish(work.seen.into_inner(), part_writer.log);
        }
        let result = result.and_then(|()| part_writer.finish());

        self.stats = stats;
        self.notes = reader.notes;
        self.fingerprint = reader.fingerprint;
        self.selection = selection;
        result
    }

    /// The first input that has records gives the run its kind of puzzle.
    fn plan_for_first_input(
        &mut self,
        command: &dyn Command,
        first: Option<&Profile>,
    ) -> Result<(Vec<Plan>, Needs)> {
        self.kind = first.map_or(self.kind, |input| input.kind);
        let (plans, needs) = self.plan(command, first);
        self.check_kind(command, &plans)?;
        if let Some(first) = first.filter(|first| !first.lacks_records) {
            let side_input = self.first_input.replace((first.name.clone(), self.kind));
            if let Some((name, side)) = side_input.filter(|(_, side)| *side != self.kind) {
                let cause = format!("it holds {side} puzzles, and {} holds {} ones", first.name, self.kind);
                return Err(Error::input(&name, bad_data(cause)));
            }
        }
        Ok((plans, needs))
    }

    fn make(
        &mut self,
        command: &dyn Command,
        puzzles: &dyn Puzzles,
        router: Option<&mut dyn Router>,
    ) -> Result<()> {
        self.kind = puzzles.kind();
        if let Some((name, side)) = self.first_input.take().filter(|(_, side)| *side != self.kind) {
            let cause = format!("it holds {side} puzzles, and {} ones are asked for", self.kind);
            return Err(Error::input(&name, bad_data(cause)));
        }
        let locations = self.selection.find_in_nothing(&command.spec())?;
        self.selection.fields().iter().try_for_each(|field| field.check_kind(self.kind))?;
        check_reach(command, &self.selection)?;
        let (plans, needs) = self.plan(command, None);
        self.check_kind(command, &plans)?;
        let encoders =
            plans.iter().map(|plan| Encoder::new(plan, &Columns::bare(self.kind)).map_err(Error::Options));
        let encoders = encoders.collect::<Result<_>>()?;
        let selection = &std::mem::take(&mut self.selection);
        let buffers = &Buffers::default();
        let work =
            MadeWork { command, puzzles, selection, locations, written: needs.written, buffers, encoders };
        command.warning().into_iter().for_each(|warning| self.log.warn(warning));

        // The router stops the workers, and the outputs must then still be completed.
        let engine = &self.engine.apart();
        let mut part_writer = self.part_writer(&plans, buffers)?;
        part_writer.router = router.map(|router| router as _);
        let read =
            |feeder: &Feeder<_, _>| slices::chunks(puzzles, engine).try_for_each(|chunk| feeder.feed(chunk));
        let pool = (engine, slices::useful_threads(puzzles, engine));
        let job = (needs.kind, needs.goal, Schedule::for_fields(&needs));
        let (stats, result) = drive(&work, pool, job, read, &mut part_writer);
        let result = if part_writer.has_enough { Ok(()) } else { result };
        let result = result.and_then(|()| part_writer.finish());
        self.stats = stats;
        result
    }
}

struct SidePass<'a, 'run> {
    engine: &'a Engine,
    log: &'a mut ProblemLog<'run>,
    inputs: Vec<InputSpec>,
    hints: &'a Hints,
    found: Option<(String, PuzzleKind)>,
}

impl SideInputs for SidePass<'_, '_> {
    fn read(&mut self, command: &dyn Command, router: &mut dyn Router) -> Result<()> {
        if self.inputs.is_empty() {
            return Ok(());
        }
        let inputs = std::mem::take(&mut self.inputs);
        let hints = Hints {
            column: self.hints.column.clone(),
            asked: self.hints.asked,
            rules: self.hints.rules.clone(),
            column_is_optional: true,
            ..Hints::default()
        };
        let mut pass = Pass::new(self.engine, self.log);
        pass.read(command, Inputs { records: inputs, hints, ..Inputs::default() }, Some(router))?;
        self.found = pass.first_input;
        Ok(())
    }
}
