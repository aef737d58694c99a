//! Rows of results whose columns are each declared once.
//!
//! One declaration gives a column's name, meaning, type, value and format. The `columns!` macro
//! makes the rest: a struct, its JSON, its CSV and tables, and the list of columns in the manual.

use super::{Cell, Column, Table, Tabulator};

/// One field of a row, as the manual lists it.
pub struct Declared {
    /// The names of its columns. An interval has two.
    pub names: Vec<&'static str>,
    /// The lines of the sentence that says what it means.
    pub meaning: &'static [&'static str],
}

/// A row whose fields were declared by `columns!`.
pub trait Columns {
    /// Its fields, in order.
    fn declared() -> Vec<Declared>;

    /// A cell for each of [`Columns::names`].
    fn cells(&self) -> Vec<Cell>;

    /// The names of its columns, in order.
    fn names() -> Vec<&'static str> {
        Self::declared()
            .into_iter()
            .flat_map(|field| field.names)
            .collect()
    }
}

/// Declares a row of results, with a constructor `new` that takes the arguments after its name.
///
/// A field is `name: Type = value => format;`, under a comment that says what it means. Its format
/// is a function that gives its cells; the usual ones are in [`format`](super::format). A field
/// that fills several columns lists their names before its type.
///
/// ```text
/// columns! {
///     /// A board.
///     pub struct Board(side: u64) {
///         /// Its squares.
///         squares: u64 = side * side => format::count;
///     }
/// }
/// ```
macro_rules! columns {
    (
        $(#[doc = $about:literal])+
        pub struct $row:ident($($argument:ident: $argument_type:ty),*) {
            $(
                $(#[doc = $meaning:literal])+
                $(#[serde($serde:meta)])?
                $field:ident $(as $names:tt)?: $type:ty = $value:expr => $format:expr;
            )+
        }
    ) => {
        $(#[doc = $about])+
        #[derive(Clone, Debug, PartialEq, serde::Serialize)]
        #[non_exhaustive]
        pub struct $row {
            $($(#[doc = $meaning])+ $(#[serde($serde)])? pub $field: $type,)+
        }

        impl $row {
            pub(crate) fn new($($argument: $argument_type),*) -> Self {
                Self { $($field: $value,)+ }
            }
        }

        impl $crate::render::table::Columns for $row {
            fn declared() -> Vec<$crate::render::table::Declared> {
                vec![$($crate::render::table::Declared {
                    names: $crate::render::table::columns!(@names $field $($names)?),
                    meaning: &[$($meaning),+],
                },)+]
            }

            fn cells(&self) -> Vec<$crate::render::table::Cell> {
                let mut cells = Vec::new();
                $(cells.extend(Vec::from($format(Clone::clone(&self.$field))));)+
                cells
            }
        }
    };
    (@names $field:ident) => { vec![stringify!($field)] };
    (@names $field:ident [$($name:ident),*]) => { vec![$(stringify!($name)),*] };
    (@names $field:ident $inner:ident) => { <$inner as $crate::render::table::Columns>::names() };
}

pub(crate) use columns;

impl From<Cell> for Vec<Cell> {
    fn from(cell: Cell) -> Self {
        vec![cell]
    }
}

impl Table {
    /// All the declared columns of `rows`, under their names.
    pub fn of<R: Columns>(rows: &[R]) -> Self {
        let mut table = Self::new(R::names().into_iter().map(Column::text));
        for row in rows {
            table.push(row.cells());
        }
        table
    }

    /// A table for people, with only the columns that have these `names`. Blank columns are left out.
    #[must_use]
    pub fn select(&self, names: &[&str]) -> Self {
        let mut selection = Tabulator::new(&self.rows);
        for name in names {
            let index = self.index_of(name);
            let is_number = self.rows.iter().all(|row| row[index].plain.is_some());
            let column = Column {
                is_number,
                ..Column::text(name.replace('_', " "))
            };
            selection.add(column, |row| row[index].clone());
        }
        Self {
            notes: self.notes.clone(),
            ..selection.finish()
        }
    }

    /// Adds a row that has only some cells, each given with the name of its column.
    pub fn push_named<const N: usize>(&mut self, cells: [(&str, Cell); N]) {
        let mut row = vec![Cell::absent(); self.columns.len()];
        for (name, cell) in cells {
            row[self.index_of(name)] = cell;
        }
        self.push(row);
    }

    /// Takes out the column that has this `name`.
    pub fn remove(&mut self, name: &str) {
        let index = self.index_of(name);
        self.columns.remove(index);
        for row in &mut self.rows {
            row.remove(index);
        }
    }

    fn index_of(&self, name: &str) -> usize {
        self.columns
            .iter()
            .position(|column| column.heading == name)
            .expect("the column is declared")
    }
}
