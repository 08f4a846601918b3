//! Compressed output. Blocks of a fixed size are compressed in parallel, so the bytes do not depend on
//! the threads or on chunk borders. They make one gzip member or one zstd frame, which any reader takes whole.

use std::io::{self, Write};

use flate2::{Compress, Compression, Crc, FlushCompress};
use zstd::zstd_safe::CParameter;

use super::rows::{Buffer, Buffers};
use crate::pipeline::Crew;

const BLOCK: usize = 1 << 20;
/// With no name, time or system.
const GZIP_HEADER: [u8; 10] = [0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 255];
const LAST_DEFLATE_BLOCK: [u8; 2] = [3, 0];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Codec {
    Gzip,
    Zstd,
}

pub(crate) enum Compressor<W: Write> {
    Gzip(Deflater<W>),
    /// The library has threads of its own.
    Zstd(zstd::Encoder<'static, W>),
}

impl<W: Write> Compressor<W> {
    pub fn new(codec: Codec, mut sink: W, threads: usize) -> io::Result<Compressor<W>> {
        Ok(match codec {
            Codec::Gzip => {
                sink.write_all(&GZIP_HEADER)?;
                let buffers = Buffers::default();
                Compressor::Gzip(Deflater {
                    sink,
                    crew: Crew::new(threads),
                    block: buffers.take(),
                    buffers,
                    checksum: Crc::new(),
                })
            }
            Codec::Zstd => {
                let mut encoder = zstd::Encoder::new(sink, 1)?;
                encoder.include_checksum(true)?;
                encoder.multithread(threads as u32)?;
                encoder.set_parameter(CParameter::JobSize(BLOCK as u32))?;
                encoder.set_parameter(CParameter::OverlapSizeLog(1))?;
                Compressor::Zstd(encoder)
            }
        })
    }

    pub fn finish(self) -> io::Result<()> {
        match self {
            Compressor::Gzip(deflater) => deflater.finish(),
            Compressor::Zstd(encoder) => encoder.finish()?.flush(),
        }
    }
}

impl<W: Write> Write for Compressor<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Compressor::Gzip(deflater) => deflater.write(bytes),
            Compressor::Zstd(encoder) => encoder.write(bytes),
        }
    }

    /// Does nothing, since a flush would make the bytes depend on timing.
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Each block is deflated by itself and ends on a whole byte, so the results can be joined. The idea
/// is from pigz.
pub(crate) struct Deflater<W> {
    sink: W,
    crew: Crew<(Buffer, Crc)>,
    buffers: Buffers,
    block: Buffer,
    checksum: Crc,
}

fn deflate(block: &[u8], mut out: Buffer) -> io::Result<(Buffer, Crc)> {
    // Digits hardly repeat, so the higher levels cost much and gain little.
    let mut deflate = Compress::new(Compression::new(2), false);
    let mut checksum = Crc::new();
    checksum.update(block);
    out.bytes.reserve(block.len() + block.len() / 8 + 1024);
    deflate.compress_vec(block, &mut out.bytes, FlushCompress::Sync)?;
    let is_whole = deflate.total_in() == block.len() as u64 && out.bytes.len() < out.bytes.capacity();
    if is_whole { Ok((out, checksum)) } else { Err(io::Error::other("a block grew when it was compressed")) }
}

impl<W: Write> Deflater<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.block.bytes.len() == BLOCK {
            self.end_block(false)?;
        }
        let length = bytes.len().min(BLOCK - self.block.bytes.len());
        self.block.bytes.extend_from_slice(&bytes[..length]);
        Ok(length)
    }

    fn end_block(&mut self, is_last: bool) -> io::Result<()> {
        let block = std::mem::replace(&mut self.block, self.buffers.take());
        let out = self.buffers.take();
        self.crew.give(move |hand_over| hand_over(deflate(&block.bytes, out)?))?;
        let append = |(deflated, checksum): (Buffer, Crc)| {
            self.checksum.combine(&checksum);
            self.sink.write_all(&deflated.bytes)
        };
        if is_last { self.crew.finish(append) } else { self.crew.make_room(append) }
    }

    fn finish(mut self) -> io::Result<()> {
        self.end_block(true)?;
        let [sum, length] = [self.checksum.sum(), self.checksum.amount()].map(u32::to_le_bytes);
        self.sink.write_all(&[&LAST_DEFLATE_BLOCK[..], &sum, &length].concat())?;
        self.sink.flush()
    }
}
