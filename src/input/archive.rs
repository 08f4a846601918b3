//! Zip archives, and what to say of compressed data that cannot be read.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek};

use zip::{CompressionMethod, ZipArchive};

use crate::support::error::bad_data;

pub(super) fn damaged(kind: &str, error: impl std::fmt::Display) -> io::Error {
    match error.to_string() {
        cause if cause.contains("truncated while") => bad_data(cause),
        cause if cause.contains("not enough memory") => {
            bad_data(format!("the {kind} data needs more memory than there is"))
        }
        cause => bad_data(format!("the {kind} data is cut off or corrupt ({cause})")),
    }
}

/// Refuses an archive with a member that is encrypted, or packed by a method that we lack.
pub(super) fn open<R: Read + Seek>(reader: R) -> io::Result<ZipArchive<R>> {
    let mut archive = ZipArchive::new(reader).map_err(|error| damaged("zip", error))?;
    for (index, _) in members(&archive) {
        let member = archive.by_index_raw(index).map_err(|error| damaged("zip", error))?;
        let methods = [
            (CompressionMethod::BZIP2, "bzip2"),
            (CompressionMethod::LZMA, "LZMA"),
            (CompressionMethod::XZ, "xz"),
            (CompressionMethod::ZSTD, "zstd"),
            (CompressionMethod::PPMD, "PPMd"),
        ];
        let method = member.compression();
        if member.encrypted() {
            return Err(bad_data("the zip archive is encrypted; unpack it first"));
        } else if ![CompressionMethod::STORE, CompressionMethod::DEFLATE, CompressionMethod::DEFLATE64]
            .contains(&method)
        {
            let name =
                methods.iter().find(|(known, _)| *known == method).map_or("an old method", |(_, name)| name);
            return Err(bad_data(format!(
                "the zip archive is compressed with {name}, which is not supported; unpack it first"
            )));
        }
    }
    Ok(archive)
}

/// The index and name of each file in a zip archive, less what archivers add by themselves.
pub(super) fn members<R: Read + Seek>(archive: &ZipArchive<R>) -> Vec<(usize, String)> {
    let names = archive.file_names_raw().map(|name| String::from_utf8_lossy(name).into_owned());
    let is_litter =
        |name: &str| name.ends_with('/') || name.starts_with("__MACOSX/") || name.ends_with(".DS_Store");
    names.enumerate().filter(|(_, name)| !is_litter(name)).collect()
}

/// The one file of a zip archive, or `None` if it is a NumPy archive.
pub(super) fn only_member(file: &File) -> io::Result<Option<usize>> {
    let members = members(&open(BufReader::new(file))?);
    let names: Vec<&str> = members.iter().map(|(_, name)| name.as_str()).collect();
    match members.as_slice() {
        [] => Err(bad_data("the zip archive is empty")),
        _ if names.iter().all(|name| name.ends_with(".npy")) => Ok(None),
        [(index, _)] => Ok(Some(*index)),
        _ if names.contains(&"[Content_Types].xml") || names.contains(&"content.xml") => {
            Err(bad_data("this is a spreadsheet workbook; save the sheet as CSV"))
        }
        _ => Err(bad_data(format!(
            "the zip archive holds {} files ({}); unpack the one you want",
            names.len(),
            names[..names.len().min(5)].join(", ")
        ))),
    }
}
