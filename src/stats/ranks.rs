//! Places in an order of merit.

/// The `items` from the least `demerit` up, each with its place from 1. Equals share the better
/// place, and keep their order.
///
/// ```
/// let places = knightlab::stats::ranked(["ccc", "a", "b"], |word| word.len());
/// assert_eq!(places, [(1, "a"), (1, "b"), (3, "ccc")]);
/// ```
pub fn ranked<T, K: Ord>(
    items: impl IntoIterator<Item = T>,
    demerit: impl Fn(&T) -> K,
) -> Vec<(usize, T)> {
    let mut items = Vec::from_iter(items);
    items.sort_by_key(&demerit);
    let demerits: Vec<K> = items.iter().map(demerit).collect();
    let place = |own| 1 + demerits.partition_point(|other| other < own);
    demerits.iter().map(place).zip(items).collect()
}
