//! The patterns of degrees that a frontier can show, and their numbers.
//!
//! The frontier is the vertices that have some decided edges and are not finished. A *pattern*
//! gives each of these vertices a degree of 0, 1 or 2. A pattern's number is a mixed-radix number
//! with a digit for each vertex. For example, three vertices that can have 2, 3 and 3 different
//! degrees have digits with the weights 1, 2 and 6.
//!
//! If the graph has a parity, an extra lowest digit says whether an odd number of its *odd* edges
//! has been taken. See `Graph::has_parity`.
//!
//! An *end* is a vertex of degree 1. The *outside* vertex is an extra vertex, which joins the two
//! ends of an open route and so makes the route a cycle.
//!
//! The patterns are arranged in a table. The low digits give a pattern's *column*, and the other
//! digits give its *row*. A row is a thread's unit of work.

/// Digits count as low digits until the table has this many columns.
const MIN_COLUMNS: usize = 400;

/// The degrees that a vertex of the frontier can have.
#[derive(Clone, Copy)]
pub struct Digit {
    pub vertex: usize,
    pub least: u8,
    pub most: u8,
    pub weight: usize,
}

impl Digit {
    pub fn new(vertex: usize, (least, most): (u8, u8)) -> Self {
        Self {
            vertex,
            least,
            most,
            weight: 0,
        }
    }

    fn radix(&self) -> usize {
        usize::from(self.most - self.least) + 1
    }
}

/// A frontier, with the numbering of its patterns.
pub struct Frontier {
    /// From the last vertex to the first, which is from the lowest digit to the highest.
    pub digits: Vec<Digit>,
    /// How many of the digits give the column.
    pub low_digits: usize,
    /// 2 if the graph has a parity, and otherwise 1.
    pub parities: usize,
    /// The number of columns, rounded up to a multiple of 64. So each row begins a new word of
    /// bits.
    pub stride: usize,
    pub rows: usize,
    /// Whether a pattern without ends is a closed cycle. Otherwise no edge has been taken yet.
    /// `None` means that the cycle is closed if the outside vertex has both its edges.
    is_closed: Option<bool>,
}

impl Frontier {
    pub fn new(mut digits: Vec<Digit>, has_parity: bool, is_closed: Option<bool>) -> Self {
        let parities = if has_parity { 2 } else { 1 };
        let mut columns = parities;
        let mut rows = 1usize;
        let mut low_digits = 0;
        for digit in &mut digits {
            if columns < MIN_COLUMNS {
                digit.weight = columns;
                columns *= digit.radix();
                low_digits += 1;
            } else {
                digit.weight = rows.saturating_mul(columns.next_multiple_of(64));
                rows = rows.saturating_mul(digit.radix());
            }
        }
        let stride = columns.next_multiple_of(64);
        Self {
            digits,
            low_digits,
            parities,
            stride,
            rows,
            is_closed,
        }
    }

    /// Every pattern has a number below this one.
    pub fn span(&self) -> usize {
        self.rows.saturating_mul(self.stride)
    }

    /// The pattern of the cycles that count, on a frontier that has no vertex left.
    ///
    /// It is 1 (odd) if the graph has a parity, and otherwise 0.
    pub fn final_pattern(&self) -> usize {
        self.parities - 1
    }

    /// A function from the number of a pattern to the degree of `vertex` in that pattern.
    pub fn degree_of(&self, vertex: usize) -> impl Fn(usize) -> u8 + Sync {
        let digit = self.digit(vertex, 0);
        let mut low_digits = self.digits[..self.low_digits].iter();
        let is_low = low_digits.any(|low| low.vertex == vertex);
        move |pattern| {
            let number = if is_low {
                pattern % self.stride
            } else {
                pattern
            };
            digit.least + (number / digit.weight % digit.radix()) as u8
        }
    }

    /// Whether `pattern`, which has no ends, is a closed cycle.
    pub fn is_closed(&self, pattern: usize) -> bool {
        self.is_closed.unwrap_or_else(|| {
            // The outside vertex is the last vertex, so it has the first of the digits.
            let outside = self.digits[0].vertex;
            self.degree_of(outside)(pattern) == 2
        })
    }

    /// The digit of `vertex`. A vertex that is not on this frontier gets the constant `degree`.
    pub fn digit(&self, vertex: usize, degree: u8) -> Digit {
        let found = self.digits.iter().find(|digit| digit.vertex == vertex);
        *found.unwrap_or(&Digit::new(vertex, (degree, degree)))
    }
}
