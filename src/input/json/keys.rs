//! Which column each key of a JSON record is.

use std::collections::HashMap;

use crate::table::names::folded;

/// Finds a key's column: by its exact name, or else in any letter case.
#[derive(Debug, Default)]
pub struct KeyIndex {
    exact: HashMap<String, usize>,
    folded: HashMap<String, usize>,
    /// By column: its key as JSON.
    pub quoted: Vec<Vec<u8>>,
}

impl KeyIndex {
    pub fn new(names: &[String]) -> KeyIndex {
        let mut index = KeyIndex::default();
        names.iter().enumerate().for_each(|(column, name)| index.add(name, column));
        index
    }

    pub fn add(&mut self, name: &str, column: usize) {
        self.quoted.push(serde_json::Value::from(name).to_string().into());
        self.exact.entry(name.to_owned()).or_insert(column);
        self.folded.entry(folded(name)).or_insert(column);
    }

    pub fn exact_column(&self, key: &str) -> Option<usize> {
        self.exact.get(key).copied()
    }

    pub fn column(&self, key: &str) -> Option<usize> {
        self.exact.get(key).or_else(|| self.folded.get(&folded(key))).copied()
    }
}
