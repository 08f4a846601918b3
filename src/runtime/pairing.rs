//! Gives each record its prediction from a file of their own: by position, or by an id.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::{self, BufWriter, Read, Write};
use std::str::FromStr;

use super::engine::Engine;
use super::ids::{Ids, Mismatch};
use super::position::Position;
use super::select::{Location, Subject, with_text};
use super::solved::SolvedChunk;
use super::source::InputSpec;
use super::spec::Spec;
use super::writer::ProblemLog;
use crate::find::{Stored, read_cell};
use crate::input::{
    self, Hints, Meter, Mode, PredictionSpool, Predictions, Profile, Records, Wants, column_named,
};
use crate::output::{Facts, Field};
use crate::puzzle::kind::PuzzleKind;
use crate::puzzle::rules::WantedRules;
use crate::solver::Batch;
use crate::support::error::{Error, Result, bad_data, printable};
use crate::support::shared_file::SharedFile;
use crate::support::spool::{Spool, blame};
use crate::table::columns::Value;

/// The results of a batch come back in any order, each under such a key.
const BATCH_IDS: [&str; 2] = ["custom_id", "recordId"];
/// Rows that pair by position must agree on it, if both have one.
const ID: &str = "id";

/// Which names hold the ids.
#[derive(Clone, Debug)]
pub(crate) struct Join {
    of_predictions: String,
    of_records: String,
}

impl FromStr for Join {
    type Err = Error;

    fn from_str(text: &str) -> Result<Join> {
        let (theirs, ours) = text.split_once('=').unwrap_or((text, text));
        if theirs.trim().is_empty() || ours.trim().is_empty() {
            return Err(Error::Options(printable(&format!(
                "{text:?} is not a name, or two with = between them"
            ))));
        }
        Ok(Join { of_predictions: theirs.trim().to_owned(), of_records: ours.trim().to_owned() })
    }
}

enum Method {
    /// With a hash of each prediction's id, unless none has one.
    ByPosition(Option<SharedFile>),
    ById(Ids),
}

pub(super) struct Pairing {
    /// Those of the predictions' files.
    names: Vec<String>,
    predictions: Predictions,
    /// The records' ids.
    subject: Subject,
    method: Method,
}

/// Shows `visit` an id, spelled alike wherever it comes from. A missing one is empty.
fn with_id<T>(value: Value<'_>, puzzles: Option<PuzzleKind>, visit: impl FnOnce(&str) -> T) -> T {
    with_text(value, |text| {
        let text = text.unwrap_or_default();
        match puzzles.and_then(|kind| read_cell(text.as_bytes(), kind).ok()) {
            Some(puzzle) => visit(&puzzle.to_string()),
            // pandas makes floats of a column that has a gap.
            None => {
                visit(text.strip_suffix(".0").filter(|whole| whole.parse::<i64>().is_ok()).unwrap_or(text))
            }
        }
    })
}

/// 0 only for a missing one.
fn hash_of(id: &str) -> u64 {
    if id.is_empty() { 0 } else { BuildHasherDefault::<DefaultHasher>::new().hash_one(id) | 1 }
}

/// Where the ids lie in a file of predictions, if they matter.
fn find_ids(file: &Profile, join: Option<&Join>) -> io::Result<Option<Location>> {
    let has = |name: &&str| column_named(name, &file.columns).is_ok();
    match (join, BATCH_IDS.into_iter().find(has)) {
        (Some(join), _) => Location::of(&join.of_predictions, file).map(Some),
        (None, Some(name)) => Err(bad_data(format!(
            "it has {name}, and the results of a batch come in any order; pair them with --join {name}=NAME"
        ))),
        (None, None) => has(&ID).then(|| Location::of(ID, file)).transpose(),
    }
}

impl Pairing {
    /// Reads all the files. `None` if there are none.
    pub fn read(
        files: Vec<InputSpec>,
        (hints, join): (Hints, Option<Join>),
        command: &Spec,
        engine: &Engine,
    ) -> Result<Option<Pairing>> {
        let names: Vec<String> = files.iter().map(InputSpec::name).collect();
        let Some(first_name) = names.first() else { return Ok(None) };
        let subject = match &join {
            Some(join) => Subject::new(&join.of_records, command)?,
            None => Subject::column(ID),
        };
        if let Some(field) = subject.field().filter(|field| !field.spec().basis.is_from_reader()) {
            return Err(Error::Options(format!(
                "the field {field} is no id; join by a column, index, line or puzzle"
            )));
        }
        let puzzles = hints.run_kind.filter(|_| subject.field() == Some(Field::Puzzle));
        let id_name = join.as_ref().map_or(ID, |join| &join.of_predictions);
        let hints = Hints { mode: Mode::Predictions, rules: WantedRules::IGNORED, ..hints };
        let blame_first = |error| Error::input(first_name, error);

        let mut spool =
            PredictionSpool::new(hints.run_kind.unwrap_or_default().cells()).map_err(blame_first)?;
        let mut hashes = BufWriter::new(Spool::new().map_err(blame_first)?);
        let mut ids = Ids::default();
        let mut has_ids = false;
        for (number, file) in (0..).zip(files) {
            let add = || -> io::Result<()> {
                let input = file.open(&hints, &Meter::default(), &engine.cancel)?;
                let place = find_ids(&input.profile, join.as_ref())?;
                // A first file without ids decides, so that plain predictions cost nothing more.
                has_ids |= place.is_some() && (number == 0 || join.is_some());
                let wants = place.iter().fold(Wants::default(), |wants, place| place.add_to(wants));
                spool.add(input, wants, |records, record, line| {
                    let mut note = |id: &str| match join {
                        Some(_) => {
                            ids.push(id, (number, line as u32));
                            Ok(())
                        }
                        None => hashes.write_all(&hash_of(id).to_le_bytes()),
                    };
                    match &place {
                        _ if !has_ids => Ok(()),
                        Some(place) => place
                            .with_value(id_name, records.texts_of(record), |id| with_id(id, puzzles, note)),
                        None => note(""),
                    }
                })
            };
            add().map_err(|error| Error::input(&names[number as usize], error))?;
        }
        let method = if join.is_some() {
            Method::ById(ids)
        } else {
            let file =
                hashes.into_inner().map_err(io::IntoInnerError::into_error).and_then(Spool::into_start);
            Method::ByPosition(Some(file.and_then(SharedFile::new).map_err(blame_first)?).filter(|_| has_ids))
        };
        let predictions = spool.finish().map_err(blame_first)?;
        Ok(Some(Pairing { names, predictions, subject, method }))
    }

