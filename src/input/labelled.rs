//! A count that a program prints beside its answer, such as `calls: 339`.

use super::count::parse_count;

/// The last count in `text` that has this `label`, in any letter case.
///
/// It can be written as `calls: 339`, `Calls made = 1,234`, `339 calls` or `calls 339`.
pub fn labelled_count(text: &str, label: &str) -> Option<u64> {
    let text = text.to_lowercase();
    text.lines().rev().find_map(|line| {
        let (before, after) = line.rsplit_once(label)?;
        let number_before = before
            .split_whitespace()
            .next_back()
            .and_then(leading_count);
        match after.split_once([':', '=']) {
            Some((words, value)) if words.chars().all(is_part_of_label) => {
                leading_count(value).or(number_before)
            }
            _ => number_before.or(leading_count(after)),
        }
    })
}

fn is_part_of_label(character: char) -> bool {
    character.is_alphabetic() || " _\"'".contains(character)
}

/// The count with which `text` begins.
fn leading_count(text: &str) -> Option<u64> {
    let text = text.trim_start().trim_start_matches('(');
    let number = text
        .split(|c: char| !c.is_ascii_digit() && !",._e+".contains(c))
        .next()?;
    parse_count(&number.trim_end_matches([',', '.']).replace(',', "")).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_count_is_found_as_programs_print_it() {
        for line in [
            "calls: 1339",
            "CALLS=1339",
            "Number of recursive calls made: 1,339.",
            "Solved 5x5 in 1339 calls, time: 2 ms",
            "Solved in 2 ms (1339 calls)",
            "time: 2 calls: 1339",
            "calls 1339",
            "{\"calls\": 1339, \"n\": 5}",
            "Tour after 1339 calls:",
            "calls: 7\ncalls: 1.339e+03\r",
        ] {
            let text = format!("1 2 3\n{line}\n4 5 6");
            assert_eq!(labelled_count(&text, "calls"), Some(1339), "{line}");
        }
        for line in ["calls: -3", "calls: 2.5", "too many calls", "nodes: 5"] {
            assert_eq!(labelled_count(line, "calls"), None, "{line}");
        }
    }
}
