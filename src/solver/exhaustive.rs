//! A complete search for a cycle through given squares, which decides on moves, not on squares.
//!
//! Every square needs exactly two of its moves. Taking or dropping one move forces others: a square
//! with two drops the rest, a square with none to spare takes them all, and a move that would close
//! a short cycle is dropped. An open tour is a cycle through one extra vertex, *outside*, which is
//! joined to the start and to every possible end.
//!
//! The search grows one path towards the squares with the fewest moves. But wherever it has failed
//! before it decides first, so an attempt learns from the earlier ones where a board is tight.

use foldhash::HashMap;

use crate::board::{MoveGraph, Square};
use crate::seed::{Seed, Stream};

/// What an attempt came to.
pub(super) enum Finding {
    /// The squares in order, from the start.
    Tour(Vec<Square>),
    /// There is no tour.
    None,
    /// The steps ran out.
    Undecided,
}

#[derive(Clone, Copy, PartialEq)]
enum Choice {
    Undecided,
    Taken,
    Dropped,
}

struct Edge {
    ends: [u32; 2],
    choice: Choice,
}

#[derive(Clone, Default)]
struct Vertex {
    /// Where its edges stand in `incident`.
    first: u32,
    last: u32,
    undecided: u32,
    needed: u32,
    /// At an end of a path of taken edges, the other end. Alone, the vertex itself.
    mate: u32,
    failures: u32,
}

/// A vertex that cannot have its two edges.
struct Conflict(u32);

pub(super) struct Exhaustive {
    /// The square of each vertex. Outside, if there is one, comes after them.
    squares: Vec<Square>,
    vertices: Vec<Vertex>,
    edges: Vec<Edge>,
    incident: Vec<u32>,
    start: u32,
    /// The end of the path that is being grown.
    head: u32,
    taken: usize,
    /// The decided edges in order, each with the mates that its ends had.
    trail: Vec<(u32, [u32; 2])>,
    /// Vertices whose counts have changed.
    unsettled: Vec<u32>,
    /// Vertices that have failed.
    troubled: Vec<u32>,
    is_refuted: bool,
    stream: Stream,
    steps: u64,
}

impl Exhaustive {
    /// The search for a closed tour of `squares`, to be listed from `start`.
    pub fn closed(graph: &MoveGraph, squares: Vec<Square>, start: Square) -> Self {
        Self::new(graph, squares, start, Vec::new())
    }

    /// The search for a tour of `squares` from `start` to a square on which it `may_end`.
    pub fn open(
        graph: &MoveGraph,
        squares: Vec<Square>,
        start: Square,
        may_end: impl Fn(Square) -> bool,
    ) -> Self {
        let outside = squares.len() as u32;
        let ends = (0..)
            .zip(&squares)
            .filter(|&(_, &s)| s == start || may_end(s));
        let edges = ends.map(|(vertex, _)| [vertex, outside]).collect();
        let mut search = Self::new(graph, squares, start, edges);
        search.require(search.start, outside);
        search
    }

    fn new(
        graph: &MoveGraph,
        squares: Vec<Square>,
        start: Square,
        mut pairs: Vec<[u32; 2]>,
    ) -> Self {
        let numbers: HashMap<Square, u32> = squares.iter().copied().zip(0..).collect();
        let mut vertices = vec![Vertex::default(); squares.len() + usize::from(!pairs.is_empty())];
        for (number, &square) in (0..).zip(&squares) {
            let later = graph.neighbours(square).filter(|&target| target > square);
            pairs.extend(later.filter_map(|target| Some([number, *numbers.get(&target)?])));
        }
        for &end in pairs.as_flattened() {
            vertices[end as usize].undecided += 1;
        }
        let mut place = 0;
        for (number, vertex) in (0..).zip(&mut vertices) {
            (vertex.first, vertex.last, vertex.needed, vertex.mate) = (place, place, 2, number);
            place += vertex.undecided;
        }
        let mut incident = vec![0; place as usize];
        for (edge, ends) in (0..).zip(&pairs) {
            for &end in ends {
                incident[vertices[end as usize].last as usize] = edge;
                vertices[end as usize].last += 1;
            }
        }
        let undecided = |ends| Edge {
            ends,
            choice: Choice::Undecided,
        };
        Self {
            unsettled: (0..vertices.len() as u32).collect(),
            trail: Vec::with_capacity(pairs.len()),
            edges: pairs.into_iter().map(undecided).collect(),
            squares,
            vertices,
            incident,
            start: numbers[&start],
            head: numbers[&start],
            taken: 0,
            troubled: Vec::new(),
            is_refuted: false,
            stream: Seed::new(0).stream(),
            steps: 0,
        }
    }

