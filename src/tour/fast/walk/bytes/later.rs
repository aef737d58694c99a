//! The *later* keys: those that are not packed. They can be any keys at all. Each is evaluated only
//! in the lanes that still have a tie.

use bytemuck::cast;

use super::lane::{Lane, LaneSet};
use super::state::WalkState;
use super::targets::{Aggregate, Targets};
use crate::expression::{BLOCK, Block, Columns, Program};
use crate::tour::fast::grid::TAKEN;
use crate::tour::fast::walk::input::{Input, Shared};
use crate::tour::fast::walk::vector::Vector;

/// In each of the `tied` lanes, keeps only those `best` moves that `key` sorts first. Returns the
/// lanes that are still tied.
///
/// # Safety
///
/// The lanes must have just entered their squares, and be of a style with this `key` and a piece
/// that `T` serves. `tied` must be some of them. The processor must have `V`'s instructions.
#[inline(always)]
pub unsafe fn narrow<V: Vector, T: Targets>(
    key: &Program<Input>,
    lanes: &mut [Lane],
    tied: LaneSet,
    columns: &mut Columns,
) -> LaneSet {
    let mut still_tied = LaneSet::default();
    // SAFETY: Passed on from the caller.
    unsafe {
        let values = evaluate::<V>(key, columns, tied.len() * T::BLOCKS, &mut |&input, out| {
            V::compiled(
                #[inline(always)]
                || fill::<V, T>(input, lanes, tied, out),
            );
        });
        let mut values = values.as_ptr();
        for index in tied {
            let lane = lanes.get_unchecked_mut(index);
            lane.best = least_among::<V>(std::slice::from_raw_parts(values, T::BLOCKS), lane.best);
            values = values.add(T::BLOCKS);
            still_tied.add_if(lane.is_tied(), index);
        }
    }
    still_tied
}

/// Runs `key`. The arithmetic is compiled once for each set of instructions, whatever the piece.
#[inline(always)]
unsafe fn evaluate<'c, V: Vector>(
    key: &Program<Input>,
    columns: &'c mut Columns,
    count: usize,
    fill: &mut dyn FnMut(&Input, &mut [Block]),
) -> &'c [Block] {
    // SAFETY: The caller vouches for the instructions.
    unsafe {
        V::compiled(
            #[inline(always)]
            move || key.run(columns, count, fill),
        )
    }
}

/// Those of the moves `among` whose value sorts first.
#[inline(always)]
unsafe fn least_among<V: Vector>(values: &[Block], among: u32) -> u32 {
    let mut least = f64::INFINITY;
    let mut places = 0;
    // SAFETY: The caller vouches for the instructions.
    unsafe {
        for (block, values) in values.iter().enumerate() {
            let block_least = V::least_value(values, (among >> (BLOCK * block)) as u8);
            least = if block > 0 && least < block_least {
                least
            } else {
                block_least
            };
        }
        for (block, values) in values.iter().enumerate() {
            places |= u32::from(V::places_of_value(values, least)) << (BLOCK * block);
        }
    }
    // If no value is a number, all are NaN, and all the moves stay tied.
    let best = places & among;
    if best == 0 { among } else { best }
}

/// Writes the value of `input` for each move of the `tied` lanes. Only their `best` moves matter.
#[inline(always)]
unsafe fn fill<V: Vector, T: Targets>(
    input: Input,
    lanes: &[Lane],
    tied: LaneSet,
    out: &mut [Block],
) {
    // Each input gets a loop of its own.
    macro_rules! by_block {
        (|$lane:ident, $block:ident| $values:expr) => {{
            let mut out = out.as_mut_ptr();
            for index in tied {
                let $lane = lanes.get_unchecked(index);
                for $block in 0..T::BLOCKS {
                    *out = $values;
                    out = out.add(1);
                }
            }
        }};
    }
    macro_rules! by_move {
        (|$lane:ident, $index:ident| $value:expr) => {
            by_block!(|$lane, block| {
                let mut values = [0.0; BLOCK];
                for (place, value) in values.iter_mut().enumerate() {
                    let $index = block * BLOCK + place;
                    if $index < T::MOVES {
                        *value = $value;
                    }
                }
                values
            })
        };
    }
    // SAFETY: Passed on from the caller. `out` has the blocks of every tied lane. A lane has the
    // parts that its style's programs name, and a table has a value for every cell.
    unsafe {
        match input {
            Input::Degree => by_block!(|lane, block| widen(lane.targets[block], 8)),
            Input::Lookahead => {
                by_block!(|lane, block| aggregate::<V, T>(lane, block, Aggregate::Sum))
            }
            Input::Least => {
                by_block!(|lane, block| aggregate::<V, T>(lane, block, Aggregate::Least))
            }
            Input::Random => by_move!(|lane, index| lane.chance.fraction(index)),
            Input::Move => by_move!(|_lane, index| (index as i32 + 1).into()),
            Input::Closes => by_block!(|lane, block| closes(lane, block)),
            Input::Table(part) => by_move!(|lane, index| {
                let table = lane.state.prepared.parts().get_unchecked(part).as_ptr();
                *table
                    .add(lane.cell())
                    .offset(T::offset(&lane.layout, index))
            }),
            Input::Shared(shared) => by_block!(|lane, _block| [shared_value(shared, lane); BLOCK]),
        }
    }
}

#[inline(always)]
unsafe fn aggregate<V: Vector, T: Targets>(
    lane: &Lane,
    block: usize,
    aggregate: Aggregate,
) -> Block {
    let among = (lane.best >> (BLOCK * block)) as u8;
    // SAFETY: Passed on from the caller.
    let words: V = unsafe { T::aggregate(lane.place(), &lane.layout, block, among, aggregate) };
    widen(cast(words), 0)
}

#[inline(always)]
fn widen(words: [u16; BLOCK], shift: u32) -> Block {
    let mut values = [0.0; BLOCK];
    for place in 0..BLOCK {
        values[place] = (i32::from(words[place]) >> shift).into();
    }
    values
}

/// 1 for each move of the `block` whose target is one move from the start.
fn closes(lane: &Lane, block: usize) -> Block {
    let grid = &lane.state.prepared.grid;
    let here = lane.cell();
    let start = grid.cell(lane.state.start);
    let mut values = [0.0; BLOCK];
    if grid.may_be_two_moves_apart(here, start) {
        for (value, index) in values.iter_mut().zip(block * BLOCK..grid.offsets().len()) {
            *value = grid.joins(grid.target(here, index), start).into();
        }
    }
    values
}

/// The value of `start_degree`. The start's cell began at [`TAKEN`], and each neighbour that was
/// entered since has lowered it by one.
#[inline(always)]
fn start_degree(state: &WalkState) -> u8 {
    let grid = &state.prepared.grid;
    let start = grid.cell(state.start);
    grid.fresh_cells()[start] - (TAKEN - state.cells[start])
}

#[inline(always)]
fn shared_value(shared: Shared, lane: &Lane) -> f64 {
    let state = &lane.state;
    let grid = &state.prepared.grid;
    let depth = state.calls as u32;
    match shared {
        Shared::Depth => depth.into(),
        Shared::Remaining => (grid.board().square_count() as u32 - depth).into(),
        Shared::HereRow => grid.square(lane.cell()).row.into(),
        Shared::HereCol => grid.square(lane.cell()).col.into(),
        Shared::StartRow => state.start.row.into(),
        Shared::StartCol => state.start.col.into(),
        Shared::LastMove => (state.last_move as u32).into(),
        Shared::StartDegree => start_degree(state).into(),
        Shared::Constant(part) => state.prepared.parts()[part][0],
    }
}
