//! The rungs of the rating ladder.

use crate::support::named_enum::named_enum;

named_enum! {
    /// The first rung of the ladder that solves a puzzle. Equivalent puzzles have the same one.
    pub enum Rating {
        /// Naked singles.
        Naked = "naked",
        /// Naked and hidden singles.
        Singles = "singles",
        /// Singles and locked candidates.
        Locked = "locked",
        /// Those, and naked or hidden pairs, triples and quads.
        Subsets = "subsets",
        /// Trial and error over singles, one level deep.
        Trial1 = "trial1",
        /// Trial and error over singles, two levels deep.
        Trial2 = "trial2",
        /// Trial and error, three levels deep or more.
        Trial3 = "trial3",
    }
}
