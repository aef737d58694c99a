//! An order of a subgraph's edges that keeps the frontier narrow.
//!
//! The order *finishes* one vertex at a time. To finish a vertex, we list all of its edges that are
//! not listed yet, and its new neighbours join the frontier. A beam search chooses which vertex to
//! finish next. If the width is limited, a neighbour may find no room on the frontier. Its edge is
//! then dropped, and the search drops as few edges as it can.
//!
//! This search runs for every dead subtree, so it keeps its sets in machine words and reuses its
//! buffers. The search in `tour/count/order.rs` plans a single large count, on all threads.

use super::subgraph::{ROOT, Subgraph, Vertices, members};

/// The most prefixes that a search keeps at each length.
const MAX_BEAM: usize = 1_024;

/// Some or all of a subgraph's edges, in the order in which to decide them.
pub struct EdgeOrder {
    pub edges: Vec<(u8, u8)>,
    /// The most vertices on the frontier at once.
    pub width: usize,
    /// A guess at the states that counting in this order visits.
    pub cost: f32,
    /// Whether no edge was dropped.
    pub is_complete: bool,
    /// The vertices, in the order in which they are finished.
    pub vertices: Vec<usize>,
}

impl EdgeOrder {
    /// A rough guess at the paths along these edges.
    pub fn guess(&self) -> f64 {
        super::estimate::guess(self.vertices.len(), self.edges.len(), 3)
    }
}

/// The beginning of an order.
#[derive(Clone, Copy, Default)]
struct Prefix {
    finished: Vertices,
    frontier: Vertices,
    /// The frontier's vertices that have two listed edges or more, and so more possible states.
    busy: Vertices,
    cost: f32,
    dropped: u16,
    last: u8,
    /// The index of the prefix that this one extends.
    parent: u32,
}

/// The beam search, which keeps its buffers from one order to the next.
#[derive(Default)]
pub struct BeamSearch {
    prefixes: Vec<Prefix>,
    /// The ways to extend the current prefixes. From the top, each holds a score in 32 bits, the
    /// index of a prefix in 24 bits, and the vertex to finish in 8 bits.
    options: Vec<u64>,
}

impl BeamSearch {
    /// As many of the edges as fit a frontier of `width`.
    pub fn narrow(&mut self, subgraph: &Subgraph, width: usize) -> EdgeOrder {
        // A wider frontier costs more to count, so it is worth more planning.
        let beam = 0.75 * 2.5f32.powi(width as i32 - 3);
        self.order(subgraph, Some(width), (beam as usize).clamp(1, MAX_BEAM))
    }

    /// An order of all the edges. The beam grows while the search costs less than the count will.
    pub fn complete(&mut self, subgraph: &Subgraph) -> EdgeOrder {
        const STATES_PER_PREFIX: usize = 45;
        let mut best = self.order(subgraph, None, 1);
        let mut beam = 4;
        while best.cost > (STATES_PER_PREFIX * beam * subgraph.len()) as f32 && beam <= MAX_BEAM {
            let order = self.order(subgraph, None, beam);
            if order.cost < best.cost {
                best = order;
            }
            beam *= 4;
        }
        best
    }

    /// The best order that a search with room for `beam` prefixes finds.
    fn order(&mut self, subgraph: &Subgraph, max_width: Option<usize>, beam: usize) -> EdgeOrder {
        search(self, &subgraph.neighbours, max_width, beam);
        // Follow the best order from its last vertex back to its first.
        let best = &self.prefixes[self.prefixes.len() - 1];
        let mut order = EdgeOrder {
            edges: Vec::new(),
            width: 0,
            cost: best.cost,
            is_complete: best.dropped == 0,
            vertices: Vec::new(),
        };
        let mut prefix = best;
        while prefix.finished != 0 {
            let before = &self.prefixes[prefix.parent as usize];
            let joined = subgraph.neighbours[usize::from(prefix.last)] & prefix.frontier;
            // The list is reversed below. So the edges that widen the frontier will come last.
            let others =
                members(joined & !before.frontier).chain(members(joined & before.frontier));
            order
                .edges
                .extend(others.map(|other| (prefix.last, other as u8)));
            order.width = order.width.max(prefix.frontier.count_ones() as usize);
            order.vertices.push(prefix.last.into());
            prefix = before;
        }
        order.edges.reverse();
        order.vertices.reverse();
        order
    }
}

