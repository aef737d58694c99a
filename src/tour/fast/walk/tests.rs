//! The walker against the reference search, with every set of instructions that this machine has.

use std::collections::BTreeSet;
use std::rc::Rc;
use std::slice::from_ref;

use super::job::{Phase, PreparedSetup};
use super::{Descent, GreedyWalk, Phases, Processor, Style, Walk, Walker, bytes};
use crate::board::{MoveGraph, Square};
use crate::seed::{Seed, Stream};
use crate::tour::fast::tests::{any_board, any_expression, any_run, any_setup, describe};
use crate::tour::plain::attempt::Attempt;
use crate::tour::rules::chance::Chance;
use crate::tour::{Run, Search, Setup, VARIABLES, reference};

/// Pieces with 8, 4, 12, 16, 20 and 32 moves. A king's candidates are each other's neighbours.
const PIECES: [&str; 7] = [
    "knight",
    "0,1+1,1",
    "0,1",
    "fiveleaper",
    "1,2+1,3",
    "0,1+1,2+2,3",
    "1,2+1,3+2,3+1,4",
];

/// Leading keys for each way to pack them, with values that are infinite, NaN and -0.
const LEADING_KEYS: [&str; 12] = [
    "0",
    "last_move",
    "degree",
    "degree, lookahead",
    "-centre",
    "edge > 0, row % 2, degree, access, (row - 3) / (col - 3)",
    "degree + corner / 3",
    "8 * degree - least + random",
    "degree + lookahead / 50 - centre / 99",
    "(degree - 3) * centre",
    "sqrt(row * col % 5 - degree) / (edge - 1)",
    "(lookahead - 9) / (degree - 2) * (col - 4)",
];

fn setup(stream: &mut Stream, piece: &str, rule: &str, most_side: usize) -> Setup {
    let graph = MoveGraph::new(any_board(stream, most_side), piece.parse().unwrap());
    Setup::new(graph, rule.parse().unwrap(), Search::Greedy, stream.bits()).unwrap()
}

/// Checks `count` walks of each of `setups`, as if each had `walks`. Returns their styles.
fn check(stream: &mut Stream, setups: &[Setup], count: usize, walks: usize) -> BTreeSet<Style> {
    let style = |setup: &Setup| Style::new(setup, walks, false).0;
    let styles = BTreeSet::from_iter(setups.iter().map(style));
    for shared in &styles {
        let alike = setups.iter().filter(|setup| style(setup) == *shared);
        check_in_shared_lanes(stream, &Vec::from_iter(alike.cloned()), count, walks);
    }
    styles
}

fn check_in_shared_lanes(stream: &mut Stream, setups: &[Setup], count: usize, walks: usize) {
    let owners = setups.iter().flat_map(|setup| vec![setup; count]);
    let cases = Vec::from_iter(owners.map(|setup| (setup, any_run(stream, setup))));
    let path = |(setup, run): &(&Setup, Run)| reference::search(setup, run).path;
    let paths = Vec::from_iter(cases.iter().map(path));
    let style = |tracks| Style::new(&setups[0], walks, tracks).0;
    for style in [style(false), style(true)] {
        let prepare = |setup| Rc::new(PreparedSetup::new(setup, walks, style.tracks));
        let prepared = Vec::from_iter(setups.iter().map(prepare));
        for processor in Processor::available() {
            let jobs = cases.iter().enumerate().map(|(index, (setup, run))| Walk {
                index,
                prepared: prepared[index / count].clone(),
                phases: one_phase(&prepared[index / count]),
                run,
                attempt: Attempt::first(setup, run),
            });
            let mut ended = 0;
            let mut compare = |walk: &Walk, descent: Descent| {
                let (case, path) = (&cases[walk.index], &paths[walk.index]);
                let is_same = descent.calls == path.len() as u64
                    && (!style.tracks || squares(walk, &descent) == *path);
                assert!(is_same, "{processor:?} {}", describe(case));
                ended += 1;
            };
            bytes::walk_all(
                jobs.clone(),
                cases.len(),
                from_ref(&style),
                processor,
                &mut compare,
            );
            #[cfg_attr(not(target_arch = "x86_64"), expect(unused_mut))]
            let mut walkers = 1;
            #[cfg(target_arch = "x86_64")]
            if super::bits::serves(&style, processor) {
                super::bits::walk_all(jobs, cases.len(), &style, processor, &mut compare);
                walkers += 1;
            }
            assert_eq!(ended, walkers * cases.len());
        }
    }
}

