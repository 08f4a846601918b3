//! What each job writes by default, may write at all, and must work out for that.

use std::time::Duration;

use super::engine::USUAL_CHUNK;
use crate::error::{Error, Result};
use crate::format::Format;
use crate::input::{Hints, Profile, Wants};
use crate::output::{Field, Plan, Shape};
use crate::shard::Shard;
use crate::solver::Goal;
use crate::tools::dedup::Sameness;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Task {
    Solve {
        any: bool,
    },
    Count {
        limit: u64,
    },
    List {
        limit: u64,
    },
    Check {
        minimal: bool,
    },
    Shuffle {
        copies: u64,
        seed: u64,
    },
    Dedup {
        by: Sameness,
    },
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    Generate {
        seed: u64,
    },
}

/// A task, and how its records are to be read and written.
#[derive(Clone, Debug)]
pub(crate) struct Request {
    pub task: Task,
    pub timeout: Option<Duration>,
    pub hints: Hints,
    pub shard: Option<Shard>,
    pub format: Option<Format>,
    /// Empty for the defaults.
    pub fields: Vec<Field>,
    pub keep: bool,
    pub header: bool,
    /// By default a dot, but 0 in grids.
    pub blank: Option<u8>,
    pub parquet_zstd: bool,
    /// The output's name, for messages.
    pub output: String,
}

impl Task {
    pub fn name(self) -> &'static str {
        match self {
            Task::Solve { .. } => "solve",
            Task::Count { .. } | Task::List { .. } => "count",
            Task::Check { .. } => "check",
            Task::Shuffle { .. } => "shuffle",
            Task::Dedup { .. } => "dedup",
            Task::Generate { .. } => "generate",
        }
    }

    pub(super) fn seed(self) -> Option<u64> {
        if let Task::Shuffle { seed, .. } | Task::Generate { seed } = self { Some(seed) } else { None }
    }

    fn default_fields(self, format: Format) -> &'static [Field] {
        match (self, format.has_named_columns()) {
            (Task::Solve { .. }, false) => &[Field::Solution],
            (Task::Solve { .. }, true) => &[Field::Puzzle, Field::Solution, Field::Status],
            (Task::Count { .. }, false) => &[Field::Count],
            (Task::Count { .. }, true) => &[Field::Puzzle, Field::Count, Field::Capped],
            (Task::List { .. }, _) if matches!(format, Format::Grid | Format::Npy) => &[Field::Solution],
            (Task::List { .. }, _) => &[Field::Index, Field::Solution],
            (Task::Check { .. }, _) => &[Field::File, Field::Line, Field::Problem],
            (Task::Shuffle { .. } | Task::Generate { .. }, true) => &[Field::Puzzle, Field::Solution],
            (Task::Shuffle { .. } | Task::Generate { .. }, false) | (Task::Dedup { .. }, false) => {
                &[Field::Puzzle]
            }
            (Task::Dedup { .. }, true) => &[],
        }
    }

    fn allows(self, field: Field) -> bool {
        match field {
            Field::Count | Field::Capped => matches!(self, Task::Count { .. }),
            Field::Problem => matches!(self, Task::Check { .. }),
            Field::File | Field::Line => !matches!(self, Task::Generate { .. }),
            Field::Rating => self != Task::Solve { any: true },
            _ if field.is_measurement() => !matches!(self, Task::Generate { .. } | Task::List { .. }),
            _ => true,
        }
    }
}

impl Request {
    pub fn new(task: Task) -> Request {
        Request {
            task,
            timeout: None,
            hints: Hints::default(),
            shard: None,
            format: None,
            fields: Vec::new(),
            keep: false,
            header: true,
            blank: None,
            parquet_zstd: false,
            output: "the output".to_owned(),
        }
    }

