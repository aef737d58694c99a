//! The knight's tour of any rectangle, built from the tours of a few small blocks.
//!
//! A search tours a *core* of at most 17x17 around the start. The rest of the board is cut into
//! blocks that are eight squares long. A *chain* of blocks leads from the core to each edge of the
//! board. Every block above or below the core has two more chains, to its left and its right.
//!
//! ```text
//! [ ]-[ ]-[    ]-[ ]
//!            |
//! [ ]-[ ]-[core]-[ ]
//!            |
//! [ ]-[ ]-[    ]-[ ]
//! ```
//!
//! A block hangs on a *hook*, which is a move from a corner of its parent block. Instead of making
//! that move, the knight enters the block, covers it, and lands where the move would have led.
//! On the way the knight meets the block's own hook, and so covers the next block too.
//!
//! All the blocks of a chain are alike. So at most seven small searches serve any board, and the
//! rest of the work is copying moves.

use std::ops::RangeInclusive;

use super::exhaustive::Exhaustive;
use super::route::move_between;
use super::{Reasonable, Route};
use crate::board::{MoveGraph, Square, Step};

/// The length of a block. It is even, so that every block begins on the same colour.
const BLOCK_LENGTH: u32 = 8;

/// The shortest core of a board that is cut into blocks. Below this length, some thin boards have
/// exceptions: 3x8, for example, has no closed tour.
const SHORTEST_CORE: u32 = 10;

const UP: Step = Step::new(-1, 0);
const DOWN: Step = Step::new(1, 0);
const LEFT: Step = Step::new(0, -1);
const RIGHT: Step = Step::new(0, 1);

/// A tour from `start`, which must be reasonable. It is closed if the board has a closed tour.
pub(super) fn tour(graph: &MoveGraph, reasonable: &Reasonable, start: Square) -> Route {
    let board = graph.board();
    let core = Rectangle {
        rows: core_span(start.row, board.rows()),
        cols: core_span(start.col, board.cols()),
    };
    let chains = Chain::on_sides(graph, &core, &[UP, DOWN, LEFT, RIGHT]);
    let hooks: Vec<Hook> = chains.iter().map(|chain| chain.hook).collect();
    let squares = core.squares().collect();
    let is_closed = reasonable.obstacle_to_closing().is_none();
    let search = if is_closed {
        Exhaustive::closed(graph, squares, start)
    } else {
        Exhaustive::open(graph, squares, start, |end| reasonable.may_end(start, end))
    };
    let mut path = (search.requiring(&hooks).finish()).expect("every core has a tour");
    // The move that closes the core's tour may be a hook, whose chain then comes last.
    if is_closed {
        path.push(start);
    }
    let mut moves = Vec::with_capacity(board.area());
    append_moves(graph, &path, &chains, &mut moves);
    moves.truncate(board.area() - 1);
    Route::new(graph, start, moves)
}

/// The rows (or columns) of the core, on a board that has `size` of them.
///
/// Whole blocks fit before and after the core. The start is on line `start`, which is kept off
/// the sides that have hooks.
fn core_span(start: u32, size: u32) -> RangeInclusive<u32> {
    let mut before = start.saturating_sub(2) / BLOCK_LENGTH;
    let mut after = (size - start).saturating_sub(1) / BLOCK_LENGTH;
    while before + after > 0 && size - BLOCK_LENGTH * (before + after) < SHORTEST_CORE {
        if before > after {
            before -= 1;
        } else {
            after -= 1;
        }
    }
    1 + BLOCK_LENGTH * before..=size - BLOCK_LENGTH * after
}

/// A corner of a block, and the square of the block that is one move away and next to one side.
type Hook = [Square; 2];

/// A rectangle within the board.
struct Rectangle {
    rows: RangeInclusive<u32>,
    cols: RangeInclusive<u32>,
}

impl Rectangle {
    fn squares(&self) -> impl Iterator<Item = Square> + '_ {
        (self.rows.clone()).flat_map(|row| self.cols.clone().map(move |col| Square::new(row, col)))
    }

    /// The block that lies against this one on `side`.
    fn beside(&self, side: Step) -> Self {
        let next = |span: &RangeInclusive<u32>, direction| match direction {
            0 => span.clone(),
            1 => span.end() + 1..=span.end() + BLOCK_LENGTH,
            _ => span.start() - BLOCK_LENGTH..=span.start() - 1,
        };
        Self {
            rows: next(&self.rows, side.down),
            cols: next(&self.cols, side.right),
        }
    }

    /// How many blocks fit between this one and the edge of the board on `side`.
    fn blocks_to_edge(&self, graph: &MoveGraph, side: Step) -> u32 {
        let lines = match side {
            UP => self.rows.start() - 1,
            DOWN => graph.board().rows() - self.rows.end(),
            LEFT => self.cols.start() - 1,
            _ => graph.board().cols() - self.cols.end(),
        };
        lines / BLOCK_LENGTH
    }

    /// The hooks at the two corners of `side`.
    fn hooks(&self, side: Step) -> [Hook; 2] {
        [true, false].map(|is_first_corner| {
            // The corner's row (or column), and how far the hook goes from there into the block.
            let corner_line = |span: &RangeInclusive<u32>, direction: i32| match direction {
                0 if is_first_corner => (*span.start(), 2),
                0 => (*span.end(), -2),
                1 => (*span.end(), -1),
                _ => (*span.start(), 1),
            };
            let (row, down) = corner_line(&self.rows, side.down);
            let (col, right) = corner_line(&self.cols, side.right);
            let corner = Square::new(row, col);
            [corner, corner.after(Step::new(down, right))]
        })
    }
}

