//! The options by which `tour` and `count` fix a tour's beginning, end and symmetry.

use std::path::PathBuf;

use anyhow::ensure;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::input;
use crate::board::{MoveGraph, SymmetryKind};
use crate::input::diagnostic::choose;
use crate::tour::read::MAX_MEGABYTES;
use crate::tour::{Constraints, check};

#[derive(clap::Args)]
pub struct ConstraintOptions {
    /// The first square: `3,4` (row and column, from the top left), or `e4` as in chess
    /// [default: any]
    #[arg(long, value_name = "R,C", allow_hyphen_values = true)]
    start: Option<String>,

    /// The last square [default: any]
    #[arg(long, value_name = "R,C", allow_hyphen_values = true)]
    end: Option<String>,

    /// A file with the first steps, in any form that `verify` reads, or `-` for standard input
    #[arg(long, value_name = "FILE")]
    pub prefix: Option<PathBuf>,

    /// Only tours that look the same when the board is turned or mirrored in this way
    #[arg(long, value_name = "S", value_parser = symmetry_parser())]
    pub symmetric: Option<SymmetryKind>,
}

fn symmetry_parser() -> impl TypedValueParser<Value = SymmetryKind> {
    let names = PossibleValuesParser::new(SymmetryKind::NAMES.map(|(name, _)| name));
    names.try_map(|name| choose("symmetry", &name, &SymmetryKind::NAMES))
}

impl ConstraintOptions {
    /// The constraints that the options put on each of `graphs`.
    pub fn on(&self, graphs: &[MoveGraph], closed: bool) -> anyhow::Result<Vec<Constraints>> {
        // The prefix may come from standard input, which can be read only once.
        let prefix_text = match &self.prefix {
            Some(path) => Some(input::read(path, MAX_MEGABYTES)?),
            None => None,
        };
        let mut constraints = Vec::new();
        for graph in graphs {
            let board = graph.board();
            if let Some(kind) = self.symmetric {
                kind.check(board)?;
            }
            let parse_square = |text: &String| board.parse_square(text);
            let start = self.start.as_ref().map(parse_square).transpose()?;
            let end = self.end.as_ref().map(parse_square).transpose()?;
            let mut prefix = Vec::from_iter(start);
            if let Some(path) = &self.prefix
                && let Some(text) = &prefix_text
            {
                prefix = check::prefix(text, graph)
                    .map_err(|why| why.in_text(input::name(path), text))?;
                let first = prefix[0];
                ensure!(
                    start.is_none_or(|start| start == first),
                    "the prefix begins on {first}, but --start names another square; \
                     leave out --start"
                );
            }
            constraints.push(Constraints {
                prefix,
                end,
                closed,
            });
        }
        Ok(constraints)
    }
}
