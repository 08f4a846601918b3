//! Compressed output.

use std::io::{self, Write};

use flate2::write::GzEncoder;

/// The compressor is fed blocks of exactly this size, so its bytes cannot depend on chunk borders.
const BLOCK: usize = 1 << 17;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Codec {
    Gzip,
    Zstd,
}

enum CodecState<W: Write> {
    Gzip(GzEncoder<W>),
    Zstd(zstd::Encoder<'static, W>),
}

pub(crate) struct Compressor<W: Write> {
    encoder: CodecState<W>,
    block: Vec<u8>,
}

impl<W: Write> Compressor<W> {
    pub fn new(codec: Codec, sink: W) -> io::Result<Compressor<W>> {
        let encoder = match codec {
            // Digits hardly repeat, so the higher levels cost much and gain little.
            Codec::Gzip => CodecState::Gzip(GzEncoder::new(sink, flate2::Compression::new(2))),
            Codec::Zstd => {
                let mut encoder = zstd::Encoder::new(sink, 1)?;
                encoder.include_checksum(true)?;
                CodecState::Zstd(encoder)
            }
        };
        Ok(Compressor { encoder, block: Vec::with_capacity(BLOCK) })
    }

    fn write_block(&mut self) -> io::Result<()> {
        match &mut self.encoder {
            CodecState::Gzip(encoder) => encoder.write_all(&self.block)?,
            CodecState::Zstd(encoder) => encoder.write_all(&self.block)?,
        }
        self.block.clear();
        Ok(())
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.write_block()?;
        match self.encoder {
            CodecState::Gzip(encoder) => encoder.finish()?.flush(),
            CodecState::Zstd(encoder) => encoder.finish()?.flush(),
        }
    }
}

impl<W: Write> Write for Compressor<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.block.len() == BLOCK {
            self.write_block()?;
        }
        let length = bytes.len().min(BLOCK - self.block.len());
        self.block.extend_from_slice(&bytes[..length]);
        Ok(length)
    }

    /// Does nothing, since a flush would make the bytes depend on timing.
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
