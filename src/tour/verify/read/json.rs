//! A tour inside a JSON object, which may also name the board and the piece.

use std::collections::BTreeMap;
use std::ops::Range;

use serde_json::value::RawValue;

use crate::board::{Board, Piece};
use crate::input::diagnostic::{Diagnostic, span_in};

/// What a JSON object says about the tour inside it.
pub struct JsonWrapper {
    /// Where tours may stand: each list or object inside the object, and the text around the
    /// object.
    pub parts: Vec<Range<usize>>,
    pub board: Option<Board>,
    pub piece: Option<Piece>,
}

impl JsonWrapper {
    /// Without an object, the whole of `text` is the only part.
    pub fn of(text: &str) -> Result<Self, Diagnostic> {
        // The object may stand in a code fence, or below a comment.
        let braces = text.find('{').zip(text.rfind('}'));
        let object = braces.and_then(|(first, last)| text.get(first..=last));
        let fields: BTreeMap<String, &RawValue> =
            serde_json::from_str(object.unwrap_or_default()).unwrap_or_default();
        let field = |name: &str| fields.get(name).map_or("", |value| value.get());
        let span = |part: &str| span_in(text, part);
        let mut parts = Vec::new();
        for (name, value) in &fields {
            if name != "shape" && value.get().starts_with(['[', '{']) {
                parts.push(span(value.get()));
            }
        }
        match braces {
            Some((first, last)) if !parts.is_empty() => {
                parts.extend([0..first, last + 1..text.len()]);
            }
            _ => parts.push(span(text)),
        }

        let shape = serde_json::from_str::<Vec<String>>(field("shape"));
        let board = match (shape, field("rows").parse(), field("cols").parse()) {
            (Ok(lines), ..) => Some(
                Board::from_shape("the shape", &lines.join("\n"))
                    .map_err(|diagnostic| diagnostic.at(span(field("shape"))))?,
            ),
            (_, Ok(rows), Ok(cols)) => Some(Board::rectangle(rows, cols)?),
            _ => None,
        };
        let mut piece = None;
        if let Ok(name) = serde_json::from_str::<String>(field("piece")) {
            let parsed = name.parse::<Piece>();
            piece = Some(parsed.map_err(|diagnostic| diagnostic.at(span(field("piece"))))?);
        }
        Ok(Self {
            parts,
            board,
            piece,
        })
    }
}
