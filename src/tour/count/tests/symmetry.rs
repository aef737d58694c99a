//! Symmetric tours and classes against a plain enumeration, and against published counts.

use std::collections::BTreeSet;

use super::*;
use crate::tour::construct::symmetric::{Group, Quotient, TOO_FEW_SQUARES, search};

type Moves = BTreeSet<[Square; 2]>;

/// A small shape that has some symmetry, with a piece, and often without a given start or end.
pub fn random_symmetric_question(stream: &mut Stream) -> (MoveGraph, Constraints) {
    loop {
        let (piece, most) = *stream.choose(&[
            ("knight", 20),
            ("0,1", 24),
            ("0,1+1,1", 10),
            ("1,2+0,1", 10),
            ("1,1+0,2", 13),
            ("1,2+1,1", 12),
            ("0,1+0,2", 10),
        ]);
        let rows = 1 + stream.below(6) as u64;
        let cols = *stream.choose(&[rows, rows, 3, 4, 5, 10]);
        let rectangle = Board::rectangle(rows, cols).unwrap();
        let subgroups = Group::of(&rectangle).subgroups();
        let group = stream.choose(&subgroups);
        let mut is_hole = vec![false; rectangle.area()];
        for _ in 0..stream.below(7) {
            let hole = rectangle.square_at(stream.below(rectangle.area()));
            for symmetry in &group.members {
                is_hole[rectangle.index(symmetry.square(hole, &rectangle))] = true;
            }
        }
        if !(1..=most).contains(&is_hole.iter().filter(|&&hole| !hole).count()) {
            continue;
        }
        let board = rectangle.with_holes("shape", is_hole);
        let graph = MoveGraph::new(board, piece.parse().unwrap());
        let mut constraints = closed(stream.below(2) == 0);
        if stream.below(3) == 0 {
            constraints = random_constraints(&graph, stream);
        }
        if obstacle(&graph, &constraints).is_none() {
            return (graph, constraints);
        }
    }
}

/// The image of the moves of `tour`, each without its direction.
fn moves(tour: &[Square], is_closed: bool, symmetry: Symmetry, board: &Board) -> Moves {
    let mut images = Vec::from_iter(tour.iter().map(|&square| symmetry.square(square, board)));
    images.extend(is_closed.then_some(images[0]));
    let pairs = images.array_windows();
    pairs.map(|&[a, b]| [a.min(b), a.max(b)]).collect()
}

fn total(graph: &MoveGraph, constraints: &Constraints, symmetric: Option<SymmetryKind>) -> Total {
    let question = Question {
        graph: graph.clone(),
        constraints: constraints.clone(),
        subject: Subject::Tours {
            symmetric,
            classes: true,
        },
    };
    question.answer(&resources()).unwrap()
}

fn listed_by_symmetry(tours: Option<&SymmetricTours>) -> Vec<Vec<Square>> {
    let mut listed = Vec::new();
    if let Some(tours) = tours {
        _ = tours.list(|tour| {
            listed.push(tour.to_vec());
            ControlFlow::<()>::Continue(())
        });
    }
    listed.sort();
    listed
}

#[test]
fn symmetric_counts_classes_lists_and_samples_agree_with_plain_enumeration() {
    let mut stream = Seed::new(31).stream();
    // For closed and for open tours, the orders of the stabilisers that were met on larger shapes.
    let mut met = BTreeSet::new();
    for _ in 0..500 {
        let (graph, constraints) = random_symmetric_question(&mut stream);
        let board = graph.board();
        let symmetries = Symmetry::of_squares(board);
        let image = |tour: &[Square], symmetry| moves(tour, constraints.closed, symmetry, board);
        let mut tours = Vec::new();
        for tour in plain_tours(&graph, &constraints) {
            let images = Vec::from_iter(symmetries.iter().map(|&each| image(&tour, each)));
            let mut stabiliser = symmetries.clone();
            stabiliser.retain(|&each| image(&tour, each) == images[0]);
            if board.square_count() > TOO_FEW_SQUARES {
                met.insert((constraints.closed, stabiliser.len()));
            }
            tours.push((tour, stabiliser, images.into_iter().min()));
        }
        for kind in [None]
            .into_iter()
            .chain(SymmetryKind::NAMES.map(|named| Some(named.1)))
        {
            let case = (&graph, &constraints, kind);
            let mut wanted = Vec::from_iter(&tours);
            wanted.retain(|(_, stabiliser, _)| stabiliser.iter().any(|each| each.kind() == kind));
            let total = total(&graph, &constraints, kind);
            assert_eq!(*total.directed(), wanted.len().into(), "{case:?}");
            let classes = BTreeSet::from_iter(wanted.iter().map(|(.., least)| least)).len();
            let classes = constraints.is_reversible().then(|| classes.into());
            assert_eq!(total.classes(), classes.as_ref(), "{case:?}");

            let Some(kind) = kind else { continue };
            let wanted = Vec::from_iter(wanted.iter().map(|(tour, ..)| tour.clone()));
            let found = SymmetricTours::new(&graph, &constraints, kind, &resources()).unwrap();
            assert_eq!(listed_by_symmetry(found.as_ref()), wanted, "{case:?}");
            match symmetric_tour(&graph, &constraints, kind, 1) {
                Ok(tour) => assert!(wanted.contains(&tour.squares().collect()), "{case:?}"),
                Err(failure) => assert!(wanted.is_empty() && failure != Failure::Cutoff),
            }
        }
    }
    for stabiliser in [(false, 2), (true, 2), (true, 4), (true, 8)] {
        assert!(met.contains(&stabiliser), "{met:?}");
    }
}

