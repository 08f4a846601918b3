//! The sizes of grid, by which users name the usual shapes.

use super::shape::Shape;
use crate::support::named_enum::named_enum;

named_enum! {
    /// How many cells a grid has along each side. Its box is the squarest that is no taller than wide.
    #[derive(Default)]
    pub enum Size {
        /// 4x4.
        Four = "4",
        /// 6x6, with boxes two rows high and three columns wide.
        Six = "6",
        /// 8x8, with boxes of 2x4.
        Eight = "8",
        /// 9x9.
        #[default]
        Nine = "9",
        /// 10x10, with boxes of 2x5.
        Ten = "10",
        /// 12x12, with boxes of 3x4.
        Twelve = "12",
        /// 15x15, with boxes of 3x5.
        Fifteen = "15",
        /// 16x16.
        Sixteen = "16",
        /// 20x20, with boxes of 4x5.
        Twenty = "20",
        /// 25x25.
        TwentyFive = "25",
    }
}

impl Size {
    pub(crate) fn shape(self) -> Shape {
        self.name().parse().ok().and_then(Shape::of_side).unwrap_or_default()
    }

    pub(crate) fn of(shape: Shape) -> Size {
        let has_its_side = |size: &Size| size.shape().side() == shape.side();
        Size::ALL.iter().copied().find(has_its_side).unwrap_or_default()
    }
}
