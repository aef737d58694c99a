//! The `[charts.NAME]` tables, with which an experiment of any kind adjusts its charts.

use crate::input::diagnostic::{Diagnostic, fold_name};
use crate::input::setting::{Entry, Setting, Settings, texts};

const KEYS: [&str; 11] = [
    "title",
    "width",
    "height",
    "heuristics",
    "searches",
    "x_range",
    "y_range",
    "x_scale",
    "y_scale",
    "x_label",
    "y_label",
];

const POINTS_PER_CM: f64 = 72.0 / 2.54;

/// Each unit of length, with its size in points.
const UNITS: [(&str, f64); 4] = [
    ("cm", POINTS_PER_CM),
    ("mm", 7.2 / 2.54),
    ("in", 72.0),
    ("pt", 1.0),
];

/// What the user asks of one chart. Whatever is not set stays as the report would have it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ChartSettings {
    /// The chart's name.
    pub name: String,
    /// Its title. An empty one is not drawn.
    pub title: Option<String>,
    /// Its width on paper, in points.
    pub width: Option<f64>,
    /// Its height on paper, in points.
    pub height: Option<f64>,
    /// The heuristics or searches to show, in this order. An empty list means all.
    pub heuristics: Vec<String>,
    /// The axis of what was varied.
    pub x: AxisSettings,
    /// The axis of what was measured.
    pub y: AxisSettings,
}

/// What the user asks of one axis.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct AxisSettings {
    /// Its label.
    pub label: Option<String>,
    /// Its lower end and its higher end.
    pub range: Option<[f64; 2]>,
    /// Whether it is logarithmic.
    pub is_log: Option<bool>,
}

impl ChartSettings {
    /// Reads `[charts]` from the top level of an experiment.
    pub(super) fn read(settings: &Settings) -> Result<Vec<Self>, Diagnostic> {
        let Some(charts) = settings.read("charts", Setting::table)? else {
            return Ok(Vec::new());
        };
        let names = Vec::from_iter(charts.entries().iter().map(|entry| entry.key));
        charts.allow_only(&names)?;
        charts.entries().iter().map(Self::read_one).collect()
    }

    /// Whether these are the settings of the chart called `name`.
    pub fn are_for(&self, name: &str) -> bool {
        fold_name(&self.name) == fold_name(name)
    }

    fn read_one(entry: &Entry) -> Result<Self, Diagnostic> {
        let help = "each chart has a table of its own, as in `[charts.failure]`";
        let chart = entry.value.table().map_err(|error| error.help(help))?;
        // In a tour experiment, two charts also take `boards`. That kind reads the key itself,
        // since it must gather the figures for those boards.
        let mut keys = KEYS.to_vec();
        if ["starts", "survival"].contains(&fold_name(entry.key).as_str()) {
            keys.push("boards");
        }
        chart.allow_only(&keys)?;
        let names = chart.get("heuristics").or(chart.get("searches"));
        let names = names.map(Setting::list).transpose()?.unwrap_or_default();
        Ok(Self {
            name: entry.key.to_owned(),
            title: chart
                .read("title", Setting::text)?
                .map(|title| title.trim().to_owned()),
            width: chart.read("width", |width| length(width, 5.0))?,
            height: chart.read("height", |height| length(height, 3.0))?,
            heuristics: texts(names)?,
            x: AxisSettings::read(&chart, "x")?,
            y: AxisSettings::read(&chart, "y")?,
        })
    }
}

impl AxisSettings {
    fn read(chart: &Settings, axis: &str) -> Result<Self, Diagnostic> {
        const SCALES: [(&str, bool); 2] = [("linear", false), ("log", true)];
        Ok(Self {
            label: chart
                .read(&format!("{axis}_label"), Setting::text)?
                .map(str::to_owned),
            range: chart.read(&format!("{axis}_range"), range)?,
            is_log: chart.read(&format!("{axis}_scale"), |scale| {
                scale.choice("scale", &SCALES)
            })?,
        })
    }
}

/// Reads a length such as `8.4cm`, and returns it in points. It must be between `least`
/// centimetres and one metre.
fn length(setting: Setting, least: f64) -> Result<f64, Diagnostic> {
    let text = setting.text()?.trim().to_lowercase().replace(',', ".");
    for (unit, points_per_unit) in UNITS {
        if let Some(number) = text.strip_suffix(unit)
            && let Ok(number) = number.trim().parse::<f64>()
        {
            let points = points_per_unit * number;
            if !(least - 1e-9..=100.0 + 1e-9).contains(&(points / POINTS_PER_CM)) {
                return Err(setting.expected(&format!("a length from {least}cm to 100cm")));
            }
            return Ok(points);
        }
    }
    Err(setting.expected("a length in cm, mm, in or pt, such as \"8.4cm\""))
}

/// Reads one end of an axis: a number such as `0.05`, or a percentage such as `"5%"`.
fn axis_end(setting: Setting) -> Result<f64, Diagnostic> {
    const LARGEST: f64 = 1e30;
    let text = setting.text()?.replace('_', "");
    let (digits, divisor) = match text.trim().strip_suffix('%') {
        Some(percentage) => (percentage, 100.0),
        None => (text.as_str(), 1.0),
    };
    match digits.trim().parse::<f64>() {
        Ok(number) if number == 0.0 || (1.0 / LARGEST..=LARGEST).contains(&number.abs()) => {
            Ok(number / divisor)
        }
        _ => Err(setting.expected("a number")),
    }
}

fn range(setting: Setting) -> Result<[f64; 2], Diagnostic> {
    let [low, high] = setting.list()?[..] else {
        return Err(setting.expected("the two ends of the axis, as in `[0.001, 0.1]`"));
    };
    let low = axis_end(low)?;
    let high = axis_end(high)?;
    if high - low <= 1e-9 * high.abs() {
        return Err(setting.expected("the lower end first, and then the higher end"));
    }
    Ok([low, high])
}
