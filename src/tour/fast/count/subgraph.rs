//! The free squares that can be reached from one square, the *root*, as a small graph.

use crate::tour::fast::position::Position;

/// A set of a subgraph's vertices.
pub type Vertices = u128;

/// The most vertices in a subgraph.
pub const CAPACITY: usize = Vertices::BITS as usize;

/// The vertex at which every path starts.
pub const ROOT: usize = 0;

/// The members of `set`, lowest first.
#[inline(always)]
pub fn members(mut set: Vertices) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        if set == 0 {
            return None;
        }
        let lowest = set.trailing_zeros() as usize;
        set &= set - 1;
        Some(lowest % CAPACITY)
    })
}

/// A connected graph, with its vertices numbered outwards from the root.
#[derive(Default)]
pub struct Subgraph {
    /// The neighbours of each vertex.
    pub neighbours: Vec<Vertices>,
    /// Whether the graph holds every square that the root reaches. If not, it lacks some paths.
    pub is_whole: bool,
    /// The cell of each vertex.
    pub cells: Vec<usize>,
    /// The vertex of each cell while a subgraph is being extracted, and otherwise 0.
    vertex_of: Vec<u8>,
}

impl Subgraph {
    /// Rebuilds the graph by breadth-first search from the taken cell `root`. The first move must
    /// be one of `moves`, which has a bit for each move index. The graph keeps the nearest
    /// [`CAPACITY`] squares.
    pub fn extract(&mut self, position: &Position, root: usize, moves: u32) {
        let grid = position.grid();
        if self.vertex_of.len() < grid.fresh_cells().len() {
            self.vertex_of = vec![0; grid.fresh_cells().len()];
        }
        self.cells.splice(.., [root]);
        self.neighbours.splice(.., [0]);
        self.is_whole = true;
        let mut vertex = ROOT;
        while let Some(&cell) = self.cells.get(vertex) {
            let free_moves = if vertex == ROOT {
                moves
            } else {
                position.free_moves(cell)
            };
            for move_index in members(free_moves.into()) {
                match self.vertex_at(grid.target(cell, move_index)) {
                    Some(other) => {
                        self.neighbours[vertex] |= 1 << other;
                        self.neighbours[other] |= 1 << vertex;
                    }
                    None => self.is_whole = false,
                }
            }
            vertex += 1;
        }
        for &cell in &self.cells {
            self.vertex_of[cell] = 0;
        }
    }

    /// The vertex of the free `cell`. A new cell gets a vertex if there is room.
    #[inline]
    fn vertex_at(&mut self, cell: usize) -> Option<usize> {
        if self.vertex_of[cell] == 0 && self.cells.len() < CAPACITY {
            self.vertex_of[cell] = self.cells.len() as u8;
            self.cells.push(cell);
            self.neighbours.push(0);
        }
        Some(self.vertex_of[cell].into()).filter(|&vertex| vertex != ROOT)
    }

    pub fn len(&self) -> usize {
        self.neighbours.len()
    }

    /// A rough guess at the paths from the root.
    pub fn guess(&self) -> f64 {
        let degrees: u32 = self.neighbours.iter().map(|set| set.count_ones()).sum();
        super::estimate::guess(self.len(), degrees as usize / 2, 3)
    }

    /// Counts the paths from the root one by one. It stops soon after the count passes `budget`.
    pub fn walk(&self, budget: u64) -> u64 {
        fn onward(
            neighbours: &[Vertices],
            free_moves: Vertices,
            free: Vertices,
            mut paths: u64,
            budget: u64,
        ) -> u64 {
            paths += u64::from(free_moves.count_ones());
            for vertex in members(free_moves) {
                let free_moves = neighbours[vertex] & free;
                if free_moves != 0 && paths <= budget {
                    paths = onward(neighbours, free_moves, free ^ 1 << vertex, paths, budget);
                }
            }
            paths
        }
        onward(
            &self.neighbours,
            self.neighbours[ROOT],
            !(1 << ROOT),
            0,
            budget,
        )
    }
}
