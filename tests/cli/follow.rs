//! `knightlab verify --heuristic`, on routes that `tour` makes.

use crate::lab::Lab;

/// What `verify` says, under its `options`, of the route that `tour` makes with `arguments`.
#[track_caller]
fn verdict(status: i32, arguments: &str, options: &str) -> String {
    let lab = Lab::new();
    let mut tour = lab.command(&format!("tour {arguments} --format csv"));
    lab.write("route.csv", tour.output().unwrap().stdout);
    lab.write("pruned.txt", "corner\nPrune: dead-ends\n");
    lab.exits(status, &format!("verify route.csv {options}"))
        .out
}

/// The word that follows `words` in `text`.
#[track_caller]
fn word_after<'a>(text: &'a str, words: &str) -> &'a str {
    let rest = text.split_once(words).expect(text).1;
    rest.split(' ').next().unwrap().trim_end_matches(',')
}

#[test]
fn the_move_order_that_is_named_gives_the_tour() {
    let run = "8 --heuristic warnsdorff --greedy --move-order";
    let said = verdict(0, &format!("{run} 37158264"), "--heuristic warnsdorff");
    let order = word_after(&said, "under the move order ");
    let tour = |order| Lab::new().ok(&format!("tour {run} {order}")).out;
    assert_eq!(tour(order), tour("37158264"));
    assert_ne!(tour(order), tour("12345678"));
}

#[test]
fn ties_may_be_broken_in_any_way() {
    let said = verdict(0, "20 --heuristic roth", "--heuristic degree");
    assert!(said.contains("No single move order"), "{said}");
    let said = verdict(0, "20 --heuristic roth", "--heuristic warnsdorff-random");
    assert!(said.contains("Random tie-breaks can"), "{said}");
}

#[test]
fn the_first_step_that_departs_is_shown_with_its_candidates() {
    let said = verdict(1, "8 --heuristic warnsdorff", "--heuristic roth");
    assert!(said.contains("after step 2, on (2,3)"), "{said}");
    let taken = said.lines().find(|line| line.contains("goes here"));
    assert!(taken.unwrap().starts_with("(1,5)"), "{said}");
    assert!(
        said.contains("not explain the route: the move to (3,1)"),
        "{said}"
    );
}

#[test]
fn a_tour_from_backtracking_gets_the_calls_of_its_search() {
    for (search, options) in [
        ("8 --start 3,3", "--heuristic corner"),
        ("8", "--heuristic roth --piece fiveleaper"),
        ("5x6", "--heuristic corner --closed"),
    ] {
        let run = format!("{search} {options}");
        let ending = Lab::new().ok(&format!("tour {run}")).err;
        let said = verdict(1, &run, options);
        assert_eq!(
            word_after(&said, "gives this route, with "),
            word_after(&ending, "solved after ")
        );
    }
}

#[test]
fn a_walk_that_is_stuck_is_no_tour_but_follows_its_rule() {
    let walk = "8 --heuristic corner --greedy --start 3,3";
    let said = verdict(1, walk, "--heuristic corner");
    assert!(said.starts_with("Not a tour") && said.contains("until it is stuck"));
    let said = verdict(1, walk, "--heuristic pruned.txt");
    assert!(said.contains("prunes there"), "{said}");
    let short = "8 --heuristic corner --cutoff 30";
    let said = verdict(1, short, "--heuristic corner --board 8");
    assert!(said.contains("a move is still possible"), "{said}");
}

#[test]
fn squirrel_and_culls_own_orders_leave_no_tie() {
    let rule = "--heuristic squirrel-cull";
    verdict(0, &format!("40 {rule}"), rule);
    verdict(1, "40 --heuristic roth", rule);
    verdict(2, "40 --heuristic roth --start 2,2", rule);
}
