//! Why an experiment gave no results.

use super::store::StoreError;
use crate::disk::DiskError;
use crate::input::diagnostic::Diagnostic;

/// Why an experiment gave no results.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Its definition is not valid.
    #[error(transparent)]
    Definition(#[from] Diagnostic),
    /// Its results folder cannot be used.
    #[error(transparent)]
    Store(#[from] StoreError),
    /// Its threads could not be started.
    #[error("cannot start the threads: {0}")]
    Threads(String),
    /// A chart or a PDF could not be made.
    #[error("{0}")]
    Picture(String),
    /// It was cancelled. In a folder, the finished runs are saved.
    #[error("the experiment was cancelled")]
    Cancelled,
}

impl From<DiskError> for Error {
    fn from(error: DiskError) -> Self {
        Self::Store(error.into())
    }
}
