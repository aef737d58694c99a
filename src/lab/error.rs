//! Why an experiment gave no results.

use super::store::StoreError;
use crate::disk::DiskError;
use crate::input::diagnostic::Diagnostic;

/// Why an experiment gave no results.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The experiment's definition is not valid.
    #[error(transparent)]
    Definition(#[from] Diagnostic),
    /// The results folder cannot be used.
    #[error(transparent)]
    Store(#[from] StoreError),
    /// The threads could not be started.
    #[error("cannot start the threads: {0}")]
    Threads(String),
    /// A chart or a PDF could not be made.
    #[error("{0}")]
    Picture(String),
    /// The experiment was cancelled. In a folder, the finished runs are saved.
    #[error("the experiment was cancelled")]
    Cancelled,
}

impl From<DiskError> for Error {
    fn from(error: DiskError) -> Self {
        Self::Store(error.into())
    }
}
