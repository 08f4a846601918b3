//! An input that has not been opened yet.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use crate::input::{self, FolderColumn, Hints, Input, Meter, Origin};
use crate::support::cancel::Cancel;
use crate::support::error::{Error, Result};

pub(crate) enum InputSpec {
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    Path {
        path: PathBuf,
        may_map: bool,
        folder_columns: Vec<FolderColumn>,
    },
    Reader {
        name: String,
        reader: Box<dyn Read + Send>,
    },
}

impl InputSpec {
    /// A file, or each file of a folder.
    #[cfg_attr(not(any(feature = "cli", feature = "python")), allow(dead_code))]
    pub fn all_at(path: &Path, may_map: bool) -> Result<Vec<InputSpec>> {
        let files =
            input::files_of(path).map_err(|error| Error::input(&path.display().to_string(), error))?;
        Ok(files
            .into_iter()
            .map(|(path, folder_columns)| InputSpec::Path { path, may_map, folder_columns })
            .collect())
    }

    pub fn open(self, hints: &Hints, meter: &Meter, cancel: &Cancel) -> std::io::Result<Input> {
        let name = self.name();
        let mut hints = hints.clone();
        let origin = match self {
            InputSpec::Path { path, may_map, folder_columns } => {
                hints.folder_columns = folder_columns;
                Origin::Path { path, may_map }
            }
            InputSpec::Reader { reader, .. } => Origin::Reader(reader),
        };
        input::open(&name, origin, &hints, meter, cancel)
    }

    pub fn name(&self) -> String {
        match self {
            InputSpec::Path { path, .. } => path.display().to_string(),
            InputSpec::Reader { name, .. } => name.clone(),
        }
    }

    /// Its size, and a checksum of samples from all over it. The same file has the same by any path.
    pub(super) fn fingerprint(&self) -> std::io::Result<String> {
        const SAMPLES: u64 = 16;
        const SAMPLE: u64 = 4096;
        let (InputSpec::Path { path, .. }, Some(size)) = (self, self.size()) else {
            return Ok(String::new());
        };
        let mut file = File::open(path)?;
        let mut bytes = Vec::new();
        for sample in 0..=SAMPLES {
            file.seek(SeekFrom::Start(size.saturating_sub(SAMPLE) * sample / SAMPLES))?;
            (&file).take(SAMPLE).read_to_end(&mut bytes)?;
        }
        let mut checksum = flate2::Crc::new();
        checksum.update(&bytes);
        Ok(format!("{size}:{:08x}", checksum.sum()))
    }

    /// `None` for a stream.
    pub(super) fn size(&self) -> Option<u64> {
        let InputSpec::Path { path, .. } = self else { return None };
        path.metadata().ok().filter(std::fs::Metadata::is_file).map(|metadata| metadata.len())
    }
}
