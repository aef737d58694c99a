//! Experiments whose next runs depend on what the last ones showed.
//!
//! Such a kind writes its method once, as a loop that asks for the records of one small plan after
//! another. Each plan is a *round*. With a [`Runner`](super::Runner), the loop makes the runs. With
//! [`StoredRuns`](super::StoredRuns), the same loop reads the runs from the store, and stops at the
//! first round that is incomplete. So the kind can resume and report like any other kind.

use super::error::Error;
use super::plan::Plan;

/// The records of a plan, series by series.
pub type Records<P> = Vec<Vec<<P as Plan>::Record>>;

/// A source of the records of one round after another.
pub trait Rounds {
    /// All the records of `plan`, or `None` if some record can be neither found nor made.
    fn records<P: Plan>(&mut self, plan: &P) -> Result<Option<Records<P>>, Error>;
}
