//! The files of a run take their places only once all of them have been closed without an error.

use crate::output::file::{ClosedFile, OutputFile};
use crate::support::error::{Error, Result};

/// Each with its name.
#[derive(Default)]
pub(super) struct ClosedFiles(Vec<(String, ClosedFile)>);

impl ClosedFiles {
    pub fn add(&mut self, name: String, file: OutputFile) -> Result<()> {
        let closed = file.close().map_err(|error| Error::output(&name, error))?;
        self.0.push((name, closed));
        Ok(())
    }

    /// In the order in which they were added.
    pub fn commit(self) -> Result<()> {
        self.0
            .into_iter()
            .try_for_each(|(name, file)| file.commit().map_err(|error| Error::output(&name, error)))
    }
}
