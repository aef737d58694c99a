//! Tests whether the free squares are connected, usually without visiting them all.

use crate::board::MAX_MOVES;
use crate::tour::fast::position::Position;
use crate::tour::rules::variable::SearchState;

/// Breadth-first searches over the free cells, with their buffers.
#[derive(Default)]
pub struct Connectivity {
    /// For each cell, the number of the search that reached it, from 1. It is 0 if no search did.
    labels: Vec<u8>,
    /// The cells that have a label, in the order in which they got it.
    reached: Vec<usize>,
}

impl Connectivity {
    /// Clears the labels, and makes room for those of `position`.
    pub fn clear(&mut self, position: &Position) {
        for cell in self.reached.drain(..) {
            self.labels[cell] = 0;
        }
        let cells = position.grid().fresh_cells().len();
        if self.labels.len() < cells {
            self.labels = vec![0; cells];
        }
    }

    /// Labels the free cells that can be reached from the taken `cell`. Returns the number of
    /// labelled cells.
    ///
    /// Going back along a path only adds to the cells in reach. So the labels can stay from one
    /// call to the next, and each cell is visited only once.
    pub fn spread(&mut self, position: &Position, mut cell: usize) -> usize {
        let mut done = self.reached.len();
        loop {
            for neighbour in position.unvisited_neighbours(cell) {
                if self.labels[neighbour] == 0 {
                    self.label(neighbour, 1);
                }
            }
            let Some(&next) = self.reached.get(done) else {
                return done;
            };
            cell = next;
            done += 1;
        }
    }

    /// Whether taking `cell` disconnected the free cells. They must have been connected before.
    ///
    /// A breadth-first search starts at each neighbour of `cell`. Searches that meet join into one
    /// group. Usually they all meet nearby. If they do not, one group runs out of cells when it has
    /// covered the smallest component.
    pub fn is_cut_vertex(&mut self, position: &Position, cell: usize) -> bool {
        self.clear(position);
        // For each label, the label of its group. For each group, the number of cells still to
        // expand.
        let mut group_of: [u8; MAX_MOVES + 1] = std::array::from_fn(|label| label as u8);
        let mut waiting = [1usize; MAX_MOVES + 1];
        for (label, neighbour) in (1..).zip(position.unvisited_neighbours(cell)) {
            self.label(neighbour, label);
        }
        let mut groups = self.reached.len();
        let mut done = 0;
        while groups > 1 {
            let cell = self.reached[done];
            done += 1;
            let group = group_of[usize::from(self.labels[cell])];
            for neighbour in position.unvisited_neighbours(cell) {
                let other_group = group_of[usize::from(self.labels[neighbour])];
                if other_group == 0 {
                    self.label(neighbour, group);
                    waiting[usize::from(group)] += 1;
                } else if other_group != group {
                    group_of = group_of.map(|old| if old == other_group { group } else { old });
                    waiting[usize::from(group)] += waiting[usize::from(other_group)];
                    groups -= 1;
                }
            }
            waiting[usize::from(group)] -= 1;
            if waiting[usize::from(group)] == 0 {
                break;
            }
        }
        groups > 1
    }

    #[inline]
    fn label(&mut self, cell: usize, label: u8) {
        self.labels[cell] = label;
        self.reached.push(cell);
    }
}
