//! Heuristics: lists of keys, by which a search sorts its candidates.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use super::built_in::{BUILT_INS, BuiltIn};
use super::key::Key;
use super::names::{self, KeyNames};
use super::squirrel_cull;
use super::strategy::{Prune, Restart};
use super::table::Table;
use super::variable::Variable;
use crate::board::{MoveGraph, Symmetry};
use crate::expression::{self, Vocabulary};
use crate::input::diagnostic::Diagnostic;
use crate::tour::run::Search;

/// A list of keys. Candidates are sorted by the keys, lowest first, and the move order settles any
/// ties that are left.
///
/// A heuristic may also prune and restart. It has no name: two heuristics that do the same are
/// equal. It is cheap to clone.
///
/// ```
/// use knightlab::tour::Heuristic;
///
/// let written = Heuristic::from_keys("degree, -center")?;
/// assert_eq!(Some(written), Heuristic::built_in("roth"));
/// # Ok::<(), knightlab::input::diagnostic::Diagnostic>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Heuristic {
    keys: Arc<[Key]>,
    own_orders: bool,
    prune: Prune,
    restart: Restart,
}

impl Heuristic {
    /// The built-in heuristic of this name, in any letter case.
    pub fn built_in(name: &str) -> Option<Self> {
        KeyNames::default().built_in(name).map(Self::from)
    }

    /// The heuristic of these keys, most significant first.
    pub fn new(mut keys: Vec<Key>) -> Self {
        // A shuffle leaves no tie for later keys to settle.
        if let Some(shuffle) = keys.iter().position(Key::is_shuffle) {
            keys.truncate(shuffle + 1);
        }
        Self {
            keys: keys.into(),
            own_orders: false,
            prune: Prune::NONE,
            restart: Restart::Never,
        }
    }

    /// Reads keys with commas between them.
    pub fn from_keys(text: &str) -> Result<Self, Diagnostic> {
        expression::parse_list(text, &KeyNames::default()).map(Self::new)
    }

    /// Reads the name of a built-in heuristic, or else a list of keys over `names`.
    pub fn parse(text: &str, names: &KeyNames) -> Result<Self, Diagnostic> {
        if let Some(built_in) = names.built_in(text) {
            return Ok(built_in.into());
        }
        let is_a_name = text.chars().all(|c| c.is_alphabetic() || "-_".contains(c));
        match expression::parse_list(text, names) {
            Ok(keys) => Ok(Self::new(keys)),
            Err(_) if is_a_name => Err(Self::unknown(text, names.names())),
            Err(diagnostic) => Err(diagnostic),
        }
    }

    /// The error for a `name` that is neither built in nor one of the `others`.
    pub(crate) fn unknown<'a>(name: &str, others: impl IntoIterator<Item = &'a str>) -> Diagnostic {
        let mut known = Vec::from_iter(others);
        known.retain(|other| Self::built_in(other).is_none());
        known.extend(BUILT_INS.map(|built_in| built_in.name));
        let is_spoiler = |name: &str| match Self::built_in(name) {
            Some(built_in) => built_in.keys.iter().any(|key| key.uses(&Variable::Degree)),
            None => names::is_spoiler(name),
        };
        names::unknown_without_spoilers("heuristic", name, known, is_spoiler)
    }

    /// The same heuristic, with this pruning.
    #[must_use]
    pub fn with_prune(self, prune: Prune) -> Self {
        Self { prune, ..self }
    }

    /// The same heuristic, with these restarts.
    #[must_use]
    pub fn with_restart(self, restart: Restart) -> Self {
        Self { restart, ..self }
    }

    /// What it prunes.
    pub fn prune(&self) -> Prune {
        self.prune
    }

    /// When it restarts.
    pub fn restart(&self) -> Restart {
        self.restart
    }

    /// The tables that its keys read, each once.
    pub fn tables(&self) -> Vec<&Table> {
        let mut tables: Vec<&Table> = Vec::new();
        for variable in self.keys.iter().flat_map(Key::variables) {
            if let Variable::Table(table) = variable
                && !tables.iter().any(|other| std::ptr::eq(*other, &**table))
            {
                tables.push(table);
            }
        }
        tables
    }

    /// A text that two heuristics share only if they are the same. Stored runs are found by it.
    pub fn identity(&self) -> String {
        let mut identity = self.to_string();
        for table in self.tables() {
            identity += &format!("; {} = {:016x}", table.name(), table.fingerprint());
        }
        identity
    }

    /// Refuses a board, a piece or a kind of search that the heuristic is not defined for.
    pub fn check(&self, graph: &MoveGraph, search: Search) -> Result<(), Diagnostic> {
        if self.own_orders {
            squirrel_cull::check(graph, search)?;
        }
        if self.restart != Restart::Never && search == Search::Greedy {
            let refusal =
                Diagnostic::new("`restart` needs backtracking, and this search is greedy");
            return Err(refusal.help("to repeat greedy walks, backtrack with the restart `stuck`"));
        }
        if self.restart != Restart::Never && !self.is_random() {
            let message = "`restart` needs a heuristic with chance, or every attempt is the same";
            return Err(Diagnostic::new(message).help("add `random` as the last key"));
        }
        for table in self.tables() {
            table.check_fits(graph.board())?;
        }
        Ok(())
    }

    /// The keys, most significant first.
    pub fn keys(&self) -> &[Key] {
        &self.keys
    }

    /// Whether trials of one run can differ.
    pub fn is_random(&self) -> bool {
        self.keys.iter().any(|key| key.uses(&Variable::Random))
    }

    /// Whether the last key is a plain `random`, which leaves the move order nothing to settle.
    pub fn shuffles_ties(&self) -> bool {
        self.keys.last().is_some_and(Key::is_shuffle)
    }

    /// The keys without a final plain `random`.
    pub(in crate::tour) fn keys_before_shuffle(&self) -> &[Key] {
        match self.keys.split_last() {
            Some((last, others)) if last.is_shuffle() => others,
            _ => &self.keys,
        }
    }

    /// Whether the heuristic brings its own move orders, and ignores a run's.
    pub fn has_own_orders(&self) -> bool {
        self.own_orders
    }

    /// Those of `symmetries` of the board under which every key keeps its value.
    pub fn symmetries(&self, graph: &MoveGraph, symmetries: &[Symmetry]) -> Vec<Symmetry> {
        let is_kept = |&symmetry: &Symmetry| self.keys.iter().all(|key| key.keeps(symmetry, graph));
        symmetries.iter().copied().filter(is_kept).collect()
    }
}

