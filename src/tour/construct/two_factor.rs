//! A 2-factor: two *links* for every square. The links form cycles that together cover the board.
//!
//! A tour is a 2-factor with a single cycle. A 2-factor with any number of cycles is far easier to
//! find, because it is a perfect 2-matching. A square's *deficiency* is the number of links that it
//! still lacks.
//!
//! For an open tour, one link of the start leads outside, and one link somewhere stays missing.
//! Then one of the cycles is a path. A square is named by its
//! [`Board::index`](crate::board::Board::index).

use crate::board::{MoveGraph, Square, Step};
use crate::seed::{Seed, Stream};

const MISSING: u32 = u32::MAX;
const OUTSIDE: u32 = u32::MAX - 1;

pub(super) struct TwoFactor<'a> {
    pub graph: &'a MoveGraph,
    pub start: u32,
    pub stream: Stream,
    /// The work done so far.
    pub steps: u64,
    /// What each move adds to an index.
    offsets: Vec<i32>,
    /// For each square, a bit for each move that it has.
    moves: Vec<u32>,
    links: Vec<[u32; 2]>,
    /// For each square, the number of the last augmentation that reached it, and the square before
    /// it.
    reached: Vec<(u32, u32)>,
    augmentations: u32,
    queue: Vec<u32>,
}

impl<'a> TwoFactor<'a> {
    /// No links yet.
    pub fn empty(graph: &'a MoveGraph, start: Square, closed: bool) -> Self {
        let board = graph.board();
        let steps = graph.piece().moves();
        let mut moves = vec![0; board.area()];
        for square in board.squares() {
            let stays_on = steps.iter().map(|&step| board.contains(square.after(step)));
            moves[board.index(square)] = stays_on.rfold(0, |bits, on| bits << 1 | u32::from(on));
        }
        let start = board.index(start);
        let mut links = vec![[MISSING; 2]; board.area()];
        if !closed {
            links[start][0] = OUTSIDE;
        }
        let offset = |step: &Step| step.down * board.cols() as i32 + step.right;
        Self {
            graph,
            start: start as u32,
            stream: Seed::new(0).stream(),
            steps: 0,
            offsets: steps.iter().map(offset).collect(),
            moves,
            links,
            reached: vec![(0, 0); board.area()],
            augmentations: 0,
            queue: Vec::new(),
        }
    }

    /// Leads one link of `end` outside, as at the start, so that the path must end there.
    pub fn pin_end(&mut self, end: Square) {
        self.links[self.graph.board().index(end)][0] = OUTSIDE;
    }

    /// Every square of the board.
    pub fn squares(&self) -> impl Iterator<Item = u32> + use<'a> {
        let board = self.graph.board();
        board.squares().map(|square| board.index(square) as u32)
    }

    pub fn square(&self, index: u32) -> Square {
        self.graph.board().square_at(index as usize)
    }

    /// The squares one move away that `square` is not linked to.
    #[inline]
    pub fn unlinked(&self, square: u32) -> impl Iterator<Item = u32> + '_ {
        let mut moves = self.moves[square as usize];
        let links = self.links[square as usize];
        let neighbours = std::iter::from_fn(move || {
            let offset = self.offsets.get(moves.trailing_zeros() as usize)?;
            moves &= moves - 1;
            Some(square.wrapping_add_signed(*offset))
        });
        neighbours.filter(move |&other| other != links[0] && other != links[1])
    }

    pub fn random_unlinked(&mut self, square: u32) -> Option<u32> {
        let place = self.stream.below(self.unlinked(square).count().max(1));
        self.unlinked(square).nth(place)
    }

    /// The squares that `square` is linked to.
    #[inline]
    pub fn linked(&self, square: u32) -> impl Iterator<Item = u32> + use<> {
        self.links[square as usize]
            .into_iter()
            .filter(|&link| link < OUTSIDE)
    }

    /// The cycle through `first`, or the path that begins there.
    pub fn walk(&self, first: u32) -> impl Iterator<Item = u32> + '_ {
        let onward = move |&(previous, square): &(u32, u32)| {
            let [a, b] = self.links[square as usize];
            let next = a ^ b ^ previous;
            (next < OUTSIDE && next != first).then_some((square, next))
        };
        let before = self.links[first as usize][0];
        std::iter::successors(Some((before, first)), onward).map(|(_, square)| square)
    }

    #[inline]
    pub fn deficiency(&self, square: u32) -> usize {
        let [a, b] = self.links[square as usize];
        usize::from(a == MISSING) + usize::from(b == MISSING)
    }

    fn relink(&mut self, square: u32, old: u32, new: u32) {
        let links = &mut self.links[square as usize];
        links[usize::from(links[0] != old)] = new;
    }

    /// Links two squares that each have a deficiency.
    pub fn link(&mut self, a: u32, b: u32) {
        self.relink(a, MISSING, b);
        self.relink(b, MISSING, a);
    }

    pub fn unlink(&mut self, a: u32, b: u32) {
        self.relink(a, b, MISSING);
        self.relink(b, a, MISSING);
    }

    /// If `square` has both its links, cuts a random one. Returns the square that was cut off.
    pub fn make_room(&mut self, square: u32) -> Option<u32> {
        // The number is drawn even if it is not needed. The tour that is found depends on that.
        let place = self.stream.below(self.linked(square).count().max(1));
        if self.deficiency(square) > 0 {
            return None;
        }
        let other = self.linked(square).nth(place)?;
        self.unlink(square, other);
        Some(other)
    }

    /// Fills a deficiency of `root` and the nearest other one, along an augmenting path.
    ///
    /// Never cuts the link `kept`. Gives up after `reach` squares, and then changes nothing.
    pub fn augment(&mut self, root: u32, kept: Option<[u32; 2]>, reach: usize) -> bool {
        let Some([mut square, mut other]) = self.augmenting_path(root, kept, reach) else {
            return false;
        };
        while square != root {
            let partner = self.reached[square as usize].1;
            self.unlink(square, partner);
            self.link(square, other);
            square = self.reached[partner as usize].1;
            other = partner;
        }
        self.link(root, other);
        true
    }

    /// Searches breadth first, and gives the last link of the augmenting path.
    fn augmenting_path(
        &mut self,
        root: u32,
        kept: Option<[u32; 2]>,
        reach: usize,
    ) -> Option<[u32; 2]> {
        let mut reached = std::mem::take(&mut self.reached);
        let mut queue = std::mem::take(&mut self.queue);
        self.augmentations += 1;
        // Marks `square` as reached from `before`, unless this search has reached it already.
        let mut is_new = |square: u32, before| {
            let is_new = reached[square as usize].0 != self.augmentations;
            if is_new {
                reached[square as usize] = (self.augmentations, before);
            }
            is_new
        };
        is_new(root, root);
        queue.clear();
        queue.push(root);
        let mut found = None;
        let mut done = 0;
        'search: while done < queue.len().min(reach) {
            let square = queue[done];
            done += 1;
            for other in self.unlinked(square) {
                if !is_new(other, square) {
                    continue;
                }
                if self.deficiency(other) > 0 {
                    found = Some([square, other]);
                    break 'search;
                }
                for partner in self.linked(other) {
                    let is_kept = kept == Some([other, partner]) || kept == Some([partner, other]);
                    if !is_kept && is_new(partner, other) {
                        queue.push(partner);
                    }
                }
            }
        }
        self.steps += (done * self.offsets.len()) as u64;
        self.reached = reached;
        self.queue = queue;
        found
    }
}
