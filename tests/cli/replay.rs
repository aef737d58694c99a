//! The pages that replay a search, as files. .ci/checks/replay.sh drives them in a browser.

use crate::lab::Lab;

const GAME: &str = "board = 6\nknights = [[1, 1]]\npawns = [{ at = [4, 4], other = [4, 5] }]";

#[test]
fn a_page_is_written_however_the_search_ends_and_is_always_the_same() {
    let lab = Lab::new();
    lab.write("game.toml", GAME);
    for (status, command) in [
        (0, "tour 1"),
        (0, "tour 6 --closed"),
        (0, "tour 5 --explain"),
        (0, "tour 5 --heuristic fixed --heuristic roth --cutoff 100"),
        (1, "tour 2 --heuristic roth"),
        (1, "tour 4 --heuristic roth --prune dead-ends"),
        (1, "tour 8 --heuristic fixed --greedy"),
        (1, "tour 8 --heuristic random --restart stuck --cutoff 500"),
        (0, "game solve game.toml"),
        (0, "game solve game.toml --search bfs,dfs,astar"),
        (1, "game solve game.toml --search bfs --cutoff 1"),
    ] {
        lab.exits(status, &format!("{command} -o one.html"));
        lab.exits(status, &format!("{command} -o TWO.HTM"));
        let page = lab.read("one.html");
        assert!(page == lab.read("TWO.HTM"), "{command}");
        assert_eq!(page.matches("</script").count(), 2);
        assert!(!page.contains("\nimport ") && !page.contains("://"));
    }
}

#[test]
fn what_a_page_cannot_show_is_refused() {
    let lab = Lab::new();
    lab.write("game.toml", GAME).write("rule.html", "degree");
    let two = "tour 8 --heuristic roth --heuristic";
    let nine = ["bfs"; 9].join(",");
    for (arguments, cause) in [
        ("tour 501 -o run.html", "limit of 250,000 squares"),
        ("tour 8 --format json -o run.html", "different formats"),
        (&format!("{two} pohl"), "-o both.html"),
        (
            &format!("{two} pohl --heuristic fixed -o run.html"),
            "at most two",
        ),
        (
            &format!("{two} rule.html -o rule.html"),
            "this command's input",
        ),
        (
            &format!("game solve game.toml --search {nine} -o run.html"),
            "at most 8",
        ),
    ] {
        lab.refuses(arguments, &[cause]);
    }
    assert!(!lab.path("run.html").exists());
}

#[test]
fn an_explanation_opens_with_the_costliest_step() {
    let lab = Lab::new();
    let command = "tour 7 --start 1,7 --explain";
    let line = "The costliest step is step 29, on (3,1): its dead ends took 291,334 of the 291,614 calls.\n";
    assert!(lab.ok(command).out.starts_with(line));
    assert!(
        lab.ok(&format!("{command} --format latex"))
            .out
            .starts_with(&format!("% {line}"))
    );
    let csv = lab.ok(&format!("{command} --format csv"));
    assert!(csv.out.starts_with("step,") && csv.err.starts_with(line));
    assert!(
        lab.ok("tour 5 --explain")
            .out
            .starts_with("No step wasted calls")
    );
}
