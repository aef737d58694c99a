//! A board drawn in SVG, with coloured squares, paths, marks and labels on it.
//!
//! Sizes are measured in squares, so the same code can draw a board of any size. A shape that is
//! drawn later lies on top.

use super::colour::Colour;
use super::font::Font;
use super::number::round_steps;
use super::svg::{self, Anchor, Drawing, Place, Unit};
use crate::board::{Board, Square, Step};

/// The room above and left of the squares, which holds the numbers of the rows and columns.
const MARGIN: f64 = 34.0;

/// Squares smaller than this are not chequered, since the pattern would shimmer.
const SMALLEST_CHEQUER: f64 = 6.0;

const LABEL: Font = Font::regular(10.0);
/// How far the baseline of a label lies below its middle.
const BASELINE: f64 = 3.6;
const CAPTION: Font = Font::regular(12.0);

/// A drawing of a board. Row and column 0, and those just past the end, can be drawn on too.
pub struct Canvas {
    board: Board,
    /// The side of one square, in the units of the picture.
    pub square_size: f64,
    /// The SVG elements so far. Their unit is a square, and a square's centre is at (col, row).
    shapes: String,
    /// What the top left square is called: (1,1), unless this is part of a larger board.
    corner: Square,
}

impl Canvas {
    /// An empty board whose longer side measures `size`, margins not counted.
    pub fn new(board: &Board, size: f64) -> Self {
        Self::part(board, size, Square::CORNER)
    }

    /// Like [`Canvas::new`], for a part of a larger board. The part's top left square is `corner`.
    pub fn part(board: &Board, size: f64, corner: Square) -> Self {
        let mut canvas = Self {
            board: board.clone(),
            square_size: size / f64::from(board.rows().max(board.cols())),
            shapes: String::new(),
            corner,
        };
        if board.is_rectangle() {
            canvas.patches([Square::CORNER], u32::MAX, Colour::LIGHT_SQUARE);
        } else {
            // Every place starts as a hole, and the squares are drawn on top.
            canvas.patches([Square::CORNER], u32::MAX, Colour::HOLE);
            canvas.fill(board.squares(), Colour::LIGHT_SQUARE);
        }
        if canvas.square_size >= SMALLEST_CHEQUER {
            let is_dark =
                |square: &Square| square.has_corner_colour() != corner.has_corner_colour();
            canvas.fill(board.squares().filter(is_dark), Colour::DARK_SQUARE);
        }
        canvas
    }

    /// Draws a frame around `part`, whose top left square is `corner`.
    ///
    /// The `width` of the line is in units of the picture, not in squares.
    pub fn frame(&mut self, corner: Square, part: &Board, colour: Colour, width: f64) {
        let outline = svg::block(corner.row, corner.col, part.rows(), part.cols());
        self.add_on_edges(&svg::line(&outline, colour, width / self.square_size));
    }

    /// Colours whole squares.
    pub fn fill(&mut self, squares: impl IntoIterator<Item = Square>, colour: Colour) {
        let outline = svg::cells(squares.into_iter().map(|square| (square.row, square.col)));
        self.add_on_edges(&svg::area(&outline, colour));
    }

    /// Colours patches of `side` by `side` squares, given by their top left `corners`.
    pub fn patches(
        &mut self,
        corners: impl IntoIterator<Item = Square>,
        side: u32,
        colour: Colour,
    ) {
        let mut outline = String::new();
        for Square { row, col } in corners {
            let rows = side.min(self.board.rows() + 1 - row);
            let cols = side.min(self.board.cols() + 1 - col);
            outline += &svg::block(row, col, rows, cols);
        }
        self.add_on_edges(&svg::area(&outline, colour));
    }

    /// Adds a shape that follows the edges of squares. It is not smoothed, so no seams show.
    fn add_on_edges(&mut self, shape: &str) {
        let moved = svg::placed((-0.5, -0.5), 1.0, shape);
        self.shapes += &svg::group("shape-rendering", "crispEdges", &moved);
    }

    /// Draws a line through the centres of the squares of each of `paths`.
    pub fn paths<P: AsRef<[Square]>>(
        &mut self,
        paths: impl IntoIterator<Item = P>,
        colour: Colour,
        width: f64,
    ) {
        let outlines: String = paths.into_iter().map(outline).collect();
        self.shapes += &svg::line(&outlines, colour, width);
    }

    /// Draws a dashed line between two squares.
    pub fn dashes(&mut self, ends: [Square; 2], colour: Colour, width: f64) {
        let pattern = format!("{width:.3} {:.3}", 2.5 * width);
        let line = svg::line(&outline(ends), colour, width);
        self.shapes += &svg::group("stroke-dasharray", &pattern, &line);
    }

    /// Draws a line across the whole board, through its centre and along `direction`.
    pub fn axis(&mut self, direction: Step, colour: Colour, width: f64) {
        let (x, y) = self.middle();
        let (left, top) = centre(self.board.bounding_box()[0]);
        let right = f64::from(direction.right) * (x - left + 0.5);
        let down = f64::from(direction.down) * (y - top + 0.5);
        let outline = format!("M{} {} {} {}", x - right, y - down, x + right, y + down);
        self.shapes += &svg::line(&outline, colour, width);
    }

    /// Draws a dot on the centre of the board.
    pub fn pivot(&mut self, radius: f64, colour: Colour) {
        self.shapes += &svg::disc(self.middle(), radius, colour);
    }

