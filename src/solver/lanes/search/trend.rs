//! What recent searches were like. The puzzles of one file tend to be alike, so that tells how best
//! to go about the next. It changes no answer.

use kernel::Choice;

/// Older searches count half as much for every so many newer ones.
const MEMORY: usize = 512;
/// Fewer searches than this show nothing.
const EVIDENCE: usize = 16;
/// With more dead ends for each search, the dear rule repays its cost.
const DEEP: usize = 8;

/// Events for each search.
#[derive(Default)]
struct Rate {
    events: usize,
    searches: usize,
}

impl Rate {
    #[inline(always)]
    fn add(&mut self, events: usize, searches: usize) {
        self.events += events;
        self.searches += searches;
        if self.searches > 2 * MEMORY {
            self.events /= 2;
            self.searches /= 2;
        }
    }
}

#[derive(Default)]
pub(in crate::solver::lanes) struct Trend {
    /// They are pencilmarks. Few cells have only two candidates, so the quick rule has little to choose from.
    pub has_wide_cells: bool,
    dead_ends: Rate,
    /// Searches that found as many solutions as they looked for, and so left part of their tree.
    cut_short: Rate,
}

impl Trend {
    pub(super) fn note_started(&mut self, searches: usize) {
        self.dead_ends.add(0, searches);
    }

    /// A tree that is large for its solutions is no smaller under the dear rule.
    pub(super) fn note_leaves(&mut self, dead_ends: usize, solutions: usize) {
        self.dead_ends.add(dead_ends.saturating_sub(solutions), 0);
    }

    #[inline(always)]
    pub(super) fn note_end(&mut self, was_cut_short: bool) {
        self.cut_short.add(usize::from(was_cut_short), 1);
    }

    pub fn choice(&self) -> Choice {
        let is_deep = self.dead_ends.events > DEEP * self.dead_ends.searches;
        if is_deep || self.has_wide_cells { Choice::Dear } else { Choice::Quick }
    }

    /// Nearly every search goes through its whole tree, so the order of its nodes does not matter.
    pub fn is_exhaustive(&self) -> bool {
        self.cut_short.searches >= EVIDENCE && 16 * self.cut_short.events < self.cut_short.searches
    }

    pub fn has_many_solutions(&self) -> bool {
        self.cut_short.searches >= EVIDENCE && 4 * self.cut_short.events > 3 * self.cut_short.searches
    }
}
