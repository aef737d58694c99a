//! The fast engine against the reference search, on seeded random runs.

use super::Processor;
use crate::board::{Board, MoveGraph, MoveOrder, Piece};
use crate::seed::{Seed, Stream};
use crate::tour::{
    BUILT_INS, Heuristic, KeyNames, Outcome, Prune, Record, Restart, Run, Search, Setup, Table,
    VARIABLES, reference,
};

const PIECES: [&str; 10] = [
    "1,1+0,2",
    "2,9",
    "camel",
    "zebra",
    "giraffe",
    "fiveleaper",
    "0,1",
    "0,1+1,1",
    "0,1+1,2",
    "1,1+1,2+0,2",
];

/// Rules that each take a different route through the walker or the sorter.
const RULES: [&str; 10] = [
    "edge > 0, degree, random",
    "corner > 1, row % 2, degree, edge, -col",
    "degree, (row - 3) / (col - 3), random",
    "degree, lookahead, random",
    "-1 / degree",
    "100 * degree + lookahead",
    "10 * degree + lookahead",
    "-degree",
    "lookahead, corner",
    "degree + random",
];

pub fn any_board(stream: &mut Stream, most_side: usize) -> Board {
    let mut side = || 1 + stream.below(most_side).max(stream.below(most_side)) as u64;
    let board = Board::rectangle(side(), side()).unwrap();
    let rarity = *stream.choose(&[3, 12, usize::MAX, usize::MAX, usize::MAX]);
    let holes = (0..board.area())
        .map(|place| place > 0 && stream.below(rarity) == 0)
        .collect();
    board.with_holes("shape", holes)
}

pub fn any_expression(stream: &mut Stream, depth: usize) -> String {
    let operators = ["+", "-", "*", "/", "%", "<", ">=", "==", "and", "or"];
    let kind = stream.below(if depth == 0 { 4 } else { 12 });
    let (operator, variable) = (stream.choose(&operators), stream.choose(&VARIABLES).name);
    let number = stream.below(4);
    let mut inner = || any_expression(stream, depth - 1);
    match kind {
        0 => number.to_string(),
        1..=3 => variable.to_owned(),
        4 => format!("abs(-{})^{}", inner(), number as i32 - 1),
        5 => format!("{}({}, {})", ["min", "max"][number % 2], inner(), inner()),
        6 => format!("if({}, {}, {})", inner(), inner(), inner()),
        7 => format!("({}({}))", ["sqrt", "not"][number % 2], inner()),
        _ => format!("({} {operator} {})", inner(), inner()),
    }
}

fn any_heuristic(stream: &mut Stream, board: &Board) -> Heuristic {
    let keys = match stream.below(6) {
        5 => stream
            .choose(&["grid", "degree, grid", "degree * grid, random"])
            .to_string(),
        0 | 1 => stream.choose(&BUILT_INS).keys.to_owned(),
        2 => stream.choose(&RULES).to_string(),
        3 => format!("degree, {}", any_expression(stream, 2)),
        _ => format!(
            "{}, {}",
            any_expression(stream, 3),
            any_expression(stream, 1)
        ),
    };
    let mut row = || Vec::from_iter((0..board.cols()).map(|_| stream.below(5) as f64));
    let rows = Vec::from_iter((0..board.rows()).map(|_| row()));
    let mut names = KeyNames::default();
    names.add_table(Table::new("grid", &rows).unwrap()).unwrap();
    Heuristic::parse(&keys, &names).unwrap()
}

pub fn any_setup(stream: &mut Stream, most_side: usize, search: Search) -> Setup {
    let piece = match stream.below(3) {
        0 => stream.choose(&PIECES).parse().unwrap(),
        _ => Piece::knight(),
    };
    let graph = MoveGraph::new(any_board(stream, most_side), piece);
    let heuristic = any_heuristic(stream, graph.board());
    Setup::new(graph, heuristic, search, stream.bits()).unwrap()
}

const PRUNINGS: [&str; 4] = [
    "none",
    "dead-ends",
    "disconnected",
    "dead-ends,disconnected",
];

