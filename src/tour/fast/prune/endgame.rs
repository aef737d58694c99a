//! Counts the calls of a pruned subtree in the *endgame*, when at most 64 squares are left.
//!
//! A set of squares is the bits of a word. The order of the moves does not change the size of a
//! dead subtree, so the moves are not sorted. Both pruning tests are made for all the children of a
//! call at once. So most calls are counted and never made.
//!
//! Many paths cover the same squares and end on the same square. A transposition table counts the
//! calls below such paths only once.

use crate::tour::Prune;
use crate::tour::bits::ones;
use crate::tour::fast::position::Position;

type Vertices = u64;

/// The most squares of an endgame.
pub const CAPACITY: usize = Vertices::BITS as usize;

const TABLE_BITS: u32 = 16;

/// With fewer free squares than this, searching a subtree is faster than looking it up.
const FEWEST_TO_REMEMBER: u32 = 12;

/// An entry of the transposition table: the `calls` below a call that has these `moves` into these
/// `free` vertices.
#[derive(Clone, Copy, Default)]
struct Transposition {
    free: Vertices,
    moves: Vertices,
    generation: u64,
    calls: u64,
}

/// The last squares of a board as a small graph.
pub struct Endgame {
    /// The cell of each vertex, in order.
    cells: Vec<usize>,
    neighbours: [Vertices; CAPACITY],
    /// A lookup table for [`Self::spread`]. Entry `[i][byte]` holds the neighbours of the vertices
    /// in a set whose byte `i` is `byte`.
    neighbours_by_byte: Box<[[Vertices; 256]; 8]>,
    /// The start's neighbours, if the tour must close.
    closing: Option<Vertices>,
    prune: Prune,
    table: Vec<Transposition>,
    /// This number rises with each new graph. A table entry with another number is stale.
    generation: u64,
    /// The nodes that may still be expanded.
    budget: u64,
}

impl Default for Endgame {
    fn default() -> Self {
        Self {
            cells: Vec::new(),
            neighbours: [0; CAPACITY],
            neighbours_by_byte: bytemuck::zeroed_box(),
            closing: None,
            prune: Prune::NONE,
            table: Vec::new(),
            generation: 0,
            budget: 0,
        }
    }
}

impl Endgame {
    /// Rebuilds the graph from the free cells and from as many cells of `path` as fit. `path`
    /// begins with its last cell.
    pub fn load(&mut self, position: &Position, path: impl Iterator<Item = usize>, start: usize) {
        let grid = position.grid();
        self.cells.clear();
        self.cells
            .extend(position.free_cells().chain(path).take(CAPACITY));
        self.cells.sort_unstable();
        let neighbours_of = |cell: usize| {
            let mut set: Vertices = 0;
            for &offset in grid.offsets() {
                if let Ok(vertex) = self.cells.binary_search(&cell.wrapping_add_signed(offset)) {
                    set |= 1 << vertex;
                }
            }
            set
        };
        for (neighbours, &cell) in self.neighbours.iter_mut().zip(&self.cells) {
            *neighbours = neighbours_of(cell);
        }
        self.closing = grid.setup().is_closed().then(|| neighbours_of(start));
        self.prune = grid.setup().heuristic().prune();
        if self.prune.disconnected {
            for (sets, neighbours) in self
                .neighbours_by_byte
                .iter_mut()
                .zip(self.neighbours.chunks(8))
            {
                for byte in 1..256usize {
                    sets[byte] =
                        sets[byte & (byte - 1)] | neighbours[byte.trailing_zeros() as usize];
                }
            }
        }
        self.table.resize(1 << TABLE_BITS, Transposition::default());
        self.generation += 1;
    }

    /// Counts the calls below the call of `cell`, which has just been entered and is not pruned.
    /// Returns `None` if the subtree holds a tour, or if the `budget` of nodes runs out.
    pub fn calls_below(
        &mut self,
        position: &Position,
        cell: usize,
        budget: &mut u64,
    ) -> Option<u64> {
        let add = |set: Vertices, &cell: &usize| set << 1 | Vertices::from(position.is_free(cell));
        let free = self.cells.iter().rfold(0, add);
        let here = self.cells.binary_search(&cell).expect("the cell is loaded");
        let mut ends = 0;
        if self.prune.dead_ends {
            ends = self.short_of_links(free, free);
        }
        self.budget = *budget;
        let calls = count_calls_below(self, self.neighbours[here] & free, free, ends);
        *budget = self.budget;
        calls
    }