/// A line of equal blocks. Each block hangs on the block before it.
struct Chain {
    /// Where the first block hangs.
    hook: Hook,
    blocks: u32,
    /// The two ways through a block: for a knight that comes from the hook's corner, and in
    /// reverse.
    passages: [Passage; 2],
    /// Whether the knight passes through each block in the opposite direction to the block before.
    alternates: bool,
}

/// The moves through a block: before its hook, along the hook, and after it.
struct Passage {
    outward: Vec<u8>,
    hook: u8,
    homeward: Vec<u8>,
}

impl Passage {
    /// The moves along `path`, which passes `hook`, with a detour into each of the `branches`.
    fn new(graph: &MoveGraph, path: &[Square], hook: Hook, branches: &[Chain]) -> Self {
        let before_hook = path.iter().take_while(|square| !hook.contains(square));
        let (outward, homeward) = path.split_at(before_hook.count() + 1);
        let mut passage = Self {
            outward: Vec::new(),
            hook: move_between(graph, outward[outward.len() - 1], homeward[0]),
            homeward: Vec::new(),
        };
        append_moves(graph, outward, branches, &mut passage.outward);
        append_moves(graph, homeward, branches, &mut passage.homeward);
        passage
    }
}

impl Chain {
    /// The chains that cover the board beyond these `sides` of `parent`.
    fn on_sides(graph: &MoveGraph, parent: &Rectangle, sides: &[Step]) -> Vec<Self> {
        let mut chains = Vec::new();
        for &side in sides
            .iter()
            .filter(|&&side| parent.blocks_to_edge(graph, side) > 0)
        {
            let block = parent.beside(side);
            let hooks = parent.hooks(side);
            let [first, last] = hooks.map(|[corner, _]| line_across(corner, side));
            if last - first + 1 != 4 {
                chains.push(Self::new(graph, &block, side, hooks[0], |_| true));
                continue;
            }
            // A block that is four lines wide falls into two halves, which a tour covers one after
            // the other. A half is the outer squares of one colour and the inner squares of the
            // other colour. Each half needs its own chain.
            chains.extend(hooks.map(|hook| {
                Self::new(graph, &block, side, hook, |square| {
                    let is_outer = [first, last].contains(&line_across(square, side));
                    is_outer == (square.has_corner_colour() == hook[0].has_corner_colour())
                })
            }));
        }
        chains
    }

    /// The chain that begins with `block`, and visits those of its squares that it `covers`.
    fn new(
        graph: &MoveGraph,
        block: &Rectangle,
        side: Step,
        hook: Hook,
        covers: impl Fn(Square) -> bool,
    ) -> Self {
        let branches = match side {
            UP | DOWN => Self::on_sides(graph, block, &[LEFT, RIGHT]),
            _ => Vec::new(),
        };
        let shift = Step::new(
            side.down * BLOCK_LENGTH as i32,
            side.right * BLOCK_LENGTH as i32,
        );
        let next_hook = hook.map(|square| square.after(shift));
        let mut hooks = vec![hook, next_hook];
        hooks.extend(branches.iter().map(|branch| branch.hook));

        // The detour and the move that it replaces make a closed tour.
        let squares = block.squares().filter(|&square| covers(square)).chain(hook);
        let search = Exhaustive::closed(graph, squares.collect(), hook[0]);
        let mut path = (search.requiring(&hooks).finish()).expect("every block has a detour");
        if path[1] == hook[1] {
            path[1..].reverse();
        }
        let alternates = !path.windows(2).any(|pair| pair == next_hook);
        let forward = Passage::new(graph, &path, next_hook, &branches);
        path.reverse();
        let backward = Passage::new(graph, &path, next_hook, &branches);
        Self {
            hook,
            blocks: 1 + block.blocks_to_edge(graph, side),
            passages: [forward, backward],
            alternates,
        }
    }

    /// Appends the moves of the whole detour, for a knight that meets the hook at `from`.
    fn append_detour(&self, from: Square, moves: &mut Vec<u8>) {
        let passage = |block: u32| {
            let is_turned = self.alternates && block % 2 == 1;
            &self.passages[usize::from((from != self.hook[0]) != is_turned)]
        };
        for block in 0..self.blocks {
            moves.extend(&passage(block).outward);
        }
        moves.push(passage(self.blocks - 1).hook);
        for block in (0..self.blocks).rev() {
            moves.extend(&passage(block).homeward);
        }
    }
}

/// The row of `square` for a chain that leads left or right. Otherwise its column.
fn line_across(square: Square, side: Step) -> u32 {
    if side.down == 0 {
        square.row
    } else {
        square.col
    }
}

/// Appends the moves along `path`, with a detour wherever it meets the hook of one of `chains`.
fn append_moves(graph: &MoveGraph, path: &[Square], chains: &[Chain], moves: &mut Vec<u8>) {
    for &[from, to] in path.array_windows() {
        let hangs_here = |chain: &&Chain| chain.hook == [from, to] || chain.hook == [to, from];
        match chains.iter().find(hangs_here) {
            Some(chain) => chain.append_detour(from, moves),
            None => moves.push(move_between(graph, from, to)),
        }
    }
}