fn with_strategy(setup: &Setup, prune: Prune, restart: Restart) -> Setup {
    let heuristic = setup
        .heuristic()
        .clone()
        .with_prune(prune)
        .with_restart(restart);
    let changed = Setup::new(setup.graph().clone(), heuristic, setup.search(), 1);
    changed.unwrap().with_closed(setup.is_closed())
}

/// `setup`, perhaps closed, pruned and restarted.
fn any_strategy(stream: &mut Stream, setup: Setup) -> Setup {
    let prune = stream.choose(&PRUNINGS).parse().unwrap();
    let mut restart = Restart::Never;
    if setup.heuristic().is_random() && setup.search() != Search::Greedy {
        restart = stream
            .choose(&["none", "stuck", "luby", "7", "300"])
            .parse()
            .unwrap();
    }
    with_strategy(&setup.with_closed(stream.below(2) == 0), prune, restart)
}

/// A knight on a rectangle with sides in this range, where searches are long and tours are many.
fn any_roomy_setup(stream: &mut Stream, sides: std::ops::Range<usize>, cutoff: u64) -> Setup {
    let mut side = || (sides.start + stream.below(sides.len())) as u64;
    let board = Board::rectangle(side(), side()).unwrap();
    let heuristic = any_heuristic(stream, &board);
    let graph = MoveGraph::new(board, Piece::knight());
    Setup::new(graph, heuristic, Search::Backtrack { cutoff }, 1).unwrap()
}

pub fn any_run(stream: &mut Stream, setup: &Setup) -> Run {
    let mut indices: Vec<usize> = (0..setup.graph().piece().moves().len()).collect();
    stream.shuffle(&mut indices);
    let squares: Vec<_> = setup.graph().board().squares().collect();
    let (start, trial) = (*stream.choose(&squares), stream.below(9) as u32 + 1);
    Run {
        order: MoveOrder::from_indices(indices),
        start,
        trial,
    }
}

fn with_cutoff(setup: &Setup, cutoff: u64) -> Setup {
    let mut setup = setup.clone();
    setup.search = Search::Backtrack { cutoff };
    setup
}

pub fn describe((setup, run): &(&Setup, Run)) -> String {
    let (graph, heuristic, search) = (setup.graph(), setup.heuristic(), setup.search());
    let (board, piece) = (graph.board().identity(), graph.piece());
    format!(
        "{board} {piece} [{heuristic}] {search:?} closed={} {} {}",
        setup.is_closed(),
        run.start,
        run.order
    )
}

/// Checks a batch on every kernel that this machine has, and each run's trace. Returns the records.
fn check(batch: &[(&Setup, Run)]) -> Vec<Record> {
    let traces: Vec<_> = batch
        .iter()
        .map(|(setup, run)| reference::search(setup, run))
        .collect();
    for processor in Processor::available() {
        let mut records = vec![None; batch.len()];
        super::run(batch, processor, &mut |index, record| {
            assert_eq!(records[index].replace(record), None);
        });
        for ((case, trace), record) in batch.iter().zip(&traces).zip(records) {
            assert_eq!(
                record,
                Some(trace.record),
                "{processor:?} {}",
                describe(case)
            );
        }
    }
    for (case @ (setup, run), trace) in batch.iter().zip(&traces) {
        assert!(setup.trace(run) == *trace, "{}", describe(case));
        if setup.heuristic().prune() != Prune::NONE && trace.record.outcome == Outcome::Solved {
            let choices = setup.explain(run, trace);
            let wasted: u64 = choices.iter().flat_map(|choice| &choice.wasted).sum();
            let calls = trace.earlier_calls + trace.path.len() as u64 + wasted;
            assert_eq!(calls, trace.record.calls, "{}", describe(case));
        }
    }
    traces.iter().map(|trace| trace.record).collect()
}

/// Checks `count` batches that mix setups, and returns all their records.
fn check_batches(seed: u64, count: usize, make: impl Fn(&mut Stream) -> Setup) -> Vec<Record> {
    let mut stream = Seed::new(seed).stream();
    let check_one = |_| {
        let setups: Vec<Setup> = (0..8).map(|_| make(&mut stream)).collect();
        let owners: Vec<&Setup> = setups
            .iter()
            .flat_map(|setup| vec![setup; 1 + stream.below(4)])
            .collect();
        check(
            &owners
                .into_iter()
                .map(|setup| (setup, any_run(&mut stream, setup)))
                .collect::<Vec<_>>(),
        )
    };
    (0..count).flat_map(check_one).collect()
}

