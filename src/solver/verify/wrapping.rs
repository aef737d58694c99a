//! A tour inside a JSON object, which may also name the board and the piece.

use std::collections::BTreeMap;
use std::ops::Range;

use serde_json::value::RawValue;

use crate::board::{Board, Piece};
use crate::mistake::Mistake;

/// What a JSON object says about the tour inside it.
pub struct Wrapping {
    /// Where the tour stands in the text.
    pub part: Range<usize>,
    pub board: Option<Board>,
    pub piece: Option<Piece>,
}

impl Wrapping {
    /// Without an object, the whole of `text` is the tour.
    pub fn of(text: &str) -> Result<Self, Mistake> {
        // The object may stand in a code fence, or below a comment.
        let braces = text.find('{').zip(text.rfind('}'));
        let object = braces.and_then(|(first, last)| text.get(first..=last));
        let fields: BTreeMap<String, &RawValue> =
            serde_json::from_str(object.unwrap_or_default()).unwrap_or_default();
        let field = |name: &str| fields.get(name).map_or("", |value| value.get());
        let lists = fields
            .iter()
            .filter(|(name, value)| *name != "shape" && value.get().starts_with('['));
        let tour = lists
            .map(|(_, value)| value.get())
            .max_by_key(|list| list.len())
            .unwrap_or(text);
        let start = tour.as_ptr().addr() - text.as_ptr().addr();

        let shape = serde_json::from_str::<Vec<String>>(field("shape"));
        let board = match (shape, field("rows").parse(), field("cols").parse()) {
            (Ok(lines), ..) => Some(Board::from_shape("the shape", &lines.join("\n"))?),
            (_, Ok(rows), Ok(cols)) => Some(Board::rectangle(rows, cols)?),
            _ => None,
        };
        let piece = serde_json::from_str::<String>(field("piece")).ok();
        let piece = piece.map(|piece| piece.parse()).transpose()?;
        Ok(Self {
            part: start..start + tour.len(),
            board,
            piece,
        })
    }
}
