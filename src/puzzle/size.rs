//! The sizes of grid, by which users name the usual shapes.

use super::shape::Shape;
use crate::support::named_enum::named_enum;

named_enum! {
    /// How many cells a grid has along each side.
    #[derive(Default)]
    pub enum Size {
        /// 4x4.
        Four = "4",
        /// 6x6, with boxes two rows high and three columns wide.
        Six = "6",
        /// 9x9.
        #[default]
        Nine = "9",
    }
}

impl Size {
    pub(crate) fn shape(self) -> Shape {
        match self {
            Size::Four => Shape::FOUR,
            Size::Six => Shape::SIX,
            Size::Nine => Shape::NINE,
        }
    }

    pub(crate) fn of(shape: Shape) -> Size {
        let has_its_side = |size: &Size| size.shape().side() == shape.side();
        Size::ALL.iter().copied().find(has_its_side).unwrap_or_default()
    }
}
