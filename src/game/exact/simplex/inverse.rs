//! The inverse of a simplex basis, stored as a dense matrix and updated at each pivot.
//!
//! A row of the inverse is called a *line*, to tell it from a row of the linear program.

use crate::game::exact::budget::Budget;

/// The entries of a vector that are not zero, each with its place.
pub type Entries = Vec<(u32, f64)>;

/// A smaller number is a zero with a rounding error.
const ZERO_TOLERANCE: f64 = 1e-11;

/// For each entry, a dense pass over a line is this many times faster than a sparse pass.
const DENSE_SPEEDUP: usize = 4;

pub fn sparse(dense: &[f64]) -> Entries {
    let mut entries = vec![(0, 0.0); dense.len() + 1];
    let mut count = 0;
    // Writing every entry, and stepping past only those that count, needs no branch.
    for (place, &entry) in (0..).zip(dense) {
        entries[count] = (place, entry);
        count += usize::from(entry.abs() > ZERO_TOLERANCE);
    }
    entries.truncate(count);
    entries
}

/// Keeps the items that `keep` marks.
pub fn retain_marked<T>(items: &mut Vec<T>, keep: &[bool]) {
    let mut keep = keep.iter();
    items.retain(|_| keep.next() == Some(&true));
}

/// A square matrix with a line for each basic variable, and in it an entry for each row.
#[derive(Clone, Default)]
pub struct Inverse {
    lines: Vec<Vec<f64>>,
    /// Each line's squared length: the weights of dual steepest edge.
    weights: Vec<f64>,
}

impl Inverse {
    /// The inverse when the basic variables are the sums of the `count` rows.
    pub fn of_rows(count: usize) -> Self {
        let mut lines = vec![vec![0.0; count]; count];
        for (place, line) in lines.iter_mut().enumerate() {
            line[place] = -1.0;
        }
        let weights = vec![1.0; count];
        Self { lines, weights }
    }

    pub fn line(&self, line: usize) -> Entries {
        sparse(&self.lines[line])
    }

    #[inline]
    pub fn weight(&self, line: usize) -> f64 {
        self.weights[line]
    }

    pub fn times(&self, column: &Entries, budget: &Budget) -> Entries {
        budget.spend(self.lines.len() * (column.len() + 4));
        let product = |line: &Vec<f64>| {
            let term = |&(row, entry): &(u32, f64)| line[row as usize] * entry;
            column.iter().map(term).sum()
        };
        sparse(&self.lines.iter().map(product).collect::<Vec<f64>>())
    }

    /// Updates the inverse after a new basic variable takes over `line`.
    ///
    /// `direction` is the inverse times that variable's column. `pivot` is its entry on `line`.
    pub fn replace(&mut self, line: usize, pivot: f64, direction: &Entries, budget: &Budget) {
        for entry in &mut self.lines[line] {
            *entry /= pivot;
        }
        let new = std::mem::take(&mut self.lines[line]);
        let entries = sparse(&new);
        let weight: f64 = entries.iter().map(|(_, entry)| entry * entry).sum();
        let work = entries.len().min(new.len() / DENSE_SPEEDUP);
        budget.spend(work * direction.len());
        for &(other, factor) in direction.iter().filter(|entry| entry.0 as usize != line) {
            let old = &mut self.lines[other as usize];
            let old_weight = &mut self.weights[other as usize];
            *old_weight = if work < entries.len() {
                subtract_dense(old, factor, &new)
            } else {
                let overlap = subtract_sparse(old, factor, &entries);
                (*old_weight + factor * (factor * weight - 2.0 * overlap)).max(1e-3)
            };
        }
        self.lines[line] = new;
        self.weights[line] = weight;
    }

    /// Like `clone`, but into memory that is already there.
    pub fn copy_from(&mut self, other: &Self) {
        self.lines.clone_from(&other.lines);
        self.weights.clone_from(&other.weights);
    }

    /// Adds a row whose sum is basic. `factors` are its entries for the other basic variables.
    pub fn grow(&mut self, factors: impl Iterator<Item = f64>) {
        let mut new = vec![0.0; self.lines.len()];
        for (line, factor) in self.lines.iter_mut().zip(factors) {
            if factor != 0.0 {
                for (sum, entry) in new.iter_mut().zip(&*line) {
                    *sum += factor * entry;
                }
            }
            line.push(0.0);
        }
        new.push(-1.0);
        self.weights
            .push(new.iter().map(|entry| entry * entry).sum());
        self.lines.push(new);
    }

    /// Removes rows whose sums are basic, along with their lines.
    pub fn shrink(&mut self, keep_lines: &[bool], keep_rows: &[bool]) {
        retain_marked(&mut self.lines, keep_lines);
        retain_marked(&mut self.weights, keep_lines);
        for line in &mut self.lines {
            retain_marked(line, keep_rows);
        }
    }
}

/// Subtracts `factor` times `new` from `line`, and returns the squared length of the result.
///
/// This takes half of the solver's time. Wider vectors do the same operations in the same order.
#[multiversion::multiversion(targets("x86_64+avx"))]
fn subtract_dense(line: &mut [f64], factor: f64, new: &[f64]) -> f64 {
    subtract_in_lanes(line, factor, new)
}

#[inline(always)]
fn subtract_in_lanes(line: &mut [f64], factor: f64, new: &[f64]) -> f64 {
    // Separate sums let the compiler use vector instructions, and fix the order of the additions.
    let mut sums = [0.0; 8];
    let mut subtract = |line: &mut [f64], new: &[f64]| {
        for ((entry, new), sum) in line.iter_mut().zip(new).zip(&mut sums) {
            *entry -= factor * new;
            *sum += *entry * *entry;
        }
    };
    let (chunks, rest) = line.as_chunks_mut::<8>();
    let (new_chunks, new_rest) = new.as_chunks::<8>();
    for (chunk, new) in chunks.iter_mut().zip(new_chunks) {
        subtract(chunk, new);
    }
    let squares = rest.iter_mut().zip(new_rest).map(|(entry, new)| {
        *entry -= factor * new;
        *entry * *entry
    });
    squares.chain(sums).sum()
}

/// Subtracts `factor` times `new` from `line`. Returns the dot product of `new` and the old line.
fn subtract_sparse(line: &mut [f64], factor: f64, new: &Entries) -> f64 {
    let mut overlap = 0.0;
    for &(row, entry) in new {
        overlap += line[row as usize] * entry;
        line[row as usize] -= factor * entry;
    }
    overlap
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::seed::Seed;

    #[test]
    fn every_way_of_subtracting_gives_the_same_bits() {
        let mut stream = Seed::new(1).stream();
        for length in 0..40 {
            let [line, new] =
                [(); 2].map(|()| (0..length).map(|_| stream.fraction()).collect::<Vec<_>>());
            let [mut fastest, mut portable, mut picked] = [(); 3].map(|()| line.clone());
            let weight = subtract_dense(&mut fastest, 0.3, &new);
            assert_eq!(weight, subtract_in_lanes(&mut portable, 0.3, &new));
            subtract_sparse(&mut picked, 0.3, &sparse(&new));
            assert!(fastest == portable && fastest == picked);
        }
    }
}
