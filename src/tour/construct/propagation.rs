//! Constraint propagation for a Hamiltonian cycle: choices of edges, and all that they force.
//!
//! Every vertex needs exactly two of its edges. That gives three rules:
//!
//! - A vertex that has taken two edges drops its other edges.
//! - A vertex that has no edge to spare takes all its remaining edges.
//! - An edge that would close a cycle too early is dropped.

#[derive(Clone, Copy, PartialEq)]
pub(super) enum EdgeState {
    Undecided,
    Taken,
    Dropped,
}

struct Edge {
    ends: [u32; 2],
    state: EdgeState,
}

/// An edge, as one of its vertices sees it.
pub(super) struct Incidence {
    pub number: u32,
    pub state: EdgeState,
    /// The vertex at the other end.
    pub to: u32,
}

#[derive(Clone, Default)]
struct Vertex {
    /// Where its edges begin and end in `incident`.
    first: u32,
    last: u32,
    undecided: u32,
    /// How many more edges the vertex must take.
    needed: u32,
    /// For an end of a path of taken edges, the other end. A vertex without edges is its own mate.
    mate: u32,
}

/// A vertex that cannot have its two edges.
pub(super) struct Conflict(pub u32);

pub(super) struct Propagator {
    /// An end of the path that the first vertex has grown into.
    pub head: u32,
    /// The work done.
    pub steps: u64,
    vertices: Vec<Vertex>,
    edges: Vec<Edge>,
    /// The numbers of the edges of each vertex, one vertex after the other.
    incident: Vec<u32>,
    taken: usize,
    /// The decided edges in order, each with the mates that its ends had.
    trail: Vec<(u32, [u32; 2])>,
    /// Vertices that may force a choice.
    pending: Vec<u32>,
}

impl Propagator {
    /// A graph of `count` vertices, whose edges `pairs` are all undecided.
    pub fn new(count: usize, pairs: Vec<[u32; 2]>, head: u32) -> Self {
        let mut vertices = vec![Vertex::default(); count];
        for &end in pairs.as_flattened() {
            vertices[end as usize].undecided += 1;
        }
        let mut place = 0;
        for (number, vertex) in (0..).zip(&mut vertices) {
            vertex.first = place;
            vertex.last = place;
            vertex.needed = 2;
            vertex.mate = number;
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
            state: EdgeState::Undecided,
        };
        Self {
            head,
            steps: 0,
            pending: (0..count as u32).collect(),
            trail: Vec::with_capacity(pairs.len()),
            edges: pairs.into_iter().map(undecided).collect(),
            vertices,
            incident,
            taken: 0,
        }
    }

    pub fn edge_count(&self) -> u64 {
        self.edges.len() as u64
    }

    /// Whether the taken edges form the whole cycle.
    pub fn is_complete(&self) -> bool {
        self.taken == self.vertices.len()
    }

    /// How many undecided edges `vertex` can do without. `None` if it already has its two edges.
    ///
    /// Call this only after propagation has succeeded.
    #[inline]
    pub fn spare_edges(&self, vertex: u32) -> Option<u32> {
        let vertex = self.vertices.get(vertex as usize)?;
        (vertex.needed > 0).then(|| vertex.undecided - vertex.needed)
    }

    /// The other end of the path that ends in `vertex`.
    pub fn mate(&self, vertex: u32) -> u32 {
        self.vertices[vertex as usize].mate
    }

    #[inline]
    pub fn edges_of(&self, vertex: u32) -> impl Iterator<Item = Incidence> + '_ {
        let Vertex { first, last, .. } = self.vertices[vertex as usize];
        let numbers = &self.incident[first as usize..last as usize];
        numbers.iter().map(move |&number| {
            let Edge { ends, state } = self.edges[number as usize];
            let to = ends[0] ^ ends[1] ^ vertex;
            Incidence { number, state, to }
        })
    }

    /// The undecided edge between `a` and `b`, if there is one.
    ///
    /// Only the lower vertex's edges are searched, so a vertex with very many edges should come
    /// last.
    pub fn undecided_between(&self, a: u32, b: u32) -> Option<u32> {
        let mut edges = self.edges_of(a.min(b));
        let edge = edges.find(|edge| edge.to == a.max(b) && edge.state == EdgeState::Undecided)?;
        Some(edge.number)
    }

    /// Records a choice, and gives the mates that the edge's ends had.
    fn decide(&mut self, edge: u32, state: EdgeState) -> [u32; 2] {
        self.edges[edge as usize].state = state;
        let mates = self.edges[edge as usize].ends.map(|end| {
            let vertex = &mut self.vertices[end as usize];
            vertex.undecided -= 1;
            vertex.needed -= u32::from(state == EdgeState::Taken);
            if vertex.needed == 0 || vertex.undecided <= vertex.needed {
                self.pending.push(end);
            }
            vertex.mate
        });
        self.trail.push((edge, mates));
        self.steps += 2;
        mates
    }

    pub fn discard(&mut self, edge: u32) {
        self.decide(edge, EdgeState::Dropped);
    }

    /// Takes `edge`, and drops the edge that would close the resulting path too early.
    pub fn take(&mut self, edge: u32) -> Result<(), Conflict> {
        let ends = self.edges[edge as usize].ends;
        let is_full = |&end: &u32| self.vertices[end as usize].needed == 0;
        if let Some(full) = ends.into_iter().find(is_full) {
            return Err(Conflict(full));
        }
        let [a, b] = self.decide(edge, EdgeState::Taken);
        self.vertices[a as usize].mate = b;
        self.vertices[b as usize].mate = a;
        if ends.contains(&self.head) {
            self.head = if self.head == ends[0] { b } else { a };
        }
        self.taken += 1;
        if self.taken + 1 < self.vertices.len()
            && let Some(short_cut) = self.undecided_between(a, b)
        {
            self.discard(short_cut);
        }
        Ok(())
    }

    /// Makes every choice that is forced.
    pub fn propagate(&mut self) -> Result<(), Conflict> {
        while let Some(number) = self.pending.pop() {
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
                match self.edges[edge as usize].state {
                    EdgeState::Undecided if needed == 0 => self.discard(edge),
                    EdgeState::Undecided => self.take(edge)?,
                    _ => {}
                }
            }
        }
        Ok(())
    }

    /// The number of choices so far.
    pub fn trail_length(&self) -> usize {
        self.trail.len()
    }

    /// Undoes all but the first `length` choices. Propagation must have been complete at that
    /// point.
    pub fn undo_to(&mut self, length: usize) {
        self.pending.clear();
        for (edge, mates) in self.trail.drain(length..).rev() {
            let edge = &mut self.edges[edge as usize];
            let was_taken = edge.state == EdgeState::Taken;
            edge.state = EdgeState::Undecided;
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

    /// Checks that the edges not dropped still hold the first `count` vertices together.
    pub fn check_connected(&mut self, count: usize) -> Result<(), Conflict> {
        let mut reached = vec![false; count];
        let mut stack = vec![0];
        while let Some(vertex) = stack.pop() {
            for Incidence { state, to, .. } in self.edges_of(vertex) {
                if state != EdgeState::Dropped && reached.get(to as usize) == Some(&false) {
                    reached[to as usize] = true;
                    stack.push(to);
                }
            }
        }
        self.steps += self.incident.len() as u64;
        match reached.iter().position(|reached| !reached) {
            Some(vertex) => Err(Conflict(vertex as u32)),
            None => Ok(()),
        }
    }
}