fn one_phase<'a>(prepared: &Rc<PreparedSetup<'a>>) -> Rc<[Phase<'a>]> {
    Rc::new([Phase {
        last_call: u64::MAX,
        prepared: prepared.clone(),
    }])
}

#[test]
fn walks_in_phases_equal_the_reference() {
    let mut stream = Seed::new(10).stream();
    let mut phased = 0;
    for round in 0..48 {
        let [a, b] = [(); 2].map(|()| any_expression(&mut stream, 1));
        let (early, late) = (stream.below(300), stream.below(200));
        let rule = match round % 6 {
            0 => "roth-endgame, random".to_owned(),
            1 => format!(
                "degree, if(depth < {early}, {a}, -centre), if(remaining <= {late}, {b}, 0)"
            ),
            2 => format!("degree + (remaining < {late}) * closes, {a}, random"),
            3 => format!("degree, if(depth > {early} and remaining != {late}, random, {a}), {b}"),
            4 => format!("degree, 1 / ((depth > {early}) * (col - 9)), -centre"),
            _ => format!("if(depth <= {early}, 9 * degree + edge, degree), lookahead, {a}"),
        };
        let piece = if round % 5 == 0 { "0,1+1,1" } else { "knight" };
        let setup = greedy(&format!("{}x22", 17 + stream.below(6)), piece, &rule);
        // More walks than there are lanes, so that a later phase fills up.
        let cases = [(); 18].map(|()| (&setup, any_run(&mut stream, &setup)));
        let paths = cases.map(|(_, run)| reference::search(&setup, &run).path);
        let style = Style::new(&setup, usize::MAX, round % 4 > 0).0;
        let plan = Phases::new(&setup, usize::MAX, &style);
        let (prepared, phases) = plan.prepare();
        phased += usize::from(phases.len() > 1);
        for processor in Processor::available() {
            let walks = cases.iter().enumerate().map(|(index, (_, run))| Walk {
                index,
                prepared: prepared.clone(),
                phases: phases.clone(),
                run,
                attempt: Attempt::first(&setup, run),
            });
            let mut ended = 0;
            super::descend(
                walks,
                4 + round % 15,
                1,
                &plan.styles,
                processor,
                &mut |walk, descent| {
                    let path = &paths[walk.index];
                    let is_same = descent.calls == path.len() as u64
                        && (!style.tracks || squares(walk, &descent) == *path);
                    assert!(is_same, "{processor:?} {}", describe(&cases[walk.index]));
                    ended += 1;
                },
            );
            assert_eq!(ended, cases.len());
        }
    }
    assert!(phased >= 30, "{phased}");
}

/// The path of a tracked descent.
fn squares(walk: &Walk, descent: &Descent) -> Vec<Square> {
    let (grid, (_, end)) = (walk.grid(), descent.end.as_ref().unwrap());
    let mut cells = vec![grid.cell(walk.run.start)];
    for &index in end.trail {
        cells.push(grid.target(cells[cells.len() - 1], index.into()));
    }
    assert_eq!(cells.last(), Some(&end.cell));
    cells.into_iter().map(|cell| grid.square(cell)).collect()
}

