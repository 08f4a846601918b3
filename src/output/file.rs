//! A file that is replaced only by a complete result.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tempfile::TempPath;

const MOST_LINKS: usize = 40;

/// Dropping it leaves the old content, and no temporary file.
pub(crate) struct OutputFile {
    /// It is shared and not duplicated, since only the first handle to be closed may hear of an error.
    file: Arc<File>,
    /// The temporary file, and the path that it will take. `None` for a device or a pipe.
    pending: Option<(TempPath, PathBuf)>,
}

/// Where a path leads, after its links. The file there need not exist.
pub(crate) fn resolve(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let ends_as_folder = path.as_os_str().as_encoded_bytes().ends_with(b"/");
        let (Some(folder), Some(name), false) = (path.parent(), path.file_name(), ends_as_folder) else {
            return Err(io::ErrorKind::IsADirectory.into());
        };
        let folder = folder.canonicalize()?;
        path = folder.join(name);
        match fs::read_link(&path) {
            // What these links name is an open file, which has no path to be renamed to.
            Ok(target) if !is_descriptor(&path) => path = folder.join(target),
            _ => return Ok(path),
        }
    }
    Err(io::Error::other("too many levels of symbolic links"))
}

/// Such as what `/dev/stdout` leads to.
fn is_descriptor(resolved: &Path) -> bool {
    resolved.starts_with("/proc") || resolved.starts_with("/dev/fd")
}

/// Dropping a file would swallow the error.
#[cfg(unix)]
pub(crate) fn close(file: File) -> io::Result<()> {
    Ok(nix::unistd::close(file)?)
}

#[cfg(not(unix))]
pub(crate) fn close(_: File) -> io::Result<()> {
    Ok(())
}

impl OutputFile {
    pub fn create(path: &Path) -> io::Result<OutputFile> {
        let target = resolve(path)?;
        let existing = match fs::metadata(&target) {
            Ok(metadata) => Some(metadata),
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        if let Some(metadata) = &existing {
            // For a regular file this only proves that we may write to it.
            let file = OpenOptions::new().write(true).append(metadata.is_file()).open(&target)?;
            if !metadata.is_file() || is_descriptor(&target) {
                return Ok(OutputFile { file: Arc::new(file), pending: None });
            }
        }
        let create = |path: &Path| OpenOptions::new().write(true).create_new(true).open(path);
        let folder = target.parent().unwrap_or(&target);
        let (file, temporary) =
            tempfile::Builder::new().prefix(".sudoku-batch-").make_in(folder, create)?.into_parts();
        if let Some(metadata) = existing {
            // Some file systems have no permissions to keep.
            drop(file.set_permissions(metadata.permissions()));
        }
        Ok(OutputFile { file: Arc::new(file), pending: Some((temporary, target)) })
    }

    pub fn temporary_path(&self) -> Option<&Path> {
        self.pending.as_ref().map(|(temporary, _)| temporary.as_ref())
    }

    /// Gives it only if it is a new file, and so may be written at any offset.
    pub fn new_file(&self) -> Option<Arc<File>> {
        self.pending.as_ref().map(|_| Arc::clone(&self.file))
    }

    /// A network file system may report a full quota only now.
    pub fn close(self) -> io::Result<ClosedFile> {
        // After a crash, the old content must not have given way to an empty file.
        if self.pending.as_ref().is_some_and(|(_, target)| target.exists()) {
            self.file.sync_all()?;
        }
        close(Arc::try_unwrap(self.file).or_else(|shared| shared.try_clone())?)?;
        Ok(ClosedFile(self.pending))
    }
}

/// A complete result that has not yet taken its place.
pub(crate) struct ClosedFile(Option<(TempPath, PathBuf)>);

impl ClosedFile {
    pub fn commit(self) -> io::Result<()> {
        self.0.map_or(Ok(()), |(temporary, target)| Ok(temporary.persist(target)?))
    }
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}