#[test]
fn the_published_symmetric_counts_come_out() {
    use SymmetryKind::{HalfTurn, QuarterTurn};
    for (size, is_closed, kind, classes) in [
        ("6", true, None, 1_245u32),
        ("6", true, Some(HalfTurn), 17 + 5),
        ("6", true, Some(QuarterTurn), 5),
        ("8", true, Some(HalfTurn), 608_233),
        ("10", true, Some(QuarterTurn), 415_902),
        // OEIS A328341 and A328340.
        ("4x11", false, None, 1_671_273),
        ("4x11", false, Some(HalfTurn), 620),
    ] {
        let total = total(&knight(size), &closed(is_closed), kind);
        assert_eq!(total.classes(), Some(&classes.into()), "{size} {kind:?}");
    }
    let half_turn = total(&knight("8"), &closed(true), Some(HalfTurn));
    assert_eq!(*half_turn.directed(), (2 * 2_432_932u32).into());
}

#[test]
fn a_tour_with_two_mirrors_is_drawn_no_more_often_than_another() {
    let graph = MoveGraph::new("4x6".parse().unwrap(), "0,1".parse().unwrap());
    let tours = SymmetricTours::new(&graph, &closed(true), SymmetryKind::Mirror, &resources());
    let tours = tours.unwrap().unwrap();
    let all = listed_by_symmetry(Some(&tours));
    let mut seen = BTreeMap::new();
    for tour in tours.draw(400 * all.len() as u64, Seed::new(1)) {
        *seen.entry(tour).or_insert(0) += 1;
    }
    assert!(seen.keys().eq(&all));
    assert!(seen.values().all(|times| (330..470).contains(times)));
}

#[test]
fn the_search_finds_only_tours_that_its_action_fits() {
    let mut stream = Seed::new(32).stream();
    let mut found = 0;
    for _ in 0..300 {
        let (graph, constraints) = random_symmetric_question(&mut stream);
        let board = graph.board();
        let groups = Group::of(board).subgroups();
        let actions = groups.iter().flat_map(Group::actions);
        for action in actions.filter(|_| board.square_count() > TOO_FEW_SQUARES) {
            let quotients = Vec::from_iter(Quotient::new(&graph, &constraints, &action));
            if let Some(tour) = search(&quotients, 50_000) {
                assert!(meets(&graph, &constraints, &tour));
                assert!(action.fits(board, &tour, constraints.closed));
                found += usize::from(action.group.order() > 1);
            }
        }
    }
    assert!(found > 50, "{found}");
}

#[test]
fn a_large_board_gets_a_symmetric_tour_or_a_proof_that_it_has_none() {
    use SymmetryKind::{HalfTurn, Mirror, QuarterTurn};
    for (size, is_closed, kind, exists) in [
        ("30", true, QuarterTurn, true),
        ("32", true, QuarterTurn, false),
        ("24", true, HalfTurn, true),
        ("25", false, HalfTurn, true),
        ("24", false, HalfTurn, false),
        ("24", true, Mirror, false),
    ] {
        let graph = knight(size);
        match symmetric_tour(&graph, &closed(is_closed), kind, Goal::DEFAULT_CUTOFF) {
            Ok(tour) => {
                assert!(exists && tour.is_tour(), "{size}");
                assert!(tour.has_symmetry(kind.on(graph.board())[0], is_closed));
            }
            Err(failure) => assert!(!exists && failure != Failure::Cutoff, "{size}"),
        }
    }
}

#[test]
fn a_margin_of_holes_changes_no_class() {
    let shape = format!("########\n{}", "##......\n".repeat(6));
    let board = Board::from_shape("shape", &shape).unwrap();
    let graph = MoveGraph::new(board, "knight".parse().unwrap());
    for (kind, classes) in [(None, 1_245u32), (Some(SymmetryKind::QuarterTurn), 5)] {
        let total = total(&graph, &closed(true), kind);
        assert_eq!(total.classes(), Some(&classes.into()));
    }
}
