//! Which rows to show, when a table or a page has no room for all.

use super::number::round_steps;

/// At most `most` of `items`, evenly spaced and ending with the last.
pub fn evenly<T>(items: &[T], most: usize) -> impl Iterator<Item = &T> {
    let count = most.min(items.len());
    (1..=count).map(move |place| &items[place * items.len() / count - 1])
}

/// The indices of at most `most` of `sizes`: the round ones, if those can stand for the rest.
pub fn round_or_evenly(sizes: &[u32], most: usize) -> Vec<usize> {
    let all: Vec<usize> = (0..sizes.len()).collect();
    let most = most.clamp(1, all.len().max(1));
    let multiples = |step| {
        let indices = all.iter().copied();
        Vec::from_iter(indices.filter(|&index| sizes[index].is_multiple_of(step)))
    };
    match round_steps()
        .map(multiples)
        .find(|round| round.len() <= most)
    {
        Some(round) if 3 * round.len() >= most => round,
        _ => evenly(&all, most).copied().collect(),
    }
}
