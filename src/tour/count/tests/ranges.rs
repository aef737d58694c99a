//! Ranges in one sweep and counts in shares, against the counts of single boards.

use super::*;

fn questions(
    range: &str,
    piece: &str,
    constraints: &Constraints,
    subject: Subject,
) -> Vec<Question> {
    let question = |board| Question {
        graph: MoveGraph::new(board, piece.parse().unwrap()),
        constraints: constraints.clone(),
        subject,
    };
    Vec::from_iter(Board::parse_sizes(range).unwrap().into_iter().map(question))
}

fn assert_answers_as_single_boards(questions: &[Question], megabytes: u64) {
    let mut singles = questions
        .iter()
        .map(|one| one.answer(&resources()).unwrap());
    let limit = Resources::with_memory(megabytes);
    let counted = answer_each(questions, &limit, &mut |question, total| {
        assert_eq!(Some(total), singles.next(), "{question:?}");
        ControlFlow::Continue(())
    });
    assert_eq!((counted, singles.next()), (Ok(()), None));
}

#[test]
fn a_range_has_the_counts_of_its_boards() {
    let mut stream = Seed::new(33).stream();
    for _ in 0..150 {
        let (piece, widest) = *stream.choose(&[
            ("knight", 4),
            ("0,1", 5),
            ("0,1+1,1", 3),
            ("1,2+0,1", 2),
            ("1,2+1,1", 3),
        ]);
        let width = 1 + stream.below(widest);
        let first = 1 + stream.below(5);
        let lengths = format!("{first}..{}", first + 1 + stream.below(7));
        let range = match stream.below(3) {
            0 => format!("{}x{width}..{}x{width}", first, first + 6),
            1 => format!("{width}x{lengths} step 2"),
            _ => format!("{width}x{lengths}"),
        };
        let shortest = &questions(&range, piece, &closed(false), Subject::Calls)[0];
        let constraints = random_constraints(&shortest.graph, &mut stream);
        let mut subject = Subject::ALL_TOURS;
        if constraints.end.is_none() && !constraints.closed && stream.below(2) == 0 {
            subject = Subject::Calls;
        }
        assert_answers_as_single_boards(&questions(&range, piece, &constraints, subject), 500);
    }
}

#[test]
fn a_range_with_long_numbers_or_little_memory_has_them_too() {
    let all = Subject::ALL_TOURS;
    assert_answers_as_single_boards(&questions("3x1..70", "knight", &closed(false), all), 500);
    assert_answers_as_single_boards(&questions("6x5..9", "knight", &closed(true), all), 6);
}

fn shares_of_6x8(wanted: &[u64]) -> Vec<u64> {
    let (graph, constraints) = (knight("6x8"), closed(true));
    let mut counts = Vec::new();
    let shares = Shares { count: 5, wanted };
    let mut keep = |count: BigUint| counts.push(count.try_into().unwrap());
    let term = Term {
        graph: &graph,
        constraints: &constraints,
        selection: Selection::Tours,
    };
    (term.count_shares(shares, &Resources::with_memory(6), &mut keep)).unwrap();
    counts
}

#[test]
fn a_share_does_not_depend_on_which_others_are_counted() {
    let all = shares_of_6x8(&[0, 1, 2, 3, 4]);
    assert_eq!(all.iter().sum::<u64>(), 55_488_142);
    assert_eq!(shares_of_6x8(&[1, 4]), [all[1], all[4]]);
    assert_eq!(shares_of_6x8(&[3]), [all[3]]);
    // Stored shares would not add up with new ones.
    let advice = "the shares have changed: raise `REVISION` in kinds/counts/mod.rs";
    assert_eq!(all, [36_471_264, 0, 0, 17_614_236, 1_402_642], "{advice}");
}