    fn middle(&self) -> Place {
        let [(left, top), (right, bottom)] = self.board.bounding_box().map(centre);
        (left.midpoint(right), top.midpoint(bottom))
    }

    pub fn disc(&mut self, square: Square, radius: f64, colour: Colour) {
        self.shapes += &svg::disc(centre(square), radius, colour);
    }

    /// Draws a square that stands on its corner.
    pub fn diamond(&mut self, square: Square, radius: f64, colour: Colour) {
        let diamond = svg::area("M0-1 1 0 0 1-1 0z", colour);
        self.shapes += &svg::placed(centre(square), radius, &diamond);
    }

    /// Writes `text`, `height` squares high, in the middle of `square`.
    pub fn label(&mut self, square: Square, text: &str, height: f64, colour: Colour) {
        // Browsers lay out text badly below a font size of 1, so a label has its own scale.
        let text = svg::text(text, LABEL, colour, Anchor::Middle, (0.0, BASELINE));
        self.shapes += &svg::placed(centre(square), height / LABEL.size, &text);
    }

    /// The length of a row or a column of `squares` squares, with its margins.
    fn length(&self, squares: u32) -> f64 {
        f64::from(squares) * self.square_size + 1.5 * MARGIN
    }

    /// The board in its frame, with the numbers of its rows and columns.
    fn into_elements(mut self) -> String {
        self.frame(Square::CORNER, &self.board.clone(), Colour::GREY, 0.6);
        let origin = MARGIN - self.square_size / 2.0;
        let mut elements = svg::placed((origin, origin), self.square_size, &self.shapes);
        for (col, x) in self.ticks(self.corner.col, self.board.cols()) {
            let place = (x, MARGIN - 6.0);
            elements += &svg::text(&col, LABEL, Colour::GREY, Anchor::Middle, place);
        }
        for (row, y) in self.ticks(self.corner.row, self.board.rows()) {
            let place = (MARGIN - 5.0, y + BASELINE);
            elements += &svg::text(&row, LABEL, Colour::GREY, Anchor::End, place);
        }
        elements
    }

    /// The labels for `count` rows or columns from `first` on, each with its place along the axis.
    ///
    /// Number 1 gets a label, and so do as many round numbers as fit.
    fn ticks(&self, first: u32, count: u32) -> Vec<(String, f64)> {
        let widest = LABEL.width(&(self.corner.col + self.board.cols() - 1).to_string());
        let room = (11.0 + widest) / self.square_size;
        let step = round_steps()
            .find(|&step| f64::from(step) >= room)
            .unwrap_or(u32::MAX);
        let mut ticks = Vec::new();
        for number in first..first + count {
            if number == 1 || number.is_multiple_of(step) && (number > 2 || step == 1) {
                let middle = MARGIN + (f64::from(number - first) + 0.5) * self.square_size;
                ticks.push((number.to_string(), middle));
            }
        }
        ticks
    }
}

/// A picture of `canvases` side by side, with the sentences of `caption` wrapped below them.
pub fn picture(canvases: impl IntoIterator<Item = Canvas>, caption: &[String]) -> Drawing {
    const LINE: f64 = 18.0;
    const NARROWEST: f64 = 440.0;
    let mut body = String::new();
    let mut width: f64 = 0.0;
    let mut height: f64 = 0.0;
    for canvas in canvases {
        let left = width;
        width += canvas.length(canvas.board.cols());
        height = height.max(canvas.length(canvas.board.rows()));
        body += &svg::placed((left, 0.0), 1.0, &canvas.into_elements());
    }
    for sentence in caption {
        width = width.max(NARROWEST);
        for line in CAPTION.wrap(sentence, width - 1.5 * MARGIN, 0.0) {
            let place = (MARGIN, height + 5.0);
            body += &svg::text(&line, CAPTION, Colour::INK, Anchor::Start, place);
            height += LINE;
        }
    }
    let title = caption.first().map_or("", String::as_str);
    let size = (width.ceil(), height.ceil());
    Drawing::new(title, size, Unit::Pixels(1.0), &body)
}

fn centre(square: Square) -> Place {
    (square.col.into(), square.row.into())
}

fn outline(path: impl AsRef<[Square]>) -> String {
    let mut outline = "M".to_owned();
    for Square { row, col } in path.as_ref() {
        outline += &format!("{col} {row} ");
    }
    outline
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::picture::Format;

    #[test]
    fn every_kind_of_shape_shows_in_the_converted_picture() {
        let draw = |add: &dyn Fn(&mut Canvas)| {
            let mut canvas = Canvas::new(&"3".parse().unwrap(), 30.0);
            add(&mut canvas);
            let drawing = picture([canvas], &["<&>".to_owned()]);
            Format::Png.convert(&drawing).unwrap()
        };
        let (empty, at, ink) = (draw(&|_| ()), Square::new(2, 3), Colour::INK);
        let ends = [Square::CORNER, at];
        assert_ne!(draw(&|canvas| canvas.fill([at], ink)), empty);
        assert_ne!(draw(&|canvas| canvas.label(at, "<", 0.5, ink)), empty);
        assert_ne!(draw(&|canvas| canvas.paths([ends], ink, 0.1)), empty);
        assert_ne!(draw(&|canvas| canvas.dashes(ends, ink, 0.1)), empty);
        assert_ne!(draw(&|canvas| canvas.disc(at, 0.3, ink)), empty);
        assert_ne!(draw(&|canvas| canvas.diamond(at, 0.3, ink)), empty);
    }
}
