//! The data from which both the long report and the one-page report are written.

use crate::game::{Heuristic, Motion, Search};
use crate::kinds::games::analysis::{Grid, Study};
use crate::kinds::games::results::Results;
use crate::render::document::{Context, Document};

pub struct ReportData<'a> {
    pub results: &'a Results,
    pub study: &'a Study,
    pub grids: Vec<Grid<'a>>,
    pub context: Context<'a>,
}

impl<'a> ReportData<'a> {
    pub fn new(results: &'a Results, context: Context<'a>) -> Self {
        Self {
            results,
            study: &results.study,
            grids: results.study.grids(),
            context,
        }
    }

    /// The heuristics with which A* ran, in plan order.
    pub fn heuristics(&self) -> Vec<&'a Heuristic> {
        let searches = self.study.searches().iter();
        searches.filter_map(Search::heuristic).collect()
    }

    /// Whether the pawns of some game have this `motion`.
    pub fn has(&self, motion: Motion) -> bool {
        self.study
            .rows
            .iter()
            .any(|row| row.lineup.motion == motion)
    }

    /// Whether some game has several knights.
    pub fn has_several_knights(&self) -> bool {
        self.study.rows.iter().any(|row| row.lineup.knights > 1)
    }

    /// A document with only its title block, and a warning if the experiment is unfinished.
    pub fn opening(&self) -> Document {
        let scope = "The figures cover only the runs made so far, and may still change.";
        Document::report(self.context, scope)
    }
}
