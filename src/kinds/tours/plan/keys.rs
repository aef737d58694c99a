//! The keys at the top of a tour experiment.

pub const KEYS: [&str; 14] = [
    "kind",
    "boards",
    "heuristics",
    "starts",
    "search",
    "cutoff",
    "trials",
    "seed",
    "move_order",
    "symmetry",
    "piece",
    "define",
    "report",
    "published",
];
