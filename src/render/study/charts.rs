//! The charts that suit an experiment. Each is there only if it has something to show.

use super::{MOST_HEURISTICS, Subject, shown_heuristics, wildenberg};
use crate::analysis::tours::{Figures, Measure, Study};
use crate::render::chart::{Axis, Chart, HeatMap, HeatMaps, Plot, Point, Scale, Series, Style};
use crate::stats::Interval;

/// Up to this many boards that are not square are named one by one.
const NAMED_BOARDS: usize = 16;

pub fn all(study: &Study) -> Vec<Chart> {
    let subject = Subject::new(study.summary);
    let charts = Charts {
        study,
        subject,
        heuristics: shown_heuristics(study),
    };
    let effort = match subject.cutoff() {
        Some(cutoff) => [charts.calls(cutoff), charts.budget(cutoff)],
        None => [charts.visited(), charts.unvisited()],
    };
    let spreads = [Measure::Failures, Measure::MeanCalls].map(|measure| charts.spread(measure));
    let all = [charts.ranking(), charts.success()]
        .into_iter()
        .chain(effort)
        .chain([charts.starts(), charts.orders()]);
    let mut all: Vec<Chart> = all.chain(spreads).flatten().collect();
    if subject.protocol.heuristics.len() > MOST_HEURISTICS {
        let note = format!(" Only {MOST_HEURISTICS} of the heuristics are shown, the best ranked.");
        all.iter_mut().for_each(|chart| chart.caption += &note);
    }
    if subject.progress().is_some() {
        all.iter_mut()
            .for_each(|chart| chart.title += " (unfinished)");
    }
    all
}

struct Charts<'a> {
    study: &'a Study<'a>,
    subject: Subject<'a>,
    heuristics: Vec<usize>,
}

