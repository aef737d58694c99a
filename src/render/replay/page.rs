//! Assembles the HTML file of a replay: markup, style, script, and the data in compressed parts.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;

use crate::board::Board;
use crate::render::web_page;

/// The script's modules, each after those that it imports.
const MODULES: [&str; 16] = [
    include_str!("script/dom.js"),
    include_str!("script/outlines.js"),
    include_str!("script/numbers.js"),
    include_str!("script/pen.js"),
    include_str!("script/tags.js"),
    include_str!("script/camera.js"),
    include_str!("script/run.js"),
    include_str!("script/stand.js"),
    include_str!("script/tour.js"),
    include_str!("script/turn.js"),
    include_str!("script/game.js"),
    include_str!("script/screen.js"),
    include_str!("script/slide.js"),
    include_str!("script/keyboard.js"),
    include_str!("script/player.js"),
    include_str!("script/main.js"),
];

/// What every page's data opens with.
#[derive(Serialize)]
pub struct Head {
    kind: &'static str,
    title: String,
    /// What a newcomer needs to know first. It stands under the title.
    lead: String,
    notes: Vec<String>,
    board: BoardData,
}

#[derive(Serialize)]
struct BoardData {
    rows: u32,
    cols: u32,
    holes: Vec<usize>,
}

impl Head {
    pub fn new(
        kind: &'static str,
        title: &str,
        lead: &str,
        notes: Vec<String>,
        board: &Board,
    ) -> Self {
        let holes = (0..board.area()).filter(|&index| !board.contains(board.square_at(index)));
        Self {
            kind,
            title: title.to_owned(),
            lead: lead.to_owned(),
            notes,
            board: BoardData {
                rows: board.rows(),
                cols: board.cols(),
                holes: holes.collect(),
            },
        }
    }
}

/// Packs `value` as one part of a page's data: JSON, compressed with zlib, in Base64.
///
/// Base64 ensures that a user's text cannot close the HTML element that holds the data.
pub fn pack(value: &impl Serialize) -> String {
    const LEVEL: u8 = 2;
    let json = serde_json::to_vec(value).expect("plain fields always serialise");
    BASE64_STANDARD.encode(miniz_oxide::deflate::compress_to_vec_zlib(&json, LEVEL))
}

/// The page whose data is `parts`. The last part is the head, which refers to the others by index.
pub fn html(title: &str, parts: &[String]) -> String {
    let markup = include_str!("page.html");
    let data = parts.join("\n");
    let body = format!("{markup}<script id=\"data\" type=\"text/plain\">\n{data}\n</script>\n");
    web_page::html(title, include_str!("style.css"), &body, &script())
}

/// Joins the modules into one script, without their `import` statements.
fn script() -> String {
    let mut script = String::new();
    let mut is_import = false;
    for line in MODULES.iter().flat_map(|module| module.lines()) {
        if is_import || line.starts_with("import ") {
            // An import may take several lines.
            is_import = !line.ends_with(';');
        } else {
            script.extend([line, "\n"]);
        }
    }
    script
}
