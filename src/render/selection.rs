//! Chooses the rows to show, when a table or a page has no room for all rows.

use super::number::round_steps;

/// At most `most` of `items`, evenly spaced and ending with the last.
pub fn evenly<T>(items: &[T], most: usize) -> impl Iterator<Item = &T> {
    let count = most.min(items.len());
    (1..=count).map(move |place| &items[place * items.len() / count - 1])
}

/// The indices of at most `most` of `sizes`.
///
/// Round sizes, such as the multiples of 10, are preferred. If too few sizes are round, the
/// indices are evenly spaced.
pub fn round_or_evenly(sizes: &[u32], most: usize) -> Vec<usize> {
    let all: Vec<usize> = (0..sizes.len()).collect();
    let most = most.clamp(1, all.len().max(1));
    for step in round_steps() {
        let mut round = all.clone();
        round.retain(|&index| sizes[index].is_multiple_of(step));
        if 3 * round.len() < most {
            break;
        }
        if round.len() <= most {
            return round;
        }
    }
    evenly(&all, most).copied().collect()
}