    /// Where an input's ids lie, if they are in a column and matter.
    pub fn find_in(&self, input: &Profile) -> io::Result<Option<Location>> {
        match &self.method {
            Method::ByPosition(hashes) if hashes.is_none() || column_named(ID, &input.columns).is_err() => {
                Ok(None)
            }
            _ => self.subject.find_in(input),
        }
    }

    /// Makes the predictions the stored solutions of a chunk that is not yet solved. The records of an earlier
    /// shard only ask for theirs.
    pub fn supply(
        &self,
        (input, place, start): (&Profile, &Option<Location>, Position),
        records: &mut Records,
        batch: &Batch,
        is_ours: bool,
    ) -> Result<()> {
        let facts = Facts::default();
        let chunk = SolvedChunk::new((&input.name, start), records, batch, &facts);
        let blame_predictions = |error| Error::input(&self.names[0], error);
        let numbers: Option<Vec<Option<u64>>> = match &self.method {
            Method::ById(ids) => Some(self.map_ids(&chunk, place, |id| ids.claim(id))),
            Method::ByPosition(Some(hashes)) if is_ours && place.is_some() => {
                self.check_ids(&chunk, place, hashes).map_err(blame_predictions)?;
                None
            }
            Method::ByPosition(_) => None,
        };
        if !is_ours {
            return Ok(());
        }
        records.clear_stored();
        let Some(numbers) = numbers else {
            self.predictions
                .fetch(start.index..start.index + batch.len() as u64, &batch.puzzles, records)
                .map_err(blame_predictions)?;
            input::mind_prompts(records, input);
            return Ok(());
        };
        for number in numbers {
            match number {
                Some(number) => self
                    .predictions
                    .fetch(number..number + 1, &batch.puzzles, records)
                    .map_err(blame_predictions)?,
                None => records.stored.push(Stored::Empty),
            }
        }
        input::mind_prompts(records, input);
        Ok(())
    }

    fn map_ids<T>(
        &self,
        chunk: &SolvedChunk<'_>,
        place: &Option<Location>,
        map: impl Fn(&str) -> T,
    ) -> Vec<T> {
        let of_record = |record: usize| {
            let row = || chunk.row(record);
            self.subject.with_value(place, (chunk.records, record), row, |id| with_id(id, None, &map))
        };
        (0..chunk.len()).map(of_record).collect()
    }

    fn check_ids(
        &self,
        chunk: &SolvedChunk<'_>,
        place: &Option<Location>,
        hashes: &SharedFile,
    ) -> io::Result<()> {
        let ours = self.map_ids(chunk, place, hash_of);
        let mut theirs = Vec::new();
        hashes.at(8 * chunk.index(0)).take(8 * ours.len() as u64).read_to_end(&mut theirs).map_err(blame)?;
        let theirs = theirs.as_chunks().0.iter().map(|&hash| u64::from_le_bytes(hash));
        match theirs.zip(ours).position(|(theirs, ours)| theirs != ours && theirs != 0 && ours != 0) {
            None => Ok(()),
            Some(record) => Err(bad_data(format!(
                "its prediction {} has another id than the record in that place; pair them with --join id",
                chunk.index(record) + 1
            ))),
        }
    }

    /// Once all of so many records have been seen.
    pub fn finish(&self, records: u64, log: &mut ProblemLog<'_>) -> Result<()> {
        let Method::ById(ids) = &self.method else {
            return self
                .predictions
                .check_count(records)
                .map_err(|error| Error::input(&self.names[0], error));
        };
        for (mismatch, (file, line)) in ids.mismatches() {
            log.problem(|| {
                let cause = match mismatch {
                    Mismatch::NoId => "the prediction has no id".to_owned(),
                    Mismatch::Repeated(id) => format!("the id \"{id:.90}\" comes twice; the first was taken"),
                    Mismatch::NoRecord(id) => format!("no record has the id \"{id:.90}\""),
                    Mismatch::SeveralRecords(id) => format!("more than one record has the id \"{id:.90}\""),
                };
                format!("{}:{line}: {cause}", self.names[file as usize])
            });
        }
        Ok(())
    }
}
