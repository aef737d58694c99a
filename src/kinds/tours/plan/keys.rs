//! The keys that may stand at the top level of a tour experiment's file.

pub const KEYS: [&str; 23] = [
    "kind",
    "boards",
    "heuristics",
    "only_on",
    "starts",
    "search",
    "cutoff",
    "trials",
    "seed",
    "move_order",
    "symmetry",
    "piece",
    "closed",
    "prune",
    "restart",
    "define",
    "vary",
    "tables",
    "report",
    "charts",
    "published",
    "engine",
    "hand_ins",
];

/// The keys of `[report]` that only a tour experiment has.
pub const REPORT_KEYS: [&str; 3] = ["baseline", "figures", "tours"];
