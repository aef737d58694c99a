//! The results.json that Gradescope's autograder reads.

use serde::Serialize;

use crate::kinds::programs::{Checks, Program, feedback};

#[derive(Serialize)]
struct Results {
    /// With any other format, Gradescope would read a program's output as HTML or Markdown.
    output_format: &'static str,
    test_output_format: &'static str,
    test_name_format: &'static str,
    output: String,
    tests: Vec<Test>,
}

#[derive(Serialize)]
struct Test {
    name: String,
    score: usize,
    max_score: usize,
    output: String,
}

/// Writes one test for each program and group of cases. Each run that passed earns a point.
pub fn gradescope(checks: &Checks) -> String {
    let mut feedback = Vec::new();
    let mut tests = Vec::new();
    for program in &checks.programs {
        feedback.push(feedback::text(checks, program));
        tests.extend(tests_of(checks, program));
    }
    let results = Results {
        output_format: "text",
        test_output_format: "text",
        test_name_format: "text",
        output: feedback.join("\n"),
        tests,
    };
    serde_json::to_string_pretty(&results).expect("the results are plain data") + "\n"
}

fn tests_of(checks: &Checks, program: &Program) -> Vec<Test> {
    let cases = &checks.cases;
    let indices = Vec::from_iter(0..cases.len());
    let mut tests = Vec::new();
    for group in indices.chunk_by(|&a, &b| cases[a].group == cases[b].group) {
        let mut failed = group.to_vec();
        failed.retain(|&case| !cases[case].is_passed_by(program.runs[case].judgement.verdict));
        tests.push(Test {
            name: format!("{}: {}", program.name, cases[group[0]].group),
            score: group.len() - failed.len(),
            max_score: group.len(),
            output: match failed.first() {
                Some(&case) => {
                    feedback::sentence_on_run(&cases[case], &program.runs[case].judgement)
                }
                None => "Every run passed.".to_owned(),
            },
        });
    }
    tests
}
