//! State that sees a run's rows in input order.

use crate::report::Stats;
use crate::support::error::Result;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Route {
    Drop,
    /// To the output with this index.
    Write(usize),
    /// Holds it until [`Router::thin_out`] drops it. At the end, the held rows go to the first output.
    /// A router that holds rows writes none before then.
    Hold,
}

/// Decides where each row goes. Without one, every row goes to every output.
pub(crate) trait Router {
    /// For the row that was emitted with this key.
    fn route(&mut self, key: &[u8]) -> Result<Route>;

    /// Asked after each chunk, and at the end: which of the held rows stay, unless all do.
    fn thin_out(&mut self, _is_at_end: bool) -> Option<Vec<bool>> {
        None
    }

    /// Asked after each chunk, with how many records there have been: whether it wants no more.
    fn ends_run(&mut self, _records: u64) -> bool {
        false
    }

    /// For one that ends its run: how many rows it has written, and of how many.
    fn progress(&self) -> Option<(u64, u64)> {
        None
    }

    /// Why it ended its run with too few rows, if it did.
    fn shortfall(&self) -> Option<String> {
        None
    }

    /// Adds its counts to the report, once the run is over.
    fn tally(&self, _stats: &mut Stats) {}

    /// Once the run is over.
    fn warning(&self) -> Option<String> {
        None
    }
}
