//! What the user has said about the puzzles' shape and symbols.

use super::kind::PuzzleKind;
use super::shape::Shape;
use super::size::Size;
use super::symbols::Symbols;
use crate::support::error::{Error, Result};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Asked {
    /// A box or symbols tell the size too.
    pub shape: Option<Shape>,
    /// If not, the shape is only the usual one for its size.
    pub has_box: bool,
    pub symbols: Option<Symbols>,
}

impl Asked {
    /// From the options of these names, which must agree.
    pub fn new(size: Option<Size>, box_shape: Option<&str>, symbols: Option<&str>) -> Result<Asked> {
        let of_box = box_shape.map(str::parse::<Shape>).transpose().map_err(Error::options)?;
        let (symbols, of_symbols) = symbols.map(Symbols::parse).transpose().map_err(Error::Options)?.unzip();
        let sides = [
            ("the box makes", of_box),
            ("the size is", size.map(Size::shape)),
            ("the symbols make", of_symbols),
        ];
        let mut stated = sides.into_iter().filter_map(|(source, shape)| Some((source, shape?)));
        let Some((source, shape)) = stated.next() else { return Ok(Asked::default()) };
        match stated.find(|(_, other)| other.side() != shape.side()) {
            Some((other_source, other)) => {
                let [side, other] = [shape, other].map(Shape::side);
                Err(Error::Options(format!("{source} {side}x{side}, but {other_source} {other}x{other}")))
            }
            None => Ok(Asked { shape: Some(shape), has_box: of_box.is_some(), symbols }),
        }
    }

    pub fn kind(self) -> Option<PuzzleKind> {
        self.shape.map(|shape| PuzzleKind::of(shape).written_in(self.symbols.unwrap_or_default()))
    }
}
