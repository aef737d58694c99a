//! Makes new rules from old ones, by the mutation and crossover of genetic programming.
//!
//! A *term* is a small key, such as `degree` or `row + col`, from which larger keys are built.
//! A *phase* is a test that holds only near one end of a walk, such as `remaining < 40`.
//!
//! A stored search is reported by running it again, so the same draws must always give the same
//! rule. That is why [`pruned`] and [`with_a_number_changed`] edit the text of a key, and not its
//! tree. Some of their edits give no valid key, and which ones do depends on how the key is
//! printed.

use crate::expression::{self, Operator, Unary};
use crate::seed::Stream;
use crate::tour::{Heuristic, Key, KeyNames, Variable};

const MAX_KEYS: usize = 5;
const MAX_LENGTH: usize = 48;

/// Terms that look at the unvisited squares.
const COUNTS: [&str; 3] = ["degree", "lookahead", "least"];

/// Terms that say where a square lies. Each `#` becomes a random number from 0 to 1.
const PLACES: [&str; 12] = [
    "edge",
    "corner",
    "centre",
    "access",
    "row",
    "col",
    "row + col",
    "row * col",
    "row^2 + col^2",
    "(row - # * rows)^2 + col^2",
    "(row - # * rows)^2 + (col - # * cols)^2",
    "(row - start_row)^2 + (col - start_col)^2",
];

/// Terms that look at the moves.
const TURNS: [&str; 4] = [
    "move",
    "move == last_move",
    "abs(row - here_row)",
    "abs(col - here_col)",
];

/// Terms that keep a way back to the start. Lower is better in each.
const CLOSING: [&str; 4] = [
    "closes",
    "closes and start_degree == 1",
    "closes and degree > 1",
    "if(closes, 1 / start_degree, 0)",
];

/// The terms that new rules are made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Terms {
    /// The terms for any tour.
    Open,
    /// The terms for any tour, and those of [`CLOSING`].
    Closed,
}

/// Counts the numbers, variables and operations in `rule`.
pub fn length(rule: &Heuristic) -> usize {
    fn nodes(key: &Key) -> usize {
        1 + key.parts().iter().map(nodes).sum::<usize>()
    }
    rule.keys().iter().map(nodes).sum()
}

/// Mutates `parent` once or more. A mutation may copy a key from `mate`.
///
/// Returns `None` if a mutation fails, or if the new rule is too long.
pub fn vary(
    parent: &Heuristic,
    mate: &Heuristic,
    terms: Terms,
    stream: &mut Stream,
) -> Option<Heuristic> {
    let mut rule = mutate(parent, mate, terms, stream)?;
    while stream.below(4) == 0 {
        rule = mutate(&rule, mate, terms, stream)?;
    }
    let rule = Heuristic::new(without_idle_keys(rule.keys().iter().cloned()));
    (rule.keys().len() <= MAX_KEYS && length(&rule) <= MAX_LENGTH).then_some(rule)
}

/// The keys that `rule` amounts to in the middle of a walk, where no phase holds.
pub fn middle(rule: &Heuristic) -> Vec<Key> {
    without_idle_keys(rule.keys().iter().map(outside_phases))
}

/// What is left of `key` if every [`phase`] is false.
fn outside_phases(key: &Key) -> Key {
    if let Key::If(parts) = key
        && let [Key::Binary(Operator::Less, sides), _, otherwise] = &**parts
        && let [
            Key::Variable(Variable::Depth | Variable::Remaining),
            Key::Number(_),
        ] = **sides
    {
        return outside_phases(otherwise);
    }
    key.clone()
}

/// Drops the keys that can settle no tie: constants and repeats.
fn without_idle_keys(keys: impl Iterator<Item = Key>) -> Vec<Key> {
    let mut kept = Vec::new();
    for key in keys {
        if !key.variables().is_empty() && !kept.contains(&key) {
            kept.push(key);
        }
    }
    kept
}

