//! Unwraps compression, archives and encodings, by content and never by name.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek};
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;
use lzma_rust2::XzReader;

use super::archive::{self, damaged};
use super::mapping::Mapping;
use super::source::{Meter, Source, StreamSender};
use crate::support::cancel::Cancel;
use crate::support::error::bad_data;
use crate::support::spool::Spool;
use crate::table::format::Format;

/// Archives within archives are fine, but not one that contains itself.
const MOST_LAYERS: usize = 4;

pub(crate) enum Origin {
    Path { path: PathBuf, may_map: bool },
    Reader(Box<dyn Read + Send>),
}

pub(super) enum Payload {
    /// With how many bytes of the file each byte of text stands for.
    Text(Source, u64),
    Binary(Format, File),
}

pub(super) struct Unwrapped {
    pub payload: Payload,
    /// Outermost first.
    pub layers: Vec<&'static str>,
    pub is_plain: bool,
}

enum Magic {
    Gzip,
    Zstd,
    Xz,
    Zip,
    Binary(Format),
    Utf16(&'static Encoding),
    Unsupported(&'static str),
    Text,
}

fn sniff(start: &[u8]) -> Magic {
    match start {
        [0x1f, 0x8b, ..] => Magic::Gzip,
        [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => Magic::Zstd,
        [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Magic::Zip,
        [0x93, b'N', b'U', b'M', b'P', b'Y', ..] => Magic::Binary(Format::Npy),
        [b'P', b'A', b'R', b'1', ..0x20 | 0x80.., ..] => Magic::Binary(Format::Parquet),
        [0xfd, b'7', b'z', b'X', b'Z', ..] => Magic::Xz,
        [b'B', b'Z', b'h', b'1'..=b'9', b'1', b'A', ..] => {
            Magic::Unsupported("bzip2 is not supported; pipe it through bzcat")
        }
        [0x04, 0x22, 0x4d, 0x18, ..] => Magic::Unsupported("lz4 is not supported; pipe it through lz4cat"),
        [b'7', b'z', 0xbc, 0xaf, ..] | [b'R', b'a', b'r', b'!', 0x1a, ..] => {
            Magic::Unsupported("7z and RAR archives are not supported; unpack it first")
        }
        [b'P', b'A', b'R', b'E', ..0x20 | 0x80.., ..] => {
            Magic::Unsupported("encrypted Parquet is not supported")
        }
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => {
            Magic::Unsupported("UTF-32 is not supported; save it as UTF-8")
        }
        [0xff, 0xfe, ..] => Magic::Utf16(UTF_16LE),
        [0xfe, 0xff, ..] => Magic::Utf16(UTF_16BE),
        _ => Magic::Text,
    }
}

/// What kind of compressed data a regular file holds, if any.
pub(crate) fn packaging(path: &Path) -> io::Result<Option<&'static str>> {
    let mut start = Vec::new();
    File::open(path)?.take(8).read_to_end(&mut start)?;
    Ok(match sniff(&start) {
        Magic::Gzip => Some("gzip input"),
        Magic::Zstd => Some("zstd input"),
        Magic::Xz => Some("xz input"),
        Magic::Zip => Some("a zip or npz archive"),
        _ => None,
    })
}

/// Also returns the file, if it is a regular one.
fn open_raw(origin: Origin, cancel: &Cancel) -> io::Result<(Source, Option<File>)> {
    match origin {
        Origin::Reader(reader) => Ok((Source::pumped(|pump| pump.drain(reader).map(drop), cancel)?, None)),
        // Opening a named pipe waits for its writer.
        Origin::Path { path, .. } if !path.metadata()?.is_file() => {
            Ok((Source::pumped(|pump| pump.drain(File::open(path)?).map(drop), cancel)?, None))
        }
        Origin::Path { path, may_map } => {
            let file = File::open(&path)?;
            let may_map = may_map && file.metadata().is_ok_and(|metadata| metadata.len() > 0);
            let source = match may_map.then(|| Mapping::new(&file)) {
                Some(Ok(mapping)) => Source::mapped(mapping, cancel),
                _ => Source::pumped(|pump| pump.drain(File::open(path)?).map(drop), cancel)?,
            };
            Ok((source.guarding(&file)?, Some(file)))
        }
    }
}

pub(super) fn unwrap(origin: Origin, meter: &Meter, cancel: &Cancel) -> io::Result<Unwrapped> {
    let (source, mut file) = open_raw(origin, cancel)?;
    let mut source = source.metered(meter);
    let mut layers = Vec::new();
    while layers.len() <= MOST_LAYERS {
        source.fill_to(6)?;
        let file = file.take();
        let is_plain = file.is_some();
        let payload = match sniff(source.available()) {
            Magic::Gzip => {
                layers.push("gzip");
                source = unpack("gzip", |pump| inflate(source, pump), cancel)?;
                continue;
            }
            Magic::Zstd => {
                layers.push("zstd");
                source = unpack("zstd", |pump| decompress_zstd(source, pump), cancel)?;
                continue;
            }
            Magic::Xz => {
                layers.push("xz");
                let has_several_streams = true;
                let work = move |pump: &StreamSender| {
                    pump.drain(XzReader::new(BufReader::new(source), has_several_streams)).map(drop)
                };
                source = unpack("xz", work, cancel)?;
                continue;
            }
            Magic::Zip => {
                let file = seekable(source, file)?;
                let Some(member) = archive::only_member(&file)? else {
                    return Ok(Unwrapped {
                        payload: Payload::Binary(Format::Npz, file),
                        layers,
                        is_plain: false,
                    });
                };
                layers.push("zip");
                let file = Metered(file, if is_plain { meter.clone() } else { Meter::default() });
                let work = move |pump: &StreamSender| {
                    pump.drain(archive::open(BufReader::new(file))?.by_index(member)?).map(drop)
                };
                source = unpack("zip", work, cancel)?;
                continue;
            }
            Magic::Binary(format) => Payload::Binary(format, seekable(source, file)?),
            Magic::Utf16(encoding) => {
                layers.push("UTF-16");
                let decoder =
                    DecodeReaderBytesBuilder::new().encoding(Some(encoding)).strip_bom(true).build(source);
                Payload::Text(Source::pumped(|pump| pump.drain(decoder).map(drop), cancel)?, 2)
            }
            Magic::Unsupported(cause) => return Err(bad_data(cause)),
            Magic::Text => {
                if source.available().starts_with(b"\xef\xbb\xbf") {
                    source.advance(3);
                }
                Payload::Text(source, 1)
            }
        };
        return Ok(Unwrapped { payload, layers, is_plain });
    }
    Err(bad_data("archives are nested too deeply"))
}

/// Members may follow one another, and a tape or a download may pad the last with zeros.
fn inflate(mut source: Source, pump: &StreamSender) -> io::Result<()> {
    while !source.fill_buf()?.is_empty() {
        match source.available().iter().take_while(|&&byte| byte == 0).count() {
            0 if !pump.drain(flate2::bufread::GzDecoder::new(&mut source))? => break,
            zeros => source.consume(zeros),
        }
    }
    Ok(())
}

fn decompress_zstd(source: Source, pump: &StreamSender) -> io::Result<()> {
    let mut decoder = zstd::Decoder::with_buffer(source)?;
    // As `zstd --long=31` writes. Only as much of the window as the data fills takes up memory.
    decoder.window_log_max(if usize::BITS < 64 { 30 } else { 31 })?;
    pump.drain(decoder).map(drop)
}

fn unpack(
    kind: &'static str,
    work: impl FnOnce(&StreamSender) -> io::Result<()> + Send + 'static,
    cancel: &Cancel,
) -> io::Result<Source> {
    Source::pumped(move |pump| work(pump).map_err(|error| damaged(kind, error)), cancel)
}

/// Formats with an index at their end cannot be streamed, so a stream goes to disk first.
fn seekable(source: Source, file: Option<File>) -> io::Result<File> {
    file.map_or_else(|| Spool::copy_of(source), Ok)
}

struct Metered(File, Meter);

impl Read for Metered {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|&length| self.1.add(length as u64))
    }
}

impl Seek for Metered {
    fn seek(&mut self, to: io::SeekFrom) -> io::Result<u64> {
        self.0.seek(to)
    }
}