    /// Insists on a move between each of these pairs of its squares.
    pub fn requiring(mut self, moves: &[[Square; 2]]) -> Self {
        for pair in moves {
            let number = |square| self.squares.iter().position(|&own| own == square);
            let [a, b] = pair.map(|square| number(square).expect("the square is searched") as u32);
            self.require(a, b);
        }
        self
    }

    fn require(&mut self, a: u32, b: u32) {
        let edge = self.undecided_between(a, b);
        self.is_refuted |= edge.is_none_or(|edge| self.take(edge).is_err());
    }

    /// Makes ever longer attempts until there is an answer.
    pub fn finish(mut self) -> Option<Vec<Square>> {
        let mut steps = 20 * self.edges.len() as u64;
        loop {
            match self.attempt(steps) {
                Finding::Tour(tour) => return Some(tour),
                Finding::None => return None,
                Finding::Undecided => steps += steps / 8 + 1,
            }
        }
    }

    /// Searches afresh for about `steps` steps.
    pub fn attempt(&mut self, steps: u64) -> Finding {
        // Each guess is an edge that was taken, with the length of the trail before it.
        let mut guesses: Vec<(u32, usize)> = Vec::new();
        let (mut state, mut next_look) = (self.settle(), 0);
        self.steps = 0;
        while !self.is_refuted {
            if let Err(Conflict(vertex)) = state {
                self.blame(vertex);
                let Some((edge, length)) = guesses.pop() else {
                    break;
                };
                self.undo_to(length);
                self.drop(edge);
                state = self.settle();
                // A look at the whole graph is dear, so it gets no more than its share of the work.
                if state.is_ok() && self.steps >= next_look {
                    state = self.check_connected();
                    next_look = state
                        .as_ref()
                        .map_or(0, |()| self.steps + self.incident.len() as u64);
                }
            } else if self.taken == self.vertices.len() {
                return Finding::Tour(self.tour());
            } else if self.steps >= steps {
                self.undo_to(guesses.first().map_or(self.trail.len(), |guess| guess.1));
                return Finding::Undecided;
            } else {
                let edge = self.guess();
                guesses.push((edge, self.trail.len()));
                state = self.take(edge).and_then(|()| self.settle());
            }
        }
        self.is_refuted = true;
        Finding::None
    }