fn assert_covers(records: &[Record], outcomes: &[Outcome]) {
    for outcome in outcomes {
        let count = records
            .iter()
            .filter(|record| record.outcome == *outcome)
            .count();
        assert!(count >= 10, "only {count} runs were {outcome}");
    }
}

#[test]
fn greedy_runs_equal_the_reference() {
    let records = check_batches(1, 150, |stream| any_setup(stream, 24, Search::Greedy));
    assert_covers(&records, &[Outcome::Solved, Outcome::Stuck]);
}

/// Checks `runs` runs of every rule on each graph, in one batch for each rule.
fn check_walks(stream: &mut Stream, graphs: &[MoveGraph], rules: &[&str], runs: usize) {
    for rule in rules {
        let setup = |graph: &MoveGraph| {
            Setup::new(graph.clone(), rule.parse().unwrap(), Search::Greedy, 1).unwrap()
        };
        let setups: Vec<Setup> = graphs.iter().map(setup).collect();
        let owners = setups.iter().flat_map(|setup| vec![setup; runs]);
        let batch: Vec<_> = owners
            .map(|setup| (setup, any_run(stream, setup)))
            .collect();
        assert_covers(&check(&batch), &[Outcome::Stuck]);
    }
}

#[test]
fn full_lanes_of_knights_equal_the_reference() {
    let mut stream = Seed::new(6).stream();
    let long = ["3x150", "150x3", "5x90", "91x6", "47x80", "81x47"];
    let boards = (0..120).map(|_| any_board(&mut stream, 36));
    let graphs: Vec<_> = (boards.chain(long.map(|board| board.parse().unwrap())))
        .map(|board| MoveGraph::new(board, Piece::knight()))
        .collect();
    check_walks(&mut stream, &graphs, &["degree", "degree, random"], 3);
    check_walks(&mut stream, &graphs, &RULES[..3], 1);
}

/// A king's candidates are each other's neighbours, which a knight's never are.
#[test]
fn walks_of_every_piece_equal_the_reference() {
    let mut stream = Seed::new(7).stream();
    let graphs: Vec<_> = (PIECES.iter().chain(&["0,1+1,1"; 4]).cycle().take(60))
        .map(|piece| MoveGraph::new(any_board(&mut stream, 14), piece.parse().unwrap()))
        .collect();
    check_walks(&mut stream, &graphs, &RULES, 3);
}

#[test]
fn backtracking_runs_equal_the_reference() {
    let records = check_batches(2, 40, |stream| {
        let cutoff = *stream.choose(&[1, 30, 1_000, 20_000]);
        any_setup(stream, 8, Search::Backtrack { cutoff })
    });
    assert_covers(
        &records,
        &[Outcome::Solved, Outcome::Cutoff, Outcome::Exhausted],
    );
}

#[test]
fn backtracking_on_boards_larger_than_a_subgraph_equals_the_reference() {
    let records = check_batches(3, 15, |stream| {
        any_setup(stream, 30, Search::Backtrack { cutoff: 10_000 })
    });
    assert_covers(&records, &[Outcome::Solved, Outcome::Cutoff]);
}

#[test]
fn long_corridors_are_counted_like_the_reference() {
    let mut stream = Seed::new(4).stream();
    for (board, piece) in [
        ("2x900", "knight"),
        ("1x700", "0,1"),
        ("2x300", "0,1"),
        ("3x200", "knight"),
        ("4x90", "knight"),
    ] {
        let graph = MoveGraph::new(board.parse().unwrap(), piece.parse().unwrap());
        for heuristic in ["fixed", "warnsdorff"] {
            let search = Search::Backtrack { cutoff: 20_000 };
            let setup = Setup::new(graph.clone(), heuristic.parse().unwrap(), search, 1).unwrap();
            check(&[0; 3].map(|_| (&setup, any_run(&mut stream, &setup))));
        }
    }
}