/// The rule with these `keys`, if a user could type it. It must be within the limits, and use no
/// table.
pub fn typeable_rule(keys: Vec<Key>) -> Option<Heuristic> {
    let rule = Heuristic::new(keys);
    Heuristic::from_keys(&rule.to_string()).ok()?;
    Some(rule)
}

/// Makes one random change to `rule`.
fn mutate(
    rule: &Heuristic,
    mate: &Heuristic,
    terms: Terms,
    stream: &mut Stream,
) -> Option<Heuristic> {
    const ZERO: Key = Key::Number(0.0);
    let mut keys = rule.keys().to_vec();
    if keys.is_empty() {
        return typeable_rule(vec![term(terms, stream)]);
    }
    // A change to the first key nearly always ruins a rule, so that key is usually left alone.
    // A rule that must learn to close its tour needs such changes more often.
    let odds = if terms == Terms::Closed { 2 } else { 8 };
    let spares_first_key = keys.len() > 1 && stream.below(odds) > 0;
    let first = usize::from(spares_first_key);
    let at = first + stream.below(keys.len() - first);
    // A new key goes just before or just after the chosen key.
    let gap = at + stream.below(2);
    let key = keys[at].clone();
    match stream.below(16) {
        0 => keys.insert(gap, term(terms, stream)),
        // Use the key only in one phase.
        1 => keys[at] = conditional(phase(stream), key, ZERO),
        // Add a key that counts only in one phase.
        2..5 => keys.insert(gap, conditional(phase(stream), term(terms, stream), ZERO)),
        5 => keys[at] = term(terms, stream),
        // Settle the last ties by another place on the board.
        6 => *keys.last_mut()? = signed(&PLACES, stream),
        // Replace the key in one phase only.
        7 => keys[at] = conditional(phase(stream), term(terms, stream), key),
        8 => keys[at] = Key::binary(Operator::Add, key, weighted_term(terms, stream)),
        9 => drop(keys.remove(at)),
        10 => keys[at] = parse(&pruned(&key, stream))?,
        // These two are the crossover.
        11 => keys.insert(gap, any_key(mate, stream)?),
        12 => keys[at] = any_key(mate, stream)?,
        _ => keys[at] = parse(&with_a_number_changed(&key.to_string(), stream)?)?,
    }
    typeable_rule(keys)
}

fn parse(text: &str) -> Option<Key> {
    expression::parse(text, &KeyNames::default()).ok()
}

fn conditional(test: Key, then: Key, otherwise: Key) -> Key {
    Key::If(Box::new([test, then, otherwise]))
}

fn any_key(rule: &Heuristic, stream: &mut Stream) -> Option<Key> {
    (!rule.keys().is_empty()).then(|| stream.choose(rule.keys()).clone())
}

/// A random term of any family.
fn term(terms: Terms, stream: &mut Stream) -> Key {
    if terms == Terms::Closed && stream.below(3) == 0 {
        let term: &&str = stream.choose(&CLOSING);
        return parse(term).expect("every term of a family is a key");
    }
    let family: &[&str] = match stream.below(8) {
        0..3 => &COUNTS,
        3..7 => &PLACES,
        _ => &TURNS,
    };
    signed(family, stream)
}

fn weighted_term(terms: Terms, stream: &mut Stream) -> Key {
    let weight = Key::Number(log_uniform(0.1, 30.0, stream));
    Key::binary(Operator::Multiply, weight, term(terms, stream))
}

/// A random term of `family`, which is negated half of the time.
fn signed(family: &[&str], stream: &mut Stream) -> Key {
    let mut text = (*stream.choose(family)).to_owned();
    while text.contains('#') {
        let share = stream.below(21) as f64 / 20.0;
        text = text.replacen('#', &share.to_string(), 1);
    }
    let term = parse(&text).expect("every term of a family is a key");
    if stream.below(2) == 0 {
        Key::unary(Unary::Negate, term)
    } else {
        term
    }
}

