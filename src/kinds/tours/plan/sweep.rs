//! Lists the runs of one heuristic on one board.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use super::drawn_starts::DrawnStarts;
use super::start_list::StartList;
use super::{Orders, Protocol, Reduction, Starts, Unreduced};
use crate::board::{Board, MoveGraph, MoveOrder, Piece, Square, Symmetry};
use crate::input::diagnostic::Diagnostic;
use crate::lab::Series;
use crate::seed::{Seed, Stream};
use crate::tour::construct::Reasonable;
use crate::tour::{Heuristic, Run, Search, Setup};

/// A run, and the number of runs that it stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlannedRun {
    /// Its move order, start and trial.
    pub run: Run,
    /// The number of equivalent runs that this run stands for, itself included.
    ///
    /// The weight is 0 if random starts have covered the board, and this run repeats an earlier run.
    pub weight: u32,
    /// [`MoveOrder::number`] of its order.
    pub order_number: u64,
}

/// The runs of one heuristic on one board: each order, from each start, in each trial.
#[derive(Debug)]
pub struct Sweep {
    /// The index of the board in the protocol.
    pub board: usize,
    /// The index of the heuristic in the protocol.
    pub heuristic: usize,
    setup: Setup,
    reduction: Reduction,
    orders: Arc<[MoveOrder]>,
    starts: StartSource,
    unreasonable_starts: u64,
    trials: u32,
}

/// Where the starts of a sweep come from.
#[derive(Debug)]
enum StartSource {
    Reasonable(StartList),
    Named(Arc<[Square]>),
    Drawn(Arc<DrawnStarts>),
}

/// What the sweeps of one board share.
pub(super) struct PreparedBoard {
    index: usize,
    graph: MoveGraph,
    reasonable: Arc<Reasonable>,
    symmetries: Vec<Symmetry>,
    named_starts: Arc<[Square]>,
    drawn_starts: Arc<DrawnStarts>,
}

impl PreparedBoard {
    pub fn new(index: usize, protocol: &Protocol) -> Self {
        let graph = protocol.boards[index].graph();
        let reasonable = Arc::new(Reasonable::new(&graph).with_closed(protocol.closed));
        let drawn_starts = DrawnStarts::new(
            graph.board(),
            reasonable.clone(),
            protocol.seed,
            protocol.trials,
        );
        Self {
            index,
            reasonable,
            drawn_starts: Arc::new(drawn_starts),
            symmetries: Symmetry::of(graph.board()),
            named_starts: match &protocol.starts {
                Starts::Listed(squares) => squares[..].into(),
                Starts::Corner => [Square::CORNER].into(),
                Starts::All | Starts::Random => [].into(),
            },
            graph,
        }
    }

    /// The setup of `heuristic` on this board. Fails if the heuristic cannot run from the starts.
    fn setup(&self, heuristic: &Heuristic, protocol: &Protocol) -> Result<Setup, Diagnostic> {
        let setup = Setup::new(
            self.graph.clone(),
            heuristic.clone(),
            protocol.search,
            protocol.seed,
        )?
        .with_closed(protocol.closed);
        if matches!(protocol.starts, Starts::All | Starts::Random) {
            setup.check_any_start()?;
        }
        for start in self.named_starts.iter() {
            setup.check_start(*start)?;
        }
        Ok(setup)
    }

    /// Whether a tour could start on `square`.
    pub fn is_reasonable(&self, square: Square) -> bool {
        self.reasonable.contains(square)
    }

    /// The starts without repeats. Unless they are named, only the first `most` are returned.
    pub fn different_starts(&self, starts: &Starts, most: usize) -> Vec<Square> {
        let drawn = &self.drawn_starts;
        match starts {
            Starts::All => drawn.squares().take(most).collect(),
            Starts::Corner | Starts::Listed(_) => self.named_starts.to_vec(),
            Starts::Random => {
                let trials = drawn.first_draws().iter().take(most);
                trials.map(|&trial| drawn.of_trial(trial)).collect()
            }
        }
    }
}

