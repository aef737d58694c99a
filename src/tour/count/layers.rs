//! The memory of a sweep: the ways to reach each state of a few frontiers.
//!
//! A layer is used again and again, by later frontiers and by later parts, since fresh memory from
//! the system costs about as much as the counting.

use num_bigint::BigUint;

use super::matchings;
use super::resources::{Resources, TooLarge};
use super::survey::{Live, Survey};

/// The bits of a limb. One limb holds the ways of a state on the largest frontiers of 8x8.
pub const LIMB_BITS: usize = u32::BITS as usize;

/// The ways to reach each state of one frontier.
///
/// The ways of a pattern lie together: the lowest limb for each of its matchings, then the next
/// limb.
#[derive(Default)]
pub struct Layer {
    /// For each word of [`Live::bits`], the number of live patterns in earlier words.
    ranks: Vec<u64>,
    /// For each live pattern, the index of its first limb.
    places: Vec<u64>,
    /// The limbs, two in a word.
    words: Vec<u64>,
    /// The number of limbs that each state has.
    pub limb_count: usize,
    /// The most that this layer must hold during the rest of the sweep.
    capacity: Capacity,
}

/// What a layer must have room for.
#[derive(Clone, Copy, Default)]
struct Capacity {
    ranks: u64,
    places: u64,
    states: u64,
}

impl Capacity {
    /// This capacity, enlarged to hold `live` too.
    fn with(self, live: &Live) -> Self {
        Self {
            ranks: self.ranks.max(live.bits.len() as u64),
            places: self.places.max(live.patterns),
            states: self.states.max(live.states),
        }
    }
}

impl Layer {
    /// The layer's limbs, starting with the first limb of `pattern`. `None` if it is not live.
    #[inline(always)]
    pub fn limbs_of(&self, live: &Live, pattern: usize) -> Option<&[u32]> {
        let word = live.bits[pattern / 64];
        let bit = 1 << (pattern % 64);
        if word & bit == 0 {
            return None;
        }
        let rank = self.ranks[pattern / 64] as usize + (word & (bit - 1)).count_ones() as usize;
        Some(&bytemuck::cast_slice(&self.words)[self.places[rank] as usize..])
    }

    /// The ways of one `matching`. Its pattern has `pairs` pairs of ends, and starts at `limbs`.
    pub fn ways(&self, limbs: &[u32], pairs: usize, matching: usize) -> BigUint {
        if self.limb_count == 1 {
            // This needs no vector, so drawing tours of a small board is much faster.
            return limbs[matching].into();
        }
        let stride = matchings::count(pairs) as usize;
        let matching_limbs = limbs[matching..].iter().step_by(stride);
        BigUint::new(matching_limbs.take(self.limb_count).copied().collect())
    }

    /// The index of each pattern's first limb, and the limbs, for a step to fill.
    pub fn contents(&mut self) -> (&mut [u64], &mut [u32]) {
        (&mut self.places, bytemuck::cast_slice_mut(&mut self.words))
    }

    /// Counts the live patterns before each word of their bits.
    pub fn rank(&mut self, live: &Live) {
        let mut rank = 0;
        for (before, word) in self.ranks.iter_mut().zip(&live.bits) {
            *before = rank;
            rank += u64::from(word.count_ones());
        }
    }

    /// Each array of the layer, with the number of words that the array needs.
    fn arrays(&mut self) -> [(&mut Vec<u64>, u64); 3] {
        let limbs = self.capacity.states.saturating_mul(self.limb_count as u64);
        [
            (&mut self.ranks, self.capacity.ranks),
            (&mut self.places, self.capacity.places),
            (&mut self.words, limbs.div_ceil(2)),
        ]
    }
}

/// Which layers a sweep keeps.
#[derive(Clone, Copy, PartialEq)]
pub enum Keep {
    /// Only the latest. Two layers take turns on the trunk, and two more on the branches.
    Last,
    /// All, so that cycles can be traced back.
    All,
}

/// The layers of a sweep. Only longer numbers can make them need more than is known at the outset.
pub struct Layers {
    keep: Keep,
    layers: Vec<Layer>,
    /// For each frontier, the number of its layer.
    slots: Vec<usize>,
    /// For each frontier, the most that its layer must hold from that frontier on.
    frontier_capacities: Vec<Capacity>,
    /// For each layer, the most that it must hold during the whole sweep.
    layer_capacities: Vec<Capacity>,
    survey_bytes: f64,
    /// The words that all the layers hold.
    words: u64,
}