impl Charts<'_> {
    /// A few heuristics, or a single board, are compared well enough by the chart of success.
    fn ranking(&self) -> Option<Chart> {
        let ranking = &self.study.ranking[..self.study.ranking.len().min(MOST_HEURISTICS)];
        if ranking.len() <= 3 || self.subject.protocol.boards.len() == 1 {
            return None;
        }
        let names = ranking
            .iter()
            .map(|standing| self.subject.name(standing.heuristic).to_owned());
        let mut plot = Plot::new(
            Axis::new("heuristic", Scale::Names(names.collect())),
            Axis::share("runs solved"),
        );
        let points = ranking.iter().zip(0..).map(|(standing, row)| {
            Point::new(f64::from(row), standing.success_rate).within(standing.interval)
        });
        plot.series
            .push(Series::new("all boards", Style::Points, points));
        let caption = format!(
            "The share of the runs solved on all boards together, best first.{}",
            self.certainty()
        );
        Some(Chart::new("ranking", "Ranking", &caption, plot))
    }

    fn success(&self) -> Option<Chart> {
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
            .any(|series| series.style == Style::Reference)
        {
            caption += " Hollow markers are published figures.";
        }
        Some(Chart::new("success", "Success rate", &caption, plot))
    }

    fn calls(&self, cutoff: u64) -> Option<Chart> {
        let value = |figures: &Figures| (figures.capped().value(), None);
        let mut plot = self.by_board(Axis::log("capped mean of calls"), value, false)?;
        plot.limit = self
            .reached(cutoff)
            .map(|cutoff| ("cutoff".to_owned(), cutoff as f64));
        let caption = "The mean calls of all runs. A run that is cut off counts as the cutoff, so \
                       where there are such runs the true mean is higher.";
        Some(Chart::new("calls", "Calls", caption, plot))
    }

    fn budget(&self, cutoff: u64) -> Option<Chart> {
        let plot = self.curves(Axis::log("budget of calls"), Axis::share("runs solved"))?;
        let mut caption = format!(
            "The share of the runs{} that found a tour within a budget of calls.",
            self.pooling()
        );
        if self.reached(cutoff).is_some() {
            caption += " The curves stop at the cutoff, beyond which nothing is known.";
        }
        Some(Chart::new(
            "budget",
            "Success within a budget",
            &caption,
            plot,
        ))
    }

    fn visited(&self) -> Option<Chart> {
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
        let caption = "The mean share of the board that a failed walk visited before it was stuck. \
                       There is no point where no walk failed.";
        let plot = plot.filter(|_| self.subject.protocol.boards.len() > 1)?;
        Some(Chart::new(
            "visited",
            "How far the failed walks got",
            caption,
            plot,
        ))
    }

    fn unvisited(&self) -> Option<Chart> {
        let plot = self.curves(
            Axis::log("squares left unvisited"),
            Axis::share("failed walks"),
        )?;
        let caption = format!(
            "The share of the failed walks{} that left at most so many squares unvisited.",
            self.pooling()
        );
        Some(Chart::new(
            "unvisited",
            "What the failed walks missed",
            &caption,
            plot,
        ))
    }

    fn starts(&self) -> Option<Chart> {
        let (subject, backtracks) = (self.subject, self.subject.cutoff().is_some());
        let sweeps = subject.plan.sweeps();
        let of = |&heuristic| {
            self.study
                .maps
                .iter()
                .filter(move |map| sweeps[map.series].heuristic == heuristic)
        };
        let shown = self.heuristics.iter().flat_map(of);
        let maps = shown.map(|map| {
            let (board, heuristic) = subject.series(map.series);
            let values = map.squares.iter().map(|square| {
                square.map(|runs| {
                    if backtracks {
                        runs.capped_mean
                    } else {
                        runs.success_rate
                    }
                })
            });
            HeatMap {
                title: heuristic.to_owned(),
                subtitle: board.to_string(),
                cols: board.cols() as usize,
                values: values.collect(),
            }
        });
        let maps: Vec<HeatMap> = Some(maps.collect()).filter(|maps: &Vec<_>| !maps.is_empty())?;
        let boards = maps.len() / self.heuristics.len();
        let across = match (boards, maps.len()) {
            (3.., _) => boards,
            (_, ..=4) => 2,
            (_, ..=9) => 3,
            (_, ..=24) => 4,
            _ => 5,
        };
        let (axis, title, what) = match backtracks {
            true => (
                Axis::log("capped mean of calls"),
                "Calls by start square",
                "The capped mean of the calls",
            ),
            false => (
                Axis::share("runs solved"),
                "Success by start square",
                "The share of the runs solved",
            ),
        };
        let mut caption = format!("{what} from each start.");
        if boards < subject.protocol.boards.len() {
            caption += &format!(
                " This shows {boards} of the {} boards.",
                subject.protocol.boards.len()
            );
        }
        if maps.iter().any(|map| map.values.contains(&None)) {
            caption += " No run starts on a white square.";
        }
        if self
            .study
            .maps
            .iter()
            .any(|map| sweeps[map.series].reduction().symmetries().len() > 1)
        {
            caption += " Where symmetry spared runs, mirror-image squares share them.";
        }
        Some(Chart::new(
            "starts",
            title,
            &caption,
            HeatMaps { axis, maps, across },
        ))
    }

    fn orders(&self) -> Option<Chart> {
        let (subject, sweeps) = (self.subject, self.subject.plan.sweeps());
        let varies = self
            .study
            .orders
            .iter()
            .rfind(|orders| orders.by_failures.len() > 2)?;
        let board = sweeps[varies.series].board;
        let mut plot = Plot::new(
            Axis::linear("failed runs under the order"),
            Axis::linear("move orders"),
        );
        let on_board = self
            .study
            .orders
            .iter()
            .filter(|orders| sweeps[orders.series].board == board);
        for orders in on_board.filter(|orders| self.is_shown(orders.series)) {
            let counts = orders.by_failures.iter();
            let points =
                counts.map(|(failures, count)| Point::new(*failures as f64, *count as f64));
            plot.series.push(Series::new(
                subject.series(orders.series).1,
                Style::Bars,
                points,
            ));
        }
        plot.apart = plot.series.len() > 2;
        let board = subject.board(board);
        let caption =
            format!("The number of move orders under which so many runs fail on {board}.");
        Some(Chart::new(
            "orders",
            &format!("Failures by move order on {board}"),
            &caption,
            plot,
        ))
    }

    fn spread(&self, measure: Measure) -> Option<Chart> {
        let (mut names, mut ours, mut theirs) = (Vec::new(), Vec::new(), Vec::new());
        for placement in self
            .study
            .placements
            .iter()
            .filter(|placement| placement.measure == measure)
        {
            let Some(spread) = &placement.spread else {
                continue;
            };
            let (figure, row) = (placement.figure, names.len() as f64);
            names.push(format!(
                "{}, {}",
                self.subject.name(figure.heuristic),
                self.subject.board(figure.board)
            ));
            ours.push(Point::new(row, spread.quantile(0.5)).within(spread.central()));
            theirs.push(Point::new(row, placement.value));
        }
        let (name, what, axis) = match measure {
            Measure::Failures => (
                "spread-failures",
                "failures",
                Axis::linear("failures in a sweep"),
            ),
            _ => (
                "spread-calls",
                "averages",
                Axis::log("average calls in a sweep"),
            ),
        };
        let mut plot = Plot::new(Axis::new("heuristic and board", Scale::Names(names)), axis);
        plot.series.push(Series::new(
            "our sweeps: median and central 95%",
            Style::Points,
            ours,
        ));
        plot.series
            .push(Series::new("published", Style::Reference, theirs));
        let caption = format!(
            "The published {what} beside those of our sweeps of the starts, one for each move order and trial."
        );
        Some(Chart::new(
            name,
            &format!("Published {what} among ours"),
            &caption,
            drawable(plot)?,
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
        let is_joined = !matches!(x.scale, Scale::Names(_));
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
                    Style::Line
                } else {
                    Style::Points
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
            Series::new(&label.join(", "), Style::Reference, points)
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
                Axis::new("heuristic", Scale::Names(names.collect())),
                vec![line],
            );
        }
        let (axis, xs): (Axis, Vec<usize>) = if subject.boards_are_square() {
            (
                Axis::linear("side of the board"),
                boards.iter().map(|board| board.rows() as usize).collect(),
            )
        } else if boards.len() <= NAMED_BOARDS {
            let names = boards.iter().map(ToString::to_string).collect();
            (
                Axis::new("board", Scale::Names(names)),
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

    fn curves(&self, x: Axis, y: Axis) -> Option<Plot> {
        let (curves, mut plot) = (&self.study.curves, Plot::new(x, y));
        // A heuristic with no curve keeps its place, and so the others keep their colours.
        for &heuristic in &self.heuristics {
            let shares = curves
                .limits
                .iter()
                .zip(curves.shares[heuristic].iter().flatten());
            let points = shares.map(|(limit, share)| Point::new(*limit as f64, *share));
            plot.series.push(Series::new(
                self.subject.name(heuristic),
                Style::Steps,
                points,
            ));
        }
        drawable(plot)
    }

    fn is_shown(&self, series: usize) -> bool {
        self.heuristics
            .contains(&self.subject.plan.sweeps()[series].heuristic)
    }

    /// The cutoff, if any run was cut off.
    fn reached(&self, cutoff: u64) -> Option<u64> {
        self.subject
            .summary
            .figures()
            .iter()
            .any(Figures::has_cutoffs)
            .then_some(cutoff)
    }

    fn certainty(&self) -> &'static str {
        match self.subject.has_chance() {
            true => " Where there is chance, a bar or band is the 95% interval.",
            false => " No run involves chance, so the shares are exact.",
        }
    }

    fn pooling(&self) -> &'static str {
        if self.subject.protocol.boards.len() > 1 {
            " on all boards together"
        } else {
            ""
        }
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

fn drawable(plot: Plot) -> Option<Plot> {
    let mut points = plot.series.iter().flat_map(|series| &series.points);
    points.any(|point| point.y.is_some()).then_some(plot)
}