/// A random test that holds near one end of a walk.
fn phase(stream: &mut Stream) -> Key {
    let variable = if stream.below(4) == 0 {
        Variable::Depth
    } else {
        Variable::Remaining
    };
    let bound = Key::Number(log_uniform(10.0, 300.0, stream));
    Key::binary(Operator::Less, Key::Variable(variable), bound)
}

/// A random number that is uniform on a log scale, rounded to two significant digits.
fn log_uniform(least: f64, most: f64, stream: &mut Stream) -> f64 {
    let exact = least * libm::pow(most / least, stream.fraction());
    format!("{exact:.1e}").parse().unwrap_or(exact)
}

/// The text of `key`, with one of its operations replaced by an operand of that operation.
fn pruned(key: &Key, stream: &mut Stream) -> String {
    if key.parts().is_empty() {
        return key.to_string();
    }
    let part = stream.choose(key.parts());
    if stream.below(2) == 0 {
        return part.to_string();
    }
    let replacement = format!("({})", pruned(part, stream));
    key.to_string().replacen(&part.to_string(), &replacement, 1)
}

/// The text `key`, with one number multiplied by a random factor from ½ to 2.
///
/// Exponents and zeros are left alone. Returns `None` if the key has no other number.
fn with_a_number_changed(key: &str, stream: &mut Stream) -> Option<String> {
    // The place in the text and the value of each number that may change.
    let mut numbers = Vec::new();
    let mut start = 0;
    for word in key.split_inclusive(|c: char| !c.is_alphanumeric() && c != '.' && c != '_') {
        let digits = word
            .find(|c: char| !c.is_ascii_digit() && c != '.')
            .unwrap_or(word.len());
        let is_exponent = key[..start].trim_end().ends_with('^');
        if let Ok(value) = word[..digits].parse::<f64>()
            && value > 0.0
            && !is_exponent
        {
            numbers.push((start..start + digits, value));
        }
        start += word.len();
    }
    if numbers.is_empty() {
        return None;
    }
    let (place, old) = stream.choose(&numbers).clone();
    let new = log_uniform(old / 2.0, old * 2.0, stream);
    let mut changed = key.to_owned();
    changed.replace_range(place, &new.to_string());
    Some(changed)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::seed::Seed;

    #[test]
    fn every_variation_is_a_short_rule_that_reads_back() {
        let mut stream = Seed::new(18).stream();
        let mut rules = vec![
            Heuristic::built_in("roth").unwrap(),
            Heuristic::built_in("fixed").unwrap(),
        ];
        for _ in 0..2_000 {
            let varied = vary(
                stream.choose(&rules),
                stream.choose(&rules),
                Terms::Closed,
                &mut stream,
            );
            rules.extend(varied);
        }
        let texts: HashSet<String> = rules.iter().map(Heuristic::to_string).collect();
        assert!(texts.len() > 1_000, "{}", texts.len());
        for rule in rules {
            assert!(length(&rule) <= MAX_LENGTH);
            assert_eq!(Heuristic::from_keys(&rule.to_string()).unwrap(), rule);
        }
    }

    #[test]
    fn the_middle_of_a_rule_lacks_its_phases_and_its_idle_keys() {
        let rule = |keys| Heuristic::from_keys(keys).unwrap();
        let phased = "degree, if(depth < 9, row, 0), if(remaining < 9, least, edge), edge, \
                      if(col < 9, row, 0)";
        assert_eq!(
            middle(&rule(phased)),
            rule("degree, edge, if(col < 9, row, 0)").keys()
        );
    }

    #[test]
    fn only_a_factor_or_a_bound_is_changed() {
        let mut stream = Seed::new(1).stream();
        assert_eq!(
            with_a_number_changed("if(row, col^2, 0)", &mut stream),
            None
        );
        let changed = with_a_number_changed("(row - 40)^2", &mut stream).unwrap();
        let number = changed
            .strip_prefix("(row - ")
            .and_then(|rest| rest.strip_suffix(")^2"));
        assert!((20.0..=80.0).contains(&number.unwrap().parse::<f64>().unwrap()));
    }
}