    /// Those of `vertices` that have fewer than two links after the next move. A *link* is an edge
    /// to a `free` vertex, or to the start of a closed tour.
    #[inline(always)]
    fn short_of_links(&self, vertices: Vertices, free: Vertices) -> Vertices {
        let closing = self.closing.unwrap_or(0);
        ones(vertices).fold(0, |short, vertex| {
            let links =
                (self.neighbours[vertex] & free).count_ones() + (closing >> vertex & 1) as u32;
            short | Vertices::from(links < 2) << vertex
        })
    }

    /// Whether all of `moves` reach each other within `free`.
    #[inline(always)]
    fn are_connected(&self, moves: Vertices, free: Vertices) -> bool {
        let first = moves.trailing_zeros() as usize % CAPACITY;
        let mut reached = 1 << first | self.neighbours[first] & free;
        while moves & !reached != 0 {
            // Two steps at a time halve the branches, which no processor can predict.
            let further = self.spread(self.spread(reached, free), free);
            if further == reached {
                return false;
            }
            reached = further;
        }
        true
    }

    /// `set` with its `free` neighbours.
    #[inline(always)]
    fn spread(&self, set: Vertices, free: Vertices) -> Vertices {
        let bytes = self.neighbours_by_byte.iter().zip(set.to_le_bytes());
        set | free & bytes.fold(0, |all, (sets, byte)| all | sets[usize::from(byte)])
    }
}

/// Counts the calls below a call that is not pruned, and that has these `moves` into the `free`
/// vertices. `ends` holds the free vertices that are short of links, but may lack some vertices of
/// `moves`.
#[multiversion::multiversion(targets("x86_64+bmi1+bmi2+popcnt"))]
fn count_calls_below(
    endgame: &mut Endgame,
    mut moves: Vertices,
    mut free: Vertices,
    mut ends: Vertices,
) -> Option<u64> {
    let mut calls = 0u64;
    // While pruning leaves only one child, a loop can follow that child without recursion.
    let live = loop {
        endgame.budget = endgame.budget.checked_sub(1)?;
        calls += u64::from(moves.count_ones());
        if free.is_power_of_two() {
            let is_tour = moves & endgame.closing.unwrap_or(free) != 0;
            return (!is_tour).then_some(calls);
        }
        // Suppose that a candidate has no free neighbour. Entering it is a dead end, and after any
        // other move it is out of reach.
        if ones(moves).any(|vertex| endgame.neighbours[vertex] & free == 0) {
            return Some(calls);
        }
        let mut live = moves;
        if endgame.prune.dead_ends {
            ends |= endgame.short_of_links(moves, free);
            let allowed = u32::from(endgame.closing.is_none());
            if ends.count_ones() > allowed + 1 {
                live = 0;
            } else if ends.count_ones() > allowed {
                live &= ends;
            }
        }
        if live == 0 || endgame.prune.disconnected && !endgame.are_connected(moves, free) {
            return Some(calls);
        }
        if !live.is_power_of_two() {
            break live;
        }
        free ^= live;
        ends &= free;
        moves = endgame.neighbours[live.trailing_zeros() as usize] & free;
    };
    let hash = (free ^ moves.rotate_left(29)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let place = (hash >> (64 - TABLE_BITS)) as usize;
    let generation = endgame.generation;
    let remembers = free.count_ones() >= FEWEST_TO_REMEMBER;
    if remembers {
        let entry = &endgame.table[place];
        if (entry.free, entry.moves, entry.generation) == (free, moves, generation) {
            return Some(calls.saturating_add(entry.calls));
        }
    }
    let mut deeper = 0u64;
    for vertex in ones(live) {
        let rest = free ^ 1 << vertex;
        let more = count_calls_below(
            endgame,
            endgame.neighbours[vertex] & rest,
            rest,
            ends & rest,
        )?;
        deeper = deeper.saturating_add(more);
    }
    if remembers {
        endgame.table[place] = Transposition {
            free,
            moves,
            generation,
            calls: deeper,
        };
    }
    Some(calls.saturating_add(deeper))
}
