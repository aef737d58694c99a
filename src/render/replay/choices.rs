//! Packs a run's choices into blocks. A page holds as many blocks as its size allows.
//!
//! A choice is the list of candidate moves at one call. The choices are numbered: first those on
//! the final path, and then those of each dead end in turn.

use foldhash::HashMap;
use serde::Serialize;

use crate::render::board::explanation;
use crate::tour::{Choice, Recording, Setup};

/// The choices in a block.
pub const BLOCK_LENGTH: usize = 2048;

/// Some choices, stored column by column. Each text is stored once, in `texts`.
///
/// `counts` and `ends` have an entry for each choice. The other columns have an entry for each
/// candidate. `ends`, `keys` and `remarks` hold indices into `texts`.
#[derive(Default, Serialize)]
pub struct ChoiceBlock {
    texts: Vec<String>,
    counts: Vec<usize>,
    ends: Vec<usize>,
    moves: Vec<usize>,
    keys: Vec<Vec<usize>>,
    remarks: Vec<usize>,
    #[serde(skip)]
    text_indices: HashMap<String, usize>,
    #[serde(skip)]
    key_indices: HashMap<u64, usize>,
}

impl ChoiceBlock {
    /// The index of `text` in `texts`. A new text is added.
    fn intern_text(&mut self, text: &str) -> usize {
        if let Some(&place) = self.text_indices.get(text) {
            return place;
        }
        self.text_indices.insert(text.to_owned(), self.texts.len());
        self.texts.push(text.to_owned());
        self.texts.len() - 1
    }

    /// The index in `texts` of the text for the value `key`.
    fn intern_key(&mut self, key: f64) -> usize {
        *self.key_indices.entry(key.to_bits()).or_insert_with(|| {
            self.texts.push(explanation::key_text(key));
            self.texts.len() - 1
        })
    }
}

/// The numbered choices of one run.
pub struct Choices<'a> {
    setup: &'a Setup,
    path: &'a [Choice],
    /// The choices of the dead ends, each with the number of squares visited when it is made.
    in_dead_ends: Vec<(&'a Choice, usize)>,
    pub keys: Vec<String>,
}

impl<'a> Choices<'a> {
    pub fn new(setup: &'a Setup, recording: &'a Recording) -> Self {
        let mut in_dead_ends = Vec::new();
        for dead_end in &recording.dead_ends {
            for call in &dead_end.first_calls {
                in_dead_ends.push((&call.choice, dead_end.choice + call.depth + 2));
            }
        }
        let keys = setup.heuristic().keys().iter().map(ToString::to_string);
        Self {
            setup,
            path: &recording.choices,
            in_dead_ends,
            keys: keys.collect(),
        }
    }

    fn count(&self) -> usize {
        self.path.len() + self.in_dead_ends.len()
    }

    /// The numbers of all blocks, the most important first.
    ///
    /// First come the blocks with the path's ends and with the choices in `landmarks`. Then come
    /// the blocks of the dead ends, and then the rest of the path from its start.
    pub fn blocks_by_need(&self, landmarks: impl Iterator<Item = usize>) -> Vec<usize> {
        let last = self.path.len() - 1;
        let landmarks = [last, 0].into_iter().chain(landmarks);
        let first = Vec::from_iter(landmarks.map(|choice| choice / BLOCK_LENGTH));
        let mut blocks = Vec::from_iter(0..self.count().div_ceil(BLOCK_LENGTH));
        blocks.sort_by_key(|block| (!first.contains(block), *block <= last / BLOCK_LENGTH));
        blocks
    }

    /// The block with this `number`.
    pub fn block(&self, number: usize) -> ChoiceBlock {
        let mut block = ChoiceBlock {
            keys: vec![Vec::new(); self.keys.len()],
            ..ChoiceBlock::default()
        };
        for index in (number * BLOCK_LENGTH..self.count()).take(BLOCK_LENGTH) {
            let (choice, visited) = match self.path.get(index) {
                Some(choice) => (choice, index + 1),
                None => self.in_dead_ends[index - self.path.len()],
            };
            let end = block.intern_text(self.end(choice, visited));
            block.ends.push(end);
            block.counts.push(choice.candidates.len());
            for (place, candidate) in choice.candidates.iter().enumerate() {
                block.moves.push(candidate.move_index);
                for (column, &key) in candidate.keys.iter().enumerate() {
                    let key = block.intern_key(key);
                    block.keys[column].push(key);
                }
                let remark = self.remark(index, choice, place);
                let remark = block.intern_text(&remark);
                block.remarks.push(remark);
            }
        }
        block
    }

    /// What became of the candidate in `place` of `choice`, which has the number `index`, and why.
    fn remark(&self, index: usize, choice: &Choice, place: usize) -> String {
        let is_on_path = index < self.path.len();
        if is_on_path && place < choice.wasted.len() {
            let reason = explanation::reason(choice, place, &self.keys);
            format!("tried ({reason}), and led to no tour")
        } else if is_on_path || choice.is_pruned {
            explanation::remark(choice, self.path.get(index + 1), place, &self.keys)
        } else {
            format!("next: {}", explanation::reason(choice, place, &self.keys))
        }
    }

    /// Why no move is tried at `choice`, or an empty string. `visited` counts the visited squares.
    fn end(&self, choice: &Choice, visited: usize) -> &'static str {
        let graph = self.setup.graph();
        if visited == graph.board().square_count() {
            if self.setup.is_closed() && !graph.joins(choice.from, self.path[0].from) {
                return "The board is full, but no move leads back to the start.";
            }
            ""
        } else if choice.candidates.is_empty() {
            "No move is left."
        } else if choice.is_pruned {
            "Pruning shows that this path cannot become a tour."
        } else {
            ""
        }
    }
}
