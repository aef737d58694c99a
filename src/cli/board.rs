//! `knightlab board`.

use super::Exit;
use super::figure::{Figure, Form};
use crate::render::board::{data, drawing, grid, summary};

/// Show the move graph of a board, with each square's degree
#[derive(clap::Args)]
#[command(after_help = "Examples:
  knightlab board 8                         the degrees as a grid
  knightlab board 8 -o graph.png            the graph as a picture
  knightlab board cross.txt --piece zebra   a shape file, and another piece")]
pub struct Board {
    #[command(flatten)]
    figure: Figure,
}

impl Board {
    pub fn execute(self) -> anyhow::Result<Exit> {
        let graph = self.figure.graph()?;
        let (board, highest) = (graph.board(), graph.piece().moves().len());
        let sheet = self.figure.open(board, drawing::MAX_GRAPH_SIDE, &[])?;
        let caption = summary::graph(&graph);
        let lines = Vec::from_iter(caption.iter().cloned().chain(summary::prospects(&graph)));
        if sheet.would_flood(board, highest) {
            sheet.summarise(board, &lines, "board.png")?;
            return Ok(Exit::Done);
        }
        let degree = |square| Some(graph.degree(square) as u32);
        let output = sheet.output;
        match sheet.form {
            Form::Grid(dialect) => {
                output.write_with(|out| grid::write(out, dialect, board, highest, degree))
            }
            Form::Csv => output.write_with(|out| data::graph_csv(out, &graph)),
            Form::Json => output.write_with(|out| data::graph_json(out, &graph)),
            Form::Picture(format) => {
                output.write(format.convert(&drawing::graph(&graph, &caption))?)
            }
        }?;
        say!("{}", lines.join("\n"));
        Ok(Exit::Done)
    }
}
