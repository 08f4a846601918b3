//! State that sees a run's rows in input order.

use crate::report::Stats;
use crate::support::error::Result;

/// Decides where each row goes. Without one, every row goes to every output.
pub(crate) trait Router {
    /// The index of the output for the row that was emitted with this key, or `None` to drop it.
    fn route(&mut self, key: &[u8]) -> Result<Option<usize>>;

    /// Adds its counts to the report, once the run is over.
    fn tally(&self, _stats: &mut Stats) {}
}
