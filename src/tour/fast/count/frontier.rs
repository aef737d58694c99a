//! Counting paths edge by edge, as in Knuth's SIMPATH.
//!
//! Each edge is either taken or left out. The edges taken so far form fragments of the path. The
//! later edges need to know only where those fragments end on the frontier. That is a *state*. We
//! keep each state once, with the number of ways to reach it.
//!
//! Each vertex on the frontier has a numbered *slot*. A state has four bits for each slot, which
//! hold the *mate* of the slot's vertex:
//!
//! | mate | meaning |
//! |---|---|
//! | its own slot | no edge touches it |
//! | another slot | it ends a fragment, whose other end is there |
//! | [`ANCHORED`] | it ends a fragment, whose other end is an end of the whole path |
//! | [`FULL`] | it takes no more edges |
//!
//! The root starts out anchored. One more bit says that the path's far end has been placed.

use super::subgraph::{CAPACITY, ROOT};

/// The widest frontier. A state has two more slots: one for the root, and one for a vertex that the
/// current edge adds.
pub const MAX_WIDTH: usize = 12;

const ROOT_SLOT: u64 = 13;
const ANCHORED: u64 = 14;
const FULL: u64 = 15;

/// The lowest bit of each slot.
const SLOTS: u64 = 0x0011_1111_1111_1111;
const UNTOUCHED: u64 = 0x00dc_ba98_7654_3210;

/// Setting the mate of [`ANCHORED`] writes to these bits. Setting them back afterwards is faster
/// than a branch that avoids the write.
const SCRATCH: u64 = 0xf << (4 * ANCHORED);
const FAR_END_PLACED: u64 = 1 << 60;

/// The states that are advanced in one vectorised pass.
const TILE: usize = 256;

/// An edge between the vertices in two slots. A vertex *retires*, and frees its slot, at its last
/// edge.
#[derive(Clone, Copy)]
struct EdgeStep {
    slots: [u64; 2],
    retires: [bool; 2],
}

/// States, each with its number of ways.
#[derive(Default)]
struct Layer {
    states: Vec<u64>,
    ways: Vec<u64>,
    len: usize,
    /// Room for the live states of one tile, with their ways.
    live: Vec<(u64, u64)>,
}

/// The counting, which keeps its buffers from one count to the next.
#[derive(Default)]
pub struct FrontierCounter {
    layer: Layer,
    next: Layer,
    /// A hash table that gives the index of a state in the next layer. An entry can be stale or
    /// overwritten. Then a state is stored twice, which costs a little time and changes no count.
    places: Vec<u32>,
}

impl FrontierCounter {
    /// The paths from the root along `edges`, or some number above `limit` if there are more.
    pub fn count(&mut self, edges: &[(u8, u8)], limit: u64) -> u64 {
        self.layer.reset(1);
        self.layer.states[0] = set_mate(UNTOUCHED, ROOT_SLOT, ANCHORED) | SCRATCH;
        self.layer.ways[0] = 1;
        self.layer.len = 1;
        // The root alone is counted as a path too.
        let mut paths = 0u64;
        for step in steps(edges) {
            paths = paths.saturating_add(advance(self, step));
            if paths > limit + 1 {
                break;
            }
        }
        paths.saturating_sub(1)
    }
}

/// Gives each vertex a slot from its first edge to its last.
fn steps(edges: &[(u8, u8)]) -> impl Iterator<Item = EdgeStep> + '_ {
    let mut edges_left = [0u8; CAPACITY];
    for &(a, b) in edges {
        edges_left[usize::from(a)] += 1;
        edges_left[usize::from(b)] += 1;
    }
    let mut in_use = 0u16;
    let mut slot_of = [None; CAPACITY];
    slot_of[ROOT] = Some(ROOT_SLOT);
    edges.iter().map(move |&(a, b)| {
        let ends = [a, b].map(usize::from);
        let slots = ends.map(|end| {
            *slot_of[end].get_or_insert_with(|| {
                let slot = u64::from(in_use.trailing_ones());
                assert!(slot < ROOT_SLOT, "the order is wider than a state");
                in_use |= 1 << slot;
                slot
            })
        });
        let retires = [0, 1].map(|side| {
            edges_left[ends[side]] -= 1;
            let retires = edges_left[ends[side]] == 0;
            in_use &= !(u16::from(retires) << slots[side]);
            retires
        });
        EdgeStep { slots, retires }
    })
}

/// Decides one edge in every state, and returns the paths that this completes.
#[multiversion::multiversion(targets(
    "x86_64+avx512f+avx512vl+avx512bw+avx512dq+bmi2",
    "x86_64+avx2+bmi2"
))]
fn advance(frontier: &mut FrontierCounter, step: EdgeStep) -> u64 {
    let FrontierCounter {
        layer,
        next,
        places,
    } = frontier;
    next.reset(2 * layer.len);
    let hash_bits = (4 * layer.len).next_power_of_two().ilog2();
    if places.len() < 1 << hash_bits {
        places.resize(1 << hash_bits, 0);
    }
    let places = &mut places[..1 << hash_bits];
    // If no slot retires, leaving out the edge changes no state. Then a copy is enough for that
    // choice.
    let mut choices = &[false, true][..];
    if step.retires == [false; 2] {
        next.copy(layer, places);
        choices = &[true];
    }
    let mut paths = 0u64;
    let mut tile = [0; TILE];
    let tiles = layer.states[..layer.len]
        .chunks(TILE)
        .zip(layer.ways[..layer.len].chunks(TILE));
    for (states, ways) in tiles {
        let tile = &mut tile[..states.len()];
        for &takes_edge in choices {
            tile.copy_from_slice(states);
            if takes_edge {
                for state in &mut *tile {
                    *state = take(*state, step.slots);
                }
            }
            for side in [0, 1] {
                if step.retires[side] {
                    for state in &mut *tile {
                        *state = retire(*state, step.slots[side]);
                    }
                }
            }
            paths = paths.saturating_add(next.merge(tile, ways, places));
        }
    }
    std::mem::swap(layer, next);
    paths
}

