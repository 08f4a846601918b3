//! The command: which puzzles of a stream are written.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::SPEC;
use super::quota::Quota;
use super::stream::{Effort, Generate, Stream};
use crate::commands::dedup::{Dedup, Sieve};
use crate::commands::remade;
use crate::output::{Field, Sink};
use crate::puzzle::kind::PuzzleKind;
use crate::puzzle::rating::Rating;
use crate::puzzle::status::Status;
use crate::puzzle::step_name::StepName;
use crate::runtime::{
    Command, Condition, Emitter, Inputs, Needs, Observer, Outcome, Output, Progress, Router, Run, SideInputs,
    SolvedChunk, Spec,
};
use crate::support::error::Result;
use crate::table::columns::Value;
use crate::table::format::Format;
use crate::tools::Toolbox;
use crate::tools::explainer::is_on_the_scale;
use crate::tools::sameness::{Key, Sameness};

/// In tenths. Of a million random puzzles, the Explainer rated three above 9.2, and the hardest 9.4.
const HIGHEST_BY_CHANCE: u8 = 95;

/// By default, every puzzle is taken.
#[derive(Debug, Default)]
pub(crate) struct Picking {
    pub conditions: Vec<Condition>,
    /// If set, a puzzle must differ in this way from those that are held out, and from those already written.
    pub new_by: Option<Sameness>,
    /// Those that are held out, beside the side inputs.
    pub held_out: Vec<Option<Key>>,
}

#[derive(Debug)]
pub(crate) struct Order<'a> {
    source: Generate<'a>,
    /// Those of its puzzles, if every one is taken.
    indices: Range<u64>,
    picking: Picking,
    effort: Arc<Effort>,
}

impl<'a> Order<'a> {
    pub fn new(source: Generate<'a>, indices: Range<u64>, picking: Picking) -> Order<'a> {
        Order { source, indices, picking, effort: Arc::default() }
    }

    fn takes_all(&self) -> bool {
        self.picking.conditions.is_empty() && self.picking.new_by.is_none()
    }

    /// The side inputs are held out.
    pub fn write(&self, run: Run<'_>, inputs: Inputs) -> Outcome {
        let end =
            if self.takes_all() || self.indices.is_empty() { self.indices.end } else { Stream::ENDLESS };
        let stream =
            Stream { source: self.source, indices: self.indices.start..end, effort: Some(&self.effort) };
        let Run { engine, shard, outputs, observer } = run;
        let observer = &mut WithAttempts(observer, &self.effort.made);
        let outputs = outputs
            .into_iter()
            .map(|Output { request, sink }| Output {
                request,
                sink: Sink { stream: sink.stream, file: sink.file },
            })
            .collect();
        let inputs = Inputs { conditions: self.picking.conditions.clone(), ..inputs };
        Run { engine, shard, outputs, observer }.make(self, &stream, inputs)
    }
}

impl Command for Order<'_> {
    fn spec(&self) -> Spec {
        let reason = "with --where or --against, no shard can know where the one before it ends. \
            Give each job a --seed of its own, and run dedup on their joined output";
        Spec { seed: Some(self.source.seed), unshardable: (!self.takes_all()).then_some(reason), ..SPEC }
    }

    fn check(&self) -> Result<()> {
        self.source.target.check(self.source.kind).and_then(|()| self.check_kind(self.source.kind))
    }

    fn check_kind(&self, kind: PuzzleKind) -> Result<()> {
        self.picking.new_by.map_or(Ok(()), |by| by.check_kind(kind))
    }

    fn warning(&self) -> Option<String> {
        self.source.target.shortfall(self.source.kind)
    }

    fn reach(&self, field: Field) -> Option<Vec<Value<'static>>> {
        let Generate { kind, target, .. } = self.source;
        let clues = target.clues_in_reach(kind);
        Some(match field {
            Field::Status => vec![Value::Word(Status::Unique.name())],
            Field::Clues => clues.map(|clues| Value::Integer(clues.into())).collect(),
            Field::Rating => {
                let is_wanted = |rating: &&Rating| {
                    target.rating.map_or(**rating <= Rating::Trial1, |only| only == **rating)
                };
                Rating::ALL.iter().filter(is_wanted).map(|rating| Value::Word(rating.name())).collect()
            }
            Field::Explainer | Field::Pearl | Field::Diamond => {
                let may_be_full = target.clues.is_some() && usize::from(*clues.end()) == kind.cells();
                let is_possible = |&tenths: &u8| is_on_the_scale(tenths) || tenths == 0 && may_be_full;
                (0..=HIGHEST_BY_CHANCE).filter(is_possible).map(Value::Tenths).collect()
            }
            Field::Hardest => {
                let names = StepName::ALL.iter().filter(|&&name| name < StepName::Nested2BothWays);
                names.map(|name| Value::Word(name.name())).collect()
            }
            _ => return None,
        })
    }

    fn default_fields(&self, format: Format) -> &'static [Field] {
        remade::default_fields(format)
    }

    /// Its puzzles come with their solutions.
    fn needs(&self, for_fields: Needs) -> Needs {
        Needs { goal: None, ..for_fields }
    }

    fn rows(&self, chunk: &SolvedChunk<'_>, tools: &mut Toolbox, out: &mut Emitter<'_>) -> Result<()> {
        let mut key = Vec::new();
        for record in 0..chunk.len() {
            key.clear();
            key.extend(chunk.index(record).to_ne_bytes());
            if let Some(by) = self.picking.new_by {
                let class = by.key(chunk.batch, record, tools)?.unwrap_or_default();
                key.extend_from_slice(bytemuck::cast_slice(&class));
            }
            out.keyed_row(&key, &chunk.row(record))?;
        }
        Ok(())
    }

    fn router(&self, side: &mut dyn SideInputs) -> Result<Option<Box<dyn Router>>> {
        let Range { start, end } = self.indices;
        let mut quota = Quota::new(self.source.kind, (start, end - start), Arc::clone(&self.effort));
        quota.has_tests = !self.picking.conditions.is_empty();
        if let Some(by) = self.picking.new_by {
            let mut sieve = Sieve::default();
            sieve.sift(&self.picking.held_out)?;
            side.read(&Dedup { by }, &mut sieve)?;
            quota.sieve = Some(sieve);
        }
        Ok(Some(Box::new(quota)))
    }
}

/// Adds the count of attempts to the progress that an observer hears.
struct WithAttempts<'a>(&'a mut dyn Observer, &'a AtomicU64);

impl Observer for WithAttempts<'_> {
    fn message(&mut self, text: &str) {
        self.0.message(text);
    }

    fn progress(&mut self, progress: Progress) -> Result<()> {
        self.0.progress(Progress { attempts: self.1.load(Ordering::Relaxed), ..progress })
    }
}