/// A cache of lists of move orders, by the piece's leaps and the group of symmetries.
#[derive(Default)]
pub(super) struct OrderLists(HashMap<(String, Vec<Symmetry>), Arc<[MoveOrder]>>);

impl OrderLists {
    /// The `orders` of `piece`. Of `Orders::All`, only the first order of each orbit is kept.
    fn reduced_by(
        &mut self,
        symmetries: &[Symmetry],
        orders: &Orders,
        piece: &Piece,
    ) -> Arc<[MoveOrder]> {
        let leads_its_orbit = |order: &MoveOrder| {
            symmetries[1..]
                .iter()
                .all(|&symmetry| order.transformed(symmetry, piece) > *order)
        };
        let list = || match orders {
            Orders::Clockwise => [MoveOrder::clockwise(piece)].into(),
            Orders::All => MoveOrder::all(piece).filter(leads_its_orbit).collect(),
            Orders::Listed(orders) => orders[..].into(),
        };
        self.0
            .entry((piece.leaps().to_owned(), symmetries.to_vec()))
            .or_insert_with(list)
            .clone()
    }
}

impl Sweep {
    pub(super) fn new(
        prepared: &PreparedBoard,
        heuristic_index: usize,
        protocol: &Protocol,
        order_lists: &mut OrderLists,
    ) -> Result<Self, Diagnostic> {
        let board = prepared.graph.board();
        let piece = prepared.graph.piece();
        let is_left_out = protocol
            .left_out
            .contains(&(prepared.index, heuristic_index));
        // A heuristic need not suit a board that it is not run on, so an empty heuristic replaces it.
        let heuristic = if is_left_out {
            &Heuristic::new(Vec::new())
        } else {
            &protocol.heuristics[heuristic_index].heuristic
        };
        let setup = prepared.setup(heuristic, protocol)?;
        let is_program = protocol.is_program(heuristic_index);
        let reduction = if is_program {
            Reduction::None(Unreduced::Program)
        } else {
            Reduction::new(protocol, heuristic, &prepared.graph, &prepared.symmetries)
        };
        // The symmetries reduce either the move orders or the starts.
        let (on_orders, on_starts): (&[_], &[_]) = match &reduction {
            Reduction::Starts(symmetries) => (&[Symmetry::IDENTITY], symmetries),
            other => (other.symmetries(), &[Symmetry::IDENTITY]),
        };
        let reasonable = prepared.reasonable.clone();
        let starts = match protocol.starts {
            _ if is_left_out => StartSource::Named([].into()),
            Starts::All => StartSource::Reasonable(StartList::new(board, reasonable, on_starts)),
            Starts::Corner | Starts::Listed(_) => StartSource::Named(prepared.named_starts.clone()),
            Starts::Random => StartSource::Drawn(prepared.drawn_starts.clone()),
        };
        let has_trials = heuristic.is_random() || protocol.starts == Starts::Random;
        Ok(Self {
            board: prepared.index,
            heuristic: heuristic_index,
            orders: match setup.own_order() {
                Some(order) => [order].into(),
                // A program uses its own move order, which we do not know.
                None if is_program => [MoveOrder::clockwise(piece)].into(),
                None => order_lists.reduced_by(on_orders, &protocol.orders, piece),
            },
            trials: if has_trials { protocol.trials } else { 1 },
            unreasonable_starts: (prepared.named_starts.iter())
                .filter(|start| !prepared.reasonable.contains(**start))
                .count() as u64,
            setup,
            reduction,
            starts,
        })
    }

    /// The board, piece, heuristic and search.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The board itself.
    pub fn board(&self) -> &Board {
        self.setup.graph().board()
    }

    /// Which runs symmetry lets us skip, or why it lets us skip none.
    pub fn reduction(&self) -> &Reduction {
        &self.reduction
    }

    /// Whether any run is skipped because of symmetry.
    pub fn is_reduced(&self) -> bool {
        self.reduction.symmetries().len() > 1 && self.run_count() > 0
    }