/// In place of a state: these choices lead to no path.
const DEAD: u64 = 0;

/// In place of a state: these choices are a whole path.
const COMPLETE: u64 = 1;

/// The state after the edge between the slots `a` and `b` is taken.
#[inline(always)]
fn take(state: u64, [a, b]: [u64; 2]) -> u64 {
    let far_a = mate(state, a);
    let far_b = mate(state, b);
    let filled = state | FULL << (4 * a) | FULL << (4 * b);
    let joined = set_mate(set_mate(filled, far_a, far_b), far_b, far_a) | SCRATCH;
    let is_possible = (far_a != FULL) & (far_b != FULL) & (far_a != b);
    let closes = (far_a == ANCHORED) & (far_b == ANCHORED);
    let next = if closes { close(filled) } else { joined };
    if is_possible { next } else { DEAD }
}

/// Frees a slot. If the slot's vertex ends a fragment, that vertex must be the far end of the path.
#[inline(always)]
fn retire(state: u64, slot: u64) -> u64 {
    let far = mate(state, slot);
    let freed = set_mate(state, slot, slot);
    let anchored = set_mate(freed, far, ANCHORED) | SCRATCH | FAR_END_PLACED;
    let ended = if far == ANCHORED {
        close(freed)
    } else {
        anchored
    };
    let ended = if state & FAR_END_PLACED == 0 {
        ended
    } else {
        DEAD
    };
    let next = if (far == slot) | (far == FULL) {
        freed
    } else {
        ended
    };
    if state > COMPLETE { next } else { state }
}

/// The two ends of the path have met, so no other fragment may be left.
#[inline(always)]
fn close(state: u64) -> u64 {
    let nonzero_slots = |bits: u64| {
        let pairs = bits | bits >> 2;
        (pairs | pairs >> 1) & SLOTS
    };
    let open_ends = nonzero_slots(state ^ UNTOUCHED) & nonzero_slots(!state);
    if open_ends == 0 { COMPLETE } else { DEAD }
}

#[inline(always)]
fn mate(state: u64, slot: u64) -> u64 {
    state >> (4 * slot) & 0xf
}

#[inline(always)]
fn set_mate(state: u64, slot: u64, mate: u64) -> u64 {
    state & !(0xf << (4 * slot)) | mate << (4 * slot)
}

impl Layer {
    fn reset(&mut self, capacity: usize) {
        self.len = 0;
        self.live.resize(TILE, (DEAD, 0));
        if self.states.len() <= capacity {
            self.states.resize(capacity + 1, DEAD);
            self.ways.resize(capacity + 1, 0);
        }
    }

    /// Becomes a copy of `other`.
    #[inline(always)]
    fn copy(&mut self, other: &Self, places: &mut [u32]) {
        self.len = other.len;
        self.states[..self.len].copy_from_slice(&other.states[..self.len]);
        self.ways[..self.len].copy_from_slice(&other.ways[..self.len]);
        for (index, &state) in (0..).zip(&self.states[..self.len]) {
            *place_of(state, places) = index;
        }
    }

    /// Adds those of `states` that are neither [`DEAD`] nor [`COMPLETE`] to the layer. Returns the
    /// number of ways to reach the complete states.
    ///
    /// Sums saturate. A saturated state that leads to any path passes every limit by itself.
    #[inline(always)]
    fn merge(&mut self, states: &[u64], ways: &[u64], places: &mut [u32]) -> u64 {
        let live = &mut self.live[..TILE];
        let mut live_count = 0;
        let mut paths = 0u64;
        for (&state, &ways) in states.iter().zip(ways) {
            live[live_count % TILE] = (state, ways);
            live_count += usize::from(state > COMPLETE);
            paths = paths.saturating_add(if state == COMPLETE { ways } else { 0 });
        }
        let mut len = self.len;
        let all_states = &mut self.states[..];
        let all_ways = &mut self.ways[..all_states.len()];
        for &(state, ways) in &live[..live_count] {
            let place = place_of(state, places);
            all_states[len] = state;
            all_ways[len] = 0;
            let seen = (*place as usize).min(len);
            let index = std::hint::select_unpredictable(all_states[seen] == state, seen, len);
            all_ways[index] = all_ways[index].saturating_add(ways);
            *place = index as u32;
            len += usize::from(index == len);
        }
        self.len = len;
        paths
    }
}

/// The entry of `state` in the hash table `places`, whose length is a power of two.
#[inline(always)]
fn place_of(state: u64, places: &mut [u32]) -> &mut u32 {
    let hash = state.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40;
    &mut places[hash as usize & (places.len() - 1)]
}
