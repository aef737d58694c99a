//! `count --list` and `count --sample`, which write the tours themselves instead of their number.

use std::ops::ControlFlow;

use super::monitor::CountMonitor;
use super::{Count, stream, write};
use crate::board::Square;
use crate::cli::Exit;
use crate::cli::board_options::{FormattedOutput, OutputFormat};
use crate::render::board::{drawing, summary, symmetric};
use crate::render::number::counted;
use crate::seed::Seed;
use crate::tour::construct::Route;
use crate::tour::count::{self, Question, Sampler, SymmetricTours};

impl Count {
    /// Writes `size` tours, each drawn uniformly at random.
    pub(super) fn sample(
        &self,
        question: &Question,
        size: u64,
        monitor: &CountMonitor,
        destination: FormattedOutput,
    ) -> anyhow::Result<Exit> {
        let Question {
            graph, constraints, ..
        } = question;
        let seed = Seed::new(self.seed);
        // The outer `Option` is empty if the count is too large, and the inner one if it is 0.
        if let Some(kind) = self.constraints.symmetric {
            match monitor.within_limit(|limit| SymmetricTours::new(graph, constraints, kind, limit))
            {
                Some(Some(tours)) => {
                    return self.write_sample(question, &mut tours.draw(size, seed), destination);
                }
                Some(None) => {}
                None => return Ok(Exit::No),
            }
        } else {
            match monitor.within_limit(|limit| Sampler::new(graph, constraints, limit)) {
                Some(Some(tours)) => {
                    return self.write_sample(question, &mut tours.draw(size, seed), destination);
                }
                Some(None) => {}
                None => return Ok(Exit::No),
            }
        }
        say!("There is no such tour, so there is no sample.");
        write::explain_zero(question);
        Ok(Exit::No)
    }

    fn write_sample(
        &self,
        question: &Question,
        mut tours: &mut dyn Iterator<Item = Vec<Square>>,
        destination: FormattedOutput,
    ) -> anyhow::Result<Exit> {
        let seed = self.seed;
        let method = format!("Drawn uniformly from all such directed tours, with seed {seed}.");
        if let OutputFormat::Picture(format) = destination.format {
            let route = Route::through(&question.graph, &tours.next().expect("one is drawn"));
            let caption = [
                summary::route_with(&route, self.constraints.symmetric),
                method.clone(),
            ];
            let picture = match self.constraints.symmetric {
                Some(kind) => symmetric::tour(&route, kind, self.closed, true, &caption),
                None => drawing::route(&route, true, &caption),
            };
            destination.output.write(format.convert(&picture)?)?;
        } else {
            stream::write(destination, |write| {
                Iterator::try_for_each(&mut tours, |tour| write(&tour))
            })?;
        }
        say!("{method}");
        Ok(Exit::Done)
    }

    /// Writes every tour.
    pub(super) fn list(
        &self,
        question: &Question,
        monitor: &CountMonitor,
        destination: FormattedOutput,
    ) -> anyhow::Result<Exit> {
        let Question {
            graph, constraints, ..
        } = question;
        let listed = if let Some(kind) = self.constraints.symmetric {
            let tours =
                monitor.within_limit(|limit| SymmetricTours::new(graph, constraints, kind, limit));
            let Some(tours) = tours else {
                return Ok(Exit::No);
            };
            stream::write(destination, |write| match tours {
                Some(tours) => tours.list(write),
                None => ControlFlow::Continue(()),
            })?
        } else {
            stream::write(destination, |write| count::list(graph, constraints, write))?
        };
        if let Some(tours) = listed {
            say!("Listed {}.", counted(tours, "directed tour"));
        }
        if listed == Some(0) {
            write::explain_zero(question);
        }
        Ok(Exit::Done)
    }
}
