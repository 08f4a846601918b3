//! Checks on paths, made before any work, and what an output's name says about its format.

use std::fs::{self, File, Metadata};
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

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

/// What tells one regular file from another, by whatever path or link.
#[derive(PartialEq)]
enum Identity {
    #[cfg(unix)]
    Inode(u64, u64),
    Path(PathBuf),
}

#[cfg(unix)]
fn identify(metadata: &Metadata, _: &Path) -> Option<Identity> {
    use std::os::unix::fs::MetadataExt;
    metadata.is_file().then(|| Identity::Inode(metadata.dev(), metadata.ino()))
}

#[cfg(not(unix))]
fn identify(metadata: &Metadata, path: &Path) -> Option<Identity> {
    path.canonicalize().ok().filter(|_| metadata.is_file()).map(Identity::Path)
}

fn identify_standard(is_output: bool) -> Option<Identity> {
    identify(&streams::standard_file(is_output)?.metadata().ok()?, Path::new(STANDARD))
}

fn check_input(path: &Path) -> io::Result<Option<Identity>> {
    if is_standard(path) {
        return Ok(identify_standard(false));
    }
    let metadata = fs::metadata(path)?;
    if metadata.is_dir() {
        return Err(io::Error::other("this is a directory; name the files in it"));
    } else if metadata.is_file() {
        File::open(path)?;
    }
    Ok(identify(&metadata, path))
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
    let mut taken = Vec::new();
    for path in inputs {
        let identity = check_input(path).map_err(|error| Error::input(&path.display().to_string(), error))?;
        taken.extend(identity.map(|identity| (identity, "the input", path)));
    }
    for path in outputs {
        let identity = match fs::metadata(path) {
            _ if is_standard(path) => identify_standard(true),
            Ok(metadata) => identify(&metadata, path),
            Err(_) => resolve(path).ok().map(Identity::Path),
        };
        let Some(identity) = identity else { continue };
        if let Some((_, role, other)) = taken.iter().find(|(other, ..)| *other == identity) {
            let cause =
                io::Error::other(format!("it is the same file as {role} {:?}", other.display().to_string()));
            return Err(Error::output(&output_name(path), cause));
        }
        taken.push((identity, "the output", path));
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