    /// The move orders that are run.
    pub fn orders(&self) -> &[MoveOrder] {
        &self.orders
    }

    /// The number of starts under each move order and in each trial. It is 1 for random starts.
    pub fn start_count(&self) -> usize {
        match &self.starts {
            StartSource::Reasonable(list) => list.len(),
            StartSource::Named(squares) => squares.len(),
            StartSource::Drawn(drawn) => drawn.choices().min(1),
        }
    }

    /// The number of named starts from which a tour is known to be impossible.
    pub fn unreasonable_starts(&self) -> u64 {
        self.unreasonable_starts
    }

    /// The repeats of each run: the protocol's where there is chance, and otherwise 1.
    pub fn trials(&self) -> u32 {
        self.trials
    }

    /// Whether the runs are a sample, because of the heuristic or the starts, rather than a census.
    pub fn has_chance(&self) -> bool {
        self.setup.heuristic().is_random()
            || self
                .repeating_draws()
                .is_some_and(|drawn| !drawn.cover_the_board())
    }

    /// The random starts, if they are the only source of chance. A start that is drawn a second time
    /// then repeats a run exactly.
    fn repeating_draws(&self) -> Option<&DrawnStarts> {
        match &self.starts {
            StartSource::Drawn(drawn) if !self.setup.heuristic().is_random() => Some(drawn),
            _ => None,
        }
    }

    /// Whether the runs of `trial` only repeat those of an earlier trial.
    pub fn is_repeat(&self, trial: u32) -> bool {
        self.repeating_draws()
            .is_some_and(|drawn| drawn.first_draws().binary_search(&trial).is_err())
    }

    /// The number of trials that are not [repeats](Sweep::is_repeat).
    pub fn different_trials(&self) -> u32 {
        match self.repeating_draws() {
            Some(drawn) if drawn.choices() > 0 => drawn.first_draws().len() as u32,
            _ => self.trials,
        }
    }

    /// The number of runs that are made.
    pub fn run_count(&self) -> u64 {
        ((self.orders.len() * self.start_count()) as u64).saturating_mul(self.trials.into())
    }

    /// Whether it is proved that no tour begins on any of the starts.
    pub fn has_no_tour(&self) -> bool {
        self.unreasonable_starts == self.start_count() as u64
    }

    /// Draws a run uniformly, with a random trial number. The sweep must have runs, and must not be
    /// reduced by symmetry.
    pub(crate) fn draw(&self, stream: &mut Stream) -> Run {
        let index = stream.below(self.start_count());
        let start = match &self.starts {
            StartSource::Reasonable(list) => {
                list.starting_at(index).next().expect("it is in the list").0
            }
            StartSource::Named(squares) => squares[index],
            StartSource::Drawn(drawn) => drawn.draw(stream),
        };
        Run {
            order: *stream.choose(&self.orders),
            start,
            trial: stream.bits() as u32,
        }
    }

    /// The number of pairs of a start and a move order that a run could have.
    pub fn possible_draws(&self) -> u64 {
        let starts = match &self.starts {
            StartSource::Drawn(drawn) => drawn.choices(),
            _ => self.start_count(),
        };
        starts as u64 * self.orders.len() as u64
    }