    /// Refuses what can be refused before any input is read.
    pub fn check(&self) -> Result<()> {
        if let Some(field) = self.fields.iter().find(|&&field| !self.task.allows(field)) {
            let option = match self.task {
                Task::Solve { any: true } => " --any",
                Task::List { .. } => " --list",
                _ => "",
            };
            return Err(Error::Options(format!("{}{option} has no field {field}", self.task.name())));
        }
        match self.task {
            Task::Count { limit: 0 } | Task::List { limit: 0 } => {
                Err(Error::options("the limit must be at least 1"))
            }
            Task::Shuffle { copies: 0, .. } => Err(Error::options("the number of copies must be at least 1")),
            Task::Dedup { .. } if self.shard.is_some() => Err(Error::options(
                "dedup cannot be sharded: it needs the whole set, since a puzzle's twin may lie in any shard. \
                 Shard the other jobs, and run dedup once on their joined output",
            )),
            _ => self.shape(None).check(),
        }
    }

    pub(super) fn shape(&self, input: Option<&Profile>) -> Shape {
        let fields_in =
            |format| if self.fields.is_empty() { self.task.default_fields(format) } else { &self.fields };
        let is_one_grid = !self.keep && matches!(fields_in(Format::Line), [field] if field.is_grid());
        let follows_input = is_one_grid && input.is_some_and(Profile::is_in_grids);
        let format = self.format.unwrap_or(if follows_input { Format::Grid } else { Format::Line });
        let mut fields = fields_in(format).to_vec();
        let keep = self.keep || fields.is_empty();
        if keep && matches!(self.task, Task::Shuffle { .. }) {
            // The input's own grids would no longer match the copy.
            let stored = input.and_then(|input| input.columns.solution.as_ref()).map(|_| Field::Solution);
            let stale: Vec<Field> =
                [Field::Puzzle].into_iter().chain(stored).filter(|field| !fields.contains(field)).collect();
            fields.extend(stale);
        }
        let blank = self.blank.unwrap_or(if format == Format::Grid { b'0' } else { b'.' });
        let header = self.header && self.shard.is_none_or(|shard| shard.index == 0);
        Shape { format, fields, keep, header, blank, parquet_zstd: self.parquet_zstd }
    }
}

/// What the workers must work out. A field is computed only when it is asked for.
#[derive(Clone, Copy)]
pub(super) struct Needs {
    /// `None` if nothing has to be solved.
    pub goal: Option<Goal>,
    pub rating: bool,
    pub canonical: bool,
    pub wants: Wants,
    /// The most puzzles that a chunk should hold.
    pub chunk: usize,
}

impl Needs {
    pub fn new(request: &Request, plan: &Plan) -> Needs {
        let has = |field| plan.shape.fields.contains(&field);
        let (smallest, rating, canonical) = (has(Field::Solution), has(Field::Rating), has(Field::Canonical));
        let is_judged = smallest
            || rating
            || has(Field::Status)
            || plan.shape.fields.iter().any(|field| field.is_measurement());
        let answer = Goal { smallest, timeout: request.timeout, ..Goal::ANSWER };
        let goal = match request.task {
            Task::Solve { any: true } => Some(Goal::solve(true, request.timeout)),
            Task::Count { limit } => Some(Goal { limit: Goal::count(limit).limit, ..answer }),
            Task::List { .. } => Some(Goal::UNIQUENESS),
            Task::Check { .. } => Some(Goal::ANSWER),
            Task::Solve { .. } | Task::Dedup { by: Sameness::Grid } => Some(answer),
            Task::Shuffle { .. } | Task::Dedup { .. } => is_judged.then_some(answer),
            Task::Generate { .. } => None,
        };
        let stored = matches!(request.task, Task::Check { .. })
            || smallest && matches!(request.task, Task::Shuffle { .. });
        let chunk = match request.task {
            Task::Shuffle { copies, .. } => {
                (4 * USUAL_CHUNK as u64 / copies).clamp(1, USUAL_CHUNK as u64) as usize
            }
            // A chunk's solutions must fit in a few parts, or the workers take turns.
            Task::List { .. } => 64,
            // Each rung ends with a few puzzles alone in the lanes, once for each chunk.
            _ if rating => 4 * USUAL_CHUNK,
            _ => USUAL_CHUNK,
        };
        Needs {
            goal,
            rating,
            canonical,
            wants: Wants { stored, kept: plan.shape.keep, native: plan.is_native() },
            chunk,
        }
    }
}