/// The beam search. It leaves the best whole order as the last of the prefixes.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn search(
    beam_search: &mut BeamSearch,
    neighbours: &[Vertices],
    max_width: Option<usize>,
    beam: usize,
) {
    let BeamSearch { prefixes, options } = beam_search;
    // Dropped edges could cut the root off from an order that began elsewhere.
    let firsts = match max_width {
        Some(_) => 1 << ROOT,
        None => Vertices::MAX >> (Vertices::BITS as usize - neighbours.len()),
    };
    let max_width = max_width.unwrap_or(usize::MAX) as u32;
    prefixes.splice(.., [Prefix::default()]);
    let mut level = 0..1;
    loop {
        options.clear();
        for index in level.clone() {
            let prefix = &prefixes[index];
            let choices = if index == 0 {
                firsts
            } else {
                prefix.choices(neighbours)
            };
            for vertex in members(choices) {
                let score = prefix.extended(vertex, neighbours, max_width).score();
                options.push(u64::from(score) << 32 | (index as u64) << 8 | vertex as u64);
            }
        }
        if options.is_empty() {
            let best = prefixes[level].iter().min_by_key(|prefix| prefix.score());
            return prefixes.extend(best.copied());
        }
        if options.len() > 3 * beam {
            options.select_nth_unstable(3 * beam);
            options.truncate(3 * beam);
        }
        options.sort_unstable();
        level = prefixes.len()..prefixes.len();
        for &option in options.iter() {
            let parent = option as u32 >> 8;
            let next =
                prefixes[parent as usize].extended(option as u8 as usize, neighbours, max_width);
            if level.len() < beam
                && prefixes[level.clone()]
                    .iter()
                    .all(|kept| kept.finished != next.finished)
            {
                prefixes.push(Prefix { parent, ..next });
                level.end += 1;
            }
        }
    }
}

impl Prefix {
    /// The vertices that are worth finishing next. If some vertex cannot widen the frontier, that
    /// vertex is the only choice.
    #[inline(always)]
    fn choices(&self, neighbours: &[Vertices]) -> Vertices {
        let unseen = !(self.finished | self.frontier);
        let mut narrowing = 0;
        let mut neutral = 0;
        for vertex in members(self.frontier) {
            let newcomers = (neighbours[vertex] & unseen).count_ones();
            narrowing |= Vertices::from(newcomers == 0) << vertex;
            neutral |= Vertices::from(newcomers == 1) << vertex;
        }
        match (narrowing, neutral) {
            (0, 0) => self.frontier,
            // The lowest vertex of the first set that is not empty.
            (0, set) | (set, _) => set & set.wrapping_neg(),
        }
    }

    /// This prefix, with `vertex` finished next.
    #[inline(always)]
    fn extended(&self, vertex: usize, neighbours: &[Vertices], max_width: u32) -> Self {
        let finished = self.finished | 1 << vertex;
        let open = neighbours[vertex] & !finished;
        let staying = self.frontier & !finished;
        let mut frontier = staying | open;
        let mut dropped = self.dropped;
        while frontier.count_ones() > max_width {
            // Drop the new vertex with the fewest edges to the frontier, since it closes the fewest
            // cycles.
            let strength = |&other: &usize| {
                2 * (neighbours[other] & frontier).count_ones()
                    + u32::from(neighbours[other] & !finished != 0)
            };
            let Some(weakest) = members(frontier & !staying).min_by_key(strength) else {
                break;
            };
            frontier ^= 1 << weakest;
            dropped += 1;
        }
        let busy = (self.busy | open) & staying;
        let mut next = Self {
            finished,
            frontier,
            busy,
            dropped,
            last: vertex as u8,
            ..*self
        };
        next.cost += next.states() * (open & frontier).count_ones() as f32;
        next
    }

    /// A guess at the number of states of the frontier.
    #[inline(always)]
    fn states(&self) -> f32 {
        static BUSY_FACTORS: [f32; 64] = {
            let mut factors = [1.0; 64];
            let mut busy = 1;
            while busy < factors.len() {
                factors[busy] = factors[busy - 1] * 1.3;
                busy += 1;
            }
            factors
        };
        let [width, busy] = [self.frontier, self.busy].map(|set| set.count_ones().min(63));
        (1u64 << width) as f32 * BUSY_FACTORS[busy as usize]
    }

    /// A lower score is better. The score is the logarithm of the cost so far plus the cost of the
    /// next few edges. Each dropped edge multiplies that cost by about 1.5. The bits of a positive
    /// float serve as its logarithm.
    #[inline(always)]
    fn score(&self) -> u32 {
        let cost = self.cost + 4.0 * self.states();
        cost.to_bits() + (u32::from(self.dropped.min(400)) << 22)
    }
}
