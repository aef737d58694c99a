//! Charts as data, which are drawn with the plotters crate and written as CSV.
//!
//! A chart knows nothing about tours or games. No point is moved to make room for another.
//! If a chart cannot show something, such as a point outside a chosen range, the caption says so.
//!
//! ```
//! use knightlab::render::chart::{Axis, Chart, Plot, Point, Series};
//!
//! let mut plot = Plot::new(Axis::linear("pawns"), Axis::log("nodes"));
//! plot.series.push(Series::line("bfs", [Point::new(2.0, 90.0), Point::new(4.0, 7e3)]));
//! let chart = Chart::new("nodes", "Nodes by pawns", "Each point is a median.", plot);
//! assert_eq!(chart.csv(), "series,pawns,nodes\nbfs,2,90\nbfs,4,7000\n");
//! assert!(chart.svg().contains("bfs"));
//! ```

mod adjust;
mod clip;
mod content;
mod layout;
mod legend;
mod maps;
mod marks;
mod plot;
mod readings;
mod scale;
mod surface;
#[cfg(test)]
mod tests;

pub use content::{Axis, Content, Geometry, HeatMap, HeatMaps, Plot, Point, ScaleKind, Series};

use crate::input::report::ChartSettings;
use crate::render::svg::Drawing;
use readings::Readings;
use surface::{PHONE_WIDTH, Page};

/// A picture of some numbers.
#[derive(Clone, Debug)]
pub struct Chart {
    /// The name of the chart's files, without an extension.
    pub name: String,
    /// A few words that say what it shows.
    pub title: String,
    /// How to read it, for a document to put under it.
    pub caption: String,
    /// The numbers.
    pub content: Content,
    /// Whether the title is drawn above it.
    pub shows_title: bool,
    /// Whether a report leaves it out, unless the experiment has settings for it.
    pub is_optional: bool,
    /// The width on paper, in points. By default the chart is as wide as a page.
    pub width: Option<f64>,
    /// The height on paper, in points. By default the chart is as high as it needs to be.
    pub height: Option<f64>,
}

/// A chart in one layout, for a web page.
pub(super) struct View {
    pub svg: String,
    pub caption: String,
    /// The values of its points or cells, with their places, as JSON.
    pub readings: String,
}

impl Chart {
    /// A chart of a [`Plot`] or of [`HeatMaps`].
    pub fn new(name: &str, title: &str, caption: &str, content: impl Into<Content>) -> Self {
        Self {
            name: name.to_owned(),
            title: title.to_owned(),
            caption: caption.to_owned(),
            content: content.into(),
            shows_title: true,
            is_optional: false,
            width: None,
            height: None,
        }
    }

    /// Sets whether a report leaves the chart out by default.
    #[must_use]
    pub fn optional(mut self, is_optional: bool) -> Self {
        self.is_optional = is_optional;
        self
    }

    /// Applies the user's `settings`. Returns a warning for each setting that does not suit the chart.
    pub fn adjust(&mut self, settings: &ChartSettings) -> Vec<String> {
        match settings.title.as_deref() {
            Some("") => self.shows_title = false,
            Some(title) => self.title = title.to_owned(),
            None => {}
        }
        self.width = settings.width;
        self.height = settings.height;
        adjust::content(&mut self.content, settings)
            .iter()
            .map(|warning| format!("[charts.{}]: {warning}", self.name))
            .collect()
    }

    /// Whether the chart has more to show than a single dot.
    pub fn is_worth_drawing(&self) -> bool {
        match &self.content {
            Content::Plot(plot) => plot.points().filter(|point| point.y.is_some()).count() > 1,
            Content::HeatMaps(maps) => !maps.maps.is_empty(),
            Content::Picture(_) => true,
        }
    }

    /// The drawing. The same chart gives the same bytes on every machine.
    pub fn svg(&self) -> String {
        self.drawing().svg
    }

    /// The drawing with its size and title, for conversion to another format.
    pub fn drawing(&self) -> Drawing {
        self.draw(&self.page(), &mut Readings::default())
    }

    fn draw(&self, page: &Page, readings: &mut Readings) -> Drawing {
        match &self.content {
            Content::Plot(plot) => plot::draw(page, plot, readings),
            Content::HeatMaps(maps) => maps::draw(page, maps),
            Content::Picture(drawing) => drawing.clone(),
        }
    }

    pub(super) fn view(&self) -> View {
        self.view_on(&self.page())
    }

    /// The chart in a layout for a phone. `None` if it is already narrow, or is a finished picture.
    pub(super) fn phone_view(&self) -> Option<View> {
        let is_narrow = self.width.is_some_and(|width| width <= PHONE_WIDTH);
        if is_narrow || matches!(self.content, Content::Picture(_)) {
            return None;
        }
        let mut page = Page::new(&self.title, self.shows_title, Some(PHONE_WIDTH), None);
        page.is_for_phone = true;
        Some(self.view_on(&page))
    }

    fn view_on(&self, page: &Page) -> View {
        let mut readings = Readings::default();
        if let Content::HeatMaps(maps) = &self.content {
            readings.maps = maps::readings(page, maps);
        }
        View {
            svg: self.draw(page, &mut readings).svg,
            caption: self.caption_on(page),
            readings: serde_json::to_string(&readings).expect("plain fields always serialise"),
        }
    }

    /// The caption, and then whatever a reader must know about how the numbers are drawn.
    pub fn full_caption(&self) -> String {
        self.caption_on(&self.page())
    }

    fn caption_on(&self, page: &Page) -> String {
        let mut sentences = vec![self.caption.clone()];
        match &self.content {
            Content::Plot(plot) => sentences.extend(plot::notes(plot)),
            Content::HeatMaps(maps) => sentences.extend(maps::notes(page, maps)),
            Content::Picture(_) => {}
        }
        sentences.join(" ")
    }

    /// The chart's numbers, with a row for each point or cell.
    pub fn csv(&self) -> String {
        match &self.content {
            Content::Plot(plot) => plot.csv(),
            Content::HeatMaps(maps) => maps.csv(),
            Content::Picture(_) => String::new(),
        }
    }

    fn page(&self) -> Page<'_> {
        Page::new(&self.title, self.shows_title, self.width, self.height)
    }
}