#[test]
fn a_run_is_cut_off_only_when_it_needs_one_more_call() {
    let (mut stream, mut checked) = (Seed::new(5).stream(), 0);
    while checked < 60 {
        let setup = any_setup(&mut stream, 14, Search::Backtrack { cutoff: 300_000 });
        let run = any_run(&mut stream, &setup);
        let Record { outcome, calls } = setup.trace(&run).record;
        if outcome == Outcome::Cutoff || calls <= setup.graph().board().square_count() as u64 {
            continue;
        }
        let (enough, too_few) = (with_cutoff(&setup, calls), with_cutoff(&setup, calls - 1));
        let cut_off = Record {
            outcome: Outcome::Cutoff,
            calls: calls - 1,
        };
        assert_eq!(
            check(&[(&enough, run), (&too_few, run)]),
            [Record { outcome, calls }, cut_off]
        );
        checked += 1;
    }
}

#[test]
fn switching_move_orders_equal_the_reference() {
    let setup = |side| {
        let graph = MoveGraph::new(Board::rectangle(side, side).unwrap(), Piece::knight());
        Setup::new(graph, "squirrel-cull".parse().unwrap(), Search::Greedy, 1).unwrap()
    };
    let setups: Vec<Setup> = (5..=40).chain([74]).map(setup).collect();
    let (order, start) = (
        MoveOrder::clockwise(&Piece::knight()),
        crate::board::Square::CORNER,
    );
    let records = check(
        &setups
            .iter()
            .map(|setup| {
                (
                    setup,
                    Run {
                        order,
                        start,
                        trial: 1,
                    },
                )
            })
            .collect::<Vec<_>>(),
    );
    assert_eq!(
        records.last(),
        Some(&Record {
            outcome: Outcome::Stuck,
            calls: 5_432
        })
    );
}

#[test]
fn greedy_runs_that_close_or_prune_equal_the_reference() {
    let records = check_batches(8, 60, |stream| {
        let setup = any_setup(stream, 14, Search::Greedy);
        any_strategy(stream, setup)
    });
    assert_covers(&records, &[Outcome::Solved, Outcome::Stuck]);
}

#[test]
fn every_strategy_equals_the_reference_on_any_graph() {
    let records = check_batches(9, 60, |stream| {
        let cutoff = *stream.choose(&[1, 30, 1_000, 5_000]);
        let setup = any_setup(stream, 9, Search::Backtrack { cutoff });
        any_strategy(stream, setup)
    });
    assert_covers(
        &records,
        &[Outcome::Solved, Outcome::Cutoff, Outcome::Exhausted],
    );
}

#[test]
fn long_searches_of_every_strategy_equal_the_reference() {
    let records = check_batches(10, 20, |stream| {
        let sides = stream.choose(&[4..7, 5..9, 8..13]).clone();
        let setup = any_roomy_setup(stream, sides, 8_000);
        any_strategy(stream, setup)
    });
    assert_covers(
        &records,
        &[Outcome::Solved, Outcome::Cutoff, Outcome::Exhausted],
    );
}

#[test]
fn pruning_spares_calls_and_never_changes_the_tour() {
    let mut stream = Seed::new(11).stream();
    let mut spared = 0;
    for _ in 0..200 {
        let setup = any_roomy_setup(&mut stream, 4..9, 1_000_000).with_closed(stream.below(2) == 0);
        let run = any_run(&mut stream, &setup);
        let [plain, pruned @ ..] = PRUNINGS
            .map(|prune| with_strategy(&setup, prune.parse().unwrap(), Restart::Never).trace(&run));
        for trace in pruned
            .iter()
            .filter(|_| plain.record.outcome != Outcome::Cutoff)
        {
            assert_eq!(trace.record.outcome, plain.record.outcome);
            assert_eq!(trace.path, plain.path, "{}", describe(&(&setup, run)));
            assert!(trace.record.calls <= plain.record.calls);
            spared +=
                usize::from(!trace.path.is_empty() && trace.record.calls < plain.record.calls);
        }
    }
    assert!(spared > 30, "{spared}");
}