#[test]
fn every_packing_walks_as_the_reference_does_before_any_later_keys() {
    let mut stream = Seed::new(1).stream();
    let mut packings = BTreeSet::new();
    for piece in PIECES {
        let most_side = if piece == "knight" { 19 } else { 7 };
        for leading in LEADING_KEYS {
            let later = format!(", {}", any_expression(&mut stream, 2));
            for rest in ["", ", random", &later] {
                let rule = format!("{leading}{rest}");
                let setups = [(); 2].map(|()| setup(&mut stream, piece, &rule, most_side));
                let styles = check(&mut stream, &setups, 3, usize::MAX);
                packings.extend(styles.iter().map(|style| style.packing));
            }
        }
    }
    assert_eq!(packings.len(), 6);
}

#[test]
fn every_variable_has_its_value_for_every_piece() {
    let mut stream = Seed::new(2).stream();
    for piece in PIECES {
        for variable in &VARIABLES {
            // A wrong value, even one that all the candidates share, would change their order.
            let rule = format!("({} * 3 + move * 5) % 11", variable.name);
            let setups = [(); 2].map(|()| setup(&mut stream, piece, &rule, 8));
            check(&mut stream, &setups, 2, 1);
        }
    }
}

#[test]
fn full_lanes_take_up_walks_of_other_boards() {
    let mut stream = Seed::new(3).stream();
    for rule in [
        "degree, random",
        "roth",
        "degree + row / cols",
        "degree, least, -corner",
    ] {
        let setups = [(); 25].map(|()| setup(&mut stream, "knight", rule, 12));
        check(&mut stream, &setups, 3, 1);
        check(&mut stream, &setups, 2, usize::MAX);
    }
}

#[test]
fn ranks_are_tabulated_for_short_and_long_leaps() {
    let mut stream = Seed::new(5).stream();
    for piece in ["0,1+1,1", "1,1+2,2", "knight", "giraffe", "2,9"] {
        for rule in [
            "roth",
            "row % 3, degree, edge",
            "degree, col * corner % 5",
            "(degree - 3) * (row * col % 7)",
            "(degree - 3) * (row * corner % 7)",
            "degree + (col * edge % 5) / 3",
            "degree - centre / 2",
        ] {
            let setups = [(); 4].map(|()| setup(&mut stream, piece, rule, 40));
            check(&mut stream, &setups, 1, usize::MAX);
        }
    }
}

#[test]
fn a_walk_that_must_draw_again_does_so_in_any_lane() {
    let graph = MoveGraph::new("9".parse().unwrap(), "knight".parse().unwrap());
    // These sort alike. The first is fused, and the second is made in stages.
    let rules = ["degree, random", "degree, depth, random"];
    let setups = rules
        .map(|rule| Setup::new(graph.clone(), rule.parse().unwrap(), Search::Greedy, 1).unwrap());
    let run = Run {
        start: Square::new(5, 5),
        ..any_run(&mut Seed::new(4).stream(), &setups[0])
    };
    let unfair = Chance::default();
    let first_rank = unfair.ranks(8)[..8].iter().position(|&rank| rank == 0);
    for (processor, lane) in Processor::available().flat_map(|set| (0..5).map(move |at| (set, at)))
    {
        let ends = setups.each_ref().map(|setup| {
            let mut walker = Walker::new(setup, processor);
            let mut walks = [(); 5].map(|()| walker.start(&run));
            walks[lane].set_chance(unfair);
            let start = walks[lane].cell();
            walker.advance(&mut walks, 1);
            assert_eq!(
                walks[lane].cell(),
                walker.grid().target(start, first_rank.unwrap())
            );
            walker.advance(&mut walks, 30);
            walks.map(|walk| walk.cells().to_vec())
        });
        assert_eq!(ends[0], ends[1]);
    }
}

