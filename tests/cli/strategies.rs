//! Closed tours, pruning, restarts and tables, from experiment files and through `tour`.

use crate::lab::Lab;

const STRATEGIES: &str = "boards = [5, 6]\nclosed = true\ncutoff = 3000\nstarts = 'random'
trials = 2\nprune = 'dead-ends'\nheuristics = ['warnsdorff', 'plain', 'again']\n[define]
plain = { keys = 'warnsdorff', prune = 'none' }
again = { keys = 'degree, random', restart = 'luby', prune = ['dead-ends', 'disconnected'] }";

#[test]
fn every_row_of_every_strategy_can_be_replayed() {
    let lab = Lab::new();
    lab.write("x.toml", STRATEGIES).ok("run x.toml --no-report");
    let rows = lab.rows("results/x/runs.csv");
    assert_eq!(rows.len(), 6, "5x5 has no closed tour, and so no runs");
    for row in rows {
        let how = match &row["heuristic"][..] {
            "warnsdorff" => "degree --prune dead-ends",
            "plain" => "degree",
            _ => "degree,random --restart luby --prune dead-ends,disconnected",
        };
        let reply = lab.exits(
            i32::from(row["outcome"] != "solved"),
            &format!(
                "tour 6 --closed --cutoff 3000 --start {},{} --trial {} --heuristic {how}",
                row["row"], row["col"], row["trial"]
            ),
        );
        let ending = format!("{} after {} calls", row["outcome"], row["calls"]);
        assert!(
            reply.err.replace(',', "").contains(&ending),
            "{}",
            reply.err
        );
        assert_eq!(
            reply.err.contains("A closed knight's"),
            row["outcome"] == "solved"
        );
    }
}

#[test]
fn stored_runs_answer_only_for_their_own_strategy_and_table() {
    let lab = Lab::new();
    let base = "boards = '3x4'\nheuristics = 'mine'\nstarts = 'corner'\ndefine.mine = 't, random'";
    let table = |corner| format!("{corner},1,1,1\n1,2,2,1\n1,1,1,1\n");
    for (setting, corner, said) in [
        ("", 1, "computed 1"),
        ("closed = true", 1, "computed 1"),
        ("prune = 'dead-ends'", 1, "computed 1"),
        ("restart = 50", 1, "computed 1"),
        ("", 2, "computed 1"),
        ("closed = false\nprune = 'none'", 1, "computed 0"),
    ] {
        lab.write("t.csv", table(corner));
        lab.write("x.toml", format!("{base}\ntables.t = 't.csv'\n{setting}"));
        let reply = lab.ok("run x.toml --no-report");
        assert!(
            reply.err.to_lowercase().contains(said),
            "{setting}: {}",
            reply.err
        );
    }
}

#[test]
fn a_table_and_steps_give_the_runs_of_access_and_move_numbers() {
    let lab = Lab::new();
    lab.ok("new x --from deitel");
    let steps = "'(-1,2) (-2,1) (-2,-1) (-1,-2) (1,-2) (2,-1) (2,1) (1,2)'";
    let walk = "tour 8 --greedy --start 4,4";
    let by_table = format!("{walk} --heuristic t --table t=tables/access.csv --move-order {steps}");
    let by_access = format!("{walk} --heuristic access --move-order 21876543");
    let [by_table, by_access] =
        [by_table, by_access].map(|how| lab.command(&how).output().unwrap().stdout);
    assert!(!by_table.is_empty() && by_table == by_access);
    assert!(lab.ok("run x.toml --dry-run").out.contains("21876543"));
    lab.refuses(
        "tour 9 --heuristic t --table t=tables/access.csv",
        &["8x8", "9x9"],
    );
}

#[test]
fn the_reference_engine_times_each_heuristic_on_each_board() {
    let lab = Lab::new();
    lab.write(
        "x.toml",
        "boards = [6, 8]\nheuristics = 'roth'\nstarts = 'corner'",
    );
    lab.ok("run x.toml --no-report --out fast");
    assert!(!lab.path("fast/seconds.csv").exists());
    for _ in 0..2 {
        lab.ok("run x.toml --no-report --engine reference");
        let rows = lab.rows("results/x/seconds.csv");
        assert!(rows.iter().map(|row| &row["calls"]).eq(["36", "64"]));
        assert!(rows.iter().all(|row| row["seconds"].parse::<f64>().is_ok()));
    }
}

