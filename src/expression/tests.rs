//! What is read, what is refused and where, and that printing reads back.

use super::*;
use crate::input::diagnostic::Diagnostic;
use crate::seed::Seed;

fn parse(text: &str) -> Result<Vec<Expression<&'static str>>, Diagnostic> {
    parse_list(
        text,
        &["row", "col", "degree", "corner"].map(|name| (name, name)),
    )
}

#[test]
fn arithmetic_binds_as_in_mathematics() {
    for (text, value) in [
        ("-2^2", -4.0),
        ("2^3^2", 512.0),
        ("2^-1 * 4", 2.0),
        ("7 - 2 - 1", 4.0),
        ("1 + 2 * 3 % 4", 3.0),
        ("1 + 1 >= 2", 1.0),
        ("MAX(1, abs(-5), 3) / 1e+1", 0.5),
        ("if(0, 1, sqrt(9)) + if(-2, 10, 0 / 0)", 13.0),
        ("1 or 1 and 0", 1.0),
        ("not 1 < 0 AND 7", 1.0),
        ("not 0 * 5", 1.0),
        ("-1 / 0", f64::NEG_INFINITY),
        ("min(0 / 0, 2) # a comment\r\n + .5,", 2.5),
    ] {
        let keys = parse(text).unwrap();
        assert_eq!(keys.len(), 1, "{text}");
        assert_eq!(keys[0].value(&|_| unreachable!()), value, "{text}");
    }
}

#[test]
fn a_mistake_points_at_its_cause() {
    for (text, culprit, said) in [
        ("degree, conrer", "conrer", "did you mean `corner`?"),
        ("min(row, col", "(", "never closed"),
        ("row + col)", ")", "has no matching `(`"),
        ("degree random", "random", "comma"),
        ("2edge", "2edge", "2 * edge"),
        ("row ^ 0.5", "0.5", "whole number"),
        ("2 ^ row", "row", "whole number"),
        ("1 < row < 4", "<", "chained"),
        ("abs(1, 2)", "abs(1, 2)", "one value"),
        ("mine = degree", "mine", "unknown name"),
        ("row +", "", "ends"),
        ("row ** 2", "*", "`^`"),
        ("row > 2 ? 1 : 0", "?", "if(test, a, b)"),
        ("row && col", "&", "`and`"),
        ("row order", "order", "comma"),
        ("if(row, col)", "if(row, col)", "three values"),
    ] {
        let diagnostic = parse(text).unwrap_err();
        assert_eq!(&text[diagnostic.span().unwrap()], culprit, "{text}");
        assert!(diagnostic.to_string().contains(said), "{diagnostic}");
    }
}

#[test]
fn nesting_and_length_have_limits() {
    for text in [
        "(".repeat(100_000),
        "-".repeat(100_000),
        "1+".repeat(100_000),
    ] {
        assert!(parse(&text).unwrap_err().message().contains("limit"));
    }
}

#[test]
fn a_text_at_a_limit_is_read() {
    for (open, close) in [
        ("(", ")"),
        ("abs(", ")"),
        ("1 + 2 * (", ")"),
        ("-", ""),
        ("1^", ""),
    ] {
        let nested = |depth| parse(&(open.repeat(depth) + "1 + 1" + &close.repeat(depth)));
        assert!(nested(MAX_NESTING).is_ok(), "{open}");
        assert!(nested(MAX_NESTING + 1).is_err(), "{open}");
    }
    let long = |length| parse(&"0".repeat(length));
    assert!(long(MAX_LENGTH).is_ok() && long(MAX_LENGTH + 1).is_err());
}

#[test]
fn any_text_is_refused_in_place_or_reads_back_as_it_prints() {
    let tokens: Vec<&str> =
        "row|degree|not | and | or |if(1,2,|sqrt(|min(|abs(|(|)|)|,|-|+|*|/|%|^|<|==|2|2|0.5|1e|e| |#|\n|é|💥|=|."
            .split('|')
            .collect();
    let (mut stream, mut accepted) = (Seed::new(7).stream(), 0);
    for _ in 0..100_000 {
        let text: String = (0..stream.below(10))
            .map(|_| *stream.choose(&tokens))
            .collect();
        match parse(&text) {
            Err(diagnostic) => {
                assert!(text.get(diagnostic.span().unwrap()).is_some(), "{text}")
            }
            Ok(keys) => keys.into_iter().for_each(|key| {
                assert_eq!(parse(&key.to_string()), Ok(vec![key]), "{text}");
                accepted += 1;
            }),
        }
    }
    assert!(accepted > 1_000);
}

#[test]
fn a_simplified_expression_keeps_its_value_within_the_bounds() {
    fn any(stream: &mut crate::seed::Stream, depth: usize) -> String {
        if depth == 0 {
            return (*stream.choose(&["0", "1", "3", "row", "row", "col"])).to_owned();
        }
        let [a, b, c] = [(); 3].map(|()| any(stream, depth - 1));
        let operators = ["+", "-", "*", "/", "%", "<", ">=", "==", "!=", "and", "or"];
        match stream.below(9) {
            0 => format!("if({a}, {b}, {c})"),
            1 => format!("({}({a}))", stream.choose(&["-", "not", "sqrt", "abs"])),
            2 => format!("({a} ^ -1)"),
            _ => format!("({a} {} {b})", stream.choose(&operators)),
        }
    }
    let mut stream = Seed::new(11).stream();
    let mut changed = 0;
    for _ in 0..10_000 {
        let key = parse(&any(&mut stream, 3)).unwrap().remove(0);
        let low = stream.below(7) as f64 - 3.0;
        let high = low + stream.below(3) as f64;
        let bounds = |name: &&str| {
            Interval::around(if *name == "row" {
                [low, high]
            } else {
                [-2.0, 2.0]
            })
        };
        let simple = key.simplified(&bounds);
        changed += usize::from(simple != key);
        for row in [low, low.midpoint(high), high] {
            for col in [-2.0, 0.0, 1.0] {
                let value = |key: &Expression<&str>| {
                    sort_order(key.value(&|&name| if name == "row" { row } else { col }))
                };
                assert_eq!(
                    value(&simple),
                    value(&key),
                    "{key} as {simple} at {row}, {col}"
                );
            }
        }
    }
    assert!(changed > 5_000);
}
