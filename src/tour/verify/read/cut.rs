//! Cutting a block into routes, and choosing the best reading of each.

use super::block::Block;
use super::claim::Reading;
use super::records::Record;
use super::{grid, list};

/// A block that holds one route at most, and its best reading if it has a likely one.
type Part<'a> = (Block<'a>, Option<Reading>);

/// Gaps of more lines than this count as equally wide.
const WIDEST_GAP: usize = 8;

/// The routes of `block`: the whole block, or its parts if the parts read better.
pub fn routes(block: Block) -> Vec<Part> {
    let whole = best_reading(block);
    if whole.as_ref().is_some_and(Reading::is_tour) {
        return vec![(block, whole)];
    }
    if is_headings(block) {
        return Vec::new();
    }
    let whole_steps = whole.as_ref().map_or(0, |reading| reading.good_steps);
    for cut in [at_widest_gaps, into_equal_parts] {
        let blocks = cut(block);
        if blocks.len() > 1 {
            let parts = Vec::from_iter(blocks.iter().copied().flat_map(routes));
            if reads_better(&blocks, &parts, whole_steps) {
                return parts;
            }
        }
    }
    vec![(block, whole)]
}

/// The first reading that is a tour, or else the likely one with the most good steps.
fn best_reading(block: Block) -> Option<Reading> {
    let readers = [
        list::read,
        list::read_with_step_last,
        grid::read,
        list::read_by_turns,
        list::read_square_numbers,
        grid::read_unbroken,
    ];
    let mut best: Option<Reading> = None;
    for reading in readers.iter().filter_map(|read| read(block)) {
        if reading.is_tour() {
            return Some(reading);
        }
        let is_better = best
            .as_ref()
            .is_none_or(|best| reading.good_steps > best.good_steps);
        if is_better && is_likely(block, &reading) {
            best = Some(reading);
        }
    }
    best
}

/// Whether `reading` could be what was meant, although it is no tour.
fn is_likely(block: Block, reading: &Reading) -> bool {
    if reading.is_fragment() {
        return false;
    }
    if block.first().has_words() {
        // Two remarks may name squares that are a move apart, by chance.
        return reading.is_mostly_legal() && reading.good_steps > 1;
    }
    // A route gone badly wrong, or another piece's, still visits each square once.
    let fills_board = reading.covers_board()
        && reading.covered == reading.claim.visits.len()
        && reading.is_numbered_in_order();
    let is_only_first_step = matches!(reading.claim.visits[..], [(1, _)]);
    let is_whole_grid = block
        .given
        .board
        .is_some_and(|board| block.cells().count() >= board.area());
    if block.rows.len() > 1 && (fills_board || (is_only_first_step && is_whole_grid)) {
        return true;
    }
    reading.is_mostly_legal()
}

/// Whether each row is short and stands alone, like the start above each of many results.
fn is_headings(block: Block) -> bool {
    let are_apart = |[above, below]: &[&Record; 2]| below.index > above.index + 1;
    block.rows.len() > 1
        && block.rows.iter().all(|row| row.width() <= 2)
        && block.rows.array_windows().all(are_apart)
}

/// Cuts `block` wherever the gap between two rows is widest. Empty if that is no sensible cut.
fn at_widest_gaps(block: Block) -> Vec<Block> {
    let gaps = block.rows.array_windows().map(|[a, b]| gap(block, a, b));
    let widest = gaps.max().unwrap_or(0);
    let parts = block.rows.chunk_by(|a, b| gap(block, a, b) < widest);
    // A line for each row is the usual layout of one route, unless a row is a whole route.
    if parts.clone().count() == block.rows.len() && !list::could_be_a_route_a_row(block) {
        return Vec::new();
    }
    parts.map(|rows| block.part(rows)).collect()
}

/// How far apart two rows stand, in lines and closing brackets.
fn gap(block: Block, above: &Record, below: &Record) -> usize {
    let between = block.records.between(above, below);
    let marks = between.matches(['\n', '\r', ']']);
    marks.take(2 * WIDEST_GAP).count()
}

/// Cuts `block` into equal parts, one for each route. Empty if the rows do not divide evenly.
///
/// Tours of one board may follow each other with no gap. Their number shows in how often the
/// first step of a list occurs, or the highest number of a grid.
fn into_equal_parts(block: Block) -> Vec<Block> {
    let count = list::count_starts(block).unwrap_or_else(|| {
        let highest = block.cells().max();
        block.cells().filter(|&cell| Some(cell) == highest).count()
    });
    if count >= block.rows.len() || !block.rows.len().is_multiple_of(count) {
        return Vec::new();
    }
    let parts = block.rows.chunks(block.rows.len() / count);
    parts.map(|rows| block.part(rows)).collect()
}

/// Whether the `parts` of these `blocks` read better than the uncut block, which has
/// `whole_steps` good steps.
fn reads_better(blocks: &[Block], parts: &[Part], whole_steps: usize) -> bool {
    let readings = Vec::from_iter(parts.iter().flat_map(|(_, reading)| reading));
    let has_tour = readings.iter().any(|reading| reading.is_tour());
    let steps: usize = readings.iter().map(|reading| reading.good_steps).sum();
    // One wrong square costs the whole a step that it need not cost the parts.
    let has_gain = has_tour || steps > whole_steps + 1;
    if blocks.array_windows().all(are_set_apart) {
        let is_empty_board = |block: &Block| block.rows.len() > 1 && block.has_no_steps();
        return has_gain || (steps >= whole_steps && blocks.iter().any(is_empty_board));
    }
    // Where nothing marks the cut, no part may be left over.
    has_gain && readings.len() == parts.len()
}

/// Whether an empty line or a remark stands between two blocks.
fn are_set_apart([above, below]: &[Block; 2]) -> bool {
    let above = above.last();
    let below = below.first();
    below.line > above.line + 1 || below.index > above.index + 1
}
