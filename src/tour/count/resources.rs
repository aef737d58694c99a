//! The memory that a count may use, and the errors for a count that is too large.

use crate::board::{Board, Square};

/// The most squares, holes included, on a board whose tours are counted or listed.
pub const MAX_SQUARES: usize = 100_000;

/// The memory for a count, and who is told of its progress. Threads come from the current pool of
/// `rayon`.
#[derive(Clone, Copy)]
pub struct Resources<'a> {
    /// The most memory to take.
    pub megabytes: u64,
    /// Is told now and then what fraction of the work is done, from 0 to 1. Where several counts
    /// are made in turn, each begins again with 0.
    pub progress: &'a (dyn Fn(f64) + Sync),
}

/// Why a count was not made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TooLarge {
    /// It does not fit the limit, or the system refused the memory.
    #[error("it would need about {0} MB of memory")]
    Memory(u64),
    /// It does not fit the limit, and would take too long in parts that do.
    #[error("it would need about {megabytes} MB of memory, or else {days} days or more")]
    Slow {
        /// What it needs in one part.
        megabytes: u64,
        /// The least time that the parts are likely to take on this computer.
        days: u64,
    },
    /// A greedy rule has more walks than fit the limit. How many more there will be is not known.
    #[error(
        "it has {walks} different walks after {moves} moves, and to continue it would need \
        more memory"
    )]
    Walks {
        /// The moves that they have made.
        moves: usize,
        /// How many they are.
        walks: usize,
    },
    /// No computer could hold it.
    #[error("it would need more memory than any computer has")]
    Hopeless,
    /// The board spans more than [`MAX_SQUARES`].
    #[error("it exceeds the limit of {MAX_SQUARES} squares")]
    Squares,
}

impl Resources<'_> {
    /// A limit of `megabytes`, with no reports of progress.
    pub fn with_memory(megabytes: u64) -> Self {
        Self {
            megabytes,
            progress: &|_| (),
        }
    }

    /// Does `work`, which is one of `parts` equal parts of a job. `done` parts came before it.
    ///
    /// The progress of `work` is scaled to the progress of the whole job.
    pub fn part<T>(&self, done: usize, parts: usize, work: impl FnOnce(&Resources) -> T) -> T {
        work(&Resources {
            megabytes: self.megabytes,
            progress: &|share| (self.progress)((done as f64 + share) / parts as f64),
        })
    }

    /// A value for each place of `board`, row by row.
    ///
    /// `find` is called once for each group of `alike` starts, and the whole group gets that value.
    /// All other places get the default value.
    pub(super) fn by_start<T: Clone + Default>(
        &self,
        board: &Board,
        alike: &[Vec<Square>],
        find: impl Fn(Square, &Resources) -> Result<T, TooLarge>,
    ) -> Result<Vec<T>, TooLarge> {
        let mut values = vec![T::default(); board.area()];
        for (done, starts) in alike.iter().enumerate() {
            let value = self.part(done, alike.len(), |part| find(starts[0], part))?;
            for &start in starts {
                values[board.index(start)] = value.clone();
            }
        }
        Ok(values)
    }

    /// Refuses more `bytes` than the limit.
    pub(super) fn check(&self, bytes: f64) -> Result<(), TooLarge> {
        if bytes <= self.megabytes as f64 * MEGABYTE {
            return Ok(());
        }
        Err(TooLarge::needing(bytes))
    }
}

pub(super) const MEGABYTE: f64 = 1_048_576.0;

impl TooLarge {
    /// The refusal of a count that needs `bytes`.
    pub(super) fn needing(bytes: f64) -> Self {
        if bytes > 1e15 {
            return Self::Hopeless;
        }
        Self::Memory((bytes / MEGABYTE).ceil() as u64)
    }
}

pub(super) fn check_size(board: &Board) -> Result<(), TooLarge> {
    if board.area() > MAX_SQUARES {
        return Err(TooLarge::Squares);
    }
    Ok(())
}
