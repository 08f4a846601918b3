//! A folder stands for its files, as the parts of a dataset that Spark, Arrow or polars wrote.

use std::io;
use std::path::{Path, PathBuf};

use percent_encoding::percent_decode_str;
use walkdir::{DirEntry, WalkDir};

use crate::support::error::bad_data;

/// What Hive writes for a missing value.
const MISSING: &str = "__HIVE_DEFAULT_PARTITION__";

/// The column that a folder named `key=value` gives to every record within it.
#[derive(Clone, Debug)]
pub(crate) struct FolderColumn {
    pub key: String,
    pub value: Option<String>,
}

/// The files that a path stands for, in name order, each with the columns that its folders give.
pub(crate) fn files_of(path: &Path) -> io::Result<Vec<(PathBuf, Vec<FolderColumn>)>> {
    if !path.is_dir() {
        return Ok(vec![(path.to_owned(), Vec::new())]);
    }
    let is_shown = |entry: &DirEntry| {
        entry.depth() == 0 || !matches!(entry.file_name().as_encoded_bytes(), [b'.' | b'_', ..])
    };
    let mut files = Vec::new();
    for entry in WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_shown)
    {
        let entry = entry?;
        if !entry.file_type().is_dir() {
            let folders = entry.path().ancestors().skip(1).take(entry.depth());
            let mut columns: Vec<FolderColumn> = folders.filter_map(column_of).collect();
            columns.reverse();
            files.push((entry.into_path(), columns));
        }
    }
    if files.is_empty() { Err(bad_data("this folder holds no files")) } else { Ok(files) }
}

fn column_of(folder: &Path) -> Option<FolderColumn> {
    let name = folder.file_name()?.to_string_lossy();
    let (key, value) = name.split_once('=').filter(|(key, _)| !key.is_empty())?;
    let decoded = |text: &str| percent_decode_str(text).decode_utf8_lossy().into_owned();
    Some(FolderColumn { key: decoded(key), value: (value != MISSING).then(|| decoded(value)) })
}