    /// The edges of `vertex`, each with the vertex at its other end.
    fn edges_of(&self, vertex: u32) -> impl Iterator<Item = (u32, Choice, u32)> + '_ {
        let Vertex { first, last, .. } = self.vertices[vertex as usize];
        self.incident[first as usize..last as usize]
            .iter()
            .map(move |&number| {
                let Edge { ends, choice } = self.edges[number as usize];
                (number, choice, ends[0] ^ ends[1] ^ vertex)
            })
    }

    fn undecided_between(&self, a: u32, b: u32) -> Option<u32> {
        // Outside has the highest number, and by far the most edges.
        let mut edges = self.edges_of(a.min(b));
        let found =
            edges.find(|&(_, choice, other)| other == a.max(b) && choice == Choice::Undecided);
        found.map(|(edge, ..)| edge)
    }

    fn guess(&mut self) -> u32 {
        let urgency = |&number: &u32| {
            let vertex = &self.vertices[number as usize];
            (u64::from(vertex.failures) << 16) / u64::from(vertex.undecided + 1 - vertex.needed)
        };
        let needy = |number: &u32| self.vertices[*number as usize].needed > 0;
        let troubled = self
            .troubled
            .iter()
            .copied()
            .filter(needy)
            .max_by_key(urgency);
        let vertex = troubled.unwrap_or(match self.squares.get(self.head as usize) {
            Some(_) => self.head,
            None => self.vertices[self.head as usize].mate,
        });
        let luck = self.stream.bits() | 1;
        let spare = |&(edge, _, other): &(u32, Choice, u32)| {
            let other = &self.vertices[other as usize];
            (
                other.undecided - other.needed,
                luck.wrapping_mul(u64::from(edge) + 1),
            )
        };
        let undecided = self
            .edges_of(vertex)
            .filter(|edge| edge.1 == Choice::Undecided);
        let (edge, ..) = undecided
            .min_by_key(spare)
            .expect("a settled vertex has edges to spare");
        self.steps += self.troubled.len() as u64 + 8;
        edge
    }

    fn blame(&mut self, vertex: u32) {
        let failures = &mut self.vertices[vertex as usize].failures;
        if *failures == 0 {
            self.troubled.push(vertex);
        }
        *failures = failures.saturating_add(1);
    }

    /// Records a choice, and gives the mates that the edge's ends had.
    fn decide(&mut self, edge: u32, choice: Choice) -> [u32; 2] {
        self.edges[edge as usize].choice = choice;
        let mates = self.edges[edge as usize].ends.map(|end| {
            let vertex = &mut self.vertices[end as usize];
            vertex.undecided -= 1;
            vertex.needed -= u32::from(choice == Choice::Taken);
            if vertex.needed == 0 || vertex.undecided <= vertex.needed {
                self.unsettled.push(end);
            }
            vertex.mate
        });
        self.trail.push((edge, mates));
        self.steps += 2;
        mates
    }

    fn drop(&mut self, edge: u32) {
        self.decide(edge, Choice::Dropped);
    }

    fn take(&mut self, edge: u32) -> Result<(), Conflict> {
        let ends = self.edges[edge as usize].ends;
        if let Some(&full) = ends
            .iter()
            .find(|&&end| self.vertices[end as usize].needed == 0)
        {
            return Err(Conflict(full));
        }
        let [a, b] = self.decide(edge, Choice::Taken);
        (
            self.vertices[a as usize].mate,
            self.vertices[b as usize].mate,
        ) = (b, a);
        if ends.contains(&self.head) {
            self.head = if self.head == ends[0] { b } else { a };
        }
        self.taken += 1;
        if self.taken + 1 < self.vertices.len()
            && let Some(short_cut) = self.undecided_between(a, b)
        {
            self.drop(short_cut);
        }
        Ok(())
    }

    /// Makes every choice that is forced.
    fn settle(&mut self) -> Result<(), Conflict> {
        while let Some(number) = self.unsettled.pop() {
            let Vertex {
                first,
                last,
                undecided,
                needed,
                ..
            } = self.vertices[number as usize];
            if undecided < needed {
                return Err(Conflict(number));
            }
            if undecided == 0 || (needed > 0 && undecided > needed) {
                continue;
            }
            self.steps += u64::from(last - first);
            for place in first..last {
                let edge = self.incident[place as usize];
                match self.edges[edge as usize].choice {
                    Choice::Undecided if needed == 0 => self.drop(edge),
                    Choice::Undecided => self.take(edge)?,
                    _ => {}
                }
            }
        }
        Ok(())
    }

    fn undo_to(&mut self, length: usize) {
        self.unsettled.clear();
        for (edge, mates) in self.trail.drain(length..).rev() {
            let edge = &mut self.edges[edge as usize];
            let was_taken = std::mem::replace(&mut edge.choice, Choice::Undecided) == Choice::Taken;
            self.taken -= usize::from(was_taken);
            for (end, mate) in edge.ends.into_iter().zip(mates) {
                self.vertices[end as usize].undecided += 1;
                if was_taken {
                    self.vertices[end as usize].needed += 1;
                    self.vertices[mate as usize].mate = end;
                }
            }
        }
    }

    /// Checks that the edges not dropped still hold the squares together, without outside.
    fn check_connected(&mut self) -> Result<(), Conflict> {
        let mut reached = vec![false; self.squares.len()];
        let mut stack = vec![self.start];
        while let Some(vertex) = stack.pop() {
            for (_, choice, other) in self.edges_of(vertex) {
                if choice != Choice::Dropped && reached.get(other as usize) == Some(&false) {
                    reached[other as usize] = true;
                    stack.push(other);
                }
            }
        }
        self.steps += self.incident.len() as u64;
        let lost = reached.iter().position(|reached| !reached);
        lost.map_or(Ok(()), |vertex| Err(Conflict(vertex as u32)))
    }

    fn tour(&self) -> Vec<Square> {
        let outside = self.squares.len() as u32;
        let onward = |&(previous, vertex): &(u32, u32)| {
            let mut edges = self.edges_of(vertex);
            let (.., next) = edges.find(|edge| edge.1 == Choice::Taken && edge.2 != previous)?;
            Some((vertex, next))
        };
        let vertices = std::iter::successors(Some((outside, self.start)), onward);
        let squares = vertices.take(self.squares.len());
        squares
            .map(|(_, vertex)| self.squares[vertex as usize])
            .collect()
    }
}