#[test]
fn a_descent_that_must_draw_again_does_so_in_any_lane() {
    let mut stream = Seed::new(6).stream();
    let graph = MoveGraph::new("60".parse().unwrap(), "knight".parse().unwrap());
    let setup = Setup::new(graph, "degree, random".parse().unwrap(), Search::Greedy, 1).unwrap();
    let runs = [(); 64].map(|()| any_run(&mut stream, &setup));
    let style = Style::new(&setup, runs.len(), false).0;
    let prepared = Rc::new(PreparedSetup::new(&setup, runs.len(), false));
    let calls_with = |processor| {
        let walks = runs.iter().enumerate().map(|(index, run)| {
            // Each walk meets the unfair draw at another depth.
            let parent = |chance: Chance, _| chance.first_childs_parent();
            let chance = (0..index).fold(Chance::default(), parent);
            Walk {
                index,
                prepared: prepared.clone(),
                phases: one_phase(&prepared),
                run,
                attempt: Attempt {
                    chance,
                    ..Attempt::first(&setup, run)
                },
            }
        });
        let mut calls = [0; 64];
        let mut note = |walk: &Walk, descent: Descent| calls[walk.index] = descent.calls;
        super::descend(walks, runs.len(), 1, from_ref(&style), processor, &mut note);
        calls
    };
    let all = Vec::from_iter(Processor::available().map(calls_with));
    assert!(all.iter().all(|calls| *calls == all[0]));
}

#[test]
fn paused_and_copied_walks_equal_the_reference() {
    let mut stream = Seed::new(9).stream();
    let processors = Vec::from_iter(Processor::available());
    for processor in processors.iter().cycle().take(120) {
        let setup = any_setup(&mut stream, 12, Search::Greedy);
        let mut walker = Walker::new(&setup, *processor);
        let runs = [(); 14].map(|()| any_run(&mut stream, &setup));
        let paths = runs.map(|run| reference::search(&setup, &run).path);
        let mut walks = runs.map(|run| walker.start(&run));
        let (mut copies, mut made) = (walks.clone(), 0);
        while !walks.iter().all(GreedyWalk::is_stuck) {
            let moves = stream.below(20);
            walker.advance(&mut walks, moves as u64);
            made += moves;
            for ((walk, copy), path) in walks.iter().zip(&mut copies).zip(&paths) {
                let calls = path.len().min(made + 1);
                assert_eq!(walk.calls(), calls as u64);
                assert_eq!(walk.is_stuck(), calls == path.len());
                assert_eq!(walker.grid().square(walk.cell()), path[calls - 1]);
                copy.copy_from(walk);
            }
            std::mem::swap(&mut walks, &mut copies);
        }
    }
}

fn greedy(board: &str, piece: &str, rule: &str) -> Setup {
    let graph = MoveGraph::new(board.parse().unwrap(), piece.parse().unwrap());
    Setup::new(graph, rule.parse().unwrap(), Search::Greedy, 1).unwrap()
}

#[test]
fn a_walk_stays_on_its_own_grid_under_another_walker() {
    let setups = [
        greedy("7x7", "knight", "degree"),
        greedy("11x5", "knight", "degree"),
    ];
    let [first, mut second] = setups
        .each_ref()
        .map(|setup| Walker::new(setup, Processor::chosen()));
    let run = Run::plain(setups[0].graph().piece(), Square::CORNER);
    let path = reference::search(&setups[0], &run).path;
    let mut walks = [first.start(&run)];
    second.advance(&mut walks, 20);
    assert_eq!(first.grid().square(walks[0].cell()), path[20]);
}

#[test]
#[should_panic(expected = "another style")]
fn a_walk_is_refused_by_the_lanes_of_another_style() {
    let setup = greedy("8", "0,1", "degree");
    let run = Run::plain(setup.graph().piece(), Square::CORNER);
    let prepared = Rc::new(PreparedSetup::new(&setup, 1, false));
    let walk = Walk {
        index: 0,
        phases: one_phase(&prepared),
        prepared,
        run: &run,
        attempt: Attempt::first(&setup, &run),
    };
    let knights = Style::new(&greedy("8", "knight", "degree"), 1, false).0;
    bytes::walk_all(
        [walk].into_iter(),
        1,
        &[knights],
        Processor::chosen(),
        &mut |_, _| {},
    );
}
