//! Checks on paths, made before any work, and what an output's name says about its format.

use std::fs::{self, File};
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::{signals, streams};
use crate::output::compress::Codec;
use crate::output::file::{OutputFile, resolve};
use crate::runtime::InputSpec;
use crate::support::error::{Error, Result};
use crate::table::format::Format;

/// The path that stands for standard input, or standard output.
pub(super) const STANDARD: &str = "-";

pub(super) fn is_standard(path: &Path) -> bool {
    path == Path::new(STANDARD)
}

pub(super) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// The extensions of formats that we do not write: data, archives, documents and pictures.
const OTHER_FORMATS: &str = "json tsv xlsx xls ods xml yaml yml arrow feather pkl pickle h5 hdf5 pt safetensors mat sqlite \
    zip xz bz2 tar tgz 7z \
    html htm pdf ps eps doc docx odt rtf tex epub ppt pptx odp \
    svg png jpg jpeg gif bmp tif tiff webp avif heic";

/// What an output's name promises.
#[derive(Default)]
pub(super) struct NamedFormat {
    pub format: Option<Format>,
    pub codec: Option<Codec>,
    pub parquet_zstd: bool,
}

/// `has_format` is whether `--format` overrides the name.
pub(super) fn promise(path: &Path, has_format: bool) -> Result<NamedFormat> {
    let inner = path.with_extension("");
    let (codec, named) = match extension(path).as_str() {
        "gz" => (Some(Codec::Gzip), extension(&inner)),
        "zst" => (Some(Codec::Zstd), extension(&inner)),
        other => (None, other.to_owned()),
    };
    let format = match named.as_str() {
        "csv" => Some(Format::Csv),
        "jsonl" | "ndjson" => Some(Format::Jsonl),
        "npy" => Some(Format::Npy),
        "npz" => Some(Format::Npz),
        "parquet" => Some(Format::Parquet),
        other if !has_format && OTHER_FORMATS.split_whitespace().any(|name| name == other) => {
            let choices = ".txt, .csv, .jsonl, .npy, .npz or .parquet, with .gz or .zst to compress";
            return Err(Error::Options(format!(
                "cannot write .{named} files; name the output {choices}, or give --format"
            )));
        }
        _ => None,
    };
    Ok(NamedFormat { format, codec, parquet_zstd: matches!(extension(&inner).as_str(), "zst" | "zstd") })
}

/// What tells one file from another, by whatever path or link.
#[derive(PartialEq)]
enum Identity {
    Existing(Handle),
    New(PathBuf),
}

/// `None` for a device or a pipe, which must not be opened before its time.
fn identify(path: &Path, standard: fn() -> io::Result<Handle>) -> Option<Identity> {
    let is_regular = |handle: &Handle| handle.as_file().metadata().is_ok_and(|metadata| metadata.is_file());
    match fs::metadata(path) {
        _ if is_standard(path) => standard().ok().filter(is_regular).map(Identity::Existing),
        Ok(metadata) => metadata.is_file().then(|| Handle::from_path(path).ok())?.map(Identity::Existing),
        Err(_) => resolve(path).ok().map(Identity::New),
    }
}

fn check_input(path: &Path) -> io::Result<()> {
    if !is_standard(path) && fs::metadata(path)?.is_file() {
        File::open(path)?;
    }
    Ok(())
}

/// Refuses an input that cannot be read, and an output that is an input or another output.
pub(super) fn check(inputs: &[PathBuf], outputs: &[PathBuf]) -> Result<()> {
    let standard_inputs = inputs.iter().filter(|path| is_standard(path)).count();
    if standard_inputs > 1 {
        return Err(Error::options("standard input can be read only once"));
    } else if standard_inputs == 1 && io::stdin().is_terminal() {
        return Err(Error::options("no input: name a file of puzzles, or pipe some in; see --help"));
    }
    if outputs.iter().filter(|path| is_standard(path)).count() > 1 {
        return Err(Error::options("only one output can go to standard output"));
    }
    let mut written: Vec<(Identity, &PathBuf)> = Vec::new();
    let refuse_if_written = |identity: &Identity,
                             role: &str,
                             path: &Path,
                             written: &[(Identity, &PathBuf)]| {
        let Some((_, output)) = written.iter().find(|(other, _)| other == identity) else { return Ok(()) };
        let cause =
            io::Error::other(format!("it is the same file as {role} {:?}", path.display().to_string()));
        Err(Error::output(&output_name(output), cause))
    };
    for path in outputs {
        let Some(identity) = identify(path, Handle::stdout) else { continue };
        refuse_if_written(&identity, "the output", path, &written)?;
        written.push((identity, path));
    }
    for path in inputs {
        check_input(path).map_err(|error| Error::input(&path.display().to_string(), error))?;
        if let Some(identity) = identify(path, Handle::stdin) {
            refuse_if_written(&identity, "the input", path, &written)?;
        }
    }
    Ok(())
}

pub(super) fn output_name(path: &Path) -> String {
    if is_standard(path) { "standard output".to_owned() } else { path.display().to_string() }
}

/// A folder stands for its files.
pub(super) fn input_specs(paths: &[PathBuf], may_map: bool) -> Result<Vec<InputSpec>> {
    let mut specs = Vec::new();
    for path in paths {
        if is_standard(path) {
            specs.push(InputSpec::Reader { name: "<stdin>".to_owned(), reader: streams::input() });
        } else {
            specs.extend(InputSpec::all_at(path, may_map)?);
        }
    }
    Ok(specs)
}

pub(super) fn of_specs<'a>(specs: impl IntoIterator<Item = &'a InputSpec>) -> Vec<PathBuf> {
    let path = |spec: &InputSpec| match spec {
        InputSpec::Path { path, .. } => path.clone(),
        InputSpec::Reader { .. } => STANDARD.into(),
    };
    specs.into_iter().map(path).collect()
}

/// Opens an output, whose temporary file will not outlive a signal.
pub(super) fn create(path: &Path) -> Result<OutputFile> {
    let file = OutputFile::create(path).map_err(|error| Error::output(&path.display().to_string(), error))?;
    file.temporary_path().into_iter().for_each(signals::remove_on_exit);
    Ok(file)
}