#[test]
fn a_class_hears_of_twins_and_an_unfit_rule_stops_no_other() {
    let lab = Lab::new();
    lab.write(
        "x.toml",
        "boards = 5\nheuristics = 'rules/'\nstarts = 'corner'",
    )
    .write("rules/ada.txt", "Name: Ada\ncorner\n-centre")
    .write("rules/bob.txt", "mine = “(corner), -center”")
    .write("rules/cy.txt", "keys = 'edge'\nrestart = 'luby'");
    let said = lab.exits(2, "run x.toml --no-report").err;
    assert!(said.contains("ada and bob are the same rule"), "{said}");
    assert!(said.contains("cy: `restart` needs"), "{said}");
    assert_eq!(lab.rows("results/x/runs.csv").len(), 2);
}

#[test]
fn no_mistake_in_the_starter_gives_its_secret_away() {
    let lab = Lab::new();
    lab.ok("new mine");
    let starter = lab.read("mine.toml");
    for (right, wrong) in [
        ("\"row, random\"", "\"neighbours, random\""),
        ("\"row, random\"", "\"moves\""),
        ("\"row, random\"", "\"wander\""),
        ("\"row, random\"", "\"degrade + leap\""),
        ("\"mine\"]", "\"best\"]"),
    ] {
        lab.write("x.toml", starter.replace(right, wrong));
        let said = lab.exits(2, "run x.toml").err;
        for secret in [
            "degree",
            "warnsdorff",
            "lookahead",
            "least",
            "access",
            "roth",
        ] {
            assert!(!said.contains(secret), "{said}");
        }
    }
    lab.refuses("tour 8 --heuristic warnsdorf", &["`warnsdorff`"]);
}

#[test]
fn a_start_without_a_tour_ends_with_no_cutoff() {
    let lab = Lab::new();
    let said = lab
        .exits(1, "tour 4x30 --start 2,15 --heuristic fixed --cutoff none")
        .err;
    assert!(
        said.contains("cutoff after 1,000,000,000,000,000,000 calls"),
        "{said}"
    );
    let said = lab
        .exits(1, "tour 5 --start 1,2 --heuristic roth --cutoff none")
        .err;
    assert!(said.contains("exhausted after 1,829,421 calls"), "{said}");
}

#[test]
fn a_restart_that_comes_before_any_tour_is_pointed_out() {
    let command = "tour 8 --heuristic warnsdorff-random --restart 10 --cutoff 100";
    assert!(
        Lab::new()
            .exits(1, command)
            .err
            .contains("restarts before it finds one")
    );
}

#[test]
fn the_explanation_of_a_stuck_walk_names_its_fatal_move() {
    let command = "tour 8 --heuristic corner --greedy --start 3,4 --explain";
    let table = Lab::new().exits(1, command).out;
    assert!(table.contains("The fatal move goes") && !table.contains("unfinished"));
}

#[test]
fn with_no_cutoff_a_start_without_a_tour_ends_or_is_refused() {
    let lab = Lab::new();
    let text = "boards = '4x30'\nstarts = [[2, 4]]\nheuristics = 'random'\ncutoff = 'none'\n";
    lab.write("e.toml", text).ok("run e.toml --out out");
    assert!(
        lab.read("out/runs.csv")
            .contains(",cutoff,1000000000000000000,")
    );
    for strategy in ["prune = 'dead-ends'", "restart = 'luby'"] {
        lab.write("e.toml", format!("{text}{strategy}"));
        lab.refuses("run e.toml", &["(2,4) would not end", "give it a cutoff"]);
    }
    let tour = "tour 7 --closed --heuristic roth --prune dead-ends --cutoff none";
    lab.refuses(tour, &["would not end"]);
}