    /// Each run that [`Sweep::draw`] could give, once, with the first trial.
    pub(crate) fn every_draw(&self) -> impl Iterator<Item = Run> + '_ {
        let starts: Box<dyn Iterator<Item = Square>> = match &self.starts {
            StartSource::Reasonable(list) => Box::new(list.starting_at(0).map(|(start, _)| start)),
            StartSource::Named(squares) => Box::new(squares.iter().copied()),
            StartSource::Drawn(drawn) => Box::new(drawn.squares()),
        };
        starts.flat_map(|start| {
            self.orders.iter().map(move |&order| Run {
                order,
                start,
                trial: 1,
            })
        })
    }

    /// A text that two sweeps of one board share only if they [draw](Sweep::draw) alike.
    pub(crate) fn identity_of_draws(&self) -> String {
        let numbers = self.orders.iter().map(MoveOrder::number);
        let orders = numbers.fold(Seed::new(0), Seed::with).bits();
        let starts = match &self.starts {
            StartSource::Reasonable(_) => "all".to_owned(),
            StartSource::Named(squares) => squares.iter().map(Square::to_string).collect(),
            StartSource::Drawn(..) => "random".to_owned(),
        };
        format!("{starts} in orders {orders:016x}")
    }

    pub(super) fn series(&self, protocol: &Protocol) -> Series {
        let graph = self.setup.graph();
        let heuristic = self.setup.heuristic();
        let search = match protocol.search {
            Search::Greedy => "greedy",
            Search::Backtrack { .. } => "backtrack",
        };
        let board = graph.board().identity();
        let leaps = graph.piece().leaps();
        let identity = heuristic.identity();
        let mut cache_key = format!("{search} on {board} with {leaps} by [{identity}]");
        if protocol.closed {
            cache_key += " closed";
        }
        if heuristic.is_random() {
            cache_key += &format!(" seed {}", protocol.seed);
        }
        Series {
            cache_key,
            runs: self.run_count(),
            cost: self.setup.cost(),
        }
    }

    /// The runs whose positions in plan order, within this sweep, lie in `range`.
    pub(super) fn runs(&self, range: Range<u64>) -> Vec<PlannedRun> {
        let trials = u64::from(self.trials);
        let start_count = self.start_count() as u64;
        let order_weight = self.reduction.order_weight() as u32;
        let wanted = (range.end - range.start) as usize;
        let per_order = (start_count * trials) as usize;
        let mut runs: Vec<PlannedRun> = Vec::with_capacity(wanted);
        while runs.len() < wanted {
            let next = range.start + runs.len() as u64;
            let remaining = wanted - runs.len();
            let order = self.orders[next as usize / per_order];
            let order_number = order.number();
            let planned = |start, trial, weight| PlannedRun {
                run: Run {
                    order,
                    start,
                    trial,
                },
                weight,
                order_number,
            };
            // Every order has the same starts and trials. Copying them from the previous order is
            // far cheaper than finding them again.
            if let Some(earlier) = runs.len().checked_sub(per_order) {
                for index in earlier..earlier + remaining.min(per_order) {
                    let PlannedRun { run, weight, .. } = runs[index];
                    runs.push(planned(run.start, run.trial, weight));
                }
                continue;
            }
            let first_start = (next / trials % start_count) as usize;
            let first_trial = (next % trials) as u32 + 1;
            for (start, trial, weight) in
                self.runs_of_order(first_start, first_trial).take(remaining)
            {
                runs.push(planned(start, trial, weight * order_weight));
            }
        }
        runs
    }

    /// The start, trial and weight of each run under one move order. The list begins with
    /// `first_trial` of the start whose index is `first_start`.
    fn runs_of_order(
        &self,
        first_start: usize,
        mut first_trial: u32,
    ) -> Box<dyn Iterator<Item = (Square, u32, u32)> + '_> {
        // The trials of the next start. Every start after the first begins with trial 1.
        let mut trials = move || std::mem::replace(&mut first_trial, 1)..self.trials + 1;
        match &self.starts {
            StartSource::Reasonable(list) => Box::new(list.starting_at(first_start).flat_map(
                move |(start, weight)| trials().map(move |trial| (start, trial, weight)),
            )),
            StartSource::Named(squares) => Box::new(
                squares[first_start..]
                    .iter()
                    .flat_map(move |&start| trials().map(move |trial| (start, trial, 1))),
            ),
            StartSource::Drawn(drawn) => {
                let is_census = !self.has_chance();
                Box::new(trials().map(move |trial| {
                    let weight = if is_census && self.is_repeat(trial) {
                        0
                    } else {
                        1
                    };
                    (drawn.of_trial(trial), trial, weight)
                }))
            }
        }
    }
}
