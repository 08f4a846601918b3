//! The ids of the predictions in a file of their own, and which of them a record has asked for.

use std::hash::BuildHasher;
use std::sync::atomic::{AtomicU32, Ordering};

use hashbrown::{DefaultHashBuilder, HashTable};

/// One prediction's.
struct Id {
    /// Where its text ends.
    end: usize,
    /// Its file, from 0, and its line there.
    place: (u32, u32),
    /// By how many records.
    claimed: AtomicU32,
}

#[derive(Default)]
pub(super) struct Ids {
    texts: String,
    /// By prediction.
    all: Vec<Id>,
    /// The first prediction that has each id.
    firsts: HashTable<usize>,
    hasher: DefaultHashBuilder,
}

/// What is wrong with one prediction.
pub(super) enum Mismatch<'a> {
    NoId,
    /// An earlier one has its id.
    Repeated(&'a str),
    NoRecord(&'a str),
    SeveralRecords(&'a str),
}

fn text_of<'a>(texts: &'a str, all: &[Id], prediction: usize) -> &'a str {
    let start = prediction.checked_sub(1).map_or(0, |before| all[before].end);
    &texts[start..all[prediction].end]
}

impl Ids {
    /// An empty id is none.
    pub fn push(&mut self, id: &str, place: (u32, u32)) {
        let is_first = !id.is_empty() && self.find(id).is_none();
        let Ids { texts, all, firsts, hasher } = self;
        texts.push_str(id);
        all.push(Id { end: texts.len(), place, claimed: AtomicU32::new(0) });
        if is_first {
            let hash_of = |&prediction: &usize| hasher.hash_one(text_of(texts, all, prediction));
            firsts.insert_unique(hasher.hash_one(id), all.len() - 1, hash_of);
        }
    }

    fn find(&self, id: &str) -> Option<usize> {
        let has_id = |&prediction: &usize| text_of(&self.texts, &self.all, prediction) == id;
        self.firsts.find(self.hasher.hash_one(id), has_id).copied()
    }

    /// The prediction for a record.
    pub fn claim(&self, id: &str) -> Option<u64> {
        let prediction = self.find(id)?;
        self.all[prediction].claimed.fetch_add(1, Ordering::Relaxed);
        Some(prediction as u64)
    }

    /// Once every record has asked. Each comes with its place.
    pub fn mismatches(&self) -> impl Iterator<Item = (Mismatch<'_>, (u32, u32))> {
        self.all.iter().enumerate().filter_map(|(prediction, Id { place, claimed, .. })| {
            let id = text_of(&self.texts, &self.all, prediction);
            let mismatch = match claimed.load(Ordering::Relaxed) {
                1 => return None,
                0 if id.is_empty() => Mismatch::NoId,
                0 if self.find(id) != Some(prediction) => Mismatch::Repeated(id),
                0 => Mismatch::NoRecord(id),
                _ => Mismatch::SeveralRecords(id),
            };
            Some((mismatch, *place))
        })
    }
}