impl From<&BuiltIn> for Heuristic {
    fn from(built_in: &BuiltIn) -> Self {
        Self {
            own_orders: built_in.own_orders,
            ..Self::from_keys(built_in.keys).expect("a test reads every built-in heuristic")
        }
    }
}

/// Reads the name of a built-in heuristic, or else a list of keys.
impl FromStr for Heuristic {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self, Diagnostic> {
        Self::parse(text, &KeyNames::default())
    }
}

/// The keys in one fixed spelling, and then any pruning and restarts.
impl fmt::Display for Heuristic {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let keys: Vec<String> = self.keys.iter().map(Key::to_string).collect();
        out.write_str(&keys.join(", "))?;
        if self.own_orders {
            out.write_str(", then Squirrel and Cull's move orders")?;
        }
        if self.prune != Prune::NONE {
            write!(out, "; prune {}", self.prune)?;
        }
        if self.restart != Restart::Never {
            write!(out, "; restart {}", self.restart)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_among_keys_stands_for_its_keys() {
        let mut names = KeyNames::default();
        names.add_heuristic("my-own", Heuristic::built_in("pohl").unwrap().keys());
        names.add_heuristic("corner", &[]);
        let keys = |text| Heuristic::parse(text, &names).map(|rule| rule.to_string());
        assert_eq!(keys("Roth, random").unwrap(), "degree, -centre, random");
        assert_eq!(
            keys("corner, my-own # mine\n, edge-distance").unwrap(),
            "corner, degree, lookahead, edge"
        );
        for refused in [
            "2 * roth",
            "roth + 1",
            "min(roth, 1)",
            "squirrel-cull, row",
            &"roth,".repeat(99),
        ] {
            assert!(keys(refused).is_err(), "{refused}");
        }
    }

    #[test]
    fn built_ins_print_as_they_are_written() {
        for built_in in BUILT_INS {
            let heuristic: Heuristic = built_in.name.parse().unwrap();
            assert!(heuristic.to_string().starts_with(built_in.keys));
        }
    }

    #[test]
    fn symmetry_is_derived_from_the_keys() {
        let graph = MoveGraph::new("7".parse().unwrap(), "knight".parse().unwrap());
        for (keys, count) in [
            ("degree, -centre, lookahead / depth, random", 8),
            ("min(row - 1, rows - row) + min(col - 1, cols - col)", 8),
            ("degree * ((row + col) % 2)", 8),
            ("abs(2 * row - rows - 1)", 4),
            ("degree, row, random", 2),
            ("row + col", 2),
            ("row, col", 1),
            ("access, least, remaining", 8),
            ("abs(row - start_row)", 2),
            ("degree, move == last_move", 1),
            ("(degree + row) * col", 1),
        ] {
            let heuristic = Heuristic::from_keys(keys).unwrap();
            let kept = heuristic.symmetries(&graph, &Symmetry::ALL);
            assert_eq!(kept.len(), count, "{keys}");
        }
    }

    #[test]
    fn only_a_plain_random_shuffles_the_ties() {
        let traits = |keys| {
            let heuristic = Heuristic::from_keys(keys).unwrap();
            (heuristic.is_random(), heuristic.shuffles_ties())
        };
        assert_eq!(traits("degree"), (false, false));
        assert_eq!(traits("degree + (random < 0.5)"), (true, false));
        assert_eq!(traits("degree, random, row"), (true, true));
    }
}
