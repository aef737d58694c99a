//! Sharing memory among runs, however many threads there are. It changes only when they run.

use std::sync::{Condvar, Mutex};

const UNPOISONED: &str = "nothing panics while it holds a pool";

/// Megabytes that runs borrow.
pub struct Pool {
    free: Mutex<u64>,
    returned: Condvar,
}

/// Megabytes of a pool, which go back when this is dropped.
pub struct Loan<'a> {
    pool: &'a Pool,
    megabytes: u64,
}

impl Pool {
    pub const fn new(megabytes: u64) -> Self {
        Self {
            free: Mutex::new(megabytes),
            returned: Condvar::new(),
        }
    }

    /// A loan, if so much is free now.
    pub fn lend_at_once(&self, megabytes: u64) -> Option<Loan<'_>> {
        let mut free = self.free.lock().expect(UNPOISONED);
        *free = free.checked_sub(megabytes)?;
        Some(Loan {
            pool: self,
            megabytes,
        })
    }

    /// Waits until so much is free, which must be no more than the whole pool.
    pub fn lend(&self, megabytes: u64) -> Loan<'_> {
        let free = self.free.lock().expect(UNPOISONED);
        let free = self.returned.wait_while(free, |free| *free < megabytes);
        *free.expect(UNPOISONED) -= megabytes;
        Loan {
            pool: self,
            megabytes,
        }
    }
}

impl Drop for Loan<'_> {
    fn drop(&mut self) {
        *self.pool.free.lock().expect(UNPOISONED) += self.megabytes;
        self.pool.returned.notify_all();
    }
}
