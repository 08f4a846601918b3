//! State that sees a run's rows in input order.

use crate::report::Stats;
use crate::support::error::Result;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Route {
    Drop,
    /// To the output with this index.
    Write(usize),
    /// Holds it in this slot, in place of any other. At the end, the held rows go to the one output,
    /// in input order. Slots are first used in ascending order.
    Hold(usize),
}

/// Decides where each row goes. Without one, every row goes to every output.
pub(crate) trait Router {
    /// For the row that was emitted with this key.
    fn route(&mut self, key: &[u8]) -> Result<Route>;

    /// Adds its counts to the report, once the run is over.
    fn tally(&self, _stats: &mut Stats) {}

    /// Once the run is over.
    fn warning(&self) -> Option<String> {
        None
    }
}
