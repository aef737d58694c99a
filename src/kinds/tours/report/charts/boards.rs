//! The charts that set a figure of each heuristic against the boards.

use super::{Charts, drawable};
use crate::kinds::tours::analysis::{Failures, Figures, Measure};
use crate::kinds::tours::report::wildenberg;
use crate::render::chart::{Axis, Chart, Geometry, Plot, Point, ScaleKind, Series};
use crate::stats::Interval;

/// Up to this many boards that are not square are named one by one.
const NAMED_BOARDS: usize = 16;

impl Charts<'_> {
    pub fn success(&self) -> Option<Chart> {
        let value = |figures: &Figures| (figures.success_rate(), figures.interval());
        let plot = self.by_board(Axis::share("runs solved"), value, true)?;
        let mut caption = match self.subject.cutoff() {
            Some(_) => "The share of the runs that found a tour within the cutoff.",
            None => "The share of the runs that found a tour without backtracking.",
        }
        .to_owned();
        caption += self.certainty();
        if plot
            .series
            .iter()
            .any(|series| series.geometry == Geometry::Reference)
        {
            caption += " Hollow markers are published figures.";
        }
        Some(Chart::new("success", "Success rate", &caption, plot))
    }

    pub fn failure(&self) -> Option<Chart> {
        let value = |figures: &Figures| {
            let failures = Failures::of([figures]);
            (
                failures.map(|own| own.share),
                failures.and_then(|own| own.interval),
            )
        };
        let plot = self.by_board(Axis::log_share("runs that fail"), value, false)?;
        let mut caption = match self.subject.cutoff() {
            Some(_) => "The share of the runs that found no tour within the cutoff.",
            None => "The share of the runs that found no tour without backtracking.",
        }
        .to_owned();
        caption += self.certainty();
        Some(Chart::new("failure", "Failure rate", &caption, plot))
    }

    pub fn calls(&self, cutoff: u64) -> Option<Chart> {
        let value = |figures: &Figures| (figures.capped().value(), None);
        let mut plot = self.by_board(Axis::log("capped mean of calls"), value, false)?;
        plot.limit = self
            .reached(cutoff)
            .map(|cutoff| ("cutoff".to_owned(), cutoff as f64));
        let caption = "The mean calls of all runs. A run that is cut off counts as the cutoff, so \
                       where there are such runs the true mean is higher.";
        Some(Chart::new("calls", "Calls", caption, plot))
    }

    pub fn visited(&self) -> Option<Chart> {
        let value = |figures: &Figures| {
            (
                figures
                    .failed
                    .value()
                    .map(|calls| calls / figures.squares as f64),
                None,
            )
        };
        let plot = self.by_board(Axis::share("board visited"), value, false);
        let caption = "The mean share of the board that a failed walk visited. \
                       There is no point where no walk failed.";
        let plot = plot.filter(|_| self.subject.protocol.boards.len() > 1)?;
        Some(Chart::new(
            "visited",
            "How far the failed walks got",
            caption,
            plot,
        ))
    }

    /// A `value` of every heuristic against the boards, or against each other on a single board.
    fn by_board(
        &self,
        y: Axis,
        value: impl Fn(&Figures) -> (Option<f64>, Option<Interval>),
        with_published_rates: bool,
    ) -> Option<Plot> {
        let subject = self.subject;
        let (x, lines) = self.arrangement();
        let is_joined = !matches!(x.kind, ScaleKind::Names(_));
        let (mut plot, has_one_line) = (Plot::new(x, y), lines.len() == 1);
        for Line { name, places } in lines {
            let figures = places
                .iter()
                .map(|place| (place.x, subject.summary.of(place.board, place.heuristic)));
            let points = figures
                .clone()
                .map(|(x, figures)| Point::new(x, value(figures).0).within(value(figures).1));
            // Single runs on many boards leap between all and nothing, and would hide each other.
            let leaps = places.len() > NAMED_BOARDS
                && figures.clone().all(|(_, figures)| figures.made <= 1);
            let rises = places.is_sorted_by(|a, b| a.x < b.x);
            plot.apart |= leaps;
            plot.series.push(Series::new(
                &name,
                if is_joined && rises && !leaps {
                    Geometry::Line
                } else {
                    Geometry::Points
                },
                points,
            ));
            if with_published_rates {
                plot.series
                    .extend(self.published_rates(&places, Some(&*name).filter(|_| !has_one_line)));
            }
        }
        drawable(plot)
    }

    /// Each source's success rates at `places`, whether it gives them as such or as failures.
    fn published_rates(&self, places: &[Place], name: Option<&str>) -> Vec<Series> {
        let subject = self.subject;
        let series = wildenberg::sources(subject).into_iter().map(|source| {
            let points = places.iter().filter_map(|place| {
                let published = |measure| {
                    wildenberg::published(subject, source, place.board, place.heuristic, measure)
                };
                let starts = subject.summary.of(place.board, place.heuristic).starts() as f64;
                let from_failures = || Some(1.0 - published(Measure::Failures)? / starts);
                let rate = published(Measure::SuccessRate).or_else(from_failures);
                rate.filter(|rate| *rate >= 0.0)
                    .map(|rate| Point::new(place.x, rate))
            });
            let label: Vec<&str> = name
                .into_iter()
                .chain([source.unwrap_or("published")])
                .collect();
            Series::new(&label.join(", "), Geometry::Reference, points)
        });
        series.filter(|series| !series.points.is_empty()).collect()
    }

    /// The axis that the boards lie on, and the lines along it.
    fn arrangement(&self) -> (Axis, Vec<Line>) {
        let (subject, boards) = (self.subject, &self.subject.protocol.boards);
        if let [board] = &boards[..] {
            let names = self
                .heuristics
                .iter()
                .map(|heuristic| subject.name(*heuristic).to_owned());
            let places = self.heuristics.iter().zip(0..);
            let places = places.map(|(&heuristic, row)| Place {
                x: f64::from(row),
                board: 0,
                heuristic,
            });
            let line = Line {
                name: board.to_string(),
                places: places.collect(),
            };
            return (
                Axis::new("heuristic", ScaleKind::Names(names.collect())),
                vec![line],
            );
        }
        let (axis, xs): (Axis, Vec<usize>) = if subject.summary.boards_are_square() {
            (
                Axis::linear("side of the board"),
                boards.iter().map(|board| board.rows() as usize).collect(),
            )
        } else if boards.len() <= NAMED_BOARDS || subject.protocol.pieces.len() > 1 {
            let names = boards.iter().map(ToString::to_string).collect();
            (
                Axis::new("board", ScaleKind::Names(names)),
                (0..boards.len()).collect(),
            )
        } else {
            (
                Axis::linear("squares of the board"),
                boards.iter().map(|board| board.square_count()).collect(),
            )
        };
        let line = |&heuristic: &usize| {
            let places = xs.iter().enumerate().map(|(board, x)| Place {
                x: *x as f64,
                board,
                heuristic,
            });
            let mut places: Vec<Place> = places.collect();
            places.sort_by(|a, b| a.x.total_cmp(&b.x));
            Line {
                name: subject.name(heuristic).to_owned(),
                places,
            }
        };
        (axis, self.heuristics.iter().map(line).collect())
    }
}

/// One series of a plot by board.
struct Line {
    name: String,
    places: Vec<Place>,
}

/// Where one heuristic on one board stands along the axis.
struct Place {
    x: f64,
    board: usize,
    heuristic: usize,
}