impl Layers {
    /// Layers for the frontiers of `survey`, which hold nothing yet.
    pub fn new(survey: &Survey, keep: Keep) -> Self {
        // Layers 0 and 1 take turns on the trunk, and layers 2 and 3 on the branches.
        let mut slots = vec![0];
        for step in &survey.layout.steps {
            let first_of_pair = if step.is_on_branch { 2 } else { 0 };
            slots.push(match keep {
                Keep::Last => first_of_pair + 1 - slots[step.from] % 2,
                Keep::All => slots.len(),
            });
        }
        let count = slots.iter().max().map_or(0, |last| last + 1);
        Self {
            keep,
            layers: Vec::from_iter((0..count).map(|_| Layer::default())),
            slots,
            frontier_capacities: Vec::new(),
            layer_capacities: Vec::new(),
            survey_bytes: 0.0,
            words: 0,
        }
    }

    /// Starts a new sweep: computes the capacities that the live patterns of `survey` need.
    pub fn plan(&mut self, survey: &Survey) {
        self.survey_bytes = survey.bytes();
        self.layer_capacities = vec![Capacity::default(); self.layers.len()];
        self.frontier_capacities.clear();
        for (&slot, live) in self.slots.iter().zip(&survey.live).rev() {
            self.layer_capacities[slot] = self.layer_capacities[slot].with(live);
            self.frontier_capacities.push(self.layer_capacities[slot]);
        }
        self.frontier_capacities.reverse();
        for (layer, &capacity) in self.layers.iter_mut().zip(&self.layer_capacities) {
            layer.capacity = capacity;
            layer.limb_count = 1;
        }
    }

    /// The bytes that the whole sweep needs, if its numbers grow evenly to `limbs` limbs.
    pub fn need(&self, limbs: usize) -> f64 {
        let mut limbs = limbs as f64;
        if self.keep == Keep::All {
            // Each layer is kept at the length that it had.
            limbs = limbs.midpoint(1.0);
        }
        let bytes = |capacity: &Capacity| {
            8.0 * (capacity.ranks + capacity.places) as f64 + 4.0 * limbs * capacity.states as f64
        };
        self.survey_bytes + self.layer_capacities.iter().map(bytes).sum::<f64>()
    }

    /// The bytes that the layers and the survey take now.
    pub fn bytes(&self) -> f64 {
        self.survey_bytes + 8.0 * self.words as f64
    }

    /// The layer of `frontier`.
    pub fn of(&self, frontier: usize) -> &Layer {
        &self.layers[self.slots[frontier]]
    }

    /// The layers before and after a step.
    pub fn around(&mut self, from: usize, to: usize) -> (&Layer, &mut Layer) {
        let slots = [self.slots[from], self.slots[to]];
        let both = self.layers.get_disjoint_mut(slots);
        let [before, after] = both.expect("a step does not write the layer that it reads");
        (before, after)
    }

    /// Makes the layer of `frontier` large enough for numbers of `limbs` limbs, and returns it.
    ///
    /// Arrays that are long enough are reused. On failure, the memory of all layers is freed.
    pub fn prepare(
        &mut self,
        frontier: usize,
        limbs: usize,
        limit: &Resources,
    ) -> Result<&mut Layer, TooLarge> {
        let slot = self.slots[frontier];
        let layer = &mut self.layers[slot];
        layer.capacity = self.frontier_capacities[frontier];
        layer.limb_count = limbs;
        let mut missing = 0;
        for (array, wanted) in layer.arrays() {
            if (array.len() as u64) < wanted {
                self.words -= std::mem::take(array).len() as u64;
                missing += wanted;
            }
        }
        self.words += missing;
        if limit.check(self.bytes()).is_err() {
            self.trim();
        }
        let fits = limit.check(self.bytes()).is_ok();
        if fits && self.layers[slot].arrays().into_iter().all(allocate) {
            return Ok(&mut self.layers[slot]);
        }
        // Numbers grow about evenly, which tells how long they will be in the end.
        let final_limbs =
            limbs.max(((limbs - 1) * self.frontier_capacities.len()).div_ceil(frontier + 1));
        let need = self.need(final_limbs).max(self.bytes());
        self.layers.fill_with(Layer::default);
        self.words = 0;
        Err(TooLarge::needing(need))
    }

    /// Gives back the memory that no later frontier needs.
    fn trim(&mut self) {
        for (array, wanted) in self.layers.iter_mut().flat_map(Layer::arrays) {
            if array.len() as u64 > wanted {
                self.words -= array.len() as u64 - wanted;
                array.truncate(wanted as usize);
                array.shrink_to_fit();
            }
        }
    }
}

/// Makes `array` hold at least `words`. Returns whether the system had the memory.
fn allocate((array, words): (&mut Vec<u64>, u64)) -> bool {
    if (array.len() as u64) < words {
        let length = usize::try_from(words).unwrap_or(usize::MAX);
        *array = bytemuck::try_zeroed_vec(length).unwrap_or_default();
    }
    array.len() as u64 >= words
}
